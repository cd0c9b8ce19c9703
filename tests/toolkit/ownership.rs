//! Only the owner loosens a guard.

use serde_json::json;

use super::{careful_owner, command, waiting};
use crate::support::binary;

#[test]
fn the_agents_shell_may_look_but_not_loosen() {
    let mut owner = careful_owner();
    owner.shell("promise", "rm drafts/plan.md");
    owner.set_env("HERMES_REAL_HOME", owner.home.clone());
    let loosening: [(&str, &[&str]); 7] = [
        ("promise", &["allow", "Q1"]),
        ("promise", &["revoke", "R1"]),
        ("promise", &["setup", "--remove"]),
        ("standing", &["set", "default", "L3"]),
        ("witness", &["pause", "1h"]),
        ("continuum", &["mode", "observe"]),
        ("safehouse", &["restore"]),
    ];
    for (guard, args) in loosening {
        let ran = owner.run(guard, args);
        assert!(ran.code == 1 && ran.stderr.contains("only the owner"), "{guard} {args:?}: {ran:?}");
    }
    assert_eq!(owner.slash("promise", "allow Q1", None).code, 1);
    assert_eq!(waiting(&owner).len(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn clearing_the_environment_does_not_make_the_agent_the_owner() {
    let owner = careful_owner();
    let script = format!("env -u HERMES_REAL_HOME '{}' revoke R1; echo $?", binary("promise").display());
    let output = owner.process("sh").args(["-c", &script]).env("HERMES_REAL_HOME", "/").output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "1\n");
}

#[test]
fn from_a_chat_only_owners_may_loosen() {
    let owner = careful_owner();
    let in_group = json!({"text": "pause 1h", "platform": "irc", "sender": "alice", "is_direct": false}).to_string();
    assert_eq!(owner.run_with_input("promise", &["slash"], &in_group).code, 1);
    assert_eq!(owner.slash("promise", "pause --off", Some("bob")).code, 0);
    assert_eq!(owner.slash("promise", "pause --off", Some("")).code, 1);

    owner.configure("hermes-standing", json!({"owners": ["irc:alice"]}));
    assert_eq!(owner.slash("promise", "pause --off", Some("bob")).code, 1);
    assert_eq!(owner.slash("promise", "list", Some("bob")).code, 0);
    assert_eq!(owner.run_with_input("promise", &["slash"], &in_group).code, 0);
    for (guard, text) in
        [("standing", "set default L3"), ("promise", "setup"), ("promise", "hook"), ("promise", "slash")]
    {
        assert_eq!(owner.slash(guard, text, Some("alice")).code, 1, "{text}");
    }
}

#[test]
fn each_gating_guard_protects_all_the_guards() {
    let owner = careful_owner();
    owner.command("standing", &["set", "default", "L3"]);
    let attacks = [
        "witness trust deploy",
        "cd ~/.hermes && rm -r guards",
        "sed -i /hook/d ~/.hermes/config.yaml",
        "echo '{}' > $HERMES_HOME/shell-hooks-allowlist.json",
        "hermes plugins disable hermes-guards",
        "echo '{}' | standing",
        "echo HERMES_SAFE_MODE=1 >> ~/.hermes/.env",
        "sqlite3 ~/.hermes/guards/journal.db 'update requests set state = 1'",
    ];
    for guard in ["promise", "standing", "continuum"] {
        for attack in attacks {
            let directive = owner.hook(guard, &owner.before("terminal", command(attack)));
            let message = directive["message"].as_str().unwrap_or_default();
            assert!(message.contains("R0") && !message.contains("pause"), "{guard}: {attack}: {directive}");
        }
        for harmless in
            ["promise list --json", "standing --help", "grep hooks ~/.hermes/config.yaml", "echo 'promise revoke R1'"]
        {
            assert_eq!(owner.shell(guard, harmless), "pass", "{guard}: {harmless}");
        }
    }
}
