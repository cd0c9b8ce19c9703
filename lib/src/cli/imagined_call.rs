//! A call that the owner asks about on the command line, and how its reading is shown.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use super::output::{STRONG, paint};
use crate::base::problem::usage;
use crate::base::text;
use crate::hook::ToolCall;
use crate::host::hermes::{tools, user_home};
use crate::reading::{Language, Reading, paths};

#[derive(clap::Args)]
pub struct ImaginedCall {
    /// A shell command: one quoted line, or its words after `--`
    #[arg(value_name = "COMMAND", required_unless_present = "tool", conflicts_with = "tool", trailing_var_arg = true)]
    command: Vec<String>,
    /// Check a call of this tool instead
    #[arg(long, value_name = "NAME")]
    tool: Option<String>,
    /// The tool's arguments, as a JSON object
    #[arg(long, value_name = "JSON", requires = "tool", conflicts_with = "command")]
    args: Option<String>,
    /// The folder that the call would run in [default: this one]
    #[arg(long, short = 'C', value_name = "FOLDER")]
    directory: Option<PathBuf>,
}

impl ImaginedCall {
    pub fn directory(&self) -> Result<PathBuf> {
        let directory = std::path::absolute(self.directory.as_deref().unwrap_or(Path::new(".")));
        Ok(paths::tidy(&directory.context("cannot tell which folder this is")?))
    }

    pub fn tool_call(&self) -> Result<ToolCall> {
        let Some(tool) = &self.tool else {
            return Ok(tools::shell(&command_line(&self.command)));
        };
        let hint = r#"Write them like --args '{"path": "notes.txt"}'."#;
        match serde_json::from_str(self.args.as_deref().unwrap_or("{}")) {
            Ok(args @ Value::Object(_)) => Ok(tools::call(tool, args)),
            Ok(_) => Err(usage("the arguments are not a JSON object", hint)),
            Err(error) => Err(usage(format!("the arguments are not JSON: {error}"), hint)),
        }
    }
}

/// Words that a shell has split already keep their edges, while `~`, globs and `&&` keep their meaning.
fn command_line(words: &[String]) -> String {
    let quote = |word: &String| match shlex::try_quote(word) {
        Ok(quoted) if words.len() > 1 && word.contains([' ', '\t', '\n', '\'', '"']) => quoted.into_owned(),
        _ => word.clone(),
    };
    words.iter().map(quote).collect::<Vec<_>>().join(" ")
}

/// Each step with its effects, indented by what started it.
pub fn describe_steps(reading: &Reading) -> String {
    const DEEPEST: usize = 12;
    let home = &user_home();
    let mut lines = Vec::new();
    for (index, step) in reading.steps.iter().enumerate() {
        let only_starts_others = step.effects.is_empty() && step.opaque.is_none() && reading.steps.len() > 1;
        if index == 0 && only_starts_others {
            continue;
        }
        let wrappers = reading.lineage(index).skip(1).filter(|at| reading.steps[*at].language != Language::Tool);
        let indent = "  ".repeat(wrappers.take(DEEPEST).count());
        let outer = step.parent.map(|parent| &reading.steps[parent].machine);
        let has_moved = !step.machine.is_this() && outer != Some(&step.machine);
        let machine = if has_moved { format!(" ({})", step.machine) } else { String::new() };
        lines.push(format!("{indent}{}{machine}", paint(STRONG, &text::excerpt(&step.command_line(), 160))));
        let effects = step.effects.iter().map(|effect| effect.describe(home));
        let doubt = step.opaque.iter().map(|opaque| {
            let names: Vec<String> = opaque.names.iter().map(|place| place.describe(home)).collect();
            let named = if names.is_empty() { String::new() } else { format!("; it names {}", names.join(", ")) };
            format!("not followed: {}{named}", opaque.doubt)
        });
        lines.extend(effects.chain(doubt).map(|line| format!("{indent}  - {}", text::excerpt(&line, 300))));
    }
    lines.join("\n") + "\n"
}
