//! Hephaestus: a session becomes a skill with a lease.
//!
//! Each past call gets a role, the scripts are bundled, and the calls that matter become steps. In those, that day's
//! results become blanks and its dates parameters. A trial on paper then gives the lease, and says what is missing.

mod artifacts;
mod blanks;
mod bundle;
mod calendar;
mod inline;
mod naming;
mod page;
mod parameters;
mod pitfalls;
mod roles;
mod routine;
mod selection;
mod shell;
mod step;
mod steps;
mod tokens;
mod trial;
mod variables;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;
use guards::base::problem::{problem, usage};
use guards::base::text;
use guards::model::Action;
use serde::{Deserialize, Serialize};
use serde_json::json;

use self::bundle::SkillFile;
use self::page::Page;
use self::routine::Routine;
use self::trial::Trial;
use crate::core::Core;
use crate::lease::{self, Lease};
use crate::playbooks::{self, Origins, Playbook, Transcript};
use crate::scope::Terms;
use crate::spine::{EventType, NewEvent};

/// Each call is compared with the others, and a skill has far fewer steps than this.
const MOST_CALLS: usize = 500;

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
    /// Say what the skill is to do, in place of your messages in the session
    #[arg(long, value_name = "TEXT")]
    pub request: Option<String>,
    /// Forge only what some of your messages led to, such as 3 or 2-4
    #[arg(long, value_name = "N[-M]")]
    pub turns: Option<String>,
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
    /// The skill's scripts, and the files that they are given.
    pub files: Vec<SkillFile>,
    /// What the skill lacks, and what would stop a cron job that follows it.
    pub missing: Vec<String>,
    pub folder: PathBuf,
    pub installed_at: PathBuf,
    pub lease: Lease,
    /// The command that schedules it.
    pub schedule: String,
    pub forged: bool,
}

fn parse_turns(typed: &str) -> Result<RangeInclusive<usize>> {
    let (first, last) = typed.split_once('-').unwrap_or((typed, typed));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err(usage(format!("'{typed}' names no turns"), "Write it like 3 or 2-4. The first is 1.")),
    }
}

fn check_worth(core: &Core, playbook: &Playbook, origins: &Origins<'_>, routine: &Routine, force: bool) -> Result<()> {
    let (body, least, calls) = (&playbook.body, core.settings.hephaestus_min_confidence, &origins.transcript.calls);
    let only_browses =
        routine.steps.iter().all(|step| matches!(calls[step.past].action(), Action::Fetch { .. } | Action::Drive(_)));
    if only_browses && !body.evidence.is_empty() && (routine.steps.is_empty() || !origins.has_request()) {
        let message = "this trace holds only untrusted outside content, which never becomes an instruction";
        return Err(problem(
            message,
            "Say what it is for with --request, or forge a session that did work of its own.",
        ));
    }
    if !routine.steps.iter().any(|step| calls[step.past].succeeded()) {
        return Err(problem("no step of this trace succeeded", "Forge a session that went well."));
    }
    if body.confidence < least && !force {
        let message = format!("its confidence is {:.2}, below the least of {least:.2}", body.confidence);
        return Err(problem(message, "Forge a session that went better, or add --force."));
    }
    Ok(())
}

fn choose_name(core: &Core, playbook: &Playbook, wishes: &Wishes, routine: &Routine) -> Result<String> {
    let skill = match (wishes.name.clone().or(playbook.skill.clone()), naming::name(routine)) {
        (Some(name), _) => name,
        (None, Some(name)) if !artifacts::is_taken(core, &name)? => name,
        (None, _) => playbook.id.replace("pb_", "forged-"),
    };
    playbooks::check_name(&skill)?;
    match playbook.skill.as_ref().filter(|earlier| **earlier != skill) {
        Some(earlier) => {
            Err(problem(format!("this session was forged as '{earlier}'"), "Leave out --name to forge it again."))
        }
        None => Ok(skill),
    }
}

impl Plan {
    pub fn new(core: &Core, session: &str, wishes: &Wishes, terms: &Terms) -> Result<Self> {
        let mut transcript = Transcript::of(core, session)?;
        if let Some(turns) = &wishes.turns {
            transcript.narrow_to(&parse_turns(turns)?)?;
        }
        let mut playbook = playbooks::draft(core, session, &transcript)?;
        playbook.require_free()?;
        let is_outlived = transcript.calls.is_empty();
        if is_outlived {
            transcript = Transcript::of_playbook(core, &playbook.body, playbook.at);
        }
        let unread = transcript.calls.drain(transcript.calls.len().min(MOST_CALLS)..).count();
        let request = wishes.request.as_deref().filter(|words| !words.trim().is_empty());
        let origins = Origins::of(core, &transcript, request.unwrap_or_default());
        let routine = Routine::of(&origins, request, core.settings.hephaestus_max_steps as usize);
        check_worth(core, &playbook, &origins, &routine, wishes.force)?;
        let skill = choose_name(core, &playbook, wishes, &routine)?;
        let (folder, installed_at) = artifacts::locate(core, &playbook, &skill, &routine)?;
        let description = wishes.description.clone().unwrap_or_else(|| naming::description(&routine));
        let page = Page { routine: &routine, transcript: &transcript };
        let content = page.render(&skill, &text::excerpt(&description, 300), &playbook.id)?;
        let trial = Trial::new(core, &origins, &routine, installed_at.parent().unwrap_or(&installed_at));
        let mut missing = trial.missing(&content);
        if unread > 0 {
            missing.push(format!("Only the first {MOST_CALLS} calls were read. Choose later ones with --turns."));
        }
        if skill.contains('_') || skill.contains("--") || skill.ends_with('-') {
            missing.push("The Agent Skills format wants only single hyphens between a name's words.".to_owned());
        }
        playbook.body.needs = if is_outlived { playbook.body.needs.joined(trial.scope()) } else { trial.scope() };
        playbook.body.directory = routine.directory.display().to_string();
        playbook.skill = Some(skill.clone());
        let schedule = artifacts::schedule(core, &skill, &routine, &transcript)?;
        let lease = Lease::draft(core, &playbook, terms)?;
        let files = routine.files;
        Ok(Self { playbook, skill, content, files, missing, folder, installed_at, lease, schedule, forged: false })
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
        artifacts::install(&self)?;
        Ok(Self { forged: true, ..self })
    }
}
