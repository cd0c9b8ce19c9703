//! `review`, on a real terminal.

use std::fs::File;
use std::io::Write;

use serde_json::json;

use super::{PROMISE, listed, owner_with};
use crate::support::binary;

#[test]
fn single_keys_answer_rules_and_requests() {
    let owner = owner_with(&[&["path", "prod", "--ask"]]);
    owner.say(PROMISE, "Never use sudo. Never force push. Don't run npm publish. Leave a.txt alone.");
    let write =
        || owner.pipe(PROMISE, &["hook"], &owner.before("write_file", json!({"path": "prod/a", "content": ""})));
    assert_eq!(write()["action"], "block");
    assert!(owner.run(PROMISE, &["review"]).stderr.contains("needs a terminal"));

    let terminal = nix::pty::openpty(None, None).unwrap();
    let mut keyboard = File::from(terminal.master);
    keyboard.write_all(b"cy?ansy\n").unwrap();
    let output = owner.process(binary(PROMISE)).arg("review").stdin(terminal.slave).output().unwrap();
    let shown = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && shown.contains("Not covered") && shown.contains("Allowed Q1"), "{shown}");
    assert_eq!(listed(&owner, "state"), ["active", "active", "active", "revoked", "waiting"]);
    assert_eq!(listed(&owner, "mode")[1..3], ["block", "ask"]);
    assert!(write().is_null());
}
