//! `safehouse trial`.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::FromArgMatches;
use guards::base::files;
use guards::base::problem::usage;
use guards::cli::{Caller, Invocation, output};
use guards::named_enum;

use super::Timeout;
use crate::report::{Baseline, Mode, Report, markdown, receipt, sarif};
use crate::trial::{Options, Supplies};

named_enum! {
    enum Format {
        Receipt = "receipt",
        Markdown = "markdown",
        Json = "json",
        Sarif = "sarif",
    }
}

const FILES: [(&str, Format); 3] =
    [("report.json", Format::Json), ("report.md", Format::Markdown), ("report.sarif", Format::Sarif)];

#[derive(clap::Args)]
pub struct Args {
    /// A plugin's folder or wheel, the name of an installed plugin, a git address, or OWNER/REPO on GitHub
    plugin: String,
    /// Check and scan the files, and run nothing
    #[arg(long)]
    static_only: bool,
    /// Load the plugin, and call none of its handlers
    #[arg(long)]
    no_invoke: bool,
    /// Set a variable for the plugin; without a value it gets a made-up one
    #[arg(long, value_name = "NAME[=VALUE]")]
    env: Vec<String>,
    /// Put a setting, or those of a YAML file, into the trial's config.yaml
    #[arg(long, value_name = "KEY=VALUE|FILE")]
    config: Vec<String>,
    /// Let the plugin import the packages in this folder
    #[arg(long, value_name = "DIR")]
    deps: Vec<PathBuf>,
    #[command(flatten)]
    limit: Timeout,
    /// Show and judge only what this earlier JSON report does not have
    #[arg(long, value_name = "REPORT")]
    baseline: Option<PathBuf>,
    /// Print the report in this form
    #[arg(long)]
    format: Option<Format>,
    /// Also write report.json, report.md and report.sarif into this folder
    #[arg(long, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub fn run_short(words: &[String], invocation: &Invocation) -> Result<ExitCode> {
    let hint = format!(
        "`{}` tries a plugin, and `{}` lists the commands.",
        invocation.spell("trial PATH"),
        invocation.spell("help")
    );
    if !invocation.caller.is_slash() {
        return Err(usage(format!("unrecognized subcommand '{}'", words[0]), hint));
    }
    let command = <Args as clap::Args>::augment_args(clap::Command::new("/safehouse").no_binary_name(true));
    let args = command.try_get_matches_from(words).and_then(|matches| Args::from_arg_matches(&matches));
    run(&args.map_err(|error| usage(error.to_string().trim_start_matches("error: ").trim_end(), hint))?, invocation)
}

pub fn run(args: &Args, invocation: &Invocation) -> Result<ExitCode> {
    let names_settings_file = args.config.iter().any(|text| !text.contains('=') || Path::new(text).exists());
    let names_file = names_settings_file || args.output.is_some() || args.baseline.is_some() || !args.deps.is_empty();
    if matches!(invocation.caller, Caller::Chat { .. }) && names_file {
        let refusal = "--output, --baseline, --deps and a file for --config are refused from a chat platform";
        return Err(usage(refusal, "Use them in a terminal."));
    }
    // A plugin of the agent's own could put what such a file holds into the report.
    if invocation.caller == Caller::Agent && names_settings_file {
        return Err(usage("only the owner may give --config a file", "Give each setting as --config KEY=VALUE."));
    }
    let supplies = Supplies::read(&args.env, &args.config, &args.deps)?;
    let baseline = args.baseline.as_deref().map(Baseline::read).transpose()?;
    if let Some(folder) = &args.output {
        // Exit code 1 would read as FLAGGED.
        fs::create_dir_all(folder).map_err(|error| {
            usage(
                format!("cannot create {}: {error}", folder.display()),
                "Give --output a folder that you can write to.",
            )
        })?;
    }
    let options = Options { mode: Mode::of(args.static_only, args.no_invoke), timeout: args.limit.timeout, supplies };
    let found = super::obtain(&args.plugin, invocation)?;
    let mut report = super::try_and_record(&found.source, &options, invocation)?;
    if found.checkout.is_some() {
        report.target = found.name;
    }
    if let Some(baseline) = baseline {
        baseline.subtract_from(&mut report);
    }
    let usual = if invocation.caller.is_slash() { Format::Markdown } else { Format::Receipt };
    output::say(&render(&report, if invocation.json { Format::Json } else { args.format.unwrap_or(usual) })?);
    if let Some(folder) = &args.output {
        save(&report, folder)
            .map_err(|error| usage(format!("{error:#}"), "Give --output a folder that you can write to."))?;
    }
    Ok(report.verdict.exit_code())
}

fn render(report: &Report, format: Format) -> Result<String> {
    Ok(match format {
        Format::Receipt => receipt::render(report),
        Format::Markdown => markdown::render(report),
        Format::Json => serde_json::to_string_pretty(report)? + "\n",
        Format::Sarif => serde_json::to_string_pretty(&sarif::render(report))? + "\n",
    })
}

fn save(report: &Report, folder: &Path) -> Result<()> {
    for (name, format) in FILES {
        // Anyone may run a trial, so a link of that name must not carry the write to another file.
        let path = folder.join(name);
        files::remove_if_present(&path)?;
        let text = render(report, format)?;
        let written = File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes()));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
