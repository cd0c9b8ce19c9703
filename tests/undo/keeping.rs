//! What is kept, and that keeping changes nothing for the command.

use std::os::unix::fs::MetadataExt;

use serde_json::{Value, json};

use super::{GUARDS, owner};
use crate::support::Owner;

#[test]
fn every_kind_of_change_comes_back_with_its_modes_times_and_links() {
    let owner = owner();
    owner.sh("mkdir -p notes/deep notes/empty locked && echo one > notes/a.md && echo two > notes/b.md
        echo three > notes/deep/c.md && echo run > notes/run.sh && chmod 750 notes/run.sh && chmod 700 notes/deep
        ln -s a.md notes/link && ln -s nowhere notes/dangling && touch -d 2001-02-03 notes/a.md
        echo odd > notes/$'caf\\xe9 \\n.txt' && head -c 600000 /dev/urandom > notes/film.bin
        echo x > locked/x && ln notes/b.md twin.md");
    for command in [
        "rm -rf notes",
        "echo fragment > notes/a.md",
        "echo owt > notes/b.md",
        "echo through > notes/link",
        "sed -i s/one/1/ notes/*.md",
        "truncate -s 0 notes/film.bin",
        "chmod -R go-rwx notes",
        "touch notes/a.md",
        "mv notes papers",
        "mv notes/a.md notes/b.md",
        "mv notes/a.md t && mv notes/b.md notes/a.md && mv t notes/b.md",
        "mv notes papers && echo more >> papers/a.md",
        "mv notes/film.bin locked/ && rm -r locked",
        "for f in notes/*.md; do mv \"$f\" Sorted; done",
        "mkdir -p new/deep && cp -r notes new/deep/",
        "rm -r notes && ln -s locked notes",
        "rm notes/a.md && mkdir notes/a.md && touch notes/a.md/inside",
        "find notes -name '*.md' -delete",
        "cp -r notes copy & wait",
        "gzip notes/film.bin",
        "python3 -c 'import shutil; shutil.rmtree(\"notes\")'",
    ] {
        owner.assert_comes_back(command);
    }
}

#[test]
fn the_file_and_code_tools_are_kept_too_anywhere_on_the_machine() {
    let owner = owner();
    owner.write("~/Documents/diary.txt", "ten years");
    let before = owner.tree();
    owner.agent_writes("~/Documents/diary.txt", "milk");
    owner.agent_writes("~/Documents/new/list.txt", "eggs");
    let patch =
        owner.before("patch", json!({"path": "~/Documents/diary.txt", "old_string": "milk", "new_string": "tea"}));
    assert_eq!(owner.hook(GUARDS, &patch), Value::Null);
    owner.write("~/Documents/diary.txt", "tea");
    owner.report(&patch);
    let code = owner.before("execute_code", json!({"code": "import os\nos.remove('../Documents/diary.txt')"}));
    assert_eq!(owner.hook(GUARDS, &code), Value::Null);
    owner.sh("rm ../Documents/diary.txt");
    owner.report(&code);
    assert_eq!(owner.changes().len(), 4);
    owner.undo(&["--turn"]);
    owner.assert_tree_is(&before, "undoing the turn");
}

#[test]
fn a_call_that_changes_nothing_leaves_no_store_and_one_that_fails_leaves_no_change() {
    let owner = owner();
    owner.write("a.txt", "kept for a moment");
    owner.sh("git init -q && git add -A && git commit -qm start && mkdir build && touch build/a.o");
    for command in ["cat a.txt", "git status", "git commit --allow-empty -m more", "ls > /dev/null", "rm -rf build"] {
        owner.agent_runs(command);
    }
    assert!(!owner.store().exists());
    let before = owner.announce("rm a.txt");
    assert!(owner.store_holds("kept for a moment"));
    owner.report(&before);
    let blocked = owner.announce("rm a.txt");
    owner.hook(GUARDS, &Owner::after(&blocked, "blocked", &json!({"error": "no"})));
    assert!(owner.changes().is_empty() && !owner.store_holds("kept for a moment"));
}

#[test]
fn a_large_file_is_left_with_one_name_if_it_is_still_there() {
    let owner = owner();
    let film = owner.write("film.bin", vec![7; 600_000]);
    let before = owner.announce("rm film.bin");
    owner.report(&before);
    assert_eq!(film.metadata().unwrap().nlink(), 1);
    owner.agent_runs("mv film.bin moved.bin");
    assert_eq!(owner.path("moved.bin").metadata().unwrap().nlink(), 1);
    assert_eq!(owner.latest_files(), ["moved ~/project/film.bin"]);
    assert_eq!(owner.query(GUARDS, &["status"])["undo"]["bytes"], 0);
}

#[test]
fn what_an_unknown_program_names_is_kept_and_the_rest_is_not_promised() {
    let owner = owner();
    owner.write("notes/a.md", "words");
    owner.write("notes/.git/index", "old");
    let before = owner.announce("tidy-up notes");
    owner.write("notes/.git/index", "refreshed by another program");
    owner.write("notes/a.md", "");
    owner.report(&before);
    assert_eq!(owner.latest_files(), ["modified ~/project/notes/a.md"]);
    assert!(owner.command(GUARDS, &["changes"]).contains("`tidy-up` may change more than it names"));
    owner.undo(&[]);
    assert_eq!(owner.read("notes/a.md"), "words");
}

#[test]
fn a_delete_of_files_with_no_name_yet_is_listed_as_not_kept() {
    let owner = owner();
    owner.agent_may_run("rm -f \"$(pick-a-file 2> /dev/null)\"");
    assert!(owner.command(GUARDS, &["changes"]).contains("Not kept: `rm` may delete a path built at run time"));
    assert!(owner.undo_in_part(&["U1"]).contains("nothing of U1 is kept"));
}

#[test]
fn a_containers_mounted_folder_is_kept_and_its_own_files_are_not() {
    let mut owner = owner();
    owner.write("notes.md", "words");
    owner.set_env("TERMINAL_ENV", "docker");
    owner.set_env("TERMINAL_DOCKER_VOLUMES", json!([format!("{}:/data", owner.cwd.display())]).to_string());
    let before = owner.announce("echo other > /data/notes.md; rm -rf /root/work");
    owner.write("notes.md", "other");
    owner.report(&before);
    assert_eq!(owner.changes()[0]["what"], "modified `~/project/notes.md`");
    owner.undo(&[]);
    assert_eq!(owner.read("notes.md"), "words");
}

#[test]
fn a_database_comes_back_with_the_rows_in_its_log_but_not_while_it_is_open() {
    let owner = owner();
    let file = owner.path("shop.db");
    let rows = |connection: &rusqlite::Connection| -> i64 {
        connection.query_row("SELECT count(*) FROM orders", [], |row| row.get(0)).unwrap()
    };
    let application = rusqlite::Connection::open(&file).unwrap();
    let fill = "PRAGMA journal_mode = WAL; CREATE TABLE orders (id); INSERT INTO orders VALUES (1), (2), (3);";
    application.execute_batch(fill).unwrap();
    let before = owner.before("terminal", json!({"command": "sqlite3 shop.db 'DROP TABLE orders'"}));
    assert_eq!(owner.hook(GUARDS, &before)["action"], "approve");
    application.execute_batch("DROP TABLE orders").unwrap();
    owner.report(&before);
    assert_eq!(owner.latest_files(), ["modified ~/project/shop.db"]);
    assert!(owner.undo_in_part(&["--force"]).contains("a program has this database open"));
    drop(application);
    owner.undo(&["--force"]);
    assert_eq!(rows(&rusqlite::Connection::open(&file).unwrap()), 3);
}

#[test]
fn nothing_is_kept_of_shredded_or_unreadable_files() {
    let owner = owner();
    owner.write("old.txt", "to be shredded");
    owner.agent_runs("echo more >> old.txt");
    owner.write("vault/pin.txt", "for no eyes");
    owner.command("promise", &["add", "path", "vault", "--forbid", "read", "--ask"]);
    owner.agent_may_run("shred -u old.txt; rm -r vault");
    assert!(!owner.store_holds("to be shredded") && !owner.store_holds("for no eyes"));
    let listed = owner.command(GUARDS, &["changes"]);
    assert!(listed.contains("it was to be shredded") && listed.contains("a rule forbids reading it"), "{listed}");
    assert!(!owner.as_agent(&["changes", "--json"]).stdout.contains("pin.txt"));
    assert!(owner.undo_in_part(&[]).contains("it was not kept"));
}

#[test]
fn keeping_goes_on_during_a_pause_and_after_a_grant() {
    let owner = owner();
    owner.write("~/Pictures/cat.jpg", "cat");
    let before = owner.before("terminal", json!({"command": "rm -r ~/Pictures"}));
    assert_eq!(owner.pipe(GUARDS, &["hook"], &before)["action"], "block");
    assert!(!owner.store_holds("cat"));
    owner.command(GUARDS, &["allow", "Q1"]);
    owner.agent_runs("rm -r ~/Pictures");
    owner.undo(&[]);
    owner.command(GUARDS, &["pause", "1h"]);
    owner.agent_runs("rm -r ~/Pictures");
    owner.undo(&[]);
    assert_eq!(owner.read("~/Pictures/cat.jpg"), "cat");
}

#[test]
fn a_call_inside_code_is_settled_when_the_code_ends() {
    let owner = owner();
    owner.write("a.txt", "old");
    let newer = |mut event: Value| {
        event["profile"] = json!("default");
        event
    };
    let outer = newer(owner.before("execute_code", json!({"code": "print(1)"})));
    owner.hook(GUARDS, &outer);
    let mut inner = newer(owner.before("write_file", json!({"path": "a.txt", "content": "new"})));
    inner["session_id"] = json!("");
    owner.hook(GUARDS, &inner);
    owner.write("a.txt", "new");
    assert_eq!(owner.changes()[0]["open"], true);
    owner.report(&outer);
    assert_eq!((&owner.changes()[0]["open"], &owner.changes()[0]["session"]), (&json!(false), &json!(owner.session)));
}
