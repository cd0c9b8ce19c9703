//! `requests`, `deny`, `grants` and `withdraw`.

use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::selection;
use crate::base::clock::Time;
use crate::base::text::{one_line, shorten};
use crate::cli::{Invocation, Table, output};
use crate::hook::{granted, queue};
use crate::host::hermes::Profile;
use crate::journal::Journal;
use crate::journal::requests::{self, Request, grants};
use crate::model::chat;

#[derive(Args)]
pub struct DenyArgs {
    /// The requests, such as Q7, or `all` that you were shown; not needed when only one waits
    #[arg(value_name = "ID")]
    words: Vec<String>,
}

#[derive(Args)]
pub struct WithdrawArgs {
    /// The grant (G3), or the request that was allowed once (Q7)
    id: String,
}

/// A request as a paragraph, with all of its call.
pub fn describe(request: &Request, profile: &Profile, now: Time) -> String {
    let told = queue::tell(request, profile, now);
    let gist = told.lines().next().unwrap_or_default();
    let tries = if request.times > 1 { format!(", tried {} times", request.times) } else { String::new() };
    let (tool, folder) = (one_line(&request.tool), output::show_path(&request.directory));
    format!("{gist}\n    {tool}: {}\n    in {folder}{tries}", chat::code(&request.what))
}

pub(super) fn list(invocation: &Invocation) -> Result<ExitCode> {
    let (waiting, profile, now) = (invocation.waiting(usize::MAX)?, &invocation.profile, invocation.now);
    invocation.show(&waiting, || {
        let Some(answer) = queue::how_to_answer(&waiting, &invocation.command()) else {
            return "No requests are waiting.".to_owned();
        };
        let tell = if output::is_for_chat() { queue::tell } else { describe };
        let paragraphs = waiting.iter().map(|request| tell(request, profile, now));
        paragraphs.chain([answer]).collect::<Vec<_>>().join("\n\n")
    })
}

pub(super) fn deny(args: &DenyArgs, invocation: &Invocation) -> Result<ExitCode> {
    let journal = Journal::open(&invocation.profile.journal_path())?;
    let selection = selection::of(&args.words, false, "A request's id looks like Q7.", &journal, invocation)?;
    let denied = requests::deny_each(&journal, &selection.ids, invocation.now)?;
    let told =
        denied.iter().map(|request| format!("Denied {}: {}", request.id, chat::code(&shorten(&request.what, 100))));
    let told = told.chain(selection.left).collect::<Vec<_>>().join("\n");
    match denied.as_slice() {
        [only] => invocation.show(only, || told),
        several => invocation.show(several, || told),
    }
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
        let rows = granted::list(&lasting, &once, &invocation.profile).into_iter().map(|grant| {
            let guard = grant.guard.map(|guard| guard.to_string()).unwrap_or_default();
            [grant.id, grant.holder, grant.coverage, guard, grant.at.relative(invocation.now)]
        });
        Table::of(["id", "for", "covers", "asked by", "since"], rows)
    })
}

pub(super) fn withdraw(args: &WithdrawArgs, invocation: &Invocation) -> Result<ExitCode> {
    let id = args.id.to_ascii_uppercase();
    let journal = Journal::open(&invocation.profile.journal_path())?;
    granted::withdraw(&journal, &args.id)?;
    invocation.show(&json!({ "withdrawn": id }), || format!("Withdrew {id}."))
}
