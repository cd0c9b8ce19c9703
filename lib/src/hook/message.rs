//! The wording of directives: why the call stops, and then how it can go on.

use super::ToolCall;
use crate::base::text;
use crate::journal::requests::{Request, RequestId};
use crate::model::account::{self, Statement};
use crate::model::{Directive, GuardName, Objection, Reason, Retry, Verdict, chat};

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
    let why = account::for_host(&gravest().map(Objection::statement).collect::<Vec<_>>(), verdict);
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

/// `allow` is that command as the owner would type it.
pub fn waiting(request: &Request, statements: &[Statement], allow: &str) -> Directive {
    let (why, id) = (account::for_host(statements, Verdict::Ask), request.id);
    let meanwhile = if request.card.is_some() { "; block the card" } else { "" };
    Directive::block(&format!(
        "{why} The call did not run: it waits for the owner as request {id} (they can send `{allow} {id}`). Do not try \
         another way{meanwhile}."
    ))
}

/// Hermes' box shows our message and the tool's name, but not the call.
pub fn prompt(request: &Request, statements: &[Statement], tool: &ToolCall, directory: &str, allow: &str) -> Directive {
    let mut lines = vec![account::for_host(statements, Verdict::Ask)];
    lines.push(format!("{} (request {})", chat::code(&tool.summary()), request.id));
    lines.extend(request.offer(allow));
    // Hermes remembers "always" by this key, so it names the one call and these reasons.
    let mut covered = vec![tool.fingerprint()];
    let stored: Vec<&str> = statements.iter().map(|statement| statement.message.as_str()).collect();
    covered.extend([stored.join(" "), directory.to_owned()]);
    let guard = statements.first().map_or(GuardName::Promise, |statement| statement.guard);
    Directive::approve(&lines.join("\n"), format!("{guard}:{}", text::fingerprint(covered.iter().map(String::as_str))))
}
