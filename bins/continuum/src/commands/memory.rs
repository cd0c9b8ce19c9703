//! `memory`, `dream` and `recall`.

use std::collections::BTreeSet;
use std::process::ExitCode;

use anyhow::Result;
use guards::base::text;
use guards::cli::Invocation;
use serde_json::json;

use super::{confirmed, table_or};
use crate::continuity::memory::{self, Fact, Status};
use crate::core::Core;

const LIST_LIMIT: u32 = 200;
const ALL: &str = "all";

#[derive(clap::Subcommand)]
pub enum Command {
    /// List facts, the newest first
    List {
        /// Show only facts with this status
        #[arg(long)]
        status: Option<Status>,
        /// Show at most this many
        #[arg(long, default_value_t = LIST_LIMIT)]
        limit: u32,
    },
    /// Confirm facts, superseding others on their subjects
    Confirm(Targets),
    /// Reject facts, so that they are neither recalled nor proposed again
    Reject(Targets),
    /// Reword a fact and confirm it, keeping the old version
    Edit {
        #[command(flatten)]
        target: Target,
        /// The new wording
        #[arg(required_unless_present = "named_value")]
        value: Option<String>,
        /// The new wording, as an option
        #[arg(long = "value", value_name = "VALUE", conflicts_with = "value")]
        named_value: Option<String>,
    },
    /// Erase a fact and all its versions for good
    Forget(Target),
}

#[derive(clap::Args)]
pub struct Target {
    /// The fact's id
    id: String,
    /// Go ahead; only forget needs this
    #[arg(long, short)]
    yes: bool,
}

#[derive(clap::Args)]
pub struct Targets {
    /// The facts' ids, or `all` for every candidate that you stated
    #[arg(required = true, value_name = "ID", value_delimiter = ',')]
    ids: Vec<String>,
    /// Go ahead; only forget needs this
    #[arg(long, short)]
    yes: bool,
}

impl Targets {
    fn ids(&self, core: &Core) -> Result<Vec<String>> {
        let mut ids: Vec<String> = self.ids.iter().filter(|id| *id != ALL).cloned().collect();
        if ids.len() < self.ids.len() {
            ids.extend(memory::waiting(core)?.into_iter().map(|fact| fact.id));
        }
        let mut seen = BTreeSet::new();
        ids.retain(|id| seen.insert(id.clone()));
        Ok(ids)
    }

    /// One id gives one fact in JSON, and several or `all` give a list.
    fn show(&self, facts: &[Fact], invocation: &Invocation) -> Result<ExitCode> {
        let line = |fact: &Fact| {
            let done = match fact.status {
                Status::Rejected => "Rejected",
                Status::Superseded => "Replaced by a later one,",
                _ => "Confirmed",
            };
            format!("{done} {}: {}", fact.id, text::one_line(&fact.value))
        };
        match (self.ids.as_slice(), facts) {
            ([id], [fact]) if id != ALL => invocation.show(fact, || line(fact)),
            (_, []) => invocation.show(facts, || "No candidate waits.".to_owned()),
            _ => invocation.show(facts, || facts.iter().map(line).collect::<Vec<_>>().join("\n")),
        }
    }
}

#[derive(clap::Args)]
pub struct RecallArgs {
    /// Words to look for
    #[arg(required = true)]
    query: Vec<String>,
    /// Return at most this many facts, up to 10
    #[arg(long)]
    limit: Option<u32>,
}

pub fn run(command: Option<Command>, core: &Core, invocation: &Invocation) -> Result<ExitCode> {
    let by = invocation.caller.label();
    match command.unwrap_or(Command::List { status: None, limit: LIST_LIMIT }) {
        Command::List { status, limit } => {
            let facts = memory::list(core, status, limit)?;
            invocation.show(&facts, || table(&facts))
        }
        Command::Confirm(targets) => {
            targets.show(&memory::confirm_several(core, &targets.ids(core)?, &by)?, invocation)
        }
        Command::Reject(targets) => targets.show(&memory::reject_several(core, &targets.ids(core)?, &by)?, invocation),
        Command::Edit { target, value, named_value } => {
            let fact = memory::edit(core, &target.id, &value.or(named_value).unwrap_or_default(), &by)?;
            invocation.show(&fact, || format!("Edited and confirmed {}: {}", fact.id, text::one_line(&fact.value)))
        }
        Command::Forget(Target { id, yes }) => {
            confirmed(yes, &format!("erase {id} and all its versions for good"))?;
            let forgotten = memory::forget(core, &id, &by)?;
            let (versions, left) = (forgotten.versions, &forgotten.left);
            let report = json!({"id": id, "status": Status::Forgotten, "versions": versions, "left": left});
            invocation.show(&report, || forgotten.report(&id))
        }
    }
}

fn table(facts: &[Fact]) -> String {
    let row = |fact: &Fact| {
        let remark = match (fact.status, &fact.contradicts, &fact.superseded_by) {
            (Status::Candidate, Some(other), _) => format!("contradicts {other}"),
            (Status::Superseded, _, Some(other)) => format!("by {other}"),
            _ if let Some(new) = &fact.correction => format!("a correction waits: {}", new.id),
            _ if fact.reverify => "needs re-verification".to_owned(),
            _ => String::new(),
        };
        [fact.id.clone(), fact.status.to_string(), fact.kind.to_string(), fact.value.clone(), remark]
    };
    let empty = "No facts. Tell the agent \"Remember that …\" or \"I prefer …\" to propose one.";
    table_or(empty, ["id", "status", "kind", "value", "remark"], facts.iter().map(row))
}

pub fn dream(core: &Core, invocation: &Invocation) -> Result<ExitCode> {
    let dream = memory::dream(core)?;
    invocation.show(&dream, || dream.summary())
}

pub fn recall(args: &RecallArgs, core: &Core, invocation: &Invocation) -> Result<ExitCode> {
    let facts = memory::recall(core, &args.query.join(" "), args.limit)?;
    let value = |fact: &Fact| match &fact.correction {
        Some(new) => format!("{} (since then: {})", fact.value, new.value),
        None => fact.value.clone(),
    };
    let rows = facts.iter().map(|fact| [fact.id.clone(), fact.label().to_owned(), value(fact)]);
    invocation.show(&crate::tools::memory::labelled(&facts), || {
        table_or("Nothing matches.", ["id", "standing", "value"], rows)
    })
}
