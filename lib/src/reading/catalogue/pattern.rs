//! The patterns of the catalogue's rows. A command, a request and a tool call are all words with options.

use crate::base::words::Words;

/// A pattern looks no further into a line. What follows is the list of things that it acts on.
const DEEPEST: usize = 32;

pub struct Line<'a> {
    pub words: Vec<&'a str>,
    /// Names with their dashes, and values.
    pub options: Vec<(&'a str, Option<&'a str>)>,
    /// Its words are a method and the parts of a path, which patterns write with slashes.
    pub is_request: bool,
}

/// How many of a line's words a pattern takes, if it fits.
pub fn matches(pattern: &str, line: &Line<'_>) -> Option<usize> {
    let mut parts = Vec::new();
    for part in pattern.split_whitespace() {
        let option = part.trim_start_matches('!');
        if !option.starts_with('-') {
            parts.extend(part.split(|character| line.is_request && character == '/').filter(|part| !part.is_empty()));
        } else if has_option(line, option) == part.starts_with('!') {
            return None;
        }
    }
    take(&parts, &line.words, 0)
}

fn take(parts: &[&str], words: &[&str], at: usize) -> Option<usize> {
    match parts {
        [] | ["..."] => Some(at),
        ["$", ..] => (at == words.len()).then_some(at),
        ["...", rest @ ..] => (at..=words.len().min(DEEPEST)).find_map(|at| take(rest, words, at)),
        [part, rest @ ..] => words.get(at).filter(|word| fits_any(part, word)).and_then(|_| take(rest, words, at + 1)),
    }
}

fn has_option(line: &Line<'_>, part: &str) -> bool {
    let (names, wanted) = part.split_once('=').map_or((part, None), |(names, wanted)| (names, Some(wanted)));
    // A letter's case matters, and a word's does not.
    let is_named =
        |given: &str| names.split('|').any(|name| if name.len() > 2 { fits_any(name, given) } else { name == given });
    let mut values = line.options.iter().filter(|(name, _)| is_named(name)).map(|(_, value)| *value);
    values.any(|value| match wanted {
        Some(wanted) => value.is_some_and(|value| fits_any(wanted, value)),
        None => !value.is_some_and(|value| Words("false False").has(value)),
    })
}

fn fits_any(choices: &str, word: &str) -> bool {
    choices.split('|').any(|choice| match choice.contains('*') {
        true => fits(&choice.to_ascii_lowercase(), &word.to_ascii_lowercase()),
        false => choice.eq_ignore_ascii_case(word),
    })
}

/// Whether a word fits a text in which `*` stands for anything, and no other character is special.
pub fn fits(glob: &str, word: &str) -> bool {
    let Some((start, others)) = glob.split_once('*') else { return glob == word };
    let (middle, end) = others.rsplit_once('*').unwrap_or(("", others));
    let inner = word.strip_prefix(start).and_then(|rest| rest.strip_suffix(end));
    middle.split('*').fold(inner, |rest, piece| Some(rest?.split_once(piece)?.1)).is_some()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn taken(pattern: &str, command: &str) -> Option<usize> {
        let (options, words): (Vec<&str>, _) = command.split(' ').partition(|word| word.starts_with('-'));
        let split = |option| str::split_once(option, '=').map_or((option, None), |(name, value)| (name, Some(value)));
        matches(pattern, &Line { words, options: options.into_iter().map(split).collect(), is_request: false })
    }

    #[test]
    fn a_pattern_takes_the_start_of_a_line() {
        assert_eq!(taken("vm rm|del", "VM del web db"), Some(2));
        assert_eq!(taken("db:drop*", "db:drop:all"), Some(1));
        assert_eq!(taken("... delete", "gmail users messages delete 7"), Some(4));
        assert_eq!(taken("...", "a b"), Some(0));
        assert_eq!(taken("status $", "status set"), None);
        assert_eq!(taken("vm rm", "vm"), None);
    }

    #[test]
    fn an_option_counts_wherever_it_stands() {
        assert_eq!(taken("push --force|-f", "-f push x"), Some(1));
        assert_eq!(taken("push -f", "push -F"), None);
        assert_eq!(taken("push --force", "push --force=false"), None);
        assert_eq!(taken("share --type=any*", "share x --type=Anyone"), Some(1));
        assert_eq!(taken("share !--check", "share --check"), None);
    }

    proptest! {
        #![proptest_config(crate::seeded!(256))]

        #[test]
        fn a_star_is_what_it_is_to_the_glob_crate(glob in "([ab]{0,2}\\*[ab])*[ab]{0,2}\\*?", word in "[ab]{0,8}") {
            prop_assert_eq!(fits(&glob, &word), glob::Pattern::new(&glob).unwrap().matches(&word));
        }

        #[test]
        fn no_pattern_takes_more_words_than_there_are(pattern in "[a.$*|! =-]{0,16}", command in "[ab =-]{0,12}") {
            prop_assert!(taken(&pattern, &command).is_none_or(|count| count <= command.split(' ').count()));
        }
    }
}
