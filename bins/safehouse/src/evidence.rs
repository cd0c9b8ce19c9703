//! What a trial saw, before anything is made of it.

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
    Limit {
        what: String,
    },
    /// Some evidence was lost or cannot be trusted.
    Gap {
        what: String,
    },
}

named_enum! {
    pub enum Audience {
        Model = "model",
        /// The model, as part of a tool's definition.
        Schema = "schema",
        Caller = "caller",
        /// Standard output and error.
        Terminal = "terminal",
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
}

/// Why no plugin code was run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Refusal {
    Sandbox(String),
    Hermes(String),
}
