//! `resume`: the brief that an import left.

use std::process::ExitCode;

use anyhow::Result;
use guards::base::text;
use guards::cli::Invocation;

use crate::continuity::resume::{self, Brief};
use crate::core::Core;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show the brief of the last import
    Show,
    /// Dismiss a brief, so that no session is given it
    Dismiss {
        /// The brief's id
        id: String,
    },
}

pub fn run(command: Option<Command>, core: &Core, invocation: &Invocation) -> Result<ExitCode> {
    match command.unwrap_or(Command::Show) {
        Command::Show => {
            let brief = resume::latest(core)?;
            invocation.show(&brief, || match &brief {
                Some(Brief { id, status, at, text }) => {
                    format!("{id} ({status}, written {})\n\n{}", at.relative(core.now), text::printable(text))
                }
                None => "No resume brief. Importing a checkpoint leaves one.".to_owned(),
            })
        }
        Command::Dismiss { id } => invocation.show(&resume::dismiss(core, &id)?, || format!("Dismissed {id}.")),
    }
}
