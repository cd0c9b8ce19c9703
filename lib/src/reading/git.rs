//! What is checked out in a work tree, what git could and could not restore there, and what a push would take.

use std::ffi::OsStr;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

/// A repository that takes longer than this to examine is treated as unknown.
const PATIENCE: Duration = Duration::from_secs(3);
const OUTPUT_LIMIT: u64 = 16 * 1024 * 1024;

/// What is checked out. It is read from the repository's files, so git need not be installed and runs no hook.
pub struct GitHead {
    folder: PathBuf,
    /// `ref: NAME`, or a commit.
    text: String,
}

impl GitHead {
    /// `root` is the top of the work tree, and `read` gives a file's text.
    pub fn of(root: &Path, read: impl Fn(&Path) -> Option<String>) -> Option<Self> {
        // In a linked work tree `.git` is a file that names the real folder.
        let pointer = read(&root.join(".git"));
        let folder =
            root.join(pointer.as_deref().and_then(|text| text.strip_prefix("gitdir:")).map_or(".git", str::trim));
        Some(Self { text: read(&folder.join("HEAD"))?.trim().to_owned(), folder })
    }

    /// `None` on a detached head.
    pub fn branch(&self) -> Option<&str> {
        self.text.strip_prefix("ref: refs/heads/")
    }

    /// `None` before the first commit.
    pub fn commit(&self, read: impl Fn(&Path) -> Option<String>) -> Option<String> {
        let is_hash = |commit: &String| commit.len() <= 64 && commit.bytes().all(|byte| byte.is_ascii_hexdigit());
        let Some(reference) = self.text.strip_prefix("ref: ") else { return Some(self.text.clone()).filter(is_hash) };
        // A linked work tree's branches are kept in the main one.
        let shared = self.folder.join(read(&self.folder.join("commondir")).unwrap_or_default().trim());
        let packed = || {
            let lines = read(&shared.join("packed-refs"))?;
            lines.lines().find_map(|line| Some(line.strip_suffix(reference)?.strip_suffix(' ')?.to_owned()))
        };
        read(&shared.join(reference)).map(|text| text.trim().to_owned()).or_else(packed).filter(is_hash)
    }
}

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
        let printed = git_status(root, &["--ignored=matching", "--untracked-files=normal"])?;
        let mut status = Self { root: root.to_owned(), ..Self::default() };
        for (code, name) in String::from_utf8_lossy(&printed).split('\0').filter_map(|entry| entry.split_at_checked(3))
        {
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

/// The entries of `git status --porcelain -z` with these options. What has changed inside a submodule is left out.
pub fn git_status(folder: &Path, options: &[&str]) -> Option<Vec<u8>> {
    // A repository's own settings can name programs for git to start: a monitor, and filters for changed files.
    let filters = ask_git(folder, &["config", "--local", "--includes", "--name-only", "--get-regexp", r"^filter\."])
        .unwrap_or_default();
    let overrides: Vec<String> = filters.lines().map(|key| format!("{key}=")).collect();
    let mut args = vec!["--no-optional-locks", "-c", "core.fsmonitor=false"];
    args.extend(overrides.iter().flat_map(|setting| ["-c", setting]));
    args.extend(["status", "--porcelain", "-z", "--no-renames", "--ignore-submodules=dirty"]);
    args.extend(options);
    git_output(folder, &args, OUTPUT_LIMIT)
}

/// A file's text in the last commit.
pub fn committed_text(file: &Path) -> Option<String> {
    ask_git(file.parent()?, &["cat-file", "blob", &format!("HEAD:./{}", file.file_name()?.to_str()?)])
}

/// When a file was last committed, in seconds since 1970, if it is still as it was then.
pub fn committed_at(file: &Path) -> Option<i64> {
    let bytes = crate::base::files::read_limited(file, OUTPUT_LIMIT).ok()?;
    committed_text(file).filter(|text| *text == String::from_utf8_lossy(&bytes))?;
    let name = file.file_name()?.to_str()?;
    let args = ["--literal-pathspecs", "log", "-1", "--no-show-signature", "--format=%ct", "--", name];
    ask_git(file.parent()?, &args)?.trim().parse().ok()
}

/// The lines that each file gains in the commits that `source` has and a remote is not known to have, the newest
/// commits first. A line that a later commit takes out again is pushed all the same.
pub fn unpushed_additions(root: &Path, source: &str, remote: &str, bytes: usize) -> Vec<(PathBuf, String)> {
    let known = format!("--remotes={remote}");
    // A repository's own settings can name programs that show a difference, or check a signature.
    let mut args = vec!["-c", "core.quotePath=false", "log", "--no-ext-diff", "--no-textconv", "--no-show-signature"];
    args.extend(["--patch", "--unified=0", "--no-color", "--no-prefix", "--root", "--format=", "--max-count=200"]);
    args.extend(["--not", &known, "--not"]);
    let several = format!("--glob={source}");
    args.extend(if source.ends_with('*') { vec![&*several] } else { vec!["--end-of-options", source] });
    args.push("--");
    let Some((patch, _)) = run_up_to(root, &args, bytes as u64) else { return Vec::new() };
    let mut additions: Vec<(PathBuf, String)> = Vec::new();
    let mut is_in_header = false;
    for line in String::from_utf8_lossy(&patch).lines() {
        is_in_header = line.starts_with("diff ") || (is_in_header && !line.starts_with("@@"));
        if let Some(name) = line.strip_prefix("+++ ").filter(|_| is_in_header) {
            additions.push((root.join(name.trim_end_matches('\t').trim_matches('"')), String::new()));
        } else if let (Some(added), Some((_, text))) = (line.strip_prefix('+'), additions.last_mut()) {
            text.extend([added, "\n"]);
        }
    }
    additions
}

/// What a read-only git command prints, if it succeeds in time.
pub(crate) fn ask_git(root: &Path, args: &[&str]) -> Option<String> {
    Some(String::from_utf8_lossy(&git_output(root, args, OUTPUT_LIMIT)?).into_owned())
}

/// The same as bytes, if there are fewer than `limit`.
pub fn git_output(folder: &Path, args: &[impl AsRef<OsStr>], limit: u64) -> Option<Vec<u8>> {
    let (output, succeeded) = run_up_to(folder, args, limit)?;
    (succeeded && (output.len() as u64) < limit).then_some(output)
}

/// The start of what git prints, and whether it succeeded. It fails if it has more to say.
fn run_up_to(root: &Path, args: &[impl AsRef<OsStr>], bytes_wanted: u64) -> Option<(Vec<u8>, bool)> {
    let mut command = Command::new("git");
    command
        .arg("-C")
        .arg(root)
        .args(args)
        .env("GIT_NO_LAZY_FETCH", "1")
        .env_remove("GIT_DIR")
        .env_remove("GIT_WORK_TREE")
        .env_remove("GIT_INDEX_FILE");
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
    let stdout = child.stdout.take()?;
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        let _ = sender.send(stdout.take(bytes_wanted).read_to_end(&mut bytes).map(|_| bytes));
    });
    let output = receiver.recv_timeout(PATIENCE);
    if output.is_err() {
        let _ = child.kill();
    }
    let succeeded = child.wait().ok()?.success();
    Some((output.ok()?.ok()?, succeeded))
}
