//! `list`, which is also the bare command.

use std::process::ExitCode;

use anyhow::Result;
use guards::base::text;
use guards::cli::{Invocation, Table};
use guards::host::hermes::user_home;

use crate::book;
use crate::rule::{Rule, State};

pub fn run(invocation: &Invocation) -> Result<ExitCode> {
    let rules = book::all(&*book::peek(&invocation.profile)?)?;
    invocation.show(&rules, || {
        if rules.is_empty() {
            let add = invocation.spell("add path ~/Photos \"they cannot be replaced\"");
            return format!("No rules yet. Say one in chat, such as \"never force push\", or add one:\n  {add}");
        }
        // A chat window's letters are not all of one width, so a table would come apart there.
        let mut listing =
            if invocation.caller.is_slash() { lines(&rules, invocation) } else { table(&rules, invocation) };
        if let Some(rule) = rules.iter().find(|rule| rule.state == State::Waiting) {
            let confirm = invocation.spell(&format!("confirm {}", rule.id));
            listing += &format!("\n\nA waiting rule is not enforced. To turn one on: {confirm}");
        }
        listing
    })
}

fn last_stop(rule: &Rule, invocation: &Invocation) -> Option<String> {
    let stop = rule.last_stop.as_ref()?;
    Some(format!("{} ({})", text::shorten(&stop.what, 40), stop.at.relative(invocation.now)))
}

fn table(rules: &[Rule], invocation: &Invocation) -> String {
    let row = |rule: &Rule| {
        [
            rule.id.to_string(),
            rule.state.to_string(),
            rule.terms.describe(&user_home()),
            text::shorten(&rule.terms.words, 60).into_owned(),
            rule.stops.to_string(),
            last_stop(rule, invocation).unwrap_or_default(),
        ]
    };
    Table::of(["id", "state", "rule", "your words", "stops", "last stopped"], rules.iter().map(row))
}

fn lines(rules: &[Rule], invocation: &Invocation) -> String {
    let line = |rule: &Rule| {
        let mut line = format!("{} ({}) {}.", rule.id, rule.state, rule.terms.describe(&user_home()));
        if !rule.terms.words.is_empty() {
            line += &format!(" “{}”", text::shorten(&rule.terms.words, 120));
        }
        if let Some(stop) = last_stop(rule, invocation) {
            line += &format!(" Stopped {}, last {stop}.", text::count(rule.stops as usize, "call"));
        }
        text::one_line(&line).into_owned()
    };
    rules.iter().map(line).collect::<Vec<_>>().join("\n")
}
