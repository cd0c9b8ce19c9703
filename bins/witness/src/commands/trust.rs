use std::process::ExitCode;

use anyhow::Result;
use guards::base::text::one_line;
use guards::cli::Invocation;

use super::release;
use super::show::View;
use crate::records::ledger::{self, Kind};
use crate::records::{Records, notes};
use crate::status::{SkillStatus, State};
use crate::usage;

pub fn run(name: &str, invocation: &Invocation) -> Result<ExitCode> {
    let (records, profile) = (Records::open(&invocation.profile)?, &invocation.profile);
    if SkillStatus::named(&records, profile, name)?.state == State::Quarantined {
        release::bring_back(&records, name, false, invocation)?;
    }
    records.decide(|transaction| {
        let mut version = SkillStatus::named(&records, profile, name)?.version;
        version.is_trusted = true;
        version.save(transaction)?;
        usage::forget(transaction, &version.name)?;
        notes::withdraw(transaction, &version.name)?;
        ledger::append(transaction, invocation.now, Kind::Trusted, &version.name, &invocation.caller.label())
    })?;
    invocation.show(&View::of(&SkillStatus::named(&records, profile, name)?), || {
        format!("{} is trusted as it is now. The agent's later edits are graded as usual.", one_line(name))
    })
}
