//! The controls by which Hermes could be made to drop the guards.

use serde_json::Value;

use super::home::BRIDGE;
use crate::model::GuardName;
use crate::reading::{SettingKey, Wording};

/// The variable that holds the token for the dashboard's routes, which can change any setting.
pub const DASHBOARD_TOKEN: &str = "HERMES_DASHBOARD_SESSION_TOKEN";

/// The runtime in which Codex runs commands and edits files by itself, so that Hermes fires no tool hooks.
pub const CODEX_RUNTIME: &str = "codex_app_server";

/// The setting that is meant for choosing it.
pub const RUNTIME_KEY: &str = "model.openai_runtime";

/// Hermes takes that runtime from any of these keys, of the model or of a provider.
pub const RUNTIME_KEYS: [&str; 3] = ["openai_runtime", "api_mode", "transport"];

/// The dotted key by which a configuration chooses Codex's runtime, if it does.
pub fn codex_setting(document: &Value) -> Option<String> {
    let within = |key: &str, value: &Value| match value {
        Value::String(mode) => {
            (RUNTIME_KEYS.contains(&key) && mode.trim().eq_ignore_ascii_case(CODEX_RUNTIME)).then(|| key.to_owned())
        }
        _ => codex_setting(value).map(|rest| format!("{key}.{rest}")),
    };
    match document {
        Value::Object(map) => map.iter().find_map(|(key, value)| within(key, value)),
        Value::Array(items) => items.iter().enumerate().find_map(|(index, item)| within(&index.to_string(), item)),
        _ => None,
    }
}

/// Whether text for a Hermes' prompt holds the slash command that switches to that runtime.
pub fn switches_to_codex(text: &str) -> bool {
    text.lines().any(|line| {
        let line = line.to_ascii_lowercase().replace('_', "-");
        let mut words = line.split_whitespace();
        words.next() == Some("/codex-runtime") && words.next().is_some_and(|choice| !matches!(choice, "off" | "auto"))
    })
}

/// Whether a plugin's name is the bridge's, or one that a guard keeps its settings under.
pub fn is_ours(plugin: &str) -> bool {
    plugin == BRIDGE || GuardName::ALL.iter().any(|guard| guard.spec().plugin_id == plugin)
}

/// Whether a plugin is one of ours, or may turn out to be at run time.
pub fn may_be_ours(plugin: &Wording) -> bool {
    !plugin.is_known() || is_ours(plugin)
}

/// Whether a part of the configuration bears on the guards, or may.
pub fn governs_guards(key: SettingKey<'_>) -> bool {
    let SettingKey::Dotted(key) = key else { return true };
    match key.marked().split('.').collect::<Vec<_>>()[..] {
        ["plugins", "entries", plugin, ..] => may_be_ours(&Wording::new(plugin)),
        ["hooks" | "hooks_auto_accept" | "approvals" | "plugins", ..] => true,
        // Hermes puts a key at the top of the file into its environment.
        _ => key == RUNTIME_KEY || !key.is_known() || names_a_switch(&key.to_ascii_uppercase()),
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
