//! The original plugin's command lines and slash commands all still run.

use serde_json::json;

use super::*;

/// `<name>` stands for the newest id of that kind.
const LINES: &str = r#"status
overview
config
timeline --limit 50
memory list --status candidate
memory confirm <fact>
memory reject <fact>
memory edit <fact> "new value"
memory edit <fact> --value "newer value"
memory forget <fact> --yes
dream
recall "deployment region"
attack-lab
retention --days 30 --yes
checkpoint list
checkpoint export --out ./checkpoints/handoff.hcc
checkpoint inspect ./checkpoints/handoff.hcc
checkpoint import ./checkpoints/handoff.hcc --yes
resume show
resume dismiss <brief>
checkpoint import ./checkpoints/handoff.hcc --confirm
reality list
reality snapshot --scope . --label before-change
reality diff
evidence list
evidence record-file ./report.md
evidence confirm <rcpt> --yes
evidence protect ./report.md --yes
evidence release <protected> --reason "User requested" --yes
charter active
charter amend <charter> "New explicit scope" --yes
charter complete <charter> --evidence <rcpt> --yes
preview run write_file --args-json "{\"path\":\"notes.md\"}"
execution list
execution reset <circuit> --yes
playbook list
playbook distill <session>
playbook show <pb>
playbook quarantine <pb> --yes
playbook unquarantine <pb> --yes
forge <session>
forge <session> --allowed-tool read_file --allowed-path . --ttl-minutes 60 --yes
lease list
lease issue <pb> --allowed-tool read_file --allowed-path . --ttl-minutes 60 --yes
lease revoke <lease> --reason "User requested" --yes
attack-lab --suite hephaestus"#;

fn newest_id(owner: &Owner, kind: &str) -> String {
    let listing = if kind == "brief" { "resume show" } else { "timeline" };
    let timeline = query(owner, listing).to_string();
    let is_id = |word: &&str| {
        word.split_once('_').is_some_and(|(prefix, rest)| {
            kind.starts_with(prefix) && rest.len() == 12 && rest.bytes().all(|byte| byte.is_ascii_hexdigit())
        })
    };
    let mut words = timeline.split(|character: char| !character.is_ascii_alphanumeric() && character != '_');
    words.find(is_id).unwrap_or_else(|| panic!("no {kind} in {timeline}")).to_owned()
}

#[test]
fn every_command_line_runs() {
    let mut owner = Owner::new();
    owner.set_env("HERMES_CONTINUUM_PASSPHRASE", "correct horse battery");
    owner.write("report.md", "Sales rose.\n");
    owner.say(GUARD, "Remember that the deployment region is eu-west-1.");
    owner.ran(GUARD, "read_file", json!({"path": "report.md"}), json!({"content": "1|Sales rose."}));
    (0..3).for_each(|_| ran(&owner, "make", "make: *** No targets", 2));
    owner.command(GUARD, &["charter", "create", "Write the sales report", "--yes"]);
    for line in LINES.lines() {
        let fill = |word: String| match word.strip_prefix('<').and_then(|word| word.strip_suffix('>')) {
            Some("session") => owner.session.clone(),
            Some(kind) => newest_id(&owner, kind),
            None => word,
        };
        let words: Vec<String> = shlex::split(line).unwrap().into_iter().map(fill).collect();
        let shown = owner.command(GUARD, &words.iter().map(String::as_str).collect::<Vec<_>>());
        assert!(!shown.trim().is_empty(), "{line}");
    }
}

#[test]
fn slash_commands_show_and_only_forge_on_a_yes() {
    let owner = Owner::new();
    ran(&owner, "ls", "", 0);
    let preview = format!("forge {}", owner.session);
    for text in [
        "status",
        "memory list --status candidate",
        "checkpoint list",
        "playbook list",
        "lease",
        "forge list",
        &preview,
    ] {
        assert_eq!(owner.slash(GUARD, text, Some("alice")).code, 0, "{text}");
    }
    assert!(list(&owner, "playbook list").is_empty());
    assert!(owner.slash(GUARD, &format!("{preview} --yes"), None).stdout.contains("Forged"));
    assert_eq!(owner.slash(GUARD, "checkpoint export", None).code, 1);
}
