use std::cmp::Reverse;
use std::process::ExitCode;

use anyhow::Result;
use guards::base::text::shorten;
use guards::cli::{Invocation, Table};

use super::show::View;
use crate::records::{Records, versions};
use crate::status::SkillStatus;

pub fn run(invocation: &Invocation) -> Result<ExitCode> {
    let records = Records::existing(&invocation.profile)?;
    let mut standings = Vec::new();
    for name in versions::names(&records)? {
        standings.extend(SkillStatus::of(&records, &invocation.profile, &name)?);
    }
    standings.sort_by_key(|it| Reverse((it.state, it.held_edit.is_some(), it.version.assessment.grade)));
    let views: Vec<View<'_>> = standings.iter().map(View::of).collect();
    invocation.show(&views, || {
        if standings.is_empty() {
            return "No skill has been graded yet. `witness scan` grades those you already have.".to_owned();
        }
        let rows = standings.iter().zip(&views).map(|(status, view)| {
            let SkillStatus { version, uses, .. } = status;
            let why = status.held().unwrap_or(version).assessment.reason();
            let uses = if uses.total == 0 {
                "-".to_owned()
            } else {
                format!("{}/{} ok", uses.total - uses.failed, uses.total)
            };
            [
                version.assessment.grade.to_string(),
                version.name.clone(),
                view.label(),
                uses,
                shorten(&why, 90).into_owned(),
            ]
        });
        let table = Table::of(["grade", "skill", "state", "uses", "why"], rows);
        format!("{table}\n\n`{}` gives the evidence.", invocation.spell("show SKILL"))
    })
}
