//! Checking a rule that the owner typed, on the command line or in a file.

use std::path::{Path, PathBuf};

use anyhow::Result;
use guards::base::problem::usage;
use guards::base::secrets;
use guards::base::words::Words;
use guards::cli::output::show_path;
use guards::host::hermes::user_home;
use guards::reading::{Target, World, paths};
use guards::rules::{ActKind, CommandPattern, Constraint, Forbid, fix_path};

use crate::limit::Limit;

/// The most characters in a target or a reason.
const LENGTH_LIMIT: usize = 2000;

/// What the owner is to fill in, in a command that was given as the nearest to their words.
pub const BLANKS: Words<'_> = Words("PATH COMMAND FIRST-COMMAND LATER-COMMAND ADDRESS RECIPIENT HOST DEVICE NAME");

fn checked<'a>(text: &'a str, what: &str) -> Result<&'a str> {
    let text = text.trim();
    let fault = match () {
        () if text.is_empty() => "is empty".to_owned(),
        () if text.chars().count() > LENGTH_LIMIT => format!("is over the limit of {LENGTH_LIMIT} characters"),
        () if text.contains(char::is_control) => "has a line break or another control character in it".to_owned(),
        () if BLANKS.has(text) => {
            return Err(usage(
                format!("{text} stands for a {what} of your own"),
                format!("Put the {what} in its place."),
            ));
        }
        () => return Ok(text),
    };
    Err(usage(format!("the {what} {fault}"), format!("Give the {what} on one line.")))
}

pub fn path(text: &str, forbids: Forbid, directory: &Path) -> Result<Constraint> {
    let target = fix_path(checked(text, "path")?, directory, &user_home());
    Ok(Constraint::Path { target, forbids })
}

/// A rule's path as the disk spells it, which may be in another encoding than the owner typed.
pub fn on_disk(target: &str) -> PathBuf {
    World::live(user_home()).as_on_disk(Path::new(target))
}

fn action(text: &str) -> Result<String> {
    // Text copied from a web page often has no-break spaces, which would make one word of two.
    let text = &checked(text, "command")?.replace(char::is_whitespace, " ");
    if secrets::redact(text) != *text {
        return Err(usage(
            "the command has a secret in it",
            "Leave it out: a rule needs only the command's first words.",
        ));
    }
    let hint = "Give one command, such as `git push --force`, or one pipe, such as `curl | sh`.";
    CommandPattern::parse(text)
        .map(|_| text.to_owned())
        .ok_or_else(|| usage(format!("'{text}' is not one command"), hint))
}

pub fn command(text: &str) -> Result<Constraint> {
    action(text).map(Constraint::Command)
}

pub fn tool(text: &str) -> Result<Constraint> {
    let glob = checked(text, "tool")?;
    if glob.contains(char::is_whitespace) || (paths::has_glob(glob) && glob::Pattern::new(glob).is_err()) {
        return Err(usage(format!("'{glob}' names no tool"), "Give one name or glob, such as 'browser_*'."));
    }
    Ok(Constraint::Tool(glob.to_owned()))
}

pub fn order(first: &str, then: &str) -> Result<Constraint> {
    let (first, then) = (action(first)?, action(then)?);
    if first == then {
        return Err(usage(format!("`{first}` cannot come before itself"), "Give two different commands."));
    }
    Ok(Constraint::Order { first, then })
}

pub fn act(kind: ActKind, place: Option<&str>) -> Result<Constraint> {
    let place = place.map(|place| checked(place, "place")).transpose()?;
    if let Some(place) = place.filter(|place| place.contains(char::is_whitespace)) {
        return Err(usage(format!("'{place}' is not one place"), "Give one host, address or name for each rule."));
    }
    if place.is_none() && matches!(kind, ActKind::Change | ActKind::Use) {
        return Err(usage(
            format!("`{kind}` needs a place"),
            "Name a service, device or host, such as calendar or nas.",
        ));
    }
    // An address or `user@host` means its host, as the reader names it.
    let is_for_hosts = matches!(kind, ActKind::ChangeRemote | ActKind::Request);
    let host = place.filter(|_| is_for_hosts).and_then(|place| Target::url(place).host());
    Ok(Constraint::Act { kind, place: host.as_deref().or(place).map(str::to_lowercase) })
}

/// A project's folder, as the owner typed it in `directory`.
pub fn project(folder: &Path, directory: &Path) -> Result<PathBuf> {
    let text = folder.to_string_lossy();
    Ok(paths::tidy(&paths::absolute(checked(&text, "project's folder")?, directory, &user_home())))
}

/// The same for a folder that has to be there, as a slip in its name would leave the rule holding nowhere.
pub fn existing_project(folder: &Path, directory: &Path) -> Result<PathBuf> {
    let folder = project(folder, directory)?;
    if !folder.is_dir() {
        return Err(usage(
            format!("there is no folder {}", show_path(&folder)),
            "Give the project's folder, or . for this one.",
        ));
    }
    Ok(folder)
}

/// A limit, if the rule is of a kind that can be counted.
pub fn limit(max: Option<Limit>, constraint: &Constraint) -> Result<Option<Limit>> {
    if max.is_some() && matches!(constraint, Constraint::Path { .. } | Constraint::Order { .. }) {
        return Err(usage("only a rule on an act, a command or a tool can be a limit", "Leave `max` out."));
    }
    Ok(max)
}

/// The owner's reason, as it may be stored.
pub fn words(text: &str) -> Result<String> {
    if text.chars().count() > LENGTH_LIMIT {
        return Err(usage(format!("the reason is over the limit of {LENGTH_LIMIT} characters"), "Shorten it."));
    }
    Ok(secrets::redact(text.trim()).into_owned())
}
