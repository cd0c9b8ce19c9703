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
use crate::reading::{Doubt, limits};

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

/// Quotes the bare words that the grammar cannot parse: `$env:HOME\Photos`, `./build` and `--flag=value`.
fn quote_awkward_words(text: &str) -> String {
    let (mut quoted, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let end = match first {
            '\'' | '"' => rest[1..].find(first).map_or(rest.len(), |close| close + 2),
            _ => rest
                .find(|next: char| next.is_whitespace() || "'\"|;,(){}".contains(next))
                .unwrap_or(rest.len())
                .max(first.len_utf8()),
        };
        let (word, after) = rest.split_at(end);
        let is_command = quoted.trim_end_matches(' ').chars().last().is_none_or(|last| "\n;|{(".contains(last));
        match () {
            () if word.starts_with("./") && is_command => quoted += &word.replace('/', "\\"),
            () if word.starts_with('$') && word.contains(['\\', '/']) && !word.contains('=')
                || word.starts_with("--") && word.contains('=') =>
            {
                quoted += &format!("\"{word}\"")
            }
            () => quoted += word,
        }
        rest = after;
    }
    quoted
}

fn product(left: &[String], right: &[String], join: impl Fn(&str, &str) -> String) -> Values {
    left.iter()
        .flat_map(|left| right.iter().map(|right| join(left, right)).collect::<Vec<_>>())
        .take(limits::EXPANSION)
        .collect()
}

impl PowerShell<'_, '_> {
    pub fn source(&mut self, text: &str) -> Values {
        let parsed = syntax::parse(&tree_sitter_powershell::LANGUAGE.into(), &(quote_awkward_words(text) + "\n"));
        let doubt =
            parsed.as_ref().map_or_else(|doubt| Some(*doubt), |(_, has_errors)| has_errors.then_some(Doubt::Unparsed));
        let directory = self.state.directory.clone();
        let values = parsed.map(|(program, _)| self.evaluate(&program)).unwrap_or_default();
        if let Some(doubt) = doubt.or(self.reader.is_cut_short.then_some(Doubt::OverLimit)) {
            self.reader.give_up(self.step, doubt, text, &directory);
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
        values.into_iter().take(limits::EXPANSION).map(|value| self.reader.afford(value)).collect()
    }

    fn node(&mut self, node: &Rc<Node>) -> Values {
        let (first, last) = (node.children.first(), node.children.last());
        match (node.kind.as_str(), first.zip(last)) {
            ("variable" | "braced_variable", _) => self.variable(node.text()),
            ("verbatim_string_characters", _) => vec![
                node.text()
                    .strip_prefix('\'')
                    .and_then(|text| text.strip_suffix('\''))
                    .unwrap_or_default()
                    .replace("''", "'"),
            ],
            ("verbatim_here_string_characters", _) => vec![node.text().trim_matches(['@', '\'']).to_owned()],
            ("expandable_string_literal" | "expandable_here_string_literal", _) => self.interpolate(node),
            ("pipeline_chain", _) => node
                .children
                .iter()
                .fold(None, |piped, stage| {
                    Some(if stage.kind == "command" { self.command(stage, piped) } else { self.evaluate(stage) })
                })
                .unwrap_or_default(),
            ("command", _) => self.command(node, None),
            ("assignment_expression", Some((target, value))) => {
                let kept = if node.text()[target.text().len()..].trim_start().starts_with("+=") {
                    self.variable(target.text())
                } else {
                    Vec::new()
                };
                let values = [kept, self.evaluate(value)].concat();
                self.set(target.text().rsplit(']').next().unwrap_or_default(), values);
                Vec::new()
            }
            ("additive_expression" | "additive_argument_expression", Some((left, right))) => {
                let (left, right) = (self.evaluate(left), self.evaluate(right));
                product(&left, &right, |left, right| format!("{left}{right}"))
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
                let default = node.child("script_parameter_default").map(|default| self.evaluate(default));
                let name = node.child("variable").map_or("", |name| name.text());
                default
                    .filter(|_| self.state.get(&Self::key(name)).is_none())
                    .into_iter()
                    .for_each(|default| self.set(name, default));
                Vec::new()
            }
            ("member_access", Some((object, member))) => {
                self.evaluate(object).iter().map(|value| property(value, member.text())).collect()
            }
            ("invokation_expression", Some((object, _))) => self.invoke(object, node),
            ("generic_token" | "integer_literal" | "command_name" | "path_command_name", _) => {
                vec![node.text().to_owned()]
            }
            ("comparison_expression", _) => {
                node.children.iter().for_each(|operand| drop(self.evaluate(operand)));
                vec![ANYTHING.to_string()]
            }
            _ => node.children.iter().flat_map(|child| self.evaluate(child)).collect(),
        }
    }

    /// Names are the same in any case, and the environment's are those of the shell that started us.
    fn key(variable: &str) -> String {
        let name = variable.trim().trim_start_matches('$').trim_matches(['{', '}']).to_ascii_uppercase();
        name.rsplit(':').next().unwrap_or_default().replace("PSITEM", "_")
    }

    fn variable(&mut self, variable: &str) -> Values {
        match Self::key(variable).as_str() {
            "NULL" => Vec::new(),
            "TRUE" | "FALSE" => vec![variable.to_ascii_lowercase()],
            "PSSCRIPTROOT" => vec![folder_name(&self.state.arguments[0]).to_owned()],
            "TEMP" | "TMP" => vec!["/tmp".to_owned()],
            name => self.reader.variable(&self.state, name),
        }
    }

    pub fn set(&mut self, variable: &str, values: Values) {
        self.state.set(&Self::key(variable), values);
    }

    pub fn for_each(&mut self, variable: &str, items: Values, body: &Rc<Node>) -> Values {
        let turn = |item: String| {
            self.set(variable, vec![item]);
            self.evaluate(body)
        };
        items.into_iter().flat_map(turn).collect()
    }

    fn interpolate(&mut self, node: &Node) -> Values {
        let quotes = if node.text().starts_with('@') { 2 } else { 1 };
        let (mut texts, mut copied) = (vec![String::new()], node.span.start + quotes);
        let literal = |span| node.slice(span).replace("`\"", "\"").replace("\"\"", "\"").replace("`$", "$");
        for part in &node.children {
            let (before, values) = (literal(copied..part.span.start), self.evaluate(part));
            texts = product(&texts, &if values.is_empty() { vec![String::new()] } else { values }, |text, value| {
                format!("{text}{before}{value}")
            });
            copied = part.span.end;
        }
        texts.into_iter().map(|text| text + &literal(copied..node.span.end.saturating_sub(quotes))).collect()
    }

    /// `[IO.File]::Delete(…)`, or a method of a file object.
    fn invoke(&mut self, object: &Rc<Node>, node: &Node) -> Values {
        let method = node.child("member_name").map_or(String::new(), |name| name.text().to_ascii_lowercase());
        let listed =
            node.child("argument_list").and_then(|list| list.children.first()).map_or(&[][..], |list| &list.children);
        let mut arguments: Vec<Values> = listed.iter().map(|argument| self.evaluate(argument)).collect();
        if object.kind != "type_literal" {
            arguments.insert(0, self.evaluate(object));
        }
        let starts = |words: &str| words.split(' ').any(|word| method.starts_with(word));
        let (unix, count) = match () {
            () if starts("combine") => {
                return arguments
                    .into_iter()
                    .reduce(|left, right| product(&left, &right, |left, right| format!("{left}/{right}")))
                    .unwrap_or_default();
            }
            () if starts("getfolderpath") => return vec![self.reader.with_home("~")],
            () if starts("delete") => ("rm -r", 1),
            () if starts("move") => ("mv", 2),
            () if starts("copy") || starts("replace") && object.kind == "type_literal" => ("cp -r", 2),
            () if starts("createdirectory") => ("mkdir", 1),
            () if starts("write append create openwrite set new")
                && object.text().to_ascii_lowercase().contains("io.") =>
            {
                ("truncate", 1)
            }
            () if starts("read openread opentext") => ("cat", 1),
            () if starts("downloadfile") && arguments.len() > 2 => {
                arguments.drain(..2);
                ("truncate", 1)
            }
            () if starts("getfiles enumeratefiles") => {
                return arguments
                    .iter()
                    .take(1)
                    .flatten()
                    .flat_map(|folder| self.reader.windows_paths(&format!("{folder}/*"), &self.state))
                    .collect();
            }
            () => return arguments.into_iter().next().unwrap_or_default(),
        };
        let paths: Values = arguments
            .iter()
            .take(count)
            .flatten()
            .flat_map(|word| self.reader.windows_paths(word, &self.state))
            .collect();
        let step = self.reader.begin(&[std::slice::from_ref(&method), &paths].concat(), &self.state.directory, 0);
        self.reader.as_unix(step, unix, &paths, &self.state);
        Vec::new()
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
                _ => {
                    let values = self.evaluate(element);
                    let values = if element.kind == "generic_token" {
                        values
                            .iter()
                            .flat_map(|word| word.split(','))
                            .filter(|word| !word.is_empty())
                            .map(str::to_owned)
                            .collect()
                    } else {
                        values
                    };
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
        for file in outputs.iter().flat_map(|file| self.reader.windows_paths(file, &self.state)).collect::<Vec<_>>() {
            self.reader.write(step, &file, &self.state.directory, Reach::Target, &Stream::of_lines(&printed));
        }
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
