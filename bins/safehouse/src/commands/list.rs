//! `safehouse list`, which is also the bare command.

use std::process::ExitCode;

use anyhow::Result;
use guards::cli::{Invocation, Table};

use crate::judge::rules::TrialVerdict;
use crate::register::{Entry, Register};

pub fn run(invocation: &Invocation) -> Result<ExitCode> {
    let register = Register::open_existing(&invocation.profile)?;
    let entries = register.map(|register| register.all()).transpose()?.unwrap_or_default();
    invocation.show(&entries, || {
        if entries.is_empty() {
            let (trial, audit) = (invocation.spell("trial PATH"), invocation.spell("audit"));
            return format!("No trial is on record. `{trial}` tries a plugin, and `{audit}` all that are installed.");
        }
        let row = |entry: &Entry| {
            let install = match entry.verdict {
                _ if entry.accepted_at.is_some() => "passes (accepted)",
                _ if entry.is_cleared() => "passes",
                TrialVerdict::Flagged => "is blocked",
                _ => "asks",
            };
            let (digest, tried) = (entry.sha256.chars().take(12).collect(), entry.at.relative(invocation.now));
            [entry.name.clone(), digest, entry.verdict.to_string(), entry.run_by.to_string(), tried, install.to_owned()]
        };
        Table::of(["plugin", "sha256", "verdict", "run by", "tried", "installing"], entries.iter().map(row))
    })
}
