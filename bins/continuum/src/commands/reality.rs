//! `reality`.

use std::process::ExitCode;

use anyhow::Result;
use guards::base::text;
use guards::cli::Invocation;
use guards::cli::output::{BAD, CAUTION, GOOD, paint, show_path};

use super::table_or;
use crate::continuity::locate;
use crate::continuity::reality::{self, Diff, Level, Request, Snapshot};
use crate::core::Core;

const LIST_LIMIT: u32 = 50;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List snapshots, the newest first
    List {
        /// Show at most this many
        #[arg(long, default_value_t = LIST_LIMIT)]
        limit: u32,
    },
    /// Fingerprint a folder, without keeping any content
    Snapshot {
        /// The folder; by default kairos_scope, or else the current one
        #[arg(long)]
        scope: Option<String>,
        /// A name to find it by
        #[arg(long)]
        label: Option<String>,
        /// Observe this file or folder before any other; may be repeated
        #[arg(long)]
        path: Vec<String>,
        /// Check exists:PATH, absent:PATH, tool:NAME, env:NAME or branch:NAME at every diff; may be repeated
        #[arg(long)]
        precondition: Vec<String>,
    },
    /// Compare a snapshot with the present, as GREEN, AMBER or RED
    Diff {
        /// The snapshot's id or label; by default the newest
        snapshot: Option<String>,
        /// Compare with this folder, and not the snapshot's own
        #[arg(long)]
        scope: Option<String>,
        /// Check this precondition too; may be repeated
        #[arg(long)]
        precondition: Vec<String>,
    },
}

pub fn run(command: Option<Command>, core: &Core, invocation: &Invocation) -> Result<ExitCode> {
    match command.unwrap_or(Command::List { limit: LIST_LIMIT }) {
        Command::List { limit } => {
            let snapshots = reality::list(core, limit)?;
            let summaries: Vec<_> = snapshots.iter().map(Snapshot::summary).collect();
            let rows = summaries.iter().map(|it| {
                [
                    it.id.to_owned(),
                    it.at.relative(core.now),
                    it.label.to_owned(),
                    it.files.to_string(),
                    show_path(it.scope),
                ]
            });
            invocation.show(&summaries, || table_or("No snapshots.", ["id", "taken", "label", "files", "scope"], rows))
        }
        Command::Snapshot { scope, label, path, precondition } => {
            let request = Request::new(core, scope.as_deref(), &path, &std::env::current_dir()?);
            let snapshot = reality::snapshot(
                core,
                &Request { preconditions: precondition, ..request },
                &label.unwrap_or_default(),
            )?;
            let summary = snapshot.summary();
            invocation.show(&summary, || {
                let mut lines = vec![format!(
                    "Took {}: {} in {}.",
                    summary.id,
                    text::count(summary.files, "file"),
                    show_path(summary.scope)
                )];
                lines.extend(summary.unverified.iter().map(|gap| format!("- unverified: {}", text::one_line(gap))));
                lines.extend(
                    summary.unmet_preconditions.iter().map(|it| format!("- does not hold: {}", text::one_line(it))),
                );
                lines.join("\n")
            })
        }
        Command::Diff { snapshot, scope, precondition } => {
            let directory = std::env::current_dir()?;
            let diff =
                reality::diff(core, snapshot.as_deref(), scope.map(|it| locate(&it, &directory)), &precondition)?;
            invocation.show(&diff, || render(&diff))
        }
    }
}

fn render(diff: &Diff) -> String {
    let style = match diff.level {
        Level::Green => GOOD,
        Level::Amber => CAUTION,
        Level::Red => BAD,
    };
    let changes = text::count(diff.changes.len(), "change");
    let mut lines = vec![format!(
        "{}: {changes} in {} since {}.",
        paint(style, diff.level.as_str()),
        show_path(&diff.scope),
        diff.snapshot
    )];
    lines.extend(diff.lines(50));
    if !diff.staled_receipts.is_empty() {
        lines.push(format!("Now stale: {}.", diff.staled_receipts.join(", ")));
    }
    lines.join("\n")
}
