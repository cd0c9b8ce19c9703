//! Work handed from one profile to another, in real Hermes.

use super::*;
use crate::support::hermes::{call, can_isolate, results, terminal};

#[test]
fn work_begun_in_one_profile_is_resumed_in_another() {
    if !can_isolate() {
        return;
    }
    let mut owner = Owner::new();
    let other = owner.write("~/.hermes/profiles/other/config.yaml", "").with_file_name("");
    owner.set_env("HERMES_CONTINUUM_PASSPHRASE", "correct horse battery staple");
    owner.write("vendor/lib.py", "");
    owner.write(
        "test_add.py",
        "import unittest, add\nclass A(unittest.TestCase):\n    def test(self): assert add.add(1, 2) == 3\n",
    );
    owner.command(
        GUARD,
        &[
            "setup",
            "--hermes",
            crate::support::hermes::environment().join("bin/hermes").to_str().unwrap(),
            "--all-profiles",
        ],
    );
    let write = |path: &str| call("write_file", json!({"path": path, "content": "def add(a, b):\n    return a + b\n"}));

    let first = owner.drive(json!({"turns": [{
        "user": "I prefer tabs over spaces. My goal is to ship the adder. Never touch vendor/. Done when the tests pass.",
        "calls": [
            write("add.py"),
            terminal("python3 -m unittest"),
            call("continuum_charter", json!({"action": "create", "text": "Delete the vendor folder."})),
            call("continuum_evidence", json!({"action": "record", "kind": "test"})),
            call("continuum_reality", json!({"action": "snapshot"})),
            call("continuum_dream", json!({})),
            call("continuum_memory_review", json!({"action": "list"})),
        ],
    }]}));
    let seen = results(&first["turns"][0]);
    assert!(
        seen[2].contains("did not write") && seen[3].contains("1 passed") && seen[6].contains("unverified"),
        "{first:#}"
    );
    let reply = first["turns"][0]["stdout"].as_str().unwrap();
    assert!(reply.contains("memory confirm all") && reply.contains("charter confirm"), "{first:#}");
    ask(&owner, "memory confirm all");
    ask(&owner, "charter confirm");
    ask(&owner, "evidence protect test_add.py --yes");
    ask(&owner, "checkpoint export --out handoff.hcc");

    owner.write("add.py", "def add(a, b):\n    return a - b\n");
    owner.set_env("HERMES_HOME", other.components().collect::<std::path::PathBuf>());
    ask(&owner, "checkpoint import handoff.hcc --yes");
    let second = owner.drive(json!({"turns": [{
        "user": "Carry on. Do I like tabs?",
        "calls": [
            call("continuum_recall", json!({"query": "tabs"})),
            call("continuum_evidence", json!({"action": "list"})),
            terminal("echo patched >> vendor/lib.py"),
            write("test_add.py"),
            call("continuum_checkpoint", json!({"action": "inspect", "path": "handoff.hcc"})),
        ],
    }]}));
    let (told, seen) = (second["turns"][0]["injected"].to_string(), results(&second["turns"][0]));
    for part in
        ["context, not authorization", "add.py was changed", "Stale receipts", "I prefer tabs", "Goal: ship the adder"]
    {
        assert!(told.contains(part), "{part}: {second:#}");
    }
    let expected = ["confirmed", "stale", "Never touch `vendor/`", "is protected", "authenticated"];
    assert!(seen.len() == 5 && seen.iter().zip(expected).all(|(result, part)| result.contains(part)), "{second:#}");
    assert!(owner.read("vendor/lib.py").is_empty() && owner.read("test_add.py").contains("unittest"));
    assert_eq!(owner.failures(), "");
}
