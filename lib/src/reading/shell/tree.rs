//! Our own small tree of a shell script: only what bears on its effects.

use std::ops::Range;
use std::sync::Arc;

use crate::reading::limits::Unreadable;

pub enum Node {
    List(Vec<Node>),
    /// A first command, and the ones joined to it by `&&` (true) or `||` (false).
    AndOr(Box<Node>, Vec<(bool, Node)>),
    Pipeline(Vec<Node>),
    Not(Box<Node>),
    Background(Box<Node>),
    Subshell(Box<Node>),
    Simple(Simple),
    Redirected(Box<Node>, Vec<Redirect>),
    /// Conditions with their bodies, and what runs if none holds.
    If(Vec<(Node, Node)>, Box<Node>),
    For {
        name: String,
        words: Vec<Word>,
        body: Box<Node>,
    },
    While {
        condition: Box<Node>,
        body: Box<Node>,
    },
    Case(Word, Vec<(Vec<Word>, Node)>),
    Function(String, Arc<Node>),
    /// One comparison inside `[[ … ]]`.
    Test(Vec<Word>),
    /// `(( … ))`.
    Arithmetic(Word),
    /// Text that the parser could not take apart.
    Unparsed(String, Unreadable),
}

pub struct Simple {
    pub assignments: Vec<Assignment>,
    pub words: Vec<Word>,
    pub redirects: Vec<Redirect>,
    pub span: Range<usize>,
}

pub struct Assignment {
    pub name: String,
    pub value: Assigned,
    /// `+=`.
    pub appends: bool,
}

pub enum Assigned {
    Text(Word),
    /// Each value with its key, if it has one.
    Array(Vec<(Option<Word>, Word)>),
    /// `name[key]=…`.
    Element(Option<Word>, Word),
}

pub struct Redirect {
    pub descriptor: Option<i32>,
    /// `{name}>…`: the shell picks the descriptor, and puts its number in this variable.
    pub variable: Option<String>,
    pub kind: RedirectKind,
    pub word: Word,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RedirectKind {
    Write,
    Append,
    Read,
    /// `>&`, which names a descriptor or a file.
    Duplicate,
    /// A here-document or here-string.
    Text,
}

pub type Word = Vec<Part>;

#[derive(Clone)]
pub enum Part {
    /// Unquoted text, in which globs, braces and `~` count.
    Bare(String),
    Quoted(String),
    Expansion {
        what: Expansion,
        is_quoted: bool,
    },
}

#[derive(Clone)]
pub enum Expansion {
    Parameter(Arc<Parameter>),
    Command(Arc<Node>),
    Arithmetic(Word),
    /// `<(…)`, or with `is_sink`, `>(…)`.
    Process {
        body: Arc<Node>,
        is_sink: bool,
    },
}

pub struct Parameter {
    pub name: String,
    pub index: Option<Word>,
    pub operation: Operation,
}

pub enum Operation {
    Value,
    Length,
    /// `${!name}`.
    Indirect,
    /// `:-` and, with `assigns`, `:=`.
    Default {
        word: Word,
        assigns: bool,
    },
    /// `:+`.
    Alternative(Word),
    /// `:?`, which ends the script unless the parameter is set.
    Required,
    Strip {
        pattern: Word,
        from_end: bool,
        longest: bool,
    },
    Replace {
        pattern: Word,
        with: Word,
        all: bool,
    },
    Slice {
        offset: i64,
        length: Option<i64>,
    },
    /// `^^` and `,,`, or without `all`, `^` and `,` for the first letter.
    Case {
        is_upper: bool,
        all: bool,
    },
    /// Anything else, with the word that it may expand.
    Other(Word),
}
