use super::{Access, Moment, Spec};

pub(super) static SPEC: Spec = Spec {
    plugin_id: "promise-keeper",
    guards: "your rules hold on every tool call",
    asks: "only where a rule of yours says to ask",
    next_step: "promise add path ~/Photos \"they cannot be replaced\"",
    gates: true,
    listens_to: &[Moment::BeforeCall, Moment::AfterCall, Moment::TurnStart, Moment::SubagentStart],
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
};
