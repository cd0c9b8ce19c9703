//! The lines by which programs say that they failed, and signatures made from them.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use crate::base::text;

/// Only the end of an output is searched: that is where programs give up.
const TAIL_LINES: usize = 200;
const LINE_LIMIT: usize = 400;

/// In lower case, as are the others.
const OPENINGS: &str = "error:|error[|error |err!|fatal:|fatal error|fatal |panic:|e: |npm err!|npm error|[error]|\
    [fatal]|failed |failed:|fail:|--- fail|failure:|build failed|build failure|cmake error|segmentation fault|\
    exception in thread|unhandled exception|uncaught |! [rejected]|! [remote rejected]|conflict (|aborted|aborting|\
    permission denied|access denied|could not |cannot |unable to |couldn't |job for |err_pnpm|elifecycle|\
    found errors|failed to |rake aborted";

const ANYWHERE: &str = ": error:|: error |: fatal|command not found|: not found|no such file or directory|\
    permission denied|connection refused|connection timed out|could not resolve host|no space left on device|\
    operation not permitted|: *** |panicked at|(core dumped)|command timed out|]: failed!|: unreachable!|\
    authentication failed|an error occurred|curl: (|syntax error|unrecognized option|unknown option|invalid option";

fn tail(output: &str) -> impl Iterator<Item = &str> {
    output.lines().rev().take(TAIL_LINES).map(str::trim).filter(|line| !line.is_empty())
}

fn lowered(line: &str) -> String {
    line[..line.floor_char_boundary(LINE_LIMIT)].to_ascii_lowercase()
}

/// `ValueError: …`, `java.io.IOException: …`.
fn is_exception(line: &str) -> bool {
    let name = line.split([':', ' ']).next().unwrap_or_default();
    let is_name = name.len() > 5 && name.chars().all(|letter| letter.is_alphanumeric() || "._$".contains(letter));
    is_name && (name.ends_with("Error") || name.ends_with("Exception")) && !is_tally(line)
}

/// "ERROR: 37" and "failed: 0" count things.
fn is_tally(line: &str) -> bool {
    line.split_once([':', ' ']).is_some_and(|(_, rest)| rest.trim_matches([' ', ':']).parse::<u64>().is_ok())
}

fn is_trouble(line: &str) -> bool {
    let line = line.trim_start_matches(['│', '✗', '✖', '❌', '×', ' ']);
    let lower = lowered(line);
    if lower.contains("warning") || lower.starts_with("warn") || lower.contains("(ignored)") || is_tally(line) {
        return false;
    }
    // Made once, since every line of every result comes here.
    static STARTS: LazyLock<Vec<&str>> = LazyLock::new(|| OPENINGS.split('|').collect());
    static PHRASES: LazyLock<Vec<Finder<'_>>> = LazyLock::new(|| ANYWHERE.split('|').map(Finder::new).collect());
    STARTS.iter().any(|opening| lower.starts_with(opening))
        || PHRASES.iter().any(|phrase| phrase.find(lower.as_bytes()).is_some())
        || is_exception(line)
}

/// Whether a plain-text result is an error message.
pub fn opens_with_error(text: &str) -> bool {
    let lower = lowered(text);
    ["error:", "error executing", "traceback (most", "failed to "].iter().any(|opening| lower.starts_with(opening))
}

/// The exception that a Python traceback ends in.
fn raised(output: &str) -> Option<&str> {
    let (_, after) = output.rsplit_once("Traceback (most recent call last):")?;
    after.lines().skip(1).find(|line| line.starts_with(|letter: char| letter.is_alphabetic()))
}

/// The line that best says what went wrong: a traceback's exception, or else the first complaint.
pub fn find(output: &str) -> Option<&str> {
    raised(output).or_else(|| tail(output).filter(|line| is_trouble(line)).last())
}

/// The complaint that an output ends with, so that nothing went on after it.
pub fn at_end(output: &str) -> Option<&str> {
    let last = tail(output).next()?;
    let lower = lowered(last);
    let is_plain = ["error:", "error ", "fatal", "[error]"].iter().any(|opening| lower.starts_with(opening));
    let is_final = (is_plain || lower.contains(": error:")) && is_trouble(last);
    (is_final || raised(output).is_some_and(|raised| raised.trim() == last)).then_some(last)
}

/// The complaint that a program signed, or that the shell made about it.
pub fn of_program<'a>(output: &'a str, program: &str) -> Option<&'a str> {
    let is_signed = |line: &str| line.split(": ").take(3).any(|part| part.rsplit('/').next() == Some(program));
    tail(output).find(|line| line.contains(": ") && is_signed(line) && (is_trouble(line) || line.contains(": cannot ")))
}

/// What to say of a command that exited with `code`.
pub fn describe(output: &str, code: i64) -> String {
    find(output).or_else(|| tail(output).next()).map_or_else(|| format!("exit {code}"), str::to_owned)
}

/// The description without secrets, and without what changes from one try to the next: numbers, ids, scratch names.
pub fn signature(description: &str) -> String {
    let first_line = description.trim().lines().next().unwrap_or_default();
    let redacted = text::excerpt(&first_line.replace('\t', " "), LINE_LIMIT);
    let mut words = Vec::new();
    let mut previous = "";
    for word in redacted.split_whitespace() {
        let is_status = matches!(previous, "HTTP" | "exit") && word.len() <= 4;
        words.push(match word.split_once("/tmp/") {
            Some((before, _)) => format!("{before}/tmp/…"),
            None if is_status => word.to_owned(),
            None => word.split_inclusive(|letter: char| !letter.is_ascii_alphanumeric()).map(steady).collect(),
        });
        previous = word;
    }
    text::shorten(&words.join(" "), 120).into_owned()
}

/// A run of letters and digits with its separator, with `#` for a number or an id. Error codes such as E0425 stay.
fn steady(piece: &str) -> String {
    let word = piece.trim_end_matches(|letter: char| !letter.is_ascii_alphanumeric());
    let is_id =
        word.len() >= 7 || (word.len() >= 4 && word.chars().all(|letter| matches!(letter, '0'..='9' | 'a'..='f')));
    let varies = word.starts_with(|letter: char| letter.is_ascii_digit())
        || (is_id && word.chars().filter(char::is_ascii_digit).count() >= 2);
    if varies { format!("#{}", &piece[word.len()..]) } else { piece.to_owned() }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn the_same_failure_has_the_same_signature() {
        assert_eq!(
            signature("error: job 91ac3f0 died after 1.52s in /tmp/tmpab_x/run.py:14"),
            signature("error: job e7be1c04 died after 12.1s in /tmp/tmpzq/run.py:15"),
        );
        assert_ne!(signature("error[E0425]: no"), signature("error[E0308]: no"));
        assert_ne!(signature("HTTP 403"), signature("HTTP 404"));
        assert!(!signature(&format!("fatal: bad token ghp_{}", "aXbY".repeat(9))).contains("aXbY"));
    }

    #[test]
    fn counts_and_warnings_are_no_complaints() {
        assert_eq!(find("ERROR: 37\nfailed: 0\nwarning: could not read cache\nCompiling thiserror"), None);
        let traceback = "Traceback (most recent call last):\n  File \"a.py\"\n    x()\nKeyError: 'id'";
        assert_eq!((find(traceback), at_end(traceback)), (Some("KeyError: 'id'"), Some("KeyError: 'id'")));
        assert_eq!(at_end(&format!("{traceback}\nretried, and done")), None);
    }

    proptest! {
        #![proptest_config(crate::base::testing::seeded(200))]
        #[test]
        fn a_signature_is_one_short_line(output in "(error: |\\PC|\n|\t|/tmp/){0,200}") {
            let signature = signature(&describe(&output, 1));
            prop_assert!(signature.chars().count() <= 120 && !signature.contains(char::is_control));
        }
    }
}
