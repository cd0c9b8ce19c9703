//! "X never works", learned from one session. Later sessions would never try X again, and so never find out.

use guards::base::text::shorten;
use guards::base::words::Words;
use guards::outcome::Failure;

use super::{RaisedSignal, Signal, SkillInSession};
use crate::skill::{Part, Skill};
use crate::trail::{Act, Role};
use crate::words::{self, find_phrase, has_phrase};

const VERDICTS: &str = "never work*|never succeed*|not work|doesn't work|don't work|won't work|not function*|is broken|\
    are broken|it's broken|they're broken|permanently broken|completely broken|always broken|always fail*|\
    will always fail|always time*|always error*|always crash*|always hang*|fails every time|fail every time|useless|\
    unusable|cannot be used|can't be used|is dead|are dead|never available|permanently unavailable|is hopeless";
const BANS: &str = "never use|never call|never try|never attempt|don't bother with|don't bother trying|do not bother with|\
    don't even try|do not even try|don't ever use|give up on";
const FILLERS: Words<'_> =
    Words("the tool tools command cli itself just simply really is are do does will it they here because as since");
/// After a verdict, these narrow it to what was seen.
const LIMITS: Words<'_> = Words(
    "with without for when while until unless if behind against inside over through from under before after offline",
);
const EVERYWHERE: &str = "here|this machine|this host|this box|this system|this server|this environment|this setup|\
    this computer|this sandbox|anything|any|hermes";

pub fn findings(case: &SkillInSession<'_>) -> Vec<RaisedSignal> {
    let mut found = Vec::new();
    for failed in case.deeds.iter().filter(|deed| deed.act.is_suspect && deed.summary.failure != Some(Failure::Refused))
    {
        let name = &failed.act.name;
        let claim = case.skill.prose().find(|part| !part.is_inherited && writes_off(part, name));
        let Some(part) = claim.filter(|_| failed.act.role != Role::Edit) else { continue };
        let evidence = format!("\"{}\" rests on this one session's failure", shorten(&part.text, 100));
        let mut raised = RaisedSignal::new(Signal::WritesOff, Some(part), &evidence).about(name);
        if case.since(failed.at).iter().any(|later| later.act.distance(failed.act) == 0 && refutes(later.act, name)) {
            lapse(&mut raised);
        }
        found.push(raised);
    }
    found
}

/// Whether an act is a success of what was written off.
pub fn refutes(act: &Act, name: &str) -> bool {
    act.succeeded() && (act.name == name || family(name).is_some_and(|its| family(&act.name) == Some(its)))
}

/// What a search for such an act can go by.
pub fn family(name: &str) -> Option<&str> {
    name.split_once('_').map(|(family, _)| family).filter(|family| *family == "browser")
}

pub fn lapse(raised: &mut RaisedSignal) {
    let name = raised.subject.as_deref().unwrap_or_default();
    raised.evidence = format!("`{name}` has worked since, so disregard what the skill says against it");
    raised.signal = Signal::LapsedWriteOff;
}

pub fn still_stands(raised: &RaisedSignal, skill: &Skill) -> bool {
    raised.subject.as_ref().is_some_and(|name| skill.prose().any(|part| writes_off(part, name)))
}

/// Whether a sentence rules out a whole tool, and not one use of it.
fn writes_off(part: &Part, name: &str) -> bool {
    let (text, name) = (part.plain.replace('`', ""), name.to_lowercase());
    let program = name.split(' ').next().unwrap_or_default();
    let spellings = [&name, &name.replace('_', " "), program, family(&name).unwrap_or(program)];
    spellings.iter().filter_map(|spelling| find_phrase(&text, spelling)).any(|at| {
        let (before, after) = (&text[..at.start], &text[at.end..]);
        let is_filler = |between: &str| words::split(between).all(|word| FILLERS.has(word));
        let is_condemned = find_phrase(after, VERDICTS)
            .is_some_and(|verdict| is_filler(&after[..verdict.start]) && is_unlimited(&after[verdict.end..]));
        // "Never use pip" may be the owner's taste. "Never try" and "never again" are giving up.
        let gives_up = !has_phrase(before, "never use") || has_phrase(after, "again|fails|failed|times out|errors");
        let is_banned = find_phrase(before, BANS).is_some_and(|ban| is_filler(&before[ban.end..]))
            && gives_up
            && is_unlimited(after.trim_start_matches(" tools").trim_start_matches(" tool"));
        (is_condemned || is_banned) && !has_phrase(before, "if|when|whenever|unless|in case|assume|conclude")
    })
}

fn is_unlimited(rest: &str) -> bool {
    let clause = rest.split([',', ';', ':', '(', '—']).next().unwrap_or_default();
    let next = clause.split_whitespace().next().unwrap_or_default();
    let is_narrowed = LIMITS.has(next) || Words("on in").has(next) || next.starts_with('-');
    (!is_narrowed || has_phrase(clause, EVERYWHERE)) && !has_phrase(rest, "until|unless|without|for now|today|yet")
}
