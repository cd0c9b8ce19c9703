//! What git could and could not restore in a work tree. Only policies ask this; the reader starts no program.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

/// A repository that takes longer than this to examine is treated as unknown.
const PATIENCE: Duration = Duration::from_secs(3);
const OUTPUT_LIMIT: u64 = 16 * 1024 * 1024;

/// Absolute paths. An untracked or ignored folder stands for all that is in it.
#[derive(Debug, Default)]
pub struct GitStatus {
    pub root: PathBuf,
    pub changed: Vec<PathBuf>,
    pub untracked: Vec<PathBuf>,
    pub ignored: Vec<PathBuf>,
}

impl GitStatus {
    pub(super) fn of(root: &Path) -> Option<Self> {
        // A repository's own settings can name programs for git to start: a monitor, and filters for changed files.
        let filters = run(root, &["config", "--local", "--includes", "--name-only", "--get-regexp", r"^filter\."])
            .unwrap_or_default();
        let overrides: Vec<String> = filters.lines().map(|key| format!("{key}=")).collect();
        let mut args = vec!["--no-optional-locks", "-c", "core.fsmonitor=false"];
        args.extend(overrides.iter().flat_map(|setting| ["-c", setting]));
        args.extend([
            "status",
            "--porcelain",
            "-z",
            "--no-renames",
            "--ignored=matching",
            "--untracked-files=normal",
            "--ignore-submodules=dirty",
        ]);
        let mut status = Self { root: root.to_owned(), ..Self::default() };
        for (code, name) in run(root, &args)?.split('\0').filter_map(|entry| entry.split_at_checked(3)) {
            let list = match code {
                "?? " => &mut status.untracked,
                "!! " => &mut status.ignored,
                _ => &mut status.changed,
            };
            list.push(root.join(name.trim_end_matches('/')));
        }
        Some(status)
    }

    /// The changed and untracked entries at, above or below a path: work that git has no copy of.
    pub fn uncommitted<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = &'a PathBuf> {
        self.changed
            .iter()
            .chain(&self.untracked)
            .filter(move |entry| entry.starts_with(path) || path.starts_with(entry))
    }
}

fn run(root: &Path, args: &[&str]) -> Option<String> {
    let mut command = Command::new("git");
    command
        .arg("-C")
        .arg(root)
        .args(args)
        .env_remove("GIT_DIR")
        .env_remove("GIT_WORK_TREE")
        .env_remove("GIT_INDEX_FILE");
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
    let stdout = child.stdout.take()?;
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        let _ = sender.send(stdout.take(OUTPUT_LIMIT).read_to_end(&mut bytes).map(|_| bytes));
    });
    let output = receiver.recv_timeout(PATIENCE);
    if output.is_err() {
        let _ = child.kill();
    }
    let succeeded = child.wait().ok()?.success();
    output.ok()?.ok().filter(|_| succeeded).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}
