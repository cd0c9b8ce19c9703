use std::process::ExitCode;

use anyhow::Result;
use guards::base::problem::problem;
use guards::base::text::one_line;
use guards::cli::Invocation;

use super::show::View;
use super::{MoveArgs, diff};
use crate::gate;
use crate::records::ledger::{self, Kind};
use crate::records::{Records, notes};
use crate::release;
use crate::status::{SkillStatus, State};
use crate::vault;

pub fn run(args: &MoveArgs, invocation: &Invocation) -> Result<ExitCode> {
    let (records, profile) = (Records::existing(&invocation.profile)?, &invocation.profile);
    let is_new = records.decide(|transaction| {
        let SkillStatus { version, state, .. } = SkillStatus::named(&records, profile, &args.skill)?;
        if state == State::Quarantined {
            return Err(problem(
                format!("'{}' is in quarantine already", one_line(&version.name)),
                "Nothing was changed.",
            ));
        }
        diff::require_way_back(&records, &version)?;
        release::require_contained(profile, &version)?;
        release::require_unchanged(&version, vault::digest(&version.folder) == version.digest || args.force)?;
        ledger::append(transaction, invocation.now, Kind::Reverted, &version.name, &invocation.caller.label())?;
        notes::withdraw(transaction, &version.name)?;
        gate::set_aside(&records, &version).map(|()| version.is_new)
    })?;
    invocation.show(&View::of(&SkillStatus::named(&records, profile, &args.skill)?), || {
        let name = one_line(&args.skill);
        let done = if is_new {
            format!("The agent created {name}, so all of it")
        } else {
            format!("The last change to {name}")
        };
        format!("{done} is now in quarantine. `{}` brings it back.", invocation.spell(&format!("release {name}")))
    })
}
