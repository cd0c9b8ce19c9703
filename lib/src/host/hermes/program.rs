//! Running the `hermes` program itself, for `setup`, `doctor` and `allow`.

use std::fs::File;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};

use super::Profile;
use super::boards::Card;
use super::runtime::Runtime;
use crate::base::problem::problem;
use crate::base::{files, text};

/// Hermes takes several seconds to start on a small machine.
const PATIENCE: Duration = Duration::from_secs(90);

/// What `hermes hooks test` does, without the upkeep with which every `hermes` command starts.
const HOOKS_TEST: &str = "\
import sys, types
sys.path.insert(0, sys.argv[1])
from hermes_cli.hooks import hooks_command
hooks_command(types.SimpleNamespace(hooks_action='test', event='pre_tool_call', for_tool=None, payload_file=None))";

pub struct Hermes(PathBuf);

impl Hermes {
    /// The one that the owner named, or else the one on `PATH`.
    pub fn find(named: Option<&Path>) -> Result<Option<Self>> {
        let Some(named) = named else {
            return Ok(files::find_on_path("hermes").map(std::path::absolute).transpose()?.map(Self));
        };
        let found = Some(std::path::absolute(named)?).filter(|path| files::is_executable(path));
        match found.or_else(|| files::find_on_path(named.to_str()?)) {
            Some(path) => Ok(Some(Self(path))),
            None => {
                Err(problem(format!("{} is not a program", named.display()), "Give --hermes the path of `hermes`."))
            }
        }
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Fires a profile's `pre_tool_call` hooks for the terminal through Hermes' own dispatch, and returns what
    /// Hermes made of each answer.
    pub(crate) fn fire_hooks(&self, profile: &Profile, args: &Value) -> Result<Vec<String>> {
        let payload = tempfile::NamedTempFile::new()?;
        serde_json::to_writer(&payload, &json!({ "args": args }))?;
        let mut command = Command::new(&self.0);
        // Without a profile's name, Hermes would switch to the one that the owner last chose.
        command.args(["-p", profile.name(), "hooks", "test", "pre_tool_call", "--for-tool", "terminal"]);
        self.parsed_answers(command.arg("--payload-file").arg(payload.path()), profile)
    }

    fn parsed_answers(&self, command: &mut Command, profile: &Profile) -> Result<Vec<String>> {
        // A check must not be what sets off an update that Hermes still owes itself.
        command.env("HERMES_HOME", profile.home()).env("HERMES_DISABLE_LAZY_INSTALLS", "1");
        let output = run(command.current_dir(profile.home()))
            .with_context(|| format!("cannot run {} hooks test", self.0.display()))?;
        Ok(output.lines().filter_map(|line| line.trim_start().strip_prefix("parsed")).map(str::to_owned).collect())
    }

    /// Sends a blocked card back to its workers, with a comment that the next one reads.
    pub(crate) fn unblock(&self, profile: &Profile, card: &Card, comment: &str) -> Result<()> {
        let mut command = Command::new(&self.0);
        command.args(["-p", profile.name(), "kanban", &format!("--board={}", card.board), "unblock"]);
        command.args([&format!("--reason={comment}"), "--", &card.id]).env("HERMES_HOME", profile.home());
        run(&mut command).map(drop).with_context(|| format!("cannot run {} kanban unblock", self.0.display()))
    }

    /// Whether this Hermes honours a shell hook's `approve`. Older ones drop it and run the call.
    pub(crate) fn honours_approve(&self, owners: &Profile) -> Result<bool> {
        let scratch = tempfile::tempdir()?;
        let profile = Profile::at(scratch.path());
        let hook = json!({ "command": r#"echo '{"action": "approve", "message": "probe"}'"# });
        std::fs::write(profile.config_path(), json!({ "hooks": { "pre_tool_call": [hook] } }).to_string())?;
        let answers = match Runtime::behind(&self.0, owners) {
            // In a new home a checkout's launcher installs every dependency again, and rewrites the owner's commands.
            Some(Runtime { python, root: Some(root), .. }) => {
                self.parsed_answers(Command::new(python).args(["-I", "-B", "-c", HOOKS_TEST]).arg(root), &profile)?
            }
            _ => self.fire_hooks(&profile, &json!({ "command": "true" }))?,
        };
        Ok(answers.iter().any(|parsed| parsed.contains("approve")))
    }
}

/// A command's output, if it succeeds in time. It goes through a file, so that a child left behind cannot hold us up.
fn run(command: &mut Command) -> Result<String> {
    let mut output: File = tempfile::tempfile()?;
    let mut child = command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(output.try_clone()?).spawn()?;
    let started = Instant::now();
    let status = loop {
        if let Some(status) = child.try_wait()? {
            break status;
        }
        if started.elapsed() > PATIENCE {
            child.kill()?;
            child.wait()?;
            bail!("it gave no answer in {} seconds", PATIENCE.as_secs());
        }
        std::thread::sleep(Duration::from_millis(20));
    };
    let mut bytes = Vec::new();
    output.rewind()?;
    output.take(1024 * 1024).read_to_end(&mut bytes)?;
    let printed = String::from_utf8_lossy(&bytes).into_owned();
    if !status.success() {
        bail!("it ended with {status}: {}", text::excerpt(printed.trim_end().lines().last().unwrap_or_default(), 200));
    }
    Ok(printed)
}
