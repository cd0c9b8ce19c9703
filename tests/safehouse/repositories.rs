//! Trying a plugin by its git address. Git is told to find GitHub in a local folder, and to use nothing but files.

use std::fs::File;
use std::io::Write;

use super::{expect, owner, plugin, trial};
use crate::support::hermes::can_isolate;
use crate::support::{Owner, binary};

/// An owner, and the address of a repository that has one plugin at its top and another in `more/nosy`.
fn published() -> (Owner, String) {
    let mut owner = owner();
    let folder = plugin(&owner, "hub/ada/tides.git", "", "pass");
    owner.write("hub/ada/tides.git/plugin.yaml", "name: tides");
    plugin(&owner, "hub/ada/tides.git/more/nosy", "", "os.environ['GITHUB_TOKEN']");
    let hub = owner.path("hub");
    let settings = format!(
        "[user]\nname = A\nemail = a@example.com\n[url \"file://{}/\"]\ninsteadOf = https://github.com/\n",
        hub.display()
    );
    owner.write("~/.gitconfig", settings);
    owner.set_env("GIT_ALLOW_PROTOCOL", "file");
    std::fs::create_dir(owner.path("temporary")).unwrap();
    owner.set_env("TMPDIR", owner.path("temporary"));
    for line in ["init -q", "add .", "commit -qm first"] {
        assert!(owner.process("git").current_dir(&folder).args(line.split(' ')).status().unwrap().success());
    }
    (owner, format!("file://{folder}"))
}

#[test]
fn a_repository_is_cloned_tried_and_removed() {
    if !can_isolate() {
        return;
    }
    let (owner, address) = published();
    let report = trial(&owner, "ada/tides", &[]);
    expect(&report, "NO_FLAGS_OBSERVED", &[]);
    assert_eq!(report["target"], "https://github.com/ada/tides.git");
    assert_eq!(owner.shell("safehouse", "cp -r hub/ada/tides.git ~/.hermes/plugins/tides"), "pass");
    let nosy = format!("{address}#more/nosy");
    expect(&trial(&owner, &nosy, &[]), "FLAGGED", &["canary_env_read"]);
    assert!(owner.command("safehouse", &["accept", "ada/tides#more/nosy"]).starts_with("Accepted nosy"));
    assert_eq!(std::fs::read_dir(owner.path("temporary")).unwrap().count(), 0);
}

#[test]
fn what_cannot_or_may_not_be_fetched_is_wrong_usage() {
    let (mut owner, address) = published();
    let refusal = |owner: &Owner, plugin: &str| {
        let ran = owner.run("safehouse", &["trial", plugin, "--static-only"]);
        assert_eq!(ran.code, 64, "{ran:?}");
        ran.stderr
    };
    let missing = refusal(&owner, "ada/missing");
    assert!(missing.starts_with("Fetching https://github.com/ada/missing.git\n") && missing.contains("cannot fetch"));
    assert!(refusal(&owner, &format!("{address}#less")).contains("no folder less"));
    plugin(&owner, "mine/moon", "", "pass");
    let slips = "hub/slip memory/slip plugins/foo plugns/weather clients/acme/plugin ada/tides.zip scr/tides Downloads/tides \
        my_things/tides my-plugins/tides ours/moon observability/gone";
    for slip in slips.split(' ') {
        let said = refusal(&owner, slip);
        assert!(said.contains("there is no folder") && !said.contains("Fetching"), "{said}");
    }
    // The repository exists, but so does a folder with its owner's name.
    std::fs::create_dir(owner.path("ada")).unwrap();
    assert!(refusal(&owner, "ada/tides").contains("there is no folder"));
    std::fs::remove_dir(owner.path("ada")).unwrap();
    assert!(!refusal(&owner, "https://ada:hunter22@127.0.0.1/tides.git").contains("hunter22"));
    owner.set_env("HERMES_REAL_HOME", owner.home.clone());
    assert!(refusal(&owner, "ada/tides").contains("only the owner"));
}

#[test]
fn at_a_terminal_a_name_that_could_be_a_path_is_fetched_only_after_a_yes() {
    let (owner, _) = published();
    for (name, typed, is_fetched) in
        [("ada/tides", "\n", false), ("ada/tides", "y\n", true), ("https://github.com/ada/tides", "\n", true)]
    {
        let terminal = nix::pty::openpty(None, None).unwrap();
        let mut keyboard = File::from(terminal.master);
        keyboard.write_all(typed.as_bytes()).unwrap();
        let mut command = owner.process(binary("safehouse"));
        command
            .args(["trial", name, "--static-only"])
            .stdin(terminal.slave.try_clone().unwrap())
            .stderr(terminal.slave);
        assert_eq!(command.output().unwrap().status.code(), Some(if is_fetched { 2 } else { 64 }), "{name} {typed}");
    }
}
