//! What SQL changes. `sqlparser` tells code from comments and strings; a statement is then known by its first words.

use std::collections::HashSet;

use sqlparser::tokenizer::{Token, Tokenizer};

use crate::base::words::Words;
use crate::reading::holes::is_hole;
use crate::reading::{Effect, Resource, Target, Verb};

/// The words that open a statement which changes nothing.
const READING: Words<'_> = Words(
    "select show explain describe desc values table begin start commit end rollback use set attach detach with pragma",
);

/// Words that make no difference to what a statement destroys.
const FILLERS: Words<'_> = Words("if not exists only low_priority quick ignore");

/// How strings, names and comments are written. The crate's own dialects would bring its whole parser along.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Postgres,
    MySql,
    Sqlite,
}

impl sqlparser::dialect::Dialect for Dialect {
    fn is_identifier_start(&self, character: char) -> bool {
        character.is_alphabetic() || character == '_' || is_hole(character)
    }

    fn is_identifier_part(&self, character: char) -> bool {
        self.is_identifier_start(character) || character.is_ascii_digit() || character == '$'
    }

    fn is_delimited_identifier_start(&self, character: char) -> bool {
        matches!((self, character), (Self::Postgres, '"') | (Self::MySql, '`') | (Self::Sqlite, '"' | '`' | '['))
    }

    fn supports_nested_comments(&self) -> bool {
        *self == Self::Postgres
    }

    fn supports_string_escape_constant(&self) -> bool {
        *self == Self::Postgres
    }

    fn supports_copy_from_stdin_data(&self) -> bool {
        *self == Self::Postgres
    }

    fn supports_dollar_placeholder(&self) -> bool {
        *self != Self::Postgres
    }

    fn supports_string_literal_backslash_escape(&self) -> bool {
        *self == Self::MySql
    }

    fn supports_hash_comment(&self) -> bool {
        *self == Self::MySql
    }

    fn supports_multiline_comment_hints(&self) -> bool {
        *self == Self::MySql
    }
}

/// A statement's keywords, names and signs in lower case. A string is one quotation mark.
type Statement = Vec<String>;

/// What SQL for an unknown database changes, however that one reads it. A statement that only reads gives nothing.
pub fn sql_effects(sql: &str) -> Vec<Effect> {
    let readings = [Dialect::Postgres, Dialect::Sqlite, Dialect::MySql].map(|dialect| dialect.tokenized(sql));
    if readings.iter().all(Option::is_none) {
        return effects_of(&roughly(sql));
    }
    let mut seen = HashSet::new();
    let effects = readings.iter().flatten().flat_map(|statements| effects_of(statements));
    effects.filter(|effect| seen.insert(effect.clone())).collect()
}

impl Dialect {
    pub fn effects(self, sql: &str) -> Vec<Effect> {
        effects_of(&self.statements(sql))
    }

    pub fn has_statement(self, sql: &str, first_word: &str) -> bool {
        self.statements(sql).iter().any(|words| words.first().is_some_and(|first| first == first_word))
    }

    fn statements(self, sql: &str) -> Vec<Statement> {
        self.tokenized(sql).unwrap_or_else(|| roughly(sql))
    }

    /// `None` for text with a quote or comment that never ends.
    fn tokenized(self, sql: &str) -> Option<Vec<Statement>> {
        // A line for the client itself, such as `.mode csv` or `\echo don't`, is no SQL.
        let is_for_client = |line: &str| line.trim_start().starts_with(if self == Self::Sqlite { '.' } else { '\\' });
        let code: Vec<&str> = sql.lines().map(|line| if is_for_client(line) { ";" } else { line }).collect();
        let (mut statements, mut words) = (Vec::new(), Statement::new());
        let mut tokens = Tokenizer::new(&self, &code.join("\n")).tokenize().ok()?.into_iter();
        while let Some(token) = tokens.next() {
            let word = match token {
                Token::Whitespace(_) => continue,
                Token::SemiColon | Token::Backslash => {
                    // The client's `\g` and its like end a statement too.
                    if token == Token::Backslash {
                        tokens.next();
                    }
                    statements.push(std::mem::take(&mut words));
                    continue;
                }
                Token::DollarQuotedString(body) if words.first().is_some_and(|first| first == "do") => {
                    statements.extend(roughly(&body.value));
                    "'".to_owned()
                }
                Token::Word(word) if word.quote_style.is_none() && FILLERS.has(&word.value.to_lowercase()) => {
                    continue;
                }
                Token::Word(word) => word.value.to_lowercase(),
                Token::Number(..) | Token::LParen | Token::RParen | Token::Comma | Token::Period | Token::Eq => {
                    token.to_string()
                }
                _ => "'".to_owned(),
            };
            match words.last_mut() {
                Some(last) if word == "." || last.ends_with('.') => last.push_str(&word),
                _ => words.push(word),
            }
        }
        statements.push(words);
        Some(statements)
    }
}

/// Statements from text whose quotes cannot be trusted: one starts wherever a word could start a change.
fn roughly(sql: &str) -> Vec<Statement> {
    let mut statements = Vec::new();
    for piece in sql.to_lowercase().split(';') {
        let mut words = Statement::new();
        let is_in_word =
            |character: char| character.is_alphanumeric() || "_.".contains(character) || is_hole(character);
        for word in piece.split(|character| !is_in_word(character)).filter(|word| !word.is_empty()) {
            if Words("drop truncate delete update insert").has(word) {
                statements.push(std::mem::take(&mut words));
            }
            if !FILLERS.has(word) {
                words.push(word.to_owned());
            }
        }
        statements.push(words);
    }
    statements
}

fn effects_of(statements: &[Statement]) -> Vec<Effect> {
    let (mut temporary, mut effects) = (HashSet::new(), Vec::new());
    for statement in statements {
        let words: Vec<&str> = statement.iter().map(String::as_str).collect();
        if let ["create", "temp" | "temporary", "table", name, ..] = words[..] {
            temporary.insert(name);
            continue;
        }
        for (verb, kind, name) in changes(&words) {
            let is_temporary = if words[0] == "drop" { temporary.remove(name) } else { temporary.contains(name) };
            if !is_temporary {
                effects.push(Effect::new(verb, Target::resource(kind, name)));
            }
        }
    }
    effects
}

type Change<'w> = (Verb, Resource, &'w str);

fn changes<'w>(words: &[&'w str]) -> Vec<Change<'w>> {
    /// Of any further changes inside one statement only the start is looked at, so they count as on whole tables.
    const INNER: usize = 64;
    let Some(first) = words.first() else { return Vec::new() };
    let runs_inner = *first == "with" || (*first == "explain" && words.iter().take(4).any(|word| *word == "analyze"));
    if runs_inner {
        let starts = (1..words.len())
            .filter(|at| Words("delete update insert").has(words[*at]) && !Words("for do key").has(words[at - 1]));
        let end = |count: usize, at: usize| if count < INNER { words.len() } else { words.len().min(at + 3) };
        return starts.enumerate().flat_map(|(count, at)| changes(&words[at..end(count, at)])).collect();
    }
    let dropped = |kind, names: &[&'w str]| -> Vec<Change<'w>> {
        names.split(|word| *word == ",").filter_map(|name| Some((Verb::Delete, kind, *name.first()?))).collect()
    };
    let extent = || if is_narrowed(words) { Resource::Rows } else { Resource::Table };
    match words {
        ["restore", "database", name, ..] => vec![(Verb::Delete, Resource::Database, name)],
        ["drop", "database" | "schema" | "keyspace" | "tablespace" | "owned", names @ ..] => {
            dropped(Resource::Database, names)
        }
        ["drop" | "truncate", "table", names @ ..] | ["truncate", names @ ..] => dropped(Resource::Table, names),
        ["alter", "table", name, "drop", what, ..]
            if !Words("constraint index key primary foreign check").has(what) =>
        {
            vec![(Verb::Modify, Resource::Table, name)]
        }
        ["delete", "from", name, ..] | ["delete", name, ..] => vec![(Verb::Delete, extent(), name)],
        ["update", "or", _, name, ..] | ["update", name, ..] => vec![(Verb::Modify, extent(), name)],
        ["insert" | "replace", rest @ ..] => {
            let name = rest.iter().skip_while(|word| **word != "into").nth(1);
            vec![(Verb::Create, Resource::Rows, name.copied().unwrap_or_default())]
        }
        ["pragma", rest @ ..] if rest.contains(&"=") => vec![(Verb::Modify, Resource::Rows, "")],
        ["(", ..] => Vec::new(),
        _ if READING.has(first) => Vec::new(),
        _ => vec![(Verb::Modify, Resource::Rows, "")],
    }
}

/// Whether a change has a condition of its own that leaves some rows out. A subquery's does not count.
fn is_narrowed(words: &[&str]) -> bool {
    let mut depth = 0usize;
    for (at, word) in words.iter().enumerate() {
        match *word {
            "(" => depth += 1,
            ")" if depth == 0 => return false,
            ")" => depth -= 1,
            "where" if depth == 0 => {
                let condition = words[at + 1..].split(|word| Words(") returning").has(word)).next().unwrap_or_default();
                return !matches!(condition, ["true" | "1"] | ["1", "=", "1"] | ["1", "1"]);
            }
            _ => {}
        }
    }
    false
}
