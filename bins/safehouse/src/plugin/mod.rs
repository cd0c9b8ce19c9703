//! Preflight: reading a plugin into memory, once, without running any of it.
//!
//! The digest, the static scan and the trial all use those same bytes.

mod contents;
pub mod installed;
mod manifest;
pub mod outline;
pub mod repository;
pub mod requirements;
pub mod scan;
pub mod siblings;
pub mod ways_out;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use guards::base::sha256;
use sha2::{Digest, Sha256};

pub use self::contents::Contents;
pub use self::manifest::{ENTRY_GROUPS, Manifest, entry_point};

/// What pip and uv write into a package's metadata. Without these, a wheel equals its installation.
const INSTALLERS_NOTES: [&str; 5] = ["RECORD", "INSTALLER", "REQUESTED", "direct_url.json", "uv_cache.json"];

/// Hermes knows these kinds by a word in their `__init__.py`, and they need no manifest.
const PROVIDER_MARKS: [&str; 4] = ["MemoryProvider", "register_memory_provider", "ContextEngine", "CronScheduler"];

/// Where a plugin's files come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Folder(PathBuf),
    Wheel(PathBuf),
    /// The `.dist-info` folder of a package that pip has installed.
    Package(PathBuf),
}

impl Source {
    pub fn at(path: &Path) -> Self {
        match path.extension().and_then(|ending| ending.to_str()) {
            Some("dist-info") => Self::Package(path.to_owned()),
            _ if path.is_dir() => Self::Folder(path.to_owned()),
            _ => Self::Wheel(path.to_owned()),
        }
    }

    pub fn path(&self) -> &Path {
        let (Self::Folder(path) | Self::Wheel(path) | Self::Package(path)) = self;
        path
    }
}

/// How Hermes comes to load a plugin.
pub enum Layout {
    /// As a folder in `plugins/`.
    Folder,
    /// From site-packages, by its entry point.
    EntryPoint,
    /// As this folder of a package that has no entry point.
    Packaged(PathBuf),
}

pub struct Plugin {
    pub manifest: Manifest,
    pub layout: Layout,
    pub contents: Contents,
    /// The SHA-256 of everything that decides what it does.
    pub digest: String,
}

impl Plugin {
    pub fn read(source: &Source) -> Result<Self> {
        let contents = Contents::read(source)?;
        let (layout, manifest) = match source {
            Source::Folder(folder) => (Layout::Folder, folder_manifest(&contents, folder)?),
            Source::Wheel(_) | Source::Package(_) => package_manifest(&contents)?,
        };
        Ok(Self { manifest, layout, digest: digest(&contents), contents })
    }
}

fn folder_manifest(contents: &Contents, folder: &Path) -> Result<Manifest> {
    let name = std::fs::canonicalize(folder)?.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let start = contents.files.get(Path::new("__init__.py")).map(|file| String::from_utf8_lossy(&file.bytes));
    let has_dashboard = contents.dashboards().any(|folder| folder.as_os_str().is_empty());
    let is_provider = start.as_ref().is_some_and(|source| PROVIDER_MARKS.iter().any(|mark| source.contains(mark)));
    match (Manifest::of(contents, Path::new(""), &name)?, contents.manifest_folder()) {
        (Some(manifest), _) if start.is_some() || has_dashboard => Ok(manifest),
        (None, None) if is_provider || has_dashboard => Ok(Manifest { name, ..Manifest::default() }),
        (Some(_), _) => bail!("it has no __init__.py, so Hermes cannot load it"),
        (None, Some(inner)) => bail!("it has no plugin.yaml of its own; try its folder {}", inner.display()),
        (None, None) if contents.files.contains_key(Path::new("plugin.json")) => {
            bail!("it is a portable plugin.json package, which cannot be given a trial")
        }
        (None, None) => bail!("it has no plugin.yaml"),
    }
}

fn package_manifest(contents: &Contents) -> Result<(Layout, Manifest)> {
    let declared = contents.files.iter().filter(|(path, _)| is_metadata(path) && path.ends_with("entry_points.txt"));
    let entry = declared.filter_map(|(_, file)| entry_point(&String::from_utf8_lossy(&file.bytes))).next();
    let folder = contents.manifest_folder();
    let found = folder.map(|folder| Manifest::of(contents, folder, &folder.to_string_lossy())).transpose()?.flatten();
    match entry {
        Some(name) => Ok((Layout::EntryPoint, Manifest { name, ..found.unwrap_or_default() })),
        None => (folder.map(|folder| Layout::Packaged(folder.to_owned())).zip(found))
            .context("it has neither a hermes_agent.plugins entry point nor a plugin.yaml"),
    }
}

fn is_metadata(path: &Path) -> bool {
    path.iter().next().is_some_and(|top| top.to_string_lossy().ends_with(".dist-info"))
}

fn digest(contents: &Contents) -> String {
    let mut hasher = Sha256::new();
    for (path, file) in contents.files.iter().chain(&contents.bytecode) {
        if !(is_metadata(path) && INSTALLERS_NOTES.iter().any(|name| path.ends_with(name))) {
            for field in [path.as_os_str().as_encoded_bytes(), &file.bytes] {
                hasher.update((field.len() as u64).to_le_bytes());
                hasher.update(field);
            }
        }
    }
    sha256::finish(hasher)
}
