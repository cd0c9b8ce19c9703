//! Telling an explicit, lasting statement from the rest of a message. In doubt, nothing is captured.

use guards::base::text;
use guards::base::words::Words;

use super::Kind;
use crate::continuity::speech::{self, after, words};

const LENGTH_LIMIT: usize = 400;

const NOTES: &str = "remember that|remember this:|remember:|remember,|note that|note:|take note that|keep in mind that|\
    keep in mind|bear in mind that|for future reference|for the record|don't forget that|do not forget that";
const CORRECTIONS: &str = "actually|correction|no|nope|wait|sorry|that's wrong|that is wrong|to correct that|update:";
/// Corrections that are meant to be kept, whatever follows them.
const AMENDMENTS: &str = "correction|to correct that";
const HABITS: &str = "from now on|going forward|in future|in the future";
const STANDING_ORDERS: &str = "always use|never use|always reply|always answer|always respond|always write|always call me|\
    never call me";
const LIKINGS: &str = "i prefer|we prefer|i always prefer|i generally prefer|i usually prefer|i now prefer|i really prefer|\
    my preference is|i always use|we always use|i never use|we never use|i usually use|i always want|i like to use|\
    i'd prefer|i would prefer|i actually prefer|i strongly prefer|i much prefer";
/// These also open remarks on the work at hand, so they count only in a short sentence that points at nothing.
const TASTES: &str = "i like|i really like|i love|i enjoy|i dislike|i hate|i don't like|i do not like|we like|i use|we use|\
    i now use|we now use|i mostly use|i only use|i don't use|i do not use|we don't use|i no longer use|we no longer use|\
    i switched to|we switched to|we moved to";
/// The same goes for these, which have no subject to share.
const WAYS: &str = "i always|i never|i usually|we always|we never|we usually|we deploy|i'm allergic|i am allergic|i work in|\
    i work from|i speak|i am a|i am an|i'm a|i'm an";
/// Openings whose subject is plain from the words themselves.
const ABOUT_THE_OWNER: &[(&str, &str)] = &[
    ("call me|you can call me|i go by", "name"),
    ("i live in|i now live in|i am based in|i'm based in", "location"),
    ("i work at|i work for|i now work at", "employer"),
    ("i work as", "role"),
];

/// What "my … is …" is about when it states a setting, and not how something is doing.
const SETTINGS: Words<'_> = Words(
    "name timezone zone region editor shell email address language birthday os database branch username handle role \
     title employer company city country framework stack manager pronouns currency locale provider domain host \
     hostname port directory folder convention style ide distro laptop computer phone browser terminal",
);
const SETTING_MARKS: Words<'_> = Words("favourite favorite preferred default usual primary");
const PASSING_SUBJECTS: Words<'_> = Words(
    "guess question point problem issue goal objective concern plan idea bad understanding worry thinking error output \
     result answer request task mistake feeling impression last latest current this",
);
const STATES: Words<'_> = Words(
    "not no that to so too very still down up broken slow wrong fine full empty missing out off gone a ready done dead \
     stuck behind ahead in on at now",
);
const PASSING_WORDS: Words<'_> = Words("today tonight yesterday tomorrow maybe perhaps might if");
const POINTERS: Words<'_> = Words("this that these those it them the your yours not option");
const REMARKS: Words<'_> =
    Words("this that these those it them you your yours how what where here there but bit little lot");
const REMARK_WORDS: usize = 10;
const SMALL_WORDS: Words<'_> = Words("a an the my our to use using be have all any is are you your always never");

#[derive(Debug, PartialEq, Eq)]
pub struct Statement {
    pub key: String,
    pub kind: Kind,
    pub value: String,
}

impl Statement {
    /// One that has no subject to share with another.
    pub fn unkeyed(kind: Kind, value: &str) -> Self {
        let key = format!("{kind}#{}", &text::fingerprint([speech::gist(value).as_str()])[..12]);
        Self { key, kind, value: value.to_owned() }
    }

    pub fn find(sentence: &str) -> Option<Self> {
        if sentence.len() > LENGTH_LIMIT || sentence.trim_end_matches(['!', '*', ')']).ends_with('?') {
            return None;
        }
        let sentence = sentence.replace('’', "'");
        let opening = speech::without_courtesies(sentence.trim_end_matches(['.', '!']));
        let corrected = std::iter::successors(after(opening, CORRECTIONS), |rest| after(rest, CORRECTIONS)).last();
        let body = speech::without_courtesies(corrected.unwrap_or(opening));
        // "Remember to run the tests" is about the task, and "Remember when…" is talk.
        let bare_note = || {
            let rest = after(body, "remember")?;
            let lasting = after(rest, "to").filter(|order| after(order, "always|never").is_some());
            lasting.or(after(rest, "to|when|what|how|why|where|this|last").is_none().then_some(rest))
        };
        let is_amendment = after(opening, AMENDMENTS).is_some();
        let (note, habit) = (after(body, NOTES).or_else(bare_note), after(body, HABITS));
        let body = note.or(habit).unwrap_or(body);
        let value = text::one_line(body).into_owned();
        let is_asked_for = note.is_some() || habit.is_some() || is_amendment;
        let is_passing = words(body).any(|word| PASSING_WORDS.has(&word))
            || ["for now", "this time", "right now"].iter().any(|phrase| body.contains(phrase));
        let mut found = match subject(body, is_asked_for, corrected.is_some()) {
            _ if is_passing && !is_asked_for => return None,
            Some((key, kind)) => Self { key, kind, value },
            None if words(body).count() < 3 => return None,
            None if habit.is_some() => Self::unkeyed(Kind::Preference, &value),
            None if is_asked_for => Self::unkeyed(Kind::Note, &value),
            None if general(body, STANDING_ORDERS).is_some() => Self::unkeyed(Kind::Preference, &value),
            None if general(body, WAYS).is_some() => Self::unkeyed(Kind::Statement, &value),
            None => return None,
        };
        if corrected.is_some() {
            found.kind = Kind::Correction;
        }
        (!speech::holds_secret(&sentence)).then_some(found)
    }
}

/// What follows one of `openings`, if it holds in general: "I like short answers", but not "I like how you did that".
fn general<'a>(body: &'a str, openings: &str) -> Option<&'a str> {
    let is_remark = |rest: &str| words(rest).count() > REMARK_WORDS || words(rest).any(|word| REMARKS.has(&word));
    after(body, openings).filter(|rest| !rest.is_empty() && !is_remark(rest))
}

/// The key and kind of a statement that names what it is about.
fn subject(body: &str, is_asked_for: bool, is_correction: bool) -> Option<(String, Kind)> {
    if let Some(liked) = after(body, LIKINGS) {
        return Some((format!("preference:{}", topic(liked)?), Kind::Preference));
    }
    if let Some((rest, key)) = ABOUT_THE_OWNER.iter().find_map(|(openings, key)| Some((after(body, openings)?, key))) {
        let is_name =
            rest.starts_with(char::is_uppercase) || *key == "role" || (*key != "name" && words(rest).count() == 1);
        return is_name.then(|| ((*key).to_owned(), Kind::Statement));
    }
    let with_purpose = after(body, "i use|we use").filter(|used| used.contains(" for ") || used.contains(" as "));
    if let Some(used) = with_purpose.or_else(|| general(body, TASTES)) {
        return Some((format!("preference:{}", topic(used)?), Kind::Preference));
    }
    let rest = after(body, "my|our|the")?;
    let (name, value) = rest.split_once(" is ").or_else(|| rest.split_once(" are "))?;
    let name: Vec<String> = words(name).collect();
    let is_setting = SETTINGS.has(name.last()?) || SETTING_MARKS.has(name.first()?);
    let value = after(value, "now|actually").unwrap_or(value);
    let value = after(value, "a|an").filter(|name| name.starts_with(char::is_uppercase)).unwrap_or(value);
    let (first, said) = (value.split([' ', ',', ';']).next()?.to_lowercase(), value.split([',', ';']).next()?);
    let is_state = STATES.has(&first) || (value.starts_with(char::is_lowercase) && first.ends_with("ing"));
    let is_identifier = said.split(' ').count() <= 3
        && said.contains(|character: char| character.is_uppercase() || character.is_ascii_digit() || character == '/');
    let is_passing = name.iter().any(|word| PASSING_SUBJECTS.has(word));
    let is_plain = match is_correction || after(body, "the").is_none() {
        true => is_setting || is_identifier,
        // "The branch is fix-1" is about the work at hand, where "the deployment region is eu-west-1" is a setting.
        false => is_setting && is_identifier && name.len() > 1,
    };
    let is_lasting = name.len() <= 4 && !is_passing && !is_state && (is_asked_for || is_plain);
    let key: Vec<&str> = name.iter().map(String::as_str).filter(|word| !SETTING_MARKS.has(word)).collect();
    let kind = if key.len() < name.len() { Kind::Preference } else { Kind::Statement };
    (is_lasting && !key.is_empty()).then(|| (key.join(" "), kind))
}

/// What a preference is about: its purpose ("for backups"), the pair that it chooses from, or its last noun.
fn topic(liked: &str) -> Option<String> {
    let liked = liked.to_lowercase();
    let liked = liked.split([',', ';']).next()?.split(" because ").next()?;
    if POINTERS.has(&words(liked).next()?) && !liked.contains(" for ") && !liked.starts_with("that you") {
        return None;
    }
    let nouns = |part: &str| words(part).filter(|word| !SMALL_WORDS.has(word)).collect::<Vec<_>>();
    let split = |once: &[&str]| once.iter().find_map(|mark| liked.split_once(mark));
    let topic = if let Some((_, purpose)) = split(&[" for ", " as ", " when "]) {
        nouns(purpose).join(" ")
    } else if let Some((one, other)) = split(&[" over ", " rather than ", " instead of "]) {
        let mut pair = [nouns(one).pop()?, nouns(other).pop()?];
        pair.sort();
        if pair[0] == pair[1] { pair[0].clone() } else { pair.join(" or ") }
    } else {
        nouns(split(&[" in ", " with ", " that are "]).map_or(liked, |(thing, _)| thing)).pop()?
    };
    Some(topic).filter(|topic| !topic.is_empty())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn explicit_statements_get_their_subject() {
        for (sentence, kind, key) in [
            ("Remember that my deployment region is eu-west-1.", Kind::Statement, "deployment region"),
            ("Our deployment region is Frankfurt", Kind::Statement, "deployment region"),
            ("No, actually the deployment region is us-east-2, not eu-west-1.", Kind::Correction, "deployment region"),
            ("My favourite colour is green!", Kind::Preference, "colour"),
            ("I prefer tabs over spaces.", Kind::Preference, "preference:spaces or tabs"),
            ("Actually, I prefer spaces over tabs.", Kind::Correction, "preference:spaces or tabs"),
            ("By the way, I prefer short answers.", Kind::Preference, "preference:answers"),
            ("We use pnpm for the frontend.", Kind::Preference, "preference:frontend"),
            ("The deployment region is eu-west-1.", Kind::Statement, "deployment region"),
            ("Remember my email is a@example.com", Kind::Statement, "email"),
            ("Please call me Sam.", Kind::Statement, "name"),
            ("Note: invoices go out on the first Monday", Kind::Note, "note#"),
            ("I use vim.", Kind::Preference, "preference:vim"),
            ("Actually, I use neovim.", Kind::Correction, "preference:neovim"),
            ("I like short answers.", Kind::Preference, "preference:answers"),
            ("I don't like emojis.", Kind::Preference, "preference:emojis"),
            ("I'd prefer metric units.", Kind::Preference, "preference:units"),
            ("Always use tabs.", Kind::Preference, "preference#"),
            ("I'm allergic to peanuts.", Kind::Statement, "statement#"),
            ("my name is sam", Kind::Statement, "name"),
            ("My laptop is a ThinkPad X1.", Kind::Statement, "laptop"),
            ("Remember to always use pnpm.", Kind::Note, "note#"),
            ("Remember deploys happen on Fridays.", Kind::Note, "note#"),
            ("Correction: we deploy on Tuesdays.", Kind::Correction, "note#"),
            ("From now on, write dates as ISO 8601.", Kind::Preference, "preference#"),
        ] {
            let found = Statement::find(sentence).unwrap_or_else(|| panic!("missed: {sentence}"));
            assert!(found.kind == kind && found.key.starts_with(key), "{sentence}: {found:?}");
        }
    }

    #[test]
    fn ordinary_talk_is_left_alone() {
        for sentence in [
            "My build is failing.",
            "My guess is DNS.",
            "My database is down.",
            "Do you remember that my region is eu-west-1?",
            "Remember to run the tests.",
            "I prefer the second one.",
            "I prefer JSON for now.",
            "Call me when it is done.",
            "Actually, the test is wrong.",
            "The region is eu-west-1.",
            "She said I prefer tabs.",
            "I like that idea.",
            "I like the second one.",
            "I like how you did that.",
            "I use this script and it fails.",
            "I'm a bit confused.",
            "I never said that.",
            "Remember when we fixed the parser.",
            "My laptop is a mess.",
            "My goal is Postgres 16.",
            "Remember that my password is correct horse.",
        ] {
            assert_eq!(Statement::find(sentence), None, "{sentence}");
        }
    }

    proptest! {
        #![proptest_config(guards::seeded!(500))]
        #[test]
        fn a_value_is_one_line_of_the_sentence(sentence in "(I prefer|My|Note:|no,|İ|é| is | for | over |\\PC{0,6}| ){0,12}") {
            if let Some(found) = Statement::find(&sentence) {
                prop_assert!(!found.key.is_empty() && !found.value.is_empty() && !found.value.contains('\n'));
            }
        }
    }
}
