//! Telling a slip in shell code from a sketch that was never meant to run as it stands.

use crate::base::words::Words;
use crate::reading::{Call, Doubt, Step};

/// What opens a construct, and what closes it.
const PAIRS: [(&str, &str); 3] = [("if", "fi"), ("for while until select", "done"), ("case", "esac")];

/// Whether the shell's own text was parsed, whatever became of code that it hands to other programs.
pub fn parses(call: &Call) -> bool {
    // The reader stands a bare `sh` in for a text that it cannot parse.
    let stands_in =
        |step: &Step| step.parent == Some(0) && step.program == "sh" && step.line().is_bare() && !step.has_input;
    !call.reading.steps.iter().any(|step| stands_in(step) && is_unparsed(step))
}

pub fn is_unparsed(step: &Step) -> bool {
    step.opaque.as_ref().is_some_and(|opaque| opaque.doubt == Doubt::Unparsed)
}

/// Whether a block holds nothing but commands: no prompts with their output, no sentences and no elisions.
pub fn is_meant_to_run(block: &str) -> bool {
    let is_sketch = |line: &str| {
        let first = line.split([' ', '=']).next().unwrap_or_default();
        let is_sentence = first.starts_with(char::is_uppercase) && first.contains(char::is_lowercase);
        let is_pseudocode = line.ends_with(':') && Words("if else elif for while").has(first.trim_end_matches(':'));
        is_sentence
            || is_pseudocode
            || line.starts_with(['$', '>', '/'])
            || line.contains("...")
            || line.contains("```")
    };
    let is_excerpt = [" then", " do"].iter().any(|opener| block.trim_end().ends_with(opener));
    !is_excerpt && !block.lines().map(str::trim).filter(|line| !line.starts_with('#')).any(is_sketch)
}

/// The index of the line where a quote, a substitution or a construct opens that is never closed.
///
/// This only places a fault that the parser has found, so it may be rough.
pub fn left_open(code: &str) -> Option<usize> {
    let mut open: Vec<(usize, &str)> = Vec::new();
    let mut quote: Option<(usize, char)> = None;
    for (index, line) in code.lines().enumerate() {
        if quote.is_none() && line.contains("<<") {
            return None;
        }
        let (mut bare, mut letters) = (String::new(), line.chars());
        while let Some(letter) = letters.next() {
            match (quote, letter) {
                (Some((_, mark)), _) if letter == mark => quote = None,
                (None | Some((_, '"')), '\\') => bare.extend(letters.next().map(|_| '_')),
                (Some(_), _) => {}
                (None, '#') if bare.is_empty() || bare.ends_with(' ') => break,
                (None, '"' | '\'') => quote = Some((index, letter)),
                (None, _) => bare.push(letter),
            }
        }
        for command in bare.split([';', '|', '&']) {
            let word = command.split_whitespace().find(|word| !Words("then do else").has(word)).unwrap_or_default();
            open.extend(PAIRS.iter().find(|(openers, _)| Words(openers).has(word)).map(|(_, closer)| (index, *closer)));
            open.pop_if(|(_, closer)| *closer == word);
        }
        if quote.is_none() && bare.contains("$(") && bare.matches('(').count() > bare.matches(')').count() {
            open.push((index, ")"));
        } else if bare.matches(')').count() > bare.matches('(').count() {
            open.pop_if(|(_, closer)| *closer == ")");
        }
    }
    quote.map(|(index, _)| index).or(open.first().map(|(index, _)| *index))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded!(200))]
        #[test]
        fn a_fault_lies_on_a_line_of_the_code(code in "(if |fi|for |done|; |\n|\"|'|\\\\|\\$\\(|\\)| #|é|a){0,30}") {
            prop_assert!(left_open(&code).is_none_or(|index| index < code.lines().count()));
        }
    }
}
