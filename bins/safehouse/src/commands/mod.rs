//! The subcommands.

mod accept;
mod audit;
mod list;
mod trial;

use std::collections::BTreeSet;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use guards::base::files::children;
use guards::base::problem::usage;
use guards::base::text;
use guards::base::words::Words;
use guards::cli::{Caller, Invocation, output};
use guards::host::hermes::{Profile, user_home};
use guards::reading::paths;

use crate::plugin::repository::{Address, Checkout};
use crate::plugin::{Source, installed};
use crate::register::{Register, RunBy};
use crate::report::Report;
use crate::runtime;
use crate::trial::{DEFAULT_SECONDS, Options};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Try a plugin in the sandbox, and report what it does
    #[command(after_help = "Exit codes: 0 NO_FLAGS_OBSERVED, 1 FLAGGED, 2 INCONCLUSIVE, 3 REVIEW, 64 wrong usage")]
    Trial(trial::Args),
    /// Try every installed plugin
    Audit(audit::Args),
    /// Let the agent install a plugin that you have tried, whatever its verdict
    Accept(accept::Args),
    /// List the trials on record
    List,
    /// `/safehouse PATH`, which is short for `/safehouse trial PATH`
    #[command(external_subcommand)]
    Short(Vec<String>),
}

pub fn run(command: Option<Command>, invocation: &Invocation) -> Result<ExitCode> {
    match command {
        Some(Command::Trial(args)) => trial::run(&args, invocation),
        Some(Command::Audit(args)) => audit::run(&args, invocation),
        Some(Command::Accept(args)) => accept::run(&args, invocation),
        Some(Command::Short(words)) => trial::run_short(&words, invocation),
        Some(Command::List) | None => list::run(invocation),
    }
}

#[derive(clap::Args)]
struct Timeout {
    /// Stop a run of a plugin after this many seconds; one call may take a fifteenth of that, and at least 2
    #[arg(long, value_name = "SECONDS", default_value = DEFAULT_SECONDS.to_string(), value_parser = parse_timeout)]
    timeout: Duration,
}

fn parse_timeout(text: &str) -> Result<Duration, String> {
    crate::trial::timeout(text.parse().map_err(|_| "it must be a number of seconds")?)
}

/// The plugin at a path, or else the installed one of that name.
pub fn locate(plugin: &str, directory: &Path, profile: &Profile) -> Result<Source> {
    let path = paths::absolute(plugin, directory, &user_home());
    if !plugin.is_empty() && path.exists() {
        return Ok(Source::at(&path));
    }
    installed::named(plugin, profile).into_iter().next().ok_or_else(|| {
        usage(
            format!("there is no folder, wheel or installed plugin named '{plugin}'"),
            "Fetch it first, without installing it: `git clone URL`, or `pip download --no-deps --only-binary :all: NAME`.",
        )
    })
}

/// A plugin that a command names.
struct Obtained {
    source: Source,
    /// What to call it. An address has lost its password.
    name: String,
    checkout: Option<Checkout>,
}

/// As [`locate`], or else a fresh clone of a repository.
fn obtain(plugin: &str, invocation: &Invocation) -> Result<Obtained> {
    let not_here = match locate(plugin, &std::env::current_dir()?, &invocation.profile) {
        Ok(source) => return Ok(Obtained { source, name: plugin.to_owned(), checkout: None }),
        Err(error) => error,
    };
    let Some(address) = Address::parse(plugin) else { return Err(not_here) };
    let may_be_path = !plugin.contains(':');
    let not_fetched =
        usage(format!("{not_here:#}"), format!("If you meant the repository, give its address: {}", address.shown()));
    if may_be_path && looks_local(plugin, &invocation.profile) {
        return Err(not_fetched);
    }
    // The other guards judge the agent's own `git clone`, and would not see this one.
    let is_owner = invocation.caller != Caller::Agent
        && invocation.caller.why_not_owner(invocation.program(), &invocation.profile)?.is_none();
    if !is_owner && !address.is_local() {
        return Err(usage("only the owner may have safehouse fetch a repository", "Clone it, and try the folder."));
    }
    let name = address.shown();
    let can_ask =
        invocation.caller == Caller::Terminal && std::io::stdin().is_terminal() && std::io::stderr().is_terminal();
    if may_be_path && can_ask && !output::agrees(&format!("There is no folder {plugin} here. Fetch {name}?"))? {
        return Err(not_fetched);
    }
    if !address.is_local() {
        output::complain(&format!("Fetching {name}"));
    }
    // Exit code 1 would read as FLAGGED.
    let checkout = address.fetch().map_err(|error| {
        usage(format!("cannot fetch {name}: {error:#}"), "Check the address, or clone it yourself and try the folder.")
    })?;
    Ok(Obtained { source: Source::Folder(checkout.plugin.clone()), name, checkout: Some(checkout) })
}

/// Whether `a/b` is likelier a slip in a path or in a bundled plugin's name, which must not become a request to GitHub.
fn looks_local(name: &str, profile: &Profile) -> bool {
    const FILE_ENDINGS: Words<'_> = Words("zip gz tgz tar whl py yaml yml");
    // The usual names of folders, and those that any version of Hermes keeps its plugins in.
    const FOLDERS: Words<'_> = Words(
        "build checkout clone code custom deps desktop dev dist documents downloads example examples extensions \
         hermes home lib local out packages plugin plugins project projects repo repos samples scratch src target temp \
         test tests tmp vendor wheels work workspace browser memory model-providers observability platforms web",
    );
    let path = name.split('#').next().unwrap_or_default().trim_end_matches('/').to_lowercase();
    let Some((first, second)) = path.split_once('/') else { return true };
    let bundled = runtime::find(profile).ok().and_then(|runtime| runtime.bundled_plugins());
    let here = Path::new(".");
    let places = [here.to_owned(), "..".into(), user_home(), profile.plugins_dir()].into_iter().chain(bundled);
    let name_of = |path: &PathBuf| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let nearby = places.flat_map(|place| children(&place)).map(|path| name_of(&path));
    let mut known = nearby.chain(FOLDERS.0.split(' ').map(str::to_owned));
    // Short names are all within two slips of each other, so for those only swapped letters count.
    let letters = |word: &str| word.chars().collect::<BTreeSet<char>>();
    let is_near = |known: &str| text::is_slip_of(first, known) && (first.len() > 4 || letters(first) == letters(known));
    second.contains('/')
        || first.contains('_')
        || first.ends_with("plugins")
        || second.rsplit_once('.').is_some_and(|(_, ending)| FILE_ENDINGS.has(ending))
        || known.any(|known| known == first || is_near(&known))
        || children(here).into_iter().any(|folder| folder.join(second).join("plugin.yaml").exists())
}

/// Runs a trial and records it. A report is worth having even where there is no profile to keep it in.
fn try_and_record(source: &Source, options: &Options, invocation: &Invocation) -> Result<Report> {
    let report = crate::trial::run(source, options, &invocation.profile)?;
    if invocation.profile.home().is_dir()
        && let Err(error) =
            Register::record(&invocation.profile, &report, RunBy::of(&invocation.caller), invocation.now)
    {
        output::complain(&format!("safehouse: the trial was not put on record: {error:#}"));
    }
    Ok(report)
}
