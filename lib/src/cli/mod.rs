//! The command line that all five guards share: parsing, who may call what, errors and exit codes.

pub mod caller;
mod commands;
mod idle;
pub mod output;
mod slash;

use std::ffi::OsString;
use std::io::{IsTerminal, Read};
use std::os::fd::AsFd;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Arg, ArgAction, ArgMatches, FromArgMatches, Subcommand};
use nix::poll::{PollFd, PollFlags, poll};

pub use self::caller::Caller;
use self::commands::Shared;
pub use self::commands::describe_request;
pub use self::output::{Invocation, Table};
use crate::guard::Guard;
use crate::hook::{self, AskMode};
use crate::host::Profile;
use crate::problem::{self, Problem};
use crate::{secrets, text};

pub const EXIT_USAGE: u8 = 64;

/// How long a bare command waits for an event on a pipe before it takes itself for a person's.
const EVENT_WAIT_MS: u16 = 3000;

/// The whole of a guard's `main`.
pub fn main<G: Guard>() -> ExitCode {
    let args: Vec<OsString> = std::env::args_os().skip(1).collect();
    // The hook is told apart before clap runs: it must be quick, and exit 0 even with wrong arguments.
    let head = if args.is_empty() { piped_event() } else { is_hook(&args).then(Vec::new) };
    if let Some(head) = head {
        let mode = flag_value(&args, "--ask").and_then(|mode| AskMode::parse(&mode)).unwrap_or_default();
        let named = flag_value(&args, "-p").or_else(|| flag_value(&args, "--profile"));
        let current = Profile::current();
        hook::run::hook::<G>(named.and_then(|name| current.sibling(&name).ok()).unwrap_or(current), mode, head);
        return ExitCode::SUCCESS;
    }
    dispatch::<G>(args, Caller::from_environment)
}

fn is_hook(args: &[OsString]) -> bool {
    let skipped = if args[0] == "-p" || args[0] == "--profile" { 2 } else { 0 };
    args.get(skipped).is_some_and(|word| word == "hook") && !args.iter().any(|word| word == "--help" || word == "-h")
}

fn flag_value(args: &[OsString], flag: &str) -> Option<String> {
    args.iter().enumerate().find_map(|(index, word)| match word.to_str()?.strip_prefix(flag)? {
        "" => args.get(index + 1)?.to_str().map(str::to_owned),
        joined => joined.strip_prefix('=').map(str::to_owned),
    })
}

/// The first byte on stdin, if something is being piped in.
fn piped_event() -> Option<Vec<u8>> {
    let mut stdin = std::io::stdin();
    if stdin.is_terminal() || poll(&mut [PollFd::new(stdin.as_fd(), PollFlags::POLLIN)], EVENT_WAIT_MS) == Ok(0) {
        return None;
    }
    let mut first = [0];
    stdin.read_exact(&mut first).ok().map(|()| first.to_vec())
}

/// The guard's whole command line, for parsing, man pages and completions.
pub fn command<G: Guard>() -> clap::Command {
    let profile = Arg::new("hermes_profile").short('p').long("profile").value_name("NAME");
    let json = Arg::new("json_output").long("json").action(ArgAction::SetTrue);
    let examples: Vec<String> = G::EXAMPLES.lines().map(|line| format!("  {}", line.trim())).collect();
    let own = G::Command::augment_subcommands(clap::Command::new(G::NAME.as_str()));
    Shared::augment_subcommands(own)
        .version(env!("CARGO_PKG_VERSION"))
        .about(G::ABOUT)
        .long_about(None)
        .after_help(format!("Examples:\n{}", examples.join("\n")))
        .max_term_width(100)
        .arg(profile.global(true).display_order(900).help("Use this Hermes profile, and not the one in HERMES_HOME"))
        .arg(json.global(true).display_order(901).help("Print JSON"))
}

fn dispatch<G: Guard>(args: Vec<OsString>, caller: impl FnOnce() -> Caller) -> ExitCode {
    let matches = match command::<G>().try_get_matches_from([G::NAME.as_str().into()].into_iter().chain(args)) {
        Ok(matches) => matches,
        Err(error) => {
            let _ = error.print();
            return if error.use_stderr() { ExitCode::from(EXIT_USAGE) } else { ExitCode::SUCCESS };
        }
    };
    execute::<G>(&matches, caller()).unwrap_or_else(|error| report::<G>(&error))
}

fn execute<G: Guard>(matches: &ArgMatches, caller: Caller) -> Result<ExitCode> {
    let current = Profile::current();
    let profile = match matches.get_one::<String>("hermes_profile") {
        Some(name) => current.sibling(name)?,
        None => current.clone(),
    };
    let words: Vec<&str> =
        std::iter::successors(matches.subcommand(), |(_, inner)| inner.subcommand()).map(|(name, _)| name).collect();
    // The profile that a chat came through says who its owners are, whichever profile the command is about.
    caller.check(G::NAME, &words, &current)?;
    let invocation = Invocation::new(G::NAME, profile, caller, matches.get_flag("json_output"));
    let code = match words.first() {
        None => G::run(None, &invocation),
        Some(name) if Shared::has_subcommand(name) => Shared::from_arg_matches(matches)?.run::<G>(&invocation),
        Some(_) => G::run(Some(G::Command::from_arg_matches(matches)?), &invocation),
    }?;
    if words.first().is_none_or(|name| idle::OVERVIEWS.contains(name)) {
        invocation.warn_if_idle();
    }
    Ok(code)
}

fn report<G: Guard>(error: &anyhow::Error) -> ExitCode {
    let is_closed_pipe = |cause: &(dyn std::error::Error + 'static)| {
        cause.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe)
    };
    if error.chain().any(is_closed_pipe) {
        return ExitCode::SUCCESS;
    }
    let clean = |message: &str| text::printable(&secrets::redact(message)).into_owned();
    output::complain(&format!("{}: {}", output::paint(output::BAD, G::NAME.as_str()), clean(&format!("{error:#}"))));
    if let Some(hint) = problem::hint_of(error) {
        output::complain(&clean(&hint));
    }
    let is_usage = error.downcast_ref::<Problem>().is_some_and(|problem| problem.is_usage);
    if is_usage { ExitCode::from(EXIT_USAGE) } else { ExitCode::FAILURE }
}
