//! `confirm`, `revoke`, `ask` and `block`.

use std::process::ExitCode;
use std::str::FromStr;

use anyhow::Result;
use guards::base::problem::problem;
use guards::cli::Invocation;

use super::{decide, standing};
use crate::book;
use crate::rule::{Mode, Rule, RuleId, State};

#[derive(Clone, Copy)]
pub enum Choice {
    AllWaiting,
    One(RuleId),
}

impl FromStr for Choice {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        if text.eq_ignore_ascii_case("all") { Ok(Self::AllWaiting) } else { text.parse().map(Self::One) }
    }
}

pub fn confirm(choices: &[Choice], invocation: &Invocation) -> Result<ExitCode> {
    let rules = decide(&invocation.profile, invocation, |change| {
        let waiting: Vec<RuleId> = book::in_state(change.store, State::Waiting)?.iter().map(|rule| rule.id).collect();
        let chosen = |choice: &Choice| if let Choice::One(id) = choice { vec![*id] } else { waiting.clone() };
        let ids = match (choices, waiting.len()) {
            ([], 0) => return Err(problem("no rule is waiting", "Name a revoked rule to turn it on again.")),
            ([], 1) => waiting.clone(),
            ([], _) => {
                let names: Vec<String> = waiting.iter().map(RuleId::to_string).collect();
                let hint = format!("Name one, or use `{}`.", invocation.spell("confirm all"));
                return Err(problem(format!("several rules are waiting: {}", names.join(", ")), hint));
            }
            _ => choices.iter().flat_map(chosen).collect(),
        };
        ids.into_iter().map(|id| change.confirm(id)).collect::<Result<Vec<_>>>()
    })?;
    invocation.show(&rules, || match rules.is_empty() {
        true => "No rule is waiting.".to_owned(),
        false => rules.iter().map(standing).collect::<Vec<_>>().join("\n"),
    })
}

pub fn revoke(ids: &[RuleId], invocation: &Invocation) -> Result<ExitCode> {
    let rules: Vec<Rule> =
        decide(&invocation.profile, invocation, |change| ids.iter().map(|id| change.revoke(*id)).collect())?;
    let line = |rule: &Rule| match rule.terms.constraint {
        Some(_) => format!("{} To undo: {}", standing(rule), invocation.spell(&format!("confirm {}", rule.id))),
        None => standing(rule),
    };
    invocation.show(&rules, || rules.iter().map(line).collect::<Vec<_>>().join("\n"))
}

pub fn set_mode(id: RuleId, mode: Mode, invocation: &Invocation) -> Result<ExitCode> {
    let rule = decide(&invocation.profile, invocation, |change| change.set_mode(id, mode))?;
    invocation.show(&rule, || standing(&rule))
}
