//! The globs by which a copy or an archiver leaves files out.

use glob::{MatchOptions, Pattern};

use crate::reading::globs;

/// Further globs are not applied, which only claims more than happens.
const LIMIT: usize = 64;

struct Exclusion {
    pattern: Pattern,
    /// It must match from the top, and not just from some folder on.
    is_anchored: bool,
    only_folders: bool,
}

#[derive(Default)]
pub struct Exclusions {
    globs: Vec<Exclusion>,
    stars_cross_folders: bool,
}

impl Exclusions {
    /// `rsync`'s: a slash at the start anchors one, and a slash at the end means folders.
    pub fn of_copy<'g>(globs: impl Iterator<Item = &'g str>) -> Self {
        let compile = |glob: &str| Exclusion {
            pattern: globs::compile(glob.trim_matches('/')),
            is_anchored: glob.starts_with('/'),
            only_folders: glob.ends_with('/'),
        };
        Self { globs: globs.take(LIMIT).map(compile).collect(), stars_cross_folders: false }
    }

    /// An archiver's, in which `*` also matches slashes.
    pub fn of_archive<'g>(globs: impl Iterator<Item = &'g str>) -> Self {
        Self { stars_cross_folders: true, ..Self::of_copy(globs) }
    }

    /// Makes every one match from the top only.
    pub fn anchored(mut self) -> Self {
        for glob in &mut self.globs {
            glob.is_anchored = true;
        }
        self
    }

    pub fn is_empty(&self) -> bool {
        self.globs.is_empty()
    }

    /// Whether a path from the top of the copy or archive is left out, or lies in a folder that is.
    pub fn covers(&self, path: &str, is_folder: bool) -> bool {
        let options = MatchOptions { require_literal_separator: !self.stars_cross_folders, ..MatchOptions::new() };
        let path = path.trim_matches('/');
        let slashes = || path.match_indices('/').map(|(at, _)| at).take(LIMIT);
        self.globs.iter().any(|glob| {
            let ends = slashes().chain((is_folder || !glob.only_folders).then_some(path.len()));
            ends.into_iter().any(|end| {
                let inner = slashes().map(|at| at + 1).filter(|start| *start < end && !glob.is_anchored);
                [0].into_iter().chain(inner).any(|start| glob.pattern.matches_with(&path[start..end], options))
            })
        })
    }
}
