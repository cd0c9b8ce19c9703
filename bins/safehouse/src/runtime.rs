//! Which Hermes a trial uses: the one that the owner names, or else the installed one.

use std::env;
use std::path::PathBuf;

use anyhow::Result;
use guards::base::files;
use guards::base::problem::problem;
use guards::host::hermes::Profile;
pub use guards::host::hermes::runtime::Runtime;
use guards::setup;

const PYTHON: &str = "SAFEHOUSE_HERMES_PYTHON";
const ROOT: &str = "SAFEHOUSE_HERMES_ROOT";
const SITE_PACKAGES: &str = "SAFEHOUSE_HERMES_SITE_PACKAGES";

pub const FIX: &str = "Put `hermes` on PATH, or set SAFEHOUSE_HERMES_PYTHON to the Python that Hermes is installed in.";

fn variable(name: &str) -> Option<PathBuf> {
    std::path::absolute(env::var_os(name)?).ok()
}

pub fn find(profile: &Profile) -> Result<Runtime> {
    let mut runtime = variable(PYTHON)
        .map(|python| Runtime::of_python(&python))
        .or_else(|| Runtime::of_checkout(&variable(ROOT)?, profile))
        .or_else(|| Runtime::of_checkout(&profile.checkout_dir(), profile))
        .or_else(|| Runtime::behind(&files::find_on_path("hermes")?, profile))
        .or_else(|| Runtime::behind(&setup::known_hermes(profile)?, profile))
        .ok_or_else(|| problem("Hermes was not found", FIX))?;
    if !files::is_executable(&runtime.python) {
        return Err(problem(format!("{} is not a program", runtime.python.display()), FIX));
    }
    if let Some(root) = variable(ROOT) {
        runtime = runtime.with_root(&root);
    }
    if let Some(named) = env::var_os(SITE_PACKAGES) {
        let folders = env::split_paths(&named).filter_map(|path| std::path::absolute(path).ok());
        runtime.site_packages = folders.filter(|path| path.is_dir()).collect();
    }
    Ok(runtime)
}
