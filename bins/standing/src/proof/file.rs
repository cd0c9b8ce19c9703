//! File proofs: the owner's roots, the credential exclusions, and opening without following links.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Instant;

use guards::base::{secrets, sha256};
use guards::host::hermes::user_home;
use guards::reading::paths;
use nix::fcntl::{OFlag, open, openat};
use nix::sys::stat::Mode;
use sha2::{Digest, Sha256};

use super::recheck::{ProvedFile, Sought};
use super::{CONTENT_LIMIT, Comparison, Site, Unavailable};

const UNREADABLE: Unavailable = Unavailable(
    "The file is missing, unreadable or not a regular file. File proofs run on the machine that Standing runs on; from \
     a sandbox, use an http or command proof.",
);

/// The files that proofs may open.
pub struct Scope {
    /// Each as the owner spelled it, and with links followed.
    pub roots: Vec<PathBuf>,
    hermes_homes: Vec<PathBuf>,
    /// A workspace inside Hermes' home, such as a card's.
    exceptions: Vec<PathBuf>,
}

fn spellings(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    [path.to_owned()].into_iter().chain(path.canonicalize())
}

impl Scope {
    pub fn of(site: &Site<'_>) -> Result<Self, Unavailable> {
        let listed = &site.settings.file_proof_roots;
        let roots = if listed.is_empty() { site.workspace.as_slice() } else { listed };
        if roots.is_empty() {
            return Err(Unavailable("File proofs are off: the owner has set no workspace and no file_proof_roots."));
        }
        let hermes_homes: Vec<PathBuf> = site.profile.all().iter().flat_map(|each| spellings(each.home())).collect();
        let exceptions = (site.workspace.iter().flat_map(|workspace| spellings(workspace)))
            .filter(|workspace| !hermes_homes.iter().any(|home| home.starts_with(workspace)))
            .collect();
        Ok(Self { roots: roots.iter().flat_map(|root| spellings(root)).collect(), hermes_homes, exceptions })
    }

    pub fn admit(&self, path: &Path) -> Result<(), Unavailable> {
        let is_in = |folders: &[PathBuf]| folders.iter().any(|folder| path.starts_with(folder));
        if !is_in(&self.roots) {
            return Err(Unavailable(
                "The path is outside the owner's file_proof_roots or workspace. File proofs run on the machine that \
                 Standing runs on; from a sandbox, use an http or command proof.",
            ));
        }
        if is_credential(path) || (is_in(&self.hermes_homes) && !is_in(&self.exceptions)) {
            return Err(Unavailable("The path may hold credentials or Hermes' own files, which no proof opens."));
        }
        Ok(())
    }
}

/// Wider than what other guards take for a credential: a proof's yes or no could spell a secret out.
fn is_credential(path: &Path) -> bool {
    let below_home = path.strip_prefix(user_home()).unwrap_or(path).to_string_lossy().to_lowercase();
    let is_excluded = |name: &str| {
        matches!(name, "auth.json" | ".netrc" | ".npmrc" | ".pypirc" | ".ssh" | ".aws" | ".gnupg")
            || ["credentials", "keychain"].iter().any(|part| name.contains(part))
            || [".pem", ".key"].iter().any(|ending| name.ends_with(ending))
            || ["id_", ".env"].iter().any(|start| name.starts_with(start))
    };
    below_home.split('/').any(is_excluded) || below_home.contains(".config/gcloud") || secrets::is_credential_path(path)
}

pub fn requested(target: &str, directory: &Path) -> PathBuf {
    paths::tidy(&paths::absolute(target, directory, &user_home()))
}

/// Opens a resolved path one held folder at a time, so that a link swapped in after the check is refused.
pub fn open_resolved(path: &Path) -> io::Result<File> {
    #[cfg(target_os = "linux")]
    const PASSING: OFlag = OFlag::O_PATH;
    #[cfg(not(target_os = "linux"))]
    const PASSING: OFlag = OFlag::O_RDONLY;
    let guarded = OFlag::O_NOFOLLOW | OFlag::O_CLOEXEC;
    // Opening a device can itself have an effect, so look first.
    let (Some(parent), Some(name), true) = (path.parent(), path.file_name(), path.symlink_metadata()?.is_file()) else {
        return Err(io::ErrorKind::InvalidInput.into());
    };
    let mut folder = open("/", PASSING | OFlag::O_DIRECTORY | guarded, Mode::empty())?;
    for part in parent.iter().skip(1) {
        folder = openat(&folder, part, PASSING | OFlag::O_DIRECTORY | guarded, Mode::empty())?;
    }
    let file = File::from(openat(&folder, name, OFlag::O_RDONLY | OFlag::O_NONBLOCK | guarded, Mode::empty())?);
    if file.metadata()?.is_file() { Ok(file) } else { Err(io::ErrorKind::InvalidInput.into()) }
}

/// The part of a file that is searched.
pub fn head(file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(CONTENT_LIMIT).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn hash(mut file: File, deadline: Instant) -> io::Result<String> {
    let (mut hasher, mut buffer) = (Sha256::new(), vec![0; 256 * 1024]);
    while Instant::now() < deadline {
        match file.read(&mut buffer)? {
            0 => return Ok(sha256::finish(hasher)),
            length => hasher.update(&buffer[..length]),
        }
    }
    Err(io::ErrorKind::TimedOut.into())
}

/// The digest that an expectation spells, if it is one.
fn expected_digest(expect: &str) -> Result<Option<String>, Unavailable> {
    let expect = expect.trim().to_ascii_lowercase();
    let digits = expect.strip_prefix("sha256:");
    let hex = digits.unwrap_or(&expect);
    match (hex.len() == 64 && hex.bytes().all(|digit| digit.is_ascii_hexdigit()), digits) {
        (true, _) => Ok(Some(hex.to_owned())),
        (false, Some(_)) => Err(Unavailable("After `sha256:` the request needs 64 hexadecimal digits.")),
        (false, None) => Ok(None),
    }
}

pub fn check(target: &str, expect: &str, site: &Site<'_>) -> Result<Comparison, Unavailable> {
    let (scope, wanted) = (Scope::of(site)?, expected_digest(expect)?);
    let requested = requested(target, &site.directory);
    scope.admit(&requested)?;
    let resolved = requested.canonicalize().map_err(|_| UNREADABLE)?;
    scope.admit(&resolved)?;
    let file = open_resolved(&resolved).map_err(|_| UNREADABLE)?;
    let Some(wanted) = wanted else {
        return Ok(match Comparison::of_search(&head(file).map_err(|_| UNREADABLE)?, expect) {
            Comparison::Match { content, .. } => Comparison::Match {
                content,
                proved_file: Some(ProvedFile::new(&resolved, Sought::text(expect.as_bytes()))),
            },
            mismatch => mismatch,
        });
    };
    let found = hash(file, Instant::now() + site.settings.proof_timeout)
        .map_err(|_| Unavailable("The file could not be read to its end within proof_timeout."))?;
    Ok(match found == wanted {
        true => {
            Comparison::Match { content: found, proved_file: Some(ProvedFile::new(&resolved, Sought::Digest(wanted))) }
        }
        false => Comparison::Mismatch("The check ran, and the file has another SHA-256."),
    })
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn a_link_swapped_in_after_resolution_is_not_followed() {
        let scratch = tempfile::tempdir().unwrap();
        let root = scratch.path().canonicalize().unwrap();
        std::fs::create_dir(root.join("real")).unwrap();
        std::fs::write(root.join("real/file"), "text").unwrap();
        symlink(root.join("real"), root.join("parent")).unwrap();
        symlink(root.join("real/file"), root.join("leaf")).unwrap();
        assert!(open_resolved(&root.join("real/file")).is_ok());
        assert!(open_resolved(&root.join("parent/file")).is_err());
        assert!(open_resolved(&root.join("leaf")).is_err());
    }
}
