//! What the owner has granted, in plain words: to whom, and what it covers.

use std::path::Path;

use anyhow::Result;

use super::queue;
use crate::base::clock::Time;
use crate::base::problem::usage;
use crate::base::text::one_line;
use crate::host::hermes::{Profile, user_home};
use crate::journal::Journal;
use crate::journal::requests::grants::{self, Grant, Terms};
use crate::journal::requests::{self, Reach, Request, RequestId};
use crate::model::{Act, GuardName};
use crate::reading::paths;

/// What a rule asks about, for a grant that names no act of its own. The scope follows.
const RULES: &[(&str, &str)] = &[
    ("shell", "running commands in"),
    ("read", "reading with"),
    ("local_write", "writing in"),
    ("write", "making changes at"),
    ("send", "sending to"),
    ("spin", "starting jobs with"),
    ("scrub", "deleting, moving or stopping things at"),
    ("spend", "paying at"),
    ("unknown", "using"),
    ("broad-destruction", "destroying work at"),
    ("credential-read", "reading credentials at"),
    ("external-effect", "changing things at"),
    ("persistence", "setting things to run later at"),
    ("protected-path", "changing"),
    ("remote-script", "running code from"),
    ("shared-branch", "pushing to"),
    ("untried-plugin", "running the untried"),
];

/// Rules that ask because of a circumstance, and not because of the act.
const CIRCUMSTANCES: &[(&str, &str)] = &[
    ("untrusted-context", "after outside content"),
    ("double-send", "a second time"),
    ("shared-branch", "which others share"),
    ("stray-token", "with a token"),
    ("charter", "against the terms of a goal"),
    ("protected-work", "although it is protected"),
    ("unknown-folder", "from a folder that is not known"),
];

/// The first word of an act on something other than a file. The scope follows.
const VERBS: &[(&str, &str)] = &[
    ("read", "reading"),
    ("list", "listing"),
    ("create", "creating"),
    ("modify", "changing"),
    ("delete", "deleting"),
    ("run", "running"),
    ("fetch", "fetching from"),
    ("send", "sending to"),
    ("persist", "setting up"),
    ("spend", "paying at"),
    ("stage", "adding to git"),
];

/// A lasting grant, or a yes for one run that has not been used.
pub struct Granted {
    /// What `withdraw` takes.
    pub id: String,
    pub holder: String,
    pub coverage: String,
    /// The only guard that it answers.
    pub guard: Option<GuardName>,
    pub at: Time,
}

/// Lasting grants first, and then those for one run.
pub fn list(lasting: &[Grant], once: &[Request], any: &Profile) -> Vec<Granted> {
    let lasting = lasting.iter().map(|grant| Granted {
        id: grant.id.clone(),
        holder: holder(grant, any),
        coverage: coverage(grant),
        guard: grant.guard.filter(|_| !matches!(grant.terms, Terms::Allowance(_))),
        at: grant.at,
    });
    let once = once.iter().map(|request| Granted {
        id: request.id.to_string(),
        holder: "one run".to_owned(),
        coverage: request.what.clone(),
        guard: None,
        at: request.answered_at.unwrap_or(request.at),
    });
    lasting.chain(once).collect()
}

pub fn withdraw(journal: &Journal, id: &str) -> Result<()> {
    match id.split_at_checked(1).map(|(letter, number)| (letter, number.parse())) {
        Some(("G" | "g", Ok(number))) => grants::withdraw(journal, number),
        Some(("Q" | "q", Ok(number))) => requests::withdraw(journal, RequestId(number)),
        _ => Err(usage(format!("'{id}' is not a grant's id"), "It looks like G3 or Q7; `grants` lists them.")),
    }
}

/// "the job “Backup”".
pub fn holder(grant: &Grant, any: &Profile) -> String {
    let profile = any.sibling_or_self(&grant.profile);
    match (&grant.session, &grant.job) {
        (Some(session), _) => queue::session_name(&profile, session),
        (_, Some(job)) => queue::job_name(&profile, job),
        _ => format!("profile {}", one_line(&grant.profile)),
    }
}

/// All that a lasting yes to a request covers, with each thing once.
pub fn coverage_of_yes(request: &Request, reach: Reach) -> String {
    let mut covered = Vec::new();
    for words in grants::of(request, reach, request.at).iter().map(coverage) {
        if !covered.contains(&words) {
            covered.push(words);
        }
    }
    one_line(&covered.join("; ")).into_owned()
}

/// "deleting anything in ~/notes".
pub fn coverage(grant: &Grant) -> String {
    let (deed, limit) = match &grant.terms {
        Terms::Allowance(given) => {
            let files = if given.with_files && !given.is_written { ", also with files" } else { "" };
            return format!("{}{files}", given.kind.describe(Some(&given.place)));
        }
        Terms::Target(target) => (deed_to(grant, &shown(target)), ", and nothing else there"),
        Terms::NothingGrave => (deed_within_scope(grant), ", unless it is grave"),
        Terms::AsShown => (deed_within_scope(grant), ""),
    };
    let circumstance = match look_up(CIRCUMSTANCES, &grant.rule) {
        Some(words) => format!(", {words}"),
        None if is_owners_rule(grant) => format!(", despite your rule {}", grant.rule),
        None => String::new(),
    };
    format!("{deed}{circumstance}{limit}")
}

fn is_owners_rule(grant: &Grant) -> bool {
    grant.rule.strip_prefix('R').is_some_and(|number| number.parse::<u32>().is_ok_and(|number| number > 0))
}

fn look_up(table: &[(&str, &'static str)], name: &str) -> Option<&'static str> {
    table.iter().find(|(key, _)| *key == name).map(|(_, words)| *words)
}

fn shown(place: &str) -> String {
    if place.starts_with('/') { paths::abbreviate(Path::new(place), &user_home()) } else { place.to_owned() }
}

fn deed_within_scope(grant: &Grant) -> String {
    let place = shown(&grant.scope);
    let is_local = grant.scope.starts_with('/');
    let within = if is_local { "in" } else { "at" };
    match grant.act {
        // For a call that could not be read, the scope is its digest.
        _ if matches!(grant.rule.as_str(), "unread" | "batch") => "that very call, which could not be read".to_owned(),
        Act::Delete => format!("deleting a few files {within} {place}"),
        Act::DeleteMany => format!("deleting many files {within} {place}"),
        Act::DeleteAll => format!("deleting anything {within} {place}"),
        Act::Read | Act::Run | Act::Create | Act::Modify | Act::Move
            if is_local && Path::new(&grant.scope).is_dir() =>
        {
            deed_to(grant, &format!("files in {place}"))
        }
        _ => deed_to(grant, &place),
    }
}

fn deed_to(grant: &Grant, thing: &str) -> String {
    let doing = match &grant.act {
        Act::Any if is_owners_rule(grant) => "calls that involve",
        Act::Any => look_up(RULES, &grant.rule).unwrap_or("what was asked about"),
        Act::Read => "reading",
        Act::Run => "running",
        Act::Create => "creating",
        Act::Modify => "creating or changing",
        Act::Move => "moving",
        Act::Delete | Act::DeleteMany | Act::DeleteAll => "deleting",
        Act::Verbatim(_) => "that very call, which involves",
        Act::Other(act) if act == "run" && grant.rule == "remote-script" => "running code from",
        Act::Other(act) => return other_deed(act, thing),
    };
    format!("{doing} {thing}").trim_end().to_owned()
}

/// Such an act is stored as its verb and its manner: "send (publish) as grave by POST with files".
fn other_deed(act: &str, thing: &str) -> String {
    let (verb, manner) = act.split_once(' ').unwrap_or((act, ""));
    let Some(doing) = look_up(VERBS, verb) else { return format!("using {thing} to {act}") };
    let (mut words, mut told) = (manner.split_whitespace().peekable(), Vec::new());
    while let Some(word) = words.next() {
        match word {
            // The stakes are a category, and a forced branch says so itself.
            "as" => _ = words.next(),
            "with" if words.peek() == Some(&"force") => _ = words.nth(1),
            _ if verb == "delete" && word.starts_with('(') => {}
            _ => told.push(word.trim_matches(['(', ')'])),
        }
    }
    if told.is_empty() { format!("{doing} {thing}") } else { format!("{doing} {thing} ({})", told.join(" ")) }
}
