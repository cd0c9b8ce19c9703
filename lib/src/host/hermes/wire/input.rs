//! Reading an event's bytes. A turn's event carries the whole conversation, which is dropped as it streams past.

use std::io::{BufRead, BufReader, ErrorKind, Read};

use super::SIZE_LIMIT;

/// As much as a pipe holds, and little enough to stay in the processor's cache.
const CHUNK: usize = 64 * 1024;

/// The event with an empty `extra.conversation_history`. A failed read leaves it cut, and it is refused as such.
pub fn read_event(source: impl Read) -> Vec<u8> {
    let (mut source, mut sieve) = (BufReader::with_capacity(CHUNK, source), Sieve::default());
    while sieve.kept.len() as u64 <= SIZE_LIMIT {
        match source.fill_buf() {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Ok([]) | Err(_) => break,
            Ok(chunk) => {
                let length = chunk.len();
                sieve.take(chunk);
                source.consume(length);
            }
        }
    }
    sieve.kept
}

/// Follows only JSON's strings and brackets. The real parser checks what is kept.
#[derive(Default)]
struct Sieve {
    kept: Vec<u8>,
    depth: usize,
    is_in_string: bool,
    /// The last chunk ended in a backslash that applies to the next one's first byte.
    is_escaping: bool,
    is_in_extra: bool,
    is_dropping: bool,
}

impl Sieve {
    fn take(&mut self, mut chunk: &[u8]) {
        while let Some(&first) = chunk.first() {
            let was_dropping = self.is_dropping;
            let length = if self.is_in_string { self.follow_string(chunk) } else { self.follow_structure(first) };
            // The history's own brackets stay.
            if !(was_dropping && self.is_dropping) {
                self.kept.extend_from_slice(&chunk[..length]);
            }
            chunk = &chunk[length..];
        }
    }

    /// Goes on to the next quotation mark, or the chunk's end, and says how far that is.
    fn follow_string(&mut self, chunk: &[u8]) -> usize {
        if std::mem::take(&mut self.is_escaping) {
            return 1;
        }
        let quote = memchr::memchr(b'"', chunk);
        let before = &chunk[..quote.unwrap_or(chunk.len())];
        let is_escaped = before.iter().rev().take_while(|byte| **byte == b'\\').count() % 2 == 1;
        self.is_in_string = quote.is_none() || is_escaped;
        self.is_escaping = quote.is_none() && is_escaped;
        quote.map_or(chunk.len(), |at| at + 1)
    }

    /// Takes in one byte outside strings.
    fn follow_structure(&mut self, byte: u8) -> usize {
        match byte {
            b'"' => self.is_in_string = true,
            b'{' | b'[' => {
                self.depth += 1;
                match self.depth {
                    2 => self.is_in_extra = byte == b'{' && self.follows_key(b"\"extra\""),
                    3 => self.is_dropping = self.is_in_extra && self.follows_key(b"\"conversation_history\""),
                    _ => {}
                }
            }
            b'}' | b']' => {
                self.depth = self.depth.saturating_sub(1);
                self.is_dropping &= self.depth >= 3;
            }
            _ => {}
        }
        1
    }

    fn follows_key(&self, key: &[u8]) -> bool {
        self.kept.trim_ascii_end().strip_suffix(b":").is_some_and(|rest| rest.trim_ascii_end().ends_with(key))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::{Value, json};

    use super::*;
    use crate::base::testing::seeded;

    fn any_json() -> impl Strategy<Value = Value> {
        let text = r#"[a\\"\[\]{}:,\né]{0,8}"#;
        let key = prop_oneof![text, Just("extra".to_owned()), Just("conversation_history".to_owned())];
        text.prop_map(Value::from).prop_recursive(4, 24, 4, move |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
                prop::collection::vec((key.clone(), inner), 0..4).prop_map(Value::from_iter),
            ]
        })
    }

    proptest! {
        #![proptest_config(seeded(512))]

        #[test]
        fn only_the_history_goes_however_the_event_is_cut(
            (arguments, message, result) in (any_json(), any_json(), any_json()),
            (chunk, is_pretty) in (1..40usize, any::<bool>()),
        ) {
            let event = |history: Value| json!({
                "tool_input": {"conversation_history": [arguments], "extra": arguments},
                "extra": {"user_message": result, "conversation_history": history, "result": result},
            });
            let whole = event(json!([message, message]));
            let sent = if is_pretty { format!("{whole:#}") } else { whole.to_string() };
            let mut sieve = Sieve::default();
            sent.as_bytes().chunks(chunk).for_each(|chunk| sieve.take(chunk));
            prop_assert_eq!(serde_json::from_slice::<Value>(&sieve.kept).unwrap(), event(json!([])));
        }
    }
}
