//! Undo. Unlike most tests, these really run the commands, each inside its own scratch home.

mod asking;
mod bounds;
mod cases;
mod faults;
mod git;
mod in_hermes;
mod keeping;
mod restoring;
mod sequels;
mod telling;

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::support::Owner;
use crate::support::Ran;

const GUARDS: &str = "hermes-guards";

/// The mode, time and content of each path. A folder's time is left out, since it follows from what is done inside.
type Tree = BTreeMap<PathBuf, (u32, Option<(i64, i64)>, Vec<u8>)>;

/// An owner as `setup` leaves them, with a turn begun.
fn owner() -> Owner {
    owner_with(json!({}))
}

fn owner_with(undo_settings: Value) -> Owner {
    let owner = Owner::new();
    owner.configure(GUARDS, json!({"undo": undo_settings}));
    owner.write("~/.gitconfig", "[user]\nname = Owner\nemail = owner@example.com\n[init]\ndefaultBranch = main\n");
    owner.command(GUARDS, &["setup"]);
    owner.say(GUARDS, "Carry on.");
    owner
}

fn succeeded() -> Value {
    json!({"output": "", "exit_code": 0, "error": null})
}

impl Owner {
    /// Runs a command with no hook, as the owner would.
    fn sh(&self, command: &str) -> String {
        let output = self.process("bash").args(["-c", command]).output().unwrap();
        assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Announces a command that must pass, and returns the event.
    fn announce(&self, command: &str) -> Value {
        let before = self.before("terminal", json!({"command": command}));
        assert_eq!(self.hook(GUARDS, &before), Value::Null, "{command}");
        before
    }

    fn report(&self, before: &Value) {
        self.hook(GUARDS, &Self::after(before, "ok", &succeeded()));
    }

    /// The agent runs a command that the guards pass.
    fn agent_runs(&self, command: &str) {
        let before = self.announce(command);
        self.sh(command);
        self.report(&before);
    }

    /// The agent runs a command, with a yes at Hermes' prompt if the guards ask.
    fn agent_may_run(&self, command: &str) {
        let before = self.before("terminal", json!({"command": command}));
        assert_ne!(self.hook(GUARDS, &before)["action"], "block", "{command}");
        self.sh(command);
        self.report(&before);
    }

    fn agent_writes(&self, path: &str, content: &str) {
        let before = self.before("write_file", json!({"path": path, "content": content}));
        assert_eq!(self.hook(GUARDS, &before), Value::Null, "{path}");
        self.write(path, content);
        self.report(&before);
    }

    /// The binary as the agent's shell would start it.
    fn as_agent(&self, args: &[&str]) -> Ran {
        let binary = crate::support::binary(GUARDS);
        let output = self.process(binary).args(args).env("HERMES_REAL_HOME", &self.home).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { code: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    fn undo(&self, args: &[&str]) -> String {
        self.command(GUARDS, &[&["undo", "--yes"], args].concat())
    }

    /// An undo that must leave something as it is. Returns what it said.
    fn undo_in_part(&self, args: &[&str]) -> String {
        let ran = self.run(GUARDS, &[&["undo", "--yes"], args].concat());
        assert_eq!(ran.code, 1, "{ran:?}");
        ran.stdout + &ran.stderr
    }

    fn changes(&self) -> Vec<Value> {
        self.query(GUARDS, &["changes"]).as_array().unwrap().clone()
    }

    /// The latest change's files, such as "deleted ~/project/a.txt", with "lost" before one that was not kept.
    fn latest_files(&self) -> Vec<String> {
        let describe = |file: &Value| {
            let path = file["path"].as_str().unwrap().replace(self.home.to_str().unwrap(), "~");
            format!("{}{} {path}", if file["kept"] == true { "" } else { "lost " }, file["change"].as_str().unwrap())
        };
        self.changes()[0]["files"].as_array().unwrap().iter().map(describe).collect()
    }

    fn store(&self) -> PathBuf {
        self.hermes.join("guards/undo")
    }

    /// Whether any file in the store holds these words.
    fn store_holds(&self, words: &str) -> bool {
        let mut files = walkdir::WalkDir::new(self.store()).into_iter().flatten();
        files.any(|file| std::fs::read(file.path()).is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains(words)))
    }

    /// Makes a change look as if it had been made in 2020.
    fn backdate(&self, number: u32) {
        for name in ["before.json", "change.json"] {
            let file = self.store().join(format!("backups/{number}/{name}"));
            let Ok(bytes) = std::fs::read(&file) else { continue };
            let mut manifest: Value = serde_json::from_slice(&bytes).unwrap();
            manifest["at"] = json!("2020-01-01T00:00:00Z");
            std::fs::write(file, manifest.to_string()).unwrap();
        }
    }

    /// The home without Hermes' and git's own files.
    fn tree(&self) -> Tree {
        let walk = walkdir::WalkDir::new(&self.home).into_iter();
        let mut tree = Tree::new();
        for entry in walk.filter_entry(|entry| entry.file_name() != ".hermes" && entry.file_name() != ".git") {
            let entry = entry.unwrap();
            let (path, metadata) = (entry.path(), entry.path().symlink_metadata().unwrap());
            let content = match std::fs::read_link(path) {
                Ok(target) => target.into_os_string().into_encoded_bytes(),
                Err(_) if metadata.is_file() => std::fs::read(path).unwrap(),
                Err(_) => Vec::new(),
            };
            let time = (!metadata.is_dir()).then(|| (metadata.mtime(), metadata.mtime_nsec()));
            tree.insert(path.to_owned(), (metadata.mode(), time, content));
        }
        tree
    }

    fn assert_tree_is(&self, expected: &Tree, after: &str) {
        let tree = self.tree();
        let paths = tree.keys().chain(expected.keys());
        let differing: Vec<_> = paths.filter(|path| tree.get(*path) != expected.get(*path)).take(10).collect();
        assert!(differing.is_empty(), "after {after}, these differ: {differing:?}");
    }

    /// A command changes something, one undo takes all of it back, and undoing that does it all again.
    fn assert_comes_back(&self, command: &str) {
        let before = self.tree();
        self.agent_may_run(command);
        let after = self.tree();
        assert!(before != after, "{command} changed nothing");
        let undone = self.query(GUARDS, &["undo", "--yes"]);
        self.assert_tree_is(&before, &format!("undoing {command}"));
        self.undo(&[undone["id"].as_str().unwrap()]);
        self.assert_tree_is(&after, &format!("redoing {command}"));
        self.undo(&[]);
        self.assert_tree_is(&before, &format!("undoing {command} again"));
        assert_eq!(self.failures(), "");
    }
}
