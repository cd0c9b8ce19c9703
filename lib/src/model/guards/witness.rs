use super::{Access, Moment, Spec};

pub(super) static SPEC: Spec = Spec {
    plugin_id: "hermes-witness",
    guards: "skills that the agent writes are graded, and the worst are quarantined",
    asks: "only about a skill from outside that fails its check",
    next_step: "witness scan",
    gates: false,
    listens_to: &[Moment::BeforeCall, Moment::AfterCall, Moment::TurnStart, Moment::SubagentStart, Moment::TurnEnd],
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
};
