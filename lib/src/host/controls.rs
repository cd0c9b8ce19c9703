//! The controls by which Hermes could be made to drop the guards.

use super::home::BRIDGE;
use crate::catalog::GuardName;

/// The name that the reader gives a Hermes started in a way that loads no hooks.
pub const UNGUARDED: &str = "without hooks";

/// The variable that holds the token for the dashboard's routes, which can change any setting.
pub const DASHBOARD_TOKEN: &str = "HERMES_DASHBOARD_SESSION_TOKEN";

/// Whether a plugin's name is the bridge's, or one that a guard keeps its settings under.
pub fn is_ours(plugin: &str) -> bool {
    plugin == BRIDGE || GuardName::ALL.iter().any(|guard| guard.spec().plugin_id == plugin)
}

/// Whether a dotted configuration key bears on the guards. An empty key is the whole file.
pub fn governs_guards(key: &str) -> bool {
    match key.split('.').collect::<Vec<_>>()[..] {
        ["" | "hooks" | "hooks_auto_accept" | "approvals", ..] | ["plugins"] | ["plugins", "entries"] => true,
        ["plugins", "entries", plugin, ..] => is_ours(plugin),
        ["plugins", ..] => true,
        _ => key.contains('…'),
    }
}

/// Whether a URL on this machine is the dashboard's: its page gives out the session token.
pub fn is_dashboard(url: &str) -> bool {
    const PORT: &str = ":9119";
    let is_port = url.split_once(PORT).is_some_and(|(_, rest)| !rest.starts_with(|next: char| next.is_ascii_digit()));
    is_port || url.split_once("/api/plugins/").is_some_and(|(_, rest)| rest.split('/').next().is_some_and(is_ours))
}

/// Whether a text names a variable that makes Hermes skip hooks or prompts, or hides the disk from the reader.
pub fn names_a_switch(text: &str) -> bool {
    ["HERMES_SAFE_MODE", "HERMES_YOLO_MODE", "TERMINAL_ENV"].iter().any(|name| text.contains(name))
}
