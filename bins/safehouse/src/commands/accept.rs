//! `safehouse accept`.

use std::process::ExitCode;

use anyhow::{Context, Result};
use guards::base::problem::problem;
use guards::cli::Invocation;

use crate::plugin::Plugin;
use crate::register::{Entry, Register, RunBy};

#[derive(clap::Args)]
pub struct Args {
    /// A plugin's folder, wheel or git address, or the name of an installed plugin
    plugin: String,
    /// Take the acceptance back
    #[arg(long)]
    undo: bool,
}

pub fn run(args: &Args, invocation: &Invocation) -> Result<ExitCode> {
    let found = super::obtain(&args.plugin, invocation)?;
    let plugin = Plugin::read(&found.source).with_context(|| format!("cannot accept {}", found.name))?;
    let register = Register::open(&invocation.profile)?;
    // The agent could change the files after the owner has read the report, and then try them itself.
    let entry =
        register.find(&plugin.digest)?.filter(|entry| args.undo || entry.run_by > RunBy::Agent).ok_or_else(|| {
            let hint =
                format!("Run `{}`, and read its report first.", invocation.spell(&format!("trial {}", found.name)));
            problem("you have not tried these exact files", hint)
        })?;
    let entry = Entry { accepted_at: (!args.undo).then_some(invocation.now), ..entry };
    register.set_accepted(&entry.sha256, entry.accepted_at)?;
    invocation.show(&entry, || match args.undo {
        true => format!("{} is no longer accepted. Its verdict is {}.", entry.name, entry.verdict),
        false => format!("Accepted {}, which is {}. Any change to its files ends that.", entry.name, entry.verdict),
    })
}
