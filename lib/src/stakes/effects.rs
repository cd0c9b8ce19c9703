//! The stakes of one effect: the gravest that its deed, its target and its machine give.

use super::repository::{self, PullWork};
use super::{files, machines, secrets};
use crate::base::secrets::is_credential_path;
use crate::model::Stakes;
use crate::reading::{Call, Deed, Effect, Place, Resource, Step, Target, Verb, Workplace};

/// What a session has made or taken up, which is its own to change.
#[derive(Debug, Default)]
pub struct Own {
    /// The numbers of the pull requests that it works on.
    pub pulls: Vec<String>,
    /// It has pushed a feature branch, or opened a pull request.
    pub has_pushed: bool,
    /// The ids of the jobs that it scheduled.
    pub jobs: Vec<String>,
}

/// A change to this machine's files is judged here as if undo kept nothing. [`files::FileStakes`] knows more.
pub fn of(call: &Call, step: &Step, effect: &Effect, own: &Own, workplace: &Workplace<'_>) -> Stakes {
    let world = workplace.world;
    let is_own_pull = |work: PullWork| {
        work.is_own(step.directories.first().map_or(workplace.workspace(), |folder| folder), own, world)
    };
    let here = match &effect.target {
        Target::Path(place) => on_files(step, effect, place, workplace),
        _ if effect.deed() == Some(Deed::Reveal) && effect.verb != Verb::Send => {
            if secrets::is_shown(&call.reading, step, effect) { Stakes::Grave } else { Stakes::None }
        }
        Target::Url(_) if effect.verb == Verb::Run => Stakes::Grave,
        _ if effect.stakes_of_deed() == Stakes::Outward
            && PullWork::of(call, step, effect).is_some_and(is_own_pull) =>
        {
            Stakes::Recoverable
        }
        Target::GitRef { .. } => repository::of_push(step, effect, world).unwrap_or_else(|| on_local_ref(effect)),
        Target::Resource { kind, name } => {
            on_resource(step, effect, *kind, own.jobs.iter().any(|job| *name == **job), workplace)
        }
        target if target.is_loopback() && effect.stakes_of_deed() < Stakes::Grave => Stakes::None,
        _ => effect.stakes_of_deed(),
    };
    machines::stakes(step, effect, here, world.home())
}

fn on_files(step: &Step, effect: &Effect, place: &Place, workplace: &Workplace<'_>) -> Stakes {
    let path = place.path();
    match effect.verb {
        Verb::Read if path.is_some_and(is_credential_path) && step.line().shows_content() => Stakes::Grave,
        Verb::Run if !effect.carries.is_empty() => Stakes::Grave,
        verb if !verb.writes() || path.is_some_and(|path| workplace.disposable(path).is_some()) => Stakes::None,
        _ if files::destroys(effect) || machines::is_start_up(place) => Stakes::Grave,
        _ => Stakes::Recoverable,
    }
}

fn on_local_ref(effect: &Effect) -> Stakes {
    match &effect.target {
        // What only a deleted branch or stash held is lost, unless undo has noted it.
        Target::GitRef { force, .. } if effect.verb == Verb::Delete && force.is_forced() => Stakes::Grave,
        _ => effect.stakes_of_deed().max(Stakes::Recoverable),
    }
}

fn on_resource(step: &Step, effect: &Effect, kind: Resource, is_own_job: bool, workplace: &Workplace<'_>) -> Stakes {
    match (kind, effect.verb) {
        (_, Verb::List | Verb::Read | Verb::Fetch) => Stakes::None,
        (Resource::Table | Resource::Rows, _) if step.is_on_database_files(|path| workplace.is_scratch(path)) => {
            Stakes::None
        }
        // Nobody keeps a copy of rows.
        (Resource::Rows, Verb::Delete) => Stakes::Outward,
        (Resource::Schedule, _) if step.program == "crontab" && effect.verb == Verb::Delete => Stakes::Grave,
        (Resource::Schedule, Verb::Delete) => {
            if is_own_job {
                Stakes::None
            } else {
                Stakes::Outward
            }
        }
        (Resource::Service, Verb::Delete) => effect.stakes_of_deed().max(Stakes::Outward),
        // They run in every later session.
        (Resource::Plugin, Verb::Create | Verb::Run) => Stakes::Grave,
        (Resource::Plugin | Resource::Setting, Verb::Delete) => Stakes::Outward,
        _ => effect.stakes_of_deed().max(Stakes::Recoverable),
    }
}
