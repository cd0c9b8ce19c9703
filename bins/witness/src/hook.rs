//! What each of Hermes' events means to witness.

use std::path::{Path, PathBuf};

use anyhow::Result;
use guards::hook::{Call, EventKind, Finished, Hook, ToolCall, Turn};
use guards::host::hermes::turns::{self, Author};
use guards::model::Action;
use guards::outcome::Failure;
use serde_json::Value;

use crate::gate::{Before, Gate, Write};
use crate::grading::Grade;
use crate::records::{Records, notes, trails, versions};
use crate::status::{SkillStatus, State};
use crate::trail::{CallSummary, Entry, Said, Stance};
use crate::{outside, pending, programs, skill, usage, vault, writes};

/// Stands beside where a snapshot would be, if the folder was not there to be copied.
fn absence(snapshot: &Path) -> PathBuf {
    snapshot.with_extension("absent")
}

/// Stands there once the write has been graded ahead of the call's second event.
fn graded_ahead(snapshot: &Path) -> PathBuf {
    snapshot.with_extension("graded")
}

/// Takes a snapshot of each skill that the call is about to write to.
pub fn before_call(hook: &Hook, call: &Call) -> Result<()> {
    for folder in writes::folders(&hook.profile, call) {
        let snapshot = pending::snapshot(hook, &call.tool, &folder);
        [&snapshot, &absence(&snapshot), &graded_ahead(&snapshot)].into_iter().for_each(|stale| vault::discard(stale));
        if folder.is_dir() {
            // Without a snapshot the write is still graded, and its record says why it was not undone.
            let _ = vault::copy(&folder, &snapshot);
        } else {
            guards::base::files::create_private_dir(&absence(&snapshot))?;
        }
    }
    Ok(())
}

pub fn observe(hook: &Hook) -> Result<Option<String>> {
    match (&hook.event.kind, hook.finished()) {
        (_, Some(finished)) => after_call(hook, &finished)?,
        (EventKind::TurnStart(turn), _) if !hook.session.is_subagent => return start_turn(hook, turn),
        (EventKind::TurnEnd { interrupted, .. }, _) if !hook.session.is_subagent => end_turn(hook, *interrupted)?,
        _ => {}
    }
    Ok(None)
}

fn after_call(hook: &Hook, finished: &Finished<'_>) -> Result<()> {
    let (call, outcome) = hook.review(finished);
    // A command may have written before it failed, and a batch may have failed half way: the files tell.
    let succeeded = matches!(call.tool.action, Action::EditSkills(_)) && !outcome.failed();
    let folders =
        writes::folders(&hook.profile, call).into_iter().filter(|_| outcome.failure != Some(Failure::Refused));
    let written: Vec<Write> = folders.filter_map(|folder| write_to(hook, &call.tool, folder, succeeded)).collect();
    if let Some(summary) = CallSummary::of(call, finished.result, outcome) {
        trails::append(&hook.profile, &hook.session.id, Entry::Call(summary), hook.now)?;
    }
    let has_run = outcome.failure != Some(Failure::Refused);
    let memo = if has_run { outside::after_call(hook, call)? } else { None };
    let used = loaded(&call.tool).filter(|_| !outcome.failed() && hook.session.author != Author::Review);
    if written.is_empty() && memo.is_none() && used.is_none() {
        return Ok(());
    }
    let records = Records::open(&hook.profile)?;
    if !written.is_empty() || memo.is_some() {
        let mut gate = Gate::new(hook, &records);
        gate.accepted.extend(memo.iter().flat_map(|memo| memo.accepted.clone()));
        let graded: Vec<PathBuf> = written.iter().map(|write| write.folder.clone()).collect();
        // One skill that cannot be read must not keep the others from being graded.
        let mut results: Vec<Result<()>> = written.into_iter().map(|write| gate.admit(write)).collect();
        results.extend(memo.map(|memo| outside::receive(hook, &records, &gate, &memo, &graded)));
        results.into_iter().collect::<Result<()>>()?;
    }
    if let Some(name) = used
        && let Some(caution) = load(hook, &records, name)?
        && !hook.config().is_ok_and(|config| config.has_bridge(&hook.profile))
    {
        records.write(|transaction| notes::put(transaction, name, &hook.session.id, &caution, false))?;
    }
    Ok(())
}

/// Hermes 0.22 shows the bridge a result before it tells the hook that the call has ended. The grade belongs in that result.
fn grade_ahead(hook: &Hook, tool: &ToolCall) -> Result<()> {
    for folder in writes::folders(&hook.profile, &hook.read(tool)) {
        let snapshot = pending::snapshot(hook, tool, &folder);
        let is_waiting = snapshot.is_dir() || absence(&snapshot).is_dir();
        if let Some(write) = is_waiting.then(|| write_to(hook, tool, folder, true)).flatten() {
            Gate::new(hook, &Records::open(&hook.profile)?).admit(write)?;
            guards::base::files::create_private_dir(&graded_ahead(&snapshot))?;
        }
    }
    Ok(())
}

/// The write that a call made to a folder, if it made one.
fn write_to(hook: &Hook, call: &ToolCall, folder: PathBuf, is_reported: bool) -> Option<Write> {
    let snapshot = pending::snapshot(hook, call, &folder);
    if std::fs::remove_dir(graded_ahead(&snapshot)).is_ok() {
        return None;
    }
    let was_absent = std::fs::remove_dir(absence(&snapshot)).is_ok();
    // A skill's own scripts may keep data in its folder, which is no edit of the skill.
    let runs_code = call.action.runs_code();
    let is_edit = |name: &String| !runs_code || name.ends_with(".md") || programs::is_script(name);
    let is_changed = snapshot.is_dir() && vault::changed_names(&snapshot, &folder).iter().any(is_edit);
    if !is_changed || !writes::is_skill(&folder) {
        vault::discard(&snapshot);
    }
    let before = match () {
        () if !writes::is_skill(&folder) => return None,
        () if is_changed => Before::Snapshot(snapshot),
        () if was_absent || (is_reported && writes::creates(call, &skill::name_of(&folder))) => Before::Nothing,
        () if is_reported => Before::Unknown,
        () => return None,
    };
    Some(Write { folder, before })
}

/// The skill that a call loads. Looking up one of its other files is no new use.
fn loaded(call: &ToolCall) -> Option<&str> {
    let Action::ViewSkill(skill) = &call.action else { return None };
    skill.name.as_deref().filter(|_| skill.file.is_none())
}

/// Starts a use of a skill, and gives the caution that goes with it.
fn load(hook: &Hook, records: &Records, name: &str) -> Result<Option<String>> {
    let status = SkillStatus::of(records, &hook.profile, name)?.filter(|it| it.state != State::Quarantined);
    let Some(status) = status else { return Ok(None) };
    usage::begin(hook, records, &status)?;
    Ok(status.caution())
}

fn start_turn(hook: &Hook, turn: &Turn) -> Result<Option<String>> {
    // The review, and Hermes' own notes, carry on the turn before them.
    if matches!(turn.author, Author::Review | Author::Hermes | Author::Agent) {
        return Ok(None);
    }
    let (records, session) = (Records::open(&hook.profile)?, &hook.session.id);
    let said = Said::of_turn(turn);
    let (previous, is_correction) = (records.turn(session)?, said.stance == Stance::Rejects);
    usage::settle(hook, &records, previous, is_correction)?;
    trails::append(&hook.profile, session, Entry::Said(said), hook.now)?;
    if is_correction {
        let written = versions::of_session(&records, session)?.into_iter().filter(|version| version.turn == previous);
        Gate::new(hook, &records).reconsider(written.collect())?;
    }
    let job = hook.session.job.as_deref().and_then(|job| turns::job(&hook.profile, job));
    let invoked = turns::skill_in(&turn.message).map(str::to_owned);
    let mut context = notes::take(&records, session)?;
    for name in job.map_or_else(|| invoked.into_iter().collect(), |job| job.skills) {
        context.extend(load(hook, &records, &name)?);
    }
    Ok(Some(context.join("\n")).filter(|context| !context.is_empty()))
}

fn end_turn(hook: &Hook, is_interrupted: bool) -> Result<()> {
    let (records, session) = (Records::existing(&hook.profile)?, &hook.session.id);
    if !is_interrupted {
        usage::settle(hook, &records, records.turn(session)?, false)?;
    }
    let mut written = versions::of_session(&records, session)?;
    written.retain(|version| version.assessment.grade > Grade::A);
    if !written.is_empty() {
        Gate::new(hook, &records).reconsider(written)?;
    }
    records.vault.sweep(hook.now);
    Ok(())
}

/// Adds a skill's caution, or its new grade, to the result that the model is about to see.
pub fn label_result(hook: &Hook) -> Result<Option<String>> {
    let EventKind::Result(call, result) = &hook.event.kind else { return Ok(None) };
    let Ok(Value::Object(mut body)) = serde_json::from_str(&result.text) else { return Ok(None) };
    let is_success = body.get("success") == Some(&Value::Bool(true));
    if is_success && matches!(call.action, Action::EditSkills(_)) {
        grade_ahead(hook, call)?;
    }
    let records = Records::existing(&hook.profile)?;
    let mut labels = Vec::new();
    if let Some(name) = loaded(call) {
        let caution = || Ok(SkillStatus::of(&records, &hook.profile, name)?.and_then(|status| status.caution()));
        labels.extend(if is_success { caution() } else { notes::peek(&records, name, &hook.session.id) }?);
    } else if let Action::EditSkills(edits) = &call.action
        && is_success
    {
        for name in edits.iter().filter_map(|edit| edit.name.as_deref()) {
            labels.extend(notes::peek(&records, name, &hook.session.id)?);
        }
    }
    labels.dedup();
    if labels.is_empty() {
        return Ok(None);
    }
    body.shift_insert(0, "witness".to_owned(), labels.join("\n").into());
    Ok(Some(Value::Object(body).to_string()))
}
