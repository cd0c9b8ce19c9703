//! A real Hermes Agent, run against a scripted model in a network namespace that has only loopback.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use serde_json::{Value, json};

use super::Owner;

const VERSION: &str = "0.19.0";

/// The Python environment that holds Hermes. It is installed on first use, unless `GUARDS_TEST_HERMES` names one.
pub fn environment() -> &'static Path {
    static INSTALLED: OnceLock<PathBuf> = OnceLock::new();
    INSTALLED.get_or_init(|| {
        if let Some(named) = std::env::var_os("GUARDS_TEST_HERMES") {
            return named.into();
        }
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("hermes-{VERSION}"));
        let lock = File::create(folder.with_file_name("hermes.lock")).unwrap();
        lock.lock().unwrap();
        let stamp = folder.join("installed");
        if !stamp.exists() {
            let succeed = |command: &mut Command| assert!(command.status().unwrap().success(), "{command:?} failed");
            succeed(Command::new("python3").args(["-m", "venv", "--clear"]).arg(&folder));
            succeed(Command::new(folder.join("bin/pip")).args([
                "install",
                "--quiet",
                &format!("hermes-agent=={VERSION}"),
            ]));
            File::create(stamp).unwrap();
        }
        folder
    })
}

/// Whether tests that need namespaces can run. If not, that is said loudly; under `CI=true` it is a failure.
pub fn can_isolate() -> bool {
    let works = Command::new("unshare").args(["-Urn", "true"]).output().is_ok_and(|output| output.status.success());
    if !works {
        assert!(std::env::var("CI").as_deref() != Ok("true"), "CI must allow user and network namespaces");
        // Written past the test harness, which would swallow it.
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        let _ = writeln!(std::io::stderr(), "\n*** SKIPPED {test}: `unshare -Urn` does not work here ***");
    }
    works
}

/// One model reply that calls a tool.
pub fn call(tool: &str, args: Value) -> Value {
    json!({"tool": tool, "args": args})
}

pub fn terminal(command: &str) -> Value {
    call("terminal", json!({"command": command}))
}

/// What each call of a conversation in the report returned to the model.
pub fn results(conversation: &Value) -> Vec<&str> {
    conversation["calls"].as_array().unwrap().iter().map(|call| call["result"].as_str().unwrap_or_default()).collect()
}

impl Owner {
    /// Plays a script, and returns the report. `drive.py` describes both.
    pub fn drive(&self, script: Value) -> Value {
        let file = self.write("~/.script.json", script.to_string());
        let driver = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/support/drive.py");
        let mut command = self.process(environment().join("bin/python"));
        let path = format!("{}:{}", self.env["PATH"], environment().join("bin").display());
        let output = command.arg("-B").arg(driver).arg(file).env("PATH", path).output().unwrap();
        let complaint = String::from_utf8_lossy(&output.stderr);
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("the driver gave no report: {complaint}"))
    }
}
