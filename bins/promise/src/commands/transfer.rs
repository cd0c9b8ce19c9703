//! `export` and `import`.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use guards::base::files;
use guards::base::problem::problem;
use guards::cli::Invocation;
use guards::host::hermes::{Profile, yaml};

use super::{decide, instructions, standing};
use crate::history::Event;
use crate::rule::{Rule, State};
use crate::rule_file::{self, Checked, RuleFile, Written};
use crate::{book, draft};

#[derive(clap::Args)]
pub struct ExportArgs {
    /// Include waiting and revoked rules
    #[arg(long)]
    all: bool,
}

#[derive(clap::Args)]
pub struct ImportArgs {
    /// A file as `export` prints it, or - for standard input, or a Markdown file of instructions
    pub file: PathBuf,
    /// Have its rules hold only in this project [default for an AGENTS.md or CLAUDE.md: the file's own]
    #[arg(long, value_name = "FOLDER")]
    pub project: Option<PathBuf>,
    /// Have the rules of a project's Markdown file hold in other folders too
    #[arg(long, conflicts_with = "project")]
    pub everywhere: bool,
    /// Import into every profile
    #[arg(long)]
    pub all_profiles: bool,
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

/// A rule file with a slip in it is refused, whatever its name, and not searched for sentences.
fn is_meant_as_yaml(text: &str) -> bool {
    text.lines()
        .find(|line| !line.trim().is_empty() && !line.starts_with(['#', '-']))
        .is_some_and(|line| line.starts_with("rules:"))
}

pub fn import(args: &ImportArgs, invocation: &Invocation) -> Result<ExitCode> {
    let text = read(&args.file)?;
    let parsed = rule_file::parse(&text);
    if parsed.is_err() && instructions::is_named_so(&args.file) && !is_meant_as_yaml(&text) {
        return instructions::import(&text, args, invocation);
    }
    let project =
        args.project.as_deref().map(|it| draft::existing_project(it, &std::env::current_dir()?)).transpose()?;
    let entries = parsed.map_err(|error| {
        problem(
            format!("{}: {error:#}", args.file.display()),
            "Nothing was imported. `promise export` shows the format.",
        )
    })?;
    let import = |profile: &Profile| -> Result<Vec<Rule>> {
        decide(profile, invocation, |change| {
            let put = |entry: &Checked| {
                let project = project.as_deref().filter(|_| entry.terms.project.is_none());
                change.put(&entry.terms.clone().within(project), entry.state, Event::Imported)
            };
            entries.iter().map(put).collect()
        })
    };
    let rules = import(&invocation.profile)?;
    let mut lines: Vec<String> = rules.iter().map(standing).collect();
    lines.extend(rules.is_empty().then(|| "The file has no rules.".to_owned()));
    lines.extend(super::in_other_profiles(args.all_profiles, invocation, |profile| import(profile).map(drop))?);
    invocation.show(&rules, || lines.join("\n"))
}
