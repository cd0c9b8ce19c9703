//! Conditions that work depends on, written as `exists:PATH`, `absent:PATH`, `tool:NAME`, `env:NAME` or `branch:NAME`.

use std::path::Path;

use anyhow::Result;
use guards::base::problem::usage;
use guards::base::{files, secrets};

use crate::continuity::locate;

/// Whether a condition holds now. Nothing is run, and no variable's value is looked at.
pub fn holds(condition: &str, scope: &Path, branch: Option<&str>) -> Result<bool> {
    let is_plain = |name: &str| !name.is_empty() && name.len() < 1024 && secrets::find(name).is_empty();
    match condition.split_once(':').filter(|(_, name)| is_plain(name)) {
        Some(("exists", path)) => Ok(locate(path, scope).exists()),
        Some(("absent", path)) => Ok(!locate(path, scope).exists()),
        Some(("tool", name)) => Ok(files::find_on_path(name).is_some()),
        Some(("env", name)) if !name.contains('=') => Ok(std::env::vars_os().any(|(known, _)| known == name)),
        Some(("branch", name)) => Ok(branch == Some(name)),
        _ => Err(usage(
            format!("'{condition}' is not a precondition"),
            "Write exists:PATH, absent:PATH, tool:NAME, env:NAME or branch:NAME.",
        )),
    }
}
