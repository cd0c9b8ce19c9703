//! `promise run`: the kernel holds the rules, with no hook involved.

use std::os::unix::net::UnixListener;
use std::os::unix::process::ExitStatusExt;

use super::{PROMISE, owner_with};
use crate::support::hermes::can_isolate;
use crate::support::{Owner, Ran, binary};

fn held(owner: &Owner, script: &str) -> Ran {
    owner.run(PROMISE, &["run", "--", "sh", "-c", script])
}

#[test]
fn no_road_changes_a_held_folder() {
    if !can_isolate() {
        return;
    }
    let owner = owner_with(&[&["path", "~/media/Photos"]]);
    owner.write("~/media/Photos/cat.jpg", "meow");
    for script in [
        "rm ~/media/Photos/cat.jpg",
        "echo x > ~/media/Photos/new",
        "chmod 0 ~/media/Photos/cat.jpg",
        "ln ~/media/Photos/cat.jpg twin",
        "python3 -c 'import os; os.rename(\"../media\", \"../moved\")'",
        "umount -l ~/media/Photos",
        "mount -o remount,rw,bind ~/media/Photos",
    ] {
        let ran = held(&owner, script);
        assert!(ran.code != 0 && ran.stderr.contains("R1 ~/media/Photos is read-only"), "{script}: {ran:?}");
    }
    // A working directory or an open folder from before the mounts would lead beneath them.
    let inherited = "cd ~/media/Photos && exec 7< . && promise run -- sh -c 'rm cat.jpg || rm /proc/self/fd/7/cat.jpg'";
    assert!(!owner.process("sh").args(["-c", inherited]).output().unwrap().status.success());
    assert_eq!(held(&owner, "cat ~/media/Photos/cat.jpg && touch a ~/b ~/media/c").stdout, "meow");
    assert_eq!(owner.read("~/media/Photos/cat.jpg") + &owner.read("~/media/c"), "meow");
}

#[test]
fn a_no_read_rule_hides_and_a_glob_holds_its_matches() {
    if !can_isolate() {
        return;
    }
    let mut owner = owner_with(&[
        &["path", ".env", "--forbid", "read"],
        &["path", "keys", "--forbid", "read"],
        &["path", "./*.db"],
    ]);
    for file in [".env", "keys/a", "shop.db", "~/run/other"] {
        owner.write(file, "kept");
    }
    let _bus = UnixListener::bind(owner.path("~/run/bus")).unwrap();
    owner.set_env("XDG_RUNTIME_DIR", owner.path("~/run"));
    let ran =
        held(&owner, "cat .env keys/a; ls keys; echo x > .env; echo x > shop.db; test -S ~/run/bus && echo reached");
    assert!(ran.stdout.is_empty() && ran.stderr.contains("no sudo"), "{ran:?}");
    assert_eq!(owner.read(".env") + &owner.read("shop.db"), "keptkept");
}

#[test]
fn input_exit_status_and_signals_pass_through() {
    if !can_isolate() {
        return;
    }
    let owner = owner_with(&[&["path", "prod"]]);
    owner.write("prod/a", "");
    let ran = owner.run_with_input(PROMISE, &["run", "--", "sh", "-c", "cat; exit 7"], "typed");
    assert_eq!((ran.code, &*ran.stdout), (7, "typed"));
    let killed = owner.process(binary(PROMISE)).args(["run", "--", "sh", "-c", "kill -TERM $$"]).output().unwrap();
    assert_eq!(killed.status.signal(), Some(15));
}

#[test]
fn nothing_starts_if_a_rule_cannot_be_held() {
    for path in ["missing", "*.pem", "~"] {
        let owner = owner_with(&[&["path", path]]);
        let ran = held(&owner, "echo started");
        assert!(ran.code == 1 && ran.stdout.is_empty() && ran.stderr.contains("--except R1"), "{ran:?}");
        assert_eq!(owner.command(PROMISE, &["run", "--except", "R1", "--", "echo", "started"]), "started\n");
    }
}
