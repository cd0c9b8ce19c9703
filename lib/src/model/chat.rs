//! Text for a chat. Hermes' gateway attaches the files that a reply names, and platforms act on mentions and Markdown.

use crate::base::text;

/// Our slash commands, which look like paths and are none.
const COMMANDS: &[&str] = &["/guards", "/promise", "/standing", "/witness", "/continuum", "/forge", "/safehouse"];

/// Invisible, and enough to keep a pattern from matching.
const WORD_JOINER: char = '\u{2060}';

/// What Hermes or a platform acts on even inside code, in lower case. A joiner goes before the last character.
const TRIGGERS: &[&str] = &["media:", "![", "[[", "<img", "<@", "<!", "<#", "@everyone", "@here", "@room", "@channel"];

/// Other people's text as one piece of code, whatever backticks it holds.
pub fn code(text: &str) -> String {
    let inner = text::one_line(text.trim()).replace('`', "'");
    if inner.is_empty() { inner } else { format!("`{inner}`") }
}

/// The text with no bare path, `MEDIA:` tag, mention or Markdown other than code spans.
///
/// Each line is made safe by itself, since Hermes pairs backticks line by line. So nothing that stands before or after
/// the text can undo this.
pub fn inert(text: &str) -> String {
    let lines: Vec<String> = text::printable(text).split('\n').map(|line| defuse(&Line::of(line).written)).collect();
    lines.join("\n")
}

/// A line being rewritten, in which backticks always come in pairs with something between them.
#[derive(Default)]
struct Line {
    written: String,
}

impl Line {
    fn of(source: &str) -> Self {
        let mut line = Self::default();
        // A run of backticks would open a fence, or a span that Hermes does not know for one.
        let mut source = source.to_owned();
        while source.contains("``") {
            source = source.replace("``", "`");
        }
        let mut rest = source.as_str();
        while let Some((prose, after)) = rest.split_once('`') {
            let Some((code, after)) = after.split_once('`') else { break };
            line.add_prose(prose);
            line.add_code(code);
            rest = after;
        }
        line.add_prose(&rest.replace('`', "'"));
        line
    }

    fn add_code(&mut self, code: &str) {
        // Two backticks in a row would open a span of another kind.
        if self.written.ends_with('`') {
            self.written.pop();
        } else {
            self.written.push('`');
        }
        self.written.push_str(code);
        self.written.push('`');
    }

    fn add_prose(&mut self, prose: &str) {
        for piece in prose.split_inclusive(char::is_whitespace) {
            let word = piece.trim_end();
            if !is_live(word, self.written.trim().is_empty()) {
                self.written.push_str(piece);
                continue;
            }
            let unopened = word.trim_start_matches(['(', '“', '"', '\'']);
            let core = unopened.trim_end_matches(['.', ',', ';', ':', ')', '”', '"', '\'']);
            // In `../..` the dots are the path's own.
            let core = if core.ends_with('/') && unopened[core.len()..].starts_with("..") { unopened } else { core };
            self.written.push_str(&word[..word.len() - unopened.len()]);
            self.add_code(core);
            self.written.push_str(&piece[word.len() - unopened.len() + core.len()..]);
        }
    }
}

/// Whether a word outside code could be taken for a path, a link, a mention or Markdown.
fn is_live(word: &str, opens_line: bool) -> bool {
    const MARKUP: &[&str] = &["*", "\\", "~", "||", "__", "](", "][", "]:", "www."];
    let bare = word.trim_matches(|character: char| "(“\"'.,;:)”".contains(character));
    let is_path = word.contains('/')
        && (word.contains("..") || bare.contains(|character: char| character != '/' && !character.is_ascii_digit()))
        && !COMMANDS.contains(&bare);
    let is_tag = word.split('<').skip(1).any(|rest| !rest.is_empty());
    is_path
        || is_tag
        || MARKUP.iter().any(|markup| word.contains(markup))
        || word.match_indices(['@', '_']).any(|(at, _)| !is_inside_a_name(word, at))
        || (opens_line && (word.starts_with(['#', '>', '|']) || word.starts_with("==") || word.starts_with("-#")))
}

/// Whether the one-byte character at `at` has a letter or digit on both sides, as in a mail address or `snake_case`.
fn is_inside_a_name(text: &str, at: usize) -> bool {
    text[..at].ends_with(char::is_alphanumeric) && text[at + 1..].starts_with(char::is_alphanumeric)
}

/// Breaks up what code spans do not shield, and mentions, which some platforms find whatever the backticks.
fn defuse(line: &str) -> String {
    let mut defused = String::with_capacity(line.len());
    for (at, character) in line.char_indices() {
        let so_far = &line.as_bytes()[..at + character.len_utf8()];
        let ends_with = |trigger: &&str| {
            so_far.len() >= trigger.len()
                && so_far[so_far.len() - trigger.len()..].eq_ignore_ascii_case(trigger.as_bytes())
        };
        let opens_mention = character.is_alphanumeric() && line[..at].ends_with('@') && !is_inside_a_name(line, at - 1);
        if opens_mention || TRIGGERS.iter().any(ends_with) {
            defused.push(WORD_JOINER);
        }
        defused.push(character);
    }
    defused
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use regex::bytes::RegexBuilder;

    use super::*;
    use crate::base::testing::seeded;

    #[test]
    fn paths_and_markup_go_into_code_and_sentences_stay_as_they_are() {
        for (given, expected) in [
            ("It would delete ~/Photos/a.pdf.", "It would delete `~/Photos/a.pdf`."),
            ("rm `*.log` and (/tmp/x.csv), then ../..", "rm `*.log` and (`/tmp/x.csv`), then `../..`"),
            ("odd ` /a/b.pdf", "odd ' `/a/b.pdf`"),
            ("``/a/b.pdf``", "`/a/b.pdf`"),
            ("```\n# big **bold** [a](b)", "'\n`#` big `**bold**` `[a](b`)"),
            ("see https://spy.example/?q=1", "see `https://spy.example/?q=1`"),
            ("@bob `MEDIA:/a.pdf`", "`@\u{2060}bob` `MEDIA\u{2060}:/a.pdf`"),
        ] {
            assert_eq!(inert(given), expected);
        }
        for plain in [
            "Standing: worker L2 -> L1 · 1 pass this window / 0 fails all time.",
            "[promise] Run standing_proof, mail me@example.com, or send /promise allow Q1 (3/4).",
        ] {
            assert_eq!(inert(plain), plain);
        }
    }

    fn chat_text() -> impl Strategy<Value = String> {
        const PIECES: &[&str] = &[
            "`",
            "``",
            "```",
            " ",
            "\n",
            "\r",
            "/",
            "~/",
            "a",
            "b.pdf",
            "/x/y.csv",
            "C:\\a.txt",
            "MEDIA:",
            "Media",
            ":",
            "@",
            "everyone",
            "*",
            "_",
            "![",
            "](",
            "<",
            "img",
            "\\",
            ".",
            "(",
            ")",
            "\"",
            "é",
            "\u{a0}",
            "/promise",
        ];
        prop::collection::vec(prop::sample::select(PIECES), 0..14).prop_map(|pieces| pieces.concat())
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn nothing_live_is_left_outside_code(text in chat_text()) {
            static SPAN: std::sync::LazyLock<regex::bytes::Regex> =
                std::sync::LazyLock::new(|| RegexBuilder::new("`[^`\n]+`").unicode(false).build().unwrap());
            let made = inert(&text);
            let prose = String::from_utf8_lossy(&SPAN.replace_all(made.as_bytes(), b" ")).replace("/promise", "");
            prop_assert!(!prose.contains(['`', '*', '\\', '~']) && !made.contains("``"), "{made:?}");
            prop_assert!(prose.split_whitespace().all(|word| !word.contains('/') || !word.contains(['a', 'b', 'x'])));
            prop_assert!(TRIGGERS.iter().all(|trigger| !made.to_lowercase().contains(trigger)), "{made:?}");
        }
    }
}
