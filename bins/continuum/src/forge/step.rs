//! One step of a forged skill.

use std::path::Path;

use guards::host::hermes::user_home;
use guards::reading::paths;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Form {
    /// Runs a command that prints a parameter.
    Find {
        name: String,
        meaning: String,
    },
    Run {
        is_background: bool,
    },
    Read,
    /// Writes a file whose text the follower words anew.
    Compose,
    Edit,
    /// Python that needs Hermes' tools.
    Code,
    Call {
        tool: String,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Filling {
    /// Words that the agent wrote from what it had seen.
    Text,
    /// Something that it took from the result of a past call.
    Pick { what: &'static str, source: usize },
}

/// A place in a step that the follower fills in.
#[derive(Clone, Debug)]
pub struct Blank {
    pub name: String,
    pub filling: Filling,
    /// What stood there. It is for trying the step, and is never written down.
    pub example: String,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub form: Form,
    /// The command, the path, the code, or the arguments as JSON.
    pub text: String,
    pub blanks: Vec<Blank>,
    /// The past call that it stands for, or for a `Find` the one that it prepares.
    pub past: usize,
}

/// How a parameter or a blank is written in a step.
pub fn placeholder(name: &str) -> String {
    format!("{{{{{name}}}}}")
}

/// The name, with a number if it is taken.
pub fn unique(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{name}_{number}"));
    std::iter::once(name.to_owned()).chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}

pub fn shown(path: &Path) -> String {
    paths::abbreviate(path, &user_home())
}

/// A path as one word for the shell.
pub fn as_word(path: &Path) -> String {
    let shown = shown(path);
    let (home, rest) = shown.strip_prefix("~/").map_or(("", &*shown), |rest| ("~/", rest));
    if shown == "~" { shown.clone() } else { format!("{home}{}", shlex::try_quote(rest).unwrap_or_default()) }
}

impl Step {
    pub fn new(form: Form, text: String, past: usize) -> Self {
        Self { form, text, blanks: Vec::new(), past }
    }

    pub fn is_command(&self) -> bool {
        matches!(self.form, Form::Find { .. } | Form::Run { .. })
    }

    pub fn has_picks(&self) -> bool {
        self.blanks.iter().any(|blank| blank.filling != Filling::Text)
    }
}
