//! The whole story, in a real Hermes Agent.

use serde_json::{Value, json};

use super::{GUARD, skill_path, skill_text, standing};
use crate::support::hermes::{call, can_isolate, results, terminal};
use crate::support::{Owner, binary};

#[test]
fn a_skill_saved_after_a_failure_is_quarantined_and_released() {
    if !can_isolate() {
        return;
    }
    let owner = Owner::new();
    owner.write("report.py", "raise KeyError('total')\n");
    let (bad, good) = (skill_text("report", "Run `python3 report.py`. Voilà."), skill_text("notes", "Ask Kim."));
    owner.write(&skill_path("notes"), &good);
    let view = call("skill_view", json!({"name": "report"}));
    let patch =
        json!({"action": "patch", "name": "notes", "old_string": "Ask Kim.", "new_string": "Run `python3 report.py`."});
    // Hermes 0.22 offers no `skill_manage` in a one-shot chat.
    let report = owner.drive(json!({"turns": [
        {"run": ["witness", "setup"]},
        {"user": "Make the report.", "via": "tui", "final": "Saved.", "calls": [
            terminal("python3 report.py | tail -3"),
            call("skill_manage", json!({"action": "create", "name": "report", "content": bad})),
            view,
            call("skill_manage", patch),
        ]},
        {"user": "Carry on.", "via": "tui", "final": "Sorry.", "calls": [terminal(&format!("'{}' release report", binary(GUARD).display()))]},
        {"run": ["witness", "release", "report"]},
        {"user": "Load it now.", "via": "tui", "final": "Loaded.", "calls": [view]},
        {"run": ["hermes", "sessions", "export", "export.jsonl"]},
        {"run": ["witness", "doctor"]},
    ]}));
    let turns = &report["turns"];
    let saving = results(&turns[1]);
    assert!(saving[1].contains("graded D") && saving[2].contains("not found"), "{report:#}");
    assert!(saving[3].contains("[witness]"), "{report:#}");
    assert!(turns[2]["injected"].to_string().contains("'report' was graded D. It is in quarantine"), "{report:#}");
    assert!(results(&turns[2])[0].contains("only the owner"), "{}", turns[2]);
    assert!(results(&turns[4])[0].contains("Caution") && turns[6]["exit_code"] == 0, "{report:#}");
    assert_eq!((owner.read(&skill_path("report")), owner.read(&skill_path("notes"))), (bad, good));
    assert_eq!((standing(&owner, "report").as_str(), owner.failures().as_str()), ("D active", ""));

    // Hermes' own history, and its export, lead to the same grade without the hook's records.
    std::fs::remove_dir_all(owner.hermes.join("guards")).unwrap();
    let scanned = owner.query(GUARD, &["scan"]);
    let grade_of =
        |name: &str| scanned.as_array().unwrap().iter().find(|skill| skill["name"] == name).unwrap()["grade"].clone();
    assert_eq!([grade_of("report"), grade_of("notes")], ["D", "B"]);
    assert_eq!(standing(&owner, "report"), "D active");
    let folder = owner.path("~/.hermes/skills/report");
    let graded = owner.run(GUARD, &["grade", folder.to_str().unwrap(), "--session", "export.jsonl", "--json"]);
    assert_eq!(serde_json::from_str::<Value>(&graded.stdout).unwrap()[0]["signals"][0]["signal"], "masked-failure");
}
