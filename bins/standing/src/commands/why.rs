//! `why`: how the gate sees a command.

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;
use guards::base::text;
use guards::cli::{Invocation, Table};
use guards::hook::{self, Hook};
use guards::host::hermes::tools;
use guards::model::{GuardName, Verdict};
use serde::Serialize;

use crate::classify::{Classifier, Need};
use crate::hook::Standing;
use crate::ledger::Ledger;
use crate::level::{Category, Level};
use crate::settings::Settings;

#[derive(Args)]
pub struct WhyArgs {
    /// The command, in one quoted string or word by word
    #[arg(required = true, trailing_var_arg = true)]
    command: Vec<String>,
}

#[derive(Serialize)]
struct Explanation {
    categories: Vec<Category>,
    level_needed: Level,
    level: Level,
    verdict: Verdict,
    needs: Vec<Need>,
    /// The reasons that no level lifts.
    blocks: Vec<String>,
    /// The limits that left part of it unread.
    unread: Vec<String>,
}

pub fn run(args: &WhyArgs, settings: &Settings, invocation: &Invocation) -> Result<ExitCode> {
    let command = match &args.command[..] {
        [whole] => whole.clone(),
        words => shlex::try_join(words.iter().map(String::as_str))?,
    };
    let directory = std::env::current_dir().context("cannot tell the current folder")?;
    let hook = Hook::trial(GuardName::Standing, invocation.profile.clone(), directory);
    let call = hook.read(&tools::shell(&command));
    let decision = hook::judge(&mut Standing::default(), &hook, &call)?;
    let clean =
        |need: Need| Need { action: text::excerpt(&need.action, 200), scope: text::excerpt(&need.scope, 200), ..need };
    let needs: Vec<Need> = Classifier::new(&hook, settings).needs(&call).into_iter().map(clean).collect();
    let is_needed = |category: &Category| needs.iter().any(|need| need.category == *category);
    let categories: Vec<Category> = Category::ALL.iter().copied().filter(is_needed).collect();
    let blocks = decision.reasons.iter().filter(|reason| reason.verdict == Verdict::Block);
    let explanation = Explanation {
        level_needed: settings.level_for(&categories),
        categories,
        level: Ledger::peek(settings)?.level,
        verdict: decision.verdict(),
        needs,
        unread: call.reading.unread.iter().map(|limit| limit.describe()).collect(),
        blocks: blocks.map(|reason| reason.message.clone()).collect(),
    };
    invocation.show(&explanation, || render(&explanation, settings))
}

fn render(explanation: &Explanation, settings: &Settings) -> String {
    let Explanation { level_needed, level, verdict, needs, blocks, unread, .. } = explanation;
    let row = |need: &Need| {
        [need.category.to_string(), settings.level_for(&[need.category]).to_string(), need.action.clone()]
    };
    let table = (!needs.is_empty()).then(|| Table::of(["category", "level", "it would"], needs.iter().map(row)));
    let standing = format!("It needs {level_needed}, and {} is at {level}", text::one_line(&settings.actor));
    let conclusion = match verdict {
        Verdict::Pass => format!("{standing}: it would run."),
        Verdict::Ask if !unread.is_empty() => {
            format!("It would wait for your approval at every level, since {}.", unread.join(", and "))
        }
        Verdict::Ask => format!("{standing}: it would wait for your approval."),
        Verdict::Block => format!("It is blocked at every level. {}", blocks.join(" ")),
    };
    table.into_iter().chain([conclusion]).collect::<Vec<_>>().join("\n\n")
}
