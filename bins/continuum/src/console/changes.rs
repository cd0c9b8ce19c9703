//! The Changes view: what the agent did to files, and taking it back.
//!
//! A diff and an undo must heed the owner's read rules, which only `promise` can read. So those two are left to the
//! `hermes-guards` beside this program.

use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};
use guards::base::problem::problem;
use guards::base::{files, secrets};
use guards::cli::output::show_path;
use guards::hook::Hook;
use guards::model::Program;
use guards::undo::{Change, Origin};
use ratatui::style::Color;
use serde::Deserialize;

use super::names::{self, Names};
use super::pages::{Kind, LISTED, Row};
use crate::core::Core;

/// The most files of one change in its detail.
const FILES: usize = 50;

/// Newest first. A call that only acted elsewhere is left to the Timeline.
pub fn rows(core: &Core, names: &Names) -> Result<Vec<Row>> {
    let hook = Hook::for_undo(&core.profile);
    let (shelf, workplace) = (hook.shelf(), hook.workplace());
    // A store that cannot be written to can still be read.
    let _ = shelf.tidy_if_due(&workplace, core.now);
    let mut rows = Vec::new();
    for id in shelf.ids().into_iter().rev() {
        let Some(change) = shelf.look_at(id, &workplace)? else { continue };
        if change.has_local_part() || change.acts.is_empty() {
            rows.push(row(core, names, &change, &change.describe(hook.world.home()).replace('`', "")));
        }
        if rows.len() == LISTED as usize {
            break;
        }
    }
    Ok(rows)
}

fn state(change: &Change) -> (&'static str, Color) {
    let is_whole = !change.is_partial && !change.entries.iter().any(|entry| entry.is_lost());
    if change.is_undone {
        ("undone", Color::Reset)
    } else if change.is_open {
        ("running", Color::Yellow)
    } else if change.source.origin == Origin::Undo {
        ("an undo", Color::Reset)
    } else if !change.can_be_undone() {
        ("no undo", Color::Red)
    } else if is_whole {
        ("kept", Color::Green)
    } else {
        ("partly kept", Color::Yellow)
    }
}

fn row(core: &Core, names: &Names, change: &Change, what: &str) -> Row {
    let (source, (state, colour)) = (&change.source, state(change));
    let session = names.session(core, &source.session);
    let place = if session.is_empty() { String::new() } else { format!(", in {session}") };
    let call = names::call(&format!("{}: {}", source.tool, source.call));
    let mut detail = vec![format!("{} {what}{place}", change.id), format!("Call: {call}")];
    for entry in change.entries.iter().take(FILES) {
        let to = entry.moved_to().map(|to| format!(" to {}", show_path(to))).unwrap_or_default();
        let why_not = entry.why_not_kept().map(|why| format!(": not kept, since {why}")).unwrap_or_default();
        let line = format!("  {} {}{to}{why_not}", entry.change(), show_path(&entry.path));
        detail.push(secrets::redact(&line).into_owned());
    }
    if change.entries.len() > FILES {
        detail.push(format!("  …and {} more", change.entries.len() - FILES));
    }
    detail.extend(change.gaps.iter().map(|gap| format!("Not kept: {gap}")));
    let cells = [source.at.relative(core.now), state.to_owned(), what.to_owned()];
    Row::new(Kind::Change, &change.id.to_string(), cells, detail).coloured(colour).of(&session)
}

/// What `hermes-guards` prints. An undo that is refused in part fails, but has a report all the same.
fn front_door(core: &Core, words: &[&str]) -> Result<String> {
    let name = Program::FrontDoor.as_str();
    let program = files::beside_this_program(name).ok_or_else(|| {
        problem(format!("`{name}` is not installed beside `continuum`"), "Install it there to see diffs and to undo.")
    })?;
    let mut command = Command::new(program);
    command.args(words).env("HERMES_HOME", core.profile.home()).env("NO_COLOR", "1").stdin(Stdio::null());
    let output = command.output().with_context(|| format!("cannot run `{name}`"))?;
    if output.stdout.is_empty() && !output.status.success() {
        bail!("{}", String::from_utf8_lossy(&output.stderr).trim_end());
    }
    Ok(String::from_utf8_lossy(&output.stdout).trim_end().to_owned())
}

pub fn diff(core: &Core, id: &str) -> Result<String> {
    front_door(core, &["changes", id, "--diff"])
}

/// The little that is needed of `undo --json`.
#[derive(Deserialize)]
struct Plan {
    changes: Vec<PlannedChange>,
}

#[derive(Deserialize)]
struct PlannedChange {
    parts: Vec<PlannedPart>,
}

#[derive(Deserialize)]
struct PlannedPart {
    refused: Option<String>,
}

/// What an undo would do. It fails, with the reasons, if that is nothing.
pub fn question(core: &Core, id: &str, flags: &[&str]) -> Result<String> {
    let words = [&["undo", id, "--dry-run"], flags].concat();
    let told = front_door(core, &words)?;
    let plan: Plan = serde_json::from_str(&front_door(core, &[words.as_slice(), &["--json"]].concat())?)?;
    if plan.changes.iter().flat_map(|change| &change.parts).all(|part| part.refused.is_some()) {
        bail!("{told}");
    }
    Ok(format!("Undo this?\n\n{told}"))
}

pub fn undo(core: &Core, id: &str, flags: &[&str]) -> Result<String> {
    front_door(core, &[&["undo", id, "--yes"], flags].concat())
}
