use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use guards::base::problem::problem;
use guards::base::{secrets, text};
use guards::cli::Invocation;
use serde::Serialize;
use similar::TextDiff;

use crate::records::Records;
use crate::records::versions::Version;
use crate::status::SkillStatus;
use crate::vault;

#[derive(Serialize)]
struct Change {
    file: PathBuf,
    diff: String,
}

pub fn run(name: &str, invocation: &Invocation) -> Result<ExitCode> {
    let records = Records::existing(&invocation.profile)?;
    let status = SkillStatus::named(&records, &invocation.profile, name)?;
    let (version, after) = match status.held() {
        Some(held) => (held, records.vault.quarantine(held.id)),
        None => (&status.version, status.version.folder.clone()),
    };
    require_way_back(&records, version)?;
    let old = if version.is_new { Default::default() } else { vault::contents(&records.vault.before(version.id))? };
    let new = vault::contents(&after)?;
    let files: BTreeSet<&PathBuf> =
        old.keys().chain(new.keys()).filter(|file| old.get(*file) != new.get(*file)).collect();
    let compare = |file: &PathBuf| {
        let [old, new] = [&old, &new].map(|side| str::from_utf8(side.get(file).map_or(&[], Vec::as_slice)));
        let name = text::one_line(&file.to_string_lossy()).into_owned();
        let diff = match (old, new) {
            (Ok(old), Ok(new)) => TextDiff::from_lines(old, new)
                .unified_diff()
                .header(&format!("a/{name}"), &format!("b/{name}"))
                .to_string(),
            _ => format!("The binary file {name} differs.\n"),
        };
        Change { file: file.clone(), diff: secrets::redact(&diff).into_owned() }
    };
    let changes: Vec<Change> = files.into_iter().map(compare).collect();
    invocation.show(&changes, || match changes.is_empty() {
        true => "No file differs.".to_owned(),
        false => {
            changes.iter().map(|change| text::printable(&change.diff.replace("\r\n", "\n")).into_owned()).collect()
        }
    })
}

/// Fails unless it is known what was there before this version.
pub fn require_way_back(records: &Records, version: &Version) -> Result<()> {
    if version.is_new || records.vault.before(version.id).is_dir() {
        return Ok(());
    }
    let message = format!("no change by the agent to '{}' is on record", text::one_line(&version.name));
    Err(problem(message, "Snapshots are taken while witness is set up, for a skill's last ten changes."))
}
