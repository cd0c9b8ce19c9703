use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::text::one_line;
use guards::cli::output::show_path;
use guards::cli::{Invocation, Table};
use serde::Serialize;

use crate::formats::{self, ShownAssessment};
use crate::records::Records;
use crate::records::ledger::Line;
use crate::records::versions::Origin;
use crate::status::{SkillStatus, State};
use crate::usage::Uses;
use crate::vault;

/// A skill as `show` and `report` print it.
#[derive(Serialize)]
pub struct View<'a> {
    name: &'a str,
    #[serde(flatten)]
    verdict: ShownAssessment<'a>,
    state: State,
    trusted: bool,
    uses: &'a Uses,
    folder: &'a Path,
    written_by: Origin,
    graded_at: Time,
    quarantined_edit: Option<ShownAssessment<'a>>,
}

#[derive(Serialize)]
struct Detail<'a> {
    #[serde(flatten)]
    view: View<'a>,
    /// Someone has changed it since it was graded.
    changed_since: bool,
    history: Vec<Line>,
}

impl<'a> View<'a> {
    pub fn of(status: &'a SkillStatus) -> Self {
        let version = &status.version;
        Self {
            name: &version.name,
            verdict: ShownAssessment::of(&version.assessment),
            state: status.state,
            trusted: version.is_trusted,
            uses: &status.uses,
            folder: &version.folder,
            written_by: version.origin,
            graded_at: version.at,
            quarantined_edit: status.held_edit.as_ref().map(|edit| ShownAssessment::of(&edit.assessment)),
        }
    }

    pub fn label(&self) -> String {
        let state =
            if self.state == State::Active { self.state.to_string() } else { self.state.as_str().to_uppercase() };
        let trusted = if self.trusted { ", trusted" } else { "" };
        format!("{state}{trusted}{}", if self.quarantined_edit.is_some() { ", edit QUARANTINED" } else { "" })
    }
}

pub fn run(name: &str, invocation: &Invocation) -> Result<ExitCode> {
    let records = Records::existing(&invocation.profile)?;
    let status = SkillStatus::named(&records, &invocation.profile, name)?;
    let (version, uses) = (&status.version, &status.uses);
    let is_comparable = status.state != State::Quarantined && !version.digest.is_empty();
    let changed_since = is_comparable && vault::digest(&version.folder) != version.digest;
    let detail = Detail { view: View::of(&status), changed_since, history: records.history(&version.name)? };
    invocation.show(&detail, || {
        let mut lines = vec![formats::headline(&version.name, &version.assessment, &detail.view.label())];
        lines.extend(formats::evidence(&version.assessment));
        lines.push(format!("\n{}, graded {}", show_path(&version.folder), version.at.relative(invocation.now)));
        lines.extend(changed_since.then(|| "It has been changed since, and not by the agent.".to_owned()));
        lines.extend((uses.total > 0).then(|| format!("{} of its last {} uses failed.", uses.failed, uses.total)));
        lines.extend(uses.last_failure.iter().map(|why| format!("The last time: {}", one_line(why))));
        if let Some(edit) = &status.held_edit {
            lines.push(format!("\n{}", formats::headline("a later edit", &edit.assessment, "QUARANTINED")));
            lines.extend(formats::evidence(&edit.assessment));
        }
        if status.held().is_some() {
            let (name, flag) = (one_line(&version.name), invocation.profile.flag());
            lines.push(format!(
                "`witness{flag} diff {name}` shows it, and `witness{flag} release {name}` brings it back."
            ));
        }
        if !detail.history.is_empty() {
            let row = |line: &Line| [line.at.relative(invocation.now), line.kind.clone(), line.detail.clone()];
            lines.push(format!("\n{}", Table::of(["when", "decision", "detail"], detail.history.iter().map(row))));
        }
        lines.join("\n")
    })
}
