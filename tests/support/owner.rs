//! A scratch owner: a home, a Hermes profile, a project, and the calls that Hermes or the owner makes to a guard.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

/// A guard as it was just built, or the one in the folder `GUARDS_TEST_BINARIES`, such as an earlier release.
pub fn binary(guard: &str) -> PathBuf {
    match std::env::var_os("GUARDS_TEST_BINARIES") {
        Some(folder) => Path::new(&folder).join(guard),
        None => Path::new(env!("CARGO_BIN_EXE_promise")).with_file_name(guard),
    }
}

/// A finished process.
#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

pub struct Owner {
    _scratch: TempDir,
    pub home: PathBuf,
    /// The root Hermes home, `~/.hermes`.
    pub hermes: PathBuf,
    /// `~/project`, where commands run and sessions start.
    pub cwd: PathBuf,
    pub session: String,
    /// The whole environment of every process.
    pub env: BTreeMap<String, String>,
    counter: Cell<u32>,
}

impl Owner {
    pub fn new() -> Self {
        Self::inside(&std::env::temp_dir())
    }

    /// An owner whose home lies below this folder.
    pub fn inside(folder: &Path) -> Self {
        // The name always holds a digit, so that a glob for numbered files matches it in every run or in none.
        let scratch = tempfile::Builder::new().prefix("guards-0").tempdir_in(folder).unwrap();
        let home = scratch.path().canonicalize().unwrap().join("owner");
        let (hermes, cwd) = (home.join(".hermes"), home.join("project"));
        for folder in [&hermes, &cwd] {
            std::fs::create_dir_all(folder).unwrap();
        }
        let path = format!("{}:/usr/local/bin:/usr/bin:/bin", binary("promise").parent().unwrap().display());
        let env = [
            ("HOME", home.to_str().unwrap()),
            ("HERMES_HOME", hermes.to_str().unwrap()),
            ("PATH", &path),
            ("LANG", "C.UTF-8"),
        ];
        let env = env.map(|(name, value)| (name.to_owned(), value.to_owned())).into();
        Self {
            _scratch: scratch,
            home,
            hermes,
            cwd,
            session: "20260101_120000_000000".into(),
            env,
            counter: Cell::new(0),
        }
    }

    fn next(&self) -> u32 {
        self.counter.set(self.counter.get() + 1);
        self.counter.get()
    }

    pub fn new_session(&mut self) {
        self.session = format!("20260101_120000_{:06x}", self.next());
    }

    pub fn set_env(&mut self, name: &str, value: impl AsRef<Path>) {
        self.env.insert(name.to_owned(), value.as_ref().to_str().unwrap().to_owned());
    }

    /// A path in the home (`~/…`) or the project.
    pub fn path(&self, path: &str) -> PathBuf {
        path.strip_prefix("~/").map_or_else(|| self.cwd.join(path), |rest| self.home.join(rest))
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let file = self.path(path);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(&file, content).unwrap();
        file
    }

    pub fn read(&self, path: &str) -> String {
        std::fs::read_to_string(self.path(path)).unwrap()
    }

    /// Replaces `config.yaml` with one that holds a guard's settings. Call it before `setup`.
    pub fn configure(&self, plugin_id: &str, settings: Value) {
        let config = json!({"plugins": {"entries": {plugin_id: {"settings": settings}}}});
        self.write("~/.hermes/config.yaml", serde_yaml::to_string(&config).unwrap());
    }

    /// Any program, in the project, with the owner's environment and nothing else.
    pub fn process(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(&self.cwd).env_clear().envs(&self.env);
        command
    }

    pub fn run_with_input(&self, guard: &str, args: &[&str], input: impl AsRef<[u8]>) -> Ran {
        let mut command = self.process(binary(guard));
        let mut child =
            command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // A guard may stop reading early, as it does past the size limit.
        let _ = child.stdin.take().unwrap().write_all(input.as_ref());
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { code: output.status.code().unwrap_or(-1), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    pub fn run(&self, guard: &str, args: &[&str]) -> Ran {
        self.run_with_input(guard, args, "")
    }

    /// Runs a command that must succeed, and returns what it printed.
    pub fn command(&self, guard: &str, args: &[&str]) -> String {
        let ran = self.run(guard, args);
        assert_eq!(ran.code, 0, "{guard} {args:?}: {ran:?}");
        ran.stdout
    }

    /// The same with `--json`.
    pub fn query(&self, guard: &str, args: &[&str]) -> Value {
        serde_json::from_str(&self.command(guard, &[&["--json"], args].concat())).unwrap()
    }

    /// A slash command as the bridge passes it on: local, or a direct message from a sender on IRC.
    pub fn slash(&self, guard: &str, text: &str, sender: Option<&str>) -> Ran {
        let platform = if sender.is_some() { "irc" } else { "" };
        let slash =
            json!({"text": text, "platform": platform, "sender": sender.unwrap_or_default(), "is_direct": true});
        self.run_with_input(guard, &["slash"], slash.to_string())
    }

    /// An event of the current session, in the shape of Hermes 0.19.
    pub fn event(&self, name: &str, tool: Option<&str>, args: Value, mut extra: Value) -> Value {
        for (key, value) in [("task_id", self.session.clone()), ("turn_id", format!("{}:turn", self.session))] {
            extra.as_object_mut().unwrap().entry(key).or_insert(json!(value));
        }
        json!({"hook_event_name": name, "tool_name": tool, "tool_input": args, "session_id": self.session, "cwd": self.cwd, "extra": extra})
    }

    /// Pipes an event to a subcommand that must exit 0, and returns its JSON, or null if it printed nothing.
    pub fn pipe(&self, guard: &str, args: &[&str], event: &Value) -> Value {
        let ran = self.run_with_input(guard, args, event.to_string());
        assert_eq!(ran.code, 0, "{ran:?}");
        if ran.stdout.trim().is_empty() { Value::Null } else { serde_json::from_str(&ran.stdout).unwrap() }
    }

    /// The hook's directive. An ask comes back as `approve`.
    pub fn hook(&self, guard: &str, event: &Value) -> Value {
        self.pipe(guard, &["hook", "--ask", "host"], event)
    }

    /// Starts a turn with the owner's message.
    pub fn say(&self, guard: &str, message: &str) -> Value {
        let turn = format!("{}:{}", self.session, self.next());
        let extra = json!({"user_message": message, "platform": "cli", "sender_id": "", "turn_id": turn});
        self.hook(guard, &self.event("pre_llm_call", None, Value::Null, extra))
    }

    /// The event before a call, with a new call id.
    pub fn before(&self, tool: &str, args: Value) -> Value {
        self.event("pre_tool_call", Some(tool), args, json!({"tool_call_id": format!("call_{}", self.next())}))
    }

    /// The event after the call that `before` announced.
    pub fn after(before: &Value, status: &str, result: &Value) -> Value {
        let mut event = before.clone();
        event["hook_event_name"] = json!("post_tool_call");
        event["extra"]["status"] = json!(status);
        event["extra"]["result"] = json!(result.to_string());
        event
    }

    /// "block", "approve" or "pass". Nothing is executed.
    pub fn answer(&self, guard: &str, tool: &str, args: Value) -> String {
        self.hook(guard, &self.before(tool, args))["action"].as_str().unwrap_or("pass").to_owned()
    }

    /// The answer to a terminal command.
    pub fn shell(&self, guard: &str, command: &str) -> String {
        self.answer(guard, "terminal", json!({"command": command}))
    }

    /// Tells a guard of a call that ran, whatever it answered beforehand.
    pub fn ran(&self, guard: &str, tool: &str, args: Value, result: Value) {
        let before = self.before(tool, args);
        self.hook(guard, &before);
        self.hook(guard, &Self::after(&before, "ok", &result));
    }

    /// Calls one of a guard's model-facing tools.
    pub fn tool(&self, guard: &str, name: &str, args: Value) -> Value {
        self.pipe(guard, &["tool", name], &self.event("tool", Some(name), args, json!({})))
    }

    /// The hook failures recorded so far, one per line.
    pub fn failures(&self) -> String {
        std::fs::read_to_string(self.hermes.join("guards/failures.log")).unwrap_or_default()
    }
}
