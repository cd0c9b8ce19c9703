//! Losses that come about in several steps, or that a copy of one name does not cover.

use serde_json::json;

use super::git::{STATE, repository};
use super::{GUARDS, owner, owner_with};

#[test]
fn what_git_discards_after_an_earlier_step_comes_back() {
    let owner = repository();
    owner.sh("echo idea > a.txt && git stash -q && echo mine > notes.txt && echo key > settings.local");
    let (state, tree) = (owner.sh(STATE), owner.tree());
    for command in [
        "git add -A && git reset --hard",
        "git add notes.txt && git reset --hard",
        "git add . && git stash && git stash drop",
        "git stash -u && git stash drop",
        "rm .gitignore && git clean -fd",
        "git rm -f b.txt",
    ] {
        owner.agent_may_run(command);
        assert!(owner.tree() != tree, "{command} changed nothing");
        owner.undo(&[]);
        assert_eq!(owner.sh(STATE), state, "{command}");
        owner.assert_tree_is(&tree, command);
    }
    owner.agent_may_run("git stash pop && git checkout .");
    owner.undo(&[]);
    assert_eq!(owner.sh(STATE), state);
}

#[test]
fn a_forced_switch_an_overlooked_edit_and_a_tracked_build_folder_come_back() {
    let owner = repository();
    owner.sh("git branch old HEAD~1 && mkdir -p d/build && echo one > d/build/n.md && git add -A && git commit -qm d
        echo edit > d/build/n.md");
    let state = owner.sh(STATE);
    for command in ["rm -rf d", "git checkout -f old"] {
        owner.agent_may_run(command);
        owner.undo(&[]);
        assert_eq!(owner.sh("git branch --show-current; cat d/build/n.md"), "main\nedit\n", "{command}");
        assert_eq!(owner.sh(STATE), state, "{command}");
    }
    owner.sh("git update-index --assume-unchanged a.txt && echo mine > a.txt");
    owner.agent_may_run("git reset --hard");
    owner.undo(&[]);
    assert_eq!(owner.read("a.txt"), "mine\n");
}

#[test]
fn what_is_replaced_from_a_folder_just_filled_or_by_a_backup_comes_back() {
    let owner = owner();
    owner.sh("mkdir d e && echo new > d/x.md && echo y > d/y.md && echo mine > e/x.md && echo older > e/x.md~");
    for command in ["mv d n && cp n/* e/", "cp -r d n && mv n/* e/", "cp -r d n && cp -r n/. e/", "cp -b d/x.md e/x.md"]
    {
        owner.assert_comes_back(command);
    }
}

#[test]
fn overwriting_asks_if_it_cannot_be_kept_or_is_a_sweep() {
    let owner = owner_with(json!({"max_file_size": "1kB"}));
    owner.write("film.bin", vec![1; 2000]);
    owner.sh(
        "echo s > small && mkdir -p ~/Documents/n n && seq 25 | split -l 1 - ~/Documents/n/ && cp ~/Documents/n/* n",
    );
    for command in [
        "echo more >> film.bin",
        "echo x > small",
        "for f in n/*; do echo x > \"$f\"; done",
        "sed -i s/1/2/ ~/Documents/n/*",
        "mv ~/Documents/n/* ~/Documents/",
    ] {
        assert_eq!(owner.query(GUARDS, &["check", "--", command])["verdict"], "pass", "{command}");
    }
    for command in [
        "cp small film.bin",
        "echo x > film.bin",
        "for f in ~/Documents/n/*; do echo x > \"$f\"; done",
        "for f in ~/Documents/n/*; do mv \"$f\" ~/Documents/Sorted; done",
    ] {
        assert_eq!(owner.shell(GUARDS, command), "approve", "{command}");
    }
}

#[test]
fn a_write_through_a_hard_link_is_not_claimed_as_wholly_undone() {
    let owner = owner();
    owner.sh("echo words > a.md && ln a.md twin.md");
    owner.agent_runs("echo other > twin.md");
    assert!(owner.undo_in_part(&[]).contains("has other names"));
    assert_eq!(owner.read("twin.md"), "words\n");
}

#[test]
fn copies_follow_a_renamed_file_to_the_shredder_and_a_later_rule_hides_a_diff() {
    let owner = owner();
    owner.sh("mkdir d && echo first secret > d/a.md && echo second secret > b.md && echo third secret > c.md");
    for command in ["echo more >> d/a.md", "mv d f", "shred -u f/a.md", "mv b.md s.md && shred -u s.md", "rm c.md"] {
        owner.agent_may_run(command);
    }
    assert!(!owner.store_holds("first secret") && !owner.store_holds("second secret"));
    owner.command("promise", &["add", "path", owner.path("c.md").to_str().unwrap(), "--forbid", "read"]);
    let diff = owner.command(GUARDS, &["changes", "--diff"]);
    assert!(diff.contains("A rule forbids reading it") && !diff.contains("third secret"), "{diff}");
}
