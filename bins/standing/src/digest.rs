//! The hashes that the ledger keeps in place of paths.

use std::path::Path;

pub fn of_path(path: &Path) -> String {
    guards::base::text::fingerprint([&*path.to_string_lossy()])
}

/// The hashes of a path and of every folder above it, the path's own first.
pub fn trail(path: &Path) -> Vec<String> {
    path.ancestors().map(of_path).collect()
}
