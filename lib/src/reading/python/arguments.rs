//! `argparse`, so that a script's paths and its `--dry-run` are known from its command line.

use super::Python;
use crate::reading::Kind;
use crate::reading::evaluator::{Arguments, Handle, HandleKind, Scope, Value};
use crate::reading::holes::has_holes;

impl Python<'_, '_> {
    pub(super) fn parser_method(
        &mut self,
        parser: &Value,
        handle: &Handle,
        name: &str,
        arguments: &Arguments,
    ) -> Value {
        let Value::List(declared) = &handle.name else { return Value::unknown() };
        match name {
            "add_argument" => {
                let options = arguments.keywords.iter().map(|(name, value)| (name.as_str(), value.clone()));
                declared
                    .borrow_mut()
                    .push(Value::object(options.chain([("flags", Value::list(arguments.positional.clone()))])));
            }
            "add_subparsers" => {
                let dest = arguments.keyword("dest").cloned().unwrap_or_default();
                declared.borrow_mut().push(Value::object([("subcommand_in", dest)]));
            }
            "add_parser" => {
                let mut names = self.items(&arguments.keyword("aliases").cloned().unwrap_or_default());
                names.push(arguments.get(0, "name"));
                let own = Value::list([]);
                declared.borrow_mut().push(Value::object([("names", Value::list(names)), ("declared", own.clone())]));
                return Value::handle(HandleKind::Parser, own);
            }
            "set_defaults" => arguments.all().iter().for_each(|handler| {
                self.call_back(handler, &[Value::list(self.invocation.arguments.iter().map(Value::text))])
            }),
            "parse_args" | "parse_known_args" => {
                let declared = declared.borrow().clone();
                let given: Vec<String> = match arguments.get(0, "args") {
                    list @ Value::List(_) => self.items(&list).iter().map(|word| self.string(word)).collect(),
                    _ => self.invocation.arguments.iter().skip(1).cloned().collect(),
                };
                let namespace = self.parse_arguments(&declared, &given);
                return if name == "parse_args" { namespace } else { Value::list([namespace, Value::unknown()]) };
            }
            _ => {}
        }
        parser.clone()
    }

    /// The arguments that are declared for the subcommand among the words, which is taken out of them. If it cannot be
    /// told, those of all subcommands.
    fn of_subcommand(&mut self, declared: &[Value], words: &mut Vec<String>, namespace: &Scope) -> Vec<Value> {
        let field = |entry: &Value, name: &str| if let Value::Object(fields) = entry { fields.get(name) } else { None };
        let mut arguments: Vec<Value> = declared.iter().filter(|it| field(it, "flags").is_some()).cloned().collect();
        let mut subcommands: Vec<(Vec<String>, Value)> = Vec::new();
        for (names, own) in declared.iter().filter_map(|entry| field(entry, "names").zip(field(entry, "declared"))) {
            subcommands.push((self.items(&names).iter().map(|name| self.string(name)).collect(), own));
        }
        let is_named = |word: &String| subcommands.iter().any(|(names, _)| names.contains(word));
        let named: Vec<usize> = (0..words.len()).filter(|at| is_named(&words[*at])).collect();
        // After an option, the word may be that option's value.
        let is_sure = |at: &usize| (*at == 0 || named.len() == 1) && !words[..*at].iter().any(|word| has_holes(word));
        if let Some(at) = named.first().copied().filter(is_sure) {
            let chosen = words.remove(at);
            subcommands.retain(|(names, _)| names.contains(&chosen));
            let dest = declared.iter().find_map(|entry| field(entry, "subcommand_in")).unwrap_or_default();
            if let Some(dest) = dest.known_text() {
                namespace.set(dest, Value::text(chosen));
            }
        }
        for (_, own) in subcommands {
            let own = self.items(&own);
            arguments.extend(self.deeper(|python| python.of_subcommand(&own, words, namespace)).unwrap_or_default());
        }
        arguments
    }

    fn parse_arguments(&mut self, declared: &[Value], given: &[String]) -> Value {
        let split = |word: &String| {
            word.split_once('=')
                .filter(|_| word.starts_with("--"))
                .map_or(vec![word.clone()], |(flag, value)| vec![flag.to_owned(), value.to_owned()])
        };
        let mut words: Vec<String> = Vec::new();
        for word in given {
            match word.strip_prefix('@').filter(|file| self.reader.kind_of(file, &self.directory()) == Kind::File) {
                Some(file) => {
                    let content = self.content(&Value::text(file));
                    let listed = self.string(&content);
                    words.extend(self.reader.list_of(listed.lines(), &self.invocation.state.directory));
                }
                None => words.extend(split(word)),
            }
        }
        let namespace = Scope::default();
        let declared = self.of_subcommand(declared, &mut words, &namespace);
        let described = declared
            .iter()
            .filter_map(|argument| if let Value::Object(options) = argument { Some(options) } else { None });
        let mut described: Vec<(Vec<String>, &Scope)> = described
            .map(|options| {
                (
                    self.items(&options.get("flags").unwrap_or_default())
                        .iter()
                        .map(|flag| self.string(flag))
                        .collect(),
                    options,
                )
            })
            .collect();
        // Options take their words first, and what is left is for the positional arguments.
        described.sort_by_key(|(flags, _)| !flags.iter().any(|flag| flag.starts_with('-')));
        for (flags, options) in described {
            let option = |name: &str| {
                options.get(name).and_then(|value| value.known_text().map(str::to_owned)).unwrap_or_default()
            };
            let is_many = matches!(option("nargs").as_str(), "*" | "+") || option("action") == "append";
            let found = words.iter().position(|word| {
                if flags.iter().any(|flag| flag.starts_with('-')) {
                    flags.contains(word)
                } else {
                    !word.starts_with('-')
                }
            });
            let value = match (option("action").as_str(), found) {
                (action @ ("store_true" | "store_false"), _) => {
                    Value::Bool(found.map(|at| words.remove(at)).is_some() == (action == "store_true"))
                }
                // An action that is a class may also answer to other flags, such as `--no-dry-run`.
                (_, None)
                    if options.get("action").is_some_and(|action| action.known_text().is_none())
                        && words.iter().any(|word| word.starts_with("--no-")) =>
                {
                    Value::unknown()
                }
                (_, Some(at)) if matches!(options.get("action"), Some(Value::Name(_))) => {
                    Value::Bool(!words.remove(at).is_empty())
                }
                (_, None) => options.get("default").unwrap_or_default(),
                (_, Some(at)) => {
                    let start = at + usize::from(flags.contains(&words[at]) && words[at].starts_with('-'));
                    let count = words[start..]
                        .iter()
                        .take_while(|word| !word.starts_with('-'))
                        .take(if is_many { usize::MAX } else { 1 })
                        .count();
                    let taken: Vec<Value> = words.drain(at..start + count).skip(start - at).map(Value::text).collect();
                    if is_many { Value::list(taken) } else { self.one_of(taken) }
                }
            };
            let value = match (options.get("type"), &value) {
                (Some(convert), Value::Text(_)) => self.call(&convert, &Arguments::of([value])),
                (Some(convert), Value::List(_)) => self.map_call(&Arguments::of([convert, value])),
                _ => value,
            };
            let longest =
                flags.iter().max_by_key(|flag| flag.len()).map(|flag| flag.trim_start_matches('-').replace('-', "_"));
            namespace.set(&Some(option("dest")).filter(|name| !name.is_empty()).or(longest).unwrap_or_default(), value);
        }
        Value::Object(namespace)
    }
}
