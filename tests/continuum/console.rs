//! The Console in a real terminal.

use std::time::{Duration, Instant};

use serde_json::json;

use super::*;

/// A tmux server of the test's own, which ends with it.
struct Tmux<'a>(&'a Owner);

impl Tmux<'_> {
    fn run(&self, args: &[&str]) -> Option<String> {
        let output = self.0.process("tmux").arg("-uS").arg(self.0.home.join("tmux")).args(args).output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
    }

    /// Types keys, and waits until the screen shows a text.
    fn expect(&self, keys: &[&str], text: &str) {
        self.run(&[&["send-keys"], keys].concat());
        let started = Instant::now();
        loop {
            let screen = self.run(&["capture-pane", "-p"]).unwrap();
            if screen.contains(text) {
                return;
            }
            assert!(started.elapsed() < Duration::from_secs(60), "no {text:?} in\n{screen}");
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}

impl Drop for Tmux<'_> {
    fn drop(&mut self) {
        self.run(&["kill-server"]);
    }
}

#[test]
fn it_refreshes_by_itself_takes_answers_and_gives_the_terminal_back() {
    let owner = Owner::new();
    let tmux = Tmux(&owner);
    if tmux.run(&["new-session", "-d", "-x", "80", "-y", "24", "sh"]).is_none() {
        let _ = writeln!(std::io::stderr(), "\n*** SKIPPED the Console in a terminal: tmux does not work here ***");
        return;
    }
    owner.say(GUARD, "Remember that the deployment region is eu-west-1.");
    tmux.expect(&["continuum console", "Enter"], "Calls per hour");
    let read = json!({"path": "~/.ssh/id_ed25519"});
    assert_eq!(owner.answer(GUARD, "read_file", read.clone()), "approve");
    tmux.expect(&[], "1 request waiting");
    tmux.expect(&["7", "a"], "Let Q1 run once?");
    tmux.expect(&["y"], "Allowed Q1");
    assert_eq!(owner.answer(GUARD, "read_file", read), "pass");
    tmux.expect(&["Enter", "5"], "eu-west-1");
    tmux.expect(&["c"], "Confirmed fact");
    assert_eq!(list(&owner, "memory list")[0]["status"], "confirmed");
    tmux.expect(&["x", "y"], "Forgot fact");
    tmux.expect(&["Enter", "q"], "continuum console");
    tmux.expect(&["stty -a | grep -c ' icanon' | sed s/^/cooked=/", "Enter"], "cooked=1");
}

#[test]
fn without_a_terminal_it_says_so() {
    assert!(refusal(&Owner::new(), "console").contains("needs a terminal"));
}
