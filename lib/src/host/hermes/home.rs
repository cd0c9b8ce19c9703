//! Hermes profiles, and where their files are.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;

use crate::base::lookup;
use crate::base::problem::problem;
use crate::model::GuardName;

const DEFAULT: &str = "default";

/// The name of the plugin that `setup` installs.
pub(crate) const BRIDGE: &str = "hermes-guards";

/// Below a Hermes home, what Hermes runs by itself.
pub const SELF_STARTING_FILES: &[&str] = &["plugins", "hooks", "cron/jobs.json"];

/// Below a Hermes home, who the agent is and whom it serves.
pub const IDENTITY_FILES: &[&str] = &["SOUL.md", ".env", "auth.json", "state.db", "pairing", "hermes-agent"];

/// The owner's home folder.
pub fn user_home() -> PathBuf {
    let named = env::var_os("HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
    named.or_else(lookup::account_home).filter(|home| home.is_absolute()).unwrap_or_else(|| PathBuf::from("/"))
}

/// Whether a path is in the folder that Hermes gives the agent as `TMPDIR`, in any of the owner's profiles.
pub fn is_in_scratch_folder(path: &Path) -> bool {
    let folders = path.ancestors().filter(|folder| folder.ends_with("cache/scratch"));
    folders.filter_map(|folder| folder.ancestors().nth(2)).any(|home| {
        let (found, own) = (Profile::at(home).root().home, Profile::current().root().home);
        found == own || fs::canonicalize(own).is_ok_and(|real| real == found)
    })
}

/// One Hermes home: the root one, or a named profile below it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    name: String,
    home: PathBuf,
}

impl Profile {
    pub fn at(home: impl Into<PathBuf>) -> Self {
        let home: PathBuf = home.into().components().collect();
        let name = home.file_name().filter(|_| home.parent().is_some_and(|parent| parent.ends_with("profiles")));
        Self { name: name.map_or(DEFAULT.into(), |name| name.to_string_lossy().into_owned()), home }
    }

    /// The profile that the environment names.
    pub fn current() -> Self {
        let named = env::var_os("HERMES_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
        let home = named.unwrap_or_else(|| PathBuf::from("~/.hermes"));
        let home = home.strip_prefix("~").map_or_else(|_| home.clone(), |rest| user_home().join(rest));
        Self::at(std::path::absolute(&home).unwrap_or(home))
    }

    /// Another of the same owner's profiles.
    pub fn sibling(&self, name: &str) -> Result<Self> {
        if name == self.name {
            return Ok(self.clone());
        }
        let all = self.all();
        let names = all.iter().map(Self::name).collect::<Vec<_>>().join(", ");
        (all.iter().find(|profile| profile.name == name).cloned()).ok_or_else(|| {
            problem(format!("there is no profile named '{name}'"), format!("The profiles are: {names}."))
        })
    }

    /// The same for a stored name, whose profile may have gone since.
    pub fn sibling_or_self(&self, name: &str) -> Self {
        self.sibling(name).unwrap_or_else(|_| self.clone())
    }

    /// The default profile, whose home holds the others.
    pub fn root(&self) -> Self {
        let is_named = self.home.parent().is_some_and(|parent| parent.ends_with("profiles"));
        self.home.ancestors().nth(2).filter(|_| is_named).map_or_else(|| self.clone(), Self::at)
    }

    /// All of the owner's profiles, the default one first.
    pub fn all(&self) -> Vec<Self> {
        let root = self.root();
        let mut named: Vec<Self> = (fs::read_dir(root.home.join("profiles")).into_iter().flatten().flatten())
            .map(|entry| Self::at(entry.path()))
            .filter(|profile| profile.home.is_dir() && !profile.name.starts_with('.'))
            .collect();
        named.sort_by(|left, right| left.name.cmp(&right.name));
        named.insert(0, root);
        named
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn home(&self) -> &Path {
        &self.home
    }

    /// The words that select this profile on a command line, for hints: nothing, or " -p NAME".
    pub fn flag(&self) -> String {
        if self.name == DEFAULT { String::new() } else { format!(" -p {}", self.name) }
    }

    /// Where the guards keep their state.
    pub fn guards_dir(&self) -> PathBuf {
        self.home.join("guards")
    }

    /// Where `setup` keeps copies of the binaries, if it has to. All profiles share them.
    pub fn binaries_dir(&self) -> PathBuf {
        self.root().guards_dir().join("bin")
    }

    /// Where Hermes' installer puts its code.
    pub fn checkout_dir(&self) -> PathBuf {
        self.root().home.join("hermes-agent")
    }

    pub fn store_path(&self, guard: GuardName) -> PathBuf {
        self.guards_dir().join(format!("{guard}.db"))
    }

    /// The session journal and the request queue, which all profiles share.
    pub fn journal_path(&self) -> PathBuf {
        self.root().guards_dir().join("journal.db")
    }

    /// Whether Hermes or its owner has left anything here. A mistyped `HERMES_HOME` has nothing.
    pub(crate) fn shows_use(&self) -> bool {
        self.config_path().exists() || IDENTITY_FILES.iter().any(|name| self.home.join(name).exists())
    }

    pub fn config_path(&self) -> PathBuf {
        self.home.join("config.yaml")
    }

    /// The guards' part of `config.yaml` as it last could be read.
    pub fn good_config_path(&self) -> PathBuf {
        self.home.join("config.yaml.guards-good")
    }

    /// Hermes runs a shell hook only if it is listed here.
    pub fn consent_path(&self) -> PathBuf {
        self.home.join("shell-hooks-allowlist.json")
    }

    pub fn plugins_dir(&self) -> PathBuf {
        self.home.join("plugins")
    }

    pub fn bridge_dir(&self) -> PathBuf {
        self.plugins_dir().join(BRIDGE)
    }

    pub fn skills_dir(&self) -> PathBuf {
        self.home.join("skills")
    }

    pub fn memories_dir(&self) -> PathBuf {
        self.home.join("memories")
    }

    /// Hermes' own record of sessions and messages.
    pub fn history_path(&self) -> PathBuf {
        self.home.join("state.db")
    }

    pub fn cron_jobs_path(&self) -> PathBuf {
        self.home.join("cron/jobs.json")
    }
}
