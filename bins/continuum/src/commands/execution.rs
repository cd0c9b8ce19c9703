//! `execution`: Metis' failures and circuits.

use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Subcommand};
use guards::base::text::shorten;
use guards::cli::{Invocation, Table};

use super::confirmed;
use crate::core::Core;
use crate::loops::{self, Circuit};

const LISTED: u32 = 100;

#[derive(Args)]
pub struct ExecutionArgs {
    #[command(subcommand)]
    command: Option<ExecutionCommand>,
}

#[derive(Subcommand)]
enum ExecutionCommand {
    /// List circuits and the failures being counted, open circuits first
    List,
    /// Close a circuit, so that its call may run again
    Reset {
        /// The circuit's id
        id: String,
        /// Go ahead
        #[arg(long)]
        yes: bool,
    },
}

pub fn run(args: ExecutionArgs, core: &Core, invocation: &Invocation) -> Result<ExitCode> {
    if let Some(ExecutionCommand::Reset { id, yes }) = args.command {
        confirmed(yes, &format!("let `{}` run again", loops::get(core, &id)?.what))?;
        return invocation.show(&loops::reset(core, &id)?, || format!("Reset {id}."));
    }
    let circuits = loops::list(core, LISTED)?;
    let row = |circuit: &Circuit| {
        let (what, error) = (shorten(&circuit.what, 60).into_owned(), shorten(&circuit.error, 60).into_owned());
        [
            circuit.id.clone(),
            circuit.state.to_string(),
            circuit.failures.to_string(),
            circuit.at.relative(core.now),
            what,
            error,
        ]
    };
    invocation.show(&circuits, || match circuits.is_empty() {
        true => "No call is failing repeatedly.".to_owned(),
        false => Table::of(["id", "state", "failures", "last", "call", "error"], circuits.iter().map(row)),
    })
}
