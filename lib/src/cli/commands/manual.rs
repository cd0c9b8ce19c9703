//! `man` and `completions`, both generated from the command line's own definition.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use crate::cli::Cli;

#[derive(Args)]
pub struct ManArgs {
    /// Write a page for every subcommand into this folder instead
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
}

pub(super) fn man(cli: &Cli, args: &ManArgs) -> Result<()> {
    let Some(folder) = &args.dir else {
        return Ok(
            clap_mangen::Man::new(cli.folded_command().disable_help_subcommand(true)).render(&mut std::io::stdout())?
        );
    };
    std::fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(cli.folded_command(), folder))
        .with_context(|| format!("cannot write man pages into {}", folder.display()))
}

pub(super) fn completions(cli: &Cli, shell: clap_complete::Shell) -> Result<()> {
    // Gathered first, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut cli.command(), cli.lineup.program().as_str(), &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}
