//! The failures that a follower could repeat, each with what to do in its place.

use std::path::Path;

use guards::base::words::{Phrases, has_phrase};
use guards::outcome::Purpose;
use guards::reading::Verb;

use super::bundle::Bundle;
use super::roles::Role;
use super::{inline, shell};
use crate::playbooks::origins::bare;
use crate::playbooks::{Origins, PastCall};

const LIMIT: usize = 8;
/// Nobody repeats a longer command by chance.
const LONGEST: usize = 200;

/// A program's output is not the owner's word, so a failure is told in our own.
const MISUSES: [(Phrases<'_>, &str); 4] = [
    (Phrases("command not found|exit code 127|exit 127"), "the program was not installed"),
    (Phrases("modulenotfounderror|no module named|cannot find module"), "a module was not installed"),
    (
        Phrases("unknown option|unknown flag|unrecognized|invalid option|unknown json field|usage"),
        "an option was wrong",
    ),
    (Phrases("no rule to make|missing script"), "there was no such task"),
];
const MISHAPS: [(Phrases<'_>, &str); 8] = [
    (Phrases("no such file|filenotfounderror|does not exist"), "a file or folder was missing"),
    (Phrases("permission denied|not permitted|permissionerror"), "permission was denied"),
    (Phrases("401|403|unauthorized|forbidden|authentication"), "access was refused"),
    (Phrases("404"), "there was no such page"),
    (Phrases("429|rate limit*"), "it was asked too often"),
    (Phrases("timed out|timeout"), "it ran out of time"),
    (Phrases("connection refused|could not resolve|failed to connect|couldn't connect"), "the host was not reached"),
    (Phrases("not a git repository"), "it ran outside the repository"),
];

pub struct Pitfall {
    pub tool: String,
    pub what: String,
    pub cause: Option<&'static str>,
    /// The past call that worked in its place.
    pub remedy: Option<usize>,
}

fn cause_among(causes: &[(Phrases<'_>, &'static str)], past: &PastCall) -> Option<&'static str> {
    // A signature has no numbers, and a status code is one.
    let last_line = past.result.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default();
    let error = format!("{} {last_line}", past.trace.error.as_ref()?).to_lowercase();
    causes.iter().find(|(signs, _)| has_phrase(&error, signs.0)).map(|(_, cause)| *cause)
}

/// Whether a call failed for how it was put, whatever the state of things.
pub fn is_misuse(past: &PastCall) -> bool {
    cause_among(&MISUSES, past).is_some()
}

fn servers(past: &PastCall) -> Vec<String> {
    let server = |address: String| bare(&address).split('/').next().unwrap_or_default().to_owned();
    past.addresses().map(|address| server(address.describe(Path::new("")))).collect()
}

/// A command's programs, each with its operands.
fn heads(past: &PastCall) -> Vec<(String, Vec<String>)> {
    let mut commands = shell::layout(past.action().command().unwrap_or_default()).commands;
    commands.retain(|command| !matches!(command.program(), "cd" | "echo" | "export" | ""));
    let operands = |command: &shell::Command| {
        command.arguments().iter().map(|word| word.value.clone()).filter(|word| !word.starts_with('-')).collect()
    };
    commands.iter().map(|command| (command.program().to_owned(), operands(command))).collect()
}

/// The later call that did what a failed one tried to do.
pub fn remedy(calls: &[PastCall], failed: usize) -> Option<usize> {
    let past = &calls[failed];
    let (asked, tried) = (servers(past), heads(past).into_iter().next());
    let is_variant = |other: &PastCall| {
        if !asked.is_empty() {
            // A server that works is asked for several things, of which one may be broken.
            let is_wrong_address = cause_among(&MISHAPS, past).is_some() || is_misuse(past);
            let is_same_address = other.addresses().any(|address| past.addresses().any(|it| it == address));
            return is_same_address || (is_wrong_address && servers(other).iter().any(|server| asked.contains(server)));
        }
        let Some((program, operands)) = &tried else { return other.trace.tool == past.trace.tool };
        heads(other).iter().any(|(other_program, others)| match is_misuse(past) {
            true => other_program == program || operands.iter().any(|operand| others.contains(operand)),
            false => {
                other_program == program
                    && operands.first() == others.first()
                    && operands.last().is_none_or(|operand| others.contains(operand))
            }
        })
    };
    (failed + 1..calls.len()).find(|later| calls[*later].succeeded() && is_variant(&calls[*later]))
}

/// A slip while looking around, a test that found a fault, and a bug in code that was then mended teach nothing.
fn is_the_commands_fault(calls: &[PastCall], failed: usize, bundle: &Bundle) -> bool {
    let past = &calls[failed];
    let runs_own_script = past.paths(|_| true).iter().any(|path| bundle.from(path).is_some());
    let is_own_bug = inline::is_code(past) || (runs_own_script && cause_among(&MISUSES[..1], past).is_none());
    let is_verdict = !is_misuse(past) && past.call.reading.commands().any(|step| Purpose::of(step).is_some());
    let worked_later =
        calls[failed..].iter().any(|it| it.succeeded() && it.trace.fingerprint == past.trace.fingerprint);
    past.spelled.is_empty() && !is_own_bug && !is_verdict && !worked_later
}

pub fn find(origins: &Origins<'_>, roles: &[Role], bundle: &Bundle, kept: &[usize]) -> Vec<Pitfall> {
    let calls = &origins.transcript.calls;
    let mut pitfalls: Vec<Pitfall> = Vec::new();
    for (index, past) in calls.iter().enumerate().filter(|(index, past)| !past.succeeded() && !kept.contains(index)) {
        let is_work = matches!(roles[index], Role::Work | Role::Status | Role::Setup);
        if !is_work || !is_the_commands_fault(calls, index, bundle) || origins.is_suspect(index) {
            continue;
        }
        let what = past.call.tool.summary();
        // A message that failed to go has that day's words in it.
        let has_foreign_words = origins.quotations(&what, index) > 0
            || past.call.reading.effects().any(|effect| effect.verb == Verb::Send)
            || past.addresses().any(|address| origins.is_from_outside(bare(&address.describe(Path::new(""))), index));
        let (cause, remedy) = (cause_among(&MISUSES, past).or(cause_among(&MISHAPS, past)), remedy(calls, index));
        let is_telling = (cause.is_some() || remedy.is_some()) && what.len() <= LONGEST && !what.contains("\\n");
        if is_telling && !has_foreign_words && pitfalls.iter().all(|known| known.what != what) {
            pitfalls.push(Pitfall { tool: past.trace.tool.clone(), what, cause, remedy });
        }
    }
    pitfalls.truncate(LIMIT);
    pitfalls
}
