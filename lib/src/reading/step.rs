//! Steps, and the reading that they make up.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use serde::Serialize;

use super::{
    Cargo, CommandLine, Deed, Effect, Kind, Limit, Machine, Place, Resource, Target, Times, Verb, Wording, Workplace,
    World,
};
use crate::model::{Action, ToolCall};
use crate::named_enum;

named_enum! {
    pub enum Language {
        /// The step is a call of one of the host's tools, and its program is the tool's name.
        Tool = "tool",
        Shell = "shell",
        Python = "python",
        PowerShell = "powershell",
        Cmd = "cmd",
    }
}

named_enum! {
    /// Why a step could not be followed.
    pub enum Doubt {
        /// A build, test or package tool, which runs the project's own code.
        ProjectCode = "it runs the project's code",
        /// The catalogue knows what it does to other things.
        Catalogued = "what it does to files is not known",
        UnknownProgram = "the program is not known",
        UnknownTool = "the tool is not known",
        /// Code in a language that is not read, or handed to a library that is not known.
        ForeignCode = "its code cannot be followed",
        /// The command or code is only put together at run time.
        Dynamic = "it is built at run time",
        Unparsed = "it could not be parsed",
        /// Only on the tool call itself. [`Reading::unread`] says which limits.
        OverLimit = "it is past the reader's limits",
        /// A known tool's arguments are missing or of the wrong type.
        Malformed = "its arguments are malformed",
    }
}

/// What is known of a step that could not be followed. It is never "safe", and never by itself a reason to stop.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Opaque {
    pub doubt: Doubt,
    /// The paths that it names.
    pub names: Vec<Place>,
    /// False only for code that has no means to change a file.
    pub may_write: bool,
}

/// One program or tool that a call runs.
#[derive(Clone, Debug, Serialize)]
pub struct Step {
    /// The program without its folder or `.exe`. A wrapper such as `sudo` is one step, and what it starts is another.
    pub program: String,
    /// The arguments after expansion.
    pub(super) args: Vec<Wording>,
    pub language: Language,
    #[serde(skip_serializing_if = "Machine::is_this")]
    pub machine: Machine,
    /// The directories that it may run in. Empty if that is only known at run time, or they are on another machine.
    pub directories: Vec<PathBuf>,
    /// The step that started this one: a wrapper, a script's interpreter, `make`, or the tool call itself.
    pub parent: Option<usize>,
    /// The nearest steps that must have succeeded for this one to run (`&&`, `set -e`). See [`Reading::depends_on`].
    pub after: Vec<usize>,
    /// Its failure would not show in the call's exit code: `|| true`, a pipe, `&`, or a later command.
    pub masked: bool,
    /// Something is piped or redirected into it.
    pub has_input: bool,
    /// Where it stands in the call's command or code. A step inside a script has the span of what started it.
    pub span: Range<usize>,
    pub effects: Vec<Effect>,
    pub opaque: Option<Opaque>,
    /// The command line that it has another machine run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remote_command: Option<Wording>,
    /// The gravest deed that the catalogue or its verbs give it. One that only looks has no effect to bear it.
    #[serde(skip)]
    pub deed: Option<Deed>,
    /// The one recipient of the message that its request sends, where the request's fields leave room for no other.
    #[serde(skip)]
    pub recipient: Option<String>,
    /// How often the loops around it run it with these arguments.
    #[serde(skip)]
    pub times: Times,
    /// Empty unless the step is a tool call.
    #[serde(skip)]
    pub tool: ToolUse,
    #[serde(skip)]
    pub(super) line: OnceLock<CommandLine>,
}

/// What policies need to know of the tool that a step calls.
#[derive(Clone, Debug, Default)]
pub struct ToolUse {
    pub other_names: Vec<String>,
    pub is_terminal: bool,
    /// The skill that it shows.
    pub viewed_skill: Option<String>,
    /// A server or a connector answers it.
    pub is_outside: bool,
}

impl ToolUse {
    pub(super) fn of(call: &ToolCall) -> Self {
        Self {
            other_names: call.other_names.clone(),
            is_terminal: matches!(call.action, Action::Shell(_)),
            viewed_skill: if let Action::ViewSkill(skill) = &call.action { skill.name.clone() } else { None },
            is_outside: matches!(&call.action, Action::Foreign(foreign) if foreign.is_outside),
        }
    }
}

impl Step {
    /// A step of which nothing is known yet but its words.
    pub fn new(program: String, args: &[String], language: Language) -> Self {
        Self {
            program,
            args: args.iter().map(|word| Wording::new(word)).collect(),
            language,
            machine: Machine::This,
            directories: Vec::new(),
            parent: None,
            after: Vec::new(),
            masked: false,
            has_input: false,
            span: 0..0,
            effects: Vec::new(),
            opaque: None,
            remote_command: None,
            deed: None,
            recipient: None,
            times: Times::default(),
            tool: ToolUse::default(),
            line: OnceLock::new(),
        }
    }

    /// Whether its databases are files, and all pass a test. What else it writes counts as one of them.
    pub fn is_on_database_files(&self, test: impl Fn(&Path) -> bool) -> bool {
        let has_files =
            self.language == Language::Python || ["sqlite", "duckdb"].iter().any(|name| self.program.starts_with(name));
        // A redirection writes a file too, but a database is read first.
        let is_read = |place: &Place| {
            self.effects.iter().any(|effect| effect.verb == Verb::Read && effect.place_of_work() == Some(place))
        };
        let written = || self.effects.iter().filter(|effect| effect.verb.writes()).filter_map(Effect::place_of_work);
        has_files && written().all(|place| place.path().is_some_and(&test)) && written().take(8).any(is_read)
    }

    /// Its options and operands, for what its effects do not say.
    pub fn line(&self) -> &CommandLine {
        let words = || self.args.iter().map(Wording::marked).collect::<Vec<_>>();
        self.line.get_or_init(|| match self.language {
            Language::Shell => CommandLine::parse(&self.program, &words()),
            Language::PowerShell | Language::Cmd => CommandLine::parse(&self.program.to_ascii_lowercase(), &words()),
            Language::Tool | Language::Python => CommandLine::unlisted(&self.program, &words()),
        })
    }

    /// One of its effects in words, with the machine unless that is this one: "modify service caddy on nas".
    pub fn describe(&self, effect: &Effect, home: &Path) -> String {
        match self.machine_of(effect) {
            Some(machine) if effect.target.any_place().is_none() => format!("{} {machine}", effect.describe(home)),
            _ => effect.describe(home),
        }
    }

    /// The other machine on which one of its effects happens.
    pub fn machine_of<'e>(&'e self, effect: &'e Effect) -> Option<&'e Machine> {
        match &effect.target {
            Target::Path(_) => None,
            Target::RemotePath { machine, .. } => Some(machine),
            _ => Some(&self.machine).filter(|machine| !machine.is_this() && !machine.is_terminal()),
        }
    }

    /// Whether no part of an argument is left to run time.
    pub fn has_known_arguments(&self) -> bool {
        self.args.iter().all(Wording::is_known)
    }

    /// The program and its arguments, joined, for display.
    pub fn command_line(&self) -> String {
        std::iter::once(self.program.as_str())
            .chain(self.args.iter().map(Wording::as_str))
            .collect::<Vec<_>>()
            .join(" ")
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Reading {
    /// In the order they start. The first is the tool call itself.
    pub steps: Vec<Step>,
    /// The limits that left part of the call unread. What was not read may hold anything.
    pub unread: Vec<Limit>,
    /// Where the terminal may stand afterwards. Empty if that is unknown.
    #[serde(skip)]
    pub final_directories: Vec<PathBuf>,
    /// The exported variables afterwards, where they name paths.
    #[serde(skip)]
    pub exports: BTreeMap<String, String>,
    /// What a command may show in its result: by printing it, or by standard error, which escapes pipes.
    #[serde(skip)]
    pub shown: Vec<Cargo>,
    /// A part of it is put in the background with `&`, and nothing waits for that.
    #[serde(skip)]
    pub leaves_work_running: bool,
}

/// A call, with what it would do.
#[derive(Clone, Debug)]
pub struct Call {
    pub tool: ToolCall,
    pub reading: Reading,
}

impl Reading {
    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.steps.iter().flat_map(|step| &step.effects)
    }

    /// Every effect, with its step.
    pub fn step_effects(&self) -> impl Iterator<Item = (&Step, &Effect)> {
        self.steps.iter().flat_map(|step| step.effects.iter().map(move |effect| (step, effect)))
    }

    /// The steps that run a program, as opposed to standing for a tool call.
    pub fn commands(&self) -> impl Iterator<Item = &Step> {
        self.steps.iter().filter(|step| step.language != Language::Tool)
    }

    /// A step, then the step that started it, and so on.
    pub fn lineage(&self, step: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(step), |index| self.steps[*index].parent)
    }

    /// Whether step `later` can only run once step `earlier` has succeeded.
    pub fn depends_on(&self, later: usize, earlier: usize) -> bool {
        let mut seen = vec![false; self.steps.len()];
        let mut pending: Vec<usize> = self.lineage(later).flat_map(|index| self.steps[index].after.clone()).collect();
        while let Some(index) = pending.pop() {
            if index == earlier {
                return true;
            }
            if !std::mem::replace(&mut seen[index], true) {
                pending.extend(&self.steps[index].after);
            }
        }
        false
    }

    /// Whether the call provably changes and sends nothing.
    pub fn only_reads(&self) -> bool {
        self.steps.iter().all(|step| {
            let is_harmless = |effect: &Effect| match effect.verb {
                Verb::List | Verb::Read => true,
                Verb::Fetch => step.language == Language::Tool,
                // A script that was read has steps of its own.
                Verb::Run => effect.place_of_work().is_some() && effect.carries.is_empty(),
                _ => false,
            };
            step.opaque.is_none() && step.effects.iter().all(is_harmless)
        })
    }

    /// Whether a known tool was given arguments of the wrong shape.
    pub fn is_malformed(&self) -> bool {
        self.steps.iter().any(|step| step.opaque.as_ref().is_some_and(|opaque| opaque.doubt == Doubt::Malformed))
    }

    /// Whether the call changes files that a test could depend on.
    pub fn edits_files(&self, workplace: &Workplace<'_>) -> bool {
        self.effects().any(|effect| workplace.is_edit(effect))
    }

    /// Whether the result may hold text from the web or another outside service.
    pub fn takes_in_outside_content(&self) -> bool {
        self.steps.iter().any(|step| {
            step.tool.is_outside
                || step.effects.iter().any(|effect| match (effect.verb, &effect.target) {
                    (Verb::Fetch, Target::Url(_)) => !effect.target.is_loopback() && !effect.manner.is_status,
                    (Verb::Send, _) => effect.manner.deed == Some(Deed::Fetch),
                    (_, Target::Resource { kind: Resource::Screen, .. }) => true,
                    _ => false,
                })
        })
    }
}

impl Effect {
    /// Whether it does one of these things. Putting something in a link's place deletes the link.
    pub fn does_any(&self, verbs: &[Verb], world: &World) -> bool {
        let is_link = || matches!(self.place(), Some(Place::Exact(path)) if world.kind(path) == Kind::Link);
        verbs.contains(&self.verb) || (self.verb == Verb::Modify && verbs.contains(&Verb::Delete) && is_link())
    }
}
