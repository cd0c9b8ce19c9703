//! What a yes to one effect of a call would cover.

use super::{Cargo, Effect, Place, RefKind, Resource, Step, Target, Verb, World};
use crate::base::text;
use crate::model::Act;
use crate::reading::Call;

impl Call {
    /// For a reason about something that was not followed: a yes covers this very call.
    pub fn verbatim(&self) -> Act {
        Act::Verbatim(self.tool.fingerprint())
    }

    pub fn act_of(&self, step: &Step, effect: &Effect, world: &World) -> Act {
        match &effect.target {
            Target::Path(Place::Unknown { .. }) => self.verbatim(),
            Target::Path(place) => on_files(effect, place),
            target if !target.has_known_scope() => self.verbatim(),
            // What is piped in may be the rest of the command.
            _ if runs_unread_command(step, effect) && (step.has_input || !step.has_known_arguments()) => {
                self.verbatim()
            }
            _ if runs_unread_command(step, effect) => Act::Verbatim(text::fingerprint([&*step.command_line()])),
            _ => Act::Other(elsewhere(step, effect, world)),
        }
    }
}

fn on_files(effect: &Effect, place: &Place) -> Act {
    let is_download = |cargo: &Cargo| matches!(cargo, Cargo::Download(_));
    match (effect.verb, place) {
        (Verb::Read | Verb::List, _) if effect.manner.is_staging => Act::Other("stage".to_owned()),
        (Verb::Read | Verb::List, _) => Act::Read,
        (Verb::Run, _) if effect.carries.iter().any(is_download) => Act::Other("run a download".to_owned()),
        (Verb::Run, _) => Act::Run,
        (Verb::Delete, _) if effect.moved_to().is_some() => Act::Move,
        (Verb::Delete, Place::Exact(_)) if !effect.manner.is_unnamed => Act::Delete,
        (Verb::Delete, _) | (Verb::Modify, Place::Git { .. }) => Act::DeleteAll,
        (Verb::Create, _) => Act::Create,
        (Verb::Modify, _) => Act::Modify,
        (verb, _) => Act::Other(verb.to_string()),
    }
}

/// Whether another machine or a container is told to do something that the reader did not follow.
fn runs_unread_command(step: &Step, effect: &Effect) -> bool {
    match &effect.target {
        Target::Url(_) => {
            step.remote_command.is_some()
                || (effect.verb == Verb::Send && effect.manner.method.is_none() && step.has_input)
        }
        Target::Resource { kind: Resource::Container | Resource::Cloud | Resource::Deployment, .. } => {
            matches!(effect.verb, Verb::Run | Verb::Modify)
        }
        _ => false,
    }
}

/// The verb, with all that makes one use of it graver than another.
fn elsewhere(step: &Step, effect: &Effect, world: &World) -> String {
    let mut words = vec![effect.verb.to_string()];
    words.extend(effect.manner.method.map(|method| format!("by {method}")));
    if let Target::GitRef { name, force, kind, .. } = &effect.target {
        // The scope only says "the current branch", and that changes.
        let is_current = *kind == RefKind::Branch && name.is_empty();
        words.extend(step.directories.first().filter(|_| is_current).and_then(|folder| world.git_branch(folder)));
        words.extend(force.is_forced().then(|| format!("with force ({force})")));
    }
    let carries = |test: fn(&Cargo) -> bool| effect.carries.iter().any(test);
    if carries(|cargo| matches!(cargo, Cargo::File(_))) {
        words.push("with files".to_owned());
    }
    if carries(|cargo| matches!(cargo, Cargo::Secret(_) | Cargo::Environment)) {
        words.push("with secrets".to_owned());
    }
    words.join(" ")
}
