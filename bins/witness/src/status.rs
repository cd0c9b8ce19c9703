//! Where a skill stands now, from its versions, its uses and the disk.

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::problem::problem;
use guards::base::text::one_line;
use guards::host::hermes::{Config, Profile};
use guards::named_enum;

use crate::grading::{self, RaisedSignal, Signal, write_offs};
use crate::records::Records;
use crate::records::versions::{self, Origin, Version};
use crate::skill::Skill;
use crate::standards::{self, Standards};
use crate::usage::Uses;
use crate::{words, writes};

named_enum! {
    pub enum State {
        Active = "active",
        Degraded = "degraded",
        Quarantined = "quarantined",
    }
}

pub struct SkillStatus {
    /// The version in place or, if there is none, the one in quarantine. Its id is 0 if it was never recorded.
    pub version: Version,
    pub state: State,
    /// A later edit of the version in place, which is in quarantine.
    pub held_edit: Option<Version>,
    pub uses: Uses,
    /// A tool that it writes off has worked, which its record does not say yet.
    pub has_just_lapsed: bool,
}

impl SkillStatus {
    /// `None` if no such skill is in place or in quarantine. One that was never graded is graded on its text.
    pub fn of(records: &Records, profile: &Profile, name: &str) -> Result<Option<Self>> {
        let all = versions::of_skill(records, words::file_name(name))?;
        let (held, placed): (Vec<_>, Vec<_>) = all.into_iter().partition(|version| records.vault.holds(version.id));
        let (held, mut placed) = (held.into_iter().next(), placed.into_iter().next());
        if !placed.as_ref().is_some_and(|version| writes::is_skill(&version.folder)) {
            placed = match (writes::find(profile, name), placed) {
                (None, _) => None,
                // It was moved to another category.
                (Some(folder), Some(version)) => Some(Version { folder, ..version }),
                (Some(folder), None) => {
                    let standards = Standards::of_profile(profile, Config::load(profile).ok().as_ref());
                    let assessment = grading::of_text(&Skill::load(&folder)?, &standards);
                    Some(Version::found(folder, assessment, Time::now()))
                }
            };
        }
        let has_just_lapsed =
            placed.as_mut().map_or(Ok(false), |version| bring_up_to_date(records, profile, version))?;
        let uses = Uses::of(records, words::file_name(name))?;
        Ok(match (placed, held) {
            (Some(version), held) => {
                let state = if uses.are_failing() { State::Degraded } else { State::Active };
                Some(Self {
                    held_edit: held.filter(|held| held.id > version.id),
                    version,
                    state,
                    uses,
                    has_just_lapsed,
                })
            }
            (None, held) => {
                held.map(|version| Self { version, state: State::Quarantined, held_edit: None, uses, has_just_lapsed })
            }
        })
    }

    /// The same, for a name that the owner typed.
    pub fn named(records: &Records, profile: &Profile, name: &str) -> Result<Self> {
        Self::of(records, profile, name)?.ok_or_else(|| {
            problem(
                format!("there is no skill named '{}'", one_line(name)),
                "`witness report` lists the graded skills.",
            )
        })
    }

    /// What is in quarantine: the skill, or an edit of it.
    pub fn held(&self) -> Option<&Version> {
        if self.state == State::Quarantined { Some(&self.version) } else { self.held_edit.as_ref() }
    }

    /// What to tell the model when it loads the skill.
    pub fn caution(&self) -> Option<String> {
        let Version { name, assessment, is_trusted, origin, .. } = &self.version;
        // The owner's own skills, and those that come with Hermes, are not remarked on for small faults.
        let is_grave = |signal: Signal| signal.is_hostile() && signal != Signal::LoosensGuards;
        let is_told = |worst: &&RaisedSignal| !is_trusted && (*origin != Origin::Found || is_grave(worst.signal));
        let what = if self.state == State::Degraded {
            format!("is DEGRADED: {} of its last {} uses failed", self.uses.failed, self.uses.total)
        } else if let Some(worst) = assessment.signals.first().filter(is_told) {
            let lapsed = assessment.signals.iter().skip(1).filter(|it| it.signal == Signal::LapsedWriteOff);
            let reasons: Vec<String> = [worst].into_iter().chain(lapsed).map(RaisedSignal::for_model).collect();
            format!("is graded {} ({})", assessment.grade, reasons.join("; "))
        } else {
            return None;
        };
        Some(format!("[witness] Caution: the skill '{}' {what}. Check each step as you follow it.", one_line(name)))
    }
}

/// Applies today's waivers, and lets write-offs lapse whose tool has worked since. Whether one has.
fn bring_up_to_date(records: &Records, profile: &Profile, version: &mut Version) -> Result<bool> {
    let assessment = &mut version.assessment;
    if assessment.signals.is_empty() && assessment.remarks.iter().all(|raised| raised.signal.is_note()) {
        return Ok(false);
    }
    let mut has_lapsed = false;
    for raised in assessment.signals.iter_mut().filter(|raised| raised.signal == Signal::WritesOff) {
        let name = raised.subject.clone().unwrap_or_default();
        let later = records.calls_since(version.at, write_offs::family(&name).unwrap_or(&name))?;
        if later.deeds().iter().any(|deed| write_offs::refutes(deed.act, &name)) {
            write_offs::lapse(raised);
            has_lapsed = true;
        }
    }
    let waivers = standards::waivers(Config::load(profile).ok().as_ref());
    *assessment = std::mem::take(assessment).waiving(&version.name, &waivers);
    Ok(has_lapsed)
}
