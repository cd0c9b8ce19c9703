use std::path::PathBuf;
use std::process::Stdio;

use super::*;
use crate::support::hermes;

const VARIABLE: &str = "HERMES_CONTINUUM_PASSPHRASE";
const PASSPHRASE: &str = "correct horse battery stäple";

fn machine() -> Owner {
    let mut owner = Owner::new();
    owner.set_env(VARIABLE, PASSPHRASE);
    owner
}

fn export(owner: &Owner) -> PathBuf {
    ask(owner, "checkpoint export")["path"].as_str().unwrap().into()
}

fn import(owner: &Owner, file: &Path) -> Value {
    ask(owner, &format!("checkpoint import {} --yes", file.display()))
}

/// Every row of every table.
fn contents(owner: &Owner) -> Vec<String> {
    let store = store(owner);
    let mut names = store.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").unwrap();
    let mut rows = Vec::new();
    for name in names.query_map([], |row| row.get::<_, String>(0)).unwrap() {
        let mut select = store.prepare(&format!("SELECT * FROM {}", name.unwrap())).unwrap();
        let width = select.column_count();
        let cells = |row: &rusqlite::Row<'_>| {
            (0..width).map(|at| Ok(format!("{:?}", row.get_ref(at)?))).collect::<rusqlite::Result<String>>()
        };
        rows.extend(select.query_map([], cells).unwrap().map(Result::unwrap));
    }
    rows
}

fn add_events(owner: &Owner, count: u32) {
    let sql = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?1)
               INSERT INTO events SELECT i, 'ev_' || i, i, 'session_started', 's', hex(randomblob(50)), '{}' FROM n";
    store(owner).execute(sql, [count]).unwrap();
}

#[test]
fn a_playbook_and_its_lease_travel_and_so_does_their_revocation() {
    let (here, mut there) = (machine(), machine());
    ran_command(&here, "sort sales.csv", "", 0);
    let lease = id(&ask(&here, &format!("forge {} --name sales --cron-job job1 --yes", here.session))["lease"]);
    import(&there, &export(&here));
    for list in ["playbook list", "lease list"] {
        assert_eq!(ask(&there, list), ask(&here, list));
    }

    // Its paths are another machine's, so the job stays bound and waits for a lease of this one.
    there.session = "cron_job1_20260101_030000".to_owned();
    let answer = |there: &Owner| there.hook(GUARD, &there.before("terminal", json!({"command": "sort sales.csv"})));
    assert!(answer(&there)["message"].as_str().unwrap().contains("another environment"));

    let earlier = export(&here);
    ask(&here, &format!("lease revoke {lease} --yes"));
    for file in [ask(&here, "checkpoint export --out later.hcc")["path"].as_str().unwrap().into(), earlier] {
        import(&there, &file);
        assert_eq!(column(&ask(&there, "lease list"), "state"), ["revoked"]);
    }
    ask(&there, "lease issue sales --cron-job job1 --allowed-path . --yes");
    assert_eq!(there.shell(GUARD, "sort sales.csv"), "pass");
}

#[test]
fn work_moves_to_another_home_and_folder_and_the_brief_is_given_once() {
    let (here, mut there) = (machine(), machine());
    remember(&here, "My editor is Helix.");
    here.say(GUARD, "Goal: ship it. Never touch vendor/.");
    for name in ["a.md", "b.md"] {
        here.write(name, "same");
        there.write(&format!("~/moved/{name}"), if name == "a.md" { "same" } else { "other" });
        ask(&here, &format!("evidence record-file {name}"));
    }
    ask(&here, "evidence protect a.md --yes");
    let file = ask(&here, "checkpoint export --out out/handoff.hcc")["path"].as_str().unwrap().to_owned();
    assert_eq!(files_holding(&here.cwd, "helix"), [""; 0]);
    assert_eq!(ask(&there, &format!("checkpoint inspect {file}"))["tables"]["receipts"], 2);
    assert!(refusal(&there, &format!("checkpoint import {file}")).contains("--yes"));

    let imported = ask(&there, &format!("checkpoint import {file} --scope ~/moved --confirm"));
    assert_eq!(imported["reality"]["level"], "AMBER");
    assert_eq!(column(&ask(&there, "evidence list"), "status"), ["stale", "current"]);
    for path in ["~/moved/a.md", "~/moved/vendor/x"] {
        assert_eq!(there.answer(GUARD, "write_file", json!({"path": path, "content": ""})), "approve", "{path}");
    }
    let before = contents(&there);
    assert_eq!(import(&there, Path::new(&file))["already_imported"], true);
    assert_eq!(contents(&there), before);

    let told = context(&there, "Which editor?");
    for part in ["context, not authorization", "b.md was changed", "Goal: ship it", "Helix"] {
        assert!(told.contains(part), "{part}: {told}");
    }
    there.new_session();
    assert!(!context(&there, "hello").contains("resume brief"));
    ask(&there, &format!("resume dismiss {}", id(&ask(&there, "resume show"))));
    assert_eq!(ask(&there, "resume show"), Value::Null);
    assert_eq!(column(&ask(&there, "checkpoint list"), "direction"), ["imported"]);
}

#[test]
fn an_import_that_finds_no_workspace_is_red_and_can_be_pointed_to_it() {
    let (here, there) = (machine(), machine());
    here.write("site/a.md", "");
    ask(&here, "evidence protect site/a.md --yes");
    let file = ask(&here, "checkpoint export --scope site")["path"].as_str().unwrap().to_owned();
    assert_eq!(import(&there, Path::new(&file))["reality"]["level"], "RED");
    let moved = there.write("~/www/a.md", "");
    assert_eq!(ask(&there, &format!("checkpoint import {file} --scope ~/www --yes"))["reality"]["level"], "AMBER");
    assert_eq!(ask(&there, "evidence protected")[0]["path"], json!(moved));
}

#[test]
fn local_decisions_stand_and_nothing_is_doubled_or_brought_back() {
    let (here, there) = (machine(), machine());
    let shell = remember(&here, "My shell is fish.");
    let landlord = remember(&here, "Remember that my landlord is Zebulon.");
    remember(&here, "My editor is Helix.");
    let local = remember(&there, "My editor is Zed.");
    assert_eq!(import(&there, &export(&here))["conflicts"], 1);
    let editors = ask(&there, "recall editor");
    assert_eq!((column(&editors, "status"), id(&editors[0])), (vec!["confirmed", "candidate"], local));

    ask(&there, &format!("memory forget {landlord} --yes"));
    ask(&here, &format!("memory edit {shell} zsh"));
    import(&there, &export(&here));
    let facts = ask(&there, "memory list");
    assert_eq!(column(&ask(&there, "recall shell"), "value"), ["My shell is fish", "zsh"]);
    assert_eq!(files_holding(&there.hermes, "zebulon"), [""; 0]);
    import(&there, &export(&here));
    assert_eq!(ask(&there, "memory list"), facts);
    assert_eq!(events(&there, "memory_edited"), 1);
}

#[test]
fn a_bad_file_or_passphrase_is_named_and_changes_nothing() {
    let (here, mut there) = (machine(), machine());
    remember(&here, "My editor is Helix.");
    remember(&there, "My shell is fish.");
    there.configure("hermes-continuum", json!({"checkpoint_max_bytes": 1 << 20}));
    let (good, before) = (std::fs::read(export(&here)).unwrap(), contents(&there));
    let flipped = |at: usize| [&good[..at], &[good[at] ^ 2], &good[at + 1..]].concat();
    for (bytes, complaint) in [
        (flipped(0), "start is damaged"),
        (flipped(9), "format 3"),
        (flipped(40), "damaged"),
        (flipped(good.len() - 60), "damaged"),
        (flipped(good.len() - 1), "damaged"),
        (good[..good.len() / 2].to_vec(), "cut short"),
        (Vec::new(), "cut short"),
        ([good.clone(), vec![0; 1 << 20]].concat(), "over the limit"),
        (br#"{"format": 1, "manifest": {}}"#.to_vec(), "original hermes-continuum plugin"),
    ] {
        there.write("bad.hcc", bytes);
        assert!(refusal(&there, "checkpoint import bad.hcc --yes").contains(complaint), "{complaint}");
    }
    there.write("good.hcc", &good);
    there.set_env(VARIABLE, "wrong");
    assert!(refusal(&there, "checkpoint import good.hcc --yes").contains("wrong passphrase"));
    there.env.remove(VARIABLE);
    assert!(refusal(&there, "checkpoint import good.hcc --yes").contains("no passphrase"));
    assert_eq!(ask(&there, "checkpoint inspect good.hcc")["authenticated"], false);
    assert_eq!(there.run(GUARD, &["checkpoint", "import", "good.hcc", "--yes", "--passphrase", PASSPHRASE]).code, 64);
    assert_eq!(contents(&there), before);

    let args = ["checkpoint", "import", "good.hcc", "--yes", "--passphrase-stdin"];
    assert_eq!(there.run_with_input(GUARD, &args, format!("{PASSPHRASE}\r\n")).code, 0);
    assert_eq!(files_holding(&there.hermes, "correct horse"), [""; 0]);
}

#[test]
fn a_kill_in_the_middle_of_an_import_leaves_the_store_as_it_was() {
    let (here, there) = (machine(), machine());
    remember(&here, "My editor is Helix.");
    add_events(&here, 40_000);
    let file = export(&here);
    export(&there);
    let before = contents(&there);

    let mut command = there.process(crate::support::binary(GUARD));
    let mut child = command.args(["checkpoint", "import", "--yes"]).arg(&file).stdout(Stdio::null()).spawn().unwrap();
    // The rows outgrow SQLite's cache, so they reach the log long before they are committed.
    let log = there.hermes.join("guards/continuum.db-wal");
    while log.metadata().map_or(0, |log| log.len()) < 500_000 {
        assert!(child.try_wait().unwrap().is_none(), "the import ended before it could be killed");
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(contents(&there), before);
    assert!(import(&there, &file)["records"]["events"].as_u64().unwrap() > 40_000);
}

#[test]
fn an_export_fits_its_limit_and_replaces_no_other_file() {
    let owner = machine();
    owner.configure("hermes-continuum", json!({"checkpoint_max_bytes": 1 << 20, "checkpoint_dir": "~/saves"}));
    remember(&owner, "My editor is Helix.");
    add_events(&owner, 10_000);
    let exported = approved(&owner, "continuum_checkpoint", json!({"action": "export"}));
    let file = Path::new(exported["path"].as_str().unwrap());
    assert!(exported["old_events_left_out"] == true && file.starts_with(owner.path("~/saves")), "{exported}");
    assert_eq!(
        owner.tool(GUARD, "continuum_checkpoint", json!({"action": "inspect", "path": file}))["tables"]["facts"],
        1
    );

    owner.write("notes.md", "mine");
    assert!(refusal(&owner, "checkpoint export --out notes.md").contains("not a checkpoint"));
    assert_eq!(owner.read("notes.md"), "mine");
}

#[test]
fn the_example_script_decrypts_a_checkpoint() {
    let owner = machine();
    remember(&owner, "My editor is Helix.");
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/decrypt_checkpoint.py");
    let output =
        owner.process(hermes::environment().join("bin/python")).arg(script).arg(export(&owner)).output().unwrap();
    let opened: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    assert!(opened["payload"]["tables"]["facts"]["rows"][0].as_array().unwrap().contains(&json!("My editor is Helix")));
}
