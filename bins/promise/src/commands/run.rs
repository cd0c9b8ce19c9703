//! `run`: start a command with the kernel holding the path rules.

use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

use anyhow::Result;
use guards::base::problem::problem;
use guards::cli::Invocation;
use guards::cli::output::{complain, show_path};
use guards::reading::paths;
use guards::rules::{Constraint, Forbid, RuleKind};

use crate::backstop::{self, Hold};
use crate::book;
use crate::rule::{Mode, Rule, RuleId, State};

#[derive(clap::Args)]
pub struct Args {
    /// Leave this rule to the hook alone
    #[arg(long, value_name = "RULE")]
    except: Vec<RuleId>,
    /// Leave Docker, Podman, tmux and your systemd session within reach, though they act from outside
    #[arg(long)]
    keep_sockets: bool,
    /// The command, such as `hermes` or `hermes gateway run`
    #[arg(value_name = "COMMAND", required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
}

pub fn run(args: &Args, invocation: &Invocation) -> Result<ExitCode> {
    let active = book::in_state(&*book::peek(&invocation.profile)?, State::Active)?;
    let is_held = |rule: &Rule| {
        let is_path = rule.terms.constraint.as_ref().map(Constraint::kind) == Some(RuleKind::Path);
        // The kernel can neither ask nor tell which project a command is at work in.
        is_path && rule.terms.mode == Mode::Block && rule.terms.project.is_none() && !args.except.contains(&rule.id)
    };
    let (held, left): (Vec<Rule>, Vec<Rule>) = active.into_iter().partition(is_held);
    let holds: Vec<Hold> =
        held.iter().map(backstop::holds).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
    if let Some(hold) = holds.iter().find(|hold| invocation.profile.guards_dir().starts_with(&hold.path)) {
        return Err(problem(
            format!(
                "the kernel cannot hold {}: Hermes and the guards have to write inside {}",
                hold.rule,
                show_path(&hold.path)
            ),
            format!("Nothing was started. To leave that rule to the hook alone, add --except {}.", hold.rule),
        ));
    }
    let mut lines = vec!["promise: no active path rule blocks anything, so the kernel holds nothing.".to_owned()];
    if !holds.is_empty() {
        let masked = if args.keep_sockets { Vec::new() } else { backstop::service_sockets() };
        lines = account(&held, &holds, &masked);
        let user = nix::unistd::geteuid();
        backstop::enter(&holds, &masked)?;
        if nix::unistd::geteuid() != user {
            lines.push(
                "The kernel would not carry your user id over, so the command will see itself as `nobody`.".to_owned(),
            );
        }
    }
    let ids: Vec<String> = left.iter().map(|rule| rule.id.to_string()).collect();
    lines.extend((!ids.is_empty()).then(|| format!("Left to the hook: {}.", ids.join(", "))));
    complain(&lines.join("\n"));
    // The command takes this process's place, and with it the signals, the terminal and the exit status.
    let error =
        Command::new(&args.command[0]).args(&args.command[1..]).env("HERMES_HOME", invocation.profile.home()).exec();
    Err(problem(
        format!("cannot start {}: {error}", args.command[0].display()),
        "Check its name, and that it is on PATH.",
    ))
}

/// What is held, what that costs, and what stays open.
fn account(rules: &[Rule], holds: &[Hold], masked: &[PathBuf]) -> Vec<String> {
    let mut lines = vec!["promise: the kernel holds these for the command and all that it starts:".to_owned()];
    for hold in holds {
        let how = match hold.forbids {
            Forbid::Delete => "read-only (adding is stopped too: the kernel cannot stop deletes alone)",
            Forbid::Write => "read-only",
            Forbid::Read => "hidden",
        };
        lines.push(format!("  {} {} is {how}", hold.rule, show_path(&hold.path)));
        let warnings = [
            hold.path.is_file().then(|| "a file is let go if you replace it from outside; a folder is not".to_owned()),
            backstop::hard_link(hold)
                .map(|file| format!("{} has another hard link, which may not be held", show_path(&file))),
            backstop::other_views(hold)
                .first()
                .map(|view| format!("it is also mounted at {}, which is not held", show_path(view))),
        ];
        lines.extend(warnings.into_iter().flatten().map(|warning| format!("     note: {warning}")));
    }
    let is_glob =
        |rule: &&Rule| rule.terms.constraint.as_ref().is_some_and(|constraint| paths::has_glob(&constraint.target()));
    lines.extend(
        rules.iter().filter(is_glob).map(|rule| format!("  {}'s glob is held only for what matches it now", rule.id)),
    );
    lines.push(
        "The cost: no sudo or other setuid program, and a move across a folder above these is a copy.".to_owned(),
    );
    if !masked.is_empty() {
        let sockets: Vec<String> = masked.iter().map(|socket| show_path(socket)).collect();
        lines.push(format!("Out of reach, unless you add --keep-sockets: {}.", sockets.join(", ")));
    }
    lines.push(
        "Rules that change from now on are held from the next start. Cron, ssh and other services act from outside."
            .to_owned(),
    );
    lines
}
