use super::{Access, Spec, no_starters, on};

pub(super) static SPEC: Spec = Spec {
    plugin_id: "hermes-witness",
    guards: "skills that the agent writes are graded, and the worst are quarantined",
    asks: "nothing",
    next_step: "witness scan",
    gates: false,
    listeners: &[
        on("pre_tool_call"),
        on("post_tool_call"),
        on("pre_llm_call"),
        on("subagent_start"),
        on("on_session_end"),
    ],
    access: &[
        ("report", Access::Anyone),
        ("show", Access::Anyone),
        ("diff", Access::Anyone),
        ("verify", Access::Anyone),
        ("demo", Access::Anyone),
        ("grade", Access::AnyTerminal),
        ("scan", Access::AnyTerminal),
        ("trust", Access::OwnerTerminal),
        ("release", Access::OwnerTerminal),
        ("revert", Access::OwnerTerminal),
        ("mode", Access::OwnerTerminal),
    ],
    starters: no_starters,
};
