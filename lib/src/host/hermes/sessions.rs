//! What Hermes' ids, environment and results say about a session, and how its terminal moves.

use std::path::PathBuf;

use serde::Deserialize;

use super::turns::{self, Author, SessionKind};
use super::{Profile, environment, user_home};
use crate::journal::Session;
use crate::model::action::Shell;
use crate::model::{Action, Event, ToolResult, Turn};
use crate::reading::Call;

/// A session as its id alone shows it.
pub fn starting_in(id: &str, start: PathBuf) -> Session {
    let mut session = Session::starting_in(id, start);
    if let Some(job) = turns::job_of(id) {
        (session.kind, session.author, session.job) = (SessionKind::Cron, Author::Cron, Some(job.to_owned()));
    }
    session
}

/// All that can be told without the journal.
pub(crate) fn guess(profile: &Profile, event: &Event) -> Session {
    let id = event.owner_id();
    let job_folder = turns::job_of(id).and_then(|job| turns::job(profile, job)?.workdir);
    let start = job_folder.or_else(environment::terminal_start).or_else(|| event.cwd.clone());
    let mut session = starting_in(id, start.unwrap_or_else(user_home));
    session.is_subagent = turns::is_subagent_task(&event.task_id);
    session.card_folder = environment::card_workspace();
    if session.job.is_none() && environment::is_worker() {
        (session.kind, session.author, session.card) = (SessionKind::Worker, Author::Dispatcher, environment::card());
    }
    session
}

/// A stored session, with what this event and its environment add to it.
pub(crate) fn seen_from(mut stored: Session, event: &Event, guess: &Session) -> Session {
    stored.is_subagent = guess.is_subagent || (!event.session_id.is_empty() && stored.id != event.session_id);
    stored.job = turns::job_of(&stored.id).map(str::to_owned);
    stored.card = stored.card.or_else(|| guess.card.clone());
    stored.card_folder.clone_from(&guess.card_folder);
    // A subagent's terminal may be the parent's or a new one, and so may that of a session resumed elsewhere.
    if stored.is_subagent || guess.start != stored.start {
        stored.widen([guess.start.clone()]);
    }
    stored
}

pub(crate) fn after_turn_start(before: &Session, turn: &Turn) -> Session {
    let mut session = before.clone();
    (session.platform, session.sender, session.author) = (turn.platform.clone(), turn.sender.clone(), turn.author);
    let kind = turns::kind_of(&turn.platform);
    if let Some(card) = turns::card_in(&turn.message).filter(|_| kind != SessionKind::Chat) {
        session.kind = SessionKind::Worker;
        session.card.get_or_insert_with(|| card.to_owned());
    } else if session.kind == SessionKind::Local {
        session.kind = kind;
    }
    session
}

/// The session after a call. Without a result, the call is only about to run.
pub(crate) fn after_call(before: &Session, event: &Event, call: &Call, result: Option<&ToolResult>) -> Session {
    #[derive(Deserialize)]
    struct Reported {
        cwd: Option<PathBuf>,
    }

    let mut session = before.clone();
    let Action::Shell(Shell { workdir, is_background: false, .. }) = &call.tool.action else { return session };
    session.exports.clone_from(&call.reading.exports);
    let has_workdir = workdir.is_some();
    let reported = result.and_then(|result| serde_json::from_str::<Reported>(&result.text).ok()?.cwd);
    let mut ends = call.reading.final_directories.clone();
    let may_have_stayed = match reported.filter(|directory| directory.is_absolute()) {
        Some(directory) => {
            ends = vec![directory];
            has_workdir
        }
        None if has_workdir && !event.abilities.keeps_workdir => return session,
        None => has_workdir || result.is_none(),
    };
    if ends.is_empty() {
        return session;
    }
    let before = std::mem::take(&mut session.directories);
    // A subagent's `cd` moves its parent on some versions only.
    if session.is_subagent {
        session.widen(before.first().cloned());
    }
    session.widen(ends);
    if may_have_stayed || session.is_subagent {
        session.widen(before);
    }
    session
}
