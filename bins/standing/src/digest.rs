//! The hashes that the ledger keeps in place of targets, expectations and output.

use std::path::Path;

use sha2::{Digest, Sha256};

pub fn hex(hasher: Sha256) -> String {
    hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    hex(Sha256::new_with_prefix(bytes))
}

pub fn of_path(path: &Path) -> String {
    guards::text::fingerprint([&*path.to_string_lossy()])
}

/// The hashes of a path and of every folder above it, the path's own first.
pub fn trail(path: &Path) -> Vec<String> {
    path.ancestors().map(of_path).collect()
}
