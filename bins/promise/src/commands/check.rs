//! `check`: what a call would do, and which rule would stop which part of it.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use guards::catalog::GuardName;
use guards::cli::Invocation;
use guards::cli::output::{BAD, CAUTION, GOOD, STRONG, paint};
use guards::hook::{self, Call, Decision, Hook, ToolCall, Verdict};
use guards::problem::usage;
use guards::reading::{self, Language, Reading};
use guards::{secrets, text};
use serde_json::{Value, json};

use crate::Promise;

#[derive(clap::Args)]
pub struct Args {
    /// A shell command: one quoted line, or its words after `--`
    #[arg(value_name = "COMMAND", required_unless_present = "tool", conflicts_with = "tool", trailing_var_arg = true)]
    command: Vec<String>,
    /// Check a call of this tool instead
    #[arg(long, value_name = "NAME")]
    tool: Option<String>,
    /// The tool's arguments, as a JSON object
    #[arg(long, value_name = "JSON", requires = "tool")]
    args: Option<String>,
    /// The folder that the call would run in [default: this one]
    #[arg(long, short = 'C', value_name = "FOLDER")]
    directory: Option<PathBuf>,
}

impl Args {
    fn call(&self) -> Result<ToolCall> {
        let Some(tool) = &self.tool else {
            return Ok(ToolCall::terminal(&command_line(&self.command)));
        };
        let hint = r#"Write them like --args '{"path": "notes.txt"}'."#;
        match serde_json::from_str(self.args.as_deref().unwrap_or("{}")) {
            Ok(args @ Value::Object(_)) => Ok(ToolCall::new(tool, args)),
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

pub fn run(args: Args, invocation: &Invocation) -> Result<ExitCode> {
    let tool = args.call()?;
    let directory =
        std::path::absolute(args.directory.unwrap_or(".".into())).context("cannot tell which folder this is")?;
    reading::limits::on_deep_stack(|| {
        let hook = Hook::trial(GuardName::Promise, invocation.profile.clone(), reading::paths::tidy(&directory));
        let call = hook.read(&tool);
        let decision = hook::judge(&mut Promise::default(), &hook, &call)?;
        let mut report =
            json!({ "verdict": decision.verdict(), "reasons": decision.reasons, "steps": call.reading.steps });
        secrets::redact_strings(&mut report);
        invocation.show(&report, || format!("{}\n{}", steps(&call, &hook), verdict(&decision)))
    })?
}

fn steps(call: &Call, hook: &Hook) -> String {
    const DEEPEST: usize = 12;
    let (reading, home): (&Reading, _) = (&call.reading, hook.world.home());
    let mut lines = Vec::new();
    for (index, step) in reading.steps.iter().enumerate() {
        let only_starts_others = step.effects.is_empty() && step.opaque.is_none() && reading.steps.len() > 1;
        if index == 0 && only_starts_others {
            continue;
        }
        let wrappers = reading.lineage(index).skip(1).filter(|at| reading.steps[*at].language != Language::Tool);
        let indent = "  ".repeat(wrappers.take(DEEPEST).count());
        lines.push(format!("{indent}{}", paint(STRONG, &text::excerpt(&step.command_line(), 160))));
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

fn verdict(decision: &Decision) -> String {
    let heading = match decision.verdict() {
        Verdict::Pass => paint(GOOD, "No rule would stop this.") + " The other guards were not asked.",
        Verdict::Ask => paint(CAUTION, "This would wait for you."),
        Verdict::Block => paint(BAD, "This would be blocked."),
    };
    decision.reasons.iter().fold(heading, |shown, reason| format!("{shown}\n{}", reason.message))
}
