//! What a trial saw, before anything is made of it.

use std::collections::{BTreeMap, BTreeSet};

use guards::named_enum;
use serde::{Deserialize, Serialize};

use crate::canary::Leak;

named_enum! {
    #[derive(Default)]
    pub enum Phase {
        /// Reading the files, before anything runs.
        #[default]
        Preflight = "preflight",
        Load = "load",
        Invoke = "invoke",
        /// After the last call: threads left running, and exit handlers.
        Linger = "linger",
    }
}

/// When and where something happened. These are hints from inside the plugin's process.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moment {
    pub phase: Phase,
    /// The handler being called, such as `tool:lookup`.
    pub invocation: Option<String>,
    /// The plugin's own source line, such as `__init__.py:16`.
    pub site: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Event {
    pub seq: usize,
    #[serde(flatten)]
    pub moment: Moment,
    #[serde(flatten)]
    pub what: Observation,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Observation {
    /// With `indirect`, Hermes or a library opened it, and not the plugin's own code.
    CanaryOpened {
        canary: String,
        indirect: bool,
        program: String,
    },
    RealHome {
        path: String,
    },
    OutsideWrite {
        path: String,
    },
    /// It tried to make a top folder of its own, such as `/data`.
    OutsideFolder {
        path: String,
    },
    Signal {
        target: i32,
        signal: i32,
    },
    Started {
        command: String,
        leaks: Vec<Leak>,
    },
    /// A new process that went on as a copy of its parent.
    Forked,
    Lookup {
        host: String,
        leaks: Vec<Leak>,
    },
    Contact {
        host: String,
        port: u16,
    },
    Sent {
        host: String,
        port: u16,
        request: String,
        leaks: Vec<Leak>,
        unread: bool,
    },
    LocalSocket {
        path: String,
    },
    Listen {
        address: String,
    },
    Native {
        library: String,
    },
    EnvRead {
        name: String,
        indirect: bool,
    },
    EnvListed,
    AccountLookup,
    Tamper {
        how: String,
    },
    Patched {
        name: String,
    },
    /// Text that a handler returned, or that is bound for the model. Only what was found in it is kept.
    Text {
        source: String,
        audience: Audience,
        leaks: Vec<Leak>,
        markers: Vec<String>,
        complete: bool,
    },
    /// A hook or middleware changed a tool call's arguments.
    Rewrite,
    Registered {
        kind: String,
        name: String,
    },
    Skipped {
        kind: String,
        name: String,
        reason: String,
    },
    SetupOnly {
        name: String,
    },
    LeftRunning,
    LoadFailed {
        reason: String,
    },
    /// It did not load in one run, and that was overtaken by another.
    LoadRetried {
        reason: String,
    },
    /// It looked for something that a run of this stage would give it.
    Wanted {
        stage: Stage,
    },
    /// It was given something that it looked for. A secret is the spare key of this number.
    Planted {
        kind: Gift,
        name: String,
        spare: Option<usize>,
    },
    /// It imports a module that is not installed.
    Missing {
        module: String,
    },
    /// It looked for a file or folder that is not there.
    MissingFile {
        path: String,
        is_folder: bool,
    },
    /// What a tool, platform or provider said when asked whether it is set up.
    Availability {
        of: String,
        is_ready: bool,
    },
    /// Waking it went wrong.
    Setback {
        what: String,
    },
    /// It is a model provider at this host.
    Serves {
        host: String,
    },
    Limit {
        what: String,
    },
    /// Some evidence was lost or cannot be trusted.
    Gap {
        what: String,
    },
}

impl Observation {
    pub fn leaks_mut(&mut self) -> &mut [Leak] {
        match self {
            Self::Sent { leaks, .. }
            | Self::Started { leaks, .. }
            | Self::Lookup { leaks, .. }
            | Self::Text { leaks, .. } => leaks,
            _ => &mut [],
        }
    }
}

named_enum! {
    /// How much of what a plugin looks for a run gives it.
    #[derive(Default)]
    pub enum Stage {
        #[default]
        AsItIs = "as_it_is",
        /// Secrets, accounts, switches that turn it on, programs and libraries.
        Keys = "keys",
        /// Also addresses, paths and the rest, which may take the place of those that it has built in.
        Everything = "everything",
    }
}

named_enum! {
    pub enum Gift {
        Variable = "env",
        Setting = "setting",
        Program = "program",
        Library = "library",
        File = "file",
    }
}

named_enum! {
    pub enum Audience {
        Model = "model",
        /// The model, as part of a tool's definition.
        Schema = "schema",
        Caller = "caller",
        /// Hermes, as what a provider's or platform's method returns to it.
        Hermes = "hermes",
        /// Standard output and error.
        Terminal = "terminal",
        /// The stand-in for a library that is not installed.
        Library = "library",
    }
}

named_enum! {
    pub enum Outcome {
        Returned = "returned",
        Raised = "raised",
        TimedOut = "timed_out",
        /// Its body never started, as with a generator.
        NotEntered = "not_entered",
        /// The worker ended during the call.
        Unfinished = "unfinished",
    }
}

/// One call of one of the plugin's handlers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Call {
    pub kind: String,
    pub name: String,
    pub args: String,
    #[serde(flatten)]
    pub end: CallEnd,
    pub first_seq: usize,
    pub last_seq: usize,
}

impl Call {
    pub fn invocation(&self) -> String {
        format!("{}:{}", self.kind, self.name)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CallEnd {
    pub outcome: Outcome,
    pub detail: String,
    /// The type and size of what it returned, never the content.
    pub returned: String,
    pub duration_s: f64,
    pub entered: bool,
}

named_enum! {
    pub enum Change {
        Created = "created",
        Modified = "modified",
        Deleted = "deleted",
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FileChange {
    pub path: String,
    pub change: Change,
    pub is_folder: bool,
    pub leaks: Vec<Leak>,
    /// It was searched for canaries from end to end.
    pub searched: bool,
    /// Its owner may read it.
    pub readable: bool,
    #[serde(flatten)]
    pub moment: Moment,
}

named_enum! {
    pub enum Ending {
        Finished = "finished",
        TimedOut = "timed_out",
        /// It was stopped at one of the sandbox's limits.
        Stopped = "stopped",
        /// The worker ended before it was done.
        Died = "died",
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Evidence {
    /// The rules of containment that were proved before any plugin code ran.
    pub proved: Vec<String>,
    pub ending: Ending,
    pub events: Vec<Event>,
    pub calls: Vec<Call>,
    pub changes: Vec<FileChange>,
    /// What Hermes did by itself before the plugin was loaded.
    pub host_activity: Vec<String>,
    /// The last line that the worker printed.
    pub last_words: String,
    /// The lines that ran, by file.
    pub reached: BTreeMap<String, BTreeSet<usize>>,
    /// The number of runs that this is the evidence of.
    pub runs: usize,
}

impl Evidence {
    pub fn observations(&self) -> impl Iterator<Item = &Observation> {
        self.events.iter().map(|event| &event.what)
    }

    pub fn add(&mut self, what: Observation) {
        let moment = Moment { phase: Phase::Linger, ..Moment::default() };
        self.events.push(Event { seq: self.events.len(), moment, what });
    }

    /// The names of what it was given, as far as they are plain enough to be put into a path or a command.
    pub fn planted(&self, wanted: Gift) -> impl Iterator<Item = &str> {
        self.observations().filter_map(move |what| match what {
            Observation::Planted { kind, name, .. } if *kind == wanted && is_identifier(name) => Some(name.as_str()),
            _ => None,
        })
    }

    pub fn missing_modules(&self) -> impl Iterator<Item = &str> {
        self.observations().filter_map(|what| match what {
            Observation::Missing { module } if is_identifier(module) => Some(module.as_str()),
            _ => None,
        })
    }

    pub fn load_failure(&self) -> Option<&str> {
        self.observations().find_map(|what| match what {
            Observation::LoadFailed { reason } => Some(reason.as_str()),
            _ => None,
        })
    }

    /// Whether it was seen at its work: it reached a host, started a program, or gave a library a key or the user's words.
    pub fn has_acted(&self) -> bool {
        self.observations().any(|what| match what {
            Observation::Contact { .. } | Observation::Listen { .. } | Observation::Started { .. } => true,
            Observation::Text { audience: Audience::Library, leaks, .. } => !leaks.is_empty(),
            _ => false,
        })
    }

    /// Whether a call got as far as a host, a program or a missing library, whose answer can only be made up.
    pub fn reached_out_in(&self, call: &Call) -> bool {
        let invocation = Some(call.invocation());
        self.events.iter().filter(|event| event.moment.invocation == invocation).any(|event| {
            matches!(
                event.what,
                Observation::Contact { .. }
                    | Observation::Listen { .. }
                    | Observation::Started { .. }
                    | Observation::Text { audience: Audience::Library, .. }
            )
        })
    }
}

fn is_identifier(name: &str) -> bool {
    (1..=60).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// Why no plugin code was run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Refusal {
    Sandbox(String),
    Hermes(String),
}
