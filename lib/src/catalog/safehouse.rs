use super::{Access, Listener, Spec, no_starters};

/// The tools by which a plugin can be installed, enabled or written.
const INSTALLERS: Option<&str> =
    Some("terminal|execute_code|process|process_manage|write_file|patch|manage_catalog|tool_call");

pub(super) static SPEC: Spec = Spec {
    plugin_id: "plugin-safehouse",
    guards: "the agent installs no plugin that has not had a trial",
    asks: "when the agent installs, enables or writes a plugin without a clean trial",
    next_step: "safehouse audit",
    gates: false,
    listeners: &[
        Listener { event: "pre_tool_call", matcher: INSTALLERS },
        Listener { event: "post_tool_call", matcher: INSTALLERS },
    ],
    access: &[("trial", Access::Anyone), ("audit", Access::Anyone), ("list", Access::Anyone)],
    starters: no_starters,
};
