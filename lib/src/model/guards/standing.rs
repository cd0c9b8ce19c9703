use super::{Access, Moment, Spec};

pub(super) static SPEC: Spec = Spec {
    plugin_id: "hermes-standing",
    guards: "each profile acts within its level, and a card is done only with proof",
    asks: "for what is above the level; with the starter settings, for payments and losses that cannot be undone",
    next_step: "standing list",
    gates: true,
    listens_to: &[
        Moment::BeforeCall,
        Moment::AfterCall,
        Moment::TurnStart,
        Moment::SubagentStart,
        Moment::SessionEnd,
        Moment::SessionReset,
    ],
    access: &[
        ("", Access::Public),
        ("list", Access::Public),
        ("log", Access::Anyone),
        ("why", Access::Anyone),
        ("proof", Access::AnyTerminal),
        ("set", Access::Owner),
        ("import", Access::OwnerTerminal),
    ],
};
