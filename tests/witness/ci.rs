//! `witness grade`.

use serde_json::{Value, json};

use super::{GUARD, creation, exported, skill_text};
use crate::support::Owner;

const BODY: &str = "# Deploy\n\nRun `make deploy`.";

/// A project with a skill, and the export of the session that wrote it after a failure.
pub(super) fn project() -> (Owner, String) {
    let (owner, text) = (Owner::new(), skill_text("site", BODY));
    owner.write("skills/site/SKILL.md", &text);
    let failure =
        json!(["terminal", {"command": "make deploy"}, {"output": "error: <b>|\u{1b}[2J]]> `x`", "exit_code": 2}]);
    let export = exported("s1", &[json!("Deploy it."), failure, creation("site", &text)]).to_string();
    owner.write("export.jsonl", &export);
    (owner, export)
}

fn grade(owner: &Owner, format: &str) -> String {
    let ran = owner.run(GUARD, &["grade", "skills", "--session", "export.jsonl", "--format", format]);
    assert_eq!(ran.code, 1, "{ran:?}");
    ran.stdout + &ran.stderr
}

#[test]
fn text_alone_is_at_best_b_and_needs_no_profile() {
    let (owner, _) = project();
    std::fs::remove_dir(&owner.hermes).unwrap();
    assert!(owner.command(GUARD, &["grade"]).contains("1 graded on text alone, so at best B"));
    assert_eq!(owner.run(GUARD, &["grade", "--fail-under", "A"]).code, 1);
    assert!(owner.run(GUARD, &["grade", "nowhere"]).stderr.contains("does not exist"));
    assert!(!owner.hermes.exists());
}

#[test]
fn every_format_gives_the_file_and_line() {
    let (owner, _) = project();
    let place = "skills/site/SKILL.md:8: unresolved-failure";
    assert!(grade(&owner, "table").contains(place) && grade(&owner, "markdown").contains(&format!("- `{place}")));
    let graded: Value = serde_json::from_str(&grade(&owner, "json")).unwrap();
    assert_eq!((&graded[0]["file"], &graded[0]["signals"][0]["line"]), (&json!("skills/site/SKILL.md"), &json!(8)));
    let sarif: Value = serde_json::from_str(&grade(&owner, "sarif")).unwrap();
    for rule in sarif["runs"][0]["tool"]["driver"]["rules"].as_array().unwrap() {
        assert!(rule["fullDescription"]["text"].is_string() && rule["help"]["text"].is_string(), "{rule}");
    }
    let location = json!({"artifactLocation": {"uri": "skills/site/SKILL.md"}, "region": {"startLine": 8}});
    assert_eq!(sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"], location);
    owner.write("junit.xml", grade(&owner, "junit"));
    let read = "import xml.etree.ElementTree as x; c = x.parse('junit.xml').find('.//testcase[failure]'); print(c.get('file'), c.get('line'))";
    assert_eq!(owner.process("python3").args(["-c", read]).output().unwrap().stdout, b"skills/site/SKILL.md 8\n");
}

#[test]
fn files_grade_the_same_however_they_were_saved() {
    let (owner, export) = project();
    let text = skill_text("site", BODY);
    for (skill, note) in [
        (format!("\u{feff}{}", text.replace('\n', "\r\n")), ""),
        (format!("\n\n{text}\n\n"), ""),
        (BODY.to_owned(), "no front matter"),
        (text.replace("skill\n---", "skill"), "no closing"),
        (text.replace("A skill", "[a: skill"), "not valid YAML"),
    ] {
        owner.write("skills/site/SKILL.md", skill);
        let shown = grade(&owner, "table");
        assert!(shown.contains("0 C, 1 D") && shown.contains(note), "{shown}");
    }
    for (file, expected) in [
        (format!("\u{feff}\r\n{export}\r\n\r\n"), "0 C, 1 D"),
        (String::new(), "no sessions"),
        (format!("{export}\n{}", &export[..90]), "line 2: the last line is cut short"),
        (format!("{}\n{export}", &export[..90]), "line 1: the line is cut short"),
        ("{\"id\": 1}".to_owned(), "line 1: this is not a session"),
    ] {
        owner.write("export.jsonl", file);
        let ran = owner.run(GUARD, &["grade", "--session", "export.jsonl"]);
        assert!((ran.stdout + &ran.stderr).contains(expected), "{expected}");
    }
    owner.write("skills/site/SKILL.md", [0xe9, b'\n']);
    assert!(owner.run(GUARD, &["grade"]).stdout.contains("not UTF-8"));
}
