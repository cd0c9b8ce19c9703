//! A plugin's files, from a folder, a wheel or an installed package. Anything but plain files is refused.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::Metadata;
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use guards::base::files;
use walkdir::WalkDir;

use super::Source;
use super::manifest::FILE_NAMES;

const FILE_LIMIT: usize = 5000;
const SIZE_LIMIT: u64 = 50 << 20;
const DEPTH_LIMIT: usize = 32;

pub struct File {
    pub bytes: Vec<u8>,
    pub is_executable: bool,
}

#[derive(Default)]
pub struct Contents {
    pub files: BTreeMap<PathBuf, File>,
    /// Compiled Python that Hermes would run with no source, or in its place. The trial leaves it out.
    pub bytecode: BTreeMap<PathBuf, File>,
    /// Python's ordinary caches were left out too.
    pub has_caches: bool,
    size: u64,
}

impl Contents {
    pub fn read(source: &Source) -> Result<Self> {
        let mut contents = Self::default();
        match source {
            Source::Folder(folder) => contents.read_folder(folder, folder),
            Source::Wheel(wheel) => contents.read_wheel(wheel),
            Source::Package(metadata) => contents.read_package(metadata),
        }?;
        Ok(contents)
    }

    /// The topmost folder that holds a manifest.
    pub fn manifest_folder(&self) -> Option<&Path> {
        let manifests = self.files.keys().filter(|path| FILE_NAMES.iter().any(|name| path.ends_with(name)));
        manifests.min_by_key(|path| path.iter().count())?.parent()
    }

    /// The folders that have an API for Hermes' dashboard.
    pub fn dashboards(&self) -> impl Iterator<Item = &Path> {
        let marks = ["dashboard/manifest.json", "dashboard/plugin_api.py"];
        let marked = self.files.keys().filter(|path| marks.iter().any(|mark| path.ends_with(mark)));
        marked.filter_map(|path| path.ancestors().nth(2)).collect::<BTreeSet<_>>().into_iter()
    }

    /// Adds a Python module or package under its own name.
    pub fn read_module(&mut self, path: &Path) -> Result<()> {
        let (place, metadata) = (path.parent().context("it has no folder")?, path.symlink_metadata()?);
        if metadata.is_dir() {
            self.read_folder(path, place)
        } else {
            self.read_file(path.strip_prefix(place)?, path, &metadata)
        }
    }

    /// The files are named by their paths from `top`.
    fn read_folder(&mut self, folder: &Path, top: &Path) -> Result<()> {
        let entries = WalkDir::new(folder).min_depth(1).into_iter();
        for (count, entry) in entries.filter_entry(|entry| entry.depth() > 1 || entry.file_name() != ".git").enumerate()
        {
            ensure!(count < 4 * FILE_LIMIT, "it has more than {FILE_LIMIT} files");
            let entry = entry?;
            let (name, metadata) = (entry.path().strip_prefix(top)?, entry.path().symlink_metadata()?);
            if !metadata.is_dir() {
                // A hard link could bring a real secret into the trial. Package installers use them for sharing.
                ensure!(metadata.nlink() == 1, "{} is a hard link", name.display());
                self.read_file(name, entry.path(), &metadata)?;
            }
        }
        Ok(())
    }

    fn read_package(&mut self, metadata: &Path) -> Result<()> {
        let site = metadata.parent().unwrap_or(metadata);
        let record =
            files::read_text(&metadata.join("RECORD"), SIZE_LIMIT)?.context("it has no RECORD of its files")?;
        let names = record.lines().filter_map(|line| line.rsplitn(3, ',').nth(2)).map(|name| name.trim_matches('"'));
        // Scripts are installed outside site-packages, and Hermes does not load them.
        for name in names.filter(|name| !name.starts_with("../") && !name.contains("__pycache__/")) {
            let path = site.join(name);
            let metadata = path.symlink_metadata().with_context(|| format!("cannot read {name}"))?;
            self.read_file(Path::new(name), &path, &metadata)?;
        }
        Ok(())
    }

    fn read_file(&mut self, name: &Path, path: &Path, metadata: &Metadata) -> Result<()> {
        ensure!(!metadata.is_symlink(), "{} is a symbolic link", name.display());
        let file = files::open_regular(path).with_context(|| format!("cannot read {}", name.display()))?;
        self.add(name, file, metadata.mode())
    }

    fn read_wheel(&mut self, wheel: &Path) -> Result<()> {
        let mut archive = zip::ZipArchive::new(files::open_regular(wheel)?).context("it is no folder and no wheel")?;
        ensure!(archive.len() < 4 * FILE_LIMIT, "it has more than {FILE_LIMIT} files");
        for index in 0..archive.len() {
            let entry = archive.by_index(index)?;
            let name = PathBuf::from(&*entry.name()?);
            ensure!(!entry.is_symlink(), "{} is a symbolic link", name.display());
            if !entry.is_dir() {
                let mode = entry.unix_mode().unwrap_or_default();
                self.add(&installed_name(&name), entry, mode)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, name: &Path, reader: impl Read, mode: u32) -> Result<()> {
        let shown = name.display();
        ensure!(name.components().all(|part| matches!(part, Component::Normal(_))), "{shown} lies outside the plugin");
        ensure!(name.to_str().is_some(), "the name {shown} is not UTF-8");
        ensure!(name.iter().count() <= DEPTH_LIMIT, "its folders are nested more than {DEPTH_LIMIT} deep");
        ensure!(self.files.len() < FILE_LIMIT, "it has more than {FILE_LIMIT} files");
        let ending = name.extension().unwrap_or_default();
        ensure!(ending != "pyo", "{shown} is compiled Python of a kind that cannot be checked");
        let mut bytes = Vec::new();
        reader
            .take(SIZE_LIMIT - self.size + 1)
            .read_to_end(&mut bytes)
            .with_context(|| format!("cannot read {shown}"))?;
        self.size += bytes.len() as u64;
        ensure!(self.size <= SIZE_LIMIT, "it is larger than {} MiB", SIZE_LIMIT >> 20);
        // A cache with no flags is used only while its source has the time and size that it was made from.
        let is_cache = name.parent().is_some_and(|folder| folder.ends_with("__pycache__")) && bytes.get(4) == Some(&0);
        let file = File { bytes, is_executable: mode & 0o100 != 0 };
        let earlier = match ending == "pyc" {
            true if is_cache => {
                self.has_caches = true;
                None
            }
            true => self.bytecode.insert(name.to_owned(), file),
            false => self.files.insert(name.to_owned(), file),
        };
        ensure!(earlier.is_none(), "it holds {shown} twice");
        Ok(())
    }
}

/// pip moves what is in a wheel's `NAME.data/purelib` and `platlib` up into site-packages.
fn installed_name(name: &Path) -> PathBuf {
    let parts: Vec<&str> = name.iter().filter_map(|part| part.to_str()).collect();
    match parts[..] {
        [top, "purelib" | "platlib", _, ..] if top.ends_with(".data") => parts[2..].iter().collect(),
        _ => name.to_owned(),
    }
}
