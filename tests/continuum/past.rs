//! Sessions as Hermes' history has them, for forging and leasing without a Hermes.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::time::{SystemTime, UNIX_EPOCH};

use rusqlite::{Connection, params};
use serde_json::{Value, json};

use super::*;

const TABLES: &str = "
    CREATE TABLE IF NOT EXISTS sessions (id, source, cwd, started_at);
    CREATE TABLE IF NOT EXISTS messages (id INTEGER PRIMARY KEY, session_id, role, content, tool_calls, tool_call_id, timestamp)";

/// A date so many days from today, as the guards' own processes see it.
pub fn day(offset: i32, format: &str) -> String {
    let code =
        format!("import datetime as d; print((d.date.today() + d.timedelta({offset})).strftime('{format}'), end='')");
    String::from_utf8(Command::new("python3").env_remove("TZ").args(["-c", &code]).output().unwrap().stdout).unwrap()
}

/// Puts a shell script on the owner's PATH.
pub fn mock_program(owner: &mut Owner, name: &str, script: &str) {
    let file = owner.write(&format!("~/.local/bin/{name}"), format!("#!/bin/sh\n{script}\n"));
    std::fs::set_permissions(&file, std::fs::Permissions::from_mode(0o755)).unwrap();
    // Hermes' terminal takes its PATH from a login shell.
    owner.write("~/.profile", "PATH=~/.local/bin:$PATH\n");
    owner.set_env("PATH", format!("{}:{}", file.parent().unwrap().display(), owner.env["PATH"]));
}

/// A session that is being written into the history. No guard sees its calls.
pub struct Past<'o> {
    owner: &'o Owner,
    history: Connection,
    id: String,
    days_ago: u32,
}

impl<'o> Past<'o> {
    pub fn new(owner: &'o Owner, id: &str, days_ago: u32, message: &str) -> Self {
        let history = Connection::open(owner.hermes.join("state.db")).unwrap();
        history.execute_batch(TABLES).unwrap();
        let past = Self { owner, history, id: id.to_owned(), days_ago };
        let source = if id.starts_with("cron_") { "cron" } else { "cli" };
        let session = params![id, source, owner.cwd.to_str(), past.now()];
        past.history.execute("INSERT INTO sessions VALUES (?1, ?2, ?3, ?4)", session).unwrap();
        past.say(message);
        past
    }

    fn now(&self) -> f64 {
        SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs_f64() - f64::from(self.days_ago) * 86_400.0
    }

    fn add(&self, role: &str, content: &str, calls: Value) {
        let row = params![self.id, role, content, calls.to_string(), self.now()];
        self.history.execute("INSERT INTO messages VALUES (NULL, ?1, ?2, ?3, ?4, 'call', ?5)", row).unwrap();
    }

    /// A file that was there before the session.
    pub fn had(&self, path: &str, text: &str) {
        let file = std::fs::File::open(self.owner.write(path, text)).unwrap();
        file.set_modified(UNIX_EPOCH + std::time::Duration::from_secs_f64(self.now() - 60.0)).unwrap();
    }

    pub fn say(&self, message: &str) {
        self.add("user", message, Value::Null);
    }

    pub fn reply(&self, message: &str) {
        self.add("assistant", message, Value::Null);
    }

    pub fn call(&self, tool: &str, args: Value, result: Value) {
        self.add("assistant", "", json!([{"id": "call", "function": {"name": tool, "arguments": args.to_string()}}]));
        self.add("tool", &result.to_string(), Value::Null);
    }

    /// A command that is only said to have printed this.
    pub fn told(&self, command: &str, output: &str, exit_code: i32) {
        self.call("terminal", json!({"command": command}), shell_result(output, exit_code));
    }

    /// A command that really runs.
    pub fn run(&self, command: &str) {
        let ran = self.owner.process("bash").args(["-c", command]).output().unwrap();
        self.told(command, &String::from_utf8_lossy(&[ran.stdout, ran.stderr].concat()), ran.status.code().unwrap());
    }

    pub fn write(&self, path: &str, content: &str) {
        self.owner.write(path, content);
        self.call("write_file", json!({"path": path, "content": content}), json!({"bytes_written": content.len()}));
    }

    pub fn read(&self, path: &str) {
        self.call("read_file", json!({"path": path}), json!({"content": self.owner.read(path)}));
    }
}
