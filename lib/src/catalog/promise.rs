use super::{Access, Spec, no_starters, on};

pub(super) static SPEC: Spec = Spec {
    plugin_id: "promise-keeper",
    guards: "your rules hold on every tool call",
    asks: "only where a rule of yours says to ask",
    next_step: "promise add path ~/Photos \"they cannot be replaced\"",
    gates: true,
    listeners: &[on("pre_tool_call"), on("post_tool_call"), on("pre_llm_call"), on("subagent_start")],
    access: &[
        ("list", Access::Anyone),
        ("show", Access::Anyone),
        ("why", Access::Anyone),
        ("history", Access::Anyone),
        ("check", Access::Anyone),
        ("replay", Access::Anyone),
        ("export", Access::Anyone),
        ("import", Access::OwnerTerminal),
        ("review", Access::OwnerTerminal),
        ("run", Access::OwnerTerminal),
    ],
    starters: no_starters,
};
