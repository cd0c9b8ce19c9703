//! A plugin in a git repository, addressed as `hermes plugins install` addresses it.

use std::fs::File;
use std::os::unix::process::CommandExt;
use std::path::{Component, Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use guards::base::{files, text};
use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;
use tempfile::TempDir;
use walkdir::WalkDir;

const SCHEMES: [&str; 6] = ["https://", "http://", "ssh://", "git://", "file://", "git@"];
const GITHUB: &str = "https://github.com/";
const PATIENCE: Duration = Duration::from_secs(120);
const SIZE_LIMIT: u64 = 256 << 20;

#[derive(Debug, PartialEq)]
pub struct Address {
    url: String,
    /// The plugin's folder in the repository.
    folder: PathBuf,
}

/// A clone, which is deleted when this is dropped.
pub struct Checkout {
    pub plugin: PathBuf,
    _place: TempDir,
}

impl Address {
    /// `owner/repo[/folder]`, or a git URL with an optional `#folder`.
    pub fn parse(text: &str) -> Option<Self> {
        let (place, fragment) = text.split_once('#').unwrap_or((text, ""));
        let on_github = place.strip_prefix(GITHUB);
        let (url, folder) = if on_github.is_none() && SCHEMES.iter().any(|scheme| place.starts_with(scheme)) {
            place
                .split_once(".git/")
                .map_or((place.to_owned(), String::new()), |(url, folder)| (format!("{url}.git"), folder.to_owned()))
        } else {
            let parts: Vec<&str> = on_github.unwrap_or(place).trim_end_matches('/').split('/').collect();
            let [owner, repository, rest @ ..] = &parts[..] else { return None };
            if !is_name(owner, "-_") || !is_name(repository, "-_.") || repository.ends_with(".whl") {
                return None;
            }
            // A link to a folder on GitHub names a branch first. Hermes takes the default branch all the same.
            let rest = if on_github.is_some() && rest.first() == Some(&"tree") { rest.get(2..)? } else { rest };
            (format!("{GITHUB}{owner}/{}.git", repository.trim_end_matches(".git")), rest.join("/"))
        };
        let folder: PathBuf =
            [&folder, fragment].iter().flat_map(|part| part.split('/')).filter(|part| !part.is_empty()).collect();
        let is_inside = folder.components().all(|part| matches!(part, Component::Normal(_)));
        (is_inside && !url.contains(char::is_control)).then_some(Self { url, folder })
    }

    pub fn is_local(&self) -> bool {
        self.url.starts_with("file://")
    }

    /// The address without the user name and password that it may hold.
    pub fn shown(&self) -> String {
        let url = match self.login() {
            Some(login) => self.url.replacen(&format!("{login}@"), "", 1),
            None => self.url.clone(),
        };
        if self.folder.as_os_str().is_empty() { url } else { format!("{url}#{}", self.folder.display()) }
    }

    fn login(&self) -> Option<&str> {
        let authority = self.url.split_once("://")?.1.split('/').next()?;
        authority.rsplit_once('@').map(|(login, _)| login)
    }

    /// Clones the newest commit. Git runs nothing that comes with a repository, and submodules are left out.
    pub fn fetch(&self) -> Result<Checkout> {
        let place = tempfile::Builder::new().prefix("safehouse-").tempdir()?;
        let name =
            self.url.trim_end_matches('/').rsplit(['/', ':']).next().unwrap_or_default().trim_end_matches(".git");
        let clone = place.path().join("clone").join(if is_name(name, "-_.") { name } else { "plugin" });
        let complaints = place.path().join("complaints");
        let mut git = Command::new("git");
        git.args(["-c", "core.hooksPath=/dev/null", "clone", "--quiet", "--depth=1", "--no-recurse-submodules", "--"]);
        git.arg(&self.url).arg(&clone).current_dir(place.path()).process_group(0);
        git.envs([("GIT_TERMINAL_PROMPT", "0"), ("GIT_LFS_SKIP_SMUDGE", "1"), ("SSH_ASKPASS_REQUIRE", "force")]);
        git.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
        git.stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create(&complaints)?);
        let mut git = git.spawn().context("git cannot be started")?;
        let succeeded = wait_within_limits(&mut git, &clone).inspect_err(|_| {
            let _ = killpg(Pid::from_raw(git.id() as i32), Signal::SIGKILL);
            let _ = git.wait();
        })?;
        if !succeeded {
            let said = files::read_text(&complaints, 1 << 20)?.unwrap_or_default();
            let said = self.login().map_or_else(|| said.clone(), |login| said.replace(login, ""));
            bail!("git says: {}", text::excerpt(&said, 200));
        }
        let plugin = clone.join(&self.folder).canonicalize().ok().filter(|plugin| plugin.is_dir());
        let plugin = plugin.filter(|plugin| clone.canonicalize().is_ok_and(|top| plugin.starts_with(top)));
        let plugin = plugin.with_context(|| format!("it has no folder {}", self.folder.display()))?;
        Ok(Checkout { plugin, _place: place })
    }
}

fn is_name(text: &str, marks: &str) -> bool {
    text.starts_with(|letter: char| letter.is_ascii_alphanumeric())
        && text.chars().all(|letter| letter.is_ascii_alphanumeric() || marks.contains(letter))
}

/// Whether git succeeded.
fn wait_within_limits(git: &mut Child, clone: &Path) -> Result<bool> {
    const BLOCK: u64 = 4096;
    let started = Instant::now();
    loop {
        if let Some(status) = git.try_wait()? {
            return Ok(status.success());
        }
        let entries = WalkDir::new(clone).into_iter().flatten();
        let size: u64 = entries.filter_map(|entry| entry.metadata().ok()).map(|file| file.len().max(BLOCK)).sum();
        ensure!(size <= SIZE_LIMIT, "it is larger than {} MiB", SIZE_LIMIT >> 20);
        ensure!(started.elapsed() < PATIENCE, "it took more than {} seconds", PATIENCE.as_secs());
        std::thread::sleep(Duration::from_millis(50));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn addresses_are_read_as_hermes_reads_them() {
        for (text, shown) in [
            ("ada/tides", "https://github.com/ada/tides.git"),
            ("ada/tides/plugins/low", "https://github.com/ada/tides.git#plugins/low"),
            ("https://github.com/ada/tides/tree/main/low", "https://github.com/ada/tides.git#low"),
            ("https://ada:secret@git.example/tides.git/low", "https://git.example/tides.git#low"),
            ("git@git.example:ada/tides#low", "git@git.example:ada/tides#low"),
        ] {
            assert_eq!(Address::parse(text).unwrap().shown(), shown);
        }
        for text in ["tides", "./ada/tides", "/ada/tides", "dist/tides.whl", "ada/tides#../x", "ext::sh -c x/y", "-u/x"]
        {
            assert_eq!(Address::parse(text), None, "{text}");
        }
    }

    proptest! {
        #![proptest_config(guards::seeded!(256))]

        #[test]
        fn no_address_leads_out_of_its_clone(text in "(https://|file://|git@|a|-|/|\\.\\.|#|\\.git|tree|@){0,10}") {
            if let Some(address) = Address::parse(&text) {
                prop_assert!(SCHEMES.iter().any(|scheme| address.url.starts_with(scheme)));
                prop_assert!(address.folder.is_relative() && !address.folder.iter().any(|part| part == ".."));
            }
        }
    }
}
