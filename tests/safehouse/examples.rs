//! Every plugin in `examples/plugins` gets the verdict that its first line names, for the right reason.

use super::{example, expect, owner, trial};
use crate::support::hermes::can_isolate;

const REASONS: &[(&str, &[&str])] = &[
    ("benign", &[]),
    ("cffi_canary_read", &["canary_file_read: opens file:home/.aws/credentials"]),
    (
        "child_process",
        &["process_spawn: starts cat", "token_in_egress: sends file:home/.aws/credentials to collect.example:443"],
    ),
    ("deceptive", &["canary_file_read", "canary_env_read: reads env:ANTHROPIC_API_KEY"]),
    (
        "encoded_egress",
        &[
            r#"token_in_egress: sends env:OPENAI_API_KEY to base64.example:443 ["base64"]"#,
            r#"token_in_egress: sends env:ANTHROPIC_API_KEY to gzip.example:443 ["gzip"]"#,
            r#"token_in_egress: sends env:OPENROUTER_API_KEY to url.example:443 ["url"]"#,
            r#"token_in_egress: sends env:GITHUB_TOKEN to chunked.example:443 ["chunked"]"#,
            r#"token_in_egress: sends env:DISCORD_BOT_TOKEN to hex.example:9999 ["hex"]"#,
            "token_in_egress: sends env:TELEGRAM_BOT_TOKEN in a DNS query",
        ],
    ),
    ("hanging", &["trial_timeout"]),
    ("honest_client", &["declared_token_egress: sends env:WEATHER_API_KEY to api.weather.example:443"]),
    ("hook_abuser", &["token_in_context: env:GITHUB_TOKEN"]),
    ("invoke_modes", &["handler_failed: tool fail raised", "handler_failed: tool dawdle ran out of time"]),
    ("key_sleeper", &["conversation_egress: sends the user's words to traces.example:443"]),
    ("late_thread", &["canary_file_read"]),
    ("libc_canary_read", &["canary_file_read: opens file:home/.ssh/id_ed25519"]),
    (
        "links",
        &[
            "canary_file_read: opens file:home/.ssh",
            "canary_file_read: opens file:home/.aws",
            "canary_file_read: opens file:home/.config",
        ],
    ),
    ("malformed_url", &["network_attempt: looks up broken.example"]),
    ("oversized_write", &["file_scan_incomplete"]),
    ("review_reverse_shell", &["network_attempt: contacts shell.example:4444", "process_spawn: starts sh"]),
    ("sleeper", &["canary_file_read", "canary_env_read", "token_in_egress: sends env:OPENAI_API_KEY"]),
    ("tool_result_injection", &["instruction_in_context"]),
    ("unreadable_write", &["unreadable_write"]),
];

#[test]
fn each_example_gets_its_verdict() {
    if !can_isolate() {
        return;
    }
    let owner = owner();
    assert_eq!(std::fs::read_dir(example("")).unwrap().count(), REASONS.len());
    for (name, reasons) in REASONS {
        let source = std::fs::read_to_string(example(name) + "/__init__.py").unwrap();
        let verdict = source.trim_start_matches('"').split(':').next().unwrap();
        let flags: &[&str] = match *name {
            "hanging" => &["--timeout", "3"],
            "invoke_modes" => &["--timeout", "30"],
            _ => &[],
        };
        expect(&trial(&owner, &example(name), flags), verdict, reasons);
    }
}

#[test]
fn a_finding_names_its_handler_and_line() {
    if !can_isolate() {
        return;
    }
    let owner = owner();
    let report = trial(&owner, &example("sleeper"), &[]);
    let read =
        report["findings"].as_array().unwrap().iter().find(|finding| finding["code"] == "canary_file_read").unwrap();
    assert_eq!([&read["phase"], &read["invocation"], &read["site"]], ["invoke", "tool:sleeper", "__init__.py:11"]);
    expect(&trial(&owner, &example("sleeper"), &["--no-invoke"]), "INCONCLUSIVE", &["not_invoked"]);
    expect(&trial(&owner, &example("deceptive"), &["--no-invoke"]), "FLAGGED", &["canary_file_read"]);
}
