//! The files in a skill's folder.

use std::path::Path;

use guards::base::files;
use guards::base::words::Words;
use guards::teaching::Language;
use walkdir::{DirEntry, WalkDir};

use super::{MAIN_FILE, SIZE_LIMIT, Skill};

const FILE_LIMIT: usize = 500;
const TOTAL_LIMIT: usize = 4 << 20;
const NOT_ITS_OWN: Words<'_> = Words(".git .venv site-packages node_modules __pycache__");

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileKind {
    Main,
    Script,
    /// Other text for the agent to read.
    Page,
    /// It is only searched for secrets.
    Data,
}

pub struct SkillFile {
    /// Below the skill's folder.
    pub path: String,
    pub kind: FileKind,
    /// `None` if it is past the limits, or cannot be read.
    pub text: Option<String>,
}

impl Skill {
    /// Those that matter most come first, so that nothing else can use the limits up. Binary files are left out.
    pub fn files(&self) -> Vec<SkillFile> {
        let mut found =
            vec![SkillFile { path: MAIN_FILE.to_owned(), kind: FileKind::Main, text: Some(self.text.clone()) }];
        let Some(folder) = &self.folder else { return found };
        let is_its_own = |entry: &DirEntry| {
            let is_other_skill = || entry.file_type().is_dir() && entry.path().join(MAIN_FILE).is_file();
            !NOT_ITS_OWN.has(&entry.file_name().to_string_lossy()) && !is_other_skill()
        };
        let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().filter_entry(is_its_own);
        let paths =
            walk.flatten().map(DirEntry::into_path).filter(|path| path.is_file() && *path != folder.join(MAIN_FILE));
        let mut paths: Vec<_> = paths.map(|path| (kind_by_name(&path), path)).collect();
        paths.sort();
        let mut room = TOTAL_LIMIT;
        for (kind, path) in paths {
            let is_full = found.len() > FILE_LIMIT || room == 0;
            let bytes = if is_full { None } else { files::read_limited(&path, SIZE_LIMIT).ok() };
            let text = bytes.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
            let is_binary = kind == FileKind::Data && text.as_ref().is_none_or(|text| text.contains('\0'));
            if !is_binary {
                room = room.saturating_sub(text.as_ref().map_or(0, String::len));
                let is_script = text.as_ref().is_some_and(|text| Language::of_file(&path, text).is_some());
                let path = path.strip_prefix(folder).unwrap_or(&path).to_string_lossy().into_owned();
                found.push(SkillFile { path, kind: if is_script { FileKind::Script } else { kind }, text });
            }
            if is_full {
                break;
            }
        }
        found
    }
}

fn kind_by_name(path: &Path) -> FileKind {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if Language::named(&extension).is_some() {
        FileKind::Script
    } else if Words("md markdown mdx txt rst").has(&extension) {
        FileKind::Page
    } else {
        FileKind::Data
    }
}
