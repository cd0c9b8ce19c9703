//! A command line's options and operands. `parser` makes them.

use crate::base::words::Words;
use crate::reading::Likelihood;
use crate::reading::holes::has_holes;

/// An option as it was given. A bundle such as `-rf` is several.
#[derive(Clone, Debug)]
pub struct Given {
    pub name: String,
    pub value: Option<String>,
    /// Which word it is in.
    pub(super) position: usize,
    /// It is not known under this very name, and the program takes the start of a long option for the whole.
    pub(super) may_be_shortened: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Args {
    pub options: Vec<Given>,
    pub operands: Vec<String>,
    /// How many operands came before `--`, if it was there.
    pub before_dashes: Option<usize>,
    /// It is told only to say what it would do.
    pub is_dry_run: bool,
    /// Which word each operand is.
    pub(super) positions: Vec<usize>,
    /// The operand from which on the words are another command's, options and all.
    pub(super) passed_on: Option<usize>,
    /// The words that may be either an operand or the value of the option before them.
    pub(super) doubts: Vec<usize>,
}

/// Whether an option is the start of a long one on a list, as GNU programs and git accept it.
///
/// One that ends where a word of the long one does may well be a switch of its own, and counts only with a value.
pub(super) fn shortens(list: &str, option: &str, has_value: bool) -> bool {
    let is_start = |known: &str| known.strip_prefix(option).is_some_and(|rest| has_value || !rest.starts_with('-'));
    option.len() > 4 && option.starts_with("--") && list.split(' ').any(is_start)
}

impl Given {
    pub fn is(&self, options: &str) -> bool {
        Words(options).has(&self.name) || (self.may_be_shortened && shortens(options, &self.name, self.value.is_some()))
    }

    /// Whether its value, if it has one, leaves it switched on.
    fn state(&self) -> Likelihood {
        match &self.value {
            None => Likelihood::Yes,
            Some(value) if has_holes(value) => Likelihood::Maybe,
            Some(value) => {
                (!value.is_empty() && !Words("none false f no off 0").has(&value.to_ascii_lowercase())).into()
            }
        }
    }
}

impl Args {
    pub fn has(&self, options: &str) -> bool {
        self.options.iter().any(|given| given.is(options))
    }

    /// Whether a switch is given, and the last word on it is neither `=false` and its like, nor `--no-…`.
    fn switch(&self, options: &str) -> Likelihood {
        let negates = |given: &Given| {
            given.name.strip_prefix("--no-").is_some_and(|name| Words(options).has(&format!("--{name}")))
        };
        let last = self.options.iter().rfind(|given| given.is(options) || negates(given));
        last.filter(|given| given.is(options)).map_or(Likelihood::No, Given::state)
    }

    /// For a switch that makes a command do less. A value that is only known at run time does not count.
    pub fn is_on(&self, options: &str) -> bool {
        self.switch(options) == Likelihood::Yes
    }

    /// For a switch that makes a command do more.
    pub fn may_be_on(&self, options: &str) -> bool {
        self.switch(options) > Likelihood::No
    }

    pub fn values<'a>(&'a self, options: &'a str) -> impl Iterator<Item = &'a str> + Clone {
        self.options.iter().filter(|given| given.is(options)).filter_map(|given| given.value.as_deref())
    }

    /// The last value given to any of these options.
    pub fn value<'a>(&'a self, options: &'a str) -> Option<&'a str> {
        self.values(options).last()
    }

    /// An operand, or nothing.
    pub fn operand(&self, index: usize) -> &str {
        self.operands.get(index).map_or("", String::as_str)
    }

    /// The operands from one on.
    pub fn from(&self, index: usize) -> &[String] {
        self.operands.get(index..).unwrap_or_default()
    }

    /// The words that follow an operand, as they were given.
    pub fn words_after<'w, W>(&self, operand: usize, words: &'w [W]) -> &'w [W] {
        self.positions.get(operand).and_then(|position| words.get(position + 1..)).unwrap_or_default()
    }

    /// The options that come before the first operand.
    pub fn before_subcommand(&self) -> Self {
        let end = self.positions.first().copied().unwrap_or(usize::MAX);
        let options = self.options.iter().filter(|given| given.position < end).cloned().collect();
        Self { options, ..Self::default() }
    }

    /// All that comes after the first operand.
    pub fn after_subcommand(&self) -> Self {
        let Some((start, positions)) = self.positions.split_first() else { return Self::default() };
        Self {
            options: self.options.iter().filter(|given| given.position > *start).cloned().collect(),
            operands: self.from(1).to_vec(),
            before_dashes: self.before_dashes.map(|count| count.saturating_sub(1)),
            is_dry_run: self.is_dry_run,
            positions: positions.to_vec(),
            ..Self::default()
        }
    }
}
