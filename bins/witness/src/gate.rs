//! The response to a write: grade it, record it, and move it aside if it earned a D.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use guards::base::text::one_line;
use guards::hook::Hook;
use guards::host::hermes::turns::Author;

use crate::grading::{self, Assessment, Grade, Signal};
use crate::records::ledger::{self, Kind};
use crate::records::versions::{self, Origin, Version};
use crate::records::{Records, notes};
use crate::settings::{Mode, Settings};
use crate::skill::{MAIN_FILE, Skill};
use crate::standards::Standards;
use crate::{programs, usage, vault, writes};

/// Snapshots are kept for this many of a skill's versions.
const SNAPSHOTS: usize = 10;

/// A skill that the agent has just written to.
pub struct Write {
    pub folder: PathBuf,
    pub before: Before,
}

pub enum Before {
    Nothing,
    Snapshot(PathBuf),
    /// There is no way back, so the skill can only be labelled.
    Unknown,
}

pub struct Gate<'a> {
    hook: &'a Hook,
    records: &'a Records,
    standards: Standards,
    /// The ids of findings that the owner accepted before the call.
    pub accepted: Vec<String>,
}

impl<'a> Gate<'a> {
    pub fn new(hook: &'a Hook, records: &'a Records) -> Self {
        Self {
            hook,
            records,
            standards: Standards::of_profile(&hook.profile, hook.config().ok()),
            accepted: Vec::new(),
        }
    }

    pub fn admit(&self, write: Write) -> Result<()> {
        let (records, session, now) = (self.records, &self.hook.session, self.hook.now);
        let mut version = Version::found(write.folder.clone(), Assessment::default(), now);
        version.origin = if session.author == Author::Review { Origin::Review } else { Origin::Agent };
        (version.digest, version.turn) = (vault::digest(&write.folder), records.turn(&session.id)?);
        version.is_new = matches!(write.before, Before::Nothing);
        let snapshot = if let Before::Snapshot(path) = &write.before { Some(path.as_path()) } else { None };
        let mut earlier = self.lineage(&version)?;
        // What the owner or git changed since the last grade becomes a version of its own, to go back to.
        let known = earlier.first().map(|it| it.digest.as_str()).filter(|digest| !digest.is_empty());
        let unseen = snapshot.filter(|path| earlier.is_empty() || known.is_some_and(|it| it != vault::digest(path)));
        if let Some((path, skill)) = unseen.and_then(|path| Some((path, Skill::load(path).ok()?))) {
            let assessment = grading::of_text(&Skill { name: version.name.clone(), ..skill }, &self.standards);
            let found = Version::found(write.folder.clone(), assessment, now);
            earlier = vec![Version { digest: vault::digest(path), ..found }];
        }
        version.assessment = self.assess(&version, snapshot, &earlier)?;
        records.write(|transaction| {
            earlier.iter_mut().filter(|it| it.id == 0).try_for_each(|found| found.save(transaction))?;
            if version.is_new || version.assessment.grade == Grade::A {
                usage::forget(transaction, &version.name)?;
            }
            self.record(transaction, &mut version)
        })?;
        if let Some(snapshot) = snapshot {
            vault::relocate(snapshot, &records.vault.before(version.id))?;
        }
        earlier.iter().skip(SNAPSHOTS).for_each(|old| vault::discard(&records.vault.before(old.id)));
        self.respond(&version)
    }

    /// It is graded on its text alone, since this session did not write it.
    pub fn admit_from_outside(&self, folder: &Path, skill: &Skill, is_new: bool) -> Result<Version> {
        let found = Version::found(folder.to_owned(), grading::of_text(skill, &self.standards), self.hook.now);
        let mut version = Version { origin: Origin::Outside, digest: vault::digest(folder), is_new, ..found };
        self.records.write(|transaction| self.record(transaction, &mut version))?;
        self.respond(&version)?;
        Ok(version)
    }

    pub fn objects_to(&self, assessment: &Assessment) -> bool {
        assessment.condemning().any(|raised| !self.accepted.contains(&raised.id()))
    }

    pub fn is_enforcing(&self) -> Result<bool> {
        Ok(!self.hook.is_paused() && !only_observes(self.hook, self.records)?)
    }

    /// Grades again what this session wrote: a check that passed since can raise a grade, and a rejection lower it.
    pub fn reconsider(&self, written: Vec<Version>) -> Result<()> {
        for mut version in written {
            let is_current = !self.records.vault.holds(version.id) && vault::digest(&version.folder) == version.digest;
            if !is_current || version.is_trusted || !writes::is_skill(&version.folder) {
                continue;
            }
            let snapshot = self.records.vault.before(version.id);
            let fresh = self.assess(&version, Some(&snapshot), &self.lineage(&version)?)?;
            let is_rejected =
                |it: &Assessment| it.signals.iter().any(|finding| finding.signal == Signal::OwnerRejected);
            let was_just_rejected = is_rejected(&fresh) && !is_rejected(&version.assessment);
            if was_just_rejected || fresh.grade < version.assessment.grade {
                version.assessment = fresh;
                self.records.write(|transaction| self.record(transaction, &mut version))?;
                self.respond(&version)?;
            }
        }
        Ok(())
    }

    /// The versions that this one builds on, the newest first.
    fn lineage(&self, version: &Version) -> Result<Vec<Version>> {
        let mut all = if version.is_new { Vec::new() } else { versions::of_skill(self.records, &version.name)? };
        all.retain(|other| (version.id == 0 || other.id < version.id) && !self.records.vault.holds(other.id));
        all.truncate(all.iter().position(|other| other.is_new).map_or(all.len(), |first| first + 1));
        Ok(all)
    }

    fn assess(&self, version: &Version, snapshot: Option<&Path>, earlier: &[Version]) -> Result<Assessment> {
        let session = &self.hook.session.id;
        let mut skill = Skill::load(&version.folder)?;
        // All that one session writes to a skill is graded as one piece of work.
        let own = earlier.iter().take_while(|it| it.is_agents() && it.assessment.session.as_ref() == Some(session));
        let base = own.clone().last().map(|first| self.records.vault.before(first.id));
        if let Some(base) = base.as_deref().or(snapshot).and_then(|folder| Skill::load(folder).ok()) {
            skill.inherit_from(base);
        }
        let assessment = grading::of_session(&skill, &self.standards, session, &self.records.trail(session, 0)?);
        Ok(match earlier.get(own.count()).filter(|previous| !previous.is_trusted) {
            Some(previous) => assessment.after(&previous.assessment, &skill, &self.standards),
            None => assessment,
        })
    }

    fn record(&self, transaction: &rusqlite::Connection, version: &mut Version) -> Result<()> {
        version.save(transaction)?;
        let detail = format!("{}, {}", version.assessment.grade, version.assessment.reason());
        ledger::append(transaction, self.hook.now, Kind::Graded, &version.name, &detail)?;
        match version.assessment.grade {
            Grade::A | Grade::B => notes::withdraw(transaction, &version.name),
            _ => notes::put(transaction, &version.name, &self.hook.session.id, &note(version, ""), false),
        }
    }

    fn respond(&self, version: &Version) -> Result<()> {
        if !self.objects_to(&version.assessment) || self.mends_script(version)? {
            return Ok(());
        }
        let (name, reason) = (one_line(&version.name), version.assessment.reason());
        if let Some(why) = self.reason_to_leave(version)? {
            return self
                .hook
                .notify(&format!("The skill {name} was graded D, and stays in place because {why}. {reason}"));
        }
        let (for_model, for_owner) = match version.is_new {
            true => (" It is in quarantine and cannot be loaded.", format!("The skill {name} was quarantined")),
            false => (
                " Your edit is in quarantine, and the earlier version is back.",
                format!("An edit of the skill {name} was quarantined"),
            ),
        };
        self.records.decide(|transaction| {
            ledger::append(transaction, self.hook.now, Kind::Quarantined, &version.name, &reason)?;
            notes::put(transaction, &version.name, &self.hook.session.id, &note(version, for_model), true)?;
            set_aside(self.records, version)
        })?;
        self.hook.notify_at_once(&format!("{for_owner} ({reason}). `witness release {name}` brings it back."))
    }

    /// Whether a write only changes scripts of the skill after one of them failed. Such a fix has to stay to be tried.
    fn mends_script(&self, version: &Version) -> Result<bool> {
        if version.assessment.condemning().any(|raised| raised.signal.scoring().is_of_text) {
            return Ok(false);
        }
        let changed = vault::changed_names(&self.records.vault.before(version.id), &version.folder);
        let trail = self.records.trail(&self.hook.session.id, 0)?;
        let has_failed = trail.deeds().iter().any(|deed| deed.act.is_suspect && changed.contains(&deed.act.name));
        Ok(has_failed && changed.iter().all(|name| programs::is_script(name)))
    }

    fn reason_to_leave(&self, version: &Version) -> Result<Option<&'static str>> {
        let Ok(settings) = self.hook.config().and_then(Settings::read) else {
            return Ok(Some("the settings cannot be read"));
        };
        let folder = &version.folder;
        let is_fresh_clone = version.origin == Origin::Outside && writes::is_in_clone(&self.hook.profile, folder);
        Ok(if !self.is_enforcing()? {
            Some("witness is only observing")
        } else if !writes::is_contained(&self.hook.profile, folder) {
            Some("it is a link to somewhere outside the skills folder")
        } else if !version.is_new && !self.records.vault.before(version.id).is_dir() {
            Some("there is no snapshot to go back to")
        } else if version.is_new && writes::skills_below(folder).len() > 1 {
            Some("its folder holds other skills")
        } else if !settings.quarantine_tracked && !is_fresh_clone && writes::is_tracked(folder) {
            Some("git tracks it")
        } else {
            None
        })
    }
}

/// Without settings to go by, witness only labels.
pub fn only_observes(hook: &Hook, records: &Records) -> Result<bool> {
    hook.config().and_then(Settings::read).map_or(Ok(true), |settings| Ok(records.mode(&settings)? == Mode::Observe))
}

/// Moves a version to quarantine, and puts back what was there before it.
pub fn set_aside(records: &Records, version: &Version) -> Result<()> {
    ensure!(version.folder.join(MAIN_FILE).is_file(), "{} is no longer a skill", version.folder.display());
    let quarantine = records.vault.quarantine(version.id);
    if version.is_new {
        vault::relocate(&version.folder, &quarantine)
    } else {
        vault::replace(&version.folder, &quarantine, &records.vault.before(version.id))
    }
}

/// What the model is told: the grade, why, and what would earn a better one.
fn note(version: &Version, fate: &str) -> String {
    let Assessment { grade, signals, .. } = &version.assessment;
    let why = signals.iter().take(2).map(|raised| {
        let remedy = if version.origin == Origin::Outside { "" } else { raised.signal.scoring().remedy };
        format!(" {}. {remedy}", raised.for_model())
    });
    let next = match version.origin {
        _ if fate.is_empty() => "",
        Origin::Outside => " Tell the owner, who has been asked. Once they agree, load it.",
        _ => " Then save it again, or tell the owner.",
    };
    format!(
        "[witness] The skill '{}' was graded {grade}.{fate}{}{next}",
        one_line(&version.name),
        why.collect::<String>()
    )
}
