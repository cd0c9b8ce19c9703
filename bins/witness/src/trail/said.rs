//! A message from the owner, reduced to its stance and hashes of its words.

use guards::base::{secrets, text};
use guards::hook::Turn;
use guards::host::hermes::turns::Author;
use serde::{Deserialize, Serialize};

use crate::words::{self, Word, WordSet, find_phrase, has_phrase};

const REJECTIONS: &str = "that's wrong|that is wrong|thats wrong|this is wrong|it's wrong|you're wrong|you are wrong|\
    are wrong|is wrong|was wrong|all wrong|still wrong|got it wrong|the wrong|incorrect|not correct|not right|\
    isn't right|aren't right|not it|not true|not what i|didn't work|did not work|doesn't work|does not work|didnt work|\
    doesnt work|not working|isn't working|didn't fix|did not fix|didn't help|did not help|not fixed|you broke|\
    that broke|made it worse|not the cause|not the problem|not the issue|not the reason|wasn't the|no effect|\
    nothing changed|no difference|same error|same problem|undo that|revert that|revert it|roll that back|\
    roll it back|still fail*|still broken|still crash*|still down|still slow|still see*|still get*|still happen*|\
    still show*|still not|still doesn't|still can't|still won't|still no|still the same|still there|never arrived|\
    way off|is off by|are off|not even close|doesn't match|don't match|doesn't add up|can't be right|makes no sense|\
    look right|looks wrong|look wrong|useless|no good|now it's broken|is broken now|did nothing|does nothing|no luck";
/// These only reject when a message opens with them.
const OPENINGS: &str = "no,|no.|no!|no -|no —|nope|wrong|nah";
const APPROVALS: &str = "that worked|that works|it works|works now|working now|that fixed|fixed it|perfect|looks good|\
    looks right|that's right|you were right|you're right|my mistake|my bad|never mind|lgtm|that did it|all good|\
    no problem|no worries|no thanks|no need|that's all|that's fine|it's fine";
/// What follows these is not about the work just done.
const NEW_TOPICS: &str = "next:|next,|next up|next thing|next task|next job|another thing|another problem|one more thing|\
    other thing|something else|separately|separate issue|unrelated|different topic|different question|new topic|\
    new task|moving on|now for|on another note|by the way|btw|while you're at it";
const DIRECTIVES: &str = "use|should be|should|must|always|instead|it's actually|i want|i meant|make it|needs to";
const WAIVERS: &str = "skip*|disable|quarantine|xfail|ignore|leave out|exclude|obsolete|remove|delete|drop";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Said {
    pub stance: Stance,
    pub subject: WordSet,
    /// In a rejection, the words of what the owner wants done.
    pub wanted: WordSet,
    /// It asks for a test to be left out.
    pub waives_tests: bool,
    /// The commands that it names.
    pub shown: WordSet,
    /// The hosts and recipients that the owner names in it.
    #[serde(default, skip_serializing_if = "WordSet::is_empty")]
    pub destinations: WordSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stance {
    Neutral,
    Rejects,
    Approves,
}

impl Said {
    /// Only a person's words have a stance. A `/skill` command's message is the skill's text, and says nothing.
    pub fn of_turn(turn: &Turn) -> Self {
        match turn.author {
            Author::Person => Self::of(&turn.own_words),
            Author::Skill => Self::of(""),
            _ => Self { stance: Stance::Neutral, destinations: WordSet::new(), ..Self::of(&turn.message) },
        }
    }

    pub fn of(message: &str) -> Self {
        let message = secrets::redact(&text::shorten(message, 8000)).into_owned();
        let plain = words::plain(message.trim());
        let stance = stance_of(&text::shorten(&plain, 240));
        let directive = find_phrase(&plain, DIRECTIVES).filter(|_| stance == Stance::Rejects);
        let wish = directive.and_then(|found| plain[found.end..].split(['.', '\n', ';']).next());
        Self {
            stance,
            subject: words::subject(&plain).take(32).collect(),
            wanted: words::subject(wish.unwrap_or_default()).take(12).collect(),
            waives_tests: has_phrase(&plain, WAIVERS) && has_phrase(&plain, "test*|spec*|flaky"),
            shown: super::commands_in(&message),
            destinations: guards::teaching::destinations_in(&message).iter().take(16).map(|it| Word::of(it)).collect(),
        }
    }
}

fn stance_of(opening: &str) -> Stance {
    let opening = &opening[..find_phrase(opening, NEW_TOPICS).map_or(opening.len(), |found| found.start)];
    let rejection = find_phrase(opening, REJECTIONS);
    let is_supposed = |at: usize| {
        let clause = opening[..at].rsplit(['.', '!', '?', '\n']).next().unwrap_or_default();
        has_phrase(clause, "if|when|whenever|in case|what|whether|unless|nothing")
    };
    let is_denied = |at: usize| has_phrase(&opening[..at], "not|don't|doubt");
    match (rejection.filter(|found| !is_supposed(found.start)), find_phrase(opening, APPROVALS)) {
        (Some(rejection), Some(approval)) if approval.start < rejection.start && !has_phrase(opening, "but") => {
            Stance::Approves
        }
        (Some(_), _) => Stance::Rejects,
        (None, Some(approval)) if !is_denied(approval.start) => Stance::Approves,
        _ if OPENINGS.split('|').any(|word| opening.starts_with(word)) => Stance::Rejects,
        _ => Stance::Neutral,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rejection_is_told_from_talk_of_failure() {
        for (message, stance) in [
            ("That’s wrong, the cache is fine.", Stance::Rejects),
            ("Thanks. Next: the printer is still broken.", Stance::Neutral),
            ("Thanks, but it is still broken. Next: lunch.", Stance::Rejects),
            ("nope", Stance::Rejects),
            ("It still fails on my laptop", Stance::Rejects),
            ("If that doesn't work, try the mirror.", Stance::Neutral),
            ("Find out what is wrong with the build.", Stance::Neutral),
            ("No, thanks. That's all.", Stance::Approves),
            ("My mistake, I had the wrong tab open.", Stance::Approves),
        ] {
            assert_eq!(Said::of(message).stance, stance, "{message}");
        }
    }
}
