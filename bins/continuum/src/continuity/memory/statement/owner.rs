//! What owners say of themselves: "I'm allergic to peanuts", "We prefer the train".

use guards::base::words::Words;

use super::clause::{Phrase, Word};
use super::lexicon::{
    BELONGINGS, CHOICES, CONDITIONS, DETERMINERS, HABITS, MANNERS, OCCASIONS, PASSING_SUBJECTS, PAST, PEOPLE, POINTERS,
    PREPOSITIONS, ROUTINES, SETTINGS, STATES, TASTES, THOUGHTS, TRAITS,
};
use super::{Claim, Kind};
use crate::continuity::speech;

const ADVERBS: &str = "also|really|actually|now|only|mostly|mainly|much|strongly|absolutely|both|all|currently|\
    personally|definitely|strictly|completely|totally|severely|very|slightly|mildly|a bit|quite|still|tend to|try to";
const AS_A_RULE: &str = "always|usually|normally|generally|typically|never|rarely|often|hardly ever|no longer";

/// Openings whose subject is plain from the words themselves.
const SUBJECTS: &[(&str, &str)] = &[
    ("go by|am called|prefer to be called|like to be called", "name"),
    ("live at", "address"),
    ("live in|am based in|moved to|have moved to|am living in|are based in|relocated to", "location"),
    ("work at|work for", "employer"),
    ("work as", "role"),
];

pub fn claim(words: &[Word]) -> Option<Claim> {
    if let Some(name) = words.after("call me|you can call me|just call me|everyone calls me|people call me") {
        let is_name = name.first()?.is_capital || (name.len() == 1 && !name.has(STATES) && !name[0].is_time());
        return (is_name && !name.opens(Words("later asap"))).then(|| Claim::about("name").sure());
    }
    if let Some(liked) = words.after("my preference is") {
        return liking(liked, true);
    }
    // "Allergic to penicillin", "vegetarian here".
    if words.opens(TRAITS)
        && (words.get(1..)?.opens(Words("to here")) || words.len() == 1)
        && !words.says("single|sensitive|hearing")
    {
        return Some(Claim::loose());
    }
    let rest = words.without(AS_A_RULE).after("i|we").or_else(|| together(words))?.without(ADVERBS);
    let is_rule = words.after(AS_A_RULE).or(rest.after(AS_A_RULE)).is_some();
    let rest = rest.without(AS_A_RULE).without(ADVERBS);
    let named = SUBJECTS.iter().find_map(|(openings, key)| Some((rest.after(openings)?, *key)));
    if let Some((value, key)) = named.filter(|(value, _)| !value.is_empty() && !value.has(POINTERS)) {
        let is_name = value[0].is_particular() && !value[0].is_time();
        if key == "role" || (is_name || value.len() == 1) && !value.recurs() && !value.opens(Words("home night")) {
            return Some(Claim::about(key).sure());
        }
    }
    if let Some(state) = rest.after("am|are|have been") {
        return being(state.without(ADVERBS), is_rule);
    }
    if let Some(had) = rest.after("have got|have|do not have|do not own") {
        return having(had);
    }
    if rest
        .after("would prefer it if you|would prefer if you|would prefer you|would prefer that you|would rather you")
        .is_some()
    {
        return rest.has(MANNERS).then(Claim::order);
    }
    let always_wished = rest.after("would").and_then(|wish| wish.after("always|usually|normally|generally"));
    if let Some(liked) = always_wished.and_then(|wish| wish.after("rather|prefer")) {
        return liking(liked, true).or(Some(Claim::order()));
    }
    if let Some(liked) = rest.after("would prefer|would rather|would like|want") {
        // These mostly open a request.
        let is_manner = liked.iter().any(|word| word.is_a(MANNERS) && !word.is(MANNERS));
        let compares = rest.after("would prefer|would rather").is_some()
            && (liked.recurs() || liked.has(Words("than over")) && !liked.has(POINTERS));
        let is_short = rest.after("would prefer").is_some() && liked.len() <= 5 && !liked.opens(Words("to the a not"));
        let is_plain = is_manner && !liked.opens(Words("to a an the some")) && !liked.has(POINTERS);
        if is_rule && !liked.has(POINTERS) {
            return liking(liked, true).or(Some(Claim::order()));
        }
        return liking(liked, true).filter(|_| compares || is_short || is_plain);
    }
    if rest.after("was born|grew up|was diagnosed|was raised|got married|were married|went to school").is_some() {
        return Some(Claim::loose().sure());
    }
    if let Some(moved) = rest.without("have").after("moved|changed|switched") {
        let (thing, place) = moved.split_at(moved.iter().position(|word| word.text == "to").unwrap_or(0));
        if (thing.has(BELONGINGS) || thing.has(SETTINGS)) && !thing.has(OCCASIONS) && !place.has(POINTERS) {
            return Some(Claim::loose());
        }
    }
    if let Some(liked) = rest.after("can not stand|switched to|have switched to") {
        return liking(liked, false);
    }
    if let Some(inability) = rest.after("can not|can only") {
        let is_lasting = inability.opens(Words("eat drink drive swim digest tolerate")) || inability.recurs();
        let is_diet = inability.after("have").is_some_and(|food| food.len() <= 3);
        return ((is_lasting || is_diet) && !inability.has(POINTERS)).then(|| Claim::loose().sure());
    }
    let is_denial = rest.after("do not").is_some();
    doing(rest.without("do not").without(ADVERBS).without(AS_A_RULE), is_rule, is_denial)
}

/// What follows "my wife and I".
fn together(words: &[Word]) -> Option<&[Word]> {
    (1..=2).find_map(|at| words.get(at..)?.after("and i"))
}

pub fn is_trait(state: &[Word]) -> bool {
    let state = state.without("not|no longer|a|an");
    let is_trait =
        |word: &Word| word.is_a(TRAITS) || word.text.ends_with("-free") || word.text.ends_with("-intolerant");
    state.iter().take(3).any(is_trait) && !state.has(POINTERS)
        || state.says("gluten free|dairy free|left handed|right handed|years old|diet")
        || state.after("afraid of|scared of|terrified of").is_some_and(|what| !what.has(POINTERS))
}

fn being(state: &[Word], is_rule: bool) -> Option<Claim> {
    if is_trait(state) {
        return Some(Claim::loose().sure());
    }
    if let Some(liked) = state.after("a fan of|a big fan of|a huge fan of|not a fan of|not keen on|into") {
        return liking(liked, false);
    }
    let is_rule = is_rule || state.after(AS_A_RULE).is_some();
    let (first, rest) = state.without("not").split_first()?;
    let is_lasting = match first.text.as_str() {
        _ if state.has(POINTERS) => false,
        _ if is_rule || state.recurs() => true,
        "a" | "an" | "the" => !rest.opens(Words("bit little lot tad idiot fool mess one few minute hour")),
        "from" | "originally" | "based" | "responsible" => true,
        "in" => {
            rest.has(Words("timezone zone time team charge year"))
                || rest.len() == 1 && rest[0].text.len() == 3 && rest[0].is_capital
        }
        "on" => {
            let is_kept = rest.has(Words("timezone time plan tariff contract medication team floor pill"));
            is_kept
                || !rest.opens(DETERMINERS) && !rest.has(Words("holiday vacation leave hold call mobile board route"))
        }
        "with" => rest.first().is_some_and(|name| name.is_capital) && rest.has(Words("for")),
        "trying" => rest.after("to cut|to avoid|to lose|to quit|to eat|to drink|to save|to learn|to stay").is_some(),
        "doing" => rest.has(Words("fasting degree course phd masters")),
        "learning" | "studying" | "training" | "saving" | "renovating" | "raising" | "avoiding" => !rest.is_empty(),
        _ => first.is_capital || (first.has_digit() && (rest.is_empty() || rest.has(Words("tall cm kg foot ft")))),
    };
    let is_name = state.len() <= 2 && state.iter().all(|word| word.is_capital);
    is_lasting.then(|| if is_name { Claim::loose().sure() } else { Claim::loose() })
}

pub fn having(had: &[Word]) -> Option<Claim> {
    let thing = had.without("a|an|no|my|our");
    let head = &thing[..thing.len().min(4)];
    if had.has(POINTERS) || had.first()?.is_participle() || had.opens(Words("to the some any not just already")) {
        return (had.opens(Words("to")) && had.recurs()).then(Claim::loose);
    }
    let is_for_now = Words("cold flu fever headache few couple number to coming left minute feeling favour favor clue");
    let is_passing = head.has(PASSING_SUBJECTS) || head.has(OCCASIONS) || thing.has(is_for_now);
    if head.has(CONDITIONS) && !had.says("a fever") || head.has(PEOPLE) && !is_passing {
        return Some(Claim::loose().sure());
    }
    (had.recurs() || !is_passing && !thing.is_empty() && !had.iter().any(Word::is_time)).then(Claim::loose)
}

/// The plain present tense states a habit, unless its verb is one of thinking or of what is happening now.
fn doing(words: &[Word], is_rule: bool, is_denial: bool) -> Option<Claim> {
    let (verb, rest) = words.split_first()?;
    if verb.is(TASTES) {
        return liking(rest, verb.text == "prefer" || is_rule);
    }
    if rest.opens(POINTERS) || rest.iter().take(4).any(|word| word.is(Words("this that these those it you your"))) {
        return None;
    }
    if verb.is_participle() && !verb.is(Words("run put read set")) || verb.is(PAST) {
        let is_year = |word: &Word| word.text.parse::<u16>().is_ok_and(|year| (1900..2100).contains(&year));
        return (rest.iter().any(is_year) && rest.has(Words("in since"))).then(Claim::loose);
    }
    let is_habit = is_rule || words.recurs();
    let lacks_object = rest.is_empty() && !is_denial && !verb.is(Words("rent smoke cycle commute homeschool"));
    if verb.is(THOUGHTS) && !(is_habit && verb.is(Words("need see"))) || lacks_object {
        return None;
    }
    // "I keep getting errors", "I get a blank page", "I leave at 5".
    let is_specific = words.says("go to|get paid|get up|look after|back up|run a|run my|work")
        || rest.has(CONDITIONS)
        || rest.first().is_some_and(|word| word.is_capital)
        || (is_denial && verb.text == "do");
    let is_vague = verb
        .is(Words("get go do look start finish leave pick drop back read write run put set come arrive"))
        && !is_specific;
    let is_complaint = verb.text == "keep" && rest.first().is_some_and(Word::is_gerund);
    let is_plain =
        verb.is(HABITS) || verb.is(ROUTINES) || rest.has(BELONGINGS) || rest.has(PEOPLE) || rest.opens(PREPOSITIONS);
    let is_personal = verb.is(Words("eat drink smoke live speak wear sleep wake drive commute"));
    let is_firm = is_personal || words.recurs() || is_rule && words.len() <= 5;
    let claim = Claim::timed(words).unwrap_or_else(Claim::loose);
    (is_habit || is_plain && !is_vague && !is_complaint).then_some(Claim { is_sure: is_firm, ..claim })
}

/// A taste that holds in general: "I like short answers", but not "I like how you did that".
fn liking(liked: &[Word], is_firm: bool) -> Option<Claim> {
    if liked.after("it when you|that you|you to|when you|it if you").is_some() {
        return is_firm.then(Claim::order).or_else(|| liked.says("when you").then(Claim::order));
    }
    let has_purpose = liked.has(Words("for as when"));
    let is_definite = liked.opens(Words("the")) && !has_purpose && !is_firm && !liked.has(BELONGINGS);
    let chooses = liked.opens(Words("the option")) && liked.iter().take(4).any(|word| word.is(CHOICES));
    let points = liked.iter().take(4).any(|word| word.is(POINTERS) && !word.is(Words("your")))
        || (liked.opens(Words("your")) && !liked.has(MANNERS));
    if is_definite || chooses || points || liked.opens(Words("not where")) && !liked.says("not to") {
        return None;
    }
    let claim =
        Claim { key: Some(format!("preference:{}", topic(liked, is_firm)?)), kind: Kind::Preference, is_sure: false };
    Some(if liked.len() <= 6 && (is_firm || has_purpose) { claim.sure() } else { claim })
}

/// What a preference is about: its purpose ("for backups"), the pair that it chooses from, or its last noun.
/// One may like several kinds of a thing, so only a firm preference or one of manner leaves out which kind.
fn topic(liked: &[Word], is_firm: bool) -> Option<String> {
    const SMALL_WORDS: Words<'_> = Words("a an the my our to use using be have all any is are you your always never");
    let is_one_of_many = !is_firm && !liked.has(MANNERS) || liked.says("with|for");
    let liked = liked.text();
    let nouns = |part: &str| speech::words(part).filter(|word| !SMALL_WORDS.has(word)).collect::<Vec<_>>();
    let split = |once: &[&str]| once.iter().find_map(|mark| liked.split_once(mark));
    let purpose = split(&[" for ", " as ", " when "]);
    let topic = if let Some((_, purpose)) = purpose.filter(|(_, it)| !Words("work home school fun me").has(it)) {
        nouns(purpose).join(" ")
    } else if let Some((one, other)) = split(&[" over ", " rather than ", " instead of "]) {
        let mut pair = [nouns(one).pop()?, nouns(other).pop()?];
        pair.sort();
        if pair[0] == pair[1] { pair[0].clone() } else { pair.join(" or ") }
    } else if is_one_of_many {
        nouns(&liked).join(" ")
    } else {
        nouns(split(&[" in ", " that are "]).map_or(&liked, |(thing, _)| thing)).pop()?
    };
    Some(topic).filter(|topic| !topic.is_empty())
}
