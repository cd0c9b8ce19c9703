//! Later use: how the turns that loaded a skill ended.

use anyhow::Result;
use guards::base::store::Rows;
use guards::base::text::one_line;
use guards::hook::Hook;
use rusqlite::{Connection, params};
use serde::Serialize;

use crate::grading;
use crate::records::Records;
use crate::records::ledger::{self, Kind};
use crate::records::versions::Version;
use crate::skill::Skill;
use crate::status::SkillStatus;

const MINIMUM_USES: usize = 3;
const FAILING_PERCENT: usize = 60;
/// Only the latest uses count, so that a long good record cannot hide a skill that has stopped working.
const WINDOW: u32 = 10;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Uses {
    pub total: usize,
    pub failed: usize,
    /// Why the latest failed use counts as one.
    pub last_failure: Option<String>,
}

impl Uses {
    pub fn of(connection: &Connection, name: &str) -> Result<Self> {
        let sql = "SELECT failed, why FROM uses WHERE name = ?1 AND failed IS NOT NULL ORDER BY rowid DESC LIMIT ?2";
        let uses: Vec<(bool, Option<String>)> =
            connection.rows(sql, (name, WINDOW), |row| Ok((row.get("failed")?, row.get("why")?)))?;
        let failed = uses.iter().filter(|(failed, _)| *failed).count();
        Ok(Self { total: uses.len(), failed, last_failure: uses.into_iter().find_map(|(_, why)| why) })
    }

    pub fn are_failing(&self) -> bool {
        self.total >= MINIMUM_USES && 100 * self.failed >= FAILING_PERCENT * self.total
    }
}

/// Starts a skill's record afresh.
pub fn forget(connection: &Connection, name: &str) -> Result<()> {
    connection.execute("DELETE FROM uses WHERE name = ?1", [name])?;
    Ok(())
}

/// Notes that the current turn loaded a skill. Several loads in one turn are one use.
pub fn begin(hook: &Hook, records: &Records, status: &SkillStatus) -> Result<()> {
    let (name, session) = (&status.version.name, &hook.session.id);
    let turn = records.turn(session)?;
    records.write(|transaction| {
        // The trail that shows a lapse is not kept for ever.
        if status.version.id == 0 || status.has_just_lapsed {
            Version::save(&mut status.version.clone(), transaction)?;
        }
        let sql = "INSERT OR IGNORE INTO uses (name, session, turn) VALUES (?1, ?2, ?3)";
        transaction.execute(sql, params![name, session, turn])?;
        let stale = "SELECT rowid FROM uses WHERE name = ?1 ORDER BY rowid DESC LIMIT 8 OFFSET ?2";
        transaction.execute(&format!("DELETE FROM uses WHERE rowid IN ({stale})"), (name, 4 * WINDOW))?;
        Ok(())
    })
}

/// Records how a turn ended for each skill that it loaded. A correction overrules what the tools reported.
pub fn settle(hook: &Hook, records: &Records, turn: i64, is_corrected: bool) -> Result<()> {
    let session = &hook.session.id;
    let sql = "SELECT name FROM uses WHERE session = ?1 AND turn = ?2 AND (failed IS NULL OR ?3)";
    for name in records.rows(sql, params![session, turn, is_corrected], |row| row.get::<_, String>("name"))? {
        let Some(status) = SkillStatus::of(records, &hook.profile, &name)? else { continue };
        let why = match is_corrected {
            true => Some("the owner corrected the result".to_owned()),
            false => {
                let skill = Skill::load(&status.version.folder).unwrap_or_default();
                grading::ends_in_failure(&skill, &records.trail(session, turn)?)
            }
        };
        let degraded = records.write(|transaction| {
            let was_failing = Uses::of(transaction, &name)?.are_failing();
            let sql =
                "UPDATE uses SET failed = ?4 IS NOT NULL, why = ?4 WHERE name = ?1 AND session = ?2 AND turn = ?3";
            transaction.execute(sql, params![name, session, turn, why])?;
            let uses = Uses::of(transaction, &name)?;
            let detail =
                (uses.are_failing() && !was_failing).then(|| format!("{} of {} uses failed", uses.failed, uses.total));
            detail
                .iter()
                .try_for_each(|detail| ledger::append(transaction, hook.now, Kind::Degraded, &name, detail))?;
            Ok(detail)
        })?;
        if let Some(detail) = degraded {
            hook.notify(&format!("The skill {} is degraded: {detail}.", one_line(&name)))?;
        }
    }
    Ok(())
}
