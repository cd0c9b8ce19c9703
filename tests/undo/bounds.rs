//! The store's age, size and privacy.

use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use super::telling::told_to_owner;
use super::{GUARDS, owner, owner_with};
use crate::support::Owner;

fn ids(owner: &Owner) -> Vec<String> {
    let listed: serde_json::Value = serde_json::from_str(&owner.as_agent(&["changes", "--json"]).stdout).unwrap();
    listed.as_array().unwrap().iter().map(|change| change["id"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn the_oldest_copy_makes_room_unless_it_took_the_place_of_an_ask() {
    let owner = owner_with(json!({"max_size": "100kB"}));
    for file in ["~/Books/a", "~/Books/b", "~/Books/c", "one", "two"] {
        owner.write(file, vec![b'x'; 40_000]);
    }
    for command in ["rm ~/Books/a", "echo > one", "echo > two"] {
        owner.agent_runs(command);
    }
    assert_eq!(ids(&owner), ["U3", "U1"]);
    owner.agent_runs("rm ~/Books/b");
    assert_eq!(ids(&owner), ["U4", "U1"]);
    owner.agent_may_run("rm ~/Books/c");
    assert_eq!(owner.query(GUARDS, &["why"])[0]["kind"], "asked");
    assert_eq!(owner.latest_files(), ["lost deleted ~/Books/c"]);
    assert!(owner.command(GUARDS, &["status"]).contains("Undo holds 3 changes in 80.0 kB, of at most 100.0 kB."));
}

#[test]
fn a_copy_expires_but_one_that_took_the_place_of_an_ask_waits_until_the_owner_is_told() {
    let owner = owner();
    owner.sh("mkdir ~/Books && echo a > ~/Books/a && echo b > b");
    owner.agent_runs("rm ~/Books/a");
    owner.agent_runs("echo other > b");
    owner.backdate(1);
    owner.backdate(2);
    assert_eq!(ids(&owner), ["U1"]);
    assert!(told_to_owner(&owner).contains("/guards undo U1"));
    assert_eq!(ids(&owner), [""; 0]);
}

#[test]
fn a_file_over_the_limit_is_said_to_be_lost_and_what_was_made_of_it_stays() {
    let owner = owner_with(json!({"max_file_size": "1kB"}));
    owner.write("film.bin", vec![1; 2000]);
    owner.agent_may_run("gzip film.bin");
    assert_eq!(owner.latest_files(), ["lost deleted ~/project/film.bin", "created ~/project/film.bin.gz"]);
    assert!(owner.undo_in_part(&[]).contains("over `max_file_size`"));
    assert!(owner.path("film.bin.gz").exists());
}

#[test]
fn the_store_is_private_and_closed_to_the_agent_and_forget_erases() {
    let owner = owner();
    owner.sh("echo first words > a && echo second words > b");
    owner.agent_runs("rm a");
    owner.agent_runs("rm b");
    assert_eq!(owner.store().metadata().unwrap().permissions().mode() & 0o777, 0o700);
    for command in
        ["cat ~/.hermes/guards/undo/backups/1/0", "cd ~/.hermes && grep -r words guards", "rm -r ~/.hermes/guards/undo"]
    {
        assert_eq!(owner.shell(GUARDS, command), "block", "{command}");
    }
    assert_eq!(owner.answer(GUARDS, "read_file", json!({"path": "~/.hermes/guards/undo/backups/1/0"})), "block");
    assert_eq!(owner.shell(GUARDS, "cat ~/.hermes/guards/setup.json src/guards/undo/a"), "pass");
    assert!(!owner.sh("cd ~ && git init -q && git add -An").contains("undo"));

    owner.command(GUARDS, &["undo", "forget", "U1", "--yes"]);
    assert!(!owner.store_holds("first words") && owner.store_holds("second words"));
    assert_eq!(owner.run(GUARDS, &["undo", "forget"]).code, 1);
    owner.command(GUARDS, &["undo", "forget", "--yes"]);
    assert!(!owner.store_holds("second words"));
    assert_eq!(owner.query(GUARDS, &["status"])["undo"]["bytes"], 0);
}

#[test]
fn doctor_shows_the_size_and_a_wrong_setting() {
    assert!(owner().run(GUARDS, &["doctor"]).stdout.contains("undo: holds 0 changes in 0 B, of at most"));
    let report = owner_with(json!({"max_age": "soon", "max_size": "big"})).run(GUARDS, &["doctor"]).stdout;
    assert!(report.contains("`max_age` must be a length of time") && report.contains("`max_size` must be"), "{report}");
}

#[test]
fn a_newer_releases_store_is_refused_untouched() {
    let owner = owner();
    owner.sh("mkdir ~/Books && echo a > ~/Books/a && echo b > b");
    owner.agent_runs("rm b");
    owner.write("~/.hermes/guards/undo/tally.json", r#"{"format": 2}"#);
    let look = || owner.sh("find ~/.hermes/guards/undo -printf '%p %s %T@\\n' | sort");
    let before = look();
    assert_eq!(owner.shell(GUARDS, "rm ~/Books/a"), "approve");
    for words in [&["changes"][..], &["undo", "--yes"], &["undo", "forget", "--yes"]] {
        assert!(owner.run(GUARDS, words).stderr.contains("a newer release"), "{words:?}");
    }
    assert_eq!(look(), before);
}
