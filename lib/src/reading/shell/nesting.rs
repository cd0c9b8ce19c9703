//! A quick look at a text before the parser, whose time grows quickly with nesting and whose memory with words.

use crate::reading::limits::{self, Limit};

/// The limit that a text is past, if any.
pub fn limit_on(text: &str) -> Option<Limit> {
    if text.len() > limits::VALUE {
        return Some(Limit::Text);
    }
    let size = measure(text);
    if text.len() - size.in_documents > limits::TEXT {
        Some(Limit::Text)
    } else if size.deepest > limits::DEPTH {
        Some(Limit::Depth)
    } else {
        (size.words > limits::WORDS).then_some(Limit::Words)
    }
}

#[derive(Default)]
struct Size {
    /// The deepest nesting of `$(…)` and `${…}`.
    deepest: usize,
    /// Words, their quoted parts and expansions.
    words: usize,
    /// The bytes in here-documents.
    in_documents: usize,
}

/// Leaves out comments, and what is in single quotes and quoted here-documents.
fn measure(text: &str) -> Size {
    // What closes each open bracket or double quote, with the depth of substitutions inside it.
    let mut open: Vec<(u8, usize)> = Vec::new();
    let (mut size, mut document, mut at) = (Size::default(), None, 0);
    // Where the here-document ends that is being searched for expansions.
    let mut document_end = 0;
    let bytes = text.as_bytes();
    let until = |from: usize, end: &str| text[from..].find(end).map_or(text.len(), |found| from + found);
    while let Some(&byte) = bytes.get(at) {
        if at == document_end {
            open.truncate(open.iter().position(|(closer, _)| *closer == IN_DOCUMENT).unwrap_or(open.len()));
        }
        let (closer, depth) = open.last().copied().unwrap_or_default();
        let previous = if at == 0 { b'\n' } else { bytes[at - 1] };
        let is_quoted = closer == b'"' || closer == IN_DOCUMENT;
        let starts_word = !is_quoted && (b"\"'".contains(&byte) || (is_gap(previous) && !is_gap(byte)));
        size.words += usize::from(starts_word || b"$`".contains(&byte));
        match byte {
            b'\\' if at + 1 != document_end => at += 1,
            _ if byte == closer => drop(open.pop()),
            b'(' if previous == b'$' => open.push((b')', depth + 1)),
            b'{' if previous == b'$' => open.push((b'}', depth + 1)),
            _ if is_quoted => {}
            b'(' => open.push((b')', depth + usize::from(b"<>".contains(&previous)))),
            b'"' => open.push((b'"', depth)),
            b'\'' => at = until(at + 1, "'"),
            b'#' if previous.is_ascii_whitespace() => at = until(at, "\n") - 1,
            b'<' if previous == b'<' && !bytes[..at].ends_with(b"<<") => {
                document = delimiter(&text[at + 1..]).or(document);
            }
            b'\n' if let Some((delimiter, is_literal)) = document.take().filter(|_| at >= document_end) => {
                let lines = text[at + 1..].split_inclusive('\n');
                let body = lines.take_while(|line| line.trim_start_matches('\t').trim_end_matches('\n') != delimiter);
                let length: usize = body.map(str::len).sum();
                size.in_documents += length;
                document_end = at + 1 + length;
                if is_literal {
                    at += length;
                } else {
                    open.push((IN_DOCUMENT, depth));
                }
            }
            _ => {}
        }
        size.deepest = size.deepest.max(depth);
        at += 1;
    }
    size
}

/// Stands for a closer, and is a byte that no text has.
const IN_DOCUMENT: u8 = 0xFF;

fn is_gap(byte: u8) -> bool {
    byte.is_ascii_whitespace() || b";&|<>()".contains(&byte)
}

/// The `END` of `<<END` or `<<'END'`, given what follows `<<`, and whether it is quoted. `1 << 2` has none.
fn delimiter(text: &str) -> Option<(&str, bool)> {
    let text = text.trim_start_matches(['-', ' ']);
    if let Some(inner) = text.strip_prefix(['\'', '"']) {
        return Some((inner.split(['\'', '"']).next()?, true));
    }
    let word = text.split(|character: char| !character.is_ascii_alphanumeric() && character != '_').next()?;
    word.starts_with(|first: char| first.is_ascii_uppercase()).then_some((word, false))
}
