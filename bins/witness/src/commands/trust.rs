use std::process::ExitCode;

use anyhow::Result;
use guards::base::text::one_line;
use guards::cli::Invocation;

use super::show::View;
use crate::records::ledger::{self, Kind};
use crate::records::{Records, notes};
use crate::status::{SkillStatus, State};
use crate::{release, usage};

pub fn run(name: &str, invocation: &Invocation) -> Result<ExitCode> {
    let (records, profile) = (Records::open(&invocation.profile)?, &invocation.profile);
    if SkillStatus::named(&records, profile, name)?.state == State::Quarantined {
        let order = release::Order { is_forced: false, by: &invocation.caller.label(), now: invocation.now };
        release::bring_back(&records, profile, name, &order)?;
    }
    records.decide(|transaction| {
        let mut version = SkillStatus::named(&records, profile, name)?.version;
        version.is_trusted = true;
        version.save(transaction)?;
        records.vault.clear(&version.name)?;
        usage::forget(transaction, &version.name)?;
        notes::withdraw(transaction, &version.name)?;
        ledger::append(transaction, invocation.now, Kind::Trusted, &version.name, &invocation.caller.label())
    })?;
    invocation.show(&View::of(&SkillStatus::named(&records, profile, name)?), || {
        format!("{} is trusted as it is now. The agent's later edits are graded as usual.", one_line(name))
    })
}
