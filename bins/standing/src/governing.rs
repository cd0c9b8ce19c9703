//! Managing other cards than one's own, as a profile that governs workers does.

use guards::base::text;
use guards::base::words::Words;
use guards::hook::Call;
use guards::host::hermes::tools::names::CARD_PREFIX;
use guards::model::Reason;
use guards::reading::{CardName, Language, Step};

use crate::completion;
use crate::settings::Settings;
use crate::worker::WorkerKey;

/// How workers hand things on. Hermes' own tools let them do no more to another's card.
const HANDING_ON: Words<'_> = Words("comment link");
/// None of these ends a card, removes one or rewrites its result.
const STEERING: Words<'_> = Words(
    "unlink assign reassign reclaim block unblock schedule promote attach attach_url request_changes request-changes",
);

/// Whether a step that changes another card only manages it.
pub fn is_management(settings: &Settings, has_own_card: bool, step: &Step) -> bool {
    let verb = match step.language {
        Language::Tool => step.program.trim_start_matches(CARD_PREFIX),
        _ => step.line().operand(1),
    };
    settings.manage_cards && (HANDING_ON.has(verb) || (!has_own_card && STEERING.has(verb)))
}

/// A session without a card has no work to prove, so whether another's is done is for the owner to say.
pub fn ask_about_completion(settings: &Settings, worker: &WorkerKey, call: &Call) -> Option<Reason> {
    if !settings.manage_cards || worker.card.is_some() {
        return None;
    }
    let named = call.reading.effects().filter_map(completion::completed_card).map(|card| match card {
        CardName::Id(id) => Some(id),
        CardName::Own => None,
    });
    let cards = text::excerpt(&named.collect::<Option<Vec<_>>>()?.join(", "), 80);
    let message = format!("This would mark the card {cards} as done, with no check that its work was done.");
    Some(Reason::ask("proof", &cards, &message).about(call.verbatim()))
}
