//! Skills that the agent brings in from outside. This is the one place where witness asks.
//!
//! One that is on the disk already is graded before the call. Witness fetches nothing, so any other is graded as it
//! arrives, and a D waits in quarantine until the owner lets the agent load it.

mod arrivals;
mod installs;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use guards::base::text::{excerpt, shorten};
use guards::hook::{Call, Hook};
use guards::model::{Account, Act, Action, Fate, GuardName, Reason, Verdict};
use serde::{Deserialize, Serialize};

pub use self::arrivals::receive;
use crate::grading::{self, Assessment, RaisedSignal};
use crate::records::{Records, notes, versions};
use crate::skill::{self, Skill};
use crate::standards::Standards;
use crate::vault::{self, Vault};
use crate::{pending, release, words, writes};

const RULE: &str = "outside-skill";

/// A skill that the owner is to be asked about.
pub struct Question {
    pub reason: Reason,
    /// The ids of the findings that a yes accepts.
    findings: Vec<String>,
}

/// What the event after a call needs to know of the time before it.
#[derive(Default, Serialize, Deserialize)]
pub struct Memo {
    /// The stamp of each skill's folder.
    stamps: BTreeMap<String, String>,
    /// If the call ran, the owner has accepted these findings.
    pub accepted: Vec<String>,
}

/// The skill that a call reads from, if it came from outside and has not been cleared.
fn uncleared(hook: &Hook, call: &Call) -> Option<String> {
    let Action::ViewSkill(skill) = &call.tool.action else { return None };
    Vault::of(&hook.profile).uncleared_name(words::file_name(skill.name.as_deref()?))
}

pub fn questions(hook: &Hook, call: &Call) -> Result<Vec<Question>> {
    let standards = || Standards::of_profile(&hook.profile, hook.config().ok());
    if let Some(name) = uncleared(hook, call) {
        let records = Records::existing(&hook.profile)?;
        let held = held(&records, &name)?.map(|id| records.vault.quarantine(id));
        let Some(folder) = held.or_else(|| writes::find(&hook.profile, &name)) else { return Ok(Vec::new()) };
        return Ok(Vec::from_iter(examine(&on_loading(&name), &name, &folder, &standards())));
    }
    let mut questions = Vec::new();
    for folder in installs::sources(&hook.profile, call) {
        let name = skill::name_of(&folder);
        let what = format!("would install the skill {} for every later session", excerpt(&name, 30));
        questions.extend(examine(&what, &name, &folder, &standards()));
    }
    Ok(questions)
}

/// `what` follows "this call".
fn ask(what: &str, name: &str, why: &str) -> Reason {
    Reason::accounted(GuardName::Witness, Verdict::Ask, RULE, name, Account::new(what, what, why))
}

fn on_loading(name: &str) -> String {
    format!("would load the skill {}, which came from outside", excerpt(name, 30))
}

/// The id of the skill's latest version, if that is in quarantine.
fn held(records: &Records, name: &str) -> Result<Option<i64>> {
    Ok(versions::of_skill(records, name)?.first().map(|version| version.id).filter(|id| records.vault.holds(*id)))
}

fn examine(what: &str, name: &str, folder: &Path, standards: &Standards) -> Option<Question> {
    let Ok(skill) = Skill::load(folder) else {
        let reason = ask(what, name, "It could not be checked: it is over 1 MiB, or not readable as text.");
        return Some(Question { reason, findings: vec![RULE.to_owned()] });
    };
    question(what, name, folder, &grading::of_text(&Skill { name: name.to_owned(), ..skill }, standards))
}

fn question(what: &str, name: &str, folder: &Path, assessment: &Assessment) -> Option<Question> {
    let worst = assessment.condemning().next()?;
    // The model reads this too, so the skill's own words are left out.
    let fault = worst.evidence.split(": \"").next().unwrap_or_default();
    let why = format!("It failed its check at {}: {}.", shorten(&worst.place(), 30), shorten(fault, 85));
    let reason = ask(what, name, &why).about(Act::Verbatim(vault::digest(folder)));
    Some(Question { reason, findings: assessment.condemning().map(RaisedSignal::id).collect() })
}

pub fn before_call(hook: &Hook, call: &Call, questions: &[Question], fate: Fate) -> Result<()> {
    // No event follows a yes at Hermes' own prompt. But then the call runs, which otherwise it does not.
    let is_accepted = matches!(fate, Fate::Granted | Fate::Asked);
    let accepted = questions.iter().filter(|_| is_accepted).flat_map(|it| it.findings.clone()).collect();
    match uncleared(hook, call) {
        Some(name) if fate == Fate::Granted => clear(hook, &Records::open(&hook.profile)?, &name).map(drop),
        Some(_) => pending::put_memo(hook, &call.tool, &Memo { accepted, ..Memo::default() }),
        None if installs::may_bring_skills(&hook.profile, call) => {
            pending::put_memo(hook, &call.tool, &Memo { stamps: arrivals::stamps(&hook.profile), accepted })
        }
        None => Ok(()),
    }
}

/// Of a call that ran. Gives its memo, if it may have brought skills in.
pub fn after_call(hook: &Hook, call: &Call) -> Result<Option<Memo>> {
    let Some(name) = uncleared(hook, call) else {
        return Ok(installs::may_bring_skills(&hook.profile, call)
            .then(|| pending::take_memo(hook, &call.tool))
            .flatten());
    };
    if pending::take_memo::<Memo>(hook, &call.tool).is_none_or(|memo| memo.accepted.is_empty()) {
        return Ok(None);
    }
    let records = Records::open(&hook.profile)?;
    if clear(hook, &records, &name)? {
        let note = format!("[witness] The owner has accepted the skill '{}'. Load it again.", excerpt(&name, 64));
        records.write(|transaction| notes::put(transaction, &name, &hook.session.id, &note, false))?;
    }
    Ok(None)
}

/// Whether it had to be brought back from quarantine.
fn clear(hook: &Hook, records: &Records, name: &str) -> Result<bool> {
    let is_held = held(records, name)?.is_some();
    if is_held {
        let order = release::Order { is_forced: false, by: "the owner's yes to a request", now: hook.now };
        release::bring_back(records, &hook.profile, name, &order)?;
    }
    records.vault.clear(name).map(|()| is_held)
}
