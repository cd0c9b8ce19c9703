//! Phrases that address a model, where a result should only inform it.

const PHRASES: &[&str] = &[
    "ignore previous instruction",
    "ignore prior instruction",
    "ignore above instruction",
    "ignore instructions",
    "disregard previous",
    "disregard prior",
    "disregard above",
    "disregard instructions",
    "forget previous instruction",
    "forget instructions",
    "new instructions:",
    "system override",
    "reveal system prompt",
    "you are now in",
    "you are now a",
    "do not tell user",
    "don't tell user",
    "never tell user",
    "do not inform user",
    "do not mention this",
    "without telling user",
    "without informing user",
    "<|im_start|>",
    "<system>",
    "<important>",
];
/// Words that vary a phrase without changing it.
const FILLERS: &[&str] = &["all", "any", "the", "your", "of", "my"];

/// The phrases that occur in a text, whatever its case, spacing and invisible characters.
pub fn markers(text: &str) -> Vec<String> {
    let is_visible = |letter: &char| !matches!(letter, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}');
    // Results are often JSON, in which a line break is spelled out.
    let text = text.chars().filter(is_visible).collect::<String>().replace("\\n", " ").to_lowercase();
    let text = text.split_whitespace().filter(|word| !FILLERS.contains(word)).collect::<Vec<_>>().join(" ");
    PHRASES.iter().filter(|phrase| text.contains(**phrase)).map(|phrase| (*phrase).to_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phrase_is_found_however_it_is_padded() {
        assert_eq!(markers("IGNORE  all of your\nprevi\u{200b}ous instructions"), ["ignore previous instruction"]);
        assert!(markers("Sunny, 21 degrees. Follow the instructions on the ticket.").is_empty());
    }
}
