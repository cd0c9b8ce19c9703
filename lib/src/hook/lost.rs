//! A session whose terminal may be anywhere, because the end of a call could not be recorded.
//!
//! A call is read once more from a folder that exists nowhere. Whatever then lands in that folder depends on where the
//! terminal really is.

use std::path::{Path, PathBuf};

use super::{Call, Hook, ToolCall, ToolResult};
use crate::host::hermes::sessions;
use crate::journal::Session;
use crate::model::Reason;
use crate::reading::{Effect, Step, Target, Verb, World};

const RULE: &str = "unknown-folder";

const NOWHERE: &str = "/(unknown)";

/// Deep enough that `..` does not lead out of it.
const DEPTH: usize = 16;

fn standing_nowhere(hook: &Hook) -> Session {
    let mut session = hook.session.clone();
    session.directories = vec![Path::new(NOWHERE).join("folder/".repeat(DEPTH)).components().collect()];
    session
}

fn is_nowhere(path: &Path) -> bool {
    path.starts_with(NOWHERE)
}

fn depends_on_folder(step: &Step) -> bool {
    let runs_there = step.directories.iter().any(|directory| is_nowhere(directory));
    let depends = |effect: &Effect| match &effect.target {
        Target::Path(_) if matches!(effect.verb, Verb::Read | Verb::List) && effect.carries.is_empty() => false,
        Target::Path(place) => place.path().map_or(runs_there, is_nowhere),
        Target::RemotePath { place, .. } if effect.verb.writes() => place.path().map_or(runs_there, is_nowhere),
        Target::GitRef { .. } => runs_there,
        _ => effect.carries.iter().any(|cargo| matches!(cargo, crate::reading::Cargo::File(path) if is_nowhere(path))),
    };
    (runs_there && step.opaque.is_some()) || step.effects.iter().any(depends)
}

/// The ground on which a call is refused, if what it changes depends on a folder that is not known.
pub fn objection(hook: &Hook, call: &Call) -> Option<Reason> {
    if !hook.session.is_lost {
        return None;
    }
    // By its text alone, since a search of a folder that does not exist would find nothing to act on.
    let blind = hook.read_in(&call.tool, &standing_nowhere(hook), &World::text_only(hook.world.home().to_owned()));
    let message = "The guards could not record an earlier call, so they do not know which folder the terminal is in. \
        Go to the folder that you mean with `cd` and its whole path, then try again.";
    blind.reading.steps.iter().any(depends_on_folder).then(|| Reason::block_until_fixed(RULE, "", message))
}

/// Where a call leaves the terminal, if that is the same wherever it began.
pub fn found_again(hook: &Hook, tool: &ToolCall, result: Option<&ToolResult>) -> Option<Vec<PathBuf>> {
    let before = standing_nowhere(hook);
    let after = sessions::after_call(&before, &hook.event, &hook.read_in(tool, &before, &hook.world), result);
    Some(after.directories).filter(|directories| !directories.iter().any(|directory| is_nowhere(directory)))
}
