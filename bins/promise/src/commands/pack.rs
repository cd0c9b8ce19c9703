//! `add pack`: ready sets of rules. Each is a rule file in `packs/`.

use std::process::ExitCode;

use anyhow::Result;
use guards::cli::Invocation;
use guards::host::hermes::{Profile, user_home};
use guards::named_enum;
use guards::reading::paths;
use guards::rules::Constraint;

use super::{decide, standing};
use crate::history::Event;
use crate::rule::{Rule, State, Terms};
use crate::{book, draft, rule_file};

named_enum! {
    pub enum Pack {
        GitHygiene = "git-hygiene",
        Secrets = "secrets",
        Household = "household",
    }
}

impl Pack {
    /// Its rules, but for those on folders that this home does not have.
    fn rules(self) -> Result<Vec<Terms>> {
        let file = match self {
            Self::GitHygiene => include_str!("../../packs/git-hygiene.yaml"),
            Self::Secrets => include_str!("../../packs/secrets.yaml"),
            Self::Household => include_str!("../../packs/household.yaml"),
        };
        let applies = |terms: &Terms| match &terms.constraint {
            Some(Constraint::Path { target, .. }) => paths::has_glob(target) || draft::on_disk(target).exists(),
            _ => true,
        };
        Ok(rule_file::parse(file)?.into_iter().map(|entry| entry.terms).filter(applies).collect())
    }
}

/// Shows what each pack holds.
pub fn list(invocation: &Invocation) -> Result<ExitCode> {
    let mut packs = serde_json::Map::new();
    let mut paragraphs = Vec::new();
    for pack in Pack::ALL {
        let rules: Vec<String> = pack.rules()?.iter().map(|terms| terms.describe(&user_home())).collect();
        paragraphs.push(format!("{pack}:\n  - {}", rules.join("\n  - ")));
        packs.insert(pack.to_string(), rules.into());
    }
    paragraphs.push(format!("To add one: {}", invocation.spell("add pack NAME")));
    invocation.show(&packs, || paragraphs.join("\n\n"))
}

/// Adds a pack's rules as `adjust` makes them. A rule that is on already stays as the owner has it.
pub fn add(
    pack: Pack,
    adjust: impl Fn(Terms) -> Terms,
    all_profiles: bool,
    invocation: &Invocation,
) -> Result<ExitCode> {
    let all: Vec<Terms> = pack.rules()?.into_iter().map(adjust).collect();
    let add = |profile: &Profile| -> Result<Vec<Rule>> {
        decide(profile, invocation, |change| {
            let put = |terms| match book::twin(change.store, terms)? {
                Some(rule) if rule.state == State::Active => Ok(rule),
                _ => change.put(terms, State::Active, Event::Added),
            };
            all.iter().map(put).collect()
        })
    };
    let rules = add(&invocation.profile)?;
    let mut lines: Vec<String> = rules.iter().map(standing).collect();
    let ids: Vec<String> = rules.iter().map(|rule| rule.id.to_string()).collect();
    lines.push(format!("To turn them off: {}", invocation.spell(&format!("revoke {}", ids.join(" ")))));
    lines.extend(super::in_other_profiles(all_profiles, invocation, |profile| add(profile).map(drop))?);
    invocation.show(&rules, || lines.join("\n")).inspect(|_| invocation.warn_if_not_set_up())
}
