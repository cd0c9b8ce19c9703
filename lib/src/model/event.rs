//! What a host tells the guards.

use std::path::PathBuf;

use super::{Moment, ToolCall, ToolResult};
use crate::named_enum;

#[derive(Clone, Debug)]
pub struct Event {
    /// Empty for calls made inside code. The session that the hook recalls is the one to key records by.
    pub session_id: String,
    pub task_id: String,
    pub turn_id: String,
    /// The directory of the host's process, which never follows the terminal.
    pub cwd: Option<PathBuf>,
    /// Not every host names it.
    pub profile: Option<String>,
    pub abilities: Abilities,
    pub kind: EventKind,
}

/// What the host that sent an event can do.
#[derive(Clone, Copy, Debug)]
pub struct Abilities {
    /// It may honour an ask. That it does is only known from a probe.
    pub may_prompt: bool,
    /// The bridge has brought this event, and will put an ask before a person.
    pub bridge_prompts: bool,
    /// It reports the end of a call that was made from inside code.
    pub reports_nested_calls: bool,
    /// The folder given for one command is where the next one starts.
    pub keeps_workdir: bool,
    /// A job that is scheduled for a bare `30m` runs every half hour, and not once.
    pub repeats_bare_delay: bool,
}

#[derive(Clone, Debug)]
pub enum EventKind {
    BeforeCall(ToolCall),
    AfterCall(ToolCall, ToolResult),
    /// The model calls one of a guard's own tools.
    OwnTool(ToolCall),
    TurnStart(Turn),
    TurnEnd {
        completed: bool,
        interrupted: bool,
    },
    SessionStart,
    /// The session's real end.
    SessionEnd,
    /// `/new`. The event carries the new session's id.
    SessionReset,
    SubagentStart {
        session_id: String,
        task_id: String,
    },
    /// Someone has told the host to answer its prompts in a chat by itself, or to stop that.
    BypassToggled {
        chat: String,
        platform: String,
    },
    /// From the bridge: the model's reply is about to be shown to the owner.
    Reply {
        text: String,
        platform: String,
    },
    /// From the bridge: a tool's result is about to be shown to the model.
    Result(ToolCall, ToolResult),
    Other,
}

#[derive(Clone, Debug)]
pub struct Turn {
    /// All that the model is given as the turn's message.
    pub message: String,
    /// What a person typed, without a channel's backlog, quotes and attachments. Empty if no person wrote the turn.
    pub own_words: String,
    pub author: Author,
    pub platform: String,
    pub sender: String,
    pub is_first: bool,
}

impl EventKind {
    /// What a guard listens to in order to hear of this. The bridge's events reach it in any case.
    pub fn moment(&self) -> Option<Moment> {
        Some(match self {
            Self::BeforeCall(_) => Moment::BeforeCall,
            Self::AfterCall(..) => Moment::AfterCall,
            Self::TurnStart(_) => Moment::TurnStart,
            Self::TurnEnd { .. } => Moment::TurnEnd,
            Self::SessionStart => Moment::SessionStart,
            Self::SessionEnd => Moment::SessionEnd,
            Self::SessionReset => Moment::SessionReset,
            Self::SubagentStart { .. } => Moment::SubagentStart,
            Self::BypassToggled { .. } => Moment::Command,
            Self::OwnTool(_) | Self::Reply { .. } | Self::Result(..) | Self::Other => return None,
        })
    }
}

impl Event {
    /// An event that did not come from a host: for checks, replays and demonstrations.
    pub fn imagined(session_id: &str, cwd: PathBuf, kind: EventKind) -> Self {
        let (task_id, turn_id) = Default::default();
        let abilities = Abilities {
            may_prompt: false,
            bridge_prompts: false,
            reports_nested_calls: true,
            keeps_workdir: true,
            repeats_bare_delay: false,
        };
        Self { session_id: session_id.to_owned(), task_id, turn_id, cwd: Some(cwd), profile: None, abilities, kind }
    }

    /// The id by which the event's session is found.
    pub fn owner_id(&self) -> &str {
        if self.session_id.is_empty() { &self.task_id } else { &self.session_id }
    }
}

named_enum! {
    pub enum SessionKind {
        /// The command line, the TUI or the desktop app.
        Local = "local",
        /// A chat platform, through the gateway.
        Chat = "chat",
        /// A webhook or API call, with nobody at the other end.
        Service = "service",
        Cron = "cron",
        /// A kanban worker.
        Worker = "worker",
    }
}

named_enum! {
    /// Who wrote the "user" message of a turn.
    pub enum Author {
        /// A person: the owner, or on a chat platform whoever Hermes admitted.
        Person = "person",
        Cron = "cron",
        Dispatcher = "dispatcher",
        /// The parent agent, to a subagent.
        Agent = "agent",
        /// A `/skill` command, which embeds the whole skill.
        Skill = "skill",
        /// Hermes' background review.
        Review = "review",
        /// Any other note from Hermes, such as a subagent's result.
        Hermes = "hermes",
    }
}
