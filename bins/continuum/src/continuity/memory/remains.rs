//! The places where the words of a forgotten fact are still to be found.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Result;
use guards::base::files;
use guards::base::store::Rows;
use guards::cli::output::show_path;
use guards::model::GuardName;
use regex::bytes::{Regex, RegexBuilder};
use serde::Serialize;
use walkdir::WalkDir;

use crate::core::Core;

/// A file is searched in pieces of this size, each overlapping the last by more than any opening is long.
const PIECE: u64 = 1 << 20;
const OVERLAP: usize = 4096;

/// The records that the owner keeps on purpose: their name, and a query for each one's id and text.
const RECORDS: [(&str, &str); 4] = [
    ("memory", "SELECT id, value AS text FROM facts"),
    ("playbook", "SELECT id, body AS text FROM playbooks"),
    ("charter", "SELECT id, body AS text FROM charters"),
    ("receipt", "SELECT id, subject || ' ' || observed AS text FROM receipts"),
];

#[derive(Serialize)]
pub struct Remains {
    /// A file, or a record such as "playbook pb_1".
    pub place: String,
    pub what: String,
}

/// Searches the bytes of the guards' files, and Hermes' memories and skills, for any of these texts.
pub fn find(core: &Core, texts: &[&str]) -> Result<Vec<Remains>> {
    if texts.is_empty() {
        return Ok(Vec::new());
    }
    let words = pattern(texts)?;
    let mut found = Vec::new();
    for (kind, sql) in RECORDS {
        let records: Vec<(String, Option<String>)> =
            core.store()?.rows(sql, [], |row| Ok((row.get("id")?, row.get("text")?)))?;
        for (id, text) in records {
            if text.is_some_and(|text| words.is_match(text.as_bytes())) {
                found.push(Remains { place: format!("{kind} {id}"), what: "a record of its own".to_owned() });
            }
        }
    }
    for file in searched_files(core) {
        let what = match holds(&file, &words) {
            Ok(false) => continue,
            Ok(true) => purpose(core, &file),
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => continue,
            Err(error) => format!("perhaps, since it cannot be read ({error})"),
        };
        found.push(Remains { place: show_path(&file), what });
    }
    Ok(found)
}

/// Matches the texts in any case, as they are or inside JSON.
fn pattern(texts: &[&str]) -> Result<Regex> {
    let mut spellings = Vec::new();
    for text in texts {
        let quoted = serde_json::to_string(text)?;
        spellings.extend([regex::escape(text), regex::escape(&quoted[1..quoted.len() - 1])]);
    }
    Ok(RegexBuilder::new(&spellings.join("|")).unicode(false).case_insensitive(true).build()?)
}

fn searched_files(core: &Core) -> BTreeSet<PathBuf> {
    let profile = &core.profile;
    let guards = [profile.guards_dir(), profile.root().guards_dir(), core.artifact_root()];
    let folders = guards.into_iter().chain([profile.memories_dir(), profile.skills_dir()]);
    let files = folders.flat_map(WalkDir::new).flatten().filter(|entry| entry.file_type().is_file());
    files.map(walkdir::DirEntry::into_path).collect()
}

fn holds(path: &Path, words: &Regex) -> std::io::Result<bool> {
    let (mut file, mut piece) = (files::open_regular(path)?, Vec::new());
    while file.by_ref().take(PIECE).read_to_end(&mut piece)? > 0 {
        if words.is_match(&piece) {
            return Ok(true);
        }
        piece.drain(..piece.len().saturating_sub(OVERLAP));
    }
    Ok(false)
}

/// What a file is for, so that the owner can tell whether it may go.
fn purpose(core: &Core, file: &Path) -> String {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let guard = name.split_once(".db").and_then(|(guard, _)| GuardName::parse(guard));
    match guard {
        _ if name.contains(".damaged-") => "a damaged store that was set aside, which you can delete".to_owned(),
        _ if name.starts_with(".guards-") => "an unfinished copy, which you can delete".to_owned(),
        Some(guard) => format!("the records of {guard}"),
        None if file.starts_with(core.profile.memories_dir()) => "Hermes' own memory".to_owned(),
        None if file.starts_with(core.profile.skills_dir()) => "a skill".to_owned(),
        None => "a file that the guards wrote".to_owned(),
    }
}
