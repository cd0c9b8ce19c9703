//! `changes`: what the agent did, and what of it can be taken back.

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::problem::problem;
use guards::base::text::{self, one_line};
use guards::base::{files, secrets};
use guards::cli::output::{CAUTION, STRONG, paint, show_path};
use guards::cli::{Caller, Invocation};
use guards::hook::queue;
use guards::model::chat;
use guards::reading::Zone;
use guards::undo::{Change, Entry, FileChange, Node, Origin, WhyNot};
use serde::Serialize;
use similar::TextDiff;

use crate::selection::{Records, Selection};

/// The most changes, and files of one change, in the text. `--json` has them all.
const SHOWN: usize = 20;
const LARGEST_DIFF: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Show how each text file differs from what was kept of it, with secrets left out
    #[arg(long)]
    diff: bool,
}

#[derive(Serialize)]
struct Listed {
    id: String,
    at: Time,
    what: String,
    origin: Origin,
    tool: String,
    call: String,
    session: String,
    turn: String,
    job: Option<String>,
    undone: bool,
    /// Its call may still be running.
    open: bool,
    files: Vec<ListedFile>,
    git: Vec<String>,
    acts: Vec<String>,
    /// What else it may have changed.
    unknown: Vec<String>,
}

#[derive(Serialize)]
struct ListedFile {
    path: String,
    change: FileChange,
    /// Whether `undo` has what it needs for this path.
    kept: bool,
    folder: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    why_not: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    diff: Option<String>,
}

pub fn run(args: &Args, invocation: &Invocation) -> Result<ExitCode> {
    let is_agent = invocation.caller == Caller::Agent;
    if args.diff && is_agent {
        return Err(problem("only the owner may see what the kept files hold", "Run `changes` without --diff."));
    }
    let records = Records::tidied(invocation);
    let mut changes = args.selection.changes(&records)?;
    for change in changes.iter_mut().filter(|_| is_agent) {
        change.entries.retain(|entry| entry.why_not_kept() != Some(WhyNot::Private));
    }
    let shown = if invocation.json { changes.len() } else { SHOWN };
    let private = if args.diff { records.private_zones(invocation)? } else { Vec::new() };
    let listed: Vec<Listed> =
        changes.iter().take(shown).map(|change| list(change, args.diff, &private, &records)).collect();
    for change in changes.iter().take(shown).filter(|_| !is_agent) {
        records.shelf.mark_told(change.id);
    }
    invocation.show(&listed, || {
        if changes.is_empty() {
            return format!("Nothing to show: {}.", args.selection.describe());
        }
        let has_details = args.diff || !args.selection.ids().is_empty();
        let mut lines = Vec::new();
        for (change, listed) in changes.iter().zip(&listed) {
            lines.extend(render(change, listed, has_details, invocation));
        }
        if changes.len() > shown {
            lines.push(format!("…and {} more. Narrow it with --since, --session or a path.", changes.len() - shown));
        }
        if let Some(latest) = changes.iter().find(|change| change.can_be_undone()) {
            lines.push(format!("To take one back: `{}`", invocation.spell(&format!("undo {}", latest.id))));
        }
        lines.join("\n")
    })
}

pub fn plain(path: &Path) -> String {
    secrets::redact(&path.to_string_lossy()).into_owned()
}

/// A path as one piece of code.
pub fn quoted(path: &Path) -> String {
    chat::code(&secrets::redact(&show_path(path)))
}

fn list(change: &Change, with_diff: bool, private: &[Zone], records: &Records) -> Listed {
    let diff_of = |entry: &Entry| {
        let is_private = private.iter().any(|zone| zone.contains(&entry.path, &records.hook.world));
        diff(entry, records.shelf.copy_of(change.id, entry).as_deref(), is_private)
    };
    let file = |entry: &Entry| ListedFile {
        path: plain(&entry.path),
        change: entry.change(),
        kept: entry.why_not_kept().is_none(),
        folder: entry.is_folder(),
        to: entry.moved_to().map(plain),
        why_not: entry.why_not_kept().map(|why| why.to_string()),
        diff: with_diff.then(|| diff_of(entry)).flatten(),
    };
    let source = change.source.clone();
    Listed {
        id: change.id.to_string(),
        at: source.at,
        what: change.describe(records.hook.world.home()),
        origin: source.origin,
        tool: source.tool,
        call: source.call,
        session: source.session,
        turn: source.turn,
        job: source.job,
        undone: change.is_undone,
        open: change.is_open,
        files: change.entries.iter().map(file).collect(),
        git: change.pointers.iter().map(|pointer| pointer.describe()).collect(),
        acts: change.acts.clone(),
        unknown: change.gaps.clone(),
    }
}

/// From what was kept to what is there now.
fn diff(entry: &Entry, copy: Option<&Path>, is_private: bool) -> Option<String> {
    let is_file = |node: &Option<Node>| node.as_ref().is_none_or(Node::is_file);
    if entry.moved_to().is_some() || entry.why_not_kept().is_some() || !is_file(&entry.before) || !is_file(&entry.after)
    {
        return None;
    }
    if is_private {
        return Some("A rule forbids reading it, so it is not shown.\n".to_owned());
    }
    if secrets::is_credential_path(&entry.path) {
        return Some("It holds credentials, so it is not shown.\n".to_owned());
    }
    let now = Some(entry.path.as_path()).filter(|path| entry.after.is_some() && !path.is_symlink());
    let (Some(old), Some(new)) = (text_of(copy), text_of(now)) else {
        return Some("It is not text, or is too large to show.\n".to_owned());
    };
    // Each side is redacted whole, since a hunk may show only the middle of a key.
    let (old, new) = (secrets::redact(&old), secrets::redact(&new));
    let lines = TextDiff::from_lines(&*old, &*new).unified_diff().header("kept", "now").to_string();
    Some(text::printable(&lines).into_owned())
}

/// Empty if there is no such file.
fn text_of(file: Option<&Path>) -> Option<String> {
    let text = file.map_or(Ok(None), |file| files::read_text(file, LARGEST_DIFF)).ok()?.unwrap_or_default();
    (!text.contains('\0')).then_some(text)
}

fn render(change: &Change, listed: &Listed, has_details: bool, invocation: &Invocation) -> Vec<String> {
    let state = match () {
        () if change.is_undone => " (undone)",
        () if change.is_open => " (may still be running)",
        () if change.is_end_unseen => " (its end was not reported)",
        () => "",
    };
    let (id, when) = (paint(STRONG, &listed.id), listed.at.relative(invocation.now));
    let mut lines = vec![format!("{id}, {when}{state}: {}", one_line(&listed.what))];
    let by = match (&listed.job, listed.session.as_str()) {
        (Some(job), _) => format!(", in {}", queue::job_name(&invocation.profile, job)),
        (None, session) if has_details && !session.is_empty() => format!(", in session {}", one_line(session)),
        _ => String::new(),
    };
    lines.push(format!("    by {} {}{by}", one_line(&listed.tool), chat::code(&text::shorten(&listed.call, 160))));
    let files = change.entries.iter().zip(&listed.files);
    let files: Vec<_> = files.filter(|(entry, _)| has_details || entry.why_not_kept().is_some()).collect();
    for (entry, file) in files.iter().take(SHOWN) {
        let to = entry.moved_to().map(|to| format!(" to {}", quoted(to))).unwrap_or_default();
        let why_not = file.why_not.as_ref().map(|why| paint(CAUTION, &format!(": not kept, since {why}")));
        lines.push(format!("    {} {}{to}{}", file.change, quoted(&entry.path), why_not.unwrap_or_default()));
        lines.extend(file.diff.iter().flat_map(|diff| diff.lines()).map(|line| format!("      {line}")));
    }
    if files.len() > SHOWN {
        lines.push(format!("    …and {} more, which --json lists", files.len() - SHOWN));
    }
    lines.extend(change.gaps.iter().take(3).map(|gap| format!("    Not kept: {}", one_line(gap))));
    if !change.acts.is_empty() {
        lines.push("    Undo takes back only what was done to this machine's files.".to_owned());
    }
    lines
}
