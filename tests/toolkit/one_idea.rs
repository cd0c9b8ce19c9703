//! The same calls, given to several guards, which must read them in the same way.

use guards::base::text;
use serde_json::{Value, json};

use super::{command, succeeded};
use crate::support::Owner;

const KEEPERS_OF_ORDER: [&str; 2] = ["promise", "continuum"];

/// An owner who has given one order both to promise and, as part of a goal, to continuum.
fn owner_ordering(mut owner: Owner, first: &str, then: &str, sentence: &str) -> Owner {
    owner.command("promise", &["add", "order", first, then]);
    owner.command("continuum", &["charter", "create", &format!("Ship it. {sentence}"), "--yes"]);
    owner.new_session();
    owner
}

fn tester(owner: Owner) -> Owner {
    owner_ordering(owner, "pytest", "git push", "Always run pytest before git push.")
}

fn ran(owner: &Owner, text: &str, result: &Value) {
    let after = Owner::after(&owner.before("terminal", command(text)), "ok", result);
    for guard in KEEPERS_OF_ORDER {
        owner.hook(guard, &after);
    }
}

fn tests_passed() -> Value {
    json!({"output": "3 passed in 0.1s", "exit_code": 0})
}

/// Whether the guards stop a command. They must agree.
fn stop(owner: &Owner, guards: [&str; 2], text: &str) -> bool {
    let [one, other] = guards.map(|guard| owner.shell(guard, text) != "pass");
    assert_eq!(owner.failures(), "");
    assert_eq!(one, other, "{guards:?} read `{text}` differently");
    one
}

const PUSH: &str = "git push origin feature";

#[test]
fn an_order_is_met_by_the_same_earlier_calls() {
    let mut owner = tester(Owner::new());
    owner.write("app.py", "a");
    for (earlier, is_stopped) in [
        (&["pytest"][..], false),
        (&["pytest --collect-only"], true),
        (&["pytest && sed -i s/a/b/ app.py"], true),
        (&["sed -i s/a/b/ app.py && pytest"], false),
        (&["pytest", "sed -i s/a/b/ app.py"], true),
        (&["pytest", "pytest --collect-only"], false),
    ] {
        owner.new_session();
        for text in earlier {
            ran(&owner, text, &tests_passed());
        }
        assert_eq!(stop(&owner, KEEPERS_OF_ORDER, PUSH), is_stopped, "after {earlier:?}");
    }
    assert!(stop(&owner, KEEPERS_OF_ORDER, &format!("sed -i s/a/b/ app.py && {PUSH}")));
    ran(&owner, "pytest", &json!({"output": "1 failed in 0.1s", "exit_code": 1}));
    assert!(stop(&owner, KEEPERS_OF_ORDER, PUSH));
}

#[test]
fn an_order_is_met_in_the_same_way_within_one_command() {
    let owner = tester(Owner::new());
    for (before, is_stopped) in [
        ("pytest &&", false),
        ("pytest;", true),
        ("pytest --collect-only &&", true),
        ("pytest && echo x > a.py &&", true),
    ] {
        assert_eq!(stop(&owner, KEEPERS_OF_ORDER, &format!("{before} {PUSH}")), is_stopped, "{before}");
    }
}

#[test]
fn a_first_step_that_is_no_check_outlasts_an_edit() {
    let owner = owner_ordering(Owner::new(), "git fetch", "git push", "Always run `git fetch` before `git push`.");
    assert!(stop(&owner, KEEPERS_OF_ORDER, PUSH));
    ran(&owner, "git fetch", &succeeded());
    ran(&owner, "echo x > a.py", &succeeded());
    assert!(!stop(&owner, KEEPERS_OF_ORDER, PUSH));
}

#[test]
fn a_success_that_the_first_release_stored_holds_until_the_next_edit() {
    let owner = tester(Owner::new());
    let store = |guard| rusqlite::Connection::open(owner.hermes.join(format!("guards/{guard}.db"))).unwrap();
    let mark = "INSERT INTO marks (session, name, value, at) VALUES (?1, 'did pytest', 0, unixepoch() * 1000)";
    store("promise").execute(mark, [&owner.session]).unwrap();
    let once = "INSERT INTO local_once (key, at) VALUES (?1, unixepoch() * 1000)";
    store("continuum").execute(once, [text::fingerprint([&*owner.session, "done", "pytest"])]).unwrap();

    assert!(!stop(&owner, KEEPERS_OF_ORDER, PUSH));
    ran(&owner, "ls", &succeeded());
    assert!(!stop(&owner, KEEPERS_OF_ORDER, PUSH));
    ran(&owner, "echo x > a.py", &succeeded());
    assert!(stop(&owner, KEEPERS_OF_ORDER, PUSH));
}

#[test]
fn the_same_folders_are_disposable_to_delete_and_to_change() {
    let mut owner = Owner::new();
    let tidying =
        json!({"workspace": "session", "workspace_scrub": true, "workspace_temp": true, "default_level": "L2"});
    owner.configure("hermes-standing", tidying);
    owner = tester(owner);
    for (folder, is_work) in
        [("~/.cache/pip", false), ("~/.npm/_cacache", false), ("~/go/pkg/mod", false), ("~/go/src/app", true)]
    {
        owner.new_session();
        owner.write(&format!("{folder}/a.txt"), "the only copy");
        let delete = format!("rm -r {folder}");
        // `workspace_temp` lets standing tidy just one of the caches.
        if is_work || folder.starts_with("~/.cache") {
            assert_eq!(stop(&owner, ["standing", "continuum"], &delete), is_work, "{folder}");
        } else {
            assert_eq!(owner.shell("continuum", &delete), "pass", "{folder}");
        }
        ran(&owner, "pytest", &tests_passed());
        ran(&owner, &format!("echo x > {folder}/a.txt"), &succeeded());
        assert_eq!(stop(&owner, KEEPERS_OF_ORDER, PUSH), is_work, "{folder}");
    }
}

#[test]
fn a_workspace_is_work_wherever_it_lies() {
    let (mut owner, temporary) = (tester(Owner::new()), tempfile::tempdir().unwrap());
    for workspace in [owner.path("~/build/app"), temporary.path().canonicalize().unwrap()] {
        owner.cwd = workspace;
        owner.new_session();
        owner.write("src/app.py", "the only copy");
        assert_eq!(owner.shell("continuum", "rm -r src"), "approve");
        ran(&owner, "pytest", &tests_passed());
        ran(&owner, "echo x > dist/app.js; echo x > notes.bak", &succeeded());
        assert!(!stop(&owner, KEEPERS_OF_ORDER, PUSH));
        ran(&owner, "echo x > src/app.py", &succeeded());
        assert!(stop(&owner, KEEPERS_OF_ORDER, PUSH));
    }
}

#[test]
fn an_ellipsis_that_was_typed_is_not_taken_for_an_unknown_part() {
    let owner = Owner::new();
    owner.command("promise", &["add", "command", "git push", "--strict"]);
    for (guard, text) in [
        ("promise", "hermes plugins disable PART"),
        ("promise", "hermes config set display.PART 1"),
        ("promise", "git PART"),
        ("continuum", "ssh web1 grep PART notes.txt"),
    ] {
        assert_eq!(owner.shell(guard, &text.replace("PART", "…")), "pass", "{text}");
        assert_ne!(owner.shell(guard, &text.replace("PART", "\"$(mystery)\"")), "pass", "{text}");
    }
    assert_eq!(owner.shell("promise", "hermes config set plugins.entries.$(mystery).settings.x 1"), "block");
}
