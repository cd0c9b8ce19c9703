//! Hephaestus: a playbook becomes a skill with a lease.

mod artifacts;

use std::path::PathBuf;

use anyhow::Result;
use guards::base::problem::problem;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::core::Core;
use crate::lease::{self, Lease};
use crate::playbooks::{self, Playbook};
use crate::scope::Terms;
use crate::spine::{EventType, NewEvent};

/// What the owner may say about the skill.
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default)]
pub struct Wishes {
    /// Name the skill, in lower-case letters, digits and hyphens
    #[arg(long)]
    pub name: Option<String>,
    /// Say what the skill is for; Hermes chooses skills by this line
    #[arg(long)]
    pub description: Option<String>,
    /// Forge even below the least confidence
    #[arg(long)]
    pub force: bool,
}

/// A skill and its lease, worked out and checked but not yet written.
#[derive(Serialize)]
pub struct Plan {
    pub playbook: Playbook,
    pub skill: String,
    /// The text of `SKILL.md`.
    pub content: String,
    pub folder: PathBuf,
    pub installed_at: PathBuf,
    pub lease: Lease,
    /// The command that schedules it.
    pub schedule: String,
    pub forged: bool,
}

fn check_worth(core: &Core, playbook: &Playbook, force: bool) -> Result<()> {
    playbook.require_free()?;
    let (body, least) = (&playbook.body, core.settings.hephaestus_min_confidence);
    if body.procedure.is_empty() && !body.evidence.is_empty() {
        let message = "this trace holds only untrusted outside content, which never becomes an instruction";
        return Err(problem(message, "Forge a session that did some work of its own."));
    }
    if body.procedure.is_empty() {
        return Err(problem("no step of this trace succeeded", "Forge a session that went well."));
    }
    if body.confidence < least && !force {
        let message = format!("its confidence is {:.2}, below the least of {least:.2}", body.confidence);
        return Err(problem(message, "Forge a session that went better, or add --force."));
    }
    Ok(())
}

impl Plan {
    pub fn new(core: &Core, session: &str, wishes: &Wishes, terms: &Terms) -> Result<Self> {
        let mut playbook = playbooks::draft(core, session)?;
        check_worth(core, &playbook, wishes.force)?;
        let skill =
            wishes.name.clone().or(playbook.skill.clone()).unwrap_or_else(|| playbook.id.replace("pb_", "forged-"));
        playbooks::check_name(&skill)?;
        if let Some(earlier) = playbook.skill.as_ref().filter(|earlier| **earlier != skill) {
            return Err(problem(
                format!("this session was forged as '{earlier}'"),
                "Leave out --name to forge it again.",
            ));
        }
        let (folder, installed_at) = artifacts::locate(core, &playbook, &skill)?;
        let content = artifacts::skill_text(&playbook, &skill, wishes.description.as_deref())?;
        let schedule = artifacts::schedule(core, &playbook, &skill)?;
        playbook.skill = Some(skill.clone());
        let lease = Lease::draft(core, &playbook, terms)?;
        Ok(Self { playbook, skill, content, folder, installed_at, lease, schedule, forged: false })
    }

    /// Writes the artifacts, issues the lease, and installs the skill: last, so that it never runs unleased.
    pub fn carry_out(self, core: &Core) -> Result<Self> {
        let checksum = artifacts::write(&self)?;
        core.store()?.decide(|transaction| {
            playbooks::save(transaction, &self.playbook, core.now)?;
            let event = NewEvent::new(EventType::Forged, format!("{} as the skill {}", self.playbook.id, self.skill));
            let details = json!({"playbook": self.playbook.id, "skill": self.skill, "sha256": checksum});
            event.session(&self.playbook.session).details(details).append(transaction, core.now)?;
            lease::insert(transaction, &self.lease)
        })?;
        guards::base::files::write_atomic(&self.installed_at, &self.content)?;
        Ok(Self { forged: true, ..self })
    }
}
