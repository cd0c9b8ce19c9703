//! `export` and `import`.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use guards::base::files;
use guards::base::problem::problem;
use guards::cli::Invocation;
use guards::host::hermes::{Profile, yaml};

use super::{decide, standing};
use crate::book;
use crate::history::Event;
use crate::rule::{Rule, State};
use crate::rule_file::{self, RuleFile, Written};

#[derive(clap::Args)]
pub struct ExportArgs {
    /// Include waiting and revoked rules
    #[arg(long)]
    all: bool,
}

#[derive(clap::Args)]
pub struct ImportArgs {
    /// A file as `export` prints it, or - for standard input
    file: PathBuf,
    /// Import into every profile
    #[arg(long)]
    all_profiles: bool,
}

pub fn export(args: &ExportArgs, invocation: &Invocation) -> Result<ExitCode> {
    let rules = book::all(&*book::peek(&invocation.profile)?)?;
    let chosen = rules.iter().filter(|rule| args.all || rule.state == State::Active);
    let file = RuleFile { rules: chosen.filter_map(Written::of).collect() };
    let text = yaml::render(&file)?;
    invocation.show(&file, || text)
}

fn read(file: &Path) -> Result<String> {
    if file != Path::new("-") {
        let missing =
            || problem(format!("there is no file {}", file.display()), "`promise export` prints one to start from.");
        return files::read_text(file, yaml::SIZE_LIMIT)?.ok_or_else(missing);
    }
    let mut bytes = Vec::new();
    std::io::stdin().take(yaml::SIZE_LIMIT + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= yaml::SIZE_LIMIT, "the input is over the limit of {} bytes", yaml::SIZE_LIMIT);
    files::decode(&bytes).context("cannot read the input")
}

pub fn import(args: &ImportArgs, invocation: &Invocation) -> Result<ExitCode> {
    let entries = rule_file::parse(&read(&args.file)?).map_err(|error| {
        problem(
            format!("{}: {error:#}", args.file.display()),
            "Nothing was imported. `promise export` shows the format.",
        )
    })?;
    let import = |profile: &Profile| -> Result<Vec<Rule>> {
        decide(profile, invocation, |change| {
            entries.iter().map(|entry| change.put(&entry.terms, entry.state, Event::Imported)).collect()
        })
    };
    let rules = import(&invocation.profile)?;
    let mut lines: Vec<String> = rules.iter().map(standing).collect();
    lines.extend(rules.is_empty().then(|| "The file has no rules.".to_owned()));
    lines.extend(super::in_other_profiles(args.all_profiles, invocation, |profile| import(profile).map(drop))?);
    invocation.show(&rules, || lines.join("\n"))
}
