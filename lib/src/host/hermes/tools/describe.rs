//! A call as a key, and as a line for people.

use serde_json::Value;

use super::actions::may_be_password;
use super::operations;
use crate::base::{secrets, text};
use crate::model::action::Shell;
use crate::model::{Action, ToolCall};
use crate::reading::patched_files;

/// Stored requests are keyed by this, so it must never change.
pub(super) fn fingerprint(call: &ToolCall) -> String {
    const INCIDENTAL: &[&str] = &["timeout", "notify_on_complete", "notify", "heartbeat"];
    let mut fields = vec![call.tool.clone()];
    let is_set = |value: &Value| !matches!(value, Value::Null | Value::Bool(false)) && value != "false";
    let mut keys: Vec<_> =
        call.args.iter().filter(|(key, value)| !INCIDENTAL.contains(&key.as_str()) && is_set(value)).collect();
    keys.sort_by_key(|(key, _)| *key);
    for (key, value) in keys {
        let mut value = value.clone();
        value.sort_all_objects();
        fields.extend([key.clone(), if let Value::String(text) = value { text } else { value.to_string() }]);
    }
    text::fingerprint(fields.iter().map(String::as_str))
}

pub(super) fn summary(call: &ToolCall) -> String {
    let described = match &call.action {
        Action::Shell(Shell { command: Some(command), .. }) if !command.is_empty() => without_documents(command),
        Action::Code(Some(code)) => code.clone(),
        Action::Read(path) | Action::Write { path, .. } => path.clone().unwrap_or_default(),
        Action::Patch(patch) => patched_files(patch).join(", "),
        Action::Batch(batch) => {
            let inner = batch.calls.iter().take(8).map(|call| format!("{} {}", call.tool, call.summary()));
            inner.collect::<Vec<_>>().join("; ")
        }
        _ => arguments(call),
    };
    text::excerpt(&described, 400)
}

fn arguments(call: &ToolCall) -> String {
    const CONTENTS: &[&str] =
        &["content", "file_content", "content_base64", "old_string", "new_string", "old_text", "new_text", "patch"];
    let types_password = matches!(call.action, Action::Process(_)) && call.text("data").is_some_and(may_be_password);
    let mut shown = Vec::new();
    for (key, value) in operations(call).iter().take(8).flat_map(|operation| &operation.args) {
        // What is typed into a page is where passwords are.
        let is_typed = matches!(call.action, Action::Drive(_)) && key == "text";
        if CONTENTS.contains(&key.as_str()) || value.is_null() || is_typed {
            continue;
        }
        shown.push(match value {
            _ if secrets::is_secret_name(key) || (key == "data" && types_password) => {
                format!("{key}={}", secrets::REDACTED)
            }
            Value::String(text) => format!("{key}={text}"),
            other => format!("{key}={other}"),
        });
    }
    shown.join(" ")
}

/// A command without the bodies of the here-documents that it writes to files.
fn without_documents(command: &str) -> String {
    let mut kept = Vec::new();
    let mut closing: Option<&str> = None;
    for line in command.lines() {
        if let Some(delimiter) = closing {
            closing = closing.filter(|_| line.trim() != delimiter);
            continue;
        }
        kept.push(line);
        let opened = line.split_once("<<").filter(|(_, rest)| !rest.starts_with('<'));
        if let Some((_, rest)) = opened.filter(|_| line.contains('>') || line.contains("tee ")) {
            let word = rest.trim_start_matches(['-', ' ']).split_whitespace().next().unwrap_or_default();
            let delimiter = word.trim_matches(['\'', '"', '\\']);
            if (line.contains("cat") || line.contains("tee ")) && command.lines().any(|other| other.trim() == delimiter)
            {
                closing = Some(delimiter);
                kept.push("…");
            }
        }
    }
    kept.join("\n")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::host::hermes::tools;

    #[test]
    fn a_retry_has_the_same_fingerprint() {
        let print = |args| tools::call("terminal", args).fingerprint();
        assert_eq!(
            print(json!({"command": "ls", "timeout": "5", "pty": "true", "workdir": null})),
            print(json!({"pty": true, "command": "ls", "timeout": 60, "background": false})),
        );
        assert_ne!(print(json!({"command": "ls"})), print(json!({"command": "ls", "workdir": "/"})));
    }

    #[test]
    fn a_summary_leaves_out_file_contents() {
        let written = tools::shell("cat > a.txt <<'EOF'\nprivate words\nEOF\nrm b.txt").summary();
        assert_eq!(written, "cat > a.txt <<'EOF'\\n…\\nrm b.txt");
        let skill = json!({"operations": [{"action": "create", "name": "a", "content": "private words"}]});
        assert_eq!(tools::call("skill_manage", skill).summary(), "action=create name=a");
    }

    #[test]
    fn a_summary_hides_what_may_be_a_typed_password() {
        let typed = |data| tools::call("process", json!({"data": data})).summary();
        assert!(!typed("hunter2\n").contains("hunter2"));
        assert_eq!(typed("rm a.txt"), "data=rm a.txt");
    }
}
