//! The command line that all the binaries share: parsing, who may call what, errors and exit codes.

pub mod caller;
mod chat_help;
mod commands;
mod idle;
pub mod imagined_call;
pub mod output;
pub mod resume;
pub mod sarif;
mod slash;
mod tips;

use std::ffi::OsString;
use std::io::{IsTerminal, Read};
use std::os::fd::AsFd;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Arg, ArgAction, ArgMatches, FromArgMatches, Subcommand};
use nix::poll::{PollFd, PollFlags, poll};

pub use self::caller::Caller;
use self::commands::Shared;
pub use self::commands::{describe_request, morning_digest};
pub use self::output::{Invocation, Table};
use crate::base::clock::Time;
use crate::base::problem::{self, Problem};
use crate::base::{secrets, text};
use crate::hook::{self, Guard, Lineup, Member};
use crate::host::hermes::account::Account;
use crate::host::hermes::{Profile, last_good};
use crate::model::{Access, AskMode, Program};
use crate::setup;

pub const EXIT_USAGE: u8 = 64;

/// How long a bare command waits for an event on a pipe before it takes itself for a person's.
const EVENT_WAIT_MS: u16 = 3000;

/// One binary's command line: its own subcommands, beside the shared ones.
pub struct Cli {
    pub lineup: Lineup,
    /// One line for `--help`.
    pub about: &'static str,
    /// Command lines for the end of `--help`, one per line.
    pub examples: &'static str,
    pub add_own_commands: fn(clap::Command) -> clap::Command,
    /// Runs one of its own subcommands, or without one shows its overview.
    pub run_own: fn(&ArgMatches, &Invocation) -> Result<ExitCode>,
}

/// A guard as a command.
pub trait Commands: Guard {
    /// Its own subcommands. Who may run each is in its [`crate::model::Spec`].
    type Command: clap::Subcommand;

    /// Runs a subcommand, or without one shows the guard's overview.
    fn run(command: Option<Self::Command>, invocation: &Invocation) -> Result<ExitCode>;
}

/// The whole of a guard's `main`.
pub fn main<G: Commands>() -> ExitCode {
    let cli = Cli {
        lineup: Lineup::Alone(const { &Member::of::<G>() }),
        about: G::ABOUT,
        examples: G::EXAMPLES,
        add_own_commands: G::Command::augment_subcommands,
        run_own: |matches, invocation| {
            G::run(matches.subcommand().map(|_| G::Command::from_arg_matches(matches)).transpose()?, invocation)
        },
    };
    cli.main()
}

impl Cli {
    pub fn main(&self) -> ExitCode {
        let args: Vec<OsString> = std::env::args_os().skip(1).collect();
        // The hook is told apart before clap runs: it must be quick, and exit 0 even with wrong arguments.
        let head = if args.is_empty() { piped_event() } else { is_hook(&args).then(Vec::new) };
        if let Some(head) = head {
            let mode = flag_value(&args, "--ask").and_then(|mode| AskMode::parse(&mode)).unwrap_or_default();
            let named = flag_value(&args, "-p").or_else(|| flag_value(&args, "--profile"));
            let current = Profile::current();
            let profile = named.and_then(|name| current.sibling(&name).ok()).unwrap_or(current);
            hook::run::hook(self.lineup, profile, mode, head);
            return ExitCode::SUCCESS;
        }
        if args == [hook::vouching::QUESTION] {
            return hook::vouching::answer(self.lineup);
        }
        self.dispatch(args, Caller::from_environment, false)
    }

    /// The whole command line, for parsing and completions.
    fn command(&self) -> clap::Command {
        let profile = Arg::new("hermes_profile").short('p').long("profile").value_name("NAME");
        let json = Arg::new("json_output").long("json").action(ArgAction::SetTrue);
        let own = (self.add_own_commands)(clap::Command::new(self.lineup.program().as_str()));
        let examples: Vec<String> = self.examples.lines().map(|line| format!("  {}", line.trim())).collect();
        Shared::augment_subcommands(own)
            .version(env!("CARGO_PKG_VERSION"))
            .about(self.about)
            .long_about(None)
            .after_help(format!("Examples:\n{}", examples.join("\n")))
            .max_term_width(100)
            .arg(
                profile.global(true).display_order(900).help("Use this Hermes profile, and not the one in HERMES_HOME"),
            )
            .arg(json.global(true).display_order(901).help("Print JSON"))
    }

    /// The same for help and man pages. A guard only names the shared commands, which `hermes-guards` describes.
    fn folded_command(&self) -> clap::Command {
        let command = self.command();
        if self.lineup.program() == Program::FrontDoor {
            return command;
        }
        let is_shared = |subcommand: &clap::Command| Shared::has_subcommand(subcommand.get_name());
        let shared = command.get_subcommands().filter(|subcommand| is_shared(subcommand) && !subcommand.is_hide_set());
        let names: Vec<&str> = shared.map(clap::Command::get_name).collect();
        let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let after = format!(
            "It also has the commands that `hermes-guards --help` describes: {}.\n\n{examples}",
            names.join(", ")
        );
        command
            .after_help(after)
            .mut_subcommands(|subcommand| if is_shared(&subcommand) { subcommand.hide(true) } else { subcommand })
    }

    /// With `can_wake`, a bridge is calling that can put a message into a chat.
    fn dispatch(&self, args: Vec<OsString>, caller: impl FnOnce() -> Caller, can_wake: bool) -> ExitCode {
        let program = self.lineup.program();
        let words = [program.as_str().into()].into_iter().chain(args);
        let mut command = self.folded_command();
        if output::is_for_chat() {
            // A phone wraps lines by itself.
            command = command.term_width(0).mut_args(|global| global.hide(true)).disable_version_flag(true);
            command = command.clone().override_help(chat_help::of(program, &command));
        }
        match command.try_get_matches_from(words) {
            Ok(matches) => self.execute(&matches, caller(), can_wake).unwrap_or_else(|error| report(program, &error)),
            Err(mut error) if error.use_stderr() => {
                tips::mend(&mut error, &self.command());
                output::complain(error.render().ansi().to_string().trim_end());
                ExitCode::from(EXIT_USAGE)
            }
            Err(help) => {
                output::say(&help.render().ansi().to_string());
                ExitCode::SUCCESS
            }
        }
    }

    fn execute(&self, matches: &ArgMatches, caller: Caller, can_wake: bool) -> Result<ExitCode> {
        let (program, current) = (self.lineup.program(), Profile::current());
        let subcommands = std::iter::successors(matches.subcommand(), |(_, inner)| inner.subcommand());
        let words: Vec<&str> = subcommands.map(|(name, _)| name).collect();
        // The profile that a chat came through says who its owners are, whichever profile the command is about.
        caller.check(program, &words, &current)?;
        if program.access(&words) != Access::Public
            && let Some(hint) = caller.why_not_owner(program, &current)?
        {
            output::say(&format!("That is shown only to the owner. {hint}"));
            return Ok(ExitCode::SUCCESS);
        }
        if caller == Caller::Terminal
            && program.access(&words) != Access::Host
            && !matches!(words[..], ["man" | "completions"])
            && let Some(account) = Account::for_root(&current)
        {
            // They may lie in root's own home.
            setup::binaries::installed();
            account.assume(&current)?;
        }
        let named = matches.get_one::<String>("hermes_profile");
        let profile = named.map(|name| current.sibling(name)).transpose()?.unwrap_or(current);
        let (lineup, json) = (self.lineup, matches.get_flag("json_output"));
        let invocation = Invocation { lineup, profile, caller, json, can_wake, now: Time::now() };
        let code = match words.first() {
            Some(name) if Shared::has_subcommand(name) => Shared::from_arg_matches(matches)?.run(self, &invocation),
            _ => (self.run_own)(matches, &invocation),
        }?;
        if words.first().is_none_or(|name| idle::OVERVIEWS.contains(name)) {
            invocation.warn_if_idle();
        }
        remember_settings(&invocation, matches.subcommand_matches("setup"));
        Ok(code)
    }
}

/// So that there are good settings to fall back on even if the owner's next edit comes before any hook.
fn remember_settings(invocation: &Invocation, setup: Option<&ArgMatches>) {
    let profile = &invocation.profile;
    // A dry run changes nothing, and neither does a second setup.
    let is_left_alone = setup.is_some_and(|setup| setup.get_flag("dry_run") || profile.good_config_path().exists());
    if invocation.caller == Caller::Terminal && !is_left_alone && profile.guards_dir().is_dir() {
        let tests: Vec<_> = invocation.lineup.members().iter().map(Member::settings_test).collect();
        let _ = last_good::in_force(profile, &tests, true);
    }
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

fn report(program: Program, error: &anyhow::Error) -> ExitCode {
    let is_closed_pipe = |cause: &(dyn std::error::Error + 'static)| {
        cause.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe)
    };
    if error.chain().any(is_closed_pipe) {
        return ExitCode::SUCCESS;
    }
    let clean = |message: &str| text::printable(&secrets::redact(message)).into_owned();
    output::complain(&format!("{}: {}", output::paint(output::BAD, program.as_str()), clean(&format!("{error:#}"))));
    if let Some(hint) = problem::hint_of(error) {
        output::complain(&clean(&hint));
    }
    let is_usage = error.downcast_ref::<Problem>().is_some_and(|problem| problem.is_usage);
    if is_usage { ExitCode::from(EXIT_USAGE) } else { ExitCode::FAILURE }
}
