//! What the owner calls the things that records know by their ids.

use std::cell::RefCell;
use std::collections::BTreeMap;

use guards::base::clock::{MINUTE, Time};
use guards::hook::queue;
use guards::host::hermes::tools;

use crate::continuity::memory::Fact;
use crate::core::Core;
use crate::lease::Lease;
use crate::playbooks::{self, Playbook};

/// A session's name takes a look into several stores, so it is kept for a minute.
#[derive(Default)]
pub struct Names {
    sessions: RefCell<BTreeMap<String, (String, Time)>>,
}

impl Names {
    /// Empty for what happened outside any session.
    pub fn session(&self, core: &Core, id: &str) -> String {
        if id.is_empty() {
            return String::new();
        }
        let mut known = self.sessions.borrow_mut();
        if let Some((name, _)) = known.get(id).filter(|(_, at)| core.now.since(*at) < MINUTE) {
            return name.clone();
        }
        let name = queue::session_name(&core.profile, id);
        known.insert(id.to_owned(), (name.clone(), core.now));
        name
    }

    pub fn playbook(&self, core: &Core, playbook: &Playbook) -> String {
        match &playbook.skill {
            Some(skill) => format!("the skill {skill}"),
            None => format!("the steps of {}", self.session(core, &playbook.session)),
        }
    }

    pub fn playbook_by_id(&self, core: &Core, id: &str) -> String {
        playbooks::get(core, id).map_or_else(|_| "a playbook".to_owned(), |playbook| self.playbook(core, &playbook))
    }

    pub fn lease(&self, core: &Core, lease: &Lease) -> String {
        let playbook = self.playbook_by_id(core, &lease.playbook);
        match &lease.job {
            Some(job) => format!("{playbook}, for {}", queue::job_name(&core.profile, job)),
            None => playbook,
        }
    }
}

pub fn fact(core: &Core, id: &str) -> String {
    let fact = core.store().and_then(|store| Fact::get(store, id));
    fact.map_or_else(|_| "something that has been erased".to_owned(), |fact| fact.value)
}

/// A name for a narrow column: "“Tidy up”" or "job “Backup”".
pub fn brief(name: &str) -> &str {
    ["the session ", "the ", "an ", "a "].iter().find_map(|opening| name.strip_prefix(opening)).unwrap_or(name)
}

/// A call as it is recorded, with its tool's name in words: "read file: notes.md". A command stands alone.
pub fn call(recorded: &str) -> String {
    let Some((tool, what)) = recorded.split_once(": ") else { return recorded.to_owned() };
    if tool == tools::shell("").tool {
        return what.to_owned();
    }
    let words: Vec<&str> = tool.split('_').filter(|word| !word.is_empty()).collect();
    format!("{}: {what}", words.join(" "))
}
