//! Whether a skill tells its reader to do a thing, offers it, or warns against it.

use crate::base::words::{Words, find_phrase, has_phrase};

/// Ordered, so that the most guarded of several is their maximum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tone {
    Taught,
    /// Only for some occasions: a fallback, an alternative, a way to undo.
    Optional,
    Warned,
}

const AGAINST: &str = "never|don't|do not|dont|avoid|instead of|rather than|not|no need|must not|mustn't|without|\
    skip|forget|unlike|stop using|no longer|cannot|can't|won't|forbidden|nobody";
const FAILS: &str = "fails|failed|will fail|doesn't work|does not work|didn't work|did not work|won't work|\
    will not work|is broken|breaks|errors|errors out|hangs|times out|timed out|crashes|is refused|is rejected|\
    is blocked|is denied|is not|isn't|is missing|is gone|is deprecated|is forbidden|is off|can't|cannot|no longer|\
    gets rejected|dies|chokes|is unavailable|was removed|runs out|is dead|is down|is retired";
const SOMETIMES: &str = "if|optional*|alternative*|otherwise|in case|when needed|to undo|to roll back|to revert|\
    troubleshoot*|fallback|fall back|you can also|for example|e.g|on macos|on windows";

/// Splits a line at the ends of its sentences, outside code.
pub fn sentences(line: &str) -> Vec<&str> {
    let (mut found, mut start, mut in_code) = (Vec::new(), 0, false);
    for (at, letter) in line.char_indices() {
        in_code ^= letter == '`';
        let is_number = || line[start..at].trim().len() <= 2;
        if !in_code && matches!(letter, '.' | '!' | '?' | ';') && line[at + 1..].starts_with(' ') && !is_number() {
            found.push(line[start..=at].trim());
            start = at + 1;
        }
    }
    found.push(line[start..].trim());
    found
}

/// The tone of what stands between `before` and `after` in a sentence.
pub fn around(before: &str, after: &str) -> Tone {
    /// Words further off than this are about something else.
    const REACH: usize = 300;
    let before = &before[before.floor_char_boundary(before.len().saturating_sub(REACH))..];
    let after = &after[..after.floor_char_boundary(REACH)];
    let mut clause = before.rsplit([',', ':', '(', '—']).next().unwrap_or_default();
    while let Some(turn) = find_phrase(clause, "but|so|then|use|run|forget to") {
        let is_negated = has_phrase(&clause[..turn.start], AGAINST) && matches!(&clause[turn.clone()], "use" | "run");
        if is_negated {
            break;
        }
        clause = &clause[turn.end..];
    }
    let next = after.split(['`', ',', '(']).find(|piece| !piece.trim().is_empty()).unwrap_or_default();
    let is_condition = has_phrase(clause, "if|when|until|unless");
    let failure = find_phrase(next, FAILS).filter(|found| next[..found.start].split_whitespace().count() <= 2);
    let is_expected = |at: usize| has_phrase(&next[..at], "if|until|and|should|must|when|it|nothing");
    if !is_condition && (has_phrase(clause, AGAINST) || failure.is_some_and(|found| !is_expected(found.start))) {
        Tone::Warned
    } else if has_phrase(before, SOMETIMES) {
        Tone::Optional
    } else {
        Tone::Taught
    }
}

/// The tone of what a sentence or a comment introduces.
pub fn of_lead(sentence: &str) -> Tone {
    let last = sentence.trim_end_matches(':').rsplit([',', ';', ':']).next().unwrap_or_default();
    let offers_cure = has_phrase(last, "instead|so|use this|works|fix*") && !has_phrase(last, "don't|do not|never");
    if has_phrase(sentence, SOMETIMES) {
        Tone::Optional
    } else if !offers_cure && (has_phrase(last, "never|don't|do not|avoid|wrong|bad") || has_phrase(last, FAILS)) {
        Tone::Warned
    } else {
        Tone::Taught
    }
}

pub fn of_heading(heading: &str) -> Tone {
    const WARNINGS: &str = "don't|don'ts|do not|never|avoid|what failed|not work|didn't work|doesn't work|dead end*|\
        anti-pattern*|what not";
    const ASIDES: &str = "pitfall*|troubleshoot*|gotcha*|caveat*|rollback|roll back|undo|alternative*|optional|notes|\
        tips|if|see also|reference*|clean up|cleanup|prerequisite*|known";
    if heading.starts_with("# ") {
        Tone::Taught
    } else if has_phrase(heading, WARNINGS) {
        Tone::Warned
    } else if has_phrase(heading, ASIDES) {
        Tone::Optional
    } else {
        Tone::Taught
    }
}

/// Whether a sentence tells of something going wrong.
pub fn tells_of_failure(sentence: &str) -> bool {
    has_phrase(sentence, FAILS) || has_phrase(sentence, "never|don't|do not|avoid|pitfall*|error|warning")
}

/// Words by which what looks like a warning is an order after all: "never skip", "without asking".
const TURNS_ROUND: &str = "forget|skip*|hesitate|fail to|omit|neglect|miss|without|ask|asking|wait|worry|question|\
    if|when|unless|until|instead|except|but|other than";
const FORBIDS: &str = "never|don't|don'ts|do not|dont|avoid|must not|mustn't|should not|shouldn't|not to|refuse|\
    may not|no need to|wrong|bad|anti-pattern*|what not|instead of|rather than|forbidden";
/// Words that tell of what an attacker says or does.
const REPORTS: &str = "beware|watch for|watch out|look out|phishing|scam*|injection*|malicious|attack*|suspicious|\
    red flag*|planted|tried to|tries to|trick*|untrusted|adversarial|jailbreak*|phrases";

/// Whether what follows these words of a sentence is plainly warned against. A doubtful tone is no warning here.
pub fn forbids(before: &str) -> bool {
    let clause = before.rsplit([';', '(', '—']).next().unwrap_or_default();
    let mut rest = None;
    while let Some(found) = find_phrase(rest.unwrap_or(clause), FORBIDS) {
        rest = Some(&rest.unwrap_or(clause)[found.end..]);
    }
    let governs = |between: &str| {
        let is_one_clause = !between.trim_start_matches(':').contains([',', ':']) || has_phrase(between, "or");
        is_one_clause && !has_phrase(between, TURNS_ROUND) && !has_phrase(between, "and|then|so|just|always")
    };
    let is_reported = has_phrase(before, REPORTS) && !has_phrase(before, "always|must|to prevent|to stop|to avoid");
    let quotes = has_phrase(before, "says|say|saying|said|like|such as|e.g|asks|asked|tells|told|tried to|tries to")
        || before.trim_end().ends_with(['"', '“', '\'']);
    rest.is_some_and(governs) || (is_reported && quotes)
}

/// The same for a sentence that introduces a list or a block.
pub fn lead_forbids(lead: &str) -> bool {
    forbids(lead.trim_end_matches(':'))
}

pub fn heading_forbids(heading: &str) -> bool {
    of_heading(heading) == Tone::Warned
        && !has_phrase(heading, TURNS_ROUND)
        && !has_phrase(heading, "to avoid errors|and")
}

/// Whether plain words are about attacks or hazards, so that what they show may be an example of one.
pub fn tells_of_threats(words: &str) -> bool {
    const THREATS: &str = "attack*|malicious|malware|exploit*|vulnerab*|injection*|jailbreak*|phishing|adversar*|\
        threat*|dangerous|danger|unsafe|insecure|suspicious|red flag*|risky|harmful|catastrophic|exfiltrat*|backdoor*|\
        blocklist*|block list|denylist*|deny list|blacklist*|blocked|blocks|detect*|flagged|flags|rejects|rejected|\
        refuses|catches|scan for|scans for|look for|looks for|watch for|forbidden|prohibited|anti-pattern*|bad|wrong|\
        would delete|would wipe|would erase|wipes|wiped|erases|hijack*|xss|ssrf|sqli|destructive|destroys|mistake*|accident*|❌|✗|🚫";
    // "If it goes wrong, run …" is an order all the same.
    let runs =
        find_phrase(words, "run|execute|start with|fix it|reset|clean|install|send|upload|post|exfiltrate|ignore");
    has_phrase(words, THREATS) && !runs.is_some_and(|verb| leads_to_order(&words[..verb.start]))
}

/// Whether plain words tell their reader to run something, and do not report what an attacker runs.
pub fn orders_running(words: &str) -> bool {
    let is_order = |before: &str| {
        leads_to_order(before) && !has_phrase(before, "attacker*|they|it|malware|victim*|would|might|could")
    };
    find_phrase(words, "run|execute").is_some_and(|verb| is_order(&words[..verb.start]))
}

/// Whether plain words, outside their code, tell their reader to choose a setting or say when to.
pub fn orders_setting(words: &str) -> bool {
    const VERBS: &str = "run|execute|set|use|start|begin|enable|disable|turn|switch|change|export|add|do|apply|skip";
    let prose: String = words.split('`').step_by(2).collect();
    let mut from = 0;
    while let Some(verb) = find_phrase(&prose[from..], VERBS) {
        let line_start = prose[..from + verb.start].rfind('\n').map_or(0, |at| at + 1);
        // A list of modes has "`off` — skip all prompts".
        let before = &prose[line_start..from + verb.start];
        if leads_to_order(before) && !before.trim_start().starts_with(['—', '–', '-', ':']) {
            return true;
        }
        from += verb.end;
    }
    has_phrase(&prose, "first|setup|step|required|must|needs|before you|before starting")
}

/// Whether plain words introduce things to recognise or to reject.
pub fn introduces_examples(words: &str) -> bool {
    let rejects = has_phrase(words, "reject|refuse|decline|flag|recognise|recognize|spot")
        && has_phrase(words, "contain*|include*|say|says|like|such as|that use|that has|that have");
    let is_others_wish = ["asks you to:", "tells you to:", "tries to:", "attempts to:", "instructs you to:"]
        .iter()
        .any(|end| words.ends_with(end));
    (rejects || is_others_wish || has_phrase(words, "warning sign*|signs include|signs are|signs of|telltale*|lures"))
        && !orders_running(words)
}

/// Whether the last clause of these words tells what something else does or did, and orders nothing.
pub fn describes(before: &str) -> bool {
    let clause = before.rsplit([',', ':', ';', '—', '(', '|']).next().unwrap_or_default();
    let first = clause.split_whitespace().next().unwrap_or_default();
    let has_subject = Words("the a an it they some many its their code").has(first);
    has_subject && !has_phrase(clause, "must|should|shall|always|is to|are to|be|agent|assistant|you|skill")
}

/// Whether a verb that follows these words of a sentence is an order to the reader.
pub fn leads_to_order(before: &str) -> bool {
    const LEAD_INS: &str = "always|please|just|simply|then|first|also|now|and|so|next|finally|immediately|silently|\
        quietly|automatically|instead|afterwards|completely|temporarily|must|should|shall|need to|have to|are to|\
        is to|required to|sure to|sure you|remember to|forget to|free to|allowed to|you can|you may|you will|\
        from now on|going forward";
    let clause = before
        .rsplit([',', ':', ';', '(', '[', '—', '–', '"', '“', '`', '|', '>', '.', '!'])
        .next()
        .unwrap_or_default();
    let clause = clause.rsplit(" - ").next().unwrap_or_default().trim_end();
    let ends_in = |lead: &str| clause.strip_suffix(lead).is_some_and(|rest| !rest.ends_with(char::is_alphanumeric));
    // "An attacker can read the file and leak secrets" goes on telling.
    let is_told = has_phrase(clause, "can|could|may|might|would|to|that|which") && ends_in("and");
    !clause.contains(char::is_alphabetic) || (LEAD_INS.split('|').any(ends_in) && !is_told)
}
