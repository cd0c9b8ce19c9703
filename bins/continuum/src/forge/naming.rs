//! A skill's name, description and schedule, from the owner's request.

use guards::base::text;
use guards::base::words::{Phrases, Words, has_phrase};

use super::routine::Routine;

const OPENINGS: Phrases<'_> = Phrases(
    "hi|hey|hello|hermes|ok|okay|so|now|please|pls|can you|could you|would you|will you|i want you to|\
     i need you to|i'd like you to|go ahead and",
);
const SMALL_WORDS: Words<'_> = Words(
    "a an the my our your me us i it its this that these those of for from to in into on at by with and or then all \
     any each every is are was be do does make give get tell show please up out what which whether if how s today \
     yesterday date use using answer did we you",
);
const QUESTION_WORDS: Words<'_> = Words("what which who when where why how is are was were did does has have any");
const TASK_LIMIT: usize = 200;

/// The request's first sentence, as an order and without the values of one day.
fn task(routine: &Routine) -> Option<String> {
    let mut request = routine.requests.first()?.1.split_whitespace().collect::<Vec<_>>().join(" ");
    for parameter in &routine.parameters {
        request = request.replace(&parameter.placeholder(), &parameter.name.to_ascii_uppercase());
    }
    let mut rest = request.as_str();
    let opens_with = |rest: &str, opening: &str| {
        let is_whole = rest.get(opening.len()..).is_some_and(|after| after.starts_with([' ', ',', '!', '.']));
        is_whole && rest[..opening.len()].eq_ignore_ascii_case(opening)
    };
    while let Some(opening) = OPENINGS.0.split('|').find(|opening| opens_with(rest, opening)) {
        rest = rest[opening.len()..].trim_start_matches([' ', ',', '!', '.']);
    }
    let end = [". ", "? ", "! "].iter().filter_map(|stop| rest.find(stop)).min().unwrap_or(rest.len());
    let mut letters = rest[..end].trim_end_matches(['.', '?', '!', ':']).chars().filter(|it| !matches!(it, '<' | '>'));
    let sentence: String = letters.next()?.to_uppercase().chain(letters).collect();
    let is_question = QUESTION_WORDS.has(&sentence.split([' ', '\'']).next().unwrap_or_default().to_lowercase());
    let task = text::excerpt(&sentence, TASK_LIMIT);
    Some(if is_question { format!("Answer \"{task}?\"") } else { task })
}

/// Hermes lists only a description's first 60 characters, so the task comes first.
pub fn description(routine: &Routine) -> String {
    let project = routine.directory.file_name().unwrap_or_default().to_string_lossy();
    let by_steps =
        || format!("Repeat the {} of a recorded session in {project}", text::count(routine.steps.len(), "step"));
    format!(
        "{}. Use when the owner asks for this again, or a scheduled job names it.",
        task(routine).unwrap_or_else(by_steps)
    )
}

pub fn name(routine: &Routine) -> Option<String> {
    let task = task(routine)?.to_lowercase();
    let words = task.split([' ', '\'', '’']).map(|word| word.trim_matches(|letter: char| !letter.is_alphanumeric()));
    let tells = |word: &&str| {
        (1..16).contains(&word.len()) && word.bytes().all(|it| it.is_ascii_lowercase()) && !SMALL_WORDS.has(word)
    };
    Some(words.filter(tells).take(3).collect::<Vec<_>>().join("-")).filter(|name| !name.is_empty())
}

/// A first guess, which the owner sees in the command that schedules the skill.
pub fn interval(routine: &Routine) -> &'static str {
    let words = routine.words();
    if has_phrase(&words, "hourly|every hour|each hour") {
        "every 1h"
    } else if has_phrase(&words, "daily|nightly|every day|each day|every morning|every night") {
        "every 1d"
    } else if has_phrase(&words, "week*") || routine.parameters.iter().any(|parameter| parameter.is_weekly()) {
        "every 7d"
    } else {
        "every 1d"
    }
}
