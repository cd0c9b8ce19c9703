//! Where a skill stands now, from its versions, its uses and the disk.

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::problem::problem;
use guards::base::text::one_line;
use guards::host::hermes::Profile;
use guards::named_enum;

use crate::grading::{self, Grade};
use crate::records::Records;
use crate::records::versions::{self, Origin, Version};
use crate::skill::Skill;
use crate::usage::Uses;
use crate::{rules, words, writes};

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
                    let rules = rules::load(&rules::memory_files(profile)).unwrap_or_default();
                    let assessment = grading::of_text(&Skill::load(&folder)?, &rules);
                    Some(Version::found(folder, assessment, Time::now()))
                }
            };
        }
        let uses = Uses::of(records, words::file_name(name))?;
        Ok(match (placed, held) {
            (Some(version), held) => {
                let state = if uses.are_failing() { State::Degraded } else { State::Active };
                Some(Self { held_edit: held.filter(|held| held.id > version.id), version, state, uses })
            }
            (None, held) => held.map(|version| Self { version, state: State::Quarantined, held_edit: None, uses }),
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
        let what = if self.state == State::Degraded {
            format!("is DEGRADED: {} of its last {} uses failed", self.uses.failed, self.uses.total)
        } else if assessment.grade >= Grade::C && !is_trusted && *origin != Origin::Found {
            format!("is graded {} ({})", assessment.grade, assessment.reason())
        } else {
            return None;
        };
        Some(format!("[witness] Caution: the skill '{}' {what}. Check each step as you follow it.", one_line(name)))
    }
}
