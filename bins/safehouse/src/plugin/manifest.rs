//! `plugin.yaml`, read as Hermes reads it.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use guards::base::files;
use guards::host::hermes::{config, yaml};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Contents;

pub const FILE_NAMES: [&str; 2] = ["plugin.yaml", "plugin.yml"];
/// The groups of entry points that make a package a plugin. The last is a spelling that only some packages use.
pub const ENTRY_GROUPS: [&str; 3] = ["hermes_agent.plugins", "hermes_agent.memory_providers", "hermes.memory_provider"];
const SIZE_LIMIT: usize = 256 << 10;
const VARIABLE_LIMIT: usize = 64;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Manifest {
    pub name: String,
    pub version: String,
    pub kind: String,
    pub requires_env: Vec<String>,
    #[serde(default)]
    pub optional_env: Vec<String>,
    /// The Python packages that it says it needs.
    #[serde(skip)]
    pub dependencies: Vec<String>,
    /// `None` where the manifest has no such list, which Hermes allows.
    pub provides_tools: Option<Vec<String>>,
    pub provides_hooks: Option<Vec<String>>,
}

impl Manifest {
    /// The manifest in one of a plugin's folders, if there is one.
    pub fn of(contents: &Contents, folder: &Path, default_name: &str) -> Result<Option<Self>> {
        let file = FILE_NAMES.iter().find_map(|name| contents.files.get(&folder.join(name)));
        file.map(|file| Self::parse(&file.bytes, default_name).context("its plugin.yaml is malformed")).transpose()
    }

    /// The name of its folder in the trial.
    pub fn folder_name(&self) -> String {
        let is_plain = |letter: &char| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_');
        let name: String = self.name.chars().filter(is_plain).take(64).collect();
        if name.is_empty() { "plugin".to_owned() } else { name }
    }

    pub fn parse(bytes: &[u8], default_name: &str) -> Result<Self> {
        ensure!(bytes.len() <= SIZE_LIMIT, "it is larger than {} KiB", SIZE_LIMIT >> 10);
        let document = yaml::parse_loosely(&files::decode(bytes)?)?;
        ensure!(document.is_object() || document.is_null(), "it is not a mapping of keys to values");
        let text = |key: &str| config::names(&document[key]).into_iter().next();
        let list = |key: &str| {
            let name = |item: &Value| config::names(item.get("name").unwrap_or(item));
            let items = document[key].as_array().map_or(std::slice::from_ref(&document[key]), Vec::as_slice);
            (!document[key].is_null()).then(|| items.iter().flat_map(name).collect::<Vec<_>>())
        };
        let requires_env = list("requires_env").unwrap_or_default();
        ensure!(requires_env.len() <= VARIABLE_LIMIT, "requires_env has more than {VARIABLE_LIMIT} names");
        Ok(Self {
            name: text("name").unwrap_or_else(|| default_name.to_owned()),
            version: text("version").unwrap_or_default(),
            kind: text("kind").unwrap_or_else(|| "standalone".to_owned()),
            requires_env,
            optional_env: list("optional_env").unwrap_or_default(),
            dependencies: list("pip_dependencies").or_else(|| list("python_dependencies")).unwrap_or_default(),
            provides_tools: list("provides_tools"),
            provides_hooks: list("provides_hooks").or_else(|| list("hooks")),
        })
    }
}

/// The name of the first Hermes plugin in a package's `entry_points.txt`.
pub fn entry_point(text: &str) -> Option<String> {
    ENTRY_GROUPS.iter().find_map(|group| {
        let heading = format!("[{group}]");
        let section = text.lines().map(str::trim).skip_while(|line| *line != heading).skip(1);
        let mut entries = section.take_while(|line| !line.starts_with('[')).filter_map(|line| line.split_once('='));
        entries.next().map(|(name, _)| name.trim().to_owned())
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn variables_are_named_plainly_or_described() {
        let manifest = Manifest::parse(b"version: 1.5\nrequires_env: [A, {name: B, secret: true}]", "x").unwrap();
        assert_eq!((&*manifest.name, &*manifest.version), ("x", "1.5"));
        assert_eq!(manifest.requires_env, ["A", "B"]);
        assert_eq!(manifest.provides_tools, None);
    }

    proptest! {
        #![proptest_config(guards::seeded!(256))]

        #[test]
        fn any_text_is_read_or_refused(text in "(name|requires_env|hooks|: |- |\n|  |\\[|\\]|\\{|\\}|&a|\\*a|1|x){0,20}") {
            if let Ok(manifest) = Manifest::parse(text.as_bytes(), "folder") {
                prop_assert!(text.contains("name") || manifest.name == "folder");
            }
        }
    }
}
