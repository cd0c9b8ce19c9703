//! `requests`, `deny`, `grants` and `withdraw`.

use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use crate::base::clock::Time;
use crate::base::problem::{problem, usage};
use crate::base::text::one_line;
use crate::cli::output::{self, STRONG};
use crate::cli::{Invocation, Table};
use crate::journal::Journal;
use crate::journal::requests::{self, Request, RequestId, grants};
use crate::model::chat;

#[derive(Args)]
pub struct DenyArgs {
    /// The request, such as Q7; not needed when only one waits
    id: Option<RequestId>,
}

#[derive(Args)]
pub struct WithdrawArgs {
    /// The grant (G3), or the request that was allowed once (Q7)
    id: String,
}

/// A request as a paragraph.
pub fn describe(request: &Request, now: Time) -> String {
    let origin = match (&request.job, &request.card) {
        (Some(job), _) => format!(", cron job {job}"),
        (_, Some(card)) => format!(", card {card}"),
        _ => String::new(),
    };
    let tries = if request.times > 1 { format!(", tried {} times", request.times) } else { String::new() };
    let id = output::paint(STRONG, &request.id.to_string());
    let context = format!("profile {}{origin}, {}{tries}", request.profile, request.at.relative(now));
    let mut lines = vec![
        format!("{id}  {}: {}", one_line(&request.tool), chat::code(&request.what)),
        format!("    in {} ({})", output::show_path(&request.directory), one_line(&context)),
    ];
    lines.extend(request.reasons.iter().map(|reason| format!("    {}", one_line(reason))));
    lines.extend(request.offer("allow").map(|offer| format!("    {offer}")));
    lines.join("\n")
}

pub(super) fn list(invocation: &Invocation) -> Result<ExitCode> {
    let journal = Journal::open_existing(&invocation.profile.journal_path())?;
    let waiting = journal.map(|journal| requests::waiting(&journal)).transpose()?.unwrap_or_default();
    invocation.show(&waiting, || {
        let Some(first) = waiting.first() else { return "No requests are waiting.".to_owned() };
        let paragraphs: Vec<String> = waiting.iter().map(|request| describe(request, invocation.now)).collect();
        let [allow, deny] = ["allow", "deny"].map(|answer| invocation.spell(&format!("{answer} {}", first.id)));
        format!("{}\n\nAnswer with `{allow}` or `{deny}`.", paragraphs.join("\n\n"))
    })
}

pub(super) fn chosen(journal: &Journal, id: Option<RequestId>) -> Result<RequestId> {
    if let Some(id) = id {
        return Ok(id);
    }
    match requests::waiting(journal)?.as_slice() {
        [only] => Ok(only.id),
        [] => Err(problem("no request is waiting", "There is nothing to answer.")),
        several => Err(usage(format!("{} requests are waiting", several.len()), "Name one; `requests` lists them.")),
    }
}

pub(super) fn deny(args: &DenyArgs, invocation: &Invocation) -> Result<ExitCode> {
    let journal = Journal::open(&invocation.profile.journal_path())?;
    let request = requests::deny(&journal, chosen(&journal, args.id)?, invocation.now)?;
    invocation.show(&request, || format!("Denied {}: {}", request.id, chat::code(&request.what)))
}

pub(super) fn grants(invocation: &Invocation) -> Result<ExitCode> {
    let (once, lasting) = match Journal::open_existing(&invocation.profile.journal_path())? {
        Some(journal) => (requests::allowed(&journal)?, grants::all(&journal)?),
        None => Default::default(),
    };
    let all: Vec<_> =
        lasting.iter().map(|grant| json!(grant)).chain(once.iter().map(|request| json!(request))).collect();
    invocation.show(&all, || {
        if all.is_empty() {
            return "No grants are in force.".to_owned();
        }
        let lasting = lasting
            .iter()
            .map(|grant| [grant.id.clone(), grant.holder(), grant.coverage(), grant.at.relative(invocation.now)]);
        let once = once.iter().map(|request| {
            let since = request.answered_at.unwrap_or(request.at).relative(invocation.now);
            [request.id.to_string(), "one run".to_owned(), request.what.clone(), since]
        });
        Table::of(["id", "for", "covers", "since"], lasting.chain(once))
    })
}

pub(super) fn withdraw(args: &WithdrawArgs, invocation: &Invocation) -> Result<ExitCode> {
    let id = args.id.to_ascii_uppercase();
    let journal = Journal::open(&invocation.profile.journal_path())?;
    match id.split_at_checked(1).map(|(letter, number)| (letter, number.parse())) {
        Some(("G", Ok(number))) => grants::withdraw(&journal, number)?,
        Some(("Q", Ok(number))) => requests::withdraw(&journal, RequestId(number))?,
        _ => {
            return Err(usage(
                format!("'{}' is not a grant's id", args.id),
                "It looks like G3 or Q7; `grants` lists them.",
            ));
        }
    }
    invocation.show(&json!({ "withdrawn": id }), || format!("Withdrew {id}."))
}
