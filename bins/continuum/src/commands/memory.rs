//! `memory`, `dream` and `recall`.

use std::process::ExitCode;

use anyhow::Result;
use guards::base::text;
use guards::cli::Invocation;
use serde_json::json;

use super::{confirmed, table_or};
use crate::continuity::memory::{self, Fact, Status};
use crate::core::Core;

const LIST_LIMIT: u32 = 200;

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
    /// Confirm a fact, superseding others on its subject
    Confirm(Target),
    /// Reject a fact, so that it is neither recalled nor proposed again
    Reject(Target),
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
    let (done, fact) = match command.unwrap_or(Command::List { status: None, limit: LIST_LIMIT }) {
        Command::List { status, limit } => {
            let facts = memory::list(core, status, limit)?;
            return invocation.show(&facts, || table(&facts));
        }
        Command::Confirm(Target { id, .. }) => ("Confirmed", memory::confirm(core, &id, &by)?),
        Command::Reject(Target { id, .. }) => ("Rejected", memory::reject(core, &id, &by)?),
        Command::Edit { target, value, named_value } => {
            ("Edited and confirmed", memory::edit(core, &target.id, &value.or(named_value).unwrap_or_default(), &by)?)
        }
        Command::Forget(Target { id, yes }) => {
            confirmed(yes, &format!("erase {id} and all its versions for good"))?;
            let forgotten = memory::forget(core, &id, &by)?;
            let (versions, left) = (forgotten.versions, &forgotten.left);
            let report = json!({"id": id, "status": Status::Forgotten, "versions": versions, "left": left});
            return invocation.show(&report, || forgotten.report(&id));
        }
    };
    invocation.show(&fact, || format!("{done} {}: {}", fact.id, text::one_line(&fact.value)))
}

fn table(facts: &[Fact]) -> String {
    let row = |fact: &Fact| {
        let remark = match (fact.status, &fact.contradicts, &fact.superseded_by) {
            (Status::Candidate, Some(other), _) => format!("contradicts {other}"),
            (Status::Superseded, _, Some(other)) => format!("by {other}"),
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
    let rows = facts.iter().map(|fact| [fact.id.clone(), fact.label().to_owned(), fact.value.clone()]);
    invocation.show(&crate::tools::memory::labelled(&facts), || {
        table_or("Nothing matches.", ["id", "standing", "value"], rows)
    })
}
