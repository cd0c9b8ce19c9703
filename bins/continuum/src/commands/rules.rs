//! `rules` and `mode`: how strict Tripwire is.

use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Subcommand};
use guards::base::problem::usage;
use guards::cli::{Invocation, Table};
use serde::Serialize;
use serde_json::json;

use crate::core::Core;
use crate::policy::{self, Mode, RULES, TripwireRule};
use crate::settings::Level;
use crate::spine::{EventType, NewEvent, installation};

#[derive(Args)]
pub struct RulesArgs {
    #[command(subcommand)]
    command: Option<RulesCommand>,
}

#[derive(Subcommand)]
enum RulesCommand {
    /// Set a rule's level, whatever config.yaml says
    Set {
        /// The rule's name
        rule: String,
        /// What it does when it matches
        #[arg(value_enum)]
        level: Level,
    },
    /// Go back to config.yaml or the default for a rule
    Unset {
        /// The rule's name
        rule: String,
    },
}

#[derive(Args)]
pub struct ModeArgs {
    #[command(subcommand)]
    command: Option<ModeCommand>,
}

#[derive(Subcommand)]
enum ModeCommand {
    /// Stop calls
    Enforce,
    /// Record what would be stopped, and let it run
    Observe,
}

#[derive(Serialize)]
struct Row {
    name: &'static str,
    level: Level,
    source: &'static str,
    meaning: &'static str,
    matches: &'static [&'static str],
    spares: &'static [&'static str],
}

fn row(core: &Core, rule: &TripwireRule) -> Row {
    let (level, source) = rule.level(core);
    Row { name: rule.name, level, source, meaning: rule.meaning, matches: rule.matches, spares: rule.spares }
}

fn choose(core: &Core, invocation: &Invocation, kind: EventType, key: &str, value: Option<&str>) -> Result<()> {
    core.store()?.decide(|transaction| {
        installation::set(transaction, key, value)?;
        let event = NewEvent::new(kind, format!("{key} is now {}", value.unwrap_or("unset")));
        event.details(json!({"by": invocation.caller.label()})).append(transaction, core.now).map(drop)
    })
}

pub fn run(args: RulesArgs, core: &Core, invocation: &Invocation) -> Result<ExitCode> {
    let (name, level) = match args.command {
        Some(RulesCommand::Set { rule, level }) => (rule, Some(level)),
        Some(RulesCommand::Unset { rule }) => (rule, None),
        None => {
            let rows: Vec<Row> = RULES.iter().map(|rule| row(core, rule)).collect();
            let cells = |row: &Row| [row.name, row.level.as_str(), row.source, row.meaning];
            return invocation
                .show(&rows, || Table::of(["rule", "level", "from", "what it stops"], rows.iter().map(cells)));
        }
    };
    let names = || RULES.iter().map(|rule| rule.name).collect::<Vec<_>>().join(", ");
    let rule = TripwireRule::named(&name)
        .ok_or_else(|| usage(format!("there is no rule '{name}'"), format!("The rules are: {}.", names())))?;
    choose(core, invocation, EventType::RuleChanged, &rule.key(), level.map(Level::as_str))?;
    let row = row(core, rule);
    invocation.show(&row, || format!("The rule {} is now set to {}.", row.name, row.level))
}

pub fn mode(args: &ModeArgs, core: &Core, invocation: &Invocation) -> Result<ExitCode> {
    if let Some(command) = &args.command {
        let mode = if matches!(command, ModeCommand::Observe) { Mode::Observe } else { Mode::Enforce };
        choose(core, invocation, EventType::ModeChanged, policy::MODE, Some(mode.as_str()))?;
    }
    let mode = policy::mode(core)?;
    invocation.show(&json!({"mode": mode}), || match mode {
        Mode::Enforce => "Continuum is in enforce mode: it stops calls.".to_owned(),
        Mode::Observe => format!(
            "Continuum is in observe mode: it records what it would stop, and lets it run. `{}` ends that.",
            invocation.spell("mode enforce"),
        ),
    })
}
