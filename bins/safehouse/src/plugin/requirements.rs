//! The packages that a plugin says it needs.

use std::path::Path;

use toml::de::DeTable;

use super::{Plugin, is_metadata};

const LIMIT: usize = 20;
const NAME_LIMIT: usize = 60;

/// Names of packages other than Hermes. They hold only letters, digits and `-_.`.
pub struct Requirements {
    pub required: Vec<String>,
    /// Those of its extras.
    pub optional: Vec<String>,
}

impl Requirements {
    pub fn of(plugin: &Plugin) -> Self {
        let mut lines = plugin.manifest.dependencies.clone();
        for (path, file) in &plugin.contents.files {
            let text = || String::from_utf8_lossy(&file.bytes);
            if path == Path::new("requirements.txt") {
                lines.extend(text().lines().map(str::to_owned));
            } else if path == Path::new("pyproject.toml") {
                lines.extend(project_dependencies(&text()).unwrap_or_default());
            } else if is_metadata(path) && path.ends_with("METADATA") {
                lines.extend(text().lines().filter_map(|line| line.strip_prefix("Requires-Dist: ")).map(str::to_owned));
            }
        }
        let (optional, required): (Vec<_>, Vec<_>) = lines.into_iter().partition(|line| line.contains("extra =="));
        Self { required: names(&required), optional: names(&optional) }
    }
}

/// One spelling for a package and for a module that is named after it.
pub fn normalised(name: &str) -> String {
    name.to_ascii_lowercase().replace(['-', '.'], "_")
}

fn names(lines: &[String]) -> Vec<String> {
    let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || "-_.".contains(letter);
    let mut names: Vec<String> = Vec::new();
    // A package from an address may have the name of a stranger's in the index.
    for line in lines.iter().filter(|line| !line.contains("://")) {
        let name = line.split(|letter| !is_in_name(letter)).next().unwrap_or_default();
        let is_package = name.len() <= NAME_LIMIT && name.starts_with(char::is_alphanumeric);
        let is_new = !names.iter().any(|known| normalised(known) == normalised(name));
        if is_package && is_new && normalised(name) != "hermes_agent" && names.len() < LIMIT {
            names.push(name.to_owned());
        }
    }
    names
}

fn project_dependencies(text: &str) -> Option<Vec<String>> {
    let document = DeTable::parse(text).ok()?;
    let list = document.get_ref().get("project")?.get_ref().get("dependencies")?.get_ref().as_array()?;
    Some(list.iter().filter_map(|item| item.get_ref().as_str()).map(str::to_owned).collect())
}
