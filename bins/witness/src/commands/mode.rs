use std::process::ExitCode;

use anyhow::Result;
use guards::cli::Invocation;
use guards::host::hermes::Config;
use serde_json::json;

use crate::records::Records;
use crate::records::ledger::{self, Kind};
use crate::settings::{Mode, Settings};

#[derive(clap::Args)]
pub struct ModeArgs {
    /// `gate` moves grade D to quarantine; `observe` only labels it
    mode: Option<Mode>,
}

pub fn run(args: &ModeArgs, invocation: &Invocation) -> Result<ExitCode> {
    let settings = Settings::read(&Config::load(&invocation.profile)?)?;
    if let Some(mode) = args.mode {
        Records::open(&invocation.profile)?.decide(|transaction| {
            transaction.execute("DELETE FROM mode", [])?;
            transaction.execute("INSERT INTO mode (mode, configured) VALUES (?1, ?2)", (mode, settings.mode))?;
            ledger::append(transaction, invocation.now, Kind::Mode, "", mode.as_str())
        })?;
    }
    let mode = Records::existing(&invocation.profile)?.mode(&settings)?;
    invocation.show(&json!({ "mode": mode }), || match mode {
        Mode::Gate => "gate: a skill or an edit that grades D is moved to quarantine.".to_owned(),
        Mode::Observe => "observe: skills are graded and labelled, and none is moved.".to_owned(),
    })
}
