//! `add`: a rule from the command line, active at once.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use guards::base::problem::usage;
use guards::cli::Invocation;
use guards::cli::output::show_path;
use guards::host::hermes::tools::names;
use guards::host::hermes::{Profile, environment};
use guards::reading::paths;
use guards::rules::{ActKind, Constraint, Forbid};

use super::pack::{self, Pack};
use super::{decide, standing};
use crate::draft;
use crate::history::Event;
use crate::limit::Limit;
use crate::rule::{Mode, State, Terms};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    kind: Kind,
    /// Ask you first, and do not block outright
    #[arg(long, global = true)]
    ask: bool,
    /// Also stop code that cannot be followed, wherever it runs
    #[arg(long, global = true)]
    strict: bool,
    /// Allow this much first, such as 10/day; the turns of a loop count
    #[arg(long, global = true, value_name = "N/SPAN")]
    max: Option<Limit>,
    /// Have it hold only in the project in this folder
    #[arg(long, global = true, value_name = "FOLDER")]
    project: Option<PathBuf>,
    /// Add it to every profile
    #[arg(long, global = true)]
    all_profiles: bool,
}

#[derive(clap::Subcommand)]
enum Kind {
    /// Protect a file, a folder, or whatever matches a glob
    Path {
        /// The path; a quoted glob without a folder, such as '*.pem', matches anywhere
        path: OsString,
        /// Your reason, which a block quotes
        why: Option<String>,
        /// Forbid only deleting, any change, or reading too
        #[arg(long, value_name = "WHAT", default_value_t)]
        forbid: Forbid,
    },
    /// Forbid a command, in any spelling, wrapper or script
    Command {
        /// The command's words, and last your reason
        #[arg(required = true, allow_hyphen_values = true)]
        words: Vec<String>,
    },
    /// Forbid a tool, or all that match a glob
    Tool {
        /// The tool's name, or a quoted glob such as 'browser_*'
        glob: String,
        /// Your reason, which a block quotes
        why: Option<String>,
    },
    /// Forbid a kind of act, by whichever program or tool
    Act {
        kind: ActKind,
        /// Only at this host, recipient or thing
        place: Option<String>,
        /// Your reason, which a block quotes
        why: Option<String>,
    },
    /// Let one thing run only after another has succeeded in the session
    Order {
        /// What comes first: a command, a tool, `skill NAME`, `the tests`, `the linter` or `the build`
        first: String,
        /// What has to wait for it: the same, or `any KIND` for a kind of act
        then: String,
        /// Your reason, which a block quotes
        why: Option<String>,
    },
    /// Add a ready set of rules, or without a name show what each holds
    Pack { name: Option<Pack> },
}

impl Args {
    /// A command's words may be options, so clap leaves ours among them. Returns whether `--json` was one.
    fn take_trailing_flags(&mut self) -> bool {
        let mut json = false;
        if let Kind::Command { words } = &mut self.kind {
            self.ask |= words.extract_if(.., |word| word == "--ask").count() > 0;
            loop {
                if let [.., flag, max] = &words[..]
                    && let ("--max", Ok(max)) = (flag.as_str(), max.parse())
                {
                    self.max = Some(max);
                    words.truncate(words.len() - 2);
                }
                // `gcloud --project shop` has an option of that name too.
                if let [.., before, flag, folder] = &words[..]
                    && flag == "--project"
                    && (before.contains(' ') || folder.starts_with(['.', '/', '~']))
                {
                    self.project = Some(folder.into());
                    words.truncate(words.len() - 2);
                    continue;
                }
                match words.last().map(String::as_str) {
                    Some("--strict") => self.strict = true,
                    Some("--all-profiles") => self.all_profiles = true,
                    Some("--json") => json = true,
                    _ => break,
                }
                words.pop();
            }
        }
        json
    }

    fn terms(&self, directory: &Path) -> Result<Terms> {
        let (constraint, why) = match &self.kind {
            Kind::Path { why: Some(why), .. } if is_path(why, directory) => {
                return Err(usage(
                    "the second word is a path, where your reason belongs",
                    "Add one rule for each path, and quote a glob.",
                ));
            }
            Kind::Order { first, then, why: Some(word) } if !is_reason(word) => {
                (draft::order(first, &format!("{then} {word}"))?, None)
            }
            Kind::Path { path, why, forbid } => {
                (draft::path(&path.to_string_lossy(), *forbid, directory)?, why.as_ref())
            }
            Kind::Act { kind, place: why @ Some(words), why: None } if words.trim().contains(' ') => {
                (draft::act(*kind, None)?, why.as_ref())
            }
            Kind::Act { kind, place, why } => (draft::act(*kind, place.as_deref())?, why.as_ref()),
            Kind::Tool { glob, why } => (draft::tool(glob)?, why.as_ref()),
            Kind::Order { first, then, why } => (draft::order(first, then)?, why.as_ref()),
            Kind::Pack { .. } => return Err(usage("a pack cannot be a limit", "Leave `--max` out.")),
            Kind::Command { words } => {
                let (command, why) = command_and_reason(words)?;
                (draft::command(&command)?, why)
            }
        };
        Ok(Terms {
            max: draft::limit(self.max, &constraint)?,
            constraint: Some(constraint),
            mode: if self.ask { Mode::Ask } else { Mode::Block },
            strict: self.strict,
            words: draft::words(why.map_or("", String::as_str))?,
            ..Terms::default()
        })
    }
}

fn is_path(word: &str, directory: &Path) -> bool {
    let is_spelled_so = word.starts_with(['/', '~']) || word.starts_with("./") || word.starts_with("../");
    let has_extension = Path::new(word).extension().is_some_and(|ending| !ending.is_empty());
    (is_spelled_so && !word.contains(' ')) || ((is_spelled_so || has_extension) && directory.join(word).exists())
}

/// The last word is the reason, unless it is an option or a usual subcommand: `add command git push` is not about all
/// of git.
fn is_reason(word: &str) -> bool {
    const SUBCOMMANDS: &str = "add apply clean commit delete deploy destroy down install merge migrate prune publish \
        pull push rebase release remove reset restart rm stash stop uninstall update upgrade";
    !word.starts_with('-') && !SUBCOMMANDS.split(' ').any(|known| known == word)
}

fn command_and_reason(words: &[String]) -> Result<(String, Option<&String>)> {
    match words {
        [] => Err(usage("no command was given", "Give its words, and then your reason.")),
        [_, .., why, flag, _] if why.contains(' ') && matches!(flag.as_str(), "-p" | "--profile") => Err(usage(
            format!("`{flag}` after the reason would be taken as part of the command"),
            "Put it first: promise -p NAME add command …",
        )),
        [_, .., why, flag, _] if why.contains(' ') && flag == "--forbid" => {
            Err(usage("`--forbid` is for path rules", "Leave it out."))
        }
        [line] => Ok((line.clone(), None)),
        [line, why] if is_reason(why) => Ok((line.clone(), Some(why))),
        [command @ .., why] if is_reason(why) => Ok((joined(command), Some(why))),
        [line, rest @ ..] => Ok((format!("{line} {}", joined(rest)), None)),
    }
}

fn joined(words: &[String]) -> String {
    let quote = |word: &String| if word.contains(' ') { format!("\"{word}\"") } else { word.clone() };
    words.iter().map(quote).collect::<Vec<_>>().join(" ")
}

/// Where a relative path starts. A slash command's process stands where Hermes does, and not its terminal.
fn directory(invocation: &Invocation) -> Result<PathBuf> {
    let terminal = environment::terminal_start().filter(|_| invocation.caller.is_slash());
    terminal.map_or_else(|| std::env::current_dir().context("cannot tell which folder this is"), Ok)
}

pub fn run(mut args: Args, invocation: &Invocation) -> Result<ExitCode> {
    let json = args.take_trailing_flags() || invocation.json;
    let invocation =
        &Invocation { json, profile: invocation.profile.clone(), caller: invocation.caller.clone(), ..*invocation };
    let directory = directory(invocation)?;
    let project = args.project.as_deref().map(|folder| draft::existing_project(folder, &directory)).transpose()?;
    if let (Kind::Pack { name }, None) = (&args.kind, args.max) {
        let adjust = |terms: Terms| {
            let mode = if args.ask { Mode::Ask } else { terms.mode };
            Terms { mode, strict: args.strict, ..terms }.within(project.as_deref())
        };
        return name
            .map_or_else(|| pack::list(invocation), |name| pack::add(name, adjust, args.all_profiles, invocation));
    }
    let terms = args.terms(&directory)?.within(project.as_deref());
    let add = |profile: &Profile| decide(profile, invocation, |change| change.put(&terms, State::Active, Event::Added));
    let rule = add(&invocation.profile)?;
    let mut lines = vec![standing(&rule)];
    match (&terms.constraint, &args.kind) {
        (Some(Constraint::Path { target, .. }), _) if !paths::has_glob(target) && !draft::on_disk(target).exists() => {
            lines.push(format!("Nothing is at {} yet. The rule holds all the same.", show_path(Path::new(target))));
        }
        (_, Kind::Command { .. }) if !terms.words.is_empty() && !terms.words.contains(' ') => {
            lines.push(
                "The last word was taken as your reason. If it is part of the command, put the whole in quotes.".into(),
            );
        }
        (Some(Constraint::Act { place: Some(place), kind }), _)
            if terms.words.is_empty()
                && !place.contains(['.', '@'])
                && *kind != ActKind::ChangeRemote
                && !kind.is_for_rules() =>
        {
            lines.push(format!("'{place}' was taken as the place. If it was your reason, give one of several words."));
        }
        (Some(Constraint::Tool(name)), _) if !name.contains(['*', '?']) && !names::is_built_in(name) => {
            lines.push("Hermes has no built-in tool of that name. If it is not a plugin's, check the spelling.".into());
        }
        (Some(Constraint::Command(words)), _)
            if ["never ", "don't ", "do not "].iter().any(|start| words.to_lowercase().starts_with(start)) =>
        {
            lines.push("That reads like a sentence, and would match no command. Give the command's own words.".into());
        }
        _ => {}
    }
    lines.extend(super::in_other_profiles(args.all_profiles, invocation, |profile| add(profile).map(drop))?);
    invocation.show(&rule, || lines.join("\n")).inspect(|_| invocation.warn_if_not_set_up())
}
