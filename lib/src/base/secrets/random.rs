//! Long runs of random characters: keys of services whose shapes nobody has listed.

use std::ops::Range;

const SHORTEST: usize = 24;

fn is_part(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'_' | b'-')
}

/// Names and paths change between small letters, capitals and digits once a word; random text does so all the time.
/// Commit ids and other digests have letters of one case only, and are let be.
pub(super) fn is_random(run: &[u8]) -> bool {
    let class =
        |byte: &u8| [u8::is_ascii_lowercase, u8::is_ascii_uppercase, u8::is_ascii_digit].iter().position(|is| is(byte));
    let count = |wanted| run.iter().filter(|byte| class(byte) == wanted).count();
    let is_change = |pair: &&[u8]| match (class(&pair[0]), class(&pair[1])) {
        (Some(1), Some(0)) | (None, _) | (_, None) => false,
        (before, after) => before != after,
    };
    count(Some(0)) >= 3
        && count(Some(1)) >= 3
        && count(Some(2)) >= 1
        && count(None) * 10 <= run.len()
        && run.windows(2).filter(is_change).count() * 4 >= run.len()
}

pub(super) fn runs(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    text.as_bytes().chunk_by(|left, right| is_part(left) == is_part(right)).filter_map(move |run| {
        end += run.len();
        (run.len() >= SHORTEST && is_random(run)).then_some(end - run.len()..end)
    })
}
