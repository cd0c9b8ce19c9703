//! Finding the installed Hermes, without running anything.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;
use guards::base::files;
use guards::base::problem::problem;
use guards::host::hermes::Profile;
use guards::reading::paths;

const PYTHON: &str = "SAFEHOUSE_HERMES_PYTHON";
const ROOT: &str = "SAFEHOUSE_HERMES_ROOT";
const SITE_PACKAGES: &str = "SAFEHOUSE_HERMES_SITE_PACKAGES";
const SMALL_FILE: u64 = 64 << 10;

pub const FIX: &str = "Put `hermes` on PATH, or set SAFEHOUSE_HERMES_PYTHON to the Python that Hermes is installed in.";

pub struct Runtime {
    pub python: PathBuf,
    /// The source checkout, where Hermes is installed from one.
    pub root: Option<PathBuf>,
    pub site_packages: Vec<PathBuf>,
}

fn variable(name: &str) -> Option<PathBuf> {
    std::path::absolute(env::var_os(name)?).ok()
}

fn small_text(path: &Path) -> Option<String> {
    files::read_text(path, SMALL_FILE).ok().flatten()
}

/// A folder's entries in order, or none if it cannot be listed.
pub fn children(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn is_named(path: &Path, start: &str) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(start))
}

impl Runtime {
    pub fn find(profile: &Profile) -> Result<Self> {
        let python_in = |root: PathBuf| {
            ["venv", ".venv", ""].map(|venv| root.join(venv).join("bin/python")).into_iter().find(|path| path.exists())
        };
        let python = variable(PYTHON)
            .or_else(|| python_in(variable(ROOT)?))
            .or_else(|| python_in(profile.root().home().join("hermes-agent")))
            .or_else(|| python_of(&files::find_on_path("hermes")?))
            .ok_or_else(|| problem("Hermes was not found", FIX))?;
        if !files::is_executable(&python) {
            return Err(problem(format!("{} is not a program", python.display()), FIX));
        }
        let python = paths::tidy(&python);
        let prefix = prefix_of(&python);
        let site_packages: Vec<PathBuf> = match env::var_os(SITE_PACKAGES) {
            Some(named) => env::split_paths(&named).filter_map(|path| std::path::absolute(path).ok()).collect(),
            None => children(&prefix.join("lib")).iter().map(|folder| folder.join("site-packages")).collect(),
        };
        let site_packages: Vec<PathBuf> = site_packages.into_iter().filter(|path| path.is_dir()).collect();
        let roots = [variable(ROOT), prefix.parent().map(Path::to_owned), editable_root(&site_packages)];
        let root = roots.into_iter().flatten().find(|root| root.join("hermes_cli").is_dir());
        Ok(Self { python, root, site_packages })
    }

    /// The folders in which Python is installed: the virtual environment, and whatever its links lead through.
    pub fn prefixes(&self) -> Vec<PathBuf> {
        let follow = |link: &PathBuf| Some(paths::tidy(&link.parent()?.join(fs::read_link(link).ok()?)));
        let hops = std::iter::successors(Some(self.python.clone()), follow).take(16);
        let settings = small_text(&prefix_of(&self.python).join("pyvenv.cfg")).unwrap_or_default();
        let base =
            settings.lines().find_map(|line| line.strip_prefix("home = ")).map(|bin| Path::new(bin).join("python"));
        let prefixes = hops.chain(base).map(|python| prefix_of(&python).to_owned());
        prefixes.flat_map(|prefix| [fs::canonicalize(&prefix).ok(), Some(prefix)]).flatten().collect()
    }

    /// Where the plugins that come with Hermes are.
    pub fn bundled_plugins(&self) -> Option<PathBuf> {
        let source = self.root.iter().chain(&self.site_packages).find(|folder| folder.join("hermes_cli").is_dir());
        source.map(|folder| folder.join("plugins"))
    }
}

fn prefix_of(python: &Path) -> &Path {
    python.ancestors().nth(2).unwrap_or(python)
}

/// The Python behind the `hermes` command, which is a script in a virtual environment or a wrapper that names one.
fn python_of(launcher: &Path) -> Option<PathBuf> {
    let launcher = fs::canonicalize(launcher).ok()?;
    let script = small_text(&launcher).unwrap_or_default();
    let words = script.split(|letter: char| letter.is_whitespace() || "\"'!".contains(letter)).map(Path::new);
    let named = words.filter(|word| word.is_absolute()).filter_map(|word| match word {
        _ if is_named(word, "python") => Some(word.to_owned()),
        _ if word.ends_with("bin/hermes") => Some(word.with_file_name("python")),
        _ => None,
    });
    named.chain([launcher.with_file_name("python")]).find(|python| files::is_executable(python))
}

/// The checkout that `pip install -e` pointed at.
fn editable_root(site_packages: &[PathBuf]) -> Option<PathBuf> {
    let record =
        site_packages.iter().flat_map(|folder| children(folder)).find(|path| is_named(path, "hermes_agent-"))?;
    let origin: serde_json::Value = serde_json::from_str(&small_text(&record.join("direct_url.json"))?).ok()?;
    origin["url"]
        .as_str()?
        .strip_prefix("file://")
        .filter(|_| origin["dir_info"]["editable"] == true)
        .map(PathBuf::from)
}
