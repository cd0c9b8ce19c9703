//! From shuck's words to ours.

use std::sync::Arc;

use shuck_ast as ast;
use shuck_parser::parser::Parser;

use super::parse::{Source, parse_at};
use super::tree::{Expansion, Node, Operation, Parameter, Part, Word};
use crate::reading::limits::{self, Limit, Unreadable};
use crate::reading::paths;

fn unparsed(text: &str) -> Expansion {
    Expansion::Command(Arc::new(Node::Unparsed(text.to_owned(), Unreadable::Garbled)))
}

fn plain(name: &str) -> Expansion {
    Expansion::Parameter(Arc::new(Parameter { name: name.to_owned(), index: None, operation: Operation::Value }))
}

/// Text with its backslashes taken out, where they stand before one of `special`.
fn unescape(text: &str, special: &str) -> String {
    let mut unescaped = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match characters.next_if(|next| character == '\\' && (special.contains(*next) || *next == '\n')) {
            Some('\n') => {}
            Some(escaped) => unescaped.push(escaped),
            None => unescaped.push(character),
        }
    }
    unescaped
}

fn push_bare(word: &mut Word, character: char) {
    match word.last_mut() {
        Some(Part::Bare(text)) => text.push(character),
        _ => word.push(Part::Bare(character.to_string())),
    }
}

impl Source<'_> {
    pub(super) fn word(self, word: &ast::Word) -> Word {
        let mut parts = Vec::new();
        let keeps_backslashes = self.keeps_backslashes || paths::from_drive(self.slice(word.span)).is_some();
        Self { keeps_backslashes, ..self }.parts(&word.parts, false, &mut parts);
        parts
    }

    /// A piece of text as a word, for what shuck keeps as raw text.
    pub(super) fn fragment(self, text: &str, is_quoted: bool) -> Word {
        if self.depth >= limits::DEPTH {
            let unread = Node::Unparsed(String::new(), Unreadable::Past(Limit::Depth));
            return vec![Part::Expansion { what: Expansion::Command(unread.into()), is_quoted }];
        }
        let mut parts = Vec::new();
        Source { text, depth: self.depth + 1, ..self }.parts(
            &Parser::parse_word_string(text).parts,
            is_quoted,
            &mut parts,
        );
        parts
    }

    fn parts(self, parts: &[ast::WordPartNode], is_quoted: bool, word: &mut Word) {
        use ast::WordPart as P;
        for part in parts {
            let raw = self.slice(part.span);
            let what = match &part.kind {
                P::Literal(text) => {
                    let text = if self.keeps_backslashes { raw } else { text.syntax_str(self.text, part.span) };
                    self.literal(text, is_quoted, word);
                    continue;
                }
                P::SingleQuoted { value, .. } => {
                    word.push(Part::Quoted(value.slice(self.text).to_owned()));
                    continue;
                }
                P::DoubleQuoted { parts, .. } => {
                    word.extend(parts.is_empty().then(|| Part::Quoted(String::new())));
                    self.parts(parts, true, word);
                    continue;
                }
                P::ZshQualifiedGlob(_) => {
                    word.push(Part::Bare(raw.to_owned()));
                    continue;
                }
                P::Variable(name) => plain(name.as_str()),
                P::CommandSubstitution { body, .. } => Expansion::Command(self.substitution(raw, body)),
                P::ProcessSubstitution { body, is_input } => {
                    Expansion::Process { body: self.substitution(raw, body), is_sink: !is_input }
                }
                P::ArithmeticExpansion { expression, .. } => {
                    Expansion::Arithmetic(self.fragment(expression.slice(self.text), true))
                }
                P::Parameter(parameter) => self.parameter(parameter.raw_body.slice(self.text)),
                _ => raw
                    .strip_prefix("${")
                    .and_then(|body| body.strip_suffix('}'))
                    .map_or_else(|| unparsed(raw), |body| self.parameter(body)),
            };
            word.push(Part::Expansion { what, is_quoted });
        }
    }

    fn literal(self, raw: &str, is_quoted: bool, word: &mut Word) {
        if is_quoted {
            return word.push(Part::Quoted(unescape(raw, "$`\"\\")));
        }
        let mut characters = raw.chars();
        while let Some(character) = characters.next() {
            match (character == '\\').then(|| characters.next()).flatten() {
                Some('\n') => {}
                Some(next) if self.keeps_backslashes && !" \\\"'$".contains(next) => {
                    "\\".chars().chain([next]).for_each(|kept| push_bare(word, kept))
                }
                Some(escaped) => word.push(Part::Quoted(escaped.to_string())),
                None => push_bare(word, character),
            }
        }
    }

    /// shuck gives an empty body for a substitution that it cannot parse, and misses backticks inside backticks.
    fn substitution(self, raw: &str, body: &ast::StmtSeq) -> Arc<Node> {
        let backticked =
            raw.strip_prefix('`').and_then(|rest| rest.strip_suffix('`')).map(|inner| unescape(inner, "$`\\"));
        let inner =
            backticked.or_else(|| Some(raw.get(2..)?.strip_suffix(')')?.to_owned()).filter(|_| body.stmts.is_empty()));
        Arc::new(match inner {
            Some(inner) => parse_at(&inner, self.depth + 1).unwrap_or_else(|why| Node::Unparsed(inner, why)),
            None if body.stmts.is_empty() => Node::Unparsed(raw.to_owned(), Unreadable::Garbled),
            None => self.list(body),
        })
    }

    pub(super) fn document(self, document: &ast::Heredoc) -> Word {
        use ast::HeredocBodyPart as P;
        let is_literal = document.body.mode == ast::HeredocBodyMode::Literal;
        let convert =
            |(index, part): (usize, &ast::HeredocBodyPartNode)| {
                let what =
                    match &part.kind {
                        P::Literal(text) => {
                            let mut text = text.syntax_str(self.text, part.span).to_owned();
                            if document.delimiter.strip_tabs {
                                let lines = text.split('\n').enumerate();
                                let stripped = lines.map(|(number, line)| {
                                    if number > 0 || index == 0 { line.trim_start_matches('\t') } else { line }
                                });
                                text = stripped.collect::<Vec<_>>().join("\n");
                            }
                            return Part::Quoted(if is_literal { text } else { unescape(&text, "$`\\") });
                        }
                        P::Variable(name) => plain(name.as_str()),
                        P::CommandSubstitution { body, .. } => {
                            Expansion::Command(self.substitution(self.slice(part.span), body))
                        }
                        P::ArithmeticExpansion { expression, .. } => {
                            Expansion::Arithmetic(self.fragment(expression.slice(self.text), true))
                        }
                        P::Parameter(parameter) => self.parameter(parameter.raw_body.slice(self.text)),
                    };
                Part::Expansion { what, is_quoted: true }
            };
        document.body.parts.iter().enumerate().map(convert).collect()
    }

    /// What stands between `${` and `}`. shuck stops looking into these a few levels down, so we split them here.
    fn parameter(self, body: &str) -> Expansion {
        let (sigil, rest) = match body.split_at_checked(1) {
            Some((sigil @ ("#" | "!"), rest)) if !rest.is_empty() => (sigil, rest),
            _ => ("", body),
        };
        let length =
            rest.find(|character: char| !character.is_ascii_alphanumeric() && character != '_').unwrap_or(rest.len());
        let Some((name, rest)) = rest.split_at_checked(length.max(1)) else { return unparsed(body) };
        let (index, rest) = match rest.strip_prefix('[').and_then(|inner| inner.split_once(']')) {
            Some((index, rest)) => (Some(self.fragment(index, true)), rest),
            None => (None, rest),
        };
        let operation = match sigil {
            "#" => Operation::Length,
            "!" => Operation::Indirect,
            _ => self.operation(rest),
        };
        Expansion::Parameter(Arc::new(Parameter { name: name.to_owned(), index, operation }))
    }

    fn operation(self, text: &str) -> Operation {
        const OPERATORS: &[&str] =
            &[":-", ":=", ":+", ":?", "-", "=", "+", "?", "##", "#", "%%", "%", "//", "/", "^^", "^", ",,", ",", ":"];
        let Some((operator, operand)) =
            OPERATORS.iter().find_map(|operator| Some((*operator, text.strip_prefix(operator)?)))
        else {
            return if text.is_empty() { Operation::Value } else { Operation::Other(self.fragment(text, false)) };
        };
        let word = || self.fragment(operand, false);
        match operator {
            ":-" | "-" | ":=" | "=" => Operation::Default { word: word(), assigns: operator.ends_with('=') },
            ":+" | "+" => Operation::Alternative(word()),
            ":?" | "?" if !operand.contains(['(', '`']) => Operation::Required,
            "##" | "#" | "%%" | "%" => {
                Operation::Strip { pattern: word(), from_end: operator.starts_with('%'), longest: operator.len() == 2 }
            }
            "//" | "/" if !operand.contains(['(', '`']) => {
                let slash = operand.match_indices('/').map(|(at, _)| at).find(|at| !operand[..*at].ends_with('\\'));
                let (pattern, with) = slash.map_or((operand, ""), |at| (&operand[..at], &operand[at + 1..]));
                Operation::Replace {
                    pattern: self.fragment(pattern, false),
                    with: self.fragment(with, false),
                    all: operator == "//",
                }
            }
            sign @ ("^^" | "^" | ",," | ",") if operand.is_empty() => {
                Operation::Case { is_upper: sign.starts_with('^'), all: sign.len() == 2 }
            }
            ":" => {
                match operand.split(':').map(|number| number.trim().parse()).collect::<Result<Vec<i64>, _>>().as_deref()
                {
                    Ok([offset, length @ ..]) => Operation::Slice { offset: *offset, length: length.first().copied() },
                    _ => Operation::Other(word()),
                }
            }
            _ => Operation::Other(word()),
        }
    }
}
