//! `history` and `why`.

use std::process::ExitCode;

use anyhow::Result;
use guards::base::store::Store;
use guards::base::text;
use guards::cli::{Invocation, Table};

use crate::book;
use crate::history::{self, Entry};
use crate::rule::RuleId;

#[derive(clap::Args)]
pub struct Args {
    /// Only this rule's
    rule: Option<RuleId>,
    /// Show this many of the latest entries
    #[arg(long, short = 'n', value_name = "COUNT", default_value_t = 50)]
    limit: u32,
}

fn open_for(rule: Option<RuleId>, invocation: &Invocation) -> Result<Store> {
    let store = book::peek(&invocation.profile)?;
    if let Some(id) = rule.filter(|id| *id != RuleId::PROTECTION) {
        book::get(&store, id)?;
    }
    Ok(store)
}

fn what(entry: &Entry) -> String {
    match &entry.tool {
        Some(tool) => history::describe_call(tool, &entry.what),
        None => format!("by {}", entry.what),
    }
}

pub fn run(args: &Args, invocation: &Invocation) -> Result<ExitCode> {
    let entries = history::latest(&*open_for(args.rule, invocation)?, args.rule, args.limit)?;
    let row = |entry: &Entry| {
        let what = text::shorten(&what(entry), 100).into_owned();
        [entry.at.relative(invocation.now), entry.rule.to_string(), entry.event.to_string(), what]
    };
    invocation.show(&entries, || match entries.is_empty() {
        true => "Nothing has happened yet.".to_owned(),
        false => Table::of(["when", "rule", "event", "what"], entries.iter().map(row)),
    })
}

pub fn why(rule: Option<RuleId>, invocation: &Invocation) -> Result<ExitCode> {
    let stop = history::last_stop(&*open_for(rule, invocation)?, rule)?;
    invocation.show(&stop, || match &stop {
        None => "Nothing has been stopped yet.".to_owned(),
        Some(entry) => format!(
            "{} stopped this {}: {}\n{}",
            entry.rule,
            entry.at.relative(invocation.now),
            text::one_line(&what(entry)),
            text::one_line(entry.reason.as_deref().unwrap_or_default()),
        ),
    })
}
