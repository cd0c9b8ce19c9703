//! Which losses stop asking, and which signs of an accident start to.

use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use super::{GUARDS, owner, owner_with};
use crate::support::Owner;

const LOSSES: [&str; 3] = ["rm ~/Documents/taxes/2025.pdf", "rm -r ~/Documents/taxes", "rm -r data"];

fn with_files(owner: Owner) -> Owner {
    for file in ["~/Documents/taxes/2025.pdf", "data/survey.csv", "~/.config/app/settings", "~/Books/shop.db"] {
        owner.write(file, "the only copy");
    }
    owner
}

fn set_up(args: &[&str]) -> Owner {
    let owner = with_files(Owner::new());
    owner.command(GUARDS, &[&["setup"], args].concat());
    owner
}

#[test]
fn a_loss_that_is_wholly_kept_runs_unasked_and_check_says_so() {
    let owner = with_files(owner());
    for command in LOSSES {
        assert_eq!(owner.query(GUARDS, &["check", "--", command])["verdict"], "pass", "{command}");
        owner.agent_runs(command);
        owner.undo(&[]);
    }
    assert_eq!(owner.query(GUARDS, &["requests"]), json!([]));
}

#[test]
fn sweeps_and_what_a_copy_cannot_mend_still_ask() {
    let owner = with_files(owner());
    owner.sh("git init -q ~/Books/old && mkdir ~/Books/scans && cd ~/Books/scans && seq 21 | split -l 1");
    for command in [
        "rm -r ~/Documents",
        "rm -r ~/Books/scans",
        "rm -r ~/Books/old",
        "rm ~/Books/shop.db",
        "rm ~/.config/app/settings",
        "rm -r ~/project",
        "shred ~/Documents/taxes/2025.pdf",
        "rm -r \"$(cat unknown)\"",
        "rm -r data && dd if=/dev/zero of=/dev/sda",
        "sudo rm -r data",
        "mv ~/Documents /var/tmp/gone",
        "rm -r data && git push --force origin main",
    ] {
        assert_eq!(owner.shell(GUARDS, command), "approve", "{command}");
    }
}

#[test]
fn a_sweep_is_counted_over_a_session() {
    let mut owner = owner();
    owner.sh("mkdir -p ~/Books/{a,b} && for f in a b; do seq 11 | split -l 1 - ~/Books/$f/; done");
    owner.agent_runs("rm -r ~/Books/a");
    assert_eq!(owner.shell(GUARDS, "rm -r ~/Books/b"), "approve");
    owner.new_session();
    assert_eq!(owner.shell(GUARDS, "rm -r ~/Books/b"), "pass");
}

#[test]
fn a_rule_still_holds_and_so_does_a_no() {
    let owner = with_files(owner_with(json!({"max_size": 1})));
    owner.command("promise", &["add", "path", "~/Documents"]);
    assert_eq!(owner.shell(GUARDS, LOSSES[0]), "block");
    assert_eq!(owner.shell(GUARDS, LOSSES[2]), "approve");
    owner.command(GUARDS, &["deny", "Q1"]);
    owner.write("~/.hermes/config.yaml", owner.read("~/.hermes/config.yaml").replace("max_size: 1", "max_size: 1GB"));
    assert_eq!(owner.shell(GUARDS, LOSSES[2]), "block");
}

#[test]
fn without_the_starter_or_the_shared_hook_a_loss_asks() {
    let off = with_files(owner_with(json!({"enabled": false})));
    for owner in [set_up(&["--strict"]), off] {
        assert_eq!(LOSSES.map(|command| owner.shell(GUARDS, command)), ["approve"; 3]);
    }
    let separate = set_up(&["--separate"]);
    assert_eq!(LOSSES.map(|command| separate.shell("continuum", command)), ["approve"; 3]);
    assert_eq!(separate.query(GUARDS, &["check", "--", LOSSES[0]])["verdict"], "ask");
    assert!(!separate.store().exists());
}

#[test]
fn an_upgrade_only_offers_it() {
    let owner = set_up(&[]);
    let config = owner.read("~/.hermes/config.yaml");
    owner.write("~/.hermes/config.yaml", config.replace("trust_undo: true", "owners: []"));
    assert!(owner.command(GUARDS, &["setup"]).contains("trust_undo: true"));
    assert_eq!(owner.shell(GUARDS, LOSSES[0]), "approve");
    owner.command(GUARDS, &["setup", "--update-starters"]);
    assert_eq!(owner.shell(GUARDS, LOSSES[2]), "pass");
}

#[test]
fn a_level_without_a_shell_stays_in_its_workspace() {
    let owner = with_files(owner());
    owner.command("standing", &["set", "default", "L1"]);
    let write = json!({"path": "~/Documents/taxes/2025.pdf", "content": "other"});
    assert_eq!(owner.answer(GUARDS, "write_file", write), "approve");
}

fn objection(owner: &mut Owner, tool: &str, args: Value) -> String {
    owner.hook(GUARDS, &owner.before(tool, args))["message"].as_str().unwrap_or_default().to_owned()
}

#[test]
fn a_comment_for_the_rest_or_a_mask_for_a_secret_asks() {
    let mut owner = owner();
    let token = format!("ghp_{}", "a1B2c3D4e5".repeat(4));
    owner.write("cart.js", "export function step() {}\n".repeat(40));
    owner.write("deploy.yaml", format!("name: shop\ntoken: {token}\n"));
    let elided = "export function total() {}\n// ... rest of the file unchanged\n";
    let mut write = |path: &str, content: &str| {
        owner.new_session();
        objection(&mut owner, "write_file", json!({"path": path, "content": content}))
    };
    assert!(write("cart.js", elided).contains("put a comment in the place of a part"));
    assert_eq!(write("cart.js", "export function total() {}\n"), "");
    assert_eq!(write("example.js", elided), "");
    for mask in ["***", "ghp_a1...D4e5", "«redacted:ghp_…»"] {
        let message = write("deploy.yaml", &format!("name: store\ntoken: {mask}\n"));
        assert!(message.contains("masked secret") && !message.contains(&token), "{mask}: {message}");
    }
    assert_eq!(write("deploy.yaml", &format!("name: store\ntoken: {token}\nhint: ***\n")), "");
    let heredoc = json!({"command": format!("cat > cart.js <<'EOF'\n{elided}EOF")});
    assert!(objection(&mut owner, "terminal", heredoc).contains("put a comment"));
}

#[test]
fn writing_over_an_edit_that_the_session_has_not_seen_asks() {
    let mut owner = owner();
    let set_time = |owner: &Owner, time| {
        std::fs::File::options().write(true).open(owner.path("trip.md")).unwrap().set_modified(time).unwrap();
    };
    owner.write("trip.md", "Train at 9\n");
    owner.ran(GUARDS, "read_file", json!({"path": "trip.md"}), json!({"content": "1|Train at 9"}));
    // The session's own command changes it, without naming it.
    let formatter = owner.announce("make format");
    owner.write("trip.md", "Train at 09\n");
    owner.report(&formatter);
    let write = |content: &str| json!({"path": "trip.md", "content": content});
    assert_eq!(objection(&mut owner, "write_file", write("Train at 9\nCharger\n")), "");

    owner.write("trip.md", "Train at 11\n");
    set_time(&owner, SystemTime::now() + Duration::from_secs(5));
    assert_eq!(objection(&mut owner, "write_file", write("Train at 11\nCharger\n")), "");
    assert!(objection(&mut owner, "write_file", write("Train at 9\nSocks\n")).contains("Someone else has changed"));
}
