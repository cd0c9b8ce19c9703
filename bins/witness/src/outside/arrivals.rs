//! Finding out which skills a call brought, and grading them.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;
use guards::base::text;
use guards::hook::Hook;
use guards::host::hermes::Profile;
use guards::host::hermes::tools::{self, names};
use walkdir::WalkDir;

use super::{Memo, on_loading, question};
use crate::gate::Gate;
use crate::records::Records;
use crate::skill::{self, Skill};
use crate::writes;

/// A hook has ten seconds. A skill that there was no time for is graded when the agent first loads it.
const TIME_LIMIT: Duration = Duration::from_secs(4);
/// So many requests are raised at once. The others are raised when their skill is wanted.
const REQUESTS: usize = 3;

fn all_skills(profile: &Profile) -> Vec<PathBuf> {
    writes::roots(profile).iter().flat_map(|root| writes::skills_below(root)).collect()
}

/// It changes with any of the skill's files, and not when its folder is moved.
fn stamp(folder: &Path) -> String {
    let walk = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(|entry| entry.file_name() != ".git");
    let files = walk
        .flatten()
        .filter(|entry| !entry.file_type().is_dir())
        .filter_map(|entry| entry.path().symlink_metadata().ok());
    let stamps: Vec<String> =
        files.map(|file| format!("{} {} {}.{}", file.ino(), file.len(), file.ctime(), file.ctime_nsec())).collect();
    text::fingerprint(stamps.iter().map(String::as_str))
}

pub fn stamps(profile: &Profile) -> BTreeMap<String, String> {
    all_skills(profile).iter().map(|folder| (folder.to_string_lossy().into_owned(), stamp(folder))).collect()
}

/// Grades the skills that are new or changed since the memo, but for those that were graded as the agent's own.
pub fn receive(hook: &Hook, records: &Records, gate: &Gate<'_>, memo: &Memo, graded: &[PathBuf]) -> Result<()> {
    let mut arrived = all_skills(&hook.profile);
    arrived.retain(|folder| {
        let stamp = stamp(folder);
        !graded.contains(folder) && !memo.stamps.values().any(|known| *known == stamp)
    });
    let mut skills: Vec<(&PathBuf, Skill)> = Vec::new();
    for folder in &arrived {
        let skill = Skill::load(folder).ok();
        records.vault.mark_uncleared(&skill::name_of(folder), skill.as_ref().and_then(Skill::declared_name))?;
        skills.extend(skill.map(|skill| (folder, skill)));
    }
    let (started, mut requests) = (Instant::now(), 0);
    for (folder, skill) in skills.iter().take_while(|_| started.elapsed() < TIME_LIMIT) {
        let is_new = !memo.stamps.contains_key(&*folder.to_string_lossy());
        let version = gate.admit_from_outside(folder, skill, is_new)?;
        let place =
            if records.vault.holds(version.id) { records.vault.quarantine(version.id) } else { folder.to_path_buf() };
        let question = question(&on_loading(&skill.name), &skill.name, &place, &version.assessment);
        match question.filter(|_| gate.objects_to(&version.assessment)) {
            None => records.vault.clear(&skill.name)?,
            Some(question) if requests < REQUESTS && gate.is_enforcing()? => {
                requests += 1;
                let load = tools::call(names::VIEW_SKILL, serde_json::json!({"name": skill.name}));
                let _request = hook.is_approved(&load, &question.reason)?;
            }
            Some(_) => {}
        }
    }
    Ok(())
}
