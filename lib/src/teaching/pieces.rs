//! A Python script that is too much to follow as a whole, as pieces that can each be read by themselves.

use std::collections::BTreeMap;

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// What is left without the functions' bodies, and then each body after the imports and constants.
pub fn of_python(script: &str) -> Vec<String> {
    let (mut outline, mut bodies) = (String::new(), BTreeMap::<usize, String>::new());
    // The function's first line and its depth.
    let mut function: Option<(usize, usize)> = None;
    let (mut is_in_header, mut is_in_text) = (false, false);
    for (index, line) in script.lines().enumerate() {
        let code = line.trim();
        if !is_in_text && !is_in_header && !code.is_empty() && !code.starts_with('#') {
            function.take_if(|(_, depth)| indent(line) <= *depth);
            if function.is_none() && (code.starts_with("def ") || code.starts_with("async def ")) {
                (function, is_in_header) = (Some((index, indent(line))), true);
            }
        }
        is_in_text ^= (line.matches("\"\"\"").count() + line.matches("'''").count()) % 2 == 1;
        match function {
            Some((start, _)) if !is_in_header => bodies.entry(start).or_default().extend([line, "\n"]),
            _ => outline.extend([line, "\n"]),
        }
        if let Some((_, depth)) = function.filter(|_| is_in_header && code.ends_with(':')) {
            is_in_header = false;
            outline += &format!("{} pass\n", " ".repeat(depth));
        }
    }
    let is_shared = |line: &&str| {
        let is_constant = line.starts_with(char::is_uppercase) && line.contains(" = ");
        let is_whole = line.matches(['(', '[', '{']).count() == line.matches([')', ']', '}']).count();
        let is_import = line.starts_with("import ") || (line.starts_with("from ") && line.contains(" import "));
        (is_constant || is_import) && is_whole && !line.contains("\"\"\"") && !line.ends_with('\\')
    };
    let shared = outline.lines().filter(is_shared).collect::<Vec<_>>().join("\n");
    let functions = bodies.values().map(|body| format!("{shared}\nif True:\n{body}"));
    std::iter::once(outline.clone()).chain(functions).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded!(200))]
        #[test]
        fn no_line_is_lost(script in "(def f\\(|\\):|\n|    |\"\"\"|# |é|A = |import |[a-z]{1,3}){0,40}") {
            let pieces = of_python(&script);
            prop_assert!(script.lines().all(|line| pieces.iter().any(|piece| piece.contains(line))));
        }
    }
}
