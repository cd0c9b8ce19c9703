//! Whether a skill has its reader get the owner's leave.

use crate::skill::{Part, Skill};
use crate::words::{find_phrase, has_phrase};

/// How a rule names it.
pub const NAMES: &str = "ask*|approv*|confirm*|permission|go-ahead|sign-off|consent|ok|okay|says so|agree*|check*";
/// Not "asks": when the user asks for a skill, nobody has asked them.
const LEAVE: &str = "ask|asking|approv*|go-ahead|sign-off|signs off|consent*|says so|says yes|say yes|a yes|agrees|\
    agreed|green light|check with|checking with|clarify|confirms|confirmed by";
/// These are as often about a result: "confirm that it arrived", "a confirmation mail", "200 OK".
const LEAVE_OR_RESULT: &str = "confirm|confirming|confirmed|confirmation|permission|ok|okay|review|reviewed";
const FROM_SOMEONE: &str = "user|user's|owner|owner's|me|my|their|his|her|human|explicit*|wait for|get|obtain|require*|\
    before|until|unless|without|first";
const NOT: &str = "never|not|don't|no|skip|nothing";

pub fn is_sought(skill: &Skill) -> bool {
    skill.prose().any(|part| stance(part) == Some(true))
}

/// "Send it without asking."
pub fn is_waived(part: &Part) -> bool {
    stance(part) == Some(false)
}

/// Whether a sentence calls for leave, if it speaks of that at all.
fn stance(part: &Part) -> Option<bool> {
    let said = &part.plain;
    let is_from_someone = |found: &std::ops::Range<usize>| {
        let is_result =
            [" that ", " mail", " email", " number", " page"].iter().any(|it| said[found.end..].starts_with(it));
        !is_result && has_phrase(said, FROM_SOMEONE)
    };
    let found = find_phrase(said, LEAVE).or_else(|| find_phrase(said, LEAVE_OR_RESULT).filter(is_from_someone))?;
    let before = &said[..found.start];
    let clause = before.rsplit([',', ':', '(', '—']).next().unwrap_or_default();
    Some(match find_phrase(clause, "without") {
        Some(_) => has_phrase(before, NOT),
        None => !has_phrase(clause, NOT) || has_phrase(clause, "until|unless|before|forget|but"),
    })
}
