//! What git can lose.

use super::{GUARDS, owner};
use crate::support::Owner;

pub fn repository() -> Owner {
    let owner = owner();
    owner.sh("git init -q && echo '*.local' > .gitignore && echo one > a.txt && echo one > b.txt && git add -A
        git commit -qm first && echo two > b.txt && echo two > c.txt && git add -A && git commit -qm second");
    owner
}

pub const STATE: &str =
    "git status --porcelain; git ls-files --stage; git for-each-ref; git stash list --format='%H %gs'";

#[test]
fn discarded_edits_the_index_branches_and_stashes_come_back() {
    let owner = repository();
    owner.sh("git checkout -qb spike && git commit -q --allow-empty -m unmerged && git checkout -q main && git tag v1
        echo idea > a.txt && git stash -qm first && echo other > a.txt && git stash -qm second
        echo staged > a.txt && echo added > new.txt && git add -A && echo unstaged > a.txt
        echo mine > notes.txt && echo key > settings.local");
    let (state, tree) = (owner.sh(STATE), owner.tree());
    for command in [
        "git reset --hard",
        "git reset --hard HEAD~1",
        "git checkout -- .",
        "git checkout HEAD~1 -- b.txt",
        "git clean -fdx",
        "git branch -D spike",
        "git tag -d v1",
        "git stash drop",
    ] {
        owner.agent_may_run(command);
        assert!(owner.sh(STATE) != state || owner.tree() != tree, "{command} changed nothing");
        owner.undo(&[]);
        assert_eq!(owner.sh(STATE), state, "{command}");
        owner.assert_tree_is(&tree, command);
    }
    owner.agent_may_run("git stash clear");
    owner.undo(&[]);
    assert_eq!(owner.sh(STATE), state);
}

#[test]
fn keeping_writes_nothing_in_the_repository() {
    let owner = repository();
    owner.write("a.txt", "a day of work");
    let look = || owner.sh("find .git -printf '%p %s %T@ %n\\n' | sort");
    let before = look();
    owner.announce("git reset --hard");
    assert!(owner.store_holds("a day of work"));
    assert_eq!(look(), before);
}

#[test]
fn a_branch_that_has_moved_on_or_was_pruned_is_left_alone() {
    let owner = repository();
    owner.sh("git checkout -qb spike && git commit -q --allow-empty -m unmerged && git checkout -q main");
    owner.agent_may_run("git branch -D spike");
    assert_eq!(owner.changes()[0]["what"], "deleted the branch spike");
    owner.sh("git branch spike");
    assert!(owner.undo_in_part(&[]).contains("cannot restore the branch spike: it has changed since"));
    owner.sh("git branch -D spike && git reflog expire --expire=now --all && git gc -q --prune=now");
    assert!(owner.undo_in_part(&[]).contains("cannot restore the branch spike"));
    assert_eq!(owner.query(GUARDS, &["changes", "U1"])[0]["undone"], false);
}
