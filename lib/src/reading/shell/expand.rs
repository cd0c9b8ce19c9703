//! Word expansion: braces, `~`, substitutions, field splitting and globs.

use glob::Pattern;

use super::tree::{Expansion, Node, Part, RedirectKind, Word};
use super::{Shell, State, braces};
use crate::reading::holes::{ANYTHING, NUMBER, UNSURE};
use crate::reading::stream::Stream;
use crate::reading::{Limit, globs, limits};

/// A word being built: its text, and the same as a glob in which quoted wildcards are escaped.
#[derive(Default)]
struct Field {
    text: String,
    pattern: String,
    has_wildcards: bool,
    /// Quotes make a word even of nothing.
    is_quoted: bool,
}

impl Field {
    fn push(&mut self, text: &str, is_quoted: bool) {
        self.text.push_str(text);
        self.is_quoted |= is_quoted;
        if is_quoted && text.contains(['*', '?', '[', ']']) {
            self.pattern.push_str(&Pattern::escape(text));
        } else if is_quoted {
            self.pattern.push_str(text);
        } else {
            self.pattern.push_str(text);
            self.has_wildcards |= text.contains(['*', '?', '[', '(']);
        }
    }
}

impl Shell<'_, '_> {
    /// The arguments that words give.
    pub(super) fn words(&mut self, words: &[Word], state: &mut State) -> Vec<String> {
        let mut expanded = Vec::new();
        for word in words {
            if !word.iter().any(|part| matches!(part, Part::Bare(text) if text.contains('{'))) {
                self.word(word, state, &mut expanded);
                continue;
            }
            match braces::expand(word) {
                Some(alternatives) => alternatives.iter().for_each(|word| self.word(word, state, &mut expanded)),
                None => self.reader.cut_short(Limit::List),
            }
        }
        self.reader.work_on(4 * expanded.len());
        expanded
    }

    fn word(&mut self, word: &Word, state: &mut State, expanded: &mut Vec<String>) {
        if expanded.len() > limits::WORDS {
            return self.reader.cut_short(Limit::Words);
        }
        for field in self.fields(word, state, true) {
            let is_nothing = field.text.chars().all(|character| character == UNSURE) && !field.is_quoted;
            if field.has_wildcards && globs::is_pattern(&field.pattern) {
                let found = self.reader.glob(&field.pattern.replace(UNSURE, ""), &state.directory, state.globbing);
                if !found.is_empty() {
                    expanded.extend(found);
                    continue;
                }
            }
            if !is_nothing {
                expanded.push(self.reader.afford(field.text));
            }
        }
    }

    /// A word as one text, as in an assignment: no splitting and no globs.
    pub(super) fn text(&mut self, word: &Word, state: &mut State) -> String {
        let text = self.fields(word, state, false).into_iter().map(|field| field.text).collect::<Vec<_>>().join(" ");
        self.reader.afford(text)
    }

    /// A word as a pattern to match with.
    pub(super) fn pattern(&mut self, word: &Word, state: &mut State) -> String {
        self.fields(word, state, false).into_iter().map(|field| field.pattern).collect::<Vec<_>>().join(" ")
    }

    fn fields(&mut self, word: &Word, state: &mut State, splits: bool) -> Vec<Field> {
        let (mut fields, mut current) = (Vec::new(), Field::default());
        for (position, part) in word.iter().enumerate() {
            let (what, is_quoted) = match part {
                Part::Quoted(text) => {
                    current.push(text, true);
                    continue;
                }
                Part::Bare(text) => {
                    let is_whole = position + 1 == word.len();
                    let rest = if position == 0 { self.tilde(text, is_whole, state, &mut current) } else { text };
                    current.push(rest, false);
                    continue;
                }
                Part::Expansion { what, is_quoted } => (what, *is_quoted),
            };
            if fields.len() > limits::WORDS {
                self.reader.cut_short(Limit::Words);
                break;
            }
            let values = self.expansion(what, state);
            let separators = state.text("IFS").unwrap_or(" \t\n").to_owned() + "\0";
            for (index, value) in values.into_iter().enumerate() {
                let value = self.reader.afford(value);
                let is_split = splits && !is_quoted;
                let pieces = value.split(|character| is_split && separators.contains(character));
                for (number, piece) in self.reader.list_of(pieces, &state.directory).iter().enumerate() {
                    if index > 0 || number > 0 {
                        fields.push(std::mem::take(&mut current));
                    }
                    current.push(piece, is_quoted);
                }
            }
        }
        fields.push(current);
        fields
    }

    /// Expands a `~` at the start of a word, or after the `=` of what looks like an assignment. Returns the rest.
    fn tilde<'t>(&mut self, text: &'t str, is_whole: bool, state: &State, field: &mut Field) -> &'t str {
        let is_name = |name: &str| {
            !name.is_empty() && name.chars().all(|character| character.is_ascii_alphanumeric() || character == '_')
        };
        let start = text.split_once("=~").filter(|(name, _)| is_name(name)).map_or(0, |(name, _)| name.len() + 1);
        let Some(after) = text[start..].strip_prefix('~') else { return text };
        let Some(end) = after.find(['/', ':']).or(is_whole.then_some(after.len())) else { return text };
        let home = self.reader.variable(state, "HOME").concat();
        let folder = match &after[..end] {
            "" => home,
            "+" => state.directory.clone(),
            "-" => self.reader.variable(state, "OLDPWD").concat(),
            user if home.rsplit('/').next() == Some(user) || std::env::var("USER").is_ok_and(|own| own == user) => home,
            "root" if home.starts_with("/Users/") => "/var/root".to_owned(),
            "root" => "/root".to_owned(),
            user if is_name(user) && home.starts_with("/Users/") => format!("/Users/{user}"),
            user if is_name(user) => format!("/home/{user}"),
            _ => return text,
        };
        field.push(&text[..start], false);
        field.push(&folder, true);
        &after[end..]
    }

    fn expansion(&mut self, what: &Expansion, state: &mut State) -> Vec<String> {
        if !self.reader.work() || !self.reader.descend() {
            return vec![ANYTHING.to_string()];
        }
        let values = match what {
            Expansion::Parameter(parameter) => self.parameter(parameter, state),
            Expansion::Command(body) => {
                let printed = self.substitute(body, state);
                let text = self.reader.text_of(&printed);
                vec![text.trim_end_matches('\n').to_owned()]
            }
            Expansion::Arithmetic(word) => {
                // A counter must stay unknown, since a loop is not followed to its end.
                let (expression, value) = self.arithmetic(word, state);
                let value = value.filter(|_| expression.contains("OPTIND"));
                vec![value.map_or(NUMBER.to_string(), |value| value.to_string())]
            }
            Expansion::Process { body, is_sink } => {
                let file = format!("/dev/fd/{}", 63 + self.reader.written.len());
                let content = if *is_sink { Stream::of("") } else { self.substitute(body, state) };
                self.reader.written.insert(file.clone().into(), content);
                self.sinks.extend(is_sink.then(|| (file.clone(), body.clone())));
                vec![file]
            }
        };
        self.reader.ascend();
        values
    }

    /// Runs a substitution's commands, and returns what they print.
    fn substitute(&mut self, body: &Node, state: &mut State) -> Stream {
        if let Node::List(nodes) = body
            && let [Node::Simple(simple)] = nodes.as_slice()
            && let ([], [redirect]) = (simple.words.as_slice(), simple.redirects.as_slice())
            && redirect.kind == RedirectKind::Read
        {
            let file = self.text(&redirect.word, state);
            return self.slurp(&file, state);
        }
        // Spans inside a substitution may be those of a second parse, so its steps take the outer command's.
        let was_outermost = std::mem::replace(&mut self.reader.frame.is_outermost, false);
        let first = self.reader.reading.steps.len();
        let (_, printed) = self.captured(None, |shell| shell.subshell(body, state.clone()));
        self.reader.mask_from(first);
        self.reader.frame.is_outermost = was_outermost;
        printed
    }
}
