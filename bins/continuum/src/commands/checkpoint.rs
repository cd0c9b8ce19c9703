//! `checkpoint`.

use std::process::ExitCode;

use anyhow::Result;
use guards::base::text;
use guards::cli::output::{complain, show_path};
use guards::cli::{Invocation, Table};

use super::{confirmed, table_or};
use crate::continuity::checkpoint::passphrase::{self, Source};
use crate::continuity::checkpoint::{self, Export, Import, Inspection};
use crate::continuity::locate;
use crate::continuity::reality::{self, Request};
use crate::core::Core;

const WEAK_BELOW: usize = 12;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the checkpoints that were exported or imported here
    List,
    /// Write Continuum's records and a fingerprint of the workspace to an encrypted file
    Export {
        /// The file to write; by default a new one in checkpoint_dir
        #[arg(long, value_name = "FILE")]
        out: Option<String>,
        /// The workspace; by default kairos_scope, or else the current folder
        #[arg(long)]
        scope: Option<String>,
        #[command(flatten)]
        source: Source,
    },
    /// Check a checkpoint and show what it holds, without importing it
    Inspect {
        /// The checkpoint's file
        path: String,
        #[command(flatten)]
        source: Source,
    },
    /// Merge a checkpoint into this profile, and leave a brief for the next session
    Import {
        /// The checkpoint's file
        path: String,
        /// Where its workspace is on this machine, if it has moved; by default kairos_scope
        #[arg(long)]
        scope: Option<String>,
        #[command(flatten)]
        source: Source,
        /// Go ahead
        #[arg(long, short, visible_alias = "confirm")]
        yes: bool,
    },
}

pub fn run(command: Option<Command>, core: &Core, invocation: &Invocation) -> Result<ExitCode> {
    let directory = std::env::current_dir()?;
    match command.unwrap_or(Command::List) {
        Command::List => {
            let entries = checkpoint::list(core)?;
            let rows = entries.iter().map(|it| {
                let file = format!("{}{}", show_path(&it.path), if it.path.exists() { "" } else { " (gone)" });
                [it.id.clone(), format!("{} {}", it.direction, it.at.relative(core.now)), it.records.to_string(), file]
            });
            invocation.show(&entries, || table_or("No checkpoints.", ["id", "when", "records", "file"], rows))
        }
        Command::Export { out, scope, source } => {
            let passphrase = source.read(true)?.ok_or_else(passphrase::missing)?;
            if passphrase.chars().count() < WEAK_BELOW {
                complain(&format!("A passphrase of under {WEAK_BELOW} characters is easy to guess."));
            }
            let out = out.map(|out| locate(&out, &directory));
            let export = checkpoint::export(
                core,
                out.as_deref(),
                &Request::new(core, scope.as_deref(), &[], &directory),
                &passphrase,
            )?;
            invocation.show(&export, || render_export(&export))
        }
        Command::Inspect { path, source } => {
            let passphrase = source.read(false)?;
            let inspection =
                checkpoint::inspect(core, &locate(&path, &directory), passphrase.as_deref().map(String::as_str))?;
            invocation.show(&inspection, || render_inspection(&inspection))
        }
        Command::Import { path, scope, source, yes } => {
            confirmed(yes, &format!("merge the records in {path} into this profile"))?;
            let passphrase = source.read(false)?.ok_or_else(passphrase::missing)?;
            let scope = reality::chosen_scope(core, scope.as_deref(), &directory);
            let import = checkpoint::import(core, &locate(&path, &directory), scope.as_deref(), &passphrase)?;
            invocation.show(&import, || render_import(&import))
        }
    }
}

fn render_export(export: &Export) -> String {
    let records = text::count(export.entry.records as usize, "record");
    let mut lines = vec![format!("Exported {records} to {}.", show_path(&export.entry.path))];
    lines.extend(export.scope.iter().map(|scope| format!("It holds a fingerprint of {}.", show_path(scope))));
    if export.old_events_left_out {
        lines.push("The oldest events were left out, to stay within checkpoint_max_bytes.".to_owned());
    }
    lines.join("\n")
}

fn render_inspection(inspection: &Inspection) -> String {
    let heading = &inspection.manifest.heading;
    let records = text::count(heading.records, "record");
    let title = format!("{}: {records}, exported {} by {}.", heading.id, heading.created_at, heading.installation);
    let mut lines = vec![text::one_line(&title).into_owned()];
    lines.extend(inspection.scope.iter().map(|scope| format!("It holds a fingerprint of {}.", show_path(scope))));
    lines.push(if inspection.authenticated {
        let rows = inspection.tables.iter().map(|(name, rows)| [name.clone(), rows.to_string()]);
        format!("The passphrase is right, and the file is intact.\n\n{}", Table::of(["table", "records"], rows))
    } else {
        "The file is whole. Without its passphrase, this is only what it claims.".to_owned()
    });
    lines.join("\n")
}

fn render_import(import: &Import) -> String {
    let records = text::count(import.merged.records.values().sum(), "record");
    let advice = match &import.reality {
        Some(diff) if !diff.scope.exists() => "\n\nIf the workspace is elsewhere here, import again with --scope DIR.",
        _ => "",
    };
    match &import.brief {
        Some(brief) => format!("Imported {records}. The next session gets {}:\n\n{}{advice}", brief.id, brief.text),
        None => format!("{} was imported before. Nothing was changed.", text::one_line(&import.id)),
    }
}
