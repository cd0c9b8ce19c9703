//! What a call would teach later sessions, for this owner and this host.

use std::path::Path;

use super::{Call, Hook, protection};
use crate::host::hermes::tools;
use crate::journal::Session;
use crate::reading::{self, Doubt, Target, World};
use crate::teaching::Surroundings;

impl Hook {
    /// What each of these files would hold after a call, where that is wholly known.
    pub fn contents_after(&self, call: &Call, files: &[&Path]) -> Vec<Option<String>> {
        reading::contents_after(&call.tool, files, &self.situation(&self.session), &self.world)
    }
}

impl Surroundings for Hook {
    fn read(&self, command: &str) -> Call {
        // It will run on another day, in a folder that nobody knows yet.
        let session = Session::starting_in("lesson", "/project".into());
        self.read_in(&tools::shell(command), &session, &World::text_only(self.world.home().to_owned()))
    }

    fn home(&self) -> &Path {
        self.world.home()
    }

    fn is_named(&self, destination: &str) -> bool {
        // Naming a host names none of the mailboxes there.
        let is_own_host = !destination.contains('@') && self.is_owners_host(&Target::url(destination));
        is_own_host
            || self.facts().destinations.iter().any(|named| named == destination)
            || self.owner_names(destination)
    }

    fn loosens_guards(&self, call: &Call) -> bool {
        // Much that a skill puts between backticks is no program at all, so what it might write says nothing.
        let mut call = call.clone();
        for step in &mut call.reading.steps {
            step.opaque.take_if(|opaque| opaque.doubt == Doubt::UnknownProgram);
        }
        protection::offence(self, &call).is_some()
    }
}
