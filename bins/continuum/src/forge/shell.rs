//! Where the words of a command line stand, so that some can be changed and the rest left as they were typed.
//!
//! What the words mean is for the reader to say, and its tree keeps no places for them.

use std::ops::Range;

use guards::reading::plain_name;

#[derive(Clone, Debug)]
pub struct Word {
    pub span: Range<usize>,
    /// Without its quotes. Expansions stay as they were typed.
    pub value: String,
    /// The shell puts nothing into it.
    pub is_literal: bool,
}

/// A here-document.
#[derive(Clone, Debug)]
pub struct Document {
    /// `<<'EOF'`.
    pub opener: Range<usize>,
    pub body: Range<usize>,
    /// Where its closing line ends.
    pub end: usize,
    pub is_quoted: bool,
    delimiter: String,
}

#[derive(Clone, Debug, Default)]
pub struct Command {
    pub span: Range<usize>,
    /// The operator or line break after it. Empty at the end of the text.
    pub separator: Range<usize>,
    pub words: Vec<Word>,
    /// The files after `>` and `>>`.
    pub outputs: Vec<Word>,
    pub inputs: Vec<Word>,
    pub document: Option<Document>,
}

#[derive(Debug, Default)]
pub struct Layout {
    pub commands: Vec<Command>,
    pub single_quoted: Vec<Range<usize>>,
}

impl Word {
    pub fn is_assignment(&self) -> bool {
        let is_name = |name: &str| !name.is_empty() && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
        self.value.split_once('=').is_some_and(|(name, _)| is_name(name))
    }
}

impl Document {
    pub fn is_literal(&self, text: &str) -> bool {
        let body = &text[self.body.clone()];
        self.is_quoted || !(0..body.len()).any(|at| expands(&body.as_bytes()[at..]))
    }
}

impl Command {
    /// The index of the program's word: past assignments, keywords and programs that only start another.
    pub fn program_at(&self) -> usize {
        let starts_another = |word: &Word| {
            let is_wrapper =
                matches!(&*word.value, "do" | "then" | "else" | "time" | "timeout" | "env" | "nice" | "sudo");
            is_wrapper || word.is_assignment() || word.value.starts_with(|first: char| first.is_ascii_digit())
        };
        self.words.iter().take_while(|word| starts_another(word)).count()
    }

    pub fn program(&self) -> &str {
        self.words.get(self.program_at()).map_or("", |word| plain_name(&word.value))
    }

    pub fn arguments(&self) -> &[Word] {
        self.words.get(self.program_at() + 1..).unwrap_or_default()
    }

    pub fn writes_a_file(&self) -> bool {
        self.outputs.iter().any(|output| !output.value.starts_with("/dev/"))
    }
}

/// `$5` in a text is far more often a price than an argument.
fn expands(rest: &[u8]) -> bool {
    matches!(rest, [b'`', ..] | [b'$', b'{' | b'(' | b'_' | b'?' | b'a'..=b'z' | b'A'..=b'Z', ..])
}

/// The text with each stretch replaced. One that overlaps an earlier one is passed over.
pub fn edited(text: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_key(|(span, _)| (span.start, span.end));
    let (mut result, mut copied) = (String::new(), 0);
    for (span, new) in edits {
        if span.start >= copied {
            result.extend([&text[copied..span.start], &new]);
            copied = span.end;
        }
    }
    result + &text[copied..]
}

struct Scanner<'t> {
    text: &'t str,
    at: usize,
    layout: Layout,
    current: Command,
    /// The commands from this one on may still wait for the text of a here-document.
    unread: usize,
}

impl Scanner<'_> {
    fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    fn take(&mut self) -> Option<char> {
        let letter = self.rest().chars().next()?;
        self.at += letter.len_utf8();
        Some(letter)
    }

    fn skip_to(&mut self, closing: char) -> Range<usize> {
        let inside = self.at..self.rest().find(closing).map_or(self.text.len(), |length| self.at + length);
        self.at = inside.end;
        self.take();
        inside
    }

    /// Moves past the line that holds only the delimiter, and says where that began.
    fn skip_document(&mut self, delimiter: &str) -> usize {
        while !self.rest().is_empty() {
            let line = self.skip_to('\n');
            if self.text[line.clone()].trim_start_matches('\t') == delimiter {
                return line.start;
            }
        }
        self.at
    }

    /// Moves past `$(…)` or `${…}`, from its opening bracket.
    fn skip_brackets(&mut self) {
        let mut open = Vec::new();
        while let Some(letter) = self.take() {
            let is_in_quotes = open.last() == Some(&'"');
            match letter {
                '\\' => drop(self.take()),
                _ if open.last() == Some(&letter) => drop(open.pop()),
                '$' if is_in_quotes && self.rest().starts_with('(') => open.extend(self.take().map(|_| ')')),
                _ if is_in_quotes => {}
                '(' => open.push(')'),
                '{' => open.push('}'),
                '"' => open.push('"'),
                '\'' => {
                    let inside = self.skip_to('\'');
                    self.layout.single_quoted.push(inside);
                }
                '<' if self.rest().starts_with("<'") => {
                    let opener = self.skip_to('\n');
                    let text = self.text;
                    self.skip_document(text[opener].trim_matches(['<', '\'', ' ']));
                }
                _ => {}
            }
            if open.is_empty() {
                return;
            }
        }
    }

    fn word(&mut self) -> Word {
        let (start, mut value, mut is_literal, mut is_in_quotes) = (self.at, String::new(), true, false);
        while let Some(letter) = self.rest().chars().next() {
            if !is_in_quotes && (letter.is_ascii_whitespace() || ";&|()<>".contains(letter)) {
                break;
            }
            let from = self.at;
            is_literal &= !expands(self.rest().as_bytes());
            self.take();
            match letter {
                '"' => is_in_quotes = !is_in_quotes,
                '\'' if !is_in_quotes => {
                    let inside = self.skip_to('\'');
                    value += &self.text[inside.clone()];
                    self.layout.single_quoted.push(inside);
                }
                '\\' => match self.take() {
                    Some('\n') | None => {}
                    Some(next) if is_in_quotes && !"$`\"\\".contains(next) => value.extend(['\\', next]),
                    Some(next) => value.push(next),
                },
                '$' if self.rest().starts_with(['(', '{']) => {
                    self.skip_brackets();
                    value += &self.text[from..self.at];
                }
                '`' => {
                    self.skip_to('`');
                    value += &self.text[from..self.at];
                }
                _ => value.push(letter),
            }
        }
        Word { span: start..self.at, value, is_literal }
    }

    fn redirection(&mut self, operator: &str) {
        let start = self.at;
        self.at += operator.len();
        self.at = self.text.len() - self.rest().trim_start_matches([' ', '\t']).len();
        let word = self.word();
        match operator.trim_start_matches(['1', '2', '&']) {
            "<<" | "<<-" => {
                let is_quoted = self.text[word.span.clone()] != word.value;
                let (opener, end) = (start..self.at, self.text.len());
                self.current.document =
                    Some(Document { opener, body: end..end, end, is_quoted, delimiter: word.value });
            }
            "<<<" => self.current.words.push(word),
            "<" => self.current.inputs.push(word),
            ">&" => {}
            _ => self.current.outputs.push(word),
        }
    }

    fn end_command(&mut self, length: usize) {
        let mut command = std::mem::take(&mut self.current);
        let ends_line = self.rest().starts_with('\n');
        command.separator = self.at..self.at + length;
        self.at += length;
        self.layout.commands.extend((!command.span.is_empty()).then_some(command));
        while ends_line && self.unread < self.layout.commands.len() {
            if let Some(mut document) = self.layout.commands[self.unread].document.take() {
                document.body = self.at..self.skip_document(&document.delimiter);
                document.end = self.at;
                self.layout.commands[self.unread].document = Some(document);
            }
            self.unread += 1;
        }
    }
}

pub fn layout(text: &str) -> Layout {
    const REDIRECTIONS: &str = "<<< <<- << 2>> 1>> &>> >> 2>& 1>& >& 2> 1> &> > <";
    let mut scanner = Scanner { text, at: 0, layout: Layout::default(), current: Command::default(), unread: 0 };
    while scanner.at < text.len() {
        let (start, rest) = (scanner.at, &text[scanner.at..]);
        let redirection = REDIRECTIONS.split(' ').find(|operator| rest.starts_with(operator));
        if rest.starts_with("\\\n") {
            scanner.at += 2;
        } else if rest.starts_with('#') {
            scanner.at += rest.find('\n').unwrap_or(rest.len());
        } else if rest.starts_with("&&") || rest.starts_with("||") {
            scanner.end_command(2);
        } else if redirection.is_none() && rest.starts_with([';', '&', '|', '(', ')', '\n']) {
            scanner.end_command(1);
        } else if rest.starts_with(|first: char| first.is_ascii_whitespace()) {
            scanner.at += 1;
        } else {
            if let Some(operator) = redirection {
                scanner.redirection(operator);
            } else {
                let word = scanner.word();
                scanner.current.words.push(word);
            }
            let span = &scanner.current.span;
            scanner.current.span = if span.is_empty() { start } else { span.start }..scanner.at;
        }
    }
    scanner.end_command(0);
    scanner.layout
}

/// The text without one of its commands, unless that is part of a pipe, a condition or a block.
pub fn without(text: &str, commands: &[Command], index: usize) -> Option<String> {
    let (command, previous) = (&commands[index], index.checked_sub(1).map(|before| &commands[before]));
    let separator = |command: &Command| &text[command.separator.clone()];
    let is_plain = |command: &Command| matches!(separator(command), "" | "&&" | ";" | "\n");
    let is_in_block =
        commands.iter().any(|it| it.words.first().is_some_and(|first| matches!(&*first.value, "do" | "then" | "{")));
    if !is_plain(command) || !previous.is_none_or(is_plain) || is_in_block {
        return None;
    }
    let gone = match previous {
        Some(previous) if matches!(separator(command), "" | "\n") && separator(previous) != "\n" => {
            previous.span.end..command.span.end
        }
        _ => command.span.start..text.len() - text[command.separator.end..].trim_start_matches(' ').len(),
    };
    let body = command.document.iter().map(|document| (document.body.start..document.end, String::new()));
    Some(edited(text, body.chain([(gone, String::new())]).collect()).trim().to_owned())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn cut(text: &str, index: usize) -> Option<String> {
        without(text, &layout(text).commands, index)
    }

    #[test]
    fn a_command_goes_with_its_operator_and_its_document() {
        let text = "cat > a.py <<'E' && chmod +x a.py\nprint('a; b')\nE\n./a.py 2>&1 | wc -l; rm a.py";
        assert_eq!(cut(text, 0).unwrap(), "chmod +x a.py\n./a.py 2>&1 | wc -l; rm a.py");
        assert_eq!(cut(text, 1).unwrap(), "cat > a.py <<'E'\nprint('a; b')\nE\n./a.py 2>&1 | wc -l; rm a.py");
        assert_eq!((cut(text, 2), cut(text, 3)), (None, None));
        assert!(cut(text, 4).unwrap().ends_with("| wc -l"));
    }

    proptest! {
        #![proptest_config(guards::seeded!(1000))]
        #[test]
        fn any_text_can_be_laid_out_and_cut(text in "([ab2é \n'\"\\\\$(){}<>&|;#`]|<<E|\nE\n){0,24}") {
            let commands = layout(&text).commands;
            for (index, command) in commands.iter().enumerate() {
                prop_assert!(command.words.iter().chain(&command.outputs).all(|word| text.get(word.span.clone()).is_some()));
                prop_assert!(without(&text, &commands, index).is_none_or(|rest| rest.len() < text.len()));
            }
        }

        #[test]
        fn words_are_those_that_were_quoted(words in prop::collection::vec("[a é'\"\\\\$;|#<\n]{1,6}", 1..5)) {
            let text = shlex::try_join(words.iter().map(String::as_str)).unwrap();
            let values: Vec<String> = layout(&text).commands.remove(0).words.into_iter().map(|word| word.value).collect();
            prop_assert_eq!(values, words);
        }
    }
}
