//! `set`: the owner's change of a level, and the only way to L3.

use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use guards::base::problem::problem;
use guards::cli::{Caller, Invocation, output};

use crate::ledger::Ledger;
use crate::level::Level;
use crate::settings::Settings;

#[derive(Args)]
pub struct SetArgs {
    /// The profile
    #[arg(value_name = "PROFILE", value_parser = profile_name)]
    name: String,
    /// L0 (read), L1 (draft), L2 (act) or L3 (trusted)
    #[arg(value_parser = level)]
    level: Level,
    /// Your reason, of which only a hash is kept
    reason: Vec<String>,
}

fn profile_name(text: &str) -> Result<String, &'static str> {
    let is_plain = text.chars().all(|letter| letter.is_alphanumeric() || "-_.".contains(letter));
    let fits = is_plain && (1..=64).contains(&text.chars().count());
    fits.then(|| text.to_owned()).ok_or("a profile's name is 1 to 64 letters, digits, dots, hyphens and underscores")
}

fn level(text: &str) -> Result<Level, &'static str> {
    Level::read(text).ok_or("the levels are L0, L1, L2 and L3")
}

/// A chat can put a slip right, and cannot give a profile more than the settings do.
fn admit_from_chat(level: Level, seeded: Level, settings: &Settings) -> Result<()> {
    let refusal = match settings.forgive_slips {
        true if level <= seeded => return Ok(()),
        true => {
            format!("from a chat platform, `standing set` goes no higher than the profile's starting level, {seeded}")
        }
        false => "`standing set` is refused from a chat platform".to_owned(),
    };
    Err(problem(refusal, "Run it in a terminal on the machine where Hermes runs."))
}

pub fn run(args: &SetArgs, settings: &Settings, invocation: &Invocation) -> Result<ExitCode> {
    let SetArgs { name, level, reason } = args;
    // A profile that has not run yet starts where its own settings say.
    let theirs = invocation.profile.sibling(name).and_then(|profile| Settings::load(&profile)).ok();
    let seeding = theirs.as_ref().filter(|theirs| theirs.ledger_path == settings.ledger_path).unwrap_or(settings);
    if matches!(invocation.caller, Caller::Chat { .. }) {
        admit_from_chat(*level, seeding.starting_level(name), settings)?;
    }
    let (before, actor) = Ledger::open(settings)?.set(name, *level, &reason.join(" "), seeding, invocation.now)?;
    super::elsewhere(name, settings, invocation).iter().for_each(|note| output::complain(note));
    invocation.show(&actor, || format!("{name}: {before} -> {level} ({}), from its next call.", level.title()))
}
