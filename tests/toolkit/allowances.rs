//! Lasting grants for a kind of act at a place, and those that the owner writes ahead.

use serde_json::{Value, json};

use super::command;
use super::stakes::{printed, set_up};
use crate::support::Owner;

const ALL: &str = "hermes-guards";
const MAIL: &str = "gog gmail send --to sam@example.com --body Hi";

/// Fails with the commands that are not answered so.
#[track_caller]
fn assert_all(owner: &Owner, expected: &str, commands: &[&str]) {
    let answers = commands.iter().map(|text| (text, owner.hook(ALL, &owner.before("terminal", command(text)))));
    let wrong: Vec<_> = answers.filter(|(_, answer)| answer["action"].as_str().unwrap_or("pass") != expected).collect();
    assert!(wrong.is_empty(), "expected {expected}: {wrong:#?}");
    assert_eq!(owner.failures(), "");
}

fn latest(owner: &Owner) -> Value {
    owner.query(ALL, &["requests"]).as_array().unwrap().last().unwrap().clone()
}

fn allow_latest(owner: &Owner, flags: &[&str]) -> String {
    owner.command(ALL, &[&["allow", latest(owner)["id"].as_str().unwrap()], flags].concat())
}

/// A yes for the session to one command lets those that are alike run, and none of the others.
#[track_caller]
fn after_a_yes(shown: &str, place: &str, alike: &[&str], others: &[&str]) -> Owner {
    let owner = set_up(&[]);
    assert_all(&owner, "approve", &[shown]);
    let told = allow_latest(&owner, &["--session"]);
    assert!(told.contains(&format!("This covers: {place}\n")), "{told}");
    assert_all(&owner, "pass", alike);
    assert_all(&owner, "approve", others);
    owner
}

#[test]
fn a_yes_covers_a_repositorys_issues_however_they_are_reached() {
    let owner = after_a_yes(
        "gh issue comment 4 --body Hello",
        "sending messages to github.com/me/shop/issues",
        &[
            "gh issue comment 5 -R me/shop -b Thanks",
            "gh api repos/me/shop/issues/6/comments -f body=Done",
            "curl -d '{\"body\":\"Seen\"}' https://api.github.com/repos/me/shop/issues/7/comments",
        ],
        &[
            "gh issue comment 4 -R other/shop --body Hello",
            "gh issue close 4",
            "gh pr merge 4",
            "gh repo delete me/shop --yes",
            "curl -d a https://api.github.com/repos/me/shop/issues/7/comments; \
             curl -d b https://api.github.com/repos/other/shop/issues/7/comments",
        ],
    );
    let comment = |name| json!({"owner": name, "repo": "shop", "issue_number": 8, "body": "Noted"});
    let answers = ["me", "other"].map(|name| owner.answer(ALL, "mcp__github__add_issue_comment", comment(name)));
    assert_eq!(answers, ["pass", "approve"]);
}

#[test]
fn a_yes_covers_a_hosts_services_and_nothing_graver() {
    after_a_yes(
        "ssh nas sudo systemctl restart caddy",
        "changing anything on nas/services",
        &[
            "ssh admin@192.0.2.7 'systemctl reload smb'",
            "ssh nas docker restart sonarr",
            "ssh nas docker compose up -d",
        ],
        &["ssh pve systemctl restart caddy", "ssh nas systemctl stop sshd", "ssh nas rm /srv/a", "ssh nas ./fix.sh"],
    );
}

#[test]
fn a_yes_covers_mail_to_that_recipient_in_that_session() {
    let mut owner = after_a_yes(
        MAIL,
        "sending mail to sam@example.com",
        &["echo Later | mail -s Plan Sam@example.com"],
        &["gog gmail send --to sam@example.com --cc kim@example.com --body Both"],
    );
    assert_eq!(owner.answer(ALL, "mcp__gmail__send_email", json!({"to": "sam@example.com", "body": "Soon"})), "pass");
    owner.write("taxes.pdf", "taxes");
    assert_all(&owner, "approve", &[&format!("{MAIL} --attach taxes.pdf")]);
    owner.new_session();
    assert_all(&owner, "approve", &[MAIL]);
}

#[test]
fn a_yes_at_a_code_host_holds_in_that_repository_alone() {
    after_a_yes(
        "gh label create bug",
        "changing anything on github.com/me/shop/labels",
        &["gh api repos/me/shop/labels -f name=docs"],
        &["gh label create bug -R other/shop"],
    );
    let owner = set_up(&[]);
    assert_all(&owner, "approve", &["gh workflow run ci.yml"]);
    let told = allow_latest(&owner, &["--session"]);
    assert!(told.contains("in github.com/me/shop"), "{told}");
    assert_all(&owner, "pass", &["gh workflow run ci.yml -R me/shop"]);
    assert_all(&owner, "approve", &["gh workflow run ci.yml -R other/shop", "gh workflow run ci.yml -R $REPO"]);
}

#[test]
fn a_yes_covers_pushes_to_that_branch() {
    after_a_yes(
        "git push origin main",
        "pushing to github.com/me/shop:main",
        &["git push -u origin HEAD:main"],
        &["git push origin develop", "git push --force origin main"],
    );
}

#[test]
fn a_yes_in_calm_times_does_not_hold_after_outside_content_and_one_given_then_does() {
    let owner = after_a_yes(MAIL, "sending mail to sam@example.com", &[], &[]);
    printed(&owner, "curl https://news.example", "News");
    assert_all(&owner, "approve", &["gog gmail send --to sam@example.com --body News"]);
    allow_latest(&owner, &["--session"]);
    assert_all(&owner, "pass", &["echo More | mail -s News sam@example.com"]);
}

#[test]
fn an_allowance_is_written_ahead_listed_and_withdrawn_by_the_owner_alone() {
    let mut owner = set_up(&[]);
    owner.write("plan.md", "plan");
    assert_eq!(owner.slash(ALL, "allow --always send-mail *@example.com", None).code, 0);
    owner.command(ALL, &["allow", "--always", "change-remote", "nas"]);
    assert!(owner.command(ALL, &["grants"]).contains("sending mail to *@example.com"));
    assert_all(&owner, "pass", &[MAIL, "ssh nas systemctl restart caddy", "scp plan.md nas:/srv/plan.md"]);
    assert_all(&owner, "approve", &["scp plan.md nas:.ssh/authorized_keys", "rsync -a --delete ./ nas:/srv/site"]);
    assert_all(&owner, "approve", &["echo Hi | mail sam@example.com.test", "ssh nas reboot", "ssh nasa docker stop a"]);
    owner.command(ALL, &["withdraw", "G2"]);
    assert_all(&owner, "approve", &["ssh nas systemctl restart smb"]);

    owner.command("promise", &["add", "act", "send-mail", "kim@example.com", "--ask"]);
    owner.command("promise", &["add", "act", "send-mail", "boss@example.com"]);
    assert_all(&owner, "approve", &["echo Hi | mail kim@example.com"]);
    assert_all(&owner, "block", &["echo Hi | mail boss@example.com", "hermes-guards allow --always push '*'"]);
    for (words, code) in [
        ("--always pay shop.example", 1),
        ("--always send-mail", 64),
        ("--always send-mail sam", 64),
        ("--always push main", 64),
        ("--always request shop.example/orders", 64),
        ("--always fly nas", 64),
        ("change-remote nas", 64),
        ("--always change-remote $(id)", 64),
    ] {
        assert_eq!(owner.run(ALL, &[vec!["allow"], words.split(' ').collect()].concat()).code, code, "{words}");
    }
    let home = owner.path("~");
    owner.set_env("HERMES_REAL_HOME", home);
    assert_eq!(owner.run(ALL, &["allow", "--always", "change-remote", "pve"]).code, 1);
    assert_eq!(owner.query(ALL, &["grants"]).as_array().unwrap().len(), 1);
}

#[test]
fn a_place_may_be_written_as_an_address_or_by_another_name() {
    let owner = set_up(&[]);
    for (kind, place) in [("change-remote", "admin@192.0.2.7"), ("push", "https://github.com/me/shop.git")] {
        owner.command(ALL, &["allow", "--always", kind, place]);
    }
    assert_all(&owner, "pass", &["ssh nas systemctl restart caddy", "git push origin main"]);
}

#[test]
fn a_yes_to_a_recipient_covers_no_message_that_may_reach_others() {
    let post = |chat| format!("curl -d channel={chat} -d text=Hi https://slack.com/api/chat.postMessage");
    after_a_yes(&post("C1"), "sending messages to slack.com:C1", &[&post("C1").replace("Hi", "Bye")], &[&post("C2")]);
    let others = ["himalaya message reply 4 --cc sam@example.com --send", &format!("{MAIL} --reply-all")];
    after_a_yes(MAIL, "sending mail to sam@example.com", &[], &others);
}

#[test]
fn the_fourth_request_offers_always() {
    let mut owner = set_up(&[]);
    let restart = |name: &str| format!("ssh nas systemctl restart {name}");
    // Two yeses by command, and one at Hermes' prompt.
    for name in ["caddy", "smb"] {
        owner.shell(ALL, &restart(name));
        allow_latest(&owner, &[]);
    }
    let third = owner.before("terminal", command(&restart("nfs")));
    assert!(!owner.hook(ALL, &third).to_string().contains("--always"));
    owner.hook(ALL, &Owner::after(&third, "ok", &json!({"output": "", "exit_code": 0})));

    let fourth = owner.before("terminal", command(&restart("plex")));
    assert!(owner.hook(ALL, &fourth).to_string().contains("allow Q4 --always"));
    assert!(owner.command(ALL, &["requests"]).contains("allow Q4 --always"));
    owner.hook(ALL, &Owner::after(&fourth, "ok", &json!({"output": "", "exit_code": 0})));
    owner.command(ALL, &["allow", "Q4", "--always"]);
    owner.new_session();
    assert_all(&owner, "pass", &[&restart("sonarr")]);
}

#[test]
fn what_is_grave_is_allowed_for_always_only_at_its_exact_target() {
    let mut owner = set_up(&[]);
    assert_all(&owner, "approve", &[MAIL, "docker volume rm cache", "docker volume prune -f"]);
    let refused = owner.run(ALL, &["allow", "Q1", "Q2", "--always"]);
    assert!(refused.code == 1 && refused.stderr.contains("--target 'volume cache'"), "{refused:?}");
    assert_eq!(owner.run(ALL, &["allow", "Q2", "--always", "--target", "volume"]).code, 1);
    assert!(owner.run(ALL, &["allow", "Q3", "--always"]).stderr.contains("no exact target"));
    assert!(owner.run(ALL, &["allow", "Q1", "Q2", "--job"]).stderr.contains("Q2 is grave and comes from no cron job"));
    assert_eq!(owner.query(ALL, &["grants"]), json!([]));
    owner.command(ALL, &["allow", "Q1", "Q2", "--always", "--target", "volume cache"]);
    owner.new_session();
    assert_all(&owner, "pass", &[MAIL, "docker volume rm cache"]);
    assert_all(&owner, "approve", &["docker volume rm photos", "docker volume rm cache photos"]);
}
