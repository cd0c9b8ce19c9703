//! The entries that an owner adds to the catalogue.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};

use super::{Profile, yaml};
use crate::base::files;
use crate::reading::catalogue::Entry;

const SIZE_LIMIT: u64 = 256 * 1024;

pub fn path(profile: &Profile) -> PathBuf {
    profile.guards_dir().join("catalogue.yaml")
}

/// The file's entries, or what is wrong with it.
pub fn read(file: &Path) -> Result<Vec<Entry>> {
    parse(&text_of(file)?)
}

fn text_of(file: &Path) -> Result<String> {
    ensure!(file.metadata()?.len() <= SIZE_LIMIT, "it is larger than {} KiB", SIZE_LIMIT / 1024);
    std::fs::read_to_string(file).context("it cannot be read as UTF-8 text")
}

fn parse(text: &str) -> Result<Vec<Entry>> {
    let entries = yaml::parse::<Option<Vec<Entry>>>(text)?.unwrap_or_default();
    let nameless = entries.iter().position(|entry| entry.names().is_empty());
    ensure!(
        nameless.is_none(),
        "entry {} has no `programs`, `hosts`, `tools` or `libraries`",
        nameless.unwrap_or(0) + 1
    );
    for entry in &entries {
        entry.check().with_context(|| format!("in the entry for {}", entry.names()))?;
    }
    Ok(entries)
}

/// Those that the reader goes by: the last good ones, while the file has a mistake.
pub fn in_force(profile: &Profile) -> &'static [Entry] {
    /// Entries live as long as the process, which may read many calls.
    static PARSED: Mutex<(String, &[Entry])> = Mutex::new((String::new(), &[]));
    let file = path(profile);
    if !file.exists() {
        return &[];
    }
    let (text, mut parsed) = (text_of(&file), PARSED.lock().unwrap_or_else(PoisonError::into_inner));
    if text.as_ref().is_ok_and(|text| *text == parsed.0) {
        return parsed.1;
    }
    let copy = files::with_suffix(&file, ".last-good");
    let Ok((entries, text)) = text.and_then(|text| Ok((parse(&text)?, text))) else {
        return read(&copy).map_or(&[], |entries| entries.leak());
    };
    if !text_of(&copy).is_ok_and(|kept| kept == text) {
        let _ = files::write_atomic(&copy, &text);
    }
    *parsed = (text, entries.leak());
    parsed.1
}
