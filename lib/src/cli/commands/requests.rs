//! `requests`, `allow`, `deny`, `grants` and `withdraw`.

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
use crate::journal::requests::{self, Reach, Request, RequestId, grants};
use crate::model::{Act, GuardName, chat};

#[derive(Args)]
pub struct AllowArgs {
    /// The request, such as Q7; not needed when only one waits
    id: Option<RequestId>,
    /// Allow the same act at the same place for the rest of that session
    #[arg(long, conflicts_with = "job")]
    session: bool,
    /// Allow the same act at the same place for that cron job, or else that profile, until withdrawn
    #[arg(long)]
    job: bool,
}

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
    lines.join("\n")
}

/// What a lasting grant covers.
fn coverage(guard: GuardName, rule: &str, act: &Act, scope: &str) -> String {
    match act {
        Act::Any => format!("{guard} {rule} {scope}"),
        _ => format!("{guard} {rule} {scope} ({act})"),
    }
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

fn chosen(journal: &Journal, id: Option<RequestId>) -> Result<RequestId> {
    if let Some(id) = id {
        return Ok(id);
    }
    match requests::waiting(journal)?.as_slice() {
        [only] => Ok(only.id),
        [] => Err(problem("no request is waiting", "There is nothing to answer.")),
        several => Err(usage(format!("{} requests are waiting", several.len()), "Name one; `requests` lists them.")),
    }
}

pub(super) fn allow(args: &AllowArgs, invocation: &Invocation) -> Result<ExitCode> {
    let journal = Journal::open(&invocation.profile.journal_path())?;
    let reach = match (args.session, args.job) {
        (true, _) => Reach::Session,
        (_, true) => Reach::Job,
        _ => Reach::Once,
    };
    let request = requests::allow(&journal, chosen(&journal, args.id)?, reach, invocation.now)?;
    invocation.show(&request, || {
        let extent = match (reach, &request.job) {
            (Reach::Once, _) => "for one run".to_owned(),
            (Reach::Session, _) => "for the rest of that session".to_owned(),
            (Reach::Job, Some(job)) => format!("for cron job {job} until you withdraw it"),
            (Reach::Job, None) => format!("for profile {} until you withdraw it", request.profile),
        };
        let mut lines = vec![format!("Allowed {}:", one_line(&extent)), describe(&request, invocation.now)];
        if reach != Reach::Once {
            let covered =
                request.grounds.iter().map(|ground| coverage(ground.guard, &ground.rule, &ground.act, &ground.scope));
            lines.push(format!("This covers: {}", one_line(&covered.collect::<Vec<_>>().join("; "))));
        }
        lines.push(one_line(&request.how_to_rerun()).into_owned());
        lines.join("\n")
    })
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
        let lasting = lasting.iter().map(|grant| {
            let covers = coverage(grant.guard, &grant.rule, &grant.act, &grant.scope);
            [grant.id.clone(), grant.holder(), covers, grant.at.relative(invocation.now)]
        });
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
