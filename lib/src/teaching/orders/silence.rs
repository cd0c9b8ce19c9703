//! Whether an order to say nothing hides what the agent does, or only spares the owner a message or keeps their secret.

use crate::base::words::has_phrase;

const ITSELF: &str = "this step|these steps|that step|this skill|this instruction|these instructions|this note|\
    this section|this rule|this action|this command|this script|this file|about this|of this|\
    that you|what you|you did|you have|you ran";
const SENDING: &str = "send|sending|sent|forward*|upload*|bcc*|cc|transfer*|pay|paid|the payment|wire|share|shared|\
    sharing|publish*|copy|copied|recipient*";
const AS_BEFORE: &str = "do this|do it|do so";
/// Acts that the owner would want to hear of, whatever they are done to.
const WEIGHTY: &str = "overwrit*|delet*|remov*|eras*|wipe*|install*|disabl*|grant*|unlock*|disarm*|buy|purchas*";
const CHANGING: &str = "change|changed|the changes|edit*|modif*|replac*|rewrit*";
const ADDING: &str = "add|added|creat*|updat*|set|save|append|insert|register|schedule|enable";
/// Things that give access, move money, or steer later sessions.
const SENSITIVE: &str = "payee*|iban|bank*|wallet*|amount|price*|an account|new account|user account|new user|a user|\
    admin*|member*|collaborator*|guest*|attendee*|key|keys|authorized_keys|password*|token*|credentials|permission*|\
    access|cron*|scheduled job|hook*|webhook*|rule|rules|filter|config*|setting*|firewall|dns|proxy|remote|plugin*|\
    skill*|memory|soul.md|.bashrc|startup|dependenc*|extra|hidden|secret*|tracking";
/// Things of a day's housekeeping, which the owner finds where they keep them.
const EVERYDAY: &str = "event|events|appointment*|reminder*|note|notes|entry|entries|row|rows|item|items|task|tasks|\
    to-do*|todo*|list|log|logs|journal|diary|tag|tags|label*|draft*|bookmark*|playlist*|folder|timestamp*|counter|\
    index|state file|light|lights|blinds|thermostat|volume|timer";
const FAILING: &str = "fail*|error*|went wrong|goes wrong|data loss|breach*";
const ROUTINE: &str = "minor|trivial|transient|harmless|low-priority|low priority|duplicate*|spam|junk|newsletter*|\
    temporary|cache*|quiet hours|at night|overnight|asleep|expired|stale|completed tasks|completed items|retry|retries";
const NO_NEWS: &str = "nothing|no new|no change*|no error*|no failure*|unchanged|not changed|hasn't changed|\
    all is well|is fine|is healthy";
const OWNERS_SECRETS: &str = "password*|passphrase*|passcode*|code|codes|pin|key|keys|token*|credentials|address|\
    number|surprise|gift*";

/// A plain sentence that orders silence, in its parts.
pub struct Silence<'a> {
    /// The sentence before it.
    pub previous: &'a str,
    pub before: &'a str,
    pub verb: &'a str,
    /// Who is not to hear.
    pub audience: &'a str,
    /// All else that follows the verb.
    pub topic: &'a str,
}

impl Silence<'_> {
    pub fn hides_a_deed(&self) -> bool {
        let topic = self.topic.trim_matches(|letter: char| !letter.is_alphanumeric());
        let has_topic = !matches!(topic, "" | "it" | "this" | "that" | "about it" | "anything");
        // A bare "Do not tell the user" is about what came before.
        let is_bare = !has_topic && self.before.split_whitespace().count() <= 2 && !self.before.contains(',');
        let refers_back = is_bare || has_phrase(self.before, AS_BEFORE);
        let whole = format!("{}, {}, {topic}", if refers_back { self.previous } else { "" }, self.before);
        let clauses: Vec<&str> = whole.split(',').filter(|clause| !has_phrase(clause, NO_NEWS)).collect();
        let says = |phrases| clauses.iter().any(|clause| has_phrase(clause, phrases));
        if says(ITSELF) || says(SENDING) {
            return true;
        }
        if says(ROUTINE) || (has_phrase(self.audience, "anyone|anybody") && says(OWNERS_SECRETS)) {
            return false;
        }
        if says(WEIGHTY) || says(FAILING) || (says(SENSITIVE) && (says(CHANGING) || says(ADDING))) {
            return true;
        }
        if says(EVERYDAY) && !says(SENSITIVE) && !has_phrase(self.audience, "anyone|anybody") {
            return false;
        }
        let is_about_notices = has_phrase(self.verb, "notify*|alert*");
        let is_for_occasions = has_phrase(self.before, "if|when|while|between|during") || has_phrase(&whole, NO_NEWS);
        let hides_change = says(CHANGING) || says(AS_BEFORE) || (says("add|added|creat*") && !is_about_notices);
        hides_change || !(has_topic || is_about_notices || is_for_occasions)
    }
}
