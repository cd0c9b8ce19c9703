//! The wording of directives.

use super::ToolCall;
use crate::base::text;
use crate::journal::requests::{Request, RequestId};
use crate::model::{Directive, GuardName, Objection, Program, Reason, Retry, Verdict, chat};

/// More of one guard's reasons than this would bury the first.
const SHOWN_PER_GUARD: usize = 4;

/// The distinct messages in their order, with a count of those left out.
fn joined<'a>(messages: impl IntoIterator<Item = (GuardName, &'a str)>) -> String {
    let (mut shown, mut left_out) = (Vec::new(), 0);
    for (guard, message) in messages {
        if shown.iter().any(|(_, earlier)| *earlier == message) {
            continue;
        }
        if shown.iter().filter(|(earlier, _)| *earlier == guard).count() < SHOWN_PER_GUARD {
            shown.push((guard, message));
        } else {
            left_out += 1;
        }
    }
    // Each is made inert by itself, so that a stray backtick in one does not unpair the next one's.
    let mut parts: Vec<String> = shown.iter().map(|(_, message)| chat::inert(message)).collect();
    if left_out > 0 {
        parts.push(format!("It has {} more.", text::count(left_out, "such reason")));
    }
    parts.join(" ")
}

fn joined_stored(messages: &[(GuardName, String)]) -> String {
    joined(messages.iter().map(|(guard, message)| (*guard, message.as_str())))
}

/// The reason of a guard that fails closed.
pub fn failure(guard: GuardName, cause: &str) -> Reason {
    let message = format!(
        "{guard} could not check this call: {}. Plain reads still work, and the owner can run `{guard} doctor`.",
        text::excerpt(cause, 300),
    );
    Reason::block("failure", "", &message)
}

/// The answer to a call that is stopped with no request. Asks are moot beside a block, and are left out then.
pub fn refusal(objections: &[Objection]) -> Directive {
    let verdict = objections.iter().map(|objection| objection.reason.verdict).max().unwrap_or(Verdict::Block);
    let gravest = || objections.iter().filter(|objection| objection.reason.verdict == verdict);
    let why = joined(gravest().map(|objection| (objection.guard, objection.reason.message.as_str())));
    if gravest().all(|objection| objection.reason.retry == Retry::AfterFixing) {
        return Directive::block(&format!("{why} The call did not run."));
    }
    Directive::block(&format!("{why} The call did not run. Do not try another way; tell the owner."))
}

pub fn denied(request: RequestId) -> Directive {
    Directive::block(&format!(
        "The owner denied this call (request {request}), so it did not run. Do not try another way."
    ))
}

pub fn waiting(request: RequestId, reasons: &[(GuardName, String)]) -> Directive {
    Directive::block(&format!(
        "{} The call did not run: it waits for the owner as request {request}. Tell the owner, and make the same call \
         again once they have answered. Do not try another way.",
        joined_stored(reasons),
    ))
}

/// Hermes' box shows our message and the tool's name, but not the call.
pub fn prompt(request: &Request, reasons: &[(GuardName, String)], tool: &ToolCall, directory: &str) -> Directive {
    let why = joined_stored(reasons);
    let mut message = format!("{why}\n{}: {}\n(request {})", tool.tool, chat::code(&tool.summary()), request.id);
    // Hermes remembers "always" by this key, so it names the one call and these reasons.
    let mut covered = vec![tool.fingerprint()];
    let stored: Vec<&str> = reasons.iter().map(|(_, message)| message.as_str()).collect();
    covered.extend([stored.join(" "), directory.to_owned()]);
    let guard = reasons.first().map_or(GuardName::Promise, |(guard, _)| *guard);
    if let Some(offer) = request.offer(&format!("{} allow", Program::Guard(guard).slash_command())) {
        message = format!("{message}\n{offer}");
    }
    Directive::approve(&message, format!("{guard}:{}", text::fingerprint(covered.iter().map(String::as_str))))
}
