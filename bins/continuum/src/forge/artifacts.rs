//! The forged files: `SKILL.md`, `blueprint.json`, `manifest.json`, and the skill as it is installed.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use anyhow::{Context, Result};
use guards::base::problem::problem;
use guards::base::{files, sha256};
use guards::host::hermes::{HERMES, turns, user_home};
use guards::model::SessionKind;
use guards::reading::{Verb, World, skill_folder};
use serde_json::{Map, json};

use super::routine::Routine;
use super::{Plan, naming};
use crate::core::Core;
use crate::playbooks::{self, Playbook, SKILL_FILE, Transcript, installed_path};

pub(super) fn is_taken(core: &Core, skill: &str) -> Result<bool> {
    Ok(skill_folder(&HERMES, core.profile.home(), skill, &World::live(user_home())).is_some()
        || !playbooks::select(core.store()?, "skill = ?1", [skill])?.is_empty())
}

/// The folder for the artifacts and the skill's installed file, once it is sure that no link leads them elsewhere.
pub(super) fn locate(core: &Core, playbook: &Playbook, skill: &str, routine: &Routine) -> Result<(PathBuf, PathBuf)> {
    let world = World::live(user_home());
    let root = core.artifact_root();
    let (folder, installed) = (root.join(skill), installed_path(core, skill));
    let artifacts = [SKILL_FILE, "blueprint.json", "manifest.json"].map(|name| (folder.join(name), root.clone()));
    let names = routine.files.iter().map(|file| &*file.name).chain([SKILL_FILE]);
    for (file, root) in names.map(|name| (installed.with_file_name(name), core.profile.skills_dir())).chain(artifacts) {
        if !world.resolve(&file, true).starts_with(world.resolve(&root, true)) {
            let message = format!("{} would escape {} through a link", file.display(), root.display());
            return Err(problem(message, "Remove the link, or give the skill another name."));
        }
    }
    if playbook.skill.is_none() && is_taken(core, skill)? {
        return Err(problem(format!("there is already a skill named '{skill}'"), "Give this one another with --name."));
    }
    Ok((folder, installed))
}

fn prompt(skill: &str) -> String {
    format!("Follow the {skill} skill and report the result.")
}

/// A job's answer goes nowhere unless it is delivered, so one from a chat goes to that platform's home channel.
pub(super) fn schedule(core: &Core, skill: &str, routine: &Routine, transcript: &Transcript) -> Result<String> {
    let (prompt, directory) = (prompt(skill), routine.directory.to_string_lossy());
    let mut words =
        vec![naming::interval(routine), &prompt, "--name", skill, "--skill", skill, "--workdir", &directory];
    let sends = |past: usize| transcript.calls[past].call.reading.effects().any(|effect| effect.verb == Verb::Send);
    if turns::kind_of(&transcript.platform) == SessionKind::Chat && !routine.steps.iter().any(|step| sends(step.past)) {
        words.extend(["--deliver", &transcript.platform]);
    }
    Ok(format!("hermes{} cron create {}", core.profile.flag(), shlex::try_join(words)?))
}

/// The scripts go only here: the guards' own folders hold no file's text.
pub(super) fn install(plan: &Plan) -> Result<()> {
    for file in &plan.files {
        let path = plan.installed_at.with_file_name(&file.name);
        files::write_atomic(&path, &file.text)?;
        if file.is_script() {
            fs::set_permissions(&path, Permissions::from_mode(0o700))
                .with_context(|| format!("cannot make {} executable", path.display()))?;
        }
    }
    files::write_atomic(&plan.installed_at, &plan.content)
}

/// Writes the three files, the manifest last, and returns the skill's checksum.
pub(super) fn write(plan: &Plan) -> Result<String> {
    let blueprint = json!({
        "format": 1,
        "skill": plan.skill,
        "prompt": prompt(&plan.skill),
        "workdir": plan.playbook.body.directory,
        "command": plan.schedule,
        "lease": {"scope": plan.lease.scope, "cron_job": plan.lease.job, "expires_at": plan.lease.expires_at},
    });
    let mut checksums = Map::new();
    for (name, content) in [(SKILL_FILE, plan.content.clone()), ("blueprint.json", format!("{blueprint:#}\n"))] {
        files::write_atomic(&plan.folder.join(name), &content)?;
        checksums.insert(name.to_owned(), json!(sha256::of(&content)));
    }
    let scripts: Map<_, _> = plan.files.iter().map(|file| (file.name.clone(), json!(sha256::of(&file.text)))).collect();
    let playbook = &plan.playbook;
    let manifest = json!({
        "format": 1,
        "playbook": playbook.id,
        "session": playbook.session,
        "confidence": playbook.body.confidence,
        "forged_at": plan.lease.at,
        "sha256": checksums,
        "installed_sha256": scripts,
    });
    files::write_atomic(&plan.folder.join("manifest.json"), format!("{manifest:#}\n"))?;
    Ok(sha256::of(&plan.content))
}
