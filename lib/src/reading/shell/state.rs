//! One state that a shell may be in. Where the reader cannot tell which way a script goes, it follows several.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use super::tree::Node;
use crate::base::secrets;
use crate::reading::globs::Globbing;
use crate::reading::holes::{Hole, NUMBER};
use crate::reading::limits::{self, Limit};
use crate::reading::reader::Reader;

/// With more states than this, those in the same directory are merged, and their differences become holes.
const KEPT_APART: usize = 4;
const DIRECTORIES: usize = 12;

#[derive(Clone)]
pub struct Function(pub Arc<Node>);

impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Function {}

/// It changes with every command, and is too seldom used to keep two states apart.
#[derive(Clone, Default, Eq)]
pub struct LastArgument(pub String);

impl PartialEq for LastArgument {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// The hidden variable that holds the keys of an associative array.
pub fn keys_of(name: &str) -> String {
    format!("{name}[]")
}

/// The hidden variable that marks a name reference, as made by `local -n`.
pub fn reference_mark(name: &str) -> String {
    format!("{name}&")
}

/// Also the environment that programs of any language are started with.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct State {
    /// Absolute, unless it starts with a hole.
    pub directory: String,
    /// Every variable is an array, and a plain one has one element. An unset one has none.
    variables: Rc<BTreeMap<String, Rc<Vec<String>>>>,
    pub exported: Rc<BTreeSet<String>>,
    pub functions: Rc<BTreeMap<String, Function>>,
    /// `$0`, then the positional parameters.
    pub arguments: Rc<Vec<String>>,
    /// What `pushd` has put away.
    pub stack: Vec<String>,
    /// `$_`.
    pub last_argument: LastArgument,
    pub stops_on_error: bool,
    pub pipe_fails: bool,
    pub globbing: Globbing,
}

impl State {
    pub fn starting_in(directory: String) -> Self {
        Self { directory, arguments: Rc::new(vec!["bash".to_owned()]), ..Self::default() }
    }

    /// The state of a new shell that this one starts.
    pub fn child(&self, arguments: Vec<String>) -> Self {
        let (variables, functions) = (self.variables.clone(), self.functions.clone());
        Self { variables, functions, arguments: Rc::new(arguments), ..Self::starting_in(self.directory.clone()) }
    }

    pub fn get(&self, name: &str) -> Option<&[String]> {
        self.variables.get(name).map(|values| values.as_slice())
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.get(name)?.first().map(String::as_str)
    }

    /// The variable that a name stands for: itself, unless it is a name reference.
    pub fn referent<'s>(&'s self, name: &'s str) -> &'s str {
        self.get(&reference_mark(name)).and(self.text(name)).unwrap_or(name)
    }

    pub fn set(&mut self, name: &str, values: Vec<String>) {
        Rc::make_mut(&mut self.variables).insert(name.to_owned(), Rc::new(values));
    }

    /// `unset 'name[index]'`. The other elements keep their places.
    pub fn blank_element(&mut self, name: &str, index: &str) {
        let mut values = self.get(name).unwrap_or_default().to_vec();
        let at = match self.get(&keys_of(name)) {
            Some(keys) => keys.iter().position(|key| key == index).filter(|_| keys.len() == values.len()),
            None => index.parse().ok(),
        };
        at.and_then(|at| values.get_mut(at)).into_iter().for_each(String::clear);
        self.set(name, values);
    }

    /// Gives a variable back the value that it had in an earlier state.
    pub fn restore(&mut self, name: &str, earlier: &Self) {
        let variables = Rc::make_mut(&mut self.variables);
        match earlier.variables.get(name) {
            Some(values) => variables.insert(name.to_owned(), values.clone()),
            None => variables.remove(name),
        };
    }
}

impl Reader<'_> {
    /// A variable's value, if the call or the session set it, or it is a path in the environment that Hermes passes on.
    pub fn known_variable(&self, state: &State, name: &str) -> Option<Vec<String>> {
        if let Some(values) = state.get(name) {
            return Some(values.to_vec());
        }
        let home = self.world.home();
        let value = match name {
            "HOME" | "USERPROFILE" => home.to_string_lossy().into_owned(),
            "PWD" => state.directory.clone(),
            _ if name == self.situation.host.controls.home_variable => {
                self.situation.profile.to_string_lossy().into_owned()
            }
            "USER" | "LOGNAME" => home.file_name()?.to_string_lossy().into_owned(),
            "RANDOM" | "SECONDS" | "LINENO" | "UID" | "EUID" | "PPID" | "BASHPID" | "$" | "!" | "?" => {
                NUMBER.to_string()
            }
            _ => self.situation.exports.get(name).cloned().or_else(|| {
                let inherited = std::env::var(name).ok().filter(|_| self.world.is_live() && name != "OLDPWD");
                inherited.filter(|value| value.starts_with('/') && !secrets::is_secret_name(name))
            })?,
        };
        Some(vec![value])
    }

    /// Every assignment may copy the variables, so their number is limited like any other expansion.
    pub fn assign(&mut self, state: &mut State, name: &str, values: Vec<String>) {
        if state.variables.len() > limits::EXPANSION {
            self.cut_short(Limit::Variables);
        } else if self.work_on(state.variables.len() + values.len()) {
            let values = self.list_of(values, &state.directory);
            state.set(name, values);
        }
    }

    /// A variable's value, or a hole that says which variable it was.
    pub fn variable(&mut self, state: &State, name: &str) -> Vec<String> {
        self.known_variable(state, name).unwrap_or_else(|| {
            let may_be_empty = self.world.is_live() && std::env::var_os(name).is_none() && name != "OLDPWD";
            let hole = Hole { may_be_empty, ..Hole::of_variable(name) };
            vec![self.holes.make(hole).to_string()]
        })
    }

    /// The states without repeats, and few enough to follow.
    pub(super) fn merged(&mut self, states: Vec<State>) -> Vec<State> {
        let mut distinct: Vec<State> = Vec::new();
        for state in states {
            if distinct.contains(&state) {
                continue;
            }
            let is_crowded = distinct.len() >= KEPT_APART;
            match distinct.iter().rposition(|kept| kept.directory == state.directory).filter(|_| is_crowded) {
                Some(index) => self.absorb(&mut distinct[index], &state),
                None if distinct.len() < DIRECTORIES => distinct.push(state),
                None => self.absorb(&mut distinct[DIRECTORIES - 1], &state),
            }
        }
        distinct
    }

    pub(super) fn absorb(&mut self, kept: &mut State, other: &State) {
        for (name, values) in other.variables.iter() {
            let ours = kept.variables.get(name).cloned();
            if ours.as_ref() != Some(values) && self.work() {
                let both: Vec<&str> =
                    ours.iter().flat_map(|ours| ours.iter()).chain(values.iter()).map(String::as_str).collect();
                let either = self.either(&both, &other.directory);
                kept.set(name, vec![either.to_string()]);
            }
        }
        if kept.directory != other.directory {
            kept.directory = self.either(&[&kept.directory, &other.directory], "/").to_string();
        }
        if kept.functions != other.functions {
            Rc::make_mut(&mut kept.functions)
                .extend(other.functions.iter().map(|(name, body)| (name.clone(), body.clone())));
        }
        kept.stops_on_error &= other.stops_on_error;
    }
}
