//! Where a call would run, and all that the reader is told of the host.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::Terminal;
use super::catalogue::Entry;
use crate::model::ToolCall;
use crate::model::action::Job;

pub struct Situation<'a> {
    pub host: &'static Host,
    /// The home of the host's profile.
    pub profile: &'a Path,
    /// Every directory that the terminal may be in.
    pub directories: &'a [PathBuf],
    /// Where the session began. File tools may resolve relative paths against it.
    pub start: &'a Path,
    /// Variables that earlier commands exported.
    pub exports: &'a BTreeMap<String, String>,
    /// Where the terminal and the file tools work, unless on this machine.
    pub terminal: Option<&'a Terminal>,
}

impl Situation<'_> {
    pub(super) fn folders(&self) -> Folders {
        (self.host.folders)(self.profile)
    }

    /// Those of all the owner's profiles.
    pub(super) fn all_folders(&self) -> Vec<Folders> {
        (self.host.profiles)(self.profile)
    }
}

/// Where one profile keeps things.
#[derive(Clone, Debug)]
pub struct Folders {
    pub name: String,
    pub home: PathBuf,
    /// Where a new skill goes.
    pub skills: PathBuf,
    pub memories: PathBuf,
    pub plugins: PathBuf,
    /// The scripts of jobs and webhooks.
    pub scripts: PathBuf,
    /// The file that lists scheduled jobs.
    pub jobs: PathBuf,
    /// The file that lists webhooks.
    pub webhooks: PathBuf,
}

/// A host, as data and functions. A path that a function is given is a profile's home, unless it says otherwise.
pub struct Host {
    pub folders: fn(&Path) -> Folders,
    pub profiles: fn(&Path) -> Vec<Folders>,
    /// Every folder in which skills are looked for, given also the owner's home folder.
    pub skill_roots: fn(&Path, &Path) -> Vec<PathBuf>,
    /// Whether showing a skill runs each ``!`command` `` in it.
    pub runs_inline_shell: fn(&Path) -> bool,
    /// What stands for a skill's folder in such a command.
    pub skill_folder_mark: &'static str,
    /// The files that a search without a glob looks into.
    pub searched_files: fn() -> &'static [&'static str],
    /// The jobs in the text of a list of jobs or webhooks.
    pub parse_jobs: fn(&str) -> Vec<Job>,
    /// A job that has only this schedule, and this word on where it reports to.
    pub timed_job: fn(&str, &str) -> Job,
    /// The program that runs a job's script, given the script.
    pub interpreter: fn(&Path) -> &'static str,
    /// The entries that the owner has added to the catalogue.
    pub catalogue: fn(&Path) -> &'static [Entry],
    pub library: ToolLibrary,
    pub controls: Controls,
}

/// The Python module through which code calls the host's tools.
pub struct ToolLibrary {
    pub module: &'static str,
    /// The dotted name of the function by which scripts find the profile's folder.
    pub home_function: &'static str,
    /// The names of a tool's positional parameters.
    pub parameters: fn(&str) -> &'static [&'static str],
    pub call: fn(&str, Value) -> ToolCall,
}

/// What a command can use to steer the host.
pub struct Controls {
    pub home_variable: &'static str,
    /// The variable that every process has which the agent started.
    pub agents_variable: &'static str,
    /// The variable that holds a worker's own card.
    pub card_variable: &'static str,
    /// The variable that holds the secret by which any setting can be changed.
    pub token_variable: &'static str,
    /// Whether a guard that is in force in the second profile is not in the first.
    pub is_less_guarded: fn(&Path, &Path) -> bool,
    /// The setting that chooses a runtime in which no hook fires.
    pub runtime_key: &'static str,
    /// The last parts of all the keys that can choose it.
    pub runtime_keys: &'static [&'static str],
    pub hookless_runtime: &'static str,
    /// Whether text for the host's prompt switches to that runtime.
    pub switches_runtime: fn(&str) -> bool,
}
