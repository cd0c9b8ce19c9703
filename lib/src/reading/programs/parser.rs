//! Splitting words into options and operands, by a program's entry in the table. Nothing else does that.

use std::iter::{Enumerate, Peekable};
use std::slice::Iter;

use super::args::{Args, Given, shortens};
use super::table::{Program, Subcommand};
use crate::base::words::Words;

/// Long options that take no value in any program that doesn't list them.
const COMMON_FLAGS: Words<'_> =
    Words("--all --debug --dry-run --force --help --quiet --recursive --silent --verbose --version --yes");

/// The doubts of one command line that are settled each by itself. Any further ones all go the same way.
const SEPARATE_DOUBTS: usize = 4;

/// One way to settle a line's doubts: a bit for each, set where the less likely reading is taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Guess(u8);

impl Guess {
    fn turns(self, doubt: usize) -> bool {
        self.0 & (1 << doubt.min(SEPARATE_DOUBTS)) != 0
    }

    pub fn turns_all(self, args: &Args) -> bool {
        (0..args.doubts.len()).all(|doubt| self.turns(doubt))
    }

    /// The guesses that also turn one later doubt of the reading that this one gave. From the default, they reach all.
    pub fn next(self, args: &Args) -> impl Iterator<Item = Self> + use<> {
        let first = (u8::BITS - self.0.leading_zeros()) as usize;
        (first..args.doubts.len().min(SEPARATE_DOUBTS + 1)).map(move |doubt| Self(self.0 | (1 << doubt)))
    }
}

/// What an option takes after it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Takes {
    Value,
    /// A value only if it is attached, like `sed -i.bak`.
    Attached,
    Nothing,
    LikelyValue,
    LikelyNothing,
}

pub struct Parser<'p> {
    entry: &'p Program,
    subcommand: Option<&'p Subcommand>,
    /// The next operand may name a subcommand.
    awaits_subcommand: bool,
    doubts_letters: bool,
    guess: Guess,
    words: Peekable<Enumerate<Iter<'p, String>>>,
    args: Args,
}

fn is_option(word: &str) -> bool {
    word.starts_with('-') && word != "-"
}

impl<'p> Parser<'p> {
    pub fn new(entry: &'p Program, words: &'p [String]) -> Self {
        Self {
            entry,
            subcommand: None,
            awaits_subcommand: true,
            doubts_letters: entry.is_suite,
            guess: Guess::default(),
            words: words.iter().enumerate().peekable(),
            args: Args::default(),
        }
    }

    pub fn guessing(self, guess: Guess) -> Self {
        Self { guess, ..self }
    }

    /// Doubts every letter that the entry doesn't list, even where it should list all that take a value.
    pub fn doubting_letters(self) -> Self {
        Self { doubts_letters: true, ..self }
    }

    pub fn parse(mut self) -> Args {
        if let Some((position, letters)) =
            self.words.next_if(|(_, word)| self.entry.opens_with_letters && !is_option(word))
        {
            for letter in letters.chars() {
                self.option(position, &format!("-{letter}"), None);
            }
        }
        while let Some((position, word)) = self.words.next() {
            // The subcommand's own options are still to come.
            if word == "--" && self.args.operands.is_empty() && !self.entry.subcommands.is_empty() {
                continue;
            }
            if word == "--" {
                self.args.before_dashes = Some(self.args.operands.len());
                break;
            }
            if is_option(word) {
                self.options_in(position, word);
            } else if !self.operand(position, word) {
                self.args.passed_on = Some(self.args.operands.len());
                break;
            }
        }
        for (position, word) in self.words {
            self.args.operands.push(word.clone());
            self.args.positions.push(position);
        }
        let own = self.subcommand.map_or("", |subcommand| subcommand.dry_run);
        self.args.is_dry_run = self.args.is_on(&[self.entry.dry_run, own].join(" "));
        self.args
    }

    /// Takes an operand, and says whether options may follow it.
    fn operand(&mut self, position: usize, word: &str) -> bool {
        let is_first = self.args.operands.is_empty();
        self.args.operands.push(word.to_owned());
        self.args.positions.push(position);
        let fits = |row: &&Subcommand| Words(row.names).has(word) || (is_first && row.names == Subcommand::ANY);
        let named = if self.awaits_subcommand { self.entry.subcommands.iter().find(fits) } else { None };
        self.awaits_subcommand = named.is_some_and(|row| row.is_group);
        self.subcommand = named.or(self.subcommand);
        named.is_some() || !self.subcommand.map_or(self.entry.options_first, |row| row.options_first)
    }

    fn options_in(&mut self, position: usize, word: &str) {
        let (name, attached) = word.split_once('=').map_or((word, None), |(name, value)| (name, Some(value)));
        if self.entry.has_single_dash {
            // Go's programs and SQLite take either number of dashes.
            let is_doubled = name.starts_with("--") && name.len() > 3 && self.listed(&name[1..]).is_some();
            return self.option(position, if is_doubled { &name[1..] } else { name }, attached);
        }
        if word.starts_with("--") || (name.len() > 2 && self.listed(name).is_some()) {
            return self.option(position, name, attached);
        }
        // After a letter that is not known, the rest of the word may be that letter's value.
        let mut is_unsure = false;
        for (at, letter) in word.char_indices().skip(1) {
            let (name, rest) = (format!("-{letter}"), &word[at + letter.len_utf8()..]);
            let takes = self.takes(&name);
            if rest.is_empty() {
                let takes = if is_unsure && takes == Takes::Value { Takes::LikelyValue } else { takes };
                return self.push(position, name, None, takes);
            }
            if matches!(takes, Takes::Value | Takes::Attached) || rest.starts_with('=') {
                // In `cut -d=` the sign is the value.
                let value = rest.strip_prefix('=').filter(|value| !value.is_empty()).unwrap_or(rest);
                return self.push(position, name, Some(value), takes);
            }
            is_unsure |= takes == Takes::LikelyNothing;
            self.push(position, name, None, Takes::Nothing);
        }
    }

    fn option(&mut self, position: usize, name: &str, attached: Option<&str>) {
        self.push(position, name.to_owned(), attached, self.takes(name));
    }

    fn push(&mut self, position: usize, name: String, attached: Option<&str>, takes: Takes) {
        let value = match takes {
            _ if attached.is_some() => attached.map(str::to_owned),
            Takes::Value => self.next_word(),
            Takes::Attached | Takes::Nothing => None,
            Takes::LikelyValue | Takes::LikelyNothing => self.doubted_value(takes == Takes::LikelyValue),
        };
        let may_be_shortened = matches!(takes, Takes::LikelyValue | Takes::LikelyNothing) && self.shortens_options();
        self.args.options.push(Given { name, value, position, may_be_shortened });
    }

    fn next_word(&mut self) -> Option<String> {
        self.words.next().map(|(_, word)| word.clone())
    }

    fn doubted_value(&mut self, is_likely: bool) -> Option<String> {
        let (position, _) = *self.words.peek().filter(|(_, word)| is_likely || !is_option(word))?;
        let is_taken = is_likely != self.guess.turns(self.args.doubts.len());
        self.args.doubts.push(position);
        if is_taken { self.next_word() } else { None }
    }

    fn shortens_options(&self) -> bool {
        !self.entry.is_suite && !self.entry.has_single_dash
    }

    /// The lists in force here, each with what its options take. A subcommand's come first.
    fn in_force(&self) -> impl Iterator<Item = (&'static str, Takes)> {
        let entry = self.entry;
        let own = self
            .subcommand
            .map(|row| [(row.values, Takes::Value), (row.flags, Takes::Nothing), (row.dry_run, Takes::Nothing)]);
        let valued = entry.valued().map(|list| (list, Takes::Value));
        let flags = [entry.flags, entry.dry_run, entry.switch.0].map(|list| (list, Takes::Nothing));
        let is_inherited = self.subcommand.is_none() || !entry.options_first;
        own.into_iter().flatten().chain(valued.into_iter().chain(flags).filter(move |_| is_inherited))
    }

    fn listed(&self, option: &str) -> Option<Takes> {
        let optional = format!("{option}?");
        self.in_force().find_map(|(list, takes)| {
            Words(list).has(option).then_some(takes).or_else(|| Words(list).has(&optional).then_some(Takes::Attached))
        })
    }

    fn takes(&self, option: &str) -> Takes {
        if let Some(takes) = self.listed(option) {
            return takes;
        }
        let is_plain_letter = option.chars().count() == 2 && !self.doubts_letters;
        if is_plain_letter || option.starts_with("--no-") || COMMON_FLAGS.has(option) {
            return Takes::Nothing;
        }
        let is_shortened = self.in_force().any(|(list, takes)| takes == Takes::Value && shortens(list, option, false));
        if is_shortened && self.shortens_options() { Takes::LikelyValue } else { Takes::LikelyNothing }
    }
}
