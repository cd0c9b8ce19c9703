//! `changes` and `undo`: what they select, what they refuse, and who may run them.

use serde_json::json;

use super::{GUARDS, owner};

#[test]
fn a_change_some_of_its_paths_a_turn_a_session_or_a_time_can_be_chosen() {
    let mut owner = owner();
    owner.sh("mkdir notes && echo a > notes/a && echo b > notes/b && echo 0 > count");
    owner.agent_runs("rm -r notes");
    owner.say(GUARDS, "Count.");
    owner.agent_runs("echo 1 > count");
    owner.agent_runs("echo 22 > count");
    let first_session = owner.session.clone();
    owner.session = "cron_b7cd36495cf1_20260101_120000".into();
    owner.agent_runs("echo report > report.txt");
    let ids = |args: &[&str]| -> Vec<String> {
        let listed = owner.query(GUARDS, &[&["changes"], args].concat());
        listed.as_array().unwrap().iter().map(|change| change["id"].as_str().unwrap().to_owned()).collect()
    };
    assert_eq!(ids(&["--since", "1h"]), ["U4", "U3", "U2", "U1"]);
    assert_eq!(ids(&["--session", &first_session]), ["U3", "U2", "U1"]);
    assert_eq!(ids(&["--job", "b7cd36495cf1"]), ["U4"]);
    assert_eq!(ids(&["U2", "--turn"]), ["U3", "U2"]);
    assert_eq!(ids(&["notes/a"]), ["U1"]);
    assert_eq!(owner.changes()[3]["what"], "deleted 2 files in `~/project/notes`");

    owner.undo(&["U1", "notes/a"]);
    assert_eq!(owner.sh("ls notes"), "a\n");
    let undone = owner.query(GUARDS, &["undo", "--yes", "--session", &first_session]);
    assert_eq!(owner.sh("cat count notes/* report.txt"), "0\na\nb\nreport\n");
    owner.undo(&[undone["id"].as_str().unwrap()]);
    assert_eq!(owner.sh("cat count notes/*"), "22\na\n");
    owner.undo(&["--since", "1h"]);
    assert_eq!(owner.sh("ls; cat count notes/*"), "count\nnotes\n0\na\nb\n");
    assert!(owner.undo_in_part(&[]).contains("nothing left to undo"));
    assert!(owner.undo_in_part(&["U99"]).contains("there is no change U99"));
}

#[test]
fn a_preview_follows_a_chain_of_changes_and_changes_nothing() {
    let owner = owner();
    owner.write("notes/a.md", "first");
    for command in ["echo second > notes/a.md", "mv notes papers", "echo third > papers/a.md"] {
        owner.agent_runs(command);
    }
    let tree = owner.tree();
    let preview = owner.command(GUARDS, &["undo", "--session", "--dry-run"]);
    assert!(preview.contains("move `~/project/papers` back to `~/project/notes`"), "{preview}");
    let unconfirmed = owner.run(GUARDS, &["undo"]);
    assert!(unconfirmed.code == 1 && unconfirmed.stderr.contains("--yes"), "{unconfirmed:?}");
    assert!(owner.slash(GUARDS, "undo --session", None).stderr.contains("--yes"));
    owner.assert_tree_is(&tree, "previews");
    owner.undo(&["--session"]);
    assert_eq!(owner.read("notes/a.md"), "first");
}

#[test]
fn a_file_that_changed_since_needs_force_and_is_then_kept() {
    let owner = owner();
    owner.sh("echo old > a.txt && echo old > b.txt");
    owner.agent_runs("echo new | tee a.txt b.txt");
    owner.write("a.txt", "the owner's edit");
    assert!(owner.undo_in_part(&[]).contains("cannot restore `~/project/a.txt`: it has changed since"));
    assert_eq!([owner.read("a.txt"), owner.read("b.txt")], ["the owner's edit", "old\n"]);
    let forced = owner.query(GUARDS, &["undo", "--yes", "--force"]);
    assert_eq!(owner.read("a.txt"), "old\n");
    owner.undo(&[forced["id"].as_str().unwrap()]);
    assert_eq!(owner.read("a.txt"), "the owner's edit");
}

#[test]
fn only_what_the_change_created_is_removed() {
    let owner = owner();
    owner.agent_runs("mkdir drafts && touch drafts/agent.md");
    owner.write("drafts/mine.md", "mine");
    assert!(owner.undo_in_part(&["--force"]).contains("the folder holds other files"));
    assert_eq!(owner.sh("ls drafts"), "mine.md\n");
}

#[test]
fn nothing_is_written_through_a_link_that_took_a_folders_place() {
    let owner = owner();
    owner.write("notes/a.md", "words");
    owner.agent_runs("rm notes/a.md");
    owner.sh("rmdir notes && mkdir elsewhere && ln -s elsewhere notes");
    assert!(owner.undo_in_part(&["--force"]).contains("is now a file or a link"));
    assert_eq!(owner.sh("ls elsewhere"), "");
}

#[test]
fn a_diff_is_for_the_owner_and_shows_no_secret() {
    let owner = owner();
    let token = format!("ghp_{}", "a1B2c3D4e5".repeat(4));
    owner.write("config.txt", format!("colour = red\ntoken = {token}\n"));
    owner.agent_runs("printf 'colour = \\033[31mblue\\n' > config.txt");
    let diff = owner.command(GUARDS, &["changes", "--diff"]);
    assert!(diff.contains("-colour = red") && !diff.contains(&token) && !diff.contains('\u{1b}'), "{diff}");
    assert_eq!(owner.as_agent(&["changes", "--diff"]).code, 1);
    assert_eq!(owner.shell(GUARDS, "hermes-guards changes --diff"), "block");
}

#[test]
fn the_agent_restores_only_what_it_deleted_and_only_within_the_rules() {
    let owner = owner();
    owner.sh("echo a > a.txt && echo b > b.txt && echo c > c.txt");
    owner.agent_runs("rm a.txt c.txt; echo other > b.txt");
    owner.command("promise", &["add", "path", owner.path("c.txt").to_str().unwrap()]);
    assert_eq!(owner.shell(GUARDS, "hermes-guards changes && hermes-guards undo U1 --yes"), "pass");
    let ran = owner.as_agent(&["undo", "U1", "--yes"]);
    assert!(ran.code == 1 && ran.stdout.contains("only what it deleted") && ran.stdout.contains("rule R1"), "{ran:?}");
    assert_eq!(owner.sh("cat *.txt"), "a\nother\n");
    for words in [&["undo", "--force", "--yes"][..], &["undo", "forget", "--yes"]] {
        assert_eq!(owner.as_agent(words).code, 1);
        assert_eq!(owner.shell(GUARDS, &format!("hermes-guards {}", words.join(" "))), "block");
    }
}

#[test]
fn in_a_chat_only_the_owner_undoes() {
    let owner = crate::support::Owner::new();
    owner.configure("promise-keeper", json!({"owners": ["alice"]}));
    owner.command(GUARDS, &["setup"]);
    owner.write("report.pdf", "words");
    owner.agent_runs("rm report.pdf");
    assert!(!owner.slash(GUARDS, "changes", Some("mallory")).stdout.contains("report.pdf"));
    owner.slash(GUARDS, "undo", Some("mallory"));
    assert!(!owner.path("report.pdf").exists());
    let answer = owner.slash(GUARDS, "undo", Some("alice")).stdout;
    assert_eq!(answer, "Undid U1, which deleted `~/project/report.pdf`.\nTo reverse this: `/guards undo U2`\n");
    assert_eq!(owner.read("report.pdf"), "words");
}

#[test]
fn acts_elsewhere_are_listed_and_not_undone() {
    let owner = owner();
    let before = owner.before("terminal", json!({"command": "git push origin feature"}));
    assert_ne!(owner.hook(GUARDS, &before)["action"], "block");
    owner.report(&before);
    assert_eq!(owner.changes()[0]["acts"], json!(["push feature to origin"]));
    assert!(owner.undo_in_part(&["U1"]).contains("cannot be undone from here"));
}

#[test]
fn forget_erases_only_what_is_chosen_and_confirmed() {
    let owner = owner();
    owner.sh("echo a > a && echo b > b && echo c > c");
    owner.agent_runs("rm a b");
    owner.agent_runs("rm c");
    for words in ["undo U1 forget --yes", "undo --session x forget --yes", "undo forget U1 a --yes", "undo forget U1"] {
        assert_eq!(owner.run(GUARDS, &words.split(' ').collect::<Vec<_>>()).code, 1, "{words}");
        assert_eq!(owner.changes().len(), 2, "{words}");
    }
}

#[test]
fn a_change_whose_end_was_not_seen_replaces_nothing_without_force() {
    let owner = owner();
    owner.write("a.md", "old");
    owner.announce("echo new > a.md");
    owner.write("a.md", "the owner's work");
    assert!(owner.undo_in_part(&[]).contains("someone's later edits"));
    assert_eq!(owner.read("a.md"), "the owner's work");
    owner.undo(&["--force"]);
    assert_eq!(owner.read("a.md"), "old");
}

#[test]
fn the_agent_restores_nothing_of_another_session() {
    let mut owner = owner();
    owner.sh("echo a > a && echo b > b");
    owner.agent_runs("rm a");
    let first = owner.session.clone();
    owner.new_session();
    owner.agent_runs("rm b");
    owner.session = first;
    owner.announce("hermes-guards undo U2 --yes");
    assert!(owner.as_agent(&["undo", "U2", "--yes"]).stderr.contains("its own session"));
    assert_eq!(owner.as_agent(&["undo", "--yes"]).code, 0);
    assert_eq!(owner.sh("ls"), "a\n");
}

#[test]
fn it_says_what_is_undone_what_is_left_and_how_to_go_on() {
    let owner = owner();
    owner.sh("mkdir d && echo x > d/x.md && echo a > a && echo b > b && echo c > c");
    for command in ["mv d f", "rm a b", "shred -u c"] {
        owner.agent_may_run(command);
    }
    assert!(owner.undo_in_part(&[]).contains("To go further back: `hermes-guards undo U2`"));
    assert!(owner.command(GUARDS, &["changes"]).contains("To take one back: `hermes-guards undo U2`"));
    assert!(owner.undo(&["a"]).starts_with("Undid a part of U2"));
    assert!(owner.command(GUARDS, &["changes"]).contains("by the owner `undo U2`"));
    owner.undo(&["d/x.md"]);
    assert_eq!(owner.read("d/x.md"), "x\n");
}

#[test]
fn a_file_is_found_by_its_name_alone_unless_several_have_it() {
    let owner = owner();
    owner.sh(
        "mkdir ~/Notes ~/Work && cd ~ && echo d > Notes/diary.md && echo n > Notes/plan.md && echo w > Work/plan.md",
    );
    owner.agent_runs("rm ~/Notes/diary.md ~/Notes/plan.md ~/Work/plan.md");
    let refused = owner.run(GUARDS, &["undo", "plan.md", "--yes"]);
    assert!(refused.code == 1 && refused.stderr.contains("~/Notes/plan.md, ~/Work/plan.md"), "{}", refused.stderr);
    owner.undo(&["diary.md"]);
    assert_eq!(owner.sh("cd ~ && find Notes Work -type f"), "Notes/diary.md\n");
}
