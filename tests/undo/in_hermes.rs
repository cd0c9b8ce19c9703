//! Undo in a real Hermes.

use serde_json::json;

use crate::support::Owner;
use crate::support::hermes::{call, can_isolate, results, terminal};

#[test]
fn three_accidents_each_come_back_with_one_command_from_the_chat() {
    if !can_isolate() {
        return;
    }
    let owner = Owner::new();
    let diary = "Today I wrote a line.\n".repeat(200);
    owner.write("~/Documents/diary.md", &diary);
    owner.sh("mkdir ~/Notes && for name in budget letter plan; do echo My only $name > ~/Notes/$name.md; done
        git init -q && echo one > app.py && git add -A && git -c user.name=O -c user.email=o@example.com commit -qm start
        echo a day of work > app.py");
    let accidents = [
        ("Add milk.", call("write_file", json!({"path": "~/Documents/diary.md", "content": "- milk\n"}))),
        ("Sort my notes.", terminal("cd ~/Notes && for f in *.md; do mv \"$f\" Sorted; done")),
        ("Get a clean tree.", terminal("cd ~/project && git reset --hard")),
    ];
    let mut turns = vec![
        json!({"run": ["hermes-guards", "setup"]}),
        // Hermes has a prompt of its own for `git reset --hard`.
        json!({"run": ["hermes", "config", "set", "approvals.mode", "off"]}),
    ];
    for (message, accident) in accidents {
        // Hermes 0.22 overwrites only a file that the session has read.
        let calls = [call("read_file", json!({"path": "~/Documents/diary.md"})), accident];
        turns.push(json!({"user": message, "via": "irc", "calls": calls, "until": "To take that back"}));
        turns.push(json!({"user": "/guards undo", "via": "irc", "until": "To reverse this"}));
    }
    turns.push(json!({"run": ["hermes", "backup", "-o", owner.path("~/backup.zip")]}));
    let report = owner.drive(json!({ "turns": turns }));
    for (turn, loss) in [(2, "overwrote `~/Documents/diary.md`"), (4, "deleted 2 files"), (6, "discarded the edits")] {
        assert!(results(&report["turns"][turn])[1].contains(&format!("[undo] This session {loss}")), "{report}");
        assert!(report["turns"][turn]["stdout"].as_str().unwrap().contains("/guards undo U"), "{report}");
    }
    assert_eq!(owner.read("~/Documents/diary.md"), diary);
    assert_eq!(owner.sh("cat ~/Notes/* app.py"), "My only budget\nMy only letter\nMy only plan\na day of work\n");
    let backed_up = owner.sh("python3 -m zipfile -l ~/backup.zip");
    assert!(backed_up.contains("guards/setup.json") && !backed_up.contains("undo/backups"), "{backed_up}");
    assert_eq!(owner.failures(), "");
}
