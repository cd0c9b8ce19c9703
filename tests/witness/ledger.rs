//! The chain of decisions.

use serde_json::{Value, json};

use super::{GUARD, save};
use crate::support::Owner;

/// Four decisions, then a change behind the guard's back. Also gives the head from before it.
fn tampered(sql: &str) -> (Owner, String) {
    let owner = Owner::new();
    for name in ["a", "b", "c", "d"] {
        save(&owner, "create", name, "Be brief.");
    }
    let head = owner.query(GUARD, &["verify"])["head"].as_str().unwrap().to_owned();
    rusqlite::Connection::open(owner.hermes.join("guards/witness.db")).unwrap().execute_batch(sql).unwrap();
    (owner, head)
}

#[test]
fn verify_names_the_first_entry_that_was_touched() {
    let swap = "UPDATE ledger SET id = 9 WHERE id = 2; UPDATE ledger SET id = 2 WHERE id = 3; UPDATE ledger SET id = 3 WHERE id = 9";
    for (sql, entry, kind) in [
        ("UPDATE ledger SET detail = 'A' WHERE id >= 3", 3, "altered"),
        ("UPDATE ledger SET at = NULL WHERE id = 4", 4, "altered"),
        ("DELETE FROM ledger WHERE id = 2", 2, "removed"),
        ("DELETE FROM ledger WHERE id = 1", 1, "removed"),
        (swap, 2, "reordered"),
    ] {
        let ran = tampered(sql).0.run(GUARD, &["verify", "--json"]);
        let chain: Value = serde_json::from_str(&ran.stdout).unwrap();
        assert_eq!((ran.code, &chain["fault"]), (1, &json!({"entry": entry, "kind": kind})), "{sql}");
    }
}

#[test]
fn a_cut_tail_shows_against_an_earlier_head() {
    let (owner, head) = tampered("DELETE FROM ledger WHERE id = 4");
    assert!(!owner.command(GUARD, &["verify"]).contains(&head));
    assert_eq!(owner.run(GUARD, &["verify", "--head", &head]).code, 1);
}

#[test]
fn sixteen_writers_leave_one_whole_chain() {
    let owner = Owner::new();
    let writers = [0; 16].map(|_| {
        let mut command = owner.process(crate::support::binary(GUARD));
        command.args(["mode", "observe"]).stdout(std::process::Stdio::null()).spawn().unwrap()
    });
    assert!(writers.map(|mut writer| writer.wait().unwrap().success()).iter().all(|succeeded| *succeeded));
    assert_eq!(owner.query(GUARD, &["verify"])["entries"], 16);
}
