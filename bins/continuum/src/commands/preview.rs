//! `preview`: what a call would touch, and what the guard would say.

use std::process::ExitCode;

use anyhow::Result;
use clap::Subcommand;
use guards::base::problem::usage;
use guards::cli::Invocation;
use guards::hook::{self, Hook};
use guards::host::hermes::tools;
use guards::model::{GuardName, Reason, Verdict};
use serde::Serialize;
use serde_json::{Map, Value};

use crate::core::Core;
use crate::guard::Continuum;
use crate::preview::{self, Preview};

#[derive(Subcommand)]
pub enum PreviewCommand {
    /// Preview a call of any tool
    Run {
        /// The tool's name, such as write_file
        tool: String,
        /// Its arguments, as a JSON object
        #[arg(long, value_name = "JSON", default_value = "{}")]
        args_json: String,
    },
    /// Preview a terminal command
    Shell {
        /// The command, in quotes
        command: String,
    },
}

#[derive(Serialize)]
struct JudgedPreview {
    #[serde(flatten)]
    preview: Preview,
    /// What a new session would be told.
    verdict: Verdict,
    reasons: Vec<Reason>,
}

pub fn run(command: PreviewCommand, core: &Core, invocation: &Invocation) -> Result<ExitCode> {
    let tool = match command {
        PreviewCommand::Shell { command } => tools::shell(&command),
        PreviewCommand::Run { tool, args_json } => {
            let wrong = |error: serde_json::Error| {
                usage(
                    format!("--args-json is not a JSON object (column {})", error.column()),
                    r#"Write it like '{"path": "notes.md"}'."#,
                )
            };
            tools::call(&tool, Value::Object(serde_json::from_str::<Map<_, _>>(&args_json).map_err(wrong)?))
        }
    };
    let hook = Hook::trial(GuardName::Continuum, core.profile.clone(), std::env::current_dir()?);
    let preview = preview::run(core, &hook, &tool)?;
    let mut judge = Core::open(&core.profile)?;
    judge.settings.enable_moirai = false;
    let decision = hook::judge(&mut Continuum::with(judge), &hook, &hook.read(&tool))?;
    let answer = JudgedPreview { preview, verdict: decision.verdict(), reasons: decision.reasons };
    invocation.show(&answer, || render(&answer))
}

fn render(JudgedPreview { preview, verdict, reasons }: &JudgedPreview) -> String {
    let mut lines = preview.describe();
    lines.push(format!("Verdict: {verdict}"));
    lines.extend(reasons.iter().map(|reason| format!("  {}", reason.message)));
    lines.join("\n")
}
