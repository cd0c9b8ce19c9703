//! Odd events, and ones that Hermes should never send. Those it really sends are replayed in `recorded/events.rs`.

use serde_json::{Value, json};

use super::{GUARDS, action, careful_owner, command};
use crate::support::Owner;

#[test]
fn unknown_events_and_fields_are_ignored() {
    let owner = careful_owner();
    let mut event = owner.before("terminal", command("ls"));
    event["novel"] = json!({"a": [1]});
    event["extra"]["task_id"] = json!(7);
    assert_eq!(owner.hook("promise", &event), Value::Null);
    assert_eq!(owner.hook("promise", &json!({"hook_event_name": "on_moonrise"})), Value::Null);
    assert_eq!(owner.failures(), "");
}

#[test]
fn an_event_that_cannot_be_read_gets_each_guards_failing_answer() {
    let owner = careful_owner();
    let whole = owner.before("terminal", command("rm -r ~/Photos")).to_string();
    let nested = whole.replace("\"rm -r ~/Photos\"", &format!("{}{}", "[".repeat(100_000), "]".repeat(100_000)));
    let oversized = whole.replace("rm -r", &" ".repeat(65 << 20));
    let not_utf8: Vec<u8> = whole.bytes().map(|byte| if byte == b'~' { 0xff } else { byte }).collect();
    let wrongly_typed = br#"{"hook_event_name": "pre_tool_call", "tool_name": 5, "tool_input": "rm"}"#;
    let cases: [&[u8]; 7] =
        [b"", &whole.as_bytes()[..90], &not_utf8, b"[1]", wrongly_typed, nested.as_bytes(), oversized.as_bytes()];
    for bytes in cases {
        for (guard, expected) in GUARDS.into_iter().zip(["block", "pass", "pass", "block"]) {
            let ran = owner.run_with_input(guard, &["hook"], bytes);
            let directive = serde_json::from_str(&ran.stdout).unwrap_or_default();
            assert_eq!((ran.code, action(&directive)), (0, expected), "{guard}: {ran:?}");
        }
    }
    assert!(owner.failures().contains("over the limit of 64 MiB"));
    assert_eq!(owner.shell("promise", "rm ~/Photos/cat.jpg"), "block");
    assert_eq!(owner.shell("promise", "rm notes.txt"), "pass");
}

#[test]
fn a_cut_completion_is_blocked_and_a_cut_post_event_is_not_answered() {
    let owner = careful_owner();
    let completion = owner.before("kanban_complete", json!({"summary": "done"})).to_string();
    assert!(owner.run_with_input("standing", &["hook"], &completion[..100]).stdout.contains("\"block\""));
    let post = Owner::after(&owner.before("terminal", command("ls")), "ok", &json!({})).to_string();
    assert_eq!(owner.run_with_input("promise", &["hook"], &post[..100]).stdout, "");
}

#[test]
fn the_bare_command_and_wrong_arguments_still_answer_an_event() {
    let owner = careful_owner();
    let event = owner.before("terminal", command("rm ~/Photos/cat.jpg"));
    for args in [&[][..], &["hook", "--ask", "sometimes", "--novel"]] {
        assert_eq!(action(&owner.pipe("promise", args, &event)), "block");
    }
    assert!(owner.command("promise", &[]).contains("R1"));
}

#[test]
fn hermes_own_test_session_leaves_no_record() {
    let mut owner = Owner::new();
    owner.session = "test-session".into();
    for guard in GUARDS {
        owner.say(guard, "Never touch the prod folder.");
        owner.ran(guard, "terminal", command("echo hello"), super::succeeded());
    }
    assert!(!owner.hermes.join("guards/journal.db").exists());
    assert_eq!(owner.query("promise", &["list"]), json!([]));
    assert_eq!(owner.query("continuum", &["timeline"]), json!([]));
}

#[test]
fn a_typed_word_is_still_judged_by_where_it_writes() {
    let owner = careful_owner();
    for word in ["ls>~/Photos/list.txt", "ls>../Photos/list.txt"] {
        let typed = json!({"action": "submit", "session_id": "proc_1", "data": word});
        assert_eq!(owner.answer("promise", "process", typed), "block", "{word}");
    }
}

#[test]
fn a_password_typed_into_a_process_is_stored_nowhere() {
    let owner = careful_owner();
    let joints = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~".chars();
    for password in joints.flat_map(|joint| [format!("Tr0ub4dor{joint}3xyzzy"), format!("{joint}Tr0ub4dor")]) {
        let typed = json!({"action": "submit", "session_id": "proc_1", "data": password});
        GUARDS.iter().for_each(|guard| owner.ran(guard, "process", typed.clone(), json!({"status": "ok"})));
    }
    for file in walkdir::WalkDir::new(owner.path("~/.hermes")).into_iter().flatten() {
        let text = String::from_utf8_lossy(&std::fs::read(file.path()).unwrap_or_default()).into_owned();
        assert!(!text.contains("Tr0ub4dor") && !text.contains("3xyzzy"), "{}", file.path().display());
    }
}
