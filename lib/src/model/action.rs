//! What a tool call asks for, in no host's words. A part that is `None` was left out, or had the wrong shape.

use serde_json::Value;

use super::ToolCall;

#[derive(Clone, Debug)]
pub enum Action {
    Shell(Shell),
    /// Runs Python.
    Code(Option<String>),
    /// Acts on a command that runs in the background.
    Process(Process),
    /// Reads the file at this path.
    Read(Option<String>),
    Search(Search),
    Write {
        path: Option<String>,
        content: Option<String>,
    },
    Patch(Patch),
    ViewSkill(SkillUse),
    EditSkills(Vec<SkillUse>),
    Remember(Vec<Memo>),
    /// Changes the agent's own to-do list.
    Todo,
    Schedule(Schedule),
    /// Starts a subagent, or looks at those that run.
    Delegate {
        is_looking: bool,
    },
    Batch(Batch),
    /// Reads the host's own state, or drives its interface.
    Look,
    /// Reads the web or another outside service. What it returns is not to be trusted.
    Fetch {
        /// Also files. None, for a search or a page that is open already.
        addresses: Vec<String>,
        opens_page: bool,
    },
    Drive(Drive),
    /// Sends a message or acts on an outside service, unless it only looks at that service.
    Send {
        message: Message,
        is_looking: bool,
    },
    /// Makes an image, a video or speech.
    Generate {
        output: Option<String>,
    },
    Card(Card),
    Manage(Manage),
    /// Calls one of the guards' own tools, which reads its arguments itself.
    OwnTool,
    Foreign(Foreign),
}

impl Action {
    pub fn runs_code(&self) -> bool {
        matches!(self, Self::Shell(_) | Self::Code(_))
    }

    /// The command line for the terminal.
    pub fn command(&self) -> Option<&str> {
        let Self::Shell(shell) = self else { return None };
        shell.command.as_deref().filter(|command| !command.is_empty())
    }

    /// The command or code that the call spells out, in whatever language.
    pub fn source(&self) -> Option<&str> {
        match self {
            Self::Code(code) | Self::Drive(Drive { code, .. }) => code.as_deref(),
            Self::Foreign(foreign) => foreign.command.as_deref(),
            _ => self.command(),
        }
    }

    pub fn card(&self) -> Option<&Card> {
        if let Self::Card(card) = self { Some(card) } else { None }
    }
}

#[derive(Clone, Debug)]
pub struct Shell {
    pub command: Option<String>,
    pub workdir: Option<String>,
    pub is_background: bool,
}

#[derive(Clone, Debug)]
pub enum Process {
    /// Lists processes, or shows what one has printed so far.
    Show,
    /// Asks whether one has ended, and how.
    Poll,
    Wait,
    Kill {
        id: String,
    },
    Type {
        text: String,
        may_be_password: bool,
    },
    Other,
}

#[derive(Clone, Debug)]
pub struct Search {
    pub path: String,
    pub glob: Option<String>,
    /// It finds files by name, and shows nothing of their content.
    pub is_for_names: bool,
}

/// A replacement in one file, a patch with a header for each file, or both.
#[derive(Clone, Debug)]
pub struct Patch {
    pub path: Option<String>,
    pub old: String,
    pub new: String,
    pub is_everywhere: bool,
    /// `Some` also where the call announces such a patch and gives none.
    pub multi_file: Option<String>,
}

#[derive(Clone, Debug)]
pub struct SkillUse {
    pub verb: SkillVerb,
    pub name: Option<String>,
    pub category: Option<String>,
    /// One of its files other than the main one.
    pub file: Option<String>,
    /// The new text for its main file, or the piece that a patch puts in.
    pub text: Option<String>,
    /// The new text for the other file.
    pub file_text: Option<String>,
    pub patch: Option<Patch>,
}

/// A change to one file in the folder of memories.
#[derive(Clone, Debug)]
pub struct Memo {
    pub file: &'static str,
    /// The entry that it puts in. Empty if it only removes one.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SkillVerb {
    View,
    Create,
    Edit,
    RemoveFile,
    Delete,
}

#[derive(Clone, Debug)]
pub struct Schedule {
    /// As on a command line: `create`, `pause`, `remove`.
    pub verb: String,
    pub is_looking: bool,
    /// The job's id or name.
    pub name: String,
    pub given: Job,
}

/// As much of a scheduled job or webhook as says which code it runs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Job {
    pub id: String,
    pub name: String,
    /// As they were spelled: mostly names in the profile's folder of scripts.
    pub scripts: Vec<String>,
    pub workdir: Option<String>,
    pub is_paused: bool,
    /// It is given a time at which it runs just once.
    pub is_once: bool,
    /// Whom it reports to, other than the owner: a platform and a chat for each.
    pub recipients: Vec<(String, String)>,
}

impl Job {
    pub fn is_called(&self, name: &str) -> bool {
        !name.is_empty() && (self.id == name || self.name.eq_ignore_ascii_case(name))
    }

    /// What people know it by.
    pub fn label(&self) -> &str {
        if self.name.is_empty() { &self.id } else { &self.name }
    }
}

/// Several calls in one. None of them is a batch itself.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    pub calls: Vec<ToolCall>,
    /// Some of it was empty or of the wrong shape, so `calls` may not be all that runs.
    pub is_malformed: bool,
}

/// Acts on a web page or the desktop.
#[derive(Clone, Debug)]
pub struct Drive {
    pub is_looking: bool,
    /// Python with all its libraries, run on this machine beside the browser.
    pub code: Option<String>,
    /// Text that is typed on the desktop, and not into a page.
    pub typed: Option<String>,
    /// The program that it is typed into.
    pub app: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Message {
    pub channel: Option<String>,
    /// Empty for the channel's default.
    pub address: Option<String>,
    /// Any further recipients.
    pub copies: Vec<String>,
    /// Every argument was understood, so nobody else gets it.
    pub is_fully_addressed: bool,
    pub attachments: Vec<String>,
    /// The same for a repeat.
    pub digest: String,
}

#[derive(Clone, Debug)]
pub struct Card {
    pub change: CardChange,
    /// Empty for the worker's own.
    pub id: String,
    /// An id was given that is not text. The host would still make one of it.
    pub has_odd_id: bool,
    pub board: Option<String>,
}

#[derive(Clone, Debug)]
pub enum CardChange {
    Complete(Handoff),
    /// A comment, a sign of life, or word that the work is stuck or ready for review.
    Report,
    Create,
    Attach,
    /// Any other change to the board.
    Edit,
}

/// What a worker says of its work when it marks a card as done.
#[derive(Clone, Debug)]
pub struct Handoff {
    pub prose: Vec<String>,
    pub metadata: Value,
    pub artifacts: Vec<String>,
}

/// Acts on the host's plugins, skills, connectors or projects.
#[derive(Clone, Debug)]
pub enum Manage {
    Look,
    /// Goes over to another project.
    Switch,
    Install(Vec<Addition>),
    Other,
}

#[derive(Clone, Debug)]
pub enum Addition {
    Skill(String),
    Plugin(String),
}

/// A call of a plugin's or MCP server's tool. Its name and arguments are the only clues to what it does.
#[derive(Clone, Debug)]
pub struct Foreign {
    /// Without the server's.
    pub name: String,
    /// A server or a connector answers it, so its result is outside content.
    pub is_outside: bool,
    /// The command line that it would run, if it is a tool that runs one.
    pub command: Option<String>,
    /// What it would send, if it is a tool that sends.
    pub message: Message,
}
