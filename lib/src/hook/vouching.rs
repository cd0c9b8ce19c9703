//! Where each guard has a hook of its own, how one that would ask about a plugin hears that a trial has cleared it.
//!
//! It hands the event to the program that Hermes is set up to run for `safehouse`. Any failure leaves the ask standing.

use std::io::Write;
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Context, Result};

use super::lineup::Lineup;
use super::panel::{self, Opinion};
use super::{EventKind, Hook};
use crate::host::hermes::installation::entries;
use crate::host::hermes::{Profile, config, wire};
use crate::model::{GuardName, Program};
use crate::reading;

/// The only argument of the program that is asked.
pub(crate) const QUESTION: &str = "--vouch";
const YES: &str = "cleared";

/// Drops the asks that a trial answers. It starts nothing unless there is such an ask.
pub(super) fn defer_to_trials(hook: &Hook, event: &[u8], opinions: &mut [Opinion]) {
    let mut reasons = opinions.iter().flat_map(|opinion| &opinion.decision.reasons);
    if reasons.any(|reason| reason.is_lifted_by_trial) && ask(&hook.profile, event).unwrap_or(false) {
        panel::lift_asks_about_plugins(opinions);
    }
}

fn ask(profile: &Profile, event: &[u8]) -> Result<bool> {
    let document = config::parse(profile, &config::read(profile)?)?;
    let entries = entries::of(&document, Program::Guard(GuardName::Safehouse));
    let mut command = Command::new(entries.iter().find_map(entries::Entry::binary).context("it is not set up")?);
    command.arg(QUESTION).env("HERMES_HOME", profile.home());
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let sent = child.stdin.take().context("it has no input")?.write_all(event);
    let answer = child.wait_with_output()?;
    Ok(sent.is_ok() && answer.stdout.trim_ascii() == YES.as_bytes())
}

/// Says whether the call on stdin brings in only cleared plugins. It records nothing.
pub(crate) fn answer(lineup: Lineup) -> ExitCode {
    let worker = std::thread::Builder::new().stack_size(reading::limits::STACK).spawn(move || is_cleared(lineup));
    if worker.is_ok_and(|worker| matches!(worker.join(), Ok(Ok(true)))) {
        let _ = writeln!(std::io::stdout(), "{YES}");
    }
    ExitCode::SUCCESS
}

fn is_cleared(lineup: Lineup) -> Result<bool> {
    let profile = Profile::current();
    let members = lineup.switched_on(&profile);
    let mut hook = Hook::live(&members, profile, wire::parse(&wire::read_event(std::io::stdin().lock()))?);
    hook.is_rehearsal = true;
    let EventKind::BeforeCall(tool) = hook.event.kind.clone() else { return Ok(false) };
    hook.recall_session()?;
    let call = hook.read(&tool);
    Ok(panel::has_cleared_plugins(&panel::consult(&members, &mut hook, &call, |_| {})))
}
