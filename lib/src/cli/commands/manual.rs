//! `man` and `completions`, both generated from the command line's own definition.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, Command};
use clap_mangen::Man;

use crate::cli::Cli;

/// Set by hand with the version, so that the same source always gives the same pages.
const RELEASE_DATE: &str = "2026-12-31";

#[derive(Args)]
pub struct ManArgs {
    /// Write a page for every subcommand into this folder instead
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
}

pub(super) fn man(cli: &Cli, args: &ManArgs) -> Result<()> {
    let mut command = cli.folded_command().disable_help_subcommand(true);
    // This gives each subcommand its full name.
    command.build();
    let Some(folder) = &args.dir else {
        return Ok(page(&command).render(&mut io::stdout())?);
    };
    std::fs::create_dir_all(folder)
        .and_then(|()| write_pages(&command, folder))
        .with_context(|| format!("cannot write man pages into {}", folder.display()))
}

fn page(command: &Command) -> Man {
    let source = concat!("Hermes Guards ", env!("CARGO_PKG_VERSION"));
    Man::new(command.clone()).date(RELEASE_DATE).source(source).manual("Hermes Guards Manual")
}

fn write_pages(command: &Command, folder: &Path) -> io::Result<()> {
    page(command).generate_to(folder)?;
    let mut shown = command.get_subcommands().filter(|subcommand| !subcommand.is_hide_set());
    shown.try_for_each(|subcommand| write_pages(subcommand, folder))
}

pub(super) fn completions(cli: &Cli, shell: clap_complete::Shell) -> Result<()> {
    // Gathered first, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut cli.command(), cli.lineup.program().as_str(), &mut script);
    Ok(io::stdout().write_all(&script)?)
}
