//! `list`: the record of every profile in the ledger.

use std::process::ExitCode;

use anyhow::Result;
use guards::cli::{Invocation, Table};
use serde::Serialize;

use crate::ledger::{Actor, Event, Ledger};
use crate::settings::Settings;

#[derive(Serialize)]
struct Entry {
    #[serde(flatten)]
    actor: Actor,
    last_event: Option<Event>,
}

pub fn run(settings: &Settings, invocation: &Invocation) -> Result<ExitCode> {
    let ledger = Ledger::open(settings)?;
    // A look before `setup` must not fix the level, or the seed that `setup` writes would come too late.
    if settings.is_configured {
        ledger.enrol(settings, invocation.now)?;
    }
    let mut actors = ledger.actors()?;
    // Profiles that go by this ledger and have not run yet are shown at the level that they will start with.
    for theirs in invocation.profile.all().iter().filter_map(|profile| Settings::load(profile).ok()) {
        if theirs.ledger_path == settings.ledger_path && actors.iter().all(|actor| actor.name != theirs.actor) {
            actors.push(Actor::starting(&theirs.actor, &theirs));
        }
    }
    actors.sort_by(|left, right| left.name.cmp(&right.name));
    let entry = |actor: Actor| Ok(Entry { last_event: ledger.events(&actor.name, 1)?.pop(), actor });
    let entries: Vec<Entry> = actors.into_iter().map(entry).collect::<Result<_>>()?;
    invocation.show(&entries, || {
        let row = |Entry { actor, last_event }: &Entry| {
            let describe =
                |event: &Event| format!("{} {}, {}", event.kind, event.result, event.at.relative(invocation.now));
            [
                actor.name.clone(),
                format!("{} {}", actor.level, actor.level.title()),
                actor.passes_window.to_string(),
                actor.fails_total.to_string(),
                last_event.as_ref().map_or("none".to_owned(), describe),
            ]
        };
        Table::of(["profile", "level", "passes", "fails", "last event"], entries.iter().map(row))
    })
}
