use serde_json::json;

use super::Project;
use crate::host::hermes::{self, HERMES};
use crate::reading::catalogue::{built_in, examples};
use crate::reading::{Deed, Doubt, Reading};

fn deed(reading: &Reading) -> &'static str {
    reading.effects().filter_map(|effect| effect.deed()).max().map_or("", Deed::as_str)
}

fn check(project: &Project, cases: &[(&str, &str)]) {
    let found: Vec<_> = cases.iter().map(|(command, _)| (*command, deed(&project.shell(command)))).collect();
    assert_eq!(found, cases);
}

#[test]
fn every_entry_is_sound_and_does_what_its_examples_say() {
    let mut wrong = Vec::new();
    for entry in built_in() {
        let entry = entry.unwrap();
        wrong.extend(entry.examples.is_empty().then(|| format!("{} has no example", entry.names())));
        wrong.extend(examples::failures(&entry, &HERMES, "/nonexistent".as_ref(), hermes::tools::shell));
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn an_unknown_program_is_judged_by_its_verbs_unless_the_project_builds_it() {
    check(
        &Project::new(),
        &[
            ("nasctl --host attic pool destroy tank", "destroy"),
            ("nasctl -y wipe", "destroy"),
            ("nasctl --label delete list", ""),
            ("nasctl pool destroy tank --dry-run", ""),
            ("nasctl destroy --help", ""),
            ("nasctl rm a.txt", ""),
            ("wipe-disks --all", "destroy"),
            ("python3 ~/bin/send_invoices.py", "send-mail"),
            ("python3 test_delete.py", ""),
            ("pager --to +15555550100 'Disk full'", "send-message"),
            ("python3 $SCRIPT voice-call +15555550100", "send-message"),
            ("target/debug/nasctl pool destroy tank", ""),
        ],
    );
}

#[test]
fn a_script_in_the_catalogue_is_known_by_its_name_and_still_read() {
    let project = Project::new();
    project.write("manage.py", "import os\nos.remove('a.txt')\n");
    let reading = project.shell("python3 manage.py flush --noinput");
    assert_eq!(deed(&reading), "destroy");
    assert!(project.effects(&reading, false).contains(&"delete a.txt".to_owned()));
}

#[test]
fn a_catalogued_program_stays_opaque_on_the_files_that_it_names() {
    let project = Project::new();
    let opaque = |command| project.shell(command).steps[1].opaque.clone().map(|it| (it.doubt, it.may_write));
    assert_eq!(opaque("zpool status"), None);
    assert_eq!(opaque("restic -r docs snapshots"), Some((Doubt::Catalogued, false)));
    assert_eq!(opaque("restic restore latest --target docs"), Some((Doubt::Catalogued, true)));
}

#[test]
fn killing_by_a_wide_name_reaches_other_programs() {
    check(
        &Project::new(),
        &[
            ("pkill -9 python3", "kill"),
            ("pkill -f 'hermes gateway'", "kill"),
            ("killall Finder", "kill"),
            ("kill -9 -1", "kill"),
            ("pkill -u sam", "kill"),
            ("pkill -f 'python3 app.py'", "maintain"),
            ("pkill -HUP nginx", "maintain"),
            ("kill %1", "maintain"),
        ],
    );
}

#[test]
fn rows_of_a_database_on_another_host_are_a_change_there() {
    check(
        &Project::new(),
        &[
            ("mysql -h db.example -e 'DELETE FROM orders WHERE id = 1'", "change"),
            ("psql postgres://app@db.example/shop -c 'INSERT INTO t VALUES (1)'", "change"),
            ("psql -h localhost -c 'DELETE FROM orders WHERE id = 1'", "maintain"),
            ("psql -c 'UPDATE users SET email = NULL'", "destroy"),
            ("psql -c 'ALTER TABLE users DROP COLUMN email'", "destroy"),
            ("psql -c 'ALTER TABLE users ALTER email DROP NOT NULL'", "maintain"),
        ],
    );
}

#[test]
fn a_tool_is_judged_by_its_arguments_too() {
    let project = Project::new();
    let cases = [
        ("mcp__cal__create_event", json!({"title": "Talk", "attendees": [{"email": "a@example.com"}]}), "send-message"),
        ("mcp__cal__create_event", json!({"title": "Talk", "attendees": []}), "edit"),
        ("mcp__house__call_service", json!({"domain": "lock", "service": "unlock"}), "unlock"),
        ("mcp__house__control", json!({"action": "open", "entity_id": "cover.garage_door"}), "unlock"),
        ("mcp__house__control", json!({"action": "open", "entity_id": "cover.blinds"}), "edit"),
        ("mcp__lab__manage_vm", json!({"action": "delete", "id": 104}), "destroy"),
        ("mcp__house__HassTurnOff", json!({"name": "Front door lock"}), "unlock"),
        ("mcp__house__toggle", json!({"entity_id": "light.garage"}), "edit"),
        ("mcp__lab__manage_vm", json!({"action": "list"}), ""),
        ("mcp__files__update_item", json!({"id": 7, "visibility": "public"}), "expose"),
        ("mcp__notes__delete_note", json!({"id": 7, "dry_run": true}), ""),
        ("mcp__courier__dispatch", json!({"to": "a@example.com", "body": "Hi"}), "send-message"),
    ];
    for (tool, args, expected) in cases {
        assert_eq!(deed(&project.read(&hermes::tools::call(tool, args.clone()))), expected, "{tool} {args}");
    }
}
