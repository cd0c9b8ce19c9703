//! What a yes to one effect of a call would cover.

use std::path::Path;

use super::{Cargo, Effect, Language, Place, RefKind, Resource, Step, Target, Verb, World};
use crate::base::text;
use crate::model::{Act, Action};
use crate::reading::Call;

/// A call that deletes more files than this does something graver than deleting single ones.
const FEW_FILES: usize = 5;

impl Call {
    /// For a reason about something that was not followed: a yes covers this very call.
    pub fn verbatim(&self) -> Act {
        Act::Verbatim(self.tool.fingerprint())
    }

    pub fn act_of(&self, step: &Step, effect: &Effect, world: &World) -> Act {
        match step.machine_of(effect) {
            Some(machine) if !machine.is_known() => self.verbatim(),
            // A path's scope names its machine already.
            Some(_) if effect.target.any_place().is_none() => step.act_on_its_machine(self.act(step, effect, world)),
            _ => self.act(step, effect, world),
        }
    }

    fn act(&self, step: &Step, effect: &Effect, world: &World) -> Act {
        match &effect.target {
            target if !target.has_known_scope() => self.verbatim(),
            Target::Path(place) | Target::RemotePath { place, .. } => self.on_files(effect, place),
            Target::Resource { kind: Resource::Table | Resource::Rows | Resource::Database, .. } => self
                .database_of(step, effect)
                .map_or_else(|| self.verbatim(), |database| Act::Other(format!("{} in {database}", effect.verb))),
            // What is piped in may be the rest of the command.
            _ if runs_unread_command(step, effect) && (step.has_input || !step.has_known_arguments()) => {
                self.verbatim()
            }
            _ if runs_unread_command(step, effect) => Act::Verbatim(text::fingerprint([&*step.command_line()])),
            // The scope only says what is done there, which is the same in every repository.
            _ => match self.repository_of(step, effect, world) {
                Some(repository) if repository.contains('…') => self.verbatim(),
                Some(repository) => Act::Other(format!("{} in {repository}", elsewhere(step, effect, world))),
                None => Act::Other(elsewhere(step, effect, world)),
            },
        }
    }

    fn on_files(&self, effect: &Effect, place: &Place) -> Act {
        let is_download = |cargo: &Cargo| matches!(cargo, Cargo::Download(_));
        match (effect.verb, place) {
            (Verb::Read | Verb::List, _) if effect.manner.is_staging => Act::Other("stage".to_owned()),
            (Verb::Read | Verb::List, _) => Act::Read,
            (Verb::Run, _) if effect.carries.iter().any(is_download) => Act::Other("run a download".to_owned()),
            (Verb::Run, _) => Act::Run,
            (Verb::Delete, _) if effect.moved_to().is_some_and(|new| !self.destroys(new)) => Act::Move,
            (Verb::Delete, Place::Exact(_)) if !effect.manner.is_unnamed => {
                if self.destroyed().nth(FEW_FILES).is_some() { Act::DeleteMany } else { Act::Delete }
            }
            (Verb::Delete, _) | (Verb::Modify, Place::Git { .. }) => Act::DeleteAll,
            (Verb::Create, _) => Act::Create,
            (Verb::Modify, _) => Act::Modify,
            (verb, _) => Act::Other(verb.to_string()),
        }
    }

    /// The places that are deleted, and not just moved.
    fn destroyed(&self) -> impl Iterator<Item = &Place> {
        let deletes = self.reading.effects().filter(|effect| effect.verb == Verb::Delete);
        deletes.filter(|effect| effect.moved_to().is_none()).filter_map(|effect| effect.target.any_place())
    }

    fn destroys(&self, path: &Path) -> bool {
        self.destroyed().any(|place| matches!(place, Place::Exact(gone) | Place::Tree(gone) if path.starts_with(gone)))
    }

    /// Tables of one name are in many databases. A program or a server's tool that names none has its own.
    fn database_of(&self, step: &Step, effect: &Effect) -> Option<String> {
        let has_its_own = step.language == Language::Shell || matches!(self.tool.action, Action::Foreign(_));
        match effect.carries.iter().find(|cargo| matches!(cargo, Cargo::Database(_))) {
            Some(Cargo::Database(name)) => name.is_known().then(|| name.to_string()),
            _ => has_its_own.then(|| step.program.clone()),
        }
    }
}

impl Step {
    /// A yes to an act on one machine is no yes to the same on another.
    pub fn act_on_its_machine(&self, act: Act) -> Act {
        match act {
            _ if self.machine.is_this() || self.machine.is_terminal() => act,
            Act::Verbatim(print) => Act::Verbatim(text::fingerprint([&*print, &*self.machine.to_string()])),
            act => Act::Other(format!("{act} {}", self.machine)),
        }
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
    words.extend(effect.manner.deed.map(|deed| format!("({deed})")));
    words.extend(effect.manner.stakes.map(|stakes| format!("as {stakes}")));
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
