//! The subcommands.

mod add;
mod change;
mod check;
mod history;
mod instructions;
mod list;
mod pack;
mod replay;
mod review;
mod run;
mod show;
mod transfer;

use std::process::ExitCode;

use anyhow::Result;
use guards::base::text;
use guards::cli::Invocation;
use guards::host::hermes::{Profile, installation as setup, user_home};
use guards::model::GuardName;

use crate::book::{self, Change};
use crate::rule::{Mode, Rule, RuleId, State};

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the rules, with how often each stopped a call and the last one it did
    List,
    /// Add a rule or a pack of them, active at once
    Add(add::Args),
    /// Turn on a waiting or revoked rule
    Confirm {
        /// Rules such as R3, or `all` for every waiting one [default: the one that is waiting]
        #[arg(value_name = "RULE")]
        rules: Vec<change::Choice>,
    },
    /// Turn a rule off, or dismiss a waiting one
    Revoke {
        /// Rules such as R3
        #[arg(value_name = "RULE", required = true)]
        rules: Vec<RuleId>,
    },
    /// Make a rule ask you first
    Ask {
        /// A rule such as R3
        rule: RuleId,
    },
    /// Make a rule block outright
    Block {
        /// A rule such as R3
        rule: RuleId,
    },
    /// Show what a rule enforces, what is best effort and what it does not cover
    Show {
        /// A rule such as R3; R0 is the guards' own protection
        rule: RuleId,
    },
    /// Answer the waiting rules and requests, each with a single key
    Review,
    /// Show the last call that a rule stopped, and why
    Why {
        /// Only this rule's
        rule: Option<RuleId>,
    },
    /// Show every change to the rules, and every call that they stopped
    History(history::Args),
    /// Show what a call would do and which rules would stop it, running nothing
    Check(guards::cli::imagined_call::ImaginedCall),
    /// Show what rules would have stopped in Hermes' own history
    Replay(replay::Args),
    /// Print the rules as YAML
    Export(transfer::ExportArgs),
    /// Add or update the rules in a YAML file, or propose those in an AGENTS.md, CLAUDE.md or SOUL.md
    Import(transfer::ImportArgs),
    /// Start a command with the kernel holding the path rules (Linux)
    Run(run::Args),
}

pub fn run(command: Option<Command>, invocation: &Invocation) -> Result<ExitCode> {
    let command = command.unwrap_or(Command::List);
    let shows_rules_as_on = matches!(command, Command::Confirm { .. } | Command::Import(_));
    let ended = match command {
        Command::List => list::run(invocation),
        Command::Add(args) => add::run(args, invocation),
        Command::Confirm { rules } => change::confirm(&rules, invocation),
        Command::Revoke { rules } => change::revoke(&rules, invocation),
        Command::Ask { rule } => change::set_mode(rule, Mode::Ask, invocation),
        Command::Block { rule } => change::set_mode(rule, Mode::Block, invocation),
        Command::Why { rule } => history::why(rule, invocation),
        Command::History(args) => history::run(&args, invocation),
        Command::Check(args) => check::run(&args, invocation),
        Command::Show { rule } => show::run(rule, invocation),
        Command::Review => review::run(invocation),
        Command::Replay(args) => replay::run(&args, invocation),
        Command::Export(args) => transfer::export(&args, invocation),
        Command::Import(args) => transfer::import(&args, invocation),
        Command::Run(args) => run::run(&args, invocation),
    };
    ended.inspect(|_| {
        if shows_rules_as_on {
            invocation.warn_if_not_set_up()
        }
    })
}

/// Makes an owner's change to a profile's rules, all of it or none.
fn decide<T>(profile: &Profile, invocation: &Invocation, work: impl FnOnce(&Change<'_>) -> Result<T>) -> Result<T> {
    let by = invocation.caller.label();
    book::open(profile)?.decide(|store| work(&Change { store, by: &by, now: invocation.now }))
}

/// Repeats a change in the other profiles if that is `wanted`, and says which are covered and which are not.
fn in_other_profiles(
    wanted: bool,
    invocation: &Invocation,
    change: impl Fn(&Profile) -> Result<()>,
) -> Result<Vec<String>> {
    let mut others = invocation.profile.all();
    others.retain(|other| *other != invocation.profile);
    let line = |opening: &str, profiles: &[Profile], closing: &str| {
        let names = profiles.iter().map(Profile::name).collect::<Vec<_>>().join(", ");
        (!profiles.is_empty()).then(|| format!("{opening}: {}.{closing}", text::one_line(&names)))
    };
    if !wanted {
        return Ok(Vec::from_iter(line(
            "These profiles are not covered",
            &others,
            " Add --all-profiles to cover them.",
        )));
    }
    others.iter().try_for_each(change)?;
    let added = line("Also added to these profiles", &others, "");
    others.retain(|other| !setup::is_set_up(GuardName::Promise, other));
    let unguarded = line(
        "These are not covered until promise is set up there",
        &others,
        " Run `promise setup --all --all-profiles`.",
    );
    Ok(added.into_iter().chain(unguarded).collect())
}

/// "R3 is on: it blocks changing ~/Photos."
fn standing(rule: &Rule) -> String {
    let terms = text::one_line(&rule.terms.describe(&user_home())).into_owned();
    match rule.state {
        State::Active => format!("{} is on: it {terms}.", rule.id),
        State::Waiting => format!("{} is waiting: once confirmed, it {terms}.", rule.id),
        State::Revoked if rule.terms.constraint.is_some() => format!("{} is off: it no longer {terms}.", rule.id),
        State::Revoked => format!("{} is dismissed.", rule.id),
        State::Noted => match &rule.terms.nearest {
            Some(nearest) => {
                format!("{} is noted, not enforceable. Nearest: promise add {}", rule.id, text::one_line(nearest))
            }
            None => format!("{} is noted, not enforceable.", rule.id),
        },
    }
}
