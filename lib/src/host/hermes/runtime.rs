//! Finding the Python that Hermes runs on, and its code, without running anything.
//!
//! pip, pipx and uv put both in one virtual environment. The image has a checkout with a `.venv`. The installer has a
//! checkout with none: its environments lie in the home, and a record there names the current one.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{Profile, user_home};
use crate::base::files::{self, children};
use crate::base::sha256;
use crate::reading::paths;

const SMALL_FILE: u64 = 256 << 10;
/// Each script may hand over to another, and even to itself.
const LAUNCHER_LIMIT: usize = 8;
/// The package by which Hermes' code is known.
const CODE: &str = "hermes_cli";

pub struct Runtime {
    pub python: PathBuf,
    /// The source checkout, where Hermes is installed from one.
    pub root: Option<PathBuf>,
    pub site_packages: Vec<PathBuf>,
}

impl Runtime {
    pub fn of_python(python: &Path) -> Self {
        let python = paths::tidy(python);
        let prefix = prefix_of(&python);
        let site_packages = package_folders(prefix);
        let roots = [prefix.parent().map(Path::to_owned), editable_root(&site_packages)];
        Self { root: roots.into_iter().flatten().find(|root| holds_hermes(root)), python, site_packages }
    }

    pub fn of_checkout(root: &Path, profile: &Profile) -> Option<Self> {
        let own =
            || ["venv", ".venv", ""].map(|venv| root.join(venv)).into_iter().find(|venv| python_in(venv).exists());
        Some(Self::of_python(&python_in(&managed_environment(root, profile).or_else(own)?)).with_root(root))
    }

    /// What a `hermes` command leads to, through links and wrappers.
    pub fn behind(launcher: &Path, profile: &Profile) -> Option<Self> {
        let launchers = launchers_from(launcher);
        let mut above = launchers.iter().flat_map(|launcher| launcher.ancestors().skip(2).take(2));
        if let Some(root) = above.find(|root| holds_hermes(root) && managed_environment(root, profile).is_some()) {
            return Self::of_checkout(root, profile);
        }
        let mut found: Vec<Self> = launchers.iter().flat_map(|launcher| Self::named_by(launcher)).collect();
        // A `python` that merely lies beside a wrapper comes last.
        found.sort_by_key(|runtime| runtime.source().is_none());
        found.into_iter().next()
    }

    /// The Pythons that a script names or lies beside.
    fn named_by(launcher: &Path) -> Vec<Self> {
        let mut pythons = paths_in(launcher);
        pythons.retain(|path| is_named(path, "python"));
        pythons.push(launcher.with_file_name("python"));
        let with_own_packages = |python: &PathBuf| {
            let mut runtime = Self::of_python(python);
            // `pip install --user` puts Hermes beside its command, and not beside Python.
            if runtime.source().is_none() {
                let beside = package_folders(prefix_of(launcher)).into_iter().filter(|folder| holds_hermes(folder));
                runtime.site_packages.splice(..0, beside);
            }
            runtime
        };
        pythons.iter().filter(|python| files::is_executable(python)).map(with_own_packages).collect()
    }

    /// The same with the code of a checkout, if that is one.
    pub fn with_root(self, root: &Path) -> Self {
        if holds_hermes(root) { Self { root: Some(root.to_owned()), ..self } } else { self }
    }

    /// The folders in which Python is installed: the virtual environment, and whatever its links lead through.
    pub fn prefixes(&self) -> Vec<PathBuf> {
        let settings = small_text(&prefix_of(&self.python).join("pyvenv.cfg")).unwrap_or_default();
        let base =
            settings.lines().find_map(|line| line.strip_prefix("home = ")).map(|bin| Path::new(bin).join("python"));
        let prefixes = paths::link_chain(&self.python).chain(base).map(|python| prefix_of(&python).to_owned());
        prefixes.flat_map(|prefix| [fs::canonicalize(&prefix).ok(), Some(prefix)]).flatten().collect()
    }

    /// Where the plugins that come with Hermes are.
    pub fn bundled_plugins(&self) -> Option<PathBuf> {
        self.source().map(|folder| folder.join("plugins"))
    }

    fn source(&self) -> Option<&PathBuf> {
        self.root.iter().chain(&self.site_packages).find(|folder| holds_hermes(folder))
    }
}

/// The `hermes` command of the checkout that the installer puts in the home.
pub fn installers_launcher(profile: &Profile) -> Option<PathBuf> {
    let launchers = [".hermes/bin/hermes", "venv/bin/hermes"].map(|path| profile.checkout_dir().join(path));
    launchers.into_iter().find(|path| files::is_executable(path))
}

/// The environment that Hermes' package manager has chosen for a checkout.
fn managed_environment(root: &Path, profile: &Profile) -> Option<PathBuf> {
    let root = fs::canonicalize(root).ok()?;
    let key = &sha256::of(root.as_os_str().as_encoded_bytes())[..16];
    let homes = [profile.root().home().to_owned(), root.parent()?.to_owned(), user_home().join(".hermes")];
    homes.iter().find_map(|home| {
        let state = fs::canonicalize(home.join("installs").join(key)).ok()?;
        let facts: Value = serde_json::from_str(&small_text(&state.join("facts.json"))?).ok()?;
        let environment = fs::canonicalize(facts["packages"]["venv"]["environment"].as_str()?).ok()?;
        let generations = fs::canonicalize(state.join("environments")).ok()?;
        (environment.starts_with(generations) && python_in(&environment).exists()).then_some(environment)
    })
}

/// A command, and each `hermes` that it hands over to.
fn launchers_from(first: &Path) -> Vec<PathBuf> {
    let mut launchers: Vec<PathBuf> = fs::canonicalize(first).into_iter().collect();
    for index in 0..LAUNCHER_LIMIT {
        let Some(launcher) = launchers.get(index) else { break };
        for next in paths_in(launcher).into_iter().filter(|path| path.ends_with("bin/hermes")) {
            let real = fs::canonicalize(&next).ok();
            launchers.extend([Some(next), real].into_iter().flatten());
        }
    }
    launchers
}

/// The absolute paths that a script names as its interpreter, as words and as values of variables.
fn paths_in(script: &Path) -> Vec<PathBuf> {
    let text = small_text(script).unwrap_or_default();
    let words = text.trim_start_matches("#!").lines().flat_map(shlex::Shlex::new);
    let value = |word: String| match word.split_once('=') {
        Some((name, value)) if !name.contains('/') => PathBuf::from(value),
        _ => PathBuf::from(word),
    };
    words.map(value).filter(|path| path.is_absolute()).collect()
}

/// The checkout that `pip install -e` pointed at.
fn editable_root(site_packages: &[PathBuf]) -> Option<PathBuf> {
    let record =
        site_packages.iter().flat_map(|folder| children(folder)).find(|path| is_named(path, "hermes_agent-"))?;
    let origin: Value = serde_json::from_str(&small_text(&record.join("direct_url.json"))?).ok()?;
    let path = origin["url"].as_str()?.strip_prefix("file://").filter(|_| origin["dir_info"]["editable"] == true)?;
    Some(PathBuf::from(&*percent_encoding::percent_decode_str(path).decode_utf8().ok()?))
}

fn package_folders(prefix: &Path) -> Vec<PathBuf> {
    let versions = children(&prefix.join("lib"));
    let folders = versions.iter().flat_map(|version| ["site-packages", "dist-packages"].map(|name| version.join(name)));
    folders.filter(|folder| folder.is_dir()).collect()
}

fn holds_hermes(folder: &Path) -> bool {
    folder.join(CODE).is_dir()
}

fn python_in(environment: &Path) -> PathBuf {
    environment.join("bin/python")
}

fn prefix_of(program: &Path) -> &Path {
    program.ancestors().nth(2).unwrap_or(program)
}

fn is_named(path: &Path, start: &str) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(start))
}

fn small_text(path: &Path) -> Option<String> {
    files::read_text(path, SMALL_FILE).ok().flatten()
}
