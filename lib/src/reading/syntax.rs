//! A tree-sitter tree, copied at once into a small one of our own that owns its text and has a bounded depth.

use std::ops::Range;
use std::rc::Rc;

use super::limits::{self, Limit, Unreadable};

/// Expressions nest more deeply than commands do, one level for each operator.
const DEEPEST: usize = 4 * limits::DEPTH;

/// The parser reports once in a hundred operations, and a word with its punctuation takes up to ten.
const MOST_TURNS: usize = 10 * limits::WORDS / 100;

pub struct Node {
    pub kind: String,
    field: Option<String>,
    source: Rc<str>,
    pub span: Range<usize>,
    /// Its named children, without comments.
    pub children: Vec<Rc<Node>>,
}

/// The tree of a text, and whether it has syntax errors.
pub fn parse(language: &tree_sitter::Language, text: &str) -> Result<(Rc<Node>, bool), Unreadable> {
    if text.len() > limits::TEXT {
        return Err(Unreadable::Past(Limit::Text));
    }
    let mut parser = tree_sitter::Parser::new();
    parser.set_language(language).map_err(|_| Unreadable::Garbled)?;
    // Recovering from errors can take far longer than parsing, so the parser's own count of its work is limited.
    let mut turns_left = (200 + text.len() / 8).min(MOST_TURNS);
    let mut check = |_: &tree_sitter::ParseState| {
        turns_left = turns_left.saturating_sub(1);
        if turns_left == 0 { std::ops::ControlFlow::Break(()) } else { std::ops::ControlFlow::Continue(()) }
    };
    let options = tree_sitter::ParseOptions::new().progress_callback(&mut check);
    let tree =
        parser.parse_with_options(&mut |at, _| text.as_bytes().get(at..).unwrap_or_default(), None, Some(options));
    let tree = tree.ok_or(Unreadable::Past(Limit::Words))?;
    let root = copy(&mut tree.walk(), &text.into(), 0).ok_or(Unreadable::Past(Limit::Depth))?;
    Ok((root, tree.root_node().has_error()))
}

fn copy(cursor: &mut tree_sitter::TreeCursor<'_>, source: &Rc<str>, depth: usize) -> Option<Rc<Node>> {
    let field = cursor.field_name().map(str::to_owned);
    // PowerShell's grammar wraps every operand in a dozen levels of precedence, which say nothing.
    let mut skipped = 0;
    let is_wrapper = |node: tree_sitter::Node<'_>| {
        node.kind().ends_with("_expression") && node.child_count() == 1 && node.named_child_count() == 1
    };
    while is_wrapper(cursor.node()) && cursor.goto_first_child() {
        skipped += 1;
    }
    let node = cursor.node();
    let mut children = Vec::new();
    if cursor.goto_first_child() {
        loop {
            if cursor.node().is_named() && !matches!(cursor.node().kind(), "comment" | "line_continuation") {
                children.push((depth < DEEPEST).then(|| copy(cursor, source, depth + 1))??);
            }
            if !cursor.goto_next_sibling() {
                break;
            }
        }
        cursor.goto_parent();
    }
    for _ in 0..skipped {
        cursor.goto_parent();
    }
    Some(Rc::new(Node {
        kind: node.kind().to_owned(),
        field,
        source: source.clone(),
        span: node.byte_range(),
        children,
    }))
}

impl Node {
    pub fn text(&self) -> &str {
        self.slice(self.span.clone())
    }

    pub fn slice(&self, span: Range<usize>) -> &str {
        self.source.get(span).unwrap_or_default()
    }

    pub fn field(&self, name: &str) -> Option<&Rc<Self>> {
        self.children.iter().find(|child| child.is_field(name))
    }

    pub fn is_field(&self, name: &str) -> bool {
        self.field.as_deref() == Some(name)
    }

    pub fn child(&self, kind: &str) -> Option<&Rc<Self>> {
        self.children.iter().find(|child| child.kind == kind)
    }

    /// The operator between one child and the next.
    pub fn operator(&self, after: usize) -> String {
        let gap = self
            .children
            .get(after)
            .zip(self.children.get(after + 1))
            .map(|(left, right)| left.span.end..right.span.start);
        let words = self.slice(gap.unwrap_or_default()).split_whitespace().filter(|word| *word != "\\");
        words.collect::<Vec<_>>().join(" ")
    }
}
