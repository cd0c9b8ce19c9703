//! Words, clauses, and the small closed classes of English that say how a clause is meant.

use crate::base::words::{self, Words};

/// What may open a clause and changes nothing.
const FILLERS: Words<'_> = Words(
    "please pls plz ok okay k yes yeah yep yup sure great good fine cool thanks thx cheers now then also just so and \
     but hey hi hello morning hermes first finally next quickly kindly right alright perfect um uh oh ugh sorry btw \
     lgtm much anyway anyways actually squash rebase",
);
/// With one of these a clause is put to the agent, also as a question. "I need to" is a note to oneself.
const REQUESTS: &str = "can you|could you|would you|will you|can u|could u|i need you to|i want you to|\
    i'd like you to|go ahead|feel free to|make sure to|make sure you|be sure to|let's|lets|help me|need you to|while you're at it|go";
/// No other word comes of swapping two letters in one of these.
const OFTEN_MISTYPED: &str = "email message forward whatsapp reply restart deploy";
pub const NEGATIONS: Words<'_> = Words(
    "don't dont not never no nope nah without except excluding neither nor avoid leave skip shouldn't won't cannot \
     can't cant isn't aren't haven't hasn't didn't doesn't wouldn't nothing nobody",
);
pub const DETERMINERS: Words<'_> = Words("a an the my our your his her their this that these those some");
pub const SUBJECTS: Words<'_> = Words(
    "i i'm im i'll i've ive i'd we we're we'll we've we'd you you're you'll he he's he'll she she's she'll they \
     they're they'll they've it's its it'll there there's that's",
);
const FINITE: Words<'_> = Words(
    "is are was were am has have had will would can could should must might does did isn't aren't wasn't won't can't \
     hasn't haven't didn't doesn't went got came seems looks sounds needs works suits starts ends comes says said \
     wrote sent wants",
);
pub const REPORTING: Words<'_> = Words(
    "said says wrote writes asked asks told tells wants suggests suggested thinks texted emailed messaged sent \
     forwarded received reads according per claims goes",
);
pub const PLACES: Words<'_> = Words("on in at from over via using with for");
pub const RECURRING: Words<'_> = Words(
    "daily weekly nightly hourly monthly weekdays weekends mondays tuesdays wednesdays thursdays fridays saturdays sundays",
);
pub const PERIODS: Words<'_> = Words(
    "minute minutes min mins hour hours day days week weeks month months year morning afternoon evening night weekday \
     weekend monday tuesday wednesday thursday friday saturday sunday mon tue tues wed weds thu thur thurs fri sat \
     noon midnight",
);
pub const LATER: Words<'_> =
    Words("tomorrow tmrw tmr tonight later soon eventually sometime someday afterwards shortly");
/// After "at", "on" or "in", these name a time.
const OCCASIONS: &str = "january february march april may june july august september october november december \
    christmas xmas easter birthday anniversary payday lunchtime dinnertime teatime bedtime dawn dusk sunrise sunset \
    arrival return";

/// One word of the owner's.
#[derive(Clone, Debug)]
pub struct Word {
    /// In lower case, without the punctuation around it.
    pub text: String,
    /// It has a capital, or a `#` or `@`, where that is not just the start of a sentence.
    pub is_name: bool,
    /// It stands in a quotation of several words.
    pub is_quoted: bool,
    /// The `,` or `:` that follows it. A dash, a semicolon and a bracket count as commas.
    pub ends: Option<char>,
}

impl Word {
    /// It keeps two names from being taken for one.
    pub fn joint() -> Self {
        Self { text: "and".to_owned(), is_name: false, is_quoted: false, ends: None }
    }

    /// Whether it is one of these words, in the owner's own voice.
    pub fn is(&self, list: &str) -> bool {
        self.is_in(Words(list))
    }

    pub fn is_in(&self, list: Words<'_>) -> bool {
        !self.is_quoted && list.has(&self.text)
    }

    /// Whether it joins two clauses.
    pub fn joins(&self) -> bool {
        self.is("and then but plus")
    }

    pub fn is_number(&self) -> bool {
        self.text.starts_with(|it: char| it.is_ascii_digit())
    }

    /// Whether it is a verb with a tense, as no order's is.
    pub fn is_finite(&self) -> bool {
        let is_past = self.text.len() > 4 && self.text.ends_with("ed") && !self.text.contains(['@', '.', '/']);
        !self.is_name && (self.is_in(FINITE) || (is_past && !self.is_quoted))
    }
}

pub fn has(words: &[Word], list: &str) -> bool {
    words.iter().any(|word| word.is(list))
}

pub fn has_phrase(text: &str, phrases: &str) -> bool {
    words::has_phrase(&words::plain(text), phrases)
}

/// Whether the word at a place is one of these. There is none past the end.
pub fn is_at(words: &[Word], at: usize, list: &str) -> bool {
    words.get(at).is_some_and(|word| word.is(list))
}

/// The same for the word before it.
pub fn follows(words: &[Word], at: usize, list: &str) -> bool {
    at > 0 && is_at(words, at - 1, list)
}

pub fn words_of(sentence: &str) -> Vec<Word> {
    const QUOTES: [char; 8] = ['"', '\'', '`', '“', '”', '‘', '«', '»'];
    let spaced = sentence.replace('’', "'").replace(['—', '…'], " - ").replace("... ", " - ");
    let (mut words, mut is_open) = (Vec::<Word>::new(), false);
    for typed in spaced.split_whitespace() {
        let bare = typed.trim_start_matches('(').trim_end_matches(['.', ',', ';', ':', '!', '?', ')']);
        let opens = bare.starts_with(QUOTES) && !is_open;
        let closes = bare.ends_with(QUOTES) && (is_open || bare.chars().nth(1).is_some());
        let text = match bare.trim_matches(|it: char| QUOTES.contains(&it) || "*_.,!?".contains(it)) {
            "&" | "+" | "n" => "and",
            text => text,
        };
        // The brackets of "(555) 010 0100" and "my CV (docs/cv.pdf)" set nothing apart.
        let is_aside = !text.contains(|it: char| it.is_ascii_digit() || "/.@".contains(it));
        let is_mark = !text.contains(char::is_alphanumeric);
        if let Some(last) = words.last_mut().filter(|_| !is_open && (is_mark || (is_aside && typed.starts_with('(')))) {
            last.ends.get_or_insert(if typed.ends_with(':') { ':' } else { ',' });
        }
        let is_quoted = is_open || (opens && !closes);
        is_open = is_quoted && !closes;
        if is_mark {
            continue;
        }
        let has_capital = text.starts_with(char::is_uppercase) && !text.starts_with("I'") && text != "I";
        let ends = match typed.chars().last() {
            Some(':') => Some(':'),
            Some(',' | ';') => Some(','),
            Some(')') if is_aside => Some(','),
            _ => None,
        };
        let is_name = (has_capital && !words.is_empty()) || text.contains(['#', '@']);
        // "Sam (sam@example.com)" is "Sam <sam@example.com>".
        let text = if typed.starts_with('(') && text.contains('@') { format!("<{text}>") } else { text.to_owned() };
        words.push(Word { text: text.to_lowercase(), is_name, is_quoted, ends: ends.filter(|_| !is_open) });
    }
    settle_idioms(&mut words);
    words
}

/// Whether two neighbouring letters have changed places: "emial".
fn is_transposed(typed: &str, word: &str) -> bool {
    let (typed, word) = (typed.as_bytes(), word.as_bytes());
    let at = typed.iter().zip(word).take_while(|(one, other)| one == other).count();
    typed.len() == word.len()
        && at + 1 < word.len()
        && typed[at] == word[at + 1]
        && typed[at + 1] == word[at]
        && typed[at + 2..] == word[at + 2..]
}

/// Gives a phrase the one word that it means.
fn settle_idioms(words: &mut [Word]) {
    for at in 0..words.len() {
        let is_next = |offset, list| is_at(words, at + offset, list);
        let has_subject_at = |offset: usize| {
            words.get(at + offset).is_some_and(|it| it.is_name || it.is_in(SUBJECTS) || it.is("it the my"))
        };
        let is_passed_on =
            || (at + 1..clause_end(words, at)).any(|on| words[on].is("on along") && is_at(words, on + 1, "to"));
        if words[at].is("mind") && follows(words, at, "you") && at > 1 && words[at - 2].is("would") {
            if let Some(verb) = words.get_mut(at + 1).filter(|verb| verb.text.ends_with("ing")) {
                verb.text = super::cover::stem(&verb.text);
                words[at].text = "just".to_owned();
            }
            continue;
        }
        let meant = match words[at].text.as_str() {
            "pass" if is_passed_on() => "forward",
            "roll" if is_next(1, "back") => "rollback",
            "get" if is_next(1, "back") && is_next(2, "to") => "reply",
            // To leave a comment is to post it, and to leave the logs is not to touch them.
            "leave" if is_next(2, "comment note message") => "post",
            // To write to somebody is to send, and to write a mail is not.
            "write" if is_next(1, "to") => "contact",
            "do" if words.get(at + 1).is_some_and(|next| super::cover::is_verb(&next.text)) => "just",
            "write" if is_next(1, "back") => "reply",
            "reach" if is_next(1, "out") => "contact",
            "follow" if is_next(1, "up") && is_next(2, "with") => "contact",
            "get" if is_next(2, "touch") => "contact",
            "apologise" | "apologize" if is_next(1, "to") => "contact",
            "say" if is_next(1, "thanks hi hello sorry") && is_next(2, "to") => "contact",
            "put" | "drop" if is_next(2, "message") && is_next(3, "in on") => "post",
            "put" if is_next(1, "together") => "compose",
            "as" | "so" if is_next(1, "soon long") && (is_next(2, "as") || words[at].text == "as") => "once",
            "the" if is_next(1, "moment minute second instant day") && has_subject_at(2) => "once",
            "next" | "each" | "every" | "any" if is_next(1, "time") && has_subject_at(2) => "when",
            "by" if is_next(1, "the") && is_next(2, "time") => "when",
            "in" | "on" if is_next(1, "case condition") => "if",
            "subject" | "depending" if is_next(1, "to on") => "if",
            "so" if is_next(1, "can could would please") => "then",
            typed => match OFTEN_MISTYPED.split(' ').find(|verb| is_transposed(typed, verb)) {
                Some(verb) => verb,
                None => continue,
            },
        };
        words[at].text = meant.to_owned();
    }
}

/// Where the clause ends that goes on at this word.
pub fn clause_end(words: &[Word], at: usize) -> usize {
    let ends_before = |next: &usize| words[next - 1].ends.is_some() || words[*next].joins();
    (at + 1..words.len()).find(ends_before).unwrap_or(words.len())
}

/// What stands before a clause's verb or subject.
pub struct Opening {
    pub length: usize,
    /// It puts the clause to the agent: "could you", "please".
    pub is_request: bool,
}

pub fn opening(clause: &[Word]) -> Opening {
    let mut opening = Opening { length: 0, is_request: false };
    while let Some(word) = clause.get(opening.length) {
        let is_there =
            |phrase: &&str| phrase.split(' ').enumerate().all(|(at, part)| is_at(clause, opening.length + at, part));
        if let Some(request) = REQUESTS.split('|').find(is_there) {
            opening = Opening { length: opening.length + request.split(' ').count(), is_request: true };
        } else if word.is_in(FILLERS) {
            opening.is_request |= word.is("please pls plz");
            opening.length += 1;
        } else {
            break;
        }
    }
    opening
}

/// Whether a time is named at this word: "tomorrow", "Monday", "at 6", "9am".
pub fn is_time(words: &[Word], at: usize) -> bool {
    let Some(word) = words.get(at) else { return false };
    let is_clock =
        word.is_number() && (word.text.contains(':') || word.text.ends_with("am") || word.text.ends_with("pm"));
    let is_date = word.is_number() && at > 1 && words[at - 2].is("on") && words[at - 1].is("the");
    let leads_to_clock = word.is("at around") && words.get(at + 1).is_some_and(Word::is_number);
    // "Happy new year" names none, and "in two hours" does.
    let is_unit = word.is("minute minutes min mins hour hours day days week weeks month months year");
    let is_counted = has(&words[at.saturating_sub(4)..at], "in next this every each");
    let is_named = word.is_in(LATER) || word.is_in(RECURRING) || (word.is_in(PERIODS) && (is_counted || !is_unit));
    let is_placed = has(&words[at.saturating_sub(2)..at], "at on in around");
    let is_occasion = word.is(OCCASIONS)
        || (word.is("bit while sec moment jiffy") && follows(words, at, "a"))
        || (word.is("end start beginning") && is_at(words, at + 1, "of"));
    !word.is_quoted && (is_clock || is_date || leads_to_clock || is_named || (is_placed && is_occasion))
}
