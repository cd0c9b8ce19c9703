//! What the owner has on the disk and on the network, looked up only when a sentence may name some of it.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use super::ToolWords;
use crate::base::words::Words;
use crate::reading::World;
use crate::reading::workplace::is_made_by_tools;

/// A folder is looked at up to this many entries, and a project up to ten times as many.
const ENTRY_LIMIT: usize = 500;
const PROJECT_DEPTH: usize = 4;

/// The folders of a home whose own entries are looked at too. Others may be slow mounts.
const HOLDERS: Words<'_> = Words("document desktop photo dropbox note video music project code work sync nextcloud");

const MOUNTS: [&str; 3] = ["/mnt", "/media", "/Volumes"];

/// Words for one thing. The first stands for all.
const SYNONYMS: [&str; 8] = [
    "photo picture pic photograph",
    "document doc",
    "video movie film",
    "music song",
    "note obsidian vault",
    "journal diary",
    "cv resume",
    "finance financial",
];

/// Where to look for a name.
#[derive(Clone, Copy)]
pub enum Reach {
    /// In the working folder.
    Here,
    Home,
    /// In the home's usual folders.
    Deeper,
}

pub struct Entry {
    pub path: PathBuf,
    /// Its name without an ending, as [`key`] gives it.
    key: String,
}

pub struct Surroundings<'a> {
    directory: &'a Path,
    home: &'a Path,
    tools: &'a ToolWords,
    here: OnceCell<Vec<Entry>>,
    at_home: OnceCell<Vec<Entry>>,
    deeper: OnceCell<Vec<Entry>>,
    machines: OnceCell<Vec<String>>,
}

/// A name as it is compared: in lower case, with each word singular, and single spaces between.
pub fn key(name: &str) -> String {
    let singular = |word: &str| match word {
        "movies" => "movie".to_owned(),
        _ if word.len() < 4 || word.ends_with("ss") => word.to_owned(),
        _ if word.ends_with("ies") => format!("{}y", &word[..word.len() - 3]),
        _ if word.ends_with("xes") => word[..word.len() - 2].to_owned(),
        _ => word.strip_suffix('s').unwrap_or(word).to_owned(),
    };
    let name = name.to_lowercase().replace(['\'', '’'], "");
    let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(singular).collect::<Vec<_>>().join(" ")
}

/// A key with each word replaced by the one that stands for its synonyms.
pub fn meaning(key: &str) -> String {
    let usual = |word| SYNONYMS.iter().find(|row| Words(row).has(word)).and_then(|row| row.split(' ').next());
    key.split(' ').map(|word| usual(word).unwrap_or(word)).collect::<Vec<_>>().join(" ")
}

fn entries(folder: &Path) -> Vec<Entry> {
    let entry = |entry: std::fs::DirEntry| {
        let path = entry.path();
        let is_file = entry.file_type().is_ok_and(|kind| kind.is_file());
        let key = key(if is_file { path.file_stem() } else { path.file_name() }?.to_str()?);
        Some(Entry { path, key })
    };
    let mut all: Vec<Entry> =
        std::fs::read_dir(folder).into_iter().flatten().flatten().take(ENTRY_LIMIT).filter_map(entry).collect();
    all.sort_by(|one, other| one.path.cmp(&other.path));
    all
}

impl Entry {
    pub fn is_hidden(&self) -> bool {
        self.path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    }

    /// Whether a key names it, also with its folder's name after its own: `Photos/Wedding` is the wedding photos.
    pub fn is_called(&self, name: &str, by_meaning: bool) -> bool {
        let is = |own: &str| if by_meaning { meaning(own) == meaning(name) } else { own == name };
        let folder = || key(&self.path.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy());
        is(&self.key) || (name.starts_with(&self.key) && is(&format!("{} {}", self.key, folder())))
    }
}

impl<'a> Surroundings<'a> {
    pub fn new(directory: &'a Path, home: &'a Path, tools: &'a ToolWords) -> Self {
        let (here, at_home, deeper, machines) = Default::default();
        Self { directory, home, tools, here, at_home, deeper, machines }
    }

    pub fn entries(&self, reach: Reach) -> &[Entry] {
        match reach {
            Reach::Here => self.here.get_or_init(|| entries(self.directory)),
            Reach::Home => self.at_home.get_or_init(|| entries(self.home)),
            Reach::Deeper => self.deeper.get_or_init(|| {
                let is_holder = |entry: &&Entry| !entry.is_hidden() && HOLDERS.has(&meaning(&entry.key));
                self.entries(Reach::Home).iter().filter(is_holder).flat_map(|holder| entries(&holder.path)).collect()
            }),
        }
    }

    /// The folders at which a machine of this name is mounted, by their names.
    pub fn mounts(&self, machine: &str) -> Vec<PathBuf> {
        let all = MOUNTS.iter().map(Path::new).chain([self.home]).flat_map(entries);
        all.filter(|entry| entry.key == key(machine) && !entry.is_hidden()).map(|entry| entry.path).collect()
    }

    /// The names under which the owner's configuration knows machines.
    pub fn machines(&self) -> &[String] {
        self.machines.get_or_init(|| {
            (self.tools.machines)(&World::live(self.home.to_owned())).into_iter().map(|alias| alias.name).collect()
        })
    }

    /// Where a name that is not in the working folder is: further down in it, or else in the home.
    pub fn elsewhere(&self, name: &str) -> Vec<PathBuf> {
        let is_open = |entry: &walkdir::DirEntry| {
            let own = Path::new(entry.file_name());
            let is_aside = own.as_os_str().as_encoded_bytes().starts_with(b".") || is_made_by_tools(own);
            entry.depth() == 0 || !entry.file_type().is_dir() || !is_aside
        };
        let depth = if self.home.starts_with(self.directory) { 0 } else { PROJECT_DEPTH };
        let walk = walkdir::WalkDir::new(self.directory).max_depth(depth).same_file_system(true).into_iter();
        let below = walk.filter_entry(is_open).flatten().skip(1).take(10 * ENTRY_LIMIT);
        let found: Vec<PathBuf> = below.filter(|entry| entry.file_name() == name).map(|it| it.into_path()).collect();
        if !found.is_empty() {
            return found;
        }
        let called = |entries: &[Entry]| -> Vec<PathBuf> {
            entries.iter().filter(|entry| entry.path.ends_with(name)).map(|entry| entry.path.clone()).collect()
        };
        // A project's `.env` that is still to be made is not the home's, nor another project's.
        let is_in_project = self.directory.ancestors().any(|folder| folder.join(".git").exists());
        let at_home =
            if is_in_project && name.starts_with(".env") { Vec::new() } else { called(self.entries(Reach::Home)) };
        if at_home.is_empty() && !is_in_project { called(self.entries(Reach::Deeper)) } else { at_home }
    }
}
