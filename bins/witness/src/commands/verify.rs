use std::process::ExitCode;

use anyhow::Result;
use guards::base::text::one_line;
use guards::cli::Invocation;

use crate::records::Records;
use crate::records::ledger::{Fault, Harm};

#[derive(clap::Args)]
pub struct VerifyArgs {
    /// Also fail if this head, from an earlier run, is no longer in the chain
    #[arg(long, value_name = "HASH")]
    head: Option<String>,
}

pub fn run(args: &VerifyArgs, invocation: &Invocation) -> Result<ExitCode> {
    let records = Records::existing(&invocation.profile)?;
    let mut chain = records.verify_ledger()?;
    if let Some(head) = &args.head
        && chain.ok
        && !records.has_had_head(head.trim())?
    {
        (chain.ok, chain.fault) = (false, Some(Fault { entry: chain.entries + 1, kind: Harm::Removed }));
    }
    invocation.show(&chain, || {
        let verdict =
            chain.fault.as_ref().map_or("The ledger is intact".to_owned(), |fault| format!("BROKEN: {fault}"));
        format!("{verdict}.\nentries  {}\nhead     {}", chain.entries, one_line(&chain.head))
    })?;
    Ok(if chain.ok { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
