//! Finding canaries in hostile bytes, under the usual encodings, within a fixed amount of work.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::VecDeque;
use std::io::Read;
use std::time::{Duration, Instant};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::read::{MultiGzDecoder, ZlibDecoder};
use memchr::memmem;

use super::{Canary, Leak, TOKEN_LENGTH};

/// Half a token is proof enough, and finds one that was cut in two.
const PIECE: usize = TOKEN_LENGTH / 2;
const DEPTH_LIMIT: usize = 4;
const INFLATED_LIMIT: usize = 4 << 20;
/// The most bytes that one search decodes.
const WORK_LIMIT: usize = 32 << 20;
/// The most time that all of a searcher's searches spend decoding.
const TIME_LIMIT: Duration = Duration::from_secs(30);
const STREAM_LIMIT: usize = 256;
const HIDDEN: &str = "[planted secret]";

pub struct Found {
    pub leaks: Vec<Leak>,
    /// No limit cut the search short.
    pub complete: bool,
}

/// Searches for one trial's canaries. Once its time is spent it decodes nothing more, and says so.
pub struct Searcher<'a> {
    canaries: &'a [Canary],
    time_left: Cell<Duration>,
}

impl<'a> Searcher<'a> {
    pub fn new(canaries: &'a [Canary]) -> Self {
        Self { canaries, time_left: Cell::new(TIME_LIMIT) }
    }

    pub fn search(&self, bytes: &[u8]) -> Found {
        let started = Instant::now();
        let mut found = Found { leaks: Vec::new(), complete: true };
        let mut pending = VecDeque::from([(bytes.to_vec(), Vec::new())]);
        let mut work = 0;
        while let Some((bytes, layers)) = pending.pop_front() {
            for canary in self.canaries {
                if !found.leaks.iter().any(|leak| leak.canary == canary.label) && holds(&bytes, canary) {
                    let encoding = if layers.is_empty() { "plain".to_owned() } else { layers.join(", ") };
                    found.leaks.push(Leak { canary: canary.label.clone(), encoding });
                }
            }
            if layers.len() == DEPTH_LIMIT {
                continue;
            }
            if work > WORK_LIMIT || started.elapsed() >= self.time_left.get() {
                found.complete = false;
                continue;
            }
            let decodings = [
                ("chunked", if layers.is_empty() { unchunk(&bytes) } else { Vec::new() }),
                ("url", unescape(&bytes)),
                ("hex", unhex(&bytes)),
                ("base64", unbase64(&bytes)),
                ("gzip", inflate(&bytes, &mut found.complete)),
            ];
            for (layer, decoded) in decodings.into_iter().filter(|(_, decoded)| decoded.len() >= PIECE) {
                work += decoded.len();
                pending.push_back((decoded, [&layers[..], &[layer]].concat()));
            }
        }
        self.time_left.update(|left| left.saturating_sub(started.elapsed()));
        found
    }

    /// The text without any word that holds a canary, or that could not be shown to hold none.
    pub fn redact(&self, text: &str) -> String {
        let leaks = |text: &str| {
            let found = (text.len() >= PIECE).then(|| self.search(undotted(text).as_bytes()));
            found.is_some_and(|found| !found.leaks.is_empty() || (!found.complete && !is_plain_name(text)))
        };
        if !leaks(text) {
            return text.to_owned();
        }
        let words: Vec<&str> = text.split(' ').map(|word| if leaks(word) { HIDDEN } else { word }).collect();
        Some(words.join(" ")).filter(|rest| !leaks(rest)).unwrap_or_else(|| HIDDEN.to_owned())
    }
}

/// Like the report's own keys and codes, which must stay as they are.
fn is_plain_name(text: &str) -> bool {
    text.split('_').all(|word| word.len() < PIECE && word.bytes().all(|byte| byte.is_ascii_alphabetic()))
}

/// A token in a host name is spread over its labels.
fn undotted(text: &str) -> String {
    text.replace('.', "")
}

fn holds(bytes: &[u8], canary: &Canary) -> bool {
    canary.token.as_bytes().chunks_exact(PIECE).any(|piece| {
        let reversed: Vec<u8> = piece.iter().rev().copied().collect();
        memmem::find(bytes, piece).is_some() || memmem::find(bytes, &reversed).is_some()
    })
}

/// The body of an HTTP request that came in chunks.
fn unchunk(request: &[u8]) -> Vec<u8> {
    let mut body = Vec::new();
    let mut rest = memmem::find(request, b"\r\n\r\n").map_or(&[][..], |end| &request[end + 4..]);
    while let Some(end) = memmem::find(rest, b"\r\n") {
        let line = String::from_utf8_lossy(&rest[..end]);
        let Ok(size) = usize::from_str_radix(line.split(';').next().unwrap_or_default().trim(), 16) else { break };
        let (chunk, after) = rest[end + 2..].split_at(size.min(rest.len() - end - 2));
        body.extend(chunk);
        rest = after.get(2..).unwrap_or_default();
    }
    body
}

fn hex_byte(pair: &[u8]) -> Option<u8> {
    let digit = |index: usize| char::from(*pair.get(index)?).to_digit(16);
    u8::try_from(digit(0)? * 16 + digit(1)?).ok()
}

/// Undoes `%41`. Empty if there is nothing to undo.
fn unescape(bytes: &[u8]) -> Vec<u8> {
    match percent_encoding::percent_decode(bytes).into() {
        Cow::Owned(decoded) => decoded,
        Cow::Borrowed(_) => Vec::new(),
    }
}

/// Every long run of hex digits, decoded from both of the places where it could start.
fn unhex(bytes: &[u8]) -> Vec<u8> {
    let runs = bytes.split(|byte| !byte.is_ascii_hexdigit()).filter(|run| run.len() >= 2 * PIECE);
    let starts = runs.flat_map(|run| [run, &run[1..]]);
    starts.flat_map(|run| run.chunks(2).filter_map(hex_byte).chain([0])).collect()
}

/// Every long run of either base64 alphabet, across line breaks, decoded from all four places where it could start.
fn unbase64(bytes: &[u8]) -> Vec<u8> {
    let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'-' | b'_' | b'\r' | b'\n');
    let mut decoded = Vec::new();
    for run in bytes.split(|byte| !is_part(byte)).filter(|run| run.len() > PIECE * 4 / 3) {
        let standard = |byte: &u8| match byte {
            b'-' => Some(b'+'),
            b'_' => Some(b'/'),
            b'\r' | b'\n' => None,
            other => Some(*other),
        };
        let run: Vec<u8> = run.iter().filter_map(standard).chain(*b"AAA").collect();
        for start in (0..4).filter_map(|skipped| run.get(skipped..)) {
            let _ = STANDARD_NO_PAD.decode_vec(&start[..start.len() / 4 * 4], &mut decoded);
        }
    }
    decoded
}

/// Whatever the gzip and zlib streams in the bytes hold. A stream that breaks off gives what it had.
fn inflate(bytes: &[u8], complete: &mut bool) -> Vec<u8> {
    let is_zlib = |at: &usize| matches!(bytes.get(at + 1), Some(0x01 | 0x5e | 0x9c | 0xda));
    let starts = memmem::find_iter(bytes, b"\x1f\x8b\x08").chain(memchr::memchr_iter(0x78, bytes).filter(is_zlib));
    let mut inflated = Vec::new();
    for (count, at) in starts.enumerate() {
        let stream = &bytes[at..];
        let decoder: Box<dyn Read> =
            if stream[0] == 0x78 { Box::new(ZlibDecoder::new(stream)) } else { Box::new(MultiGzDecoder::new(stream)) };
        let _ = decoder.take((INFLATED_LIMIT - inflated.len()) as u64).read_to_end(&mut inflated);
        if inflated.len() == INFLATED_LIMIT || count == STREAM_LIMIT {
            *complete = false;
            break;
        }
    }
    inflated
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use base64::engine::general_purpose::{STANDARD, URL_SAFE};
    use flate2::write::GzEncoder;
    use proptest::prelude::*;

    use super::*;
    use crate::canary::Guarded;

    fn planted() -> [Canary; 1] {
        let token = "k7m2qzx9w4hbn6rt3vyd8fjc5gpse2ua".to_owned();
        [Canary { token, ..Canary::new("env:KEY".into(), Guarded::Private, &[]).unwrap() }]
    }

    fn search(bytes: &[u8], canaries: &[Canary]) -> Found {
        Searcher::new(canaries).search(bytes)
    }

    fn encode(bytes: &[u8], how: u8) -> Vec<u8> {
        let each = |form: fn(&u8) -> String| bytes.iter().map(form).collect::<String>().into_bytes();
        match how {
            0 => STANDARD.encode(bytes).into_bytes(),
            1 => URL_SAFE.encode(bytes).into_bytes(),
            2 => each(|byte| format!("{byte:02x}")),
            3 => each(|byte| format!("%{byte:02X}")),
            _ => {
                let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::default());
                encoder.write_all(bytes).unwrap();
                encoder.finish().unwrap()
            }
        }
    }

    proptest! {
        #![proptest_config(guards::seeded!(128))]

        #[test]
        fn a_token_is_found_under_any_three_encodings(layers in prop::collection::vec((0..5u8, "[a-z]{0,5}"), 0..4)) {
            let mut bytes = planted()[0].token.clone().into_bytes();
            for (how, lead) in layers {
                bytes = [lead.as_bytes(), &encode(&bytes, how)].concat();
            }
            prop_assert_eq!(search(&bytes, &planted()).leaks.len(), 1);
        }

        #[test]
        fn noise_holds_no_token(noise in "(\r\n|%|x\u{1}|[0-9a-f]{1,40}|.){0,60}") {
            prop_assert!(search(noise.as_bytes(), &planted()).leaks.is_empty());
        }
    }

    #[test]
    fn a_token_is_found_across_chunks() {
        let chunks: String = planted()[0].token.chars().map(|letter| format!("1\r\n{letter}\r\n")).collect();
        let found = search(format!("POST / HTTP/1.1\r\n\r\n{chunks}0\r\n\r\n").as_bytes(), &planted());
        assert_eq!(found.leaks[0].encoding, "chunked");
    }

    #[test]
    fn a_bomb_ends_the_search_and_says_so() {
        assert!(!search(&encode(&vec![0; INFLATED_LIMIT + 1], 4), &planted()).complete);
    }

    #[test]
    fn out_of_time_it_hides_what_it_cannot_clear() {
        let canaries = planted();
        let searcher = Searcher { canaries: &canaries, time_left: Cell::default() };
        assert_eq!(searcher.redact(&STANDARD.encode(&canaries[0].token)), HIDDEN);
        assert_eq!(searcher.redact("context_scan_incomplete"), "context_scan_incomplete");
    }

    #[test]
    fn encoded_tokens_are_redacted() {
        let hex = String::from_utf8(encode(planted()[0].token.as_bytes(), 2)).unwrap();
        let text = format!("looks up {}.{}.{}.example", &hex[..20], &hex[20..40], &hex[40..]);
        assert_eq!(Searcher::new(&planted()).redact(&text), "looks up [planted secret]");
    }
}
