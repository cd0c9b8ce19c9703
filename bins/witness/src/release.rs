//! Bringing a skill, or an edit of one, back from quarantine.

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::problem::problem;
use guards::base::text::one_line;
use guards::cli::output::show_path;
use guards::host::hermes::Profile;

use crate::records::ledger::{self, Kind};
use crate::records::versions::{self, Version};
use crate::records::{Records, notes};
use crate::status::SkillStatus;
use crate::{vault, writes};

pub struct Order<'a> {
    /// Go ahead although the skill has changed since.
    pub is_forced: bool,
    /// Who gave it, for the ledger.
    pub by: &'a str,
    pub now: Time,
}

pub fn bring_back(records: &Records, profile: &Profile, name: &str, order: &Order<'_>) -> Result<()> {
    let held = records.decide(|transaction| {
        let status = SkillStatus::named(records, profile, name)?;
        let superseded = versions::of_skill(transaction, &status.version.name)?.into_iter();
        let held = status.held().cloned().or_else(|| superseded.into_iter().find(|it| records.vault.holds(it.id)));
        let held = held.ok_or_else(|| {
            problem(format!("nothing of '{}' is in quarantine", one_line(name)), "`witness report` shows what is.")
        })?;
        require_contained(profile, &held)?;
        let (source, is_occupied) = (records.vault.quarantine(held.id), held.folder.exists());
        let is_as_left = !is_occupied || vault::digest(&held.folder) == vault::digest(&records.vault.before(held.id));
        require_unchanged(&held, is_as_left || order.is_forced)?;
        // It comes back as the newest version, so that `revert` undoes the release.
        let mut version = Version { id: 0, is_new: !is_occupied, digest: vault::digest(&source), ..held.clone() };
        version.save(transaction)?;
        transaction.execute("DELETE FROM versions WHERE id = ?1", [held.id])?;
        ledger::append(transaction, order.now, Kind::Released, &held.name, order.by)?;
        notes::withdraw(transaction, &held.name)?;
        match is_occupied {
            true => vault::replace(&held.folder, &records.vault.before(version.id), &source)?,
            false => vault::relocate(&source, &held.folder)?,
        }
        Ok(held)
    })?;
    [records.vault.quarantine(held.id), records.vault.before(held.id)].iter().for_each(|copy| vault::discard(copy));
    records.vault.clear(&held.name)
}

pub fn require_contained(profile: &Profile, version: &Version) -> Result<()> {
    if writes::is_contained(profile, &version.folder) {
        return Ok(());
    }
    let message = format!("{} is not inside one of this profile's skill folders", show_path(&version.folder));
    Err(problem(message, "Witness moves nothing outside them. Its copies are in the guards/witness folder."))
}

pub fn require_unchanged(version: &Version, is_unchanged: bool) -> Result<()> {
    if is_unchanged {
        return Ok(());
    }
    let message = format!("{} has changed since", show_path(&version.folder));
    Err(problem(message, "Add --force to replace it all the same. What is there now is kept."))
}
