//! Making receipts from what really happened. Nobody's word makes a receipt for a file, a test or a command.

use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use guards::base::problem::problem;
use guards::base::{files, sha256, text};
use guards::hook::{Finished, Hook};
use guards::host::hermes::{tools, user_home};
use guards::model::Action;
use guards::outcome::{Ending, Purpose, TestCounts};
use guards::reading::World;
use rusqlite::Connection;
use sha2::{Digest, Sha256};

use super::{EvidenceReceipt, Kind, Status};
use crate::continuity::{reality, speech};
use crate::core::Core;
use crate::spine::{self, EventType, Filter};

const SUBJECT_LIMIT: usize = 400;
const OUTPUT_LIMIT: u64 = 64 << 20;

fn receipt(core: &Core, kind: Kind, subject: String, observed: String) -> Result<EvidenceReceipt> {
    let (id, scope, digest) = (spine::new_id("rcpt")?, String::new(), String::new());
    Ok(EvidenceReceipt {
        id,
        kind,
        status: Status::Current,
        subject,
        scope,
        digest,
        observed,
        confirmed: false,
        fact: None,
        at: core.now,
    })
}

/// A receipt for the workspace that `directory` is in: its git work tree, or else itself. It has no digest yet.
fn in_workspace(core: &Core, kind: Kind, subject: &str, observed: String, directory: &Path) -> Result<EvidenceReceipt> {
    let world = World::live(user_home());
    let scope = world.git_root(directory).filter(|root| root != world.home()).unwrap_or_else(|| directory.to_owned());
    let scope = world.resolve(&scope, true).to_string_lossy().into_owned();
    Ok(EvidenceReceipt { scope, ..receipt(core, kind, text::excerpt(subject, SUBJECT_LIMIT), observed)? })
}

fn sealed(core: &Core, receipt: EvidenceReceipt) -> EvidenceReceipt {
    EvidenceReceipt { digest: reality::workspace_digest(core, Path::new(&receipt.scope)), ..receipt }
}

/// A file's SHA-256 and length.
pub(super) fn sha256(path: &Path) -> io::Result<(String, usize)> {
    let (mut file, mut hasher) = (files::open_regular(path)?, Sha256::new());
    let (mut buffer, mut length) = (vec![0; 64 * 1024], 0);
    while let read @ 1.. = file.read(&mut buffer)? {
        hasher.update(&buffer[..read]);
        length += read;
    }
    Ok((sha256::finish(hasher), length))
}

pub fn file(core: &Core, path: &Path) -> Result<EvidenceReceipt> {
    if reality::is_sensitive(path) {
        return Err(problem(
            "no receipt is kept for a file that holds credentials",
            "Its digest could give them away.",
        ));
    }
    let (digest, length) = sha256(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(EvidenceReceipt {
        digest,
        ..receipt(core, Kind::File, path.to_string_lossy().into_owned(), text::count(length, "byte"))?
    })
}

pub fn custom(core: &Core, claim: &str, directory: &Path) -> Result<EvidenceReceipt> {
    if claim.trim().is_empty() || speech::holds_secret(claim) {
        return Err(problem("the claim is empty or holds a secret", "Say what was checked, and how."));
    }
    Ok(sealed(core, in_workspace(core, Kind::Custom, claim, "reported, not observed".to_owned(), directory)?))
}

fn describe(tests: TestCounts) -> String {
    format!("{} passed, {} failed, {} skipped", tests.passed, tests.failed, tests.skipped)
}

/// Runs the owner's command, and makes a receipt if it succeeds. As a test it must also pass at least one.
pub fn run(core: &Core, kind: Kind, words: &[String], directory: &Path) -> Result<EvidenceReceipt> {
    super::require_enabled(core)?;
    let (program, args) = words.split_first().context("no command was given")?;
    let (mut reader, writer) = io::pipe()?;
    let started =
        Command::new(program).args(args).stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer).spawn();
    let mut child = started.with_context(|| format!("cannot start {program}"))?;
    let mut output = Vec::new();
    reader.by_ref().take(OUTPUT_LIMIT).read_to_end(&mut output)?;
    io::copy(&mut reader, &mut io::sink())?;
    let (status, line) = (child.wait()?, words.join(" "));
    let observed = match (kind, TestCounts::find(&String::from_utf8_lossy(&output))) {
        _ if !status.success() => return Err(problem(format!("`{line}` failed ({status})"), "No receipt was made.")),
        (Kind::Test, Some(tests)) if tests.is_green() => describe(tests),
        (Kind::Test, _) => {
            let hint = "A test receipt needs a runner's summary with at least one passed test and no failure.";
            return Err(problem(format!("`{line}` shows no passing test run"), hint));
        }
        _ => "exit code 0".to_owned(),
    };
    Ok(sealed(core, in_workspace(core, kind, &line, observed, directory)?))
}

/// A receipt for a command that has just succeeded in this session's terminal, with nothing edited since.
pub fn command_of_session(core: &Core, hook: &Hook, command: &str) -> Result<EvidenceReceipt> {
    let calls = spine::select(core.store()?, &Filter::of([EventType::CallRan]).in_session(&hook.session.id), 200)?;
    let fingerprint = tools::shell(command).fingerprint();
    let is_it =
        |call: &&spine::Event| call.details["fingerprint"].as_str().is_some_and(|start| fingerprint.starts_with(start));
    let records = hook.journal()?.calls(&hook.session.id, 200)?;
    let is_fresh = |call: &&spine::Event| records.iter().all(|record| !record.edited || record.at <= call.at);
    match calls.iter().find(is_it).filter(|call| call.details["failed"] == false).filter(is_fresh) {
        Some(_) => Ok(sealed(
            core,
            in_workspace(core, Kind::Command, command, "succeeded".to_owned(), hook.session.directory())?,
        )),
        None => Err(problem(
            "that command has not succeeded in this session since the last edit",
            "Run it in the terminal without other arguments, then give it here exactly as it ran.",
        )),
    }
}

/// The newest test receipt that still holds. They are made as tests run, so this only finds it.
pub fn latest_test(core: &Core) -> Result<EvidenceReceipt> {
    let current = super::list(core, Some(Status::Current), 200)?;
    current.into_iter().find(|receipt| receipt.kind == Kind::Test).ok_or_else(|| {
        let hint = "Run the tests in the terminal. A run that passes at least one and fails none leaves a receipt.";
        problem("no passing test run has been seen since the files last changed", hint)
    })
}

/// Leaves a receipt for a finished call that passed tests, and says whether it did. A failing run stales the last one.
pub fn test_run(transaction: &Connection, core: &Core, hook: &Hook, finished: &Finished<'_>) -> Result<bool> {
    // The files of a container or another machine cannot be seen, so nothing would ever stale the receipt.
    if !matches!(finished.tool.action, Action::Shell(_)) || !hook.world.is_live() {
        return Ok(false);
    }
    let (call, outcome) = hook.review(finished);
    let Some(tests) = outcome.tests else { return Ok(false) };
    let steps = &call.reading.steps;
    let Some(runner) = steps.iter().position(|step| Purpose::of(step) == Some(Purpose::Test)) else { return Ok(false) };
    if !steps[runner].machine.is_this() && steps[runner].directories.is_empty() {
        return Ok(false);
    }
    let directory = steps[runner].directories.first().map_or(hook.session.directory(), |directory| directory);
    let receipt = in_workspace(core, Kind::Test, &steps[runner].command_line(), describe(tests), directory)?;
    if tests.failed > 0 {
        super::stale(transaction, core, receipt.predecessors(transaction)?)?;
    }
    let workplace = hook.workplace();
    let is_later_edit = |index: usize| {
        !call.reading.lineage(index).any(|step| Purpose::of(&steps[step]) == Some(Purpose::Test))
            && steps[index].effects.iter().any(|effect| workplace.is_edit(effect))
    };
    let is_proof = tests.is_green()
        && outcome.ending_of(&call.reading, Purpose::Test) == Some(Ending::Succeeded)
        && !(runner..steps.len()).any(is_later_edit);
    if is_proof {
        sealed(core, receipt).insert(transaction, core, &hook.session.id)?;
    }
    Ok(is_proof)
}
