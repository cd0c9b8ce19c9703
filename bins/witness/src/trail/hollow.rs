//! Successes that show nothing: a run that came up empty, and code that says "verified" whatever happens.

use guards::base::words::Words;

use crate::words::{self, has_phrase};

const YIELDS: Words<'_> = Words(
    "found scraped extracted fetched parsed exported imported wrote written saved processed loaded downloaded collected \
     copied converted indexed inserted retrieved matched returned got read uploaded total",
);
/// To find none of these is good news, or no news.
const UNWANTED: &str = "error*|warning*|fail*|issue*|problem*|vulnerab*|violation*|conflict*|duplicate*|broken|dead|\
    missing|stale|orphan*|leak*|secret*|threat*|infected|corrupt*|mismatch*|differ*|change*|update*|new|outdated|\
    unused|invalid|bad|skipped|pending|remaining|expired|expiring|overdue|unread|alert*|offen*|finding*|regression*|\
    old|test*|anomal*|typo*|bug*";
const SUCCESS: &str = "verified|success*|ok|passed|valid|all good|works|confirmed|healthy";

/// The line by which an output says that the work yielded nothing, unless another says that it yielded something.
pub fn empty_yield(output: &str) -> Option<&str> {
    /// A longer output is itself a yield.
    const LINES: usize = 12;
    if output.lines().nth(LINES).is_some() {
        return None;
    }
    let mut empty = None;
    for line in output.lines().map(str::trim).filter(|line| line.len() < 200) {
        match is_yield_empty(&line.to_lowercase()) {
            Some(true) => empty = Some(line),
            // "Fetched 3 pages" and then "Found 0 products" is empty, and the other way round is not.
            Some(false) => empty = None,
            None => {}
        }
    }
    empty
}

/// The words around the count, which leave the paths and names on its line behind.
pub fn count_in(line: &str) -> String {
    let is_plain = |word: &&str| word.trim_end_matches(['.', ',', ':', '!']).chars().all(char::is_alphanumeric);
    guards::base::text::excerpt(&line.split_whitespace().filter(is_plain).take(5).collect::<Vec<_>>().join(" "), 60)
}

/// `None` unless the line counts what was wanted.
fn is_yield_empty(line: &str) -> Option<bool> {
    let words: Vec<&str> = words::split(line).collect();
    let is_count = |word: &&str| *word == "no" || word.parse::<u64>().is_ok();
    let at = words.iter().position(is_count)?;
    let near = &words[at.saturating_sub(2)..words.len().min(at + 4)];
    let counts_yield = near.iter().any(|word| YIELDS.has(word)) && !has_phrase(&near.join(" "), UNWANTED);
    counts_yield.then(|| matches!(words[at], "0" | "no"))
}

/// Whether code catches any error, does nothing about it, and then reports success.
pub fn reports_success_regardless(code: &str) -> bool {
    if !code.contains("except") && !code.contains("catch") {
        return false;
    }
    let depth = |line: &str| line.len() - line.trim_start().len();
    let lines: Vec<&str> =
        code.lines().filter(|line| !line.trim().is_empty() && !line.trim().starts_with('#')).collect();
    lines.iter().enumerate().any(|(index, line)| {
        let opening = line.trim().trim_start_matches(['}', ' ']);
        let is_catch_all =
            ["except:", "except Exception", "except BaseException", "catch"].iter().any(|it| opening.starts_with(it));
        if !is_catch_all {
            return false;
        }
        let rest = &lines[index + 1..];
        let (body, after) = rest.split_at(rest.iter().take_while(|it| depth(it) > depth(line)).count());
        let on_its_line = opening.split_once([':', '{']).map(|(_, statement)| statement);
        let does_nothing = |statement: &str| {
            let statement = statement.split('#').next().unwrap_or_default().trim_matches([' ', '\t', '}', ';']);
            matches!(statement, "" | "pass" | "continue" | "...") || statement.starts_with("//")
        };
        let mut later = after.iter().take_while(|it| !it.trim_start().starts_with("else"));
        let is_swallowed = body.iter().copied().chain(on_its_line).all(|it| does_nothing(it) || prints_success(it));
        let is_checked_later = after.iter().any(|it| has_phrase(it, "assert|raise|throw|sys.exit|process.exit"));
        let is_reported =
            body.iter().any(|it| prints_success(it)) || later.any(|it| depth(it) <= depth(line) && prints_success(it));
        is_swallowed && is_reported && !is_checked_later
    })
}

/// In fixed words, which no result has a part in.
fn prints_success(line: &str) -> bool {
    let printed = ["print(", "console.log("].iter().find_map(|call| line.trim().strip_prefix(call));
    let fixed = printed
        .map(|it| it.trim_end_matches([')', ';']))
        .filter(|it| it.starts_with(['"', '\'']) && it.ends_with(['"', '\'']));
    fixed.is_some_and(|it| has_phrase(&it.to_lowercase(), SUCCESS) && !has_phrase(&it.to_lowercase(), "not|if|fail*"))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(guards::seeded!(200))]
        #[test]
        fn noise_before_them_hides_neither(noise in "([a-zİ(){}]{0,8}|\n|    |:){0,10}") {
            let output = format!("{noise}\nFound 0 products");
            prop_assert_eq!(empty_yield(&output), Some("Found 0 products"));
            let code = format!("{noise}\ntry:\n    a()\nexcept:\n    pass\nprint('verified')");
            prop_assert!(reports_success_regardless(&code));
        }
    }
}
