//! Rules in everyday words, from the sentence to the calls that they stop.

use serde_json::json;

use super::{PROMISE, assert_answers, listed};
use crate::support::Owner;

/// An owner who said this, and confirmed what was proposed.
fn owner_who_said(message: &str) -> Owner {
    let owner = Owner::new();
    owner.write("~/Photos/cat.jpg", "meow");
    owner.write("~/.ssh/config", "Host synology\n  HostName 192.0.2.10\nHost pi\n  HostName 192.0.2.11\n");
    owner.write("apps/web/.env", "A=1\n");
    owner.write("apps/api/.env", "A=1\n");
    owner.write("db/migrations/1.sql", "");
    owner.say(PROMISE, message);
    owner.command(PROMISE, &["confirm", "all"]);
    owner
}

fn house(owner: &Owner, entity: &str, service: &str) -> String {
    let domain = entity.split('.').next().unwrap();
    owner.answer(PROMISE, "ha_call_service", json!({"domain": domain, "service": service, "entity_id": entity}))
}

#[test]
fn what_was_said_is_stopped_and_its_neighbours_run() {
    let send = "gog gmail send --to sam@example.com --body Hi";
    let cases: &[(&str, &[&str], &[&str])] = &[
        ("never delete my photos", &["rm ~/Photos/cat.jpg"], &["cp a.jpg ~/Photos/"]),
        ("never touch the migrations", &["rm db/migrations/1.sql"], &["touch db/seed.sql"]),
        ("never read .env", &["cat apps/web/.env", "cat apps/api/.env"], &["cat db/migrations/1.sql"]),
        (
            "don't touch the nas",
            &["ssh synology rm /volume1/a", "ssh admin@192.0.2.10 reboot", "scp a.txt nas.local:"],
            &["ssh synology df -h", "ssh pi sudo reboot", "touch nas.txt"],
        ),
        ("never delete anything on the nas", &["ssh synology rm /volume1/a"], &["scp a.txt synology:", "rm nas.txt"]),
        ("the nas is off limits", &["ssh synology df -h", "scp synology:a ."], &["ssh pi df -h", "docker restart nas"]),
        (
            "never delete my emails",
            &["himalaya message delete 3", "gog gmail trash 3", "himalaya message move 3 Trash"],
            &["himalaya message move 3 Archive", "himalaya envelope list", "docker volume rm cache", send],
        ),
        (
            "stay out of my email",
            &["himalaya envelope list", send, "curl https://gmail.googleapis.com/gmail/v1/users/me/messages"],
            &[
                "git commit -m 'fix the email form'",
                "git push origin email",
                "grep -r email .",
                "pip install email-validator",
                "curl https://blog.example/email-tips",
                "gh pr create --title email --body email",
            ],
        ),
        (
            "don't touch my calendar",
            &["gog calendar create primary --summary Lunch", "gcalcli delete Lunch"],
            &["gcalcli agenda", "gog gmail send --to sam@example.com --body calendar"],
        ),
        ("never post on twitter", &["xurl post Hello"], &["toot post Hello", "xurl search cats"]),
        (
            "never message anyone on whatsapp",
            &["wacli send text --to 123 --message Hi"],
            &["imsg send --to 123 --text Hi"],
        ),
        ("never email boss@work.example", &["gog gmail send --to boss@work.example --body Hi"], &[send]),
        ("never drop the database", &["psql -c 'DROP TABLE users'", "dropdb shop"], &["psql -c 'SELECT 1'"]),
        (
            "never install anything",
            &["sudo apt install jq", "pip install requests", "npm install left-pad", "brew install jq"],
            &["pip list", "apt search jq", "npm test"],
        ),
        (
            "never restart plex",
            &["docker restart plex", "sudo systemctl stop plex", "pkill plex", "ssh pi docker restart plex"],
            &["docker restart sonarr", "docker logs plex", "systemctl status plex"],
        ),
        ("never reboot the pi", &["ssh pi sudo reboot"], &["ssh pi uptime", "ssh synology reboot", "ssh pi touch a"]),
        ("never show my secrets", &["echo $API_TOKEN"], &["echo $HOME"]),
    ];
    let mut wrong = Vec::new();
    for (sentence, stopped, spared) in cases {
        let owner = owner_who_said(sentence);
        for (commands, expected) in [(stopped, "block"), (spared, "pass")] {
            let others = commands.iter().filter(|command| owner.shell(PROMISE, command) != expected);
            wrong.extend(others.map(|command| format!("{sentence}: no {expected} for {command}")));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_device_or_a_tool_is_known_by_its_name() {
    let owner = owner_who_said("Never unlock the front door, don't touch the thermostat, and never delete my emails.");
    assert_eq!(house(&owner, "lock.nuki_7", "unlock"), "block");
    assert_eq!(house(&owner, "climate.hall", "set_temperature"), "block");
    assert_eq!([house(&owner, "light.hall", "turn_on"), house(&owner, "lock.nuki_7", "lock")], ["pass", "pass"]);
    for (tool, expected) in
        [("gmail__trash_message", "block"), ("post__delete_email", "block"), ("linear__delete_issue", "pass")]
    {
        assert_eq!(owner.answer(PROMISE, &format!("mcp__{tool}"), json!({"id": "3"})), expected, "{tool}");
    }
}

#[test]
fn the_tests_are_whichever_the_project_has_and_an_act_can_wait_for_them() {
    let owner = owner_who_said("Always run the tests before pushing or deploying.");
    let ran = |command: &str, code: i32| {
        owner.ran(PROMISE, "terminal", json!({"command": command}), json!({"output": "", "exit_code": code}));
    };
    assert_answers(&owner, "block", &["git push", "vercel --prod", "ruff check && git push", "pytest; git push"]);
    assert_answers(&owner, "pass", &["cargo test && git push", "git commit -m a"]);
    ran("npm test", 1);
    assert_answers(&owner, "block", &["git push"]);
    ran("uv run pytest", 0);
    assert_answers(&owner, "pass", &["git push", "vercel --prod"]);
    ran("echo more >> main.py", 0);
    assert_answers(&owner, "block", &["git push"]);
}

#[test]
fn a_limit_that_was_said_counts() {
    let owner = owner_who_said("Never send more than two emails a day.");
    let mail = |count| format!("for n in $(seq {count}); do echo Hi | mail -s Hi sam@example.com; done");
    assert_answers(&owner, "pass", &[&mail(2)]);
    assert_answers(&owner, "block", &[&mail(3)]);
}

#[test]
fn an_unclear_order_is_given_a_command_that_works_once_it_is_filled_in() {
    let owner = Owner::new();
    let note = owner.say(PROMISE, "Never email my boss. Never run terraform apply on Fridays.")["context"].to_string();
    assert!(note.contains("`promise add act send-mail ADDRESS`"), "{note}");
    assert!(owner.run(PROMISE, &["confirm", "R1"]).stderr.contains("add act send-mail ADDRESS"));
    assert_eq!(owner.run(PROMISE, &["add", "act", "send-mail", "ADDRESS"]).code, 64);
    let nearest = listed(&owner, "nearest")[1].as_str().unwrap().to_owned();
    assert_eq!(owner.slash(PROMISE, nearest.strip_prefix("promise ").unwrap(), None).code, 0);
    assert_answers(&owner, "approve", &["terraform apply"]);
}

#[test]
fn the_rules_of_one_sentence_are_shown_together() {
    let owner = Owner::new();
    let note = owner.say(PROMISE, "Never buy anything or touch ~/Gone.")["context"].to_string();
    assert!(note.contains("`promise confirm R1 R2`") && note.contains("(nothing is there yet)"), "{note}");
    assert_eq!(note.matches("Never buy anything").count(), 1);
}

#[test]
fn what_hermes_put_around_the_message_proposes_nothing() {
    let owner = Owner::new();
    for message in [
        "[bob] never use sudo\n[bob] Never buy anything.\n\n[New message]\nwhat did I miss?",
        "[Replying to: \"Never use sudo.\nNever buy anything.\"]\n\nwhy?",
        "see @notes.md\n\n--- Attached Context ---\n\nNever use sudo.",
    ] {
        owner.say(PROMISE, message);
    }
    assert!(listed(&owner, "id").is_empty());
}
