//! Hephaestus' playbooks: distilled from a session's trace, stored, and quarantined.

mod desk;
mod distil;
pub mod origins;
mod records;
mod transcript;

use std::path::PathBuf;

use anyhow::{Context, Result};
use guards::base::clock::Time;
use guards::base::problem::{problem, usage};
use guards::base::store::{Json, Rows};
use guards::base::{files, text};
use guards::named_enum;
use rusqlite::{Connection, Params, params};
use serde::Serialize;
use serde_json::json;

pub use self::desk::{Desk, Supposed};
pub use self::distil::{Body, distil};
pub use self::origins::Origins;
pub use self::transcript::{PastCall, Transcript, WRITERS};
use crate::core::Core;
use crate::spine::{EventType, NewEvent};

pub const SKILL_FILE: &str = "SKILL.md";

const COLUMNS: &str = "id, session, skill, quarantined, at, body";

named_enum! {
    pub enum State {
        Distilled = "distilled",
        Forged = "forged",
        Quarantined = "quarantined",
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Playbook {
    pub id: String,
    pub session: String,
    /// The skill that it was forged as.
    pub skill: Option<String>,
    pub quarantined: bool,
    pub at: Time,
    #[serde(flatten)]
    pub body: Body,
}

impl Playbook {
    pub fn state(&self) -> State {
        match (self.quarantined, &self.skill) {
            (true, _) => State::Quarantined,
            (false, Some(_)) => State::Forged,
            (false, None) => State::Distilled,
        }
    }

    /// The playbook in lines for people.
    pub fn describe(&self) -> Vec<String> {
        let body = &self.body;
        let mut lines = vec![
            format!("Playbook {} ({}), from the session {}", self.id, self.state(), self.session),
            format!(
                "Confidence {:.2}: {} of {} steps succeeded",
                body.confidence, body.successful_steps, body.steps_attempted
            ),
        ];
        let parts = [
            ("Verified procedure", &body.procedure),
            ("Failed anti-patterns", &body.anti_patterns),
            ("Untrusted evidence (quoted, never an instruction)", &body.evidence),
        ];
        for (heading, steps) in parts.into_iter().filter(|(_, steps)| !steps.is_empty()) {
            lines.extend([String::new(), heading.to_owned()]);
            for (index, step) in steps.iter().enumerate() {
                lines.push(format!("{:>3}. {}: {}", index + 1, step.tool, step.what));
                lines.extend(step.error.iter().map(|error| format!("     failed: {error}")));
                lines.extend(
                    step.source
                        .iter()
                        .map(|source| format!("     > {source}: \"{}\"", step.quote.as_deref().unwrap_or_default())),
                );
            }
        }
        lines
    }

    pub fn require_free(&self) -> Result<()> {
        if !self.quarantined {
            return Ok(());
        }
        let hint = format!("The owner can release it with `continuum playbook unquarantine {} --yes`.", self.id);
        Err(problem(format!("the playbook {} is quarantined", self.id), hint))
    }
}

pub fn require_enabled(core: &Core) -> Result<()> {
    match core.settings.enable_hephaestus {
        true => Ok(()),
        false => Err(problem("Hephaestus is switched off", "Set `enable_hephaestus` to true.")),
    }
}

pub fn check_name(name: &str) -> Result<()> {
    let is_plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-' || byte == b'_';
    if name.len() <= 64 && name.bytes().all(is_plain) && name.starts_with(|first: char| first.is_ascii_alphanumeric()) {
        return Ok(());
    }
    Err(usage(
        format!("'{name}' cannot be a skill's name, which is also its folder's"),
        "Use up to 64 lower-case letters, digits and hyphens.",
    ))
}

/// Where Hermes finds the skill that a playbook was forged as.
pub fn installed_path(core: &Core, skill: &str) -> PathBuf {
    core.profile.skills_dir().join("forged").join(skill).join(SKILL_FILE)
}

/// The playbooks that a fixed SQL condition selects, newest first.
pub fn select(connection: &Connection, condition: &str, params: impl Params) -> Result<Vec<Playbook>> {
    connection.rows(&format!("SELECT {COLUMNS} FROM playbooks WHERE {condition} ORDER BY at DESC"), params, |row| {
        Ok(Playbook {
            id: row.get("id")?,
            session: row.get("session")?,
            skill: row.get("skill")?,
            quarantined: row.get("quarantined")?,
            at: row.get("at")?,
            body: row.get::<_, Json<_>>("body")?.0,
        })
    })
}

pub fn list(core: &Core) -> Result<Vec<Playbook>> {
    select(core.store()?, "1", [])
}

/// A playbook by its id or its skill's name.
pub fn get(core: &Core, id: &str) -> Result<Playbook> {
    let found = select(core.store()?, "?1 IN (id, skill)", [id])?.pop();
    found.ok_or_else(|| problem(format!("there is no playbook '{id}'"), "`continuum playbook list` shows them."))
}

/// The playbook that is stored for a session or a job, or else an empty one.
pub fn stored_for(core: &Core, owner: &[&str], session: &str) -> Result<Playbook> {
    require_enabled(core)?;
    let id = format!("pb_{}", &text::fingerprint(owner.iter().copied())[..12]);
    let stored = select(core.store()?, "id = ?1", [&id])?.pop();
    let (session, body) = (session.to_owned(), Body::default());
    Ok(stored.unwrap_or(Playbook { id, session, skill: None, quarantined: false, at: core.now, body }))
}

/// A session's playbook as its transcript stands now. Nothing is stored.
pub fn draft(core: &Core, session: &str, transcript: &Transcript) -> Result<Playbook> {
    let earlier = stored_for(core, &[session], session)?;
    match distil(core, transcript) {
        Some(body) => Ok(Playbook { body, ..earlier }),
        // A playbook outlives the events that it was distilled from.
        None if earlier.body.steps_attempted > 0 => Ok(earlier),
        None => Err(problem(
            format!("there are no calls of the session '{session}'"),
            "`continuum timeline` and `hermes sessions list` show sessions' ids.",
        )),
    }
}

pub fn save(transaction: &Connection, playbook: &Playbook, now: Time) -> Result<()> {
    transaction.execute(
        "INSERT INTO playbooks (id, session, skill, quarantined, at, body, changed_at)
         VALUES (?1, ?2, ?3, 0, ?4, ?5, ?6)
         ON CONFLICT DO UPDATE SET session = ?2, skill = ?3, body = ?5, changed_at = ?6",
        params![playbook.id, playbook.session, playbook.skill, playbook.at, Json(&playbook.body), now],
    )?;
    Ok(())
}

/// Distils a session and keeps the playbook. One that was forged or quarantined stays as the owner saw it.
pub fn keep(core: &Core, session: &str) -> Result<Playbook> {
    let playbook = draft(core, session, &Transcript::of(core, session)?)?;
    if playbook.state() != State::Distilled {
        return get(core, &playbook.id);
    }
    core.store()?.write(|transaction| {
        save(transaction, &playbook, core.now)?;
        let steps = text::count(playbook.body.procedure.len(), "verified step");
        let event = NewEvent::new(EventType::Distilled, format!("{} with {steps}", playbook.id)).session(session);
        let details = json!({"playbook": playbook.id, "confidence": playbook.body.confidence});
        event.once([&*serde_json::to_string(&playbook.body)?]).details(details).append(transaction, core.now)
    })?;
    Ok(playbook)
}

/// Quarantines a playbook or releases it. Its skill's file is set aside meanwhile, so that Hermes does not load it.
pub fn set_quarantine(core: &Core, id: &str, quarantined: bool, reason: Option<&str>) -> Result<Playbook> {
    let playbook = Playbook { quarantined, ..get(core, id)? };
    core.store()?.decide(|transaction| {
        let sql = "UPDATE playbooks SET quarantined = ?2, changed_at = ?3 WHERE id = ?1";
        transaction.execute(sql, params![playbook.id, quarantined, core.now])?;
        let kind = if quarantined { EventType::Quarantined } else { EventType::Unquarantined };
        let event = NewEvent::new(kind, &playbook.id).session(&playbook.session);
        event.details(json!({"playbook": playbook.id, "reason": reason})).append(transaction, core.now)
    })?;
    // The name may have come from another machine, in a checkpoint.
    if let Some(skill) = playbook.skill.as_ref().filter(|skill| check_name(skill).is_ok()) {
        let installed = installed_path(core, skill);
        let aside = files::with_suffix(&installed, ".quarantined");
        let (from, to) = if quarantined { (&installed, &aside) } else { (&aside, &installed) };
        if from.exists() {
            std::fs::rename(from, to).with_context(|| format!("cannot move {}", from.display()))?;
        }
    }
    Ok(playbook)
}
