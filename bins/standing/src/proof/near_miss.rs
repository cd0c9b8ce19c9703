//! Telling a slip in the form of an expected text from a text that is not there.

type Loosening = fn(&str) -> String;

/// Each takes more of a text's form away than the one before.
const LOOSENINGS: [(Loosening, &str); 3] = [
    (str::to_lowercase, "The expected text is there, but with other capitals."),
    (unspaced, "The expected text is there, but with other spaces or line breaks."),
    (unmarked, "The expected text is there, but with other punctuation or markup."),
];

fn unspaced(text: &str) -> String {
    text.to_lowercase().split_whitespace().collect()
}

/// Signs and decimal points stay, since they make another number.
fn unmarked(text: &str) -> String {
    let letters: Vec<char> = unspaced(text).chars().collect();
    let is_numeric =
        |at: usize| matches!(letters[at], '-' | '.') && letters.get(at + 1).is_some_and(char::is_ascii_digit);
    (0..letters.len()).filter(|at| letters[*at].is_alphanumeric() || is_numeric(*at)).map(|at| letters[at]).collect()
}

/// How the content differs from the expected text, if only in form. It gives away nothing of either.
pub fn explain(content: &[u8], expect: &str) -> Option<&'static str> {
    let content = String::from_utf8_lossy(content);
    let is_there = |loosen: Loosening| {
        let wanted = loosen(expect);
        !wanted.is_empty() && loosen(&content).contains(&wanted)
    };
    LOOSENINGS.into_iter().find(|(loosen, _)| is_there(*loosen)).map(|(_, explanation)| explanation)
}
