//! Which of the kept changes a command is about.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use guards::base::clock::{self, Time};
use guards::base::problem::problem;
use guards::base::text::one_line;
use guards::cli::Invocation;
use guards::hook::{Hook, Member};
use guards::host::hermes::user_home;
use guards::reading::{Workplace, Zone, paths};
use guards::undo::{Change, ChangeId, Origin, Shelf};

#[derive(clap::Args)]
pub struct Selection {
    /// Changes such as U12, and the files or folders to go by
    #[arg(value_name = "ID|PATH")]
    words: Vec<String>,
    /// The whole turn of the named changes, or of the latest
    #[arg(long)]
    turn: bool,
    /// The changes of a session [default: the latest change's]
    #[arg(long, value_name = "ID", num_args = 0..=1)]
    session: Option<Option<String>>,
    /// The changes of a cron job
    #[arg(long, value_name = "ID")]
    job: Option<String>,
    /// The changes since a length of time ago, or a date
    #[arg(long, value_parser = clock::parse_since)]
    since: Option<Time>,
}

/// The store, and the disk as a command sees it.
pub struct Records {
    pub hook: Hook,
    pub shelf: Shelf,
}

impl Records {
    pub fn of(invocation: &Invocation) -> Self {
        let hook = Hook::for_undo(&invocation.profile);
        Self { shelf: hook.shelf(), hook }
    }

    /// With what has expired dropped. A store that cannot be written to can still be read.
    pub fn tidied(invocation: &Invocation) -> Self {
        let records = Self::of(invocation);
        let _ = records.shelf.tidy(&records.workplace(), invocation.now);
        records
    }

    pub fn workplace(&self) -> Workplace<'_> {
        self.hook.workplace()
    }

    /// What the owner's rules now say may not be read.
    pub fn private_zones(&self, invocation: &Invocation) -> Result<Vec<Zone>> {
        let members: Vec<&Member> = invocation.lineup.members().iter().collect();
        self.hook.private_zones(&members)
    }

    /// Newest first.
    pub fn all(&self) -> Result<Vec<Change>> {
        self.shelf.usage()?;
        let (workplace, mut changes) = (self.workplace(), Vec::new());
        for id in self.shelf.ids().into_iter().rev() {
            changes.extend(self.shelf.look_at(id, &workplace)?);
        }
        Ok(changes)
    }
}

/// The one changed file or folder that is called `name`, wherever it is. From a phone, a whole path is hard to type.
fn only_one_called(name: &str, changes: &[Change], home: &Path) -> Result<Option<PathBuf>> {
    let changed = changes.iter().flat_map(|change| &change.entries).flat_map(|entry| entry.path.ancestors());
    let called: BTreeSet<&Path> = changed.filter(|path| path.file_name().is_some_and(|own| own == name)).collect();
    if called.len() > 1 {
        let some: Vec<String> = called.iter().take(5).map(|path| paths::abbreviate(path, home)).collect();
        let cause = format!("{} changed files are called {}", called.len(), one_line(name));
        return Err(problem(cause, format!("Name one by its path: {}.", one_line(&some.join(", ")))));
    }
    Ok(called.first().map(PathBuf::from))
}

fn touches(change: &Change, paths: &[PathBuf]) -> bool {
    let is_chosen = |path: &Path| paths.iter().any(|chosen| path.starts_with(chosen));
    // A folder that was only renamed has one entry for all that is in it.
    let holds_chosen = |folder: &Path| paths.iter().any(|chosen| chosen.starts_with(folder));
    change.entries.iter().any(|entry| {
        is_chosen(&entry.path) || entry.moved_to().is_some_and(|to| is_chosen(to) || holds_chosen(&entry.path))
    })
}

impl Selection {
    pub fn ids(&self) -> Vec<ChangeId> {
        self.words.iter().filter_map(|word| word.parse().ok()).collect()
    }

    pub fn paths(&self, records: &Records, changes: &[Change]) -> Result<Vec<PathBuf>> {
        let (world, here) = (&records.hook.world, std::env::current_dir().unwrap_or_else(|_| user_home()));
        let locate = |word: &String| {
            let path = world.resolve(&paths::absolute(word, &here, world.home()), false);
            let is_changed = changes.iter().any(|change| touches(change, std::slice::from_ref(&path)));
            if is_changed || path.exists() {
                return Ok(path);
            }
            Ok(only_one_called(word, changes, world.home())?.unwrap_or(path))
        };
        self.names().map(locate).collect()
    }

    /// The files and folders, as they were typed.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.words.iter().filter(|word| word.parse::<ChangeId>().is_err())
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty() && !self.is_span()
    }

    /// Whether it may stand for many changes that it does not name.
    pub fn is_span(&self) -> bool {
        self.turn || self.session.is_some() || self.job.is_some() || self.since.is_some()
    }

    /// Newest first. Without anything to go by, all of them.
    pub fn changes(&self, records: &Records) -> Result<Vec<Change>> {
        let (mut changes, ids) = (records.all()?, self.ids());
        let paths = self.paths(records, &changes)?;
        let mut named = Vec::new();
        for id in &ids {
            let hint = "`changes` lists those that are kept. Older ones have expired.";
            let found = changes.iter().find(|change| change.id == *id);
            named.push(found.ok_or_else(|| problem(format!("there is no change {id}"), hint))?.source.clone());
        }
        let latest = changes.iter().find(|change| change.source.origin == Origin::Call);
        let anchors = if ids.is_empty() { Vec::from_iter(latest.map(|change| change.source.clone())) } else { named };
        changes.retain(|change| {
            let source = &change.source;
            let is_of_turn =
                anchors.iter().any(|anchor| (&anchor.session, &anchor.turn) == (&source.session, &source.turn));
            let is_of_session = match &self.session {
                Some(Some(session)) => source.session == *session,
                Some(None) => anchors.iter().any(|anchor| anchor.session == source.session),
                None => true,
            };
            // One `undo` of several changes leaves a change for each, and they go together.
            let is_named = ids.contains(&change.id) || (is_of_turn && source.origin != Origin::Call);
            let is_widened = ids.is_empty() || self.session == Some(None);
            (if self.turn { is_of_turn } else { is_named || is_widened })
                && is_of_session
                && self.job.as_ref().is_none_or(|job| source.job.as_ref() == Some(job))
                && self.since.is_none_or(|since| source.at >= since)
                && (paths.is_empty() || touches(change, &paths))
        });
        Ok(changes)
    }

    /// For when it comes to nothing.
    pub fn describe(&self) -> String {
        match self.names().next() {
            Some(path) => format!("no change to {} is kept", one_line(path)),
            None if self.is_span() => "no such change is kept".to_owned(),
            None => "no change is kept".to_owned(),
        }
    }
}
