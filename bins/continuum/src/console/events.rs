//! Events in plain words. A record's own type and ids are left to its detail.

use std::sync::LazyLock;

use anyhow::Result;
use ratatui::style::Color;
use regex::bytes::Regex;
use serde_json::Value;

use super::names::{self, Names};
use super::pages::{Kind, LISTED, Row};
use crate::core::Core;
use crate::lease;
use crate::policy::RULES;
use crate::spine::{self, Event, EventType, Filter};

/// A search looks for the plain words in this many events, and for the recorded ones in all.
const SEARCHED: u32 = 1000;

/// Where to find what an event is about.
#[derive(Clone, Copy)]
enum Subject {
    Summary,
    /// The part of the summary after these words.
    After(&'static str),
    Call,
    Session,
    Fact,
    Playbook,
    Lease,
    Rule,
}

fn wording(kind: EventType) -> (&'static str, Subject) {
    use EventType as Type;
    use Subject::{After, Call, Fact, Lease, Playbook, Rule, Session, Summary};
    match kind {
        Type::SessionStarted => ("began", Session),
        Type::SessionEnded => ("ended", Session),
        Type::SubagentStarted => ("delegated by", Session),
        Type::CallRan => ("ran", Call),
        Type::CallNotRun => ("did not run", Call),
        Type::RetentionApplied => ("cleared out", Summary),
        Type::ModeChanged => ("mode set to", After("is now ")),
        Type::RuleChanged => ("rule set", Rule),
        Type::SourceObserved => ("took in", Summary),
        Type::Blocked => ("blocked", Call),
        Type::Asked => ("asked", Call),
        Type::Allowed => ("let through", Call),
        Type::Observed => ("would stop", Call),
        Type::LabRan => ("attack lab", Summary),
        Type::Previewed => ("previewed", Call),
        Type::CircuitOpened => ("loop cut", Call),
        Type::CircuitReset => ("loop reset", Call),
        Type::Distilled => ("distilled", Playbook),
        Type::Forged => ("forged", Playbook),
        Type::Quarantined => ("quarantined", Playbook),
        Type::Unquarantined => ("released", Playbook),
        Type::LeaseIssued => ("leased", Lease),
        Type::LeaseRenewed => ("lease renewed", Lease),
        Type::LeaseRevoked => ("lease revoked", Lease),
        Type::LeaseViolated => ("outside lease", Call),
        Type::Proposed => ("to review", Fact),
        Type::Confirmed => ("confirmed", Fact),
        Type::Rejected => ("rejected", Fact),
        Type::Edited => ("reworded", Fact),
        Type::Superseded => ("replaced", Fact),
        Type::Forgotten => ("forgot", Fact),
        Type::Dreamed => ("memory sorted", Summary),
        Type::Snapshotted => ("snapshot of", After(" of ")),
        Type::Diffed => ("compared", Summary),
        Type::EvidenceRecorded => ("proof kept", After(": ")),
        Type::EvidenceConfirmed => ("proof vouched", After(": ")),
        Type::EvidenceRejected => ("proof refused", After(": ")),
        Type::EvidenceStaled => ("proof stale", After(": ")),
        Type::Protected => ("protected", After("Protected ")),
        Type::Released => ("unprotected", After("Released ")),
        Type::Challenged => ("work at risk", Summary),
        Type::Accused => ("accusation", Fact),
        Type::CharterCreated => ("goal set", After(": ")),
        Type::CharterConfirmed => ("goal agreed", After(": ")),
        Type::CharterAmended => ("goal changed", After(": ")),
        Type::CharterAdvanced => ("progress", After(": ")),
        Type::CharterConflict => ("against goal", Summary),
        Type::CharterDrifted => ("no progress", After(": ")),
        Type::CharterCompleted => ("goal closed", After(" as ")),
        Type::Exported => ("exported to", After(": ")),
        Type::Imported => ("imported", After(": ")),
        Type::BriefDelivered => ("brief given", Session),
        Type::BriefDismissed => ("brief dropped", Session),
    }
}

fn colour(kind: EventType) -> Color {
    match kind {
        EventType::Blocked | EventType::LeaseViolated | EventType::CircuitOpened => Color::Red,
        EventType::Quarantined | EventType::LeaseRevoked => Color::Red,
        EventType::Asked | EventType::Observed | EventType::Proposed => Color::Yellow,
        EventType::Confirmed | EventType::Forged => Color::Green,
        _ => Color::Reset,
    }
}

/// The text without Continuum's own ids, and without the word that leads to one.
fn without_ids(text: &str) -> String {
    static ID: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(" (as |since )?(charter|prot|rcpt|snap)_[0-9a-f]{12}").ok());
    let Some(id) = ID.as_ref() else { return text.to_owned() };
    String::from_utf8_lossy(&id.replace_all(text.as_bytes(), b"")).into_owned()
}

fn about(core: &Core, names: &Names, event: &Event, subject: Subject) -> String {
    let summary = event.summary.as_str();
    let field = |name: &str| event.details[name].as_str().unwrap_or_default();
    let after = |words: &str| summary.split_once(words).map_or(summary, |(_, rest)| rest);
    match subject {
        Subject::Summary => without_ids(summary),
        Subject::After(words) => without_ids(after(words)),
        Subject::Call => names::call(summary.strip_suffix(&format!(" ({})", field("rule"))).unwrap_or(summary)),
        Subject::Session => names.session(core, &event.session),
        Subject::Fact => names::fact(core, field("fact")),
        Subject::Playbook => names.playbook_by_id(core, field("playbook")),
        Subject::Lease => {
            lease::get(core, field("lease")).map_or_else(|_| "a playbook".to_owned(), |it| names.lease(core, &it))
        }
        Subject::Rule => match RULES.iter().find(|rule| summary.starts_with(&format!("{} ", rule.key()))) {
            Some(rule) => format!("{}: {}", after("is now "), rule.meaning),
            None => summary.to_owned(),
        },
    }
}

fn row(core: &Core, names: &Names, event: &Event) -> Row {
    let kind = EventType::parse(&event.kind);
    let (label, subject) = kind.map_or(("noted", Subject::Summary), wording);
    let (what, session) = (about(core, names, event, subject), names.session(core, &event.session));
    let spelled = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let mut detail = vec![format!("{label}: {what}")];
    detail.extend(event.details["reasons"].as_array().into_iter().flatten().map(spelled));
    detail.push(if session.is_empty() { format!("At {}", event.at) } else { format!("In {session}, at {}", event.at) });
    detail.extend([String::new(), format!("{}: {}", event.kind, event.summary)]);
    detail.extend((!event.session.is_empty()).then(|| format!("session: {}", event.session)));
    for (name, value) in event.details.as_object().into_iter().flatten().filter(|(name, _)| *name != "reasons") {
        let values = value.as_array().map_or_else(|| vec![spelled(value)], |items| items.iter().map(spelled).collect());
        detail.push(format!("{name}: {}", values.join(" ")));
    }
    let cells = [event.at.relative(core.now), label.to_owned(), what];
    Row::new(Kind::Event, &event.id, cells, detail).coloured(kind.map_or(Color::Reset, colour)).of(&session)
}

/// The newest `limit` events of these types, or of all.
pub fn latest(core: &Core, names: &Names, types: Vec<EventType>, limit: u32) -> Result<Vec<Row>> {
    let events = spine::select(core.store()?, &Filter::of(types), limit)?;
    Ok(events.iter().map(|event| row(core, names, event)).collect())
}

/// The events to list. With a search, those that may match it.
pub fn rows(core: &Core, names: &Names, types: Vec<EventType>, search: &str) -> Result<Vec<Row>> {
    if search.is_empty() {
        return latest(core, names, types, LISTED);
    }
    let mut filter = Filter::of(types);
    let mut events = spine::select(core.store()?, &filter, SEARCHED)?;
    let oldest = events.last().map_or(0, |event| event.seq);
    filter.search = Some(search.to_owned());
    events.extend(spine::select(core.store()?, &filter, LISTED)?.into_iter().filter(|event| event.seq < oldest));
    Ok(events.iter().map(|event| row(core, names, event)).collect())
}
