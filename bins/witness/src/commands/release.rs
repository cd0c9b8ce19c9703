use std::process::ExitCode;

use anyhow::Result;
use guards::base::text::one_line;
use guards::cli::Invocation;
use guards::cli::output::show_path;

use super::MoveArgs;
use super::show::View;
use crate::records::Records;
use crate::records::versions::Version;
use crate::release::{self, Order};
use crate::status::SkillStatus;

pub fn run(args: &MoveArgs, invocation: &Invocation) -> Result<ExitCode> {
    let records = Records::existing(&invocation.profile)?;
    let order = Order { is_forced: args.force, by: &invocation.caller.label(), now: invocation.now };
    release::bring_back(&records, &invocation.profile, &args.skill, &order)?;
    let status = SkillStatus::named(&records, &invocation.profile, &args.skill)?;
    invocation.show(&View::of(&status), || {
        let Version { name, folder, assessment, .. } = &status.version;
        let trust = invocation.spell(&format!("trust {}", one_line(name)));
        let caution = status.caution().map(|_| format!(" It loads with a caution until you run `{trust}`."));
        format!("Released to {}, still graded {}.{}", show_path(folder), assessment.grade, caution.unwrap_or_default())
    })
}
