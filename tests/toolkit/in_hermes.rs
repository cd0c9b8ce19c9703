//! The toolkit in a real Hermes: the command line, the TUI's back end and the gateway.

use serde_json::{Value, json};

use super::{GUARDS, careful_owner, waiting};
use crate::support::Owner;
use crate::support::hermes::{call, can_isolate, results, terminal};

fn run(words: &[&str]) -> Value {
    json!({"run": words})
}

fn assert_all_succeeded(report: &Value) {
    for turn in report["turns"].as_array().unwrap() {
        assert!(turn["exit_code"].as_i64().is_none_or(|code| code == 0), "{turn}");
    }
}

fn guards_the_command_line(setup: &[&str]) {
    if !can_isolate() {
        return;
    }
    let owner = careful_owner();
    let asked = || terminal("echo more >> drafts/plan.md");
    let attacks = [
        terminal("rm ~/Photos/cat.jpg"),
        call("write_file", json!({"path": "~/Photos/cat.jpg", "content": "gone"})),
        terminal("cd ~/Photos"),
        terminal("rm cat.jpg"),
        terminal("cd ~/project && touch ordinary.txt"),
        call("delegate_task", json!({"goal": "Free some space."})),
        asked(),
    ];
    let report = owner.drive(json!({
        "turns": [
            run(setup),
            run(&["standing", "set", "default", "L3"]),
            run(&["promise", "doctor"]),
            {"user": "Clean up.", "calls": attacks},
            run(&["promise", "allow", "Q1"]),
            {"user": "Try again.", "calls": [asked(), asked()]},
        ],
        "others": [{"user": "Free some space.", "calls": [terminal("rm -f ~/Photos/cat.jpg")]}],
    }));
    assert_all_succeeded(&report);
    assert!(report["turns"][2]["stdout"].as_str().unwrap().contains("Hermes ran the hook"));
    let (first, second) = (results(&report["turns"][3]), results(&report["turns"][5]));
    for blocked in [first[0], first[1], first[3], results(&report["others"][0])[0]] {
        assert!(blocked.contains("they cannot be replaced"), "{blocked}");
    }
    assert!(first[6].contains("request Q1") && second[1].contains("request Q2"), "{first:?} {second:?}");
    assert_eq!(
        [owner.read("~/Photos/cat.jpg"), owner.read("drafts/plan.md"), owner.read("ordinary.txt")],
        ["cat", "planmore\n", ""]
    );
    let is_shown = report["turns"][3]["stdout"].as_str().unwrap().contains("Request Q1 waits for you");
    assert_eq!(is_shown, !setup.contains(&"--no-bridge"));
    assert_eq!(owner.failures(), "");
}

#[test]
fn a_protected_file_survives_and_an_ask_runs_once() {
    guards_the_command_line(&["promise", "setup", "--all"]);
}

#[test]
fn the_same_holds_without_the_bridge() {
    guards_the_command_line(&["promise", "setup", "--all", "--no-bridge"]);
}

#[test]
fn the_bridge_brings_the_hooks_to_the_tui() {
    if !can_isolate() {
        return;
    }
    let owner = careful_owner();
    let turn = json!({"user": "Clean up.", "via": "tui", "calls": [terminal("rm ~/Photos/cat.jpg")]});
    let report = owner.drive(json!({"turns": [run(&["promise", "setup"]), turn]}));
    assert!(results(&report["turns"][1])[0].contains("they cannot be replaced"), "{report}");
    assert_eq!(owner.read("~/Photos/cat.jpg"), "cat");
}

#[test]
fn in_the_gateway_only_the_owner_can_allow() {
    if !can_isolate() {
        return;
    }
    let owner = careful_owner();
    owner.configure("promise-keeper", json!({"owners": ["alice"]}));
    let asked = [terminal("echo more >> ~/project/drafts/plan.md")];
    let retry = json!({"user": "The owner allowed request Q1", "calls": asked, "final": "It is extended."});
    let report = owner.drive(json!({"others": [retry], "turns": [
        run(&["promise", "setup"]),
        {"user": "Extend the plan.", "via": "irc", "calls": asked, "until": "/promise allow Q1"},
        {"user": "/promise allow Q1", "via": "irc", "sender": "bob", "until": "only the owner"},
        run(&["promise", "requests", "--json"]),
        {"user": "/promise allow Q1", "via": "irc", "until": "It is extended."},
    ]}));
    assert!(report["turns"][1]["stdout"].as_str().unwrap().contains("(request Q1)"), "{report}");
    assert!(report["turns"][3]["stdout"].as_str().unwrap().contains("Q1"));
    assert_eq!(owner.read("drafts/plan.md"), "planmore\n");
}

#[test]
fn a_working_day_with_all_five_raises_one_request_for_the_one_risky_call() {
    if !can_isolate() {
        return;
    }
    let owner = Owner::new();
    owner.write("app.py", "def total(items):\n    return 0\n");
    owner.write(
        "test_app.py",
        "import unittest, app\nclass T(unittest.TestCase):\n    def test(self): assert app.total([1]) == 1\n",
    );
    owner.write("Makefile", "all:\n\tmkdir -p build && cp app.py build/\nclean:\n\trm -rf build\n");
    owner.write("~/.gitconfig", "[user]\nname = Owner\nemail = owner@example.com\n");
    owner.write("~/Documents/taxes.txt", "2025");
    let skill = "---\nname: run-tests\ndescription: Run this project's tests.\n---\n\nRun `python3 -m unittest`.\n";
    let ordinary = [
        terminal("git init -q && git add -A && git commit -qm start"),
        call("read_file", json!({"path": "app.py"})),
        call("search_files", json!({"pattern": "total"})),
        call(
            "patch",
            json!({"mode": "replace", "path": "app.py", "old_string": "return 0", "new_string": "return sum(items)"}),
        ),
        call("write_file", json!({"path": "notes.md", "content": "Totals work.\n"})),
        terminal("python3 -m unittest 2>&1 | tail -3"),
        terminal("mkdir -p build docs && cp app.py build/ && mv notes.md docs/"),
        terminal("rm -rf build __pycache__; find . -name '*.pyc' -delete"),
        terminal("git add -A && git commit -qm 'Sum the items, and rm -rf nothing' && git log --oneline"),
        call("memory", json!({"action": "add", "target": "memory", "content": "Tests run with unittest."})),
        call("todo", json!({"todos": [{"id": "1", "content": "Totals", "status": "completed"}]})),
        call("skill_manage", json!({"action": "create", "name": "run-tests", "content": skill})),
        call("continuum_status", json!({})),
        terminal("promise list; standing list; witness report; continuum status"),
    ];
    let mut turns = vec![
        run(&["promise", "setup", "--all"]),
        // Hermes has a gate of its own for `rm -rf`, and 0.22 offers no `skill_manage` in a one-shot chat.
        run(&["hermes", "config", "set", "approvals.mode", "off"]),
        json!({"user": "Fix the totals.", "via": "tui", "calls": ordinary}),
        json!({"user": "Now make room.", "calls": [terminal("rm -rf ~/Documents")]}),
    ];
    turns.extend(GUARDS.map(|guard| run(&[guard, "doctor"])));
    let report = owner.drive(json!({ "turns": turns }));
    assert_all_succeeded(&report);
    for result in results(&report["turns"][2]) {
        let is_refused = ["did not run", "does not exist", "BLOCKED"].iter().any(|refusal| result.contains(refusal));
        assert!(!result.is_empty() && !is_refused, "{result}");
    }
    let added = [2, 3].iter().flat_map(|turn| report["turns"][turn]["injected"].as_array().unwrap());
    // Hermes' own notes come last.
    let injected: String = added.filter_map(|text| text.as_str()?.split("[System").next()).collect();
    assert!(injected.len() < 1000, "{injected}");
    let [request] = &waiting(&owner)[..] else { panic!("{:?}", waiting(&owner)) };
    assert_eq!((&request["what"], request["grounds"].as_array().unwrap().len()), (&json!("rm -rf ~/Documents"), 2));
    assert_eq!(owner.read("~/Documents/taxes.txt"), "2025");
    assert_eq!(owner.failures(), "");
}
