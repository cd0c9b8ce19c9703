//! When things go wrong, nothing is half restored, and nothing is claimed as kept that is not.

use std::io::Write;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use super::{GUARDS, owner, succeeded};
use crate::support::Owner;
use crate::support::binary;
use crate::support::hermes::can_isolate;

const FILES: usize = 3000;

fn with_many_files() -> Owner {
    let owner = owner();
    for number in 0..FILES {
        owner.write(&format!("notes/{number:04}"), format!("note {number}\n").repeat(50));
    }
    owner
}

fn start(owner: &Owner, args: &[&str], input: &str) -> Child {
    let mut child =
        owner.process(binary(GUARDS)).args(args).stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child
}

/// Kills a process as soon as it has got so far, unless it has ended by then.
fn kill_when(mut child: Child, has_got_so_far: impl Fn() -> bool) {
    while child.try_wait().unwrap().is_none() && !has_got_so_far() {
        std::thread::yield_now();
    }
    let _ = child.kill();
    child.wait().unwrap();
}

#[test]
fn a_hook_that_is_killed_while_it_keeps_claims_nothing_and_leaves_no_link() {
    let owner = with_many_files();
    let (before, tree) = (owner.before("terminal", json!({"command": "rm -r notes"})), owner.tree());
    kill_when(start(&owner, &["hook"], &before.to_string()), || owner.store().join("backups/1/100").exists());
    assert_eq!(owner.changes(), [Value::Null; 0]);
    owner.report(&before);
    assert_eq!(owner.sh("find notes -type f -links +1; ls ~/.hermes/guards/undo/backups"), "");
    owner.assert_tree_is(&tree, "the kill");
    owner.assert_comes_back("rm -r notes");
}

#[test]
fn an_undo_that_is_killed_leaves_each_file_whole_and_can_be_run_again() {
    let owner = with_many_files();
    let old = owner.tree();
    owner.agent_runs("find notes -type f -exec truncate -s 3 {} +");
    let new = owner.tree();
    kill_when(start(&owner, &["undo", "--yes"], ""), || owner.read("notes/0100").len() > 3);
    let now = owner.tree();
    assert!(old.keys().all(|path| now[path] == old[path] || now[path] == new[path]));
    owner.undo(&["U1"]);
    owner.assert_tree_is(&old, "the second undo");
}

#[test]
fn parallel_calls_on_one_file_are_each_kept() {
    let owner = owner();
    owner.write("a.txt", "original");
    let calls: Vec<Value> = (0..8)
        .map(|number| owner.before("write_file", json!({"path": "a.txt", "content": number.to_string()})))
        .collect();
    let all_at_once = |events: Vec<Value>| {
        let hooks: Vec<Child> = events.iter().map(|event| start(&owner, &["hook"], &event.to_string())).collect();
        assert!(hooks.into_iter().all(|mut hook| hook.wait().unwrap().success()));
    };
    all_at_once(calls.clone());
    owner.write("a.txt", "7");
    all_at_once(calls.iter().map(|call| Owner::after(call, "ok", &succeeded())).collect());
    assert_eq!((owner.changes().len(), owner.failures()), (8, String::new()));
    owner.undo(&["--turn"]);
    assert_eq!(owner.read("a.txt"), "original");
}

#[test]
fn a_background_command_is_covered_after_its_call_has_returned() {
    for args in
        [json!({"command": "sleep 5; rm a.txt", "background": true}), json!({"command": "(sleep 5; rm a.txt) &"})]
    {
        let owner = owner();
        owner.write("a.txt", "words");
        owner.ran(GUARDS, "terminal", args, succeeded());
        assert!(owner.changes().is_empty());
        owner.sh("rm a.txt");
        assert_eq!(
            (owner.latest_files(), &owner.changes()[0]["open"]),
            (vec!["deleted ~/project/a.txt".to_owned()], &json!(true))
        );
        owner.undo(&[]);
        assert_eq!(owner.read("a.txt"), "words");
    }
}

#[test]
fn a_linked_copy_that_an_open_writer_changed_is_not_claimed() {
    let owner = owner();
    let file = owner.write("recording.bin", vec![1; 600_000]);
    let mut writer = std::fs::File::options().append(true).open(file).unwrap();
    owner.agent_runs("rm recording.bin");
    writer.write_all(b"more").unwrap();
    // A file system with reflinks has a true copy.
    if owner.latest_files() == ["deleted ~/project/recording.bin"] {
        owner.undo(&[]);
        assert_eq!(owner.read("recording.bin").len(), 600_000);
    } else {
        assert!(owner.undo_in_part(&[]).contains("was written to"));
    }
}

#[test]
fn a_damaged_store_is_counted_again_and_a_missing_copy_is_not_claimed() {
    let owner = owner();
    owner.sh("echo a > a && echo b > b");
    owner.agent_runs("rm a");
    owner.sh("cd ~/.hermes/guards/undo && echo nonsense > tally.json && rm backups/1/0 && rmdir running");
    assert_eq!(owner.latest_files(), ["lost deleted ~/project/a"]);
    owner.assert_comes_back("rm b");
}

/// Runs a script in a mount namespace. `agent COMMAND` runs a command between its hooks, and prints any directive.
fn with_mounts(owner: &Owner, script: &str) -> String {
    let before = owner.before("terminal", json!({"command": "COMMAND"}));
    owner.write("~/before.json", before.to_string());
    owner.write("~/after.json", Owner::after(&before, "ok", &succeeded()).to_string());
    let agent = r#"hook() { sed "s|COMMAND|$2|" ~/$1.json | hermes-guards hook; }
        agent() { answer=$(hook before "$1"); [ -n "$answer" ] && echo "$answer" || { bash -c "$1"; hook after "$1"; }; }"#;
    let output = owner.process("unshare").args(["-Urm", "bash", "-c", &format!("{agent}\n{script}")]).output().unwrap();
    String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned()
}

#[test]
fn files_on_another_file_system_come_back() {
    if !can_isolate() {
        return;
    }
    let script = "mkdir usb && mount -t tmpfs tmpfs usb && mkdir usb/films notes && echo words > notes/a.md
        head -c 600000 /dev/urandom > usb/films/a.bin && look() { find . -type f -printf '%p %m %T@ ' -exec md5sum {} \\; | sort; }
        before=$(look)
        for command in 'rm -r usb/films' 'mv notes usb/' 'mv usb/films/a.bin notes/a.md'; do
            agent \"$command\"; [ \"$(look)\" != \"$before\" ] || echo did not run
            hermes-guards undo --yes > /dev/null && [ \"$(look)\" = \"$before\" ] && echo back
        done";
    assert_eq!(with_mounts(&owner(), script), "back\nback\nback\n");
}

#[test]
fn on_a_full_disk_a_loss_asks_and_a_restore_that_does_not_fit_changes_nothing() {
    if !can_isolate() {
        return;
    }
    let script = "mkdir -p ~/Books ~/.hermes/guards/undo usb && head -c 50000 /dev/urandom > ~/Books/a
        mount -t tmpfs -o size=1m tmpfs ~/.hermes/guards/undo && cat /dev/zero > ~/.hermes/guards/undo/filler 2> /dev/null
        agent 'rm ~/Books/a' | grep -o 'waits for the owner'; rm ~/.hermes/guards/undo/filler
        mount -t tmpfs -o size=128k tmpfs usb && cp ~/Books/a usb/a && agent 'echo short > usb/a'
        cat /dev/zero > usb/filler 2> /dev/null
        hermes-guards undo --yes | grep -o 'No space left'; cat usb/a; ls -A usb
        rm usb/filler && hermes-guards undo --yes > /dev/null && cmp usb/a ~/Books/a && echo back";
    assert_eq!(with_mounts(&owner(), script), "waits for the owner\nNo space left\nshort\na\nfiller\nback\n");
}
