//! From shuck's syntax tree to ours. Where shuck is known to drop something silently, the text is parsed again.

use std::sync::Arc;

use shuck_ast as ast;
use shuck_parser::parser::Parser;

use super::tree::{Assigned, Assignment, Node, Part, Redirect, RedirectKind, Simple, Word};
use crate::reading::limits::{self, Limit, Unreadable};
use crate::reading::windows;

pub fn parse(text: &str) -> Result<Node, Unreadable> {
    match super::nesting::limit_on(text) {
        Some(limit) => Err(Unreadable::Past(limit)),
        None => parse_at(&without_empty_continuations(text), 0),
    }
}

/// shuck misreads a command that starts with a line of only a backslash. Blanking that keeps every position.
fn without_empty_continuations(text: &str) -> String {
    let mut is_continued = false;
    let blank = |line: &'_ str| {
        let is_empty = !is_continued && line.trim_start() == "\\\n";
        is_continued = !is_empty && line.ends_with("\\\n");
        if is_empty { line.replace('\\', " ") } else { line.to_owned() }
    };
    text.split_inclusive('\n').map(blank).collect()
}

pub(super) fn parse_at(text: &str, depth: usize) -> Result<Node, Unreadable> {
    if depth >= limits::DEPTH {
        return Err(Unreadable::Past(Limit::Depth));
    }
    let parsed = Parser::new(text).parse();
    if parsed.is_ok() {
        return Ok(Source { text, depth, keeps_backslashes: false }.list(&parsed.file.body));
    }
    // Only its messages tell shuck's own limits from syntax errors.
    let error = parsed.strict_error().to_string();
    if error.contains("nesting too deep") {
        Err(Unreadable::Past(Limit::Depth))
    } else if error.contains("fuel exhausted") {
        Err(Unreadable::Past(Limit::Words))
    } else {
        Err(Unreadable::Garbled)
    }
}

/// The text that a tree's spans point into.
#[derive(Clone, Copy)]
pub(super) struct Source<'s> {
    pub text: &'s str,
    /// How many times over the text has been parsed again.
    pub depth: usize,
    /// The words are for a Windows program, to which a backslash is part of a path.
    pub keeps_backslashes: bool,
}

fn bare(text: &str) -> Word {
    vec![Part::Bare(text.to_owned())]
}

impl<'s> Source<'s> {
    pub fn slice(self, span: ast::Span) -> &'s str {
        self.text.get(span.start.offset()..span.end.offset()).unwrap_or_default()
    }

    pub fn list(self, sequence: &ast::StmtSeq) -> Node {
        Node::List(sequence.stmts.iter().map(|statement| self.statement(statement)).collect())
    }

    fn statement(self, statement: &ast::Stmt) -> Node {
        let redirects: Vec<Redirect> =
            statement.redirects.iter().filter_map(|redirect| self.redirect(redirect)).collect();
        let mut node = match self.command(&statement.command) {
            Node::Simple(simple) => Node::Simple(Simple { redirects, ..simple }),
            node if redirects.is_empty() => node,
            node => Node::Redirected(node.into(), redirects),
        };
        if statement.negated {
            node = Node::Not(node.into());
        }
        if matches!(statement.terminator, Some(ast::StmtTerminator::Background(_))) {
            node = Node::Background(node.into());
        }
        node
    }

    fn simple(self, assignments: Vec<Assignment>, words: Vec<Word>, span: ast::Span) -> Node {
        Node::Simple(Simple { assignments, words, redirects: Vec::new(), span: span.start.offset()..span.end.offset() })
    }

    fn command(self, command: &ast::Command) -> Node {
        match command {
            ast::Command::Simple(simple) => {
                let source = Self { keeps_backslashes: windows::is_launcher(self.slice(simple.name.span)), ..self };
                let words = [&simple.name].into_iter().chain(&simple.args).map(|word| source.word(word));
                let assignments = simple.assignments.iter().map(|assignment| self.assignment(assignment)).collect();
                self.simple(assignments, words.filter(|word| !word.is_empty()).collect(), simple.span)
            }
            ast::Command::Builtin(builtin) => {
                let (name, argument, span) = match builtin {
                    ast::BuiltinCommand::Break(command) => ("break", &command.depth, command.span),
                    ast::BuiltinCommand::Continue(command) => ("continue", &command.depth, command.span),
                    ast::BuiltinCommand::Return(command) => ("return", &command.code, command.span),
                    ast::BuiltinCommand::Exit(command) => ("exit", &command.code, command.span),
                };
                self.simple(
                    Vec::new(),
                    [bare(name)].into_iter().chain(argument.iter().map(|word| self.word(word))).collect(),
                    span,
                )
            }
            ast::Command::Decl(declaration) => self.declaration(declaration),
            ast::Command::Binary(binary) => self.chain(binary),
            ast::Command::Compound(compound) => self.compound(compound),
            ast::Command::Function(function) => {
                let name = function.header.entries.first().map(|entry| self.slice(entry.word.span)).unwrap_or_default();
                Node::Function(name.to_owned(), Arc::new(self.statement(&function.body)))
            }
            ast::Command::AnonymousFunction(function) => self.statement(&function.body),
        }
    }

    /// `export a=1 b` becomes `a=1` and then `export a b`.
    fn declaration(self, declaration: &ast::DeclClause) -> Node {
        let (mut assignments, mut words) = (Vec::new(), vec![bare(declaration.variant.as_str())]);
        for operand in &declaration.operands {
            match operand {
                ast::DeclOperand::Flag(word) | ast::DeclOperand::Dynamic(word) => words.push(self.word(word)),
                ast::DeclOperand::Name(reference) => words.push(bare(reference.name.as_str())),
                ast::DeclOperand::Assignment(assignment) => {
                    words.push(bare(assignment.target.name.as_str()));
                    assignments.push(self.assignment(assignment));
                }
            }
        }
        let declare = self.simple(Vec::new(), words, declaration.span);
        Node::AndOr(declare.into(), vec![(true, self.simple(assignments, Vec::new(), declaration.span))])
    }

    /// A long chain is a deep tree, so it is walked without recursion.
    fn chain(self, binary: &ast::BinaryCommand) -> Node {
        let is_pipe = |operator| matches!(operator, ast::BinaryOp::Pipe | ast::BinaryOp::PipeAll);
        let (mut link, mut rest) = (binary, Vec::new());
        loop {
            rest.push((link.op == ast::BinaryOp::And, self.statement(&link.right)));
            match &link.left.command {
                ast::Command::Binary(inner)
                    if is_pipe(inner.op) == is_pipe(binary.op)
                        && !link.left.negated
                        && link.left.redirects.is_empty() =>
                {
                    link = inner;
                }
                _ => break,
            }
        }
        rest.reverse();
        let first = self.statement(&link.left);
        match is_pipe(binary.op) {
            true => Node::Pipeline([first].into_iter().chain(rest.into_iter().map(|(_, node)| node)).collect()),
            false => Node::AndOr(first.into(), rest),
        }
    }

    fn compound(self, compound: &ast::CompoundCommand) -> Node {
        use ast::CompoundCommand as C;
        let words = |words: &[ast::Word]| words.iter().map(|word| self.word(word)).collect();
        let each = |name: &str, words, body| Node::For { name: name.to_owned(), words, body: self.list(body).into() };
        let arithmetic =
            |span: Option<ast::Span>| Node::Arithmetic(self.fragment(span.map_or("", |span| self.slice(span)), true));
        match compound {
            C::If(choice) => {
                let others = choice.elif_branches.iter().map(|(condition, body)| (condition, body));
                let arms = [(&choice.condition, &choice.then_branch)].into_iter().chain(others);
                let otherwise = choice.else_branch.as_ref().map_or(Node::List(Vec::new()), |body| self.list(body));
                Node::If(
                    arms.map(|(condition, body)| (self.list(condition), self.list(body))).collect(),
                    otherwise.into(),
                )
            }
            C::For(repeat) => {
                let name = repeat.targets.first().map_or("", |target| self.slice(target.span));
                each(
                    name,
                    repeat.words.as_deref().map_or_else(|| vec![self.fragment("\"$@\"", false)], words),
                    &repeat.body,
                )
            }
            C::Foreach(repeat) => each(repeat.variable.as_str(), words(&repeat.words), &repeat.body),
            C::Select(menu) => each(menu.variable.as_str(), words(&menu.words), &menu.body),
            C::Repeat(repeat) => self.list(&repeat.body),
            C::ArithmeticFor(repeat) => {
                let repeated = Node::While {
                    condition: arithmetic(repeat.condition_span).into(),
                    body: self.list(&repeat.body).into(),
                };
                Node::List(vec![arithmetic(repeat.init_span), arithmetic(repeat.step_span), repeated])
            }
            C::While(repeat) => {
                Node::While { condition: self.list(&repeat.condition).into(), body: self.list(&repeat.body).into() }
            }
            C::Until(repeat) => Node::While {
                condition: Node::Not(self.list(&repeat.condition).into()).into(),
                body: self.list(&repeat.body).into(),
            },
            C::Case(case) => self.case(case),
            C::Subshell(body) => Node::Subshell(self.list(body).into()),
            C::BraceGroup(body) => self.list(body),
            C::Arithmetic(command) => arithmetic(command.expr_span),
            C::Time(timed) => {
                timed.command.as_ref().map_or(Node::List(Vec::new()), |statement| self.statement(statement))
            }
            C::Conditional(test) => self.condition(&test.expression),
            C::Coproc(coprocess) => Node::Background(self.statement(&coprocess.body).into()),
            C::Always(both) => Node::List(vec![self.list(&both.body), self.list(&both.always_body)]),
        }
    }

    fn case(self, case: &ast::CaseCommand) -> Node {
        // Once an arm falls through, which arms run no longer follows from the first match.
        let falls_through = case.cases.iter().any(|arm| arm.terminator != ast::CaseTerminator::Break);
        let patterns = |arm: &ast::CaseItem| match falls_through {
            true => vec![bare(&crate::reading::holes::ANYTHING.to_string())],
            false => arm.patterns.iter().map(|pattern| self.fragment(self.slice(pattern.span), false)).collect(),
        };
        Node::Case(self.word(&case.word), case.cases.iter().map(|arm| (patterns(arm), self.list(&arm.body))).collect())
    }

    fn condition(self, expression: &ast::ConditionalExpr) -> Node {
        use ast::{ConditionalBinaryOp as Op, ConditionalExpr as E};
        let operand = |operand: &E| match operand {
            E::Word(word) | E::Regex(word) => self.word(word),
            other => self.fragment(self.slice(other.span()), false),
        };
        match expression {
            E::Binary(both) if matches!(both.op, Op::And | Op::Or) => {
                Node::AndOr(self.condition(&both.left).into(), vec![(both.op == Op::And, self.condition(&both.right))])
            }
            E::Binary(both) => {
                Node::Test(vec![operand(&both.left), bare(self.slice(both.op_span)), operand(&both.right)])
            }
            E::Unary(one) if one.op == ast::ConditionalUnaryOp::Not => Node::Not(self.condition(&one.expr).into()),
            E::Unary(one) => Node::Test(vec![bare(self.slice(one.op_span)), operand(&one.expr)]),
            E::Parenthesized(inner) => self.condition(&inner.expr),
            other => Node::Test(vec![operand(other)]),
        }
    }

    fn assignment(self, assignment: &ast::Assignment) -> Assignment {
        let key = |subscript: &ast::Subscript| self.fragment(subscript.syntax_text(self.text), false);
        let element = |element: &ast::ArrayElem| match element {
            ast::ArrayElem::Sequential(value) => (None, self.word(&value.word)),
            ast::ArrayElem::Keyed { key: subscript, value } | ast::ArrayElem::KeyedAppend { key: subscript, value } => {
                (Some(key(subscript)), self.word(&value.word))
            }
        };
        let value = match &assignment.value {
            ast::AssignmentValue::Scalar(word) if assignment.target.subscript.is_some() => {
                Assigned::Element(assignment.target.subscript.as_deref().map(key), self.word(word))
            }
            ast::AssignmentValue::Scalar(word) => Assigned::Text(self.word(word)),
            ast::AssignmentValue::Compound(array) => Assigned::Array(array.elements.iter().map(element).collect()),
        };
        Assignment { name: assignment.target.name.to_string(), value, appends: assignment.append }
    }

    fn redirect(self, redirect: &ast::Redirect) -> Option<Redirect> {
        use ast::RedirectKind as K;
        let mut word = match &redirect.target {
            ast::RedirectTarget::Word(word) => self.word(word),
            ast::RedirectTarget::Heredoc(document) => self.document(document),
        };
        let kind = match redirect.kind {
            K::Output | K::Clobber | K::OutputBoth => RedirectKind::Write,
            K::Append | K::ReadWrite => RedirectKind::Append,
            K::Input => RedirectKind::Read,
            K::DupOutput => RedirectKind::Duplicate,
            K::DupInput => return None,
            K::HereDoc | K::HereDocStrip => RedirectKind::Text,
            K::HereString => {
                word.push(Part::Quoted("\n".to_owned()));
                RedirectKind::Text
            }
        };
        let variable = redirect.fd_var.as_ref().map(ToString::to_string);
        Some(Redirect { descriptor: redirect.fd, variable, kind, word })
    }
}
