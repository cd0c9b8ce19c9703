//! `undo`: putting files back, and erasing what is kept of them.

use std::io::IsTerminal;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::problem::problem;
use guards::base::text::{count, one_line, size};
use guards::cli::output::{self, CAUTION, paint};
use guards::cli::{Caller, Invocation};
use guards::hook::{Forecast, Member};
use guards::host::hermes::tools;
use guards::model::GuardName;
use guards::undo::{Change, ChangeId, Choice, Disk, Entry, FileChange, Origin, Refusal, Reversal, Source};
use serde::Serialize;
use serde_json::json;

use crate::changes::{plain, quoted};
use crate::selection::{Records, Selection};

/// The most lines of one kind for one change. `--json` has them all.
const SHOWN: usize = 10;

#[derive(clap::Args)]
#[command(subcommand_precedence_over_arg = true, disable_help_subcommand = true)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    selection: Selection,
    /// Say what would come back, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Also replace files that have changed since; they are kept, if they can be
    #[arg(long)]
    force: bool,
    /// Do not ask first
    #[arg(long, short)]
    yes: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Erase changes and their copies for good; with no selection, all of them
    Forget {
        #[command(flatten)]
        selection: Selection,
        /// Do not ask first
        #[arg(long, short)]
        yes: bool,
    },
}

#[derive(Serialize)]
struct Report {
    dry_run: bool,
    /// Nothing was refused.
    complete: bool,
    /// The id under which this undo can be undone.
    id: Option<String>,
    changes: Vec<Undone>,
    #[serde(skip)]
    has_work: bool,
    #[serde(skip)]
    would_yield_to_force: bool,
    /// The change before one at which a plain `undo` is stuck.
    #[serde(skip)]
    earlier: Option<ChangeId>,
}

#[derive(Serialize)]
struct Undone {
    id: String,
    what: String,
    parts: Vec<Part>,
    /// None of it was left out by choice.
    entire: bool,
    /// What else it may have changed.
    unknown: Vec<String>,
}

#[derive(Serialize)]
struct Part {
    /// Of a file. A branch, a stash or a staged version has none.
    path: Option<String>,
    /// "restore `~/a.txt`".
    action: String,
    refused: Option<String>,
}

pub fn run(args: &Args, invocation: &Invocation) -> Result<ExitCode> {
    if let Some(Command::Forget { selection, yes }) = &args.command {
        if args.dry_run {
            return Err(problem("`undo forget` has no --dry-run", "`changes` takes the same selection, and shows it."));
        }
        if !args.selection.is_empty() {
            let hint = format!("Put it after, as in `{}`. Nothing was erased.", invocation.spell("undo forget U12"));
            return Err(problem("`forget` takes no selection before it", hint));
        }
        return forget(selection, *yes || args.yes, invocation);
    }
    let is_agent = invocation.caller == Caller::Agent;
    if args.force && is_agent {
        return Err(problem("only the owner may force an undo", "Tell the owner what you need."));
    }
    let records = if args.dry_run { Records::of(invocation) } else { Records::tidied(invocation) };
    let changes = chosen(&args.selection, &records, invocation)?;
    let paths = args.selection.paths(&records, &changes)?;
    let rules = |path: &Path| objection_to_writing(path, invocation);
    let choice = Choice { paths: &paths, force: args.force, only_deleted: is_agent.then_some(&rules) };
    // A slash command cannot ask back, and one change is easily undone again.
    let is_sure = args.yes || (invocation.caller.is_slash() && !args.selection.is_span());
    if args.dry_run || !is_sure {
        let mut preview = preview(&changes, &choice, &records);
        preview.point_past(&changes, &args.selection, &records, invocation);
        let code = show(&preview, invocation)?;
        if args.dry_run || !preview.has_work {
            return Ok(code);
        }
        confirm("Undo this?", invocation)?;
    }
    let mut report = carry_out(&changes, &choice, &records, invocation)?;
    report.point_past(&changes, &args.selection, &records, invocation);
    show(&report, invocation)
}

/// Newest first.
fn chosen(selection: &Selection, records: &Records, invocation: &Invocation) -> Result<Vec<Change>> {
    let (mut changes, hint) =
        (selection.changes(records)?, format!("`{}` lists what is kept.", invocation.spell("changes")));
    let is_any_kept = !changes.is_empty();
    if invocation.caller == Caller::Agent {
        let session = records.shelf.asker();
        changes.retain(|change| Some(&change.source.session) == session.as_ref());
        if is_any_kept && changes.is_empty() {
            return Err(problem(
                "the agent may restore only what its own session deleted",
                "Tell the owner what you need.",
            ));
        }
    }
    if selection.ids().is_empty() || selection.is_span() {
        changes
            .retain(|change| change.is_standing() || (selection.ids().contains(&change.id) && change.has_local_part()));
    }
    if selection.ids().is_empty() && !selection.is_span() {
        changes.truncate(1);
    }
    if let Some(change) = changes.iter().find(|change| !change.has_local_part()) {
        let message = format!("nothing of {} is kept, so it cannot be undone from here", change.id);
        return Err(problem(message, "Take it back where it was done, or ask the agent to."));
    }
    match (changes.is_empty(), is_any_kept) {
        (true, true) => Err(problem("there is nothing left to undo", hint)),
        (true, false) => Err(problem(format!("there is nothing to undo: {}", selection.describe()), hint)),
        _ => Ok(changes),
    }
}

/// What the owner's rules would say if the agent wrote this file itself.
fn objection_to_writing(path: &Path, invocation: &Invocation) -> Option<String> {
    let members = invocation.lineup.members().iter();
    let promise: Vec<&Member> = members.filter(|member| member.name == GuardName::Promise).collect();
    let forecast = Forecast::of(&promise, invocation.profile.clone(), "/".into(), &tools::write(path), false);
    forecast.objections.first().map(|objection| format!("rule {} holds it", objection.reason.rule))
}

fn confirm(question: &str, invocation: &Invocation) -> Result<()> {
    if invocation.caller != Caller::Terminal || !std::io::stdin().is_terminal() {
        return Err(problem("nothing was changed", "To go ahead, give the same command with --yes."));
    }
    anyhow::ensure!(output::agrees(question)?, "nothing was changed");
    Ok(())
}

fn preview(changes: &[Change], choice: &Choice<'_>, records: &Records) -> Report {
    let (mut report, mut disk) = (Report::new(true), Disk::default());
    for change in changes {
        report.add(&Reversal::of(change, choice, &records.shelf, &mut disk), records);
    }
    report
}

fn carry_out(changes: &[Change], choice: &Choice<'_>, records: &Records, invocation: &Invocation) -> Result<Report> {
    let (_lock, mut report) = (records.shelf.lock()?, Report::new(false));
    // Damaged rules must not stand between the owner and their files.
    let private = records.private_zones(invocation).unwrap_or_default();
    for change in changes {
        let source = Source {
            origin: if change.source.origin == Origin::Undo { Origin::Redo } else { Origin::Undo },
            at: Time::now(),
            // The agent's shell tool is called "terminal" too.
            tool: if invocation.caller == Caller::Terminal {
                "the owner".to_owned()
            } else {
                invocation.caller.label()
            },
            call: format!("undo {}", change.id),
            turn: format!("{}-{}", invocation.now.0, std::process::id()),
            ..Source::default()
        };
        let mut reversal = Reversal::of(change, choice, &records.shelf, &mut Disk::default());
        let own_id = reversal.carry_out(&records.shelf, source, &records.workplace(), &private)?;
        report.id = own_id.map(|id| id.to_string()).or(report.id.take());
        report.add(&reversal, records);
        if invocation.caller != Caller::Agent {
            records.shelf.mark_told(change.id);
        }
    }
    Ok(report)
}

fn action(entry: &Entry) -> String {
    match (entry.change(), entry.moved_to()) {
        (_, Some(from)) => format!("move {} back to {}", quoted(from), quoted(&entry.path)),
        (FileChange::Created, _) => format!("remove {}", quoted(&entry.path)),
        _ => format!("restore {}", quoted(&entry.path)),
    }
}

impl Report {
    fn new(dry_run: bool) -> Self {
        Self {
            dry_run,
            complete: true,
            id: None,
            changes: Vec::new(),
            has_work: false,
            would_yield_to_force: false,
            earlier: None,
        }
    }

    /// A plain `undo` would choose an unfinished change again, so it says how to get past that.
    fn point_past(&mut self, changes: &[Change], selection: &Selection, records: &Records, invocation: &Invocation) {
        if self.complete || !selection.is_empty() || invocation.caller == Caller::Agent {
            return;
        }
        let is_earlier = |other: &Change| changes.iter().all(|change| other.id < change.id);
        let mut all = records.all().unwrap_or_default().into_iter();
        self.earlier = all.find(|it| is_earlier(it) && it.is_standing() && it.has_kept_part()).map(|it| it.id);
    }

    fn add(&mut self, reversal: &Reversal<'_>, records: &Records) {
        let told = |refusal: &Option<Refusal>| refusal.as_ref().map(Refusal::to_string);
        let mut parts = Vec::new();
        for mend in &reversal.files {
            let path = Some(plain(&mend.part.path));
            parts.push(Part { path, action: action(mend.part), refused: told(&mend.refusal) });
        }
        for mend in &reversal.pointers {
            let action = format!("restore {}", mend.part.describe());
            parts.push(Part { path: None, action, refused: told(&mend.refusal) });
        }
        let change = reversal.change;
        if change.is_partial {
            let refused = Some(format!("it was not kept: {}", change.gaps.first().map_or("", String::as_str)));
            parts.push(Part { path: None, action: "restore whatever else it changed".to_owned(), refused });
        }
        self.complete &= parts.iter().all(|part| part.refused.is_none());
        self.has_work |= reversal.has_work();
        self.would_yield_to_force |= reversal.refusals().any(Refusal::yields_to_force);
        let what = change.describe(records.hook.world.home());
        self.changes.push(Undone {
            id: change.id.to_string(),
            what,
            parts,
            entire: reversal.is_entire,
            unknown: change.gaps.clone(),
        });
    }

    fn render(&self, invocation: &Invocation) -> String {
        let mut lines = Vec::new();
        for Undone { id, what, parts, entire, unknown } in &self.changes {
            let (done, refused): (Vec<&Part>, Vec<&Part>) = parts.iter().partition(|part| part.refused.is_none());
            let heading = match (done.is_empty(), refused.is_empty(), self.dry_run) {
                (true, true, _) => "Nothing is left to undo of",
                (true, false, _) => "Cannot undo",
                (false, true, true) if *entire => "Would undo",
                (false, _, true) => "Would undo a part of",
                (false, true, false) if *entire => "Undid",
                (false, _, false) => "Undid a part of",
            };
            lines.push(format!("{heading} {id}, which {}.", one_line(what)));
            add_some(&mut lines, if self.dry_run || !entire { &done } else { &[] });
            add_some(&mut lines, &refused);
            lines.extend(unknown.first().map(|gap| format!("    Not kept: {}", one_line(gap))));
        }
        if self.would_yield_to_force && invocation.caller != Caller::Agent {
            lines.push("To replace those too, add --force.".to_owned());
        }
        if let Some(id) = self.earlier {
            lines.push(format!("To go further back: `{}`", invocation.spell(&format!("undo {id}"))));
        }
        lines
            .extend(self.id.iter().map(|id| format!("To reverse this: `{}`", invocation.spell(&format!("undo {id}")))));
        lines.join("\n")
    }
}

fn add_some(lines: &mut Vec<String>, parts: &[&Part]) {
    for part in parts.iter().take(SHOWN) {
        lines.push(match &part.refused {
            Some(why) => format!("    {}", paint(CAUTION, &format!("cannot {}: {why}", part.action))),
            None => format!("    {}", one_line(&part.action)),
        });
    }
    if parts.len() > SHOWN {
        lines.push(format!("    …and {} more", parts.len() - SHOWN));
    }
}

fn show(report: &Report, invocation: &Invocation) -> Result<ExitCode> {
    invocation.show(report, || report.render(invocation))?;
    Ok(if report.complete { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn forget(selection: &Selection, yes: bool, invocation: &Invocation) -> Result<ExitCode> {
    let records = Records::of(invocation);
    if selection.names().next().is_some() {
        let hint = "Name the changes by their ids, which `changes PATH` lists. Nothing was erased.";
        return Err(problem("`undo forget` erases whole changes, and takes no path", hint));
    }
    // All of them takes in those that were cut short, and those that have changed nothing yet.
    let ids: Vec<ChangeId> = if selection.is_empty() {
        records.shelf.ids()
    } else {
        selection.changes(&records)?.iter().map(|change| change.id).collect()
    };
    let changes = count(ids.len(), "change");
    // A slash command cannot ask back.
    let is_sure = yes || (invocation.caller.is_slash() && !selection.ids().is_empty() && !selection.is_span());
    if !is_sure && !ids.is_empty() {
        output::complain(&format!("This would erase {changes}, which could then not be undone."));
        confirm("Erase?", invocation)?;
    }
    let before = records.shelf.usage()?.bytes;
    records.shelf.forget(&ids)?;
    if selection.is_empty() {
        records.shelf.drop_held(guards::base::clock::Time::now());
    }
    let freed = before.saturating_sub(records.shelf.usage()?.bytes);
    let erased: Vec<String> = ids.iter().map(ChangeId::to_string).collect();
    invocation
        .show(&json!({"erased": erased, "bytes": freed}), || format!("Erased {changes}, and freed {}.", size(freed)))
}
