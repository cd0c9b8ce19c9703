//! Modules that a plugin imports from beside its folder, as in a repository of several plugins.

use std::path::{Path, PathBuf};

use guards::host::hermes::user_home;

use super::manifest::FILE_NAMES;
use super::{Contents, Source};

const HEIGHT_LIMIT: usize = 4;

/// Adds the named modules that lie beside the plugin, and says whether any was new.
pub fn gather<'a>(source: &Source, modules: impl Iterator<Item = &'a str>, siblings: &mut Contents) -> bool {
    let Source::Folder(folder) = source else { return false };
    let (places, before) = (places(folder), siblings.files.len());
    for module in modules {
        let spellings = |place: &PathBuf| [place.join(module).join("__init__.py"), place.join(format!("{module}.py"))];
        let Some(file) = places.iter().flat_map(spellings).find(|file| file.is_file()) else { continue };
        let whole = file.parent().filter(|_| file.ends_with("__init__.py")).unwrap_or(&file);
        // A plugin is often named after the library that it needs.
        if FILE_NAMES.iter().any(|manifest| whole.join(manifest).exists())
            || folder.canonicalize().is_ok_and(|own| own.starts_with(whole))
        {
            continue;
        }
        // One that is refused, or is there already, is treated like any library that is missing.
        let _ = siblings.read_module(whole);
    }
    siblings.files.len() > before
}

/// The folders from the plugin's parent up to the top of its project, and never as far as the home folder.
fn places(folder: &Path) -> Vec<PathBuf> {
    let (Ok(folder), home) = (folder.canonicalize(), user_home()) else { return Vec::new() };
    let home = home.canonicalize().unwrap_or(home);
    let above: Vec<&Path> = folder.ancestors().take(HEIGHT_LIMIT + 1).take_while(|up| !home.starts_with(up)).collect();
    let is_top = |folder: &&Path| [".git", "pyproject.toml"].iter().any(|mark| folder.join(mark).exists());
    let height = above.iter().position(is_top).unwrap_or(1);
    above.into_iter().skip(1).take(height).flat_map(|place| [place.to_owned(), place.join("src")]).collect()
}
