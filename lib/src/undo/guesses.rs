//! What a step may change, where the reader only knows which paths it mentions.

use std::path::{Path, PathBuf};

use crate::reading::{Kind, Place, World, paths};
use crate::stakes::region::{Reach, Region};

/// More than this many are the words of a program, and not a list of files.
const MOST_NAMES: usize = 100;

/// Adds the regions that are worth keeping for a place that is only mentioned. `directory` is where the step runs.
pub(super) fn gather(place: &Place, directory: Option<&Path>, world: &World, regions: &mut Vec<Region>) {
    match place {
        Place::Exact(path) => regions.extend(around(path, world)),
        Place::Unknown { near, names } => {
            for place in near {
                gather(place, directory, world, regions);
            }
            let Some(directory) = directory else { return };
            for name in names.iter().filter(|name| name.contains('/')).take(MOST_NAMES) {
                regions.extend(around(&world.resolve(&paths::absolute(name, directory, world.home()), true), world));
            }
        }
        _ => {
            Region::gather(place, world, regions);
        }
    }
}

fn around(path: &Path, world: &World) -> Option<Region> {
    match world.kind(path) {
        Kind::Directory => path.parent().map(|_| Region::tree(path)),
        Kind::Missing => as_glob(path).or_else(|| looks_like_a_file(path, world).then(|| Region::entry(path))),
        _ => Some(Region::entry(path)),
    }
}

/// Any word may be a name, and most that are not there never will be.
fn looks_like_a_file(path: &Path, world: &World) -> bool {
    path.extension().is_some() && path.parent().is_some_and(|folder| world.kind(folder) == Kind::Directory)
}

/// Code expands a pattern by itself.
fn as_glob(path: &Path) -> Option<Region> {
    let root: PathBuf = path.iter().take_while(|part| !part.as_encoded_bytes().contains(&b'*')).collect();
    let pattern = path.strip_prefix(&root).ok()?.to_str().filter(|pattern| !pattern.is_empty())?.to_owned();
    Some(Region { root, reach: Reach::Matching { pattern, deep: true } })
}
