use super::{Access, Moment, Spec};

pub(super) static SPEC: Spec = Spec {
    plugin_id: "plugin-safehouse",
    guards: "the agent installs no plugin that has not had a trial",
    asks: "when the agent installs, enables or writes a plugin without a clean trial",
    next_step: "safehouse audit",
    gates: false,
    listens_to: &[Moment::BeforeCall, Moment::AfterCall],
    access: &[("trial", Access::Anyone), ("audit", Access::Anyone), ("list", Access::Anyone)],
};
