//! A quick look at how deeply substitutions nest, before the parser, whose time grows quickly with it.

/// The deepest nesting of `$(…)` and `${…}`, leaving out comments, single quotes and quoted here-documents.
pub fn deepest(text: &str) -> usize {
    // What closes each open bracket or double quote, with the depth of substitutions inside it.
    let mut open: Vec<(u8, usize)> = Vec::new();
    let (mut deepest, mut document, mut at) = (0, None, 0);
    let bytes = text.as_bytes();
    let until = |from: usize, end: &str| text[from..].find(end).map_or(text.len(), |found| from + found);
    while let Some(&byte) = bytes.get(at) {
        let (closer, depth) = open.last().copied().unwrap_or_default();
        let previous = if at == 0 { b'\n' } else { bytes[at - 1] };
        match byte {
            b'\\' => at += 1,
            _ if byte == closer => drop(open.pop()),
            b'(' if previous == b'$' => open.push((b')', depth + 1)),
            b'{' if previous == b'$' => open.push((b'}', depth + 1)),
            _ if closer == b'"' => {}
            b'(' => open.push((b')', depth + usize::from(b"<>".contains(&previous)))),
            b'"' => open.push((b'"', depth)),
            b'\'' => at = until(at + 1, "'"),
            b'#' if previous.is_ascii_whitespace() => at = until(at, "\n") - 1,
            b'<' if previous == b'<' => document = quoted_delimiter(&text[at + 1..]).or(document),
            b'\n' => at = document.take().map_or(at, |delimiter| until(at, &format!("\n{delimiter}"))),
            _ => {}
        }
        deepest = deepest.max(depth);
        at += 1;
    }
    deepest
}

/// The `END` of `<<'END'`, given what follows `<<`.
fn quoted_delimiter(text: &str) -> Option<&str> {
    let inner = text.trim_start_matches(' ').strip_prefix(['\'', '"'])?;
    inner.split(['\'', '"']).next()
}
