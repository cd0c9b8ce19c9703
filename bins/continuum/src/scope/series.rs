//! Names that change from run to run: `sales-2026-12-28.csv`, `week-51.md`, `invoice_0042.pdf`.

use std::path::Path;

use guards::base::words::Words;

/// Letters that stand right before the number of a week.
const WEEK_WORDS: Words<'_> = Words("week wk w kw cw");
const CALENDAR_WORDS: Words<'_> = Words(
    "january february march april may june july august september october november december jan feb mar apr jun jul \
     aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday",
);

/// A name, split around its date or number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Series<'n> {
    pub before: &'n str,
    pub value: &'n str,
    pub after: &'n str,
}

pub fn name_of(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

/// The letters that a text ends with, past one separator.
pub fn last_word(text: &str) -> &str {
    let text = text.strip_suffix(['-', '_', ' ', '.', '#']).unwrap_or(text);
    &text[text.trim_end_matches(|letter: char| letter.is_ascii_alphabetic()).len()..]
}

pub fn names_a_month_or_day(name: &str) -> bool {
    name.to_ascii_lowercase().split(|letter: char| !letter.is_ascii_alphabetic()).any(|word| CALENDAR_WORDS.has(word))
}

impl<'n> Series<'n> {
    /// The digits in `sha256.txt`, `report_v2.py` and `song.mp3` belong to a word, and make no series.
    pub fn of(name: &'n str) -> Option<Self> {
        let bytes = name.as_bytes();
        let digit_at = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
        let mut start = 0;
        while start < bytes.len() {
            if !digit_at(start) {
                start += 1;
                continue;
            }
            let mut end = start;
            loop {
                match bytes.get(end) {
                    Some(b'0'..=b'9') => end += 1,
                    Some(b'-' | b'_' | b'.' | b':' | b'T') if digit_at(end + 1) => end += 1,
                    Some(b'-') if bytes.get(end + 1) == Some(&b'W') && digit_at(end + 2) => end += 2,
                    _ => break,
                }
            }
            let series = Self { before: &name[..start], value: &name[start..end], after: &name[end..] };
            if series.stands_apart() {
                return Some(series);
            }
            start = end;
        }
        None
    }

    fn stands_apart(self) -> bool {
        let is_joined = self.before.ends_with(char::is_alphabetic) || self.after.starts_with(char::is_alphabetic);
        let is_version = self.value.contains('.') && !self.value.split('.').any(|part| part.len() >= 4);
        let has_year = self.value.starts_with("20") && self.value.bytes().take_while(u8::is_ascii_digit).count() >= 4;
        (!is_joined || has_year || self.counts_weeks()) && !is_version
    }

    pub fn counts_weeks(self) -> bool {
        self.value.len() <= 2 && WEEK_WORDS.has(&last_word(self.before).to_ascii_lowercase())
    }

    /// The date or number in another name of the series.
    pub fn value_in(self, other: &str) -> Option<&str> {
        let value = other.strip_prefix(self.before)?.strip_suffix(self.after)?;
        Series::of(other).is_some_and(|series| series.value == value).then_some(value)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_date_or_number_is_told_from_a_word_with_digits() {
        for (name, value) in [
            ("sales-2026-12-28.csv", Some("2026-12-28")),
            ("db_20261228-031500.sql.gz", Some("20261228-031500")),
            ("s3-usage-2026-W51.md", Some("2026-W51")),
            ("week51.md", Some("51")),
            ("28.12.2026.txt", Some("28.12.2026")),
            ("invoice_0042.pdf", Some("0042")),
            ("sha256.txt", None),
            ("report_v2.py", None),
            ("song.mp3", None),
            ("tool-1.2.3.tgz", None),
            ("2fa.md", None),
            ("0x00c00003", None),
        ] {
            assert_eq!(Series::of(name).map(|series| series.value), value, "{name}");
        }
    }

    proptest! {
        #![proptest_config(guards::seeded!(500))]
        #[test]
        fn the_parts_make_up_the_name(name in "[a-cWTé0-9._:-]{0,16}") {
            if let Some(series) = Series::of(&name) {
                prop_assert_eq!([series.before, series.value, series.after].concat(), name.clone());
                prop_assert_eq!(series.value_in(&name), Some(series.value));
            }
        }
    }
}
