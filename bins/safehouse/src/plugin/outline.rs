//! The statements of a Python file, against which a trial's reach is measured.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use tree_sitter::Node;

use super::ways_out::{self, WayOut};

const COMPOUND: [&str; 9] = [
    "if_statement",
    "for_statement",
    "while_statement",
    "try_statement",
    "with_statement",
    "match_statement",
    "case_clause",
    "function_definition",
    "class_definition",
];
/// These do no work, or only report a failure.
const IDLE: [&str; 7] = [
    "comment",
    "string",
    "pass_statement",
    "raise_statement",
    "global_statement",
    "nonlocal_statement",
    "decorated_definition",
];

pub type Lines = RangeInclusive<usize>;

#[derive(Default)]
pub struct Outline {
    /// The simple statements in its functions, outside `except`.
    pub statements: Vec<Lines>,
    pub ways_out: Vec<WayOut>,
    /// The words in its imports, and in texts that could name a module.
    pub mentions: BTreeSet<String>,
}

pub fn has_run(lines: &Lines, reached: Option<&BTreeSet<usize>>) -> bool {
    reached.is_some_and(|reached| reached.range(lines.clone()).next().is_some())
}

#[derive(Clone, Copy, Default)]
struct Within {
    function: bool,
    handler: bool,
}

impl Outline {
    pub fn of(root: Node<'_>, source: &[u8]) -> Self {
        let text = |node: Node<'_>| node.utf8_text(source).unwrap_or_default();
        let mut outline = Self { ways_out: ways_out::find(root, source), ..Self::default() };
        let mut cursor = root.walk();
        let mut pending = vec![(root, Within::default())];
        while let Some((node, mut within)) = pending.pop() {
            let children: Vec<Node<'_>> = node.named_children(&mut cursor).collect();
            match node.kind() {
                "function_definition" => within.function = true,
                "except_clause" => within.handler = true,
                "block" if within.function && !within.handler => {
                    outline
                        .statements
                        .extend(children.iter().filter(|child| is_work(**child)).map(|child| lines(*child)));
                }
                _ if is_for_scripts(node, source) => continue,
                "string_content" if !text(node).contains(' ') => outline.mention(text(node)),
                "import_statement" | "import_from_statement" => outline.mention(text(node)),
                _ => {}
            }
            pending.extend(children.into_iter().rev().map(|child| (child, within)));
        }
        outline
    }

    fn mention(&mut self, text: &str) {
        let words = text.split(|letter: char| !letter.is_alphanumeric() && !matches!(letter, '_' | '-'));
        self.mentions.extend(words.map(str::to_owned));
    }
}

/// Whether this is a branch that Hermes never takes. One with an `else` is left in, for the sake of that.
pub fn is_for_scripts(node: Node<'_>, source: &[u8]) -> bool {
    let condition = || node.child_by_field_name("condition").and_then(|test| test.utf8_text(source).ok());
    node.kind() == "if_statement"
        && node.start_position().column == 0
        && node.child_by_field_name("alternative").is_none()
        && condition().is_some_and(|test| test.replace('\'', "\"") == "__name__ == \"__main__\"")
}

pub fn lines(node: Node<'_>) -> Lines {
    node.start_position().row + 1..=node.end_position().row + 1
}

fn is_work(statement: Node<'_>) -> bool {
    let inner = statement.named_child(0).filter(|_| statement.kind() == "expression_statement").unwrap_or(statement);
    !COMPOUND.contains(&inner.kind()) && !IDLE.contains(&inner.kind()) && inner.kind() != "ellipsis"
}
