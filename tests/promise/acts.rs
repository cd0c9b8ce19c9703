//! Rules about acts, and limits.

use serde_json::json;

use super::{PROMISE, assert_answers, listed, owner_with};
use crate::support::Owner;

fn ran(owner: &Owner, command: &str) {
    owner.ran(PROMISE, "terminal", json!({"command": command}), json!({"output": "", "exit_code": 0}));
}

#[test]
fn a_rule_on_mail_holds_by_whichever_program_or_tool() {
    let owner = owner_with(&[&["act", "send-mail", "I write my own mail"]]);
    assert_answers(
        &owner,
        "block",
        &[
            "himalaya message send < reply.eml",
            "echo Hi | mail -s Hi sam@example.com",
            "python3 google_api.py gmail send --to sam@example.com --body Hi",
            "curl -d @mail.json https://api.sendgrid.com/v3/mail/send",
            "python3 -c \"import smtplib; smtplib.SMTP('mail.example').sendmail('a@example.com', 'b@example.com', 'Hi')\"",
        ],
    );
    assert_answers(&owner, "pass", &["himalaya envelope list", "himalaya message reply 7 --save drafts"]);
    assert_eq!(owner.answer(PROMISE, "mcp__post__sendEmail", json!({"to": "sam@example.com"})), "block");
    assert_eq!(owner.answer(PROMISE, "mcp__post__create_draft", json!({"to": "sam@example.com"})), "pass");
    assert_eq!(listed(&owner, "words"), ["I write my own mail"]);
}

#[test]
fn a_place_narrows_a_rule_to_any_of_the_recipients() {
    let owner = owner_with(&[&["act", "send-mail", "work.example"]]);
    let send = "gog gmail send --body Hi --to";
    assert_answers(&owner, "pass", &[&format!("{send} mum@home.example")]);
    assert_answers(
        &owner,
        "block",
        &[&format!("{send} mum@home.example --cc boss@work.example"), &format!("{send} \"$SOMEONE\"")],
    );
    let both = json!({"to": ["mum@home.example"], "bcc": ["boss@work.example"]});
    assert_eq!(owner.answer(PROMISE, "mcp__gmail__send_email", both), "block");
}

#[test]
fn the_home_channel_is_no_message_to_others() {
    let owner = owner_with(&[&["act", "send-message"]]);
    assert_answers(&owner, "pass", &["hermes send --to telegram Done"]);
    assert_answers(&owner, "block", &["hermes send --to telegram:-100123 Done", "gh pr comment 7 --body Done"]);
}

#[test]
fn a_door_asks_and_a_lamp_does_not() {
    let owner = owner_with(&[&["act", "unlock", "--ask"]]);
    let call = |domain: &str, service: &str| {
        let args = json!({"domain": domain, "service": service, "entity_id": format!("{domain}.front")});
        owner.answer(PROMISE, "ha_call_service", args)
    };
    assert_eq!([call("lock", "unlock"), call("lock", "lock"), call("light", "turn_on")], ["approve", "pass", "pass"]);
}

#[test]
fn secrets_may_be_used_and_not_shown() {
    let owner = owner_with(&[&["act", "show-secrets"]]);
    owner.write("project/.env", "API_TOKEN=hunter2hunter2\n");
    assert_answers(
        &owner,
        "block",
        &[
            "echo $API_TOKEN",
            "printenv",
            "env | grep -i token",
            "gh auth token",
            "cat .env",
            "node -p process.env.API_TOKEN",
            "python3 -c 'import os; print(os.environ)'",
        ],
    );
    assert_answers(
        &owner,
        "pass",
        &["source .env", "echo ${#API_TOKEN}", "env | cut -d= -f1", "gh auth token | docker login --password-stdin"],
    );
}

#[test]
fn a_limit_counts_calls_recipients_and_the_turns_of_loops() {
    let owner = owner_with(&[&["act", "request", "api.example", "--max", "200/day"]]);
    let python = |count| {
        format!("python3 -c \"import requests\nfor n in range({count}): requests.post('https://api.example/{{}}')\"")
    };
    let shell = |count| format!("for n in $(seq {count}); do curl https://api.example/$n; done");
    assert_answers(&owner, "pass", &[&python(90), &python(200), &shell(90), &shell(200), "curl https://other.example"]);
    assert_answers(&owner, "block", &[&python(600), &shell(201), &format!("for a in 1 2 3; do {}; done", shell(90))]);
    assert_answers(&owner, "approve", &["while true; do curl https://api.example; done"]);
    ran(&owner, &shell(199));
    assert_answers(&owner, "pass", &["curl https://api.example"]);
    ran(&owner, "curl https://api.example");
    assert_answers(&owner, "block", &["curl https://api.example"]);
    assert_eq!(listed(&owner, "max"), ["200/day"]);
}

#[test]
fn a_command_can_be_limited_and_a_path_cannot() {
    let owner = owner_with(&[&["command", "git push", "--max", "1/hour"]]);
    assert_answers(&owner, "pass", &["git push"]);
    ran(&owner, "git push");
    assert_answers(&owner, "block", &["git push"]);
    for wrong in [["path", "a.txt", "--max", "1/day"], ["act", "pay", "--max", "3/fortnight"]] {
        assert_eq!(owner.run(PROMISE, &[&["add"][..], &wrong].concat()).code, 64, "{wrong:?}");
    }
}

#[test]
fn acts_and_limits_go_through_a_rule_file() {
    let owner = owner_with(&[&["act", "change-remote", "root@NAS", "--ask"], &["act", "pay", "--max", "2/week"]]);
    let (exported, other) = (owner.command(PROMISE, &["export"]), Owner::new());
    let file = other.write("rules.yaml", &exported);
    other.command(PROMISE, &["import", file.to_str().unwrap()]);
    assert_eq!(listed(&other, "target"), ["change-remote nas", "pay"]);
    assert_eq!(listed(&other, "max"), [json!(null), json!("2/week")]);
}

#[test]
fn an_act_that_two_guards_ask_about_is_named_once_and_in_plain_words() {
    let owner = Owner::new();
    owner.command("hermes-guards", &["setup"]);
    owner.command(PROMISE, &["add", "pack", "household"]);
    let unlock = json!({"domain": "lock", "service": "unlock", "entity_id": "lock.front_door"});
    let mail = json!({"command": "echo Hi | mail -s Hi sam@example.com"});
    for (tool, args, name) in [("terminal", mail, "sam@example.com"), ("ha_call_service", unlock, "front_door")] {
        let message = owner.hook("hermes-guards", &owner.before(tool, args))["message"].to_string();
        assert!(message.contains(name) && message.matches("would").count() == 1, "{message}");
        assert!(!message.contains("would send to"), "{message}");
    }
}
