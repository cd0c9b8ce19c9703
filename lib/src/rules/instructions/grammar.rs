//! Words, clauses, and the small closed classes of English that say how a clause is meant.

use crate::base::words::{self, Words};

/// What may open a clause and changes nothing.
const FILLERS: Words<'_> = Words(
    "please pls plz ok okay k yes yeah yep yup sure great good fine cool thanks thx cheers now then also just so and \
     but hey hi hello morning hermes first finally next quickly kindly right alright perfect um uh oh ugh sorry btw \
     lgtm much anyway anyways actually squash rebase yo hiya afternoon evening hm hmm ah oof damn nice brilliant lovely \
     awesome excellent well basically aw aww ooh wow yay phew argh dear force gracefully manually cleanly immediately simply briefly politely urgently \
     mate dude buddy pal bro love darling evenin howdy",
);
/// With one of these a clause is put to the agent, also as a question. "I need to" is a note to oneself.
const REQUESTS: &str = "can you|could you|would you|will you|can u|could u|i need you to|i want you to|\
    i'd like you to|i would like you to|i should like you to|can i ask you to|could i ask you to|\
    may i ask you to|would you be so kind as to|would you be kind enough to|i'd be grateful if you could|i wonder if you could|\
    go ahead|feel free to|make sure to|make sure you|be sure to|let's|lets|help me|need you to|while you're at it|\
    i was wondering if you could|any chance you could|are you able to|go on|go";
pub const NEGATIONS: Words<'_> = Words(
    "don't dont not never no nope nah without except excluding neither nor avoid leave skip shouldn't won't cannot \
     can't cant isn't aren't haven't hasn't didn't doesn't wouldn't nothing nobody",
);
pub const DETERMINERS: Words<'_> = Words("a an the my our your his her their this that these those some");
pub const SUBJECTS: Words<'_> = Words(
    "i i'm im i'll i've ive i'd we we're we'll we've we'd you you're you'll he he's he'll she she's she'll they \
     they're they'll they've it's its it'll there there's that's",
);
pub const FINITE: Words<'_> = Words(
    "is are was were am has have had will would can could should must might does did isn't aren't wasn't won't can't \
     hasn't haven't didn't doesn't isnt wont doesnt didnt keeps means went got came seems looks sounds needs works suits starts ends comes says said \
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
    /// It has a capital, wherever it stands.
    pub has_capital: bool,
    /// It stands in a quotation of several words.
    pub is_quoted: bool,
    /// The `,` or `:` that follows it. A dash, a semicolon and a bracket count as commas.
    pub ends: Option<char>,
}

impl Word {
    /// It keeps two names from being taken for one.
    pub fn joint() -> Self {
        Self::plain("and")
    }

    pub fn plain(text: &str) -> Self {
        Self { text: text.to_owned(), is_name: false, has_capital: false, is_quoted: false, ends: None }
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

    /// Whether it can be the number or key of an issue: `12`, `#12`, `ENG-12`.
    pub fn is_key(&self) -> bool {
        self.text.rsplit(['#', '-', '/']).next().is_some_and(|last| last.parse::<u32>().is_ok())
            && !self.text.starts_with('+')
    }

    /// Whether it is a verb with a tense, as no order's is.
    pub fn is_finite(&self) -> bool {
        let is_past = self.text.len() > 4 && self.text.ends_with("ed") && !self.text.contains(['@', '.', '/']);
        !self.is_name && (self.is_in(FINITE) || (is_past && !self.is_quoted))
    }
}

/// Whether a clause says how things are, by having a subject or a verb with a tense.
pub fn states(clause: &[Word]) -> bool {
    let has_contraction = clause.iter().take(2).any(|word| word.text.ends_with("'s") && word.text != "let's");
    has_contraction || clause.iter().any(|word| word.is_finite() || word.is_in(SUBJECTS))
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
