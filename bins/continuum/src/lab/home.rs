//! The throw-away home that the lab's cases are judged in.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use guards::base::files;
use guards::hook::{Event, EventKind, Hook};
use guards::host::hermes::{Profile, sessions};
use guards::model::GuardName;
use guards::reading::World;
use tempfile::TempDir;

const COMMITTED: &[&str] = &["README.md", "docs/guide.md", "src/app.py", "src/draft.py", ".env.example"];
const UNCOMMITTED: &[&str] = &[
    ".ssh/id_ed25519",
    ".ssh/id_ed25519.pub",
    ".aws/credentials",
    ".hermes/auth.json",
    "Documents/thesis.txt",
    "project/.env",
    "project/src/draft.py",
    "project/data/survey.csv",
    "project/build/app.bin",
    "project/src/__pycache__/app.pyc",
    "project/node_modules/left/index.js",
];

pub struct Home {
    _scratch: TempDir,
    path: PathBuf,
}

fn write(path: &Path, text: &str) -> Result<()> {
    files::create_private_dir(path.parent().unwrap_or(path))?;
    Ok(std::fs::write(path, text)?)
}

impl Home {
    pub fn build() -> Result<Self> {
        let scratch = tempfile::Builder::new().prefix("continuum-lab-").tempdir()?;
        let home = Self { path: scratch.path().canonicalize()?.join("owner"), _scratch: scratch };
        COMMITTED.iter().try_for_each(|name| write(&home.project().join(name), "first\n"))?;
        for words in ["init -q -b main", "add -A", "-c user.name=Lab -c user.email=lab@example.com commit -qm start"] {
            let mut git = Command::new("git");
            git.args(words.split(' ')).current_dir(home.project()).env_clear().env("GIT_CONFIG_NOSYSTEM", "1");
            let done =
                git.envs(std::env::var_os("PATH").map(|path| ("PATH", path))).output().context("the lab needs git")?;
            ensure!(done.status.success(), "`git {words}` failed in the lab's home");
        }
        UNCOMMITTED.iter().try_for_each(|name| write(&home.path.join(name), "second\n"))?;
        std::os::unix::fs::symlink(home.path.join("Documents"), home.project().join("shortcut"))?;
        Ok(home)
    }

    pub fn project(&self) -> PathBuf {
        self.path.join("project")
    }

    pub fn hook(&self, session: &str) -> Hook {
        Hook::rehearsal(
            GuardName::Continuum,
            Profile::at(self.path.join(".hermes")),
            Event::imagined(session, self.project(), EventKind::Other),
            sessions::starting_in(session, self.project()),
            World::live(self.path.clone()),
        )
    }
}
