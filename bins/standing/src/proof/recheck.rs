//! Checking a file proof again from hashes alone, since neither its path nor its expected text is stored.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use guards::base::sha256;
use serde::{Deserialize, Serialize};

use super::file::{self, Scope};
use crate::digest;

/// The multiplier of the rolling checksum, which picks out the few places worth hashing.
const BASE: u32 = 16_777_619;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sought {
    Digest(String),
    Text { length: usize, checksum: u32, hash: String },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ProvedFile {
    trail: Vec<String>,
    sought: Sought,
}

pub enum Recheck {
    Holds,
    Changed(PathBuf),
    /// It was removed or moved, or proofs may no longer open it.
    Gone,
}

fn roll(checksum: u32, byte: u8) -> u32 {
    checksum.wrapping_mul(BASE).wrapping_add(byte.into())
}

impl Sought {
    pub fn text(bytes: &[u8]) -> Self {
        Self::Text { length: bytes.len(), checksum: bytes.iter().copied().fold(0, roll), hash: sha256::of(bytes) }
    }
}

/// A Rabin-Karp search for text that is known only by its length, checksum and hash.
fn contains(content: &[u8], length: usize, checksum: u32, hash: &str) -> bool {
    let leaving_weight = BASE.wrapping_pow(length as u32);
    let mut window = 0;
    content.iter().enumerate().any(|(index, byte)| {
        window = roll(window, *byte);
        if let Some(left) = index.checked_sub(length) {
            window = window.wrapping_sub(leaving_weight.wrapping_mul(content[left].into()));
        }
        let start = (index + 1).checked_sub(length).filter(|_| window == checksum);
        start.is_some_and(|start| sha256::of(&content[start..=index]) == hash)
    })
}

impl ProvedFile {
    pub fn new(resolved: &Path, sought: Sought) -> Self {
        Self { trail: digest::trail(resolved), sought }
    }

    /// Walks down from a root, at each folder taking the entry whose hash comes next on the trail.
    fn locate(&self, root: &Path) -> Option<PathBuf> {
        let depth = self.trail.iter().position(|hash| *hash == digest::of_path(root))?;
        self.trail[..depth].iter().rev().try_fold(root.to_owned(), |folder, next| {
            fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path()).find(|path| digest::of_path(path) == *next)
        })
    }

    pub fn recheck(&self, scope: &Scope, deadline: Instant) -> Recheck {
        let found = scope.roots.iter().find_map(|root| self.locate(root));
        let Some(path) = found.filter(|path| scope.admit(path).is_ok()) else { return Recheck::Gone };
        let holds = file::open_resolved(&path).and_then(|file| match &self.sought {
            Sought::Digest(wanted) => Ok(file::hash(file, deadline)? == *wanted),
            Sought::Text { length, checksum, hash } => Ok(contains(&file::head(file)?, *length, *checksum, hash)),
        });
        if holds.unwrap_or(false) { Recheck::Holds } else { Recheck::Changed(path) }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(guards::seeded!(256))]

        #[test]
        fn the_search_by_hash_agrees_with_a_plain_one(content in "[abé]{0,40}", wanted in "[abé]{1,5}") {
            let Sought::Text { length, checksum, hash } = Sought::text(wanted.as_bytes()) else { unreachable!() };
            prop_assert_eq!(contains(content.as_bytes(), length, checksum, &hash), content.contains(&wanted));
        }
    }
}
