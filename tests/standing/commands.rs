//! `list`, `log`, `set`, `proof` and `import`, as the owner runs them.

use rusqlite::Connection;

use super::*;

const PLUGIN_LEDGER: &str = "
    CREATE TABLE actors (name TEXT PRIMARY KEY, level, passes_window, fails_total, updated_at);
    CREATE TABLE events (id INTEGER PRIMARY KEY, at, actor, task_id, kind, detail_hash, result, reason);
    INSERT INTO actors VALUES ('default', 2, 7, 1, 1790000000.5), ('reviewer', 'L0', 0, 3, '2026-11-06T10:00:00Z');
    INSERT INTO events VALUES (1, 1790000000.5, 'default', 't_1', 'file', 'ab', 'pass', 'check passed'),
        (2, '2026-11-06T10:00:00.25+00:00', 'default', NULL, 'http', 'cd', 'fail', NULL);";

#[test]
fn set_starts_a_new_window_and_shows_in_the_table_and_the_log() {
    let owner = worker_with(json!({}));
    prove(&owner, "file", "report.md", "999");
    prove_report(&owner);
    assert!(owner.command(GUARD, &["set", "default", "l3", "checked", "it", "myself"]).contains("L0 -> L3"));
    assert_eq!(record(&owner), "L3 0 1");
    let table = owner.slash(GUARD, "", None).stdout;
    assert!(table.contains("L3 trusted") && table.contains("owner set"), "{table}");
    assert!(owner.slash(GUARD, "log default", Some("alice")).stdout.contains("L0 -> L3"));
    for wrong in [["set", "default", "L4"], ["set", "a\x1b[2J", "L1"]] {
        assert_eq!(owner.run(GUARD, &wrong).code, 64);
    }
}

#[test]
fn a_worker_that_has_not_run_yet_stands_at_its_own_seed() {
    let owner = owner_with(json!({"db_path": "~/trust.db", "seed": {"worker": "L2"}}));
    owner.write("~/.hermes/profiles/worker/config.yaml", owner.read("~/.hermes/config.yaml"));
    configure(&owner, json!({"db_path": "~/trust.db"}));
    assert_eq!(record_of(&owner, "worker"), "L2 0 0");
    assert!(owner.command(GUARD, &["set", "worker", "L3"]).contains("L2 -> L3"));
}

#[test]
fn the_log_shows_the_last_twenty_events() {
    let owner = owner_with(json!({}));
    (0..21).for_each(|_| drop(prove(&owner, "file", "missing.md", "x")));
    assert_eq!(owner.query(GUARD, &["log", "default"]).as_array().unwrap().len(), 20);
    assert_eq!(owner.query(GUARD, &["log", "-n", "50"]).as_array().unwrap().len(), 21);
}

#[test]
fn only_the_local_owner_sets_a_level() {
    let mut owner = owner_with(json!({"owners": ["alice"]}));
    assert_eq!(owner.slash(GUARD, "set default L3", Some("alice")).code, 1);
    assert_eq!(owner.slash(GUARD, "set default L2 it's earned", None).code, 0);
    owner.set_env("HERMES_REAL_HOME", owner.home.clone());
    assert_eq!(owner.run(GUARD, &["set", "default", "L3"]).code, 1);
    assert_eq!(record(&owner), "L2 0 0");
}

#[test]
fn a_proof_in_the_owners_terminal_counts_and_exits_by_its_result() {
    let owner = owner_with(json!({"workspace": "session"}));
    owner.write("a.md", "- done");
    assert_eq!(owner.query(GUARD, &["proof", "file", "a.md", "- done"])["result"], "pass");
    assert_eq!(owner.run(GUARD, &["proof", "file", "a.md", "undone"]).code, 1);
    assert_eq!(record(&owner), "L0 0 1");
}

#[test]
fn import_takes_over_the_plugins_ledger_once_and_leaves_it_as_it_was() {
    let owner = owner_with(json!({}));
    let old = owner.path("old.db");
    Connection::open(&old).unwrap().execute_batch(PLUGIN_LEDGER).unwrap();
    let before = std::fs::read(&old).unwrap();
    assert_eq!(record(&owner), "L1 0 0");
    owner.command(GUARD, &["set", "reviewer", "L1"]);
    assert_eq!(owner.query(GUARD, &["import", "old.db"])["kept"], json!(["reviewer"]));
    assert_eq!(owner.query(GUARD, &["import", "old.db"])["imported"], json!([]));
    assert_eq!([record(&owner), record_of(&owner, "reviewer")], ["L2 7 1", "L1 0 0"]);
    let log = owner.query(GUARD, &["log"]);
    assert_eq!([&log[1]["at"], &log[2]["at"]], ["2026-11-06T10:00:00.250Z", "2026-09-21T14:13:20.500Z"]);
    assert_eq!(std::fs::read(&old).unwrap(), before);
    configure(&owner, json!({"db_path": old}));
    assert!(owner.run(GUARD, &["list"]).stderr.contains("standing import"));
}

#[test]
fn a_bad_import_changes_nothing() {
    let owner = owner_with(json!({}));
    let wrong_level = format!("{PLUGIN_LEDGER} INSERT INTO actors VALUES ('zealot', 9, 0, 0, 0);");
    Connection::open(owner.path("wrong.db")).unwrap().execute_batch(&wrong_level).unwrap();
    owner.write("text.db", "not a database");
    for file in ["wrong.db", "text.db", "missing.db", ".", "../.hermes/guards/standing.db"] {
        let ran = owner.run(GUARD, &["import", file]);
        assert!(ran.code == 1 && ran.stderr.contains("cannot import"), "{ran:?}");
    }
    assert_eq!(record(&owner), "L1 0 0");
}

#[test]
fn the_table_says_when_levels_are_not_enforced() {
    let owner = worker_with(json!({}));
    owner.command(GUARD, &["pause", "1h"]);
    assert!(owner.command(GUARD, &["list"]).contains("standing is paused"));
}
