//! The plugins that are on this machine already.

use std::path::Path;

use guards::base::files;
use guards::host::hermes::Profile;

use super::manifest::FILE_NAMES;
use super::{Manifest, Source, entry_point};
use crate::runtime::{self, Runtime};

const SMALL_FILE: u64 = 256 << 10;

pub struct Installed {
    /// The names by which Hermes knows it, the usual one first.
    pub names: Vec<String>,
    pub source: Source,
}

/// What the owner has added: folders in the profile, and packages beside Hermes. The guards' own bridge is left out.
pub fn added(profile: &Profile, runtime: Option<&Runtime>) -> Vec<Installed> {
    let mut found = in_folder(&profile.plugins_dir(), "");
    found.retain(|plugin| plugin.source.path() != profile.bridge_dir());
    for metadata in runtime.iter().flat_map(|runtime| &runtime.site_packages).flat_map(|site| files::children(site)) {
        let entries = files::read_text(&metadata.join("entry_points.txt"), SMALL_FILE).ok().flatten();
        if let Some(name) = entries.as_deref().and_then(entry_point) {
            found.push(Installed { names: vec![name], source: Source::Package(metadata) });
        }
    }
    found
}

/// Every plugin of that name. One that the owner added hides one that came with Hermes.
pub fn named(name: &str, profile: &Profile) -> Vec<Source> {
    let runtime = runtime::find(profile).ok();
    let matching = |plugins: Vec<Installed>| -> Vec<Source> {
        plugins
            .into_iter()
            .filter(|plugin| plugin.names.iter().any(|own| own == name))
            .map(|plugin| plugin.source)
            .collect()
    };
    let own = matching(added(profile, runtime.as_ref()));
    match runtime.and_then(|runtime| runtime.bundled_plugins()) {
        Some(bundled) if own.is_empty() => matching(in_folder(&bundled, "")),
        _ => own,
    }
}

/// Hermes looks in each folder, and one level further in those that are only a category.
fn in_folder(folder: &Path, category: &str) -> Vec<Installed> {
    let mut found = Vec::new();
    for child in files::children(folder) {
        let name = child.file_name().unwrap_or_default().to_string_lossy().into_owned();
        match FILE_NAMES.iter().map(|file| child.join(file)).find(|path| path.exists()) {
            Some(path) => {
                let manifest =
                    files::read_limited(&path, SMALL_FILE).ok().and_then(|bytes| Manifest::parse(&bytes, &name).ok());
                let names =
                    [format!("{category}{name}"), name].into_iter().chain(manifest.map(|manifest| manifest.name));
                found.push(Installed { names: names.collect(), source: Source::Folder(child) });
            }
            None if category.is_empty() => found.extend(in_folder(&child, &format!("{name}/"))),
            None => {}
        }
    }
    found
}
