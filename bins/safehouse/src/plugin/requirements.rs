//! The packages that a plugin says it needs.

use std::path::Path;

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
                lines.extend(project_dependencies(&text()).into_iter().map(str::to_owned));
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

/// The texts in the list `dependencies = [...]`.
fn project_dependencies(project: &str) -> Vec<&str> {
    let list = project.split_once("\ndependencies").and_then(|(_, rest)| rest.trim_start().strip_prefix('='));
    let (mut rest, mut items) = (list.and_then(|list| list.trim_start().strip_prefix('[')), Vec::new());
    while let Some(text) = rest.map(|text| text.trim_start_matches([',', ' ', '\t', '\r', '\n'])) {
        rest = match text.chars().next() {
            Some('#') => text.split_once('\n').map(|(_, after)| after),
            Some(quote @ ('"' | '\'')) => text[1..].split_once(quote).map(|(item, after)| {
                items.push(item);
                after
            }),
            _ => None,
        };
    }
    items
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_projects_list_ends_at_its_bracket() {
        let project =
            "[project]\ndependencies = [\n  \"moon[all]>=2\", # it's \"needed\"\n  'sun',\n]\nkeywords = [\"tide\"]";
        assert_eq!(project_dependencies(project), ["moon[all]>=2", "sun"]);
        assert!(project_dependencies("[project]\ndependencies = []\nname = \"tides\"").is_empty());
    }
}
