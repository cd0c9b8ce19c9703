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
    if actors.iter().all(|actor| actor.name != settings.actor) {
        actors.insert(0, Actor::starting(&settings.actor, settings));
    }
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
