//! PowerShell, from its syntax tree. Every value is a list of texts, and a file or folder is its path.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::cmdlets::Parameters;
use crate::reading::holes::{ANYTHING, has_holes};
use crate::reading::locate::{Reach, base_name, folder_name};
use crate::reading::reader::Reader;
use crate::reading::shell::State;
use crate::reading::stream::Stream;
use crate::reading::syntax::{self, Node};
use crate::reading::{Doubt, Limit, limits};

pub type Values = Vec<String>;

pub struct PowerShell<'r, 'a> {
    pub reader: &'r mut Reader<'a>,
    /// The step that the text as a whole belongs to.
    pub step: usize,
    pub state: State,
    pub functions: BTreeMap<String, Rc<Node>>,
}

pub fn read(reader: &mut Reader<'_>, step: usize, text: &str, state: State) {
    PowerShell { reader, step, state, functions: BTreeMap::new() }.source(text);
}

/// Quotes the bare words that the grammar cannot parse: `$env:HOME\Photos` and `./build`.
fn quote_awkward_words(text: &str) -> String {
    let text = text.replace("`\r\n", " ").replace("`\n", " ");
    let (mut quoted, mut rest) = (String::new(), text.as_str());
    while let Some(first) = rest.chars().next() {
        let end = match first {
            '\'' | '"' => rest[1..].find(first).map_or(rest.len(), |close| close + 2),
            _ => rest
                .find(|next: char| next.is_whitespace() || "'\"|;,(){}".contains(next))
                .unwrap_or(rest.len())
                .max(first.len_utf8()),
        };
        let (word, after) = rest.split_at(end);
        let is_command = || quoted.trim_end_matches(' ').chars().last().is_none_or(|last| "\n;|{(".contains(last));
        let is_bare = first.is_alphabetic() || "~./".contains(first);
        let is_listed = || is_bare && quoted.trim_end_matches(' ').ends_with("\",");
        if word.starts_with("./") && is_command() {
            quoted += &word.replace('/', "\\");
        } else if is_listed() || (word.starts_with('$') && word.contains(['\\', '/']) && !word.contains('=')) {
            quoted += &format!("\"{word}\"");
        } else {
            quoted += word;
        }
        rest = after;
    }
    quoted
}

impl PowerShell<'_, '_> {
    /// Each of the left texts joined with each of the right.
    pub fn product(&mut self, left: &[String], right: &[String], join: impl Fn(&str, &str) -> String) -> Values {
        let is_long = left.len() * right.len() > limits::EXPANSION;
        let [left, right] = [left, right]
            .map(|texts| if is_long { self.reader.widen(texts, &self.state.directory) } else { texts.to_vec() });
        let mut joined = Vec::new();
        for left in &left {
            joined.extend(right.iter().map(|right| self.reader.afford(join(left, right))));
        }
        joined
    }

    pub fn source(&mut self, text: &str) -> Values {
        let parsed = syntax::parse(&tree_sitter_powershell::LANGUAGE.into(), &(quote_awkward_words(text) + "\n"));
        let directory = self.state.directory.clone();
        let (program, has_errors) = match parsed {
            Ok(parsed) => parsed,
            Err(why) => {
                self.reader.cannot_parse(self.step, why, text, &directory);
                return Vec::new();
            }
        };
        let words = self.state.arguments.iter().skip(1).map(|word| vec![word.clone()]).collect();
        self.bind(program.child("param_block").map(Rc::as_ref), &Parameters { words, ..Parameters::default() });
        let values = self.evaluate(&program);
        if has_errors {
            self.reader.give_up(self.step, Doubt::Unparsed, text, &directory);
        }
        values
    }

    pub fn evaluate(&mut self, node: &Rc<Node>) -> Values {
        // Most of the grammar's levels hold one thing, and need not count as nesting.
        let is_plain = [
            "pipeline",
            "pipeline_chain",
            "statement_list",
            "script_block",
            "script_block_body",
            "statement_block",
            "program",
        ]
        .contains(&node.kind.as_str());
        if let ([only], true) = (node.children.as_slice(), is_plain) {
            return self.evaluate(only);
        }
        if !self.reader.work() || !self.reader.descend() {
            return Vec::new();
        }
        let values = self.node(node);
        self.reader.ascend();
        let values = self.reader.list_of(values, &self.state.directory);
        values.into_iter().map(|value| self.reader.afford(value)).collect()
    }

    fn node(&mut self, node: &Rc<Node>) -> Values {
        let (first, last) = (node.children.first(), node.children.last());
        match (node.kind.as_str(), first.zip(last)) {
            ("variable" | "braced_variable", _) => self.variable(node.text()),
            ("verbatim_string_characters", _) => {
                vec![node.slice(node.span.start + 1..node.span.end.saturating_sub(1)).replace("''", "'")]
            }
            ("verbatim_here_string_characters", _) => vec![node.text().trim_matches(['@', '\'']).to_owned()],
            ("expandable_string_literal" | "expandable_here_string_literal", _) => self.interpolate(node),
            ("pipeline_chain", _) => self.pipeline(node),
            ("command", _) => self.command(node, None),
            ("assignment_expression", Some((target, value))) => {
                self.assign(target, node.child("assignement_operator").is_some_and(|sign| sign.text() == "+="), value);
                Vec::new()
            }
            ("format_expression" | "format_argument_expression", Some((template, values))) => {
                let (templates, values) = (self.evaluate(template), self.evaluate(values));
                let mut fill = |text: String, (index, value): (usize, &String)| {
                    let field = format!("{{{index}}}");
                    if text.matches(&field).count() * value.len() > limits::VALUE {
                        self.reader.cut_short(Limit::BuiltText);
                        return text;
                    }
                    self.reader.afford(text.replace(&field, value))
                };
                templates.into_iter().map(|template| values.iter().enumerate().fold(template, &mut fill)).collect()
            }
            ("additive_expression" | "additive_argument_expression", Some((left, right))) => {
                let (left, right) = (self.evaluate(left), self.evaluate(right));
                self.product(&left, &right, |left, right| format!("{left}{right}"))
            }
            ("foreach_statement", Some((_, body))) => {
                let items = node.child("pipeline").map(|items| self.evaluate(items)).unwrap_or_default();
                self.for_each(node.child("variable").map_or("$_", |name| name.text()), items, body)
            }
            ("function_statement", Some((name, _))) => {
                self.functions.insert(name.text().to_ascii_lowercase(), node.clone());
                Vec::new()
            }
            ("script_parameter", _) => {
                let name = node.child("variable").map_or("", |name| name.text());
                if let (Some(default), None) =
                    (node.child("script_parameter_default"), self.state.get(&Self::key(name)))
                {
                    let values = self.evaluate(default);
                    self.set(name, values);
                }
                Vec::new()
            }
            ("member_access", Some((object, member))) if object.kind == "type_literal" => {
                vec![member.text().to_owned()]
            }
            ("member_access", Some((object, member))) => match self.state.get(&Self::key(node.text())) {
                Some(entry) => entry.to_vec(),
                None => self.evaluate(object).iter().map(|value| property(value, member.text())).collect(),
            },
            ("invokation_expression", Some((object, _))) => self.invoke(object, node),
            ("generic_token" | "integer_literal" | "command_name" | "path_command_name", _) => {
                vec![node.text().to_owned()]
            }
            ("comparison_expression", _) => {
                let operands: Values = node.children.iter().flat_map(|operand| self.evaluate(operand)).collect();
                let operands: Vec<&str> = operands.iter().map(String::as_str).collect();
                vec![self.reader.derived(&operands, &self.state.directory).to_string()]
            }
            ("statement_list", _) => node.children.iter().flat_map(|child| self.sparingly(child)).collect(),
            _ => node.children.iter().flat_map(|child| self.evaluate(child)).collect(),
        }
    }

    /// Evaluates one of several parts, which must leave work for the others.
    fn sparingly(&mut self, node: &Rc<Node>) -> Values {
        let ceiling = self.reader.budget.hold_back();
        let values = self.evaluate(node);
        self.reader.budget.release(ceiling);
        values
    }

    fn pipeline(&mut self, node: &Node) -> Values {
        let mut piped: Option<Values> = None;
        for stage in &node.children {
            piped = Some(match stage.kind.as_str() {
                "command" => self.command(stage, piped),
                "redirections" => {
                    let files = self.evaluate(stage);
                    self.write(self.step, &files, &piped.unwrap_or_default());
                    Vec::new()
                }
                _ => self.evaluate(stage),
            });
        }
        piped.unwrap_or_default()
    }

    fn write(&mut self, step: usize, files: &[String], lines: &[String]) {
        for file in self.paths(files) {
            self.reader.write(step, &file, &self.state.directory, Reach::Target, &Stream::of_lines(lines));
        }
    }

    /// A hash table is kept as all of its values, with a variable `table.key` for each, and `table.` for the keys.
    fn assign(&mut self, target: &Node, appends: bool, value: &Rc<Node>) {
        let name = target.text().rsplit(']').next().unwrap_or_default();
        let mut values = if appends { self.variable(name) } else { Vec::new() };
        let mut inner = value;
        while let ([only], false) = (inner.children.as_slice(), inner.kind == "hash_literal_body") {
            inner = only;
        }
        if inner.kind != "hash_literal_body" {
            values.extend(self.evaluate(value));
            return self.set(name, values);
        }
        let mut keys = Vec::new();
        for (key, value) in inner.children.iter().filter_map(|entry| entry.children.first().zip(entry.children.last()))
        {
            let (key, entry) = (key.text().trim_matches(['\'', '"']), self.evaluate(value));
            values.extend(entry.iter().cloned());
            self.set(&format!("{name}.{key}"), entry);
            keys.push(key.to_owned());
        }
        self.set(&format!("{name}."), keys);
        self.set(name, values);
    }

    /// The arguments that `@name` stands for.
    fn splat(&mut self, name: &str) -> Vec<Values> {
        let Some(keys) = self.state.get(&Self::key(&format!("{name}."))).map(<[_]>::to_vec) else {
            return self.variable(name).into_iter().map(|value| vec![value]).collect();
        };
        keys.iter().flat_map(|key| [vec![format!("-{key}")], self.variable(&format!("{name}.{key}"))]).collect()
    }

    /// Names are the same in any case, and the environment's are those of the shell that started us.
    fn key(variable: &str) -> String {
        let name = variable.trim().trim_start_matches(['$', '@']).trim_matches(['{', '}']).to_ascii_uppercase();
        name.rsplit(':').next().unwrap_or_default().replace("PSITEM", "_")
    }

    fn variable(&mut self, variable: &str) -> Values {
        match Self::key(variable).as_str() {
            "NULL" => Vec::new(),
            "TRUE" | "FALSE" => vec![variable.to_ascii_lowercase()],
            "PSSCRIPTROOT" => vec![self.state.arguments.first().map_or(".", |script| folder_name(script)).to_owned()],
            "TEMP" | "TMP" => vec!["/tmp".to_owned()],
            name => self.reader.variable(&self.state, name),
        }
    }

    pub fn set(&mut self, variable: &str, values: Values) {
        self.reader.assign(&mut self.state, &Self::key(variable), values);
    }

    pub fn for_each(&mut self, variable: &str, items: Values, body: &Rc<Node>) -> Values {
        let (mut turns, mut values) = (self.reader.turns(items, &self.state.directory), Vec::new());
        while let Some(item) = turns.next(self.reader) {
            self.set(variable, vec![item]);
            values.extend(self.evaluate(body));
        }
        values
    }

    fn interpolate(&mut self, node: &Node) -> Values {
        let quotes = if node.text().starts_with('@') { 2 } else { 1 };
        let (mut texts, mut copied) = (vec![String::new()], node.span.start + quotes);
        let literal = |span| node.slice(span).replace("`\"", "\"").replace("\"\"", "\"").replace("`$", "$");
        for part in &node.children {
            let (before, values) = (literal(copied..part.span.start), self.evaluate(part));
            texts =
                self.product(&texts, &if values.is_empty() { vec![String::new()] } else { values }, |text, value| {
                    format!("{text}{before}{value}")
                });
            copied = part.span.end;
        }
        texts.into_iter().map(|text| text + &literal(copied..node.span.end.saturating_sub(quotes))).collect()
    }

    fn invoke(&mut self, object: &Rc<Node>, node: &Node) -> Values {
        let name = node.child("member_name").map_or("", |name| name.text());
        let class = (object.kind == "type_literal").then(|| object.text());
        let mut arguments: Vec<Values> = class.is_none().then(|| self.evaluate(object)).into_iter().collect();
        arguments.extend(node.child("argument_list").map(|list| self.arguments(list)).unwrap_or_default());
        self.method(class, name, &arguments)
    }

    fn arguments(&mut self, list: &Node) -> Vec<Values> {
        list.children.iter().flat_map(|inner| &inner.children).map(|argument| self.evaluate(argument)).collect()
    }

    fn command(&mut self, node: &Node, piped: Option<Values>) -> Values {
        let named = node.children.iter().find(|child| child.kind.starts_with("command_name"));
        let names = named.map(|name| self.evaluate(name)).unwrap_or_default();
        let mut parameters = Parameters { piped, ..Parameters::default() };
        let mut outputs = Vec::new();
        let mut end_of_last = 0;
        for element in node.child("command_elements").iter().flat_map(|elements| &elements.children) {
            let continues_list =
                node.slice(end_of_last..element.span.start).contains(',') || element.text().starts_with(',');
            match element.kind.as_str() {
                "command_argument_sep" => continue,
                "script_block_expression" => parameters.blocks.push(element.clone()),
                "redirection" if element.text().contains(">&") => {}
                "redirection" => outputs.extend(self.evaluate(element)),
                "command_parameter" => parameters.words.push(vec![element.text().to_owned()]),
                "generic_token" if element.text().contains('>') => outputs.extend(
                    element.text().rsplit('>').next().filter(|file| !file.starts_with(['$', '&'])).map(str::to_owned),
                ),
                "argument_list" => parameters.words.extend(self.arguments(element)),
                "variable" if element.text().starts_with('@') => parameters.words.extend(self.splat(element.text())),
                _ => {
                    let mut values = self.evaluate(element);
                    if element.kind == "generic_token" {
                        values = values.concat().split_terminator(',').map(str::to_owned).collect();
                    }
                    match parameters.words.last_mut().filter(|_| continues_list && end_of_last > 0) {
                        Some(list) => list.extend(values),
                        None => parameters.words.push(values),
                    }
                }
            }
            end_of_last = element.span.end - usize::from(element.text().ends_with(','));
        }
        // A block that is called with `&` has run by now.
        let Some(name) = names.first().filter(|_| !node.text().trim_start_matches(['&', ' ']).starts_with('{')) else {
            return names;
        };
        let words: Values = [name.clone()].into_iter().chain(parameters.words.concat()).collect();
        let step = self.reader.begin(&crate::reading::programs::named(&words), &self.state.directory, node.span.start);
        let printed = self.cmdlet(step, name, &parameters);
        self.write(step, &outputs, &printed);
        printed
    }
}

fn property(path: &str, name: &str) -> String {
    let unix = path.replace('\\', "/");
    match name.to_ascii_lowercase().as_str() {
        "name" if !has_holes(path) => base_name(&unix).to_owned(),
        "basename" if !has_holes(path) => {
            base_name(&unix).rsplit_once('.').map_or(base_name(&unix), |(stem, _)| stem).to_owned()
        }
        "directoryname" | "directory" | "parent" | "psparentpath" => folder_name(&unix).to_owned(),
        "name" | "basename" | "extension" | "length" | "count" => ANYTHING.to_string(),
        _ => path.to_owned(),
    }
}
