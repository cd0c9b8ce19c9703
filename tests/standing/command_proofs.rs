//! Command proofs: the allowlist, the environment, and the limits.

use std::fs::{File, Permissions};
use std::os::unix::fs::PermissionsExt;

use super::*;

/// An owner who has listed one script, and the command that runs it.
fn with_script(script: &str, timeout: u32) -> (Owner, Value) {
    let command = json!(["sh", "check.sh"]);
    let owner = owner_with(json!({"command_allowlist": [command], "proof_timeout": timeout}));
    owner.write("check.sh", script);
    (owner, command)
}

#[test]
fn only_the_exact_command_runs() {
    let owner =
        owner_with(json!({"command_allowlist": [["echo", "all good"], "echo 'two words'", ["no-such-program"]]}));
    for command in [json!(["echo", "all good"]), json!("echo 'all good'"), json!(r#"["echo", "all good"]"#)] {
        assert_eq!(prove(&owner, "command", command, "good"), "pass");
    }
    assert_eq!(prove(&owner, "command", json!(["echo", "two words"]), "two"), "pass");
    for command in
        [json!("echo all good"), json!(["echo"]), json!(["echo", "all good", "x"]), json!([]), json!("no-such-program")]
    {
        assert_eq!(prove(&owner, "command", command.clone(), "good"), "unavailable", "{command}");
    }
}

#[test]
fn shell_syntax_is_refused_even_when_listed() {
    let strings =
        ["echo a; echo b", "echo a | cat", "echo $HOME", "echo `a`", "echo *", "echo a\necho b", "echo a > b"];
    let commands: Vec<Value> = strings.iter().flat_map(|text| [json!(text), json!(["echo", text])]).collect();
    let owner = owner_with(json!({"command_allowlist": commands}));
    for command in commands {
        assert_eq!(prove(&owner, "command", command.clone(), "a"), "unavailable", "{command}");
    }
}

#[test]
fn a_pass_takes_exit_zero_and_the_text_on_stdout() {
    for (result, script) in
        [("pass", "echo ok"), ("fail", "echo ok; exit 3"), ("fail", "echo ok >&2"), ("fail", "true")]
    {
        let (owner, command) = with_script(script, 20);
        assert_eq!(prove(&owner, "command", command, "ok"), result, "{script}");
    }
}

#[test]
fn the_command_gets_no_input_and_none_of_the_owners_environment() {
    let (mut owner, command) = with_script(r#"echo "[$MADE_UP_TOKEN$HOME$HERMES_HOME$(cat)]""#, 20);
    owner.set_env("MADE_UP_TOKEN", "word");
    assert_eq!(prove(&owner, "command", command, "[]"), "pass");
}

#[test]
fn the_owners_own_programs_are_found_and_doctor_names_one_that_is_not() {
    let owner = owner_with(json!({"command_allowlist": ["shop-health"]}));
    let warns = || owner.run(GUARD, &["doctor"]).stdout.contains("cannot find");
    assert!(warns());
    let program = owner.write("~/.local/bin/shop-health", "#!/bin/sh\necho well\n");
    std::fs::set_permissions(program, Permissions::from_mode(0o755)).unwrap();
    assert!(!warns());
    assert_eq!(prove(&owner, "command", "shop-health", "well"), "pass");
}

#[test]
fn one_byte_over_two_mebibytes_voids_the_proof() {
    for (result, rest) in [("pass", (2 << 20) - 3), ("unavailable", (2 << 20) - 2), ("unavailable", 1u64 << 40)] {
        let (owner, command) = with_script(&format!("echo ok; head -c {rest} /dev/zero"), 20);
        assert_eq!(prove(&owner, "command", command, "ok"), result, "{rest}");
    }
}

#[test]
fn a_command_that_outstays_its_time_is_killed_with_its_group() {
    for script in ["exec 3>held; sleep 600 & echo ok; wait", "echo ok; exec 3>held >&-; sleep 600"] {
        let (owner, command) = with_script(script, 2);
        // The pipe reaches its end only when every process that holds it is gone.
        let pipe = owner.path("held");
        nix::unistd::mkfifo(&pipe, nix::sys::stat::Mode::S_IRWXU).unwrap();
        let (sender, ended) = std::sync::mpsc::channel();
        std::thread::spawn(move || sender.send(std::io::read_to_string(File::open(pipe).unwrap()).is_ok()));
        assert_eq!(prove(&owner, "command", command, "ok"), "unavailable");
        assert_eq!(ended.recv_timeout(std::time::Duration::from_secs(60)), Ok(true), "{script}");
    }
}
