//! An entry of the catalogue, as it is written.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::model::Stakes;
use crate::reading::{Deed, Manner, Resource, Verb};

/// Lists of names and options are words with spaces between them.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an entry such as `programs: nasctl`, with its `acts`")]
pub struct Entry {
    pub programs: String,
    pub hosts: String,
    pub tools: String,
    pub libraries: String,
    acts: Vec<Row>,
    /// What a plain verb of changing does, and one of deleting, where no row names it.
    pub changes: Option<Label>,
    pub removes: Option<Label>,
    pub values: String,
    pub flags: String,
    pub dry_run: String,
    pub reads: String,
    pub writes: String,
    pub credentials: String,
    pub to: String,
    pub text: String,
    /// Calls, each with its gravest deed.
    pub examples: BTreeMap<String, Deed>,
    /// The options that take a value and those that take none, with the ones that only the other keys name.
    #[serde(skip)]
    options: std::sync::OnceLock<(String, String)>,
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "BTreeMap<String, String>")]
struct Row {
    label: Label,
    patterns: Vec<String>,
}

impl TryFrom<BTreeMap<String, String>> for Row {
    type Error = String;

    fn try_from(mut written: BTreeMap<String, String>) -> Result<Self, String> {
        let Some((label, patterns)) = written.pop_first().filter(|_| written.is_empty()) else {
            return Err("a row is one `- ACT: PATTERN, PATTERN`".to_owned());
        };
        let patterns: Vec<String> = patterns.split(',').map(|pattern| pattern.trim().to_owned()).collect();
        if patterns.iter().any(String::is_empty) {
            return Err(format!("the row `{label}` has an empty pattern; `...` fits every command"));
        }
        Ok(Self { label: label.try_into()?, patterns })
    }
}

/// What a row says of the calls that fit it: `ACT [VERB] [KIND][, STAKES]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Label {
    pub deed: Deed,
    pub verb: Verb,
    pub kind: Resource,
    /// Where they are not the deed's own.
    stakes: Option<Stakes>,
}

impl From<Deed> for Label {
    fn from(deed: Deed) -> Self {
        let (verb, kind) = deed.usual_effect();
        Self { deed, verb, kind, stakes: None }
    }
}

impl TryFrom<String> for Label {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        fn unknown<T: std::fmt::Display>(word: &str, what: &str, all: &[T]) -> String {
            let all: Vec<String> = all.iter().map(T::to_string).collect();
            format!("`{word}` is no {what}; there are {}", all.join(", "))
        }
        let (words, stakes) =
            text.split_once(',').map_or((&*text, None), |(words, stakes)| (words, Some(stakes.trim())));
        let mut words = words.split_whitespace().peekable();
        let deed = words.next().unwrap_or_default();
        let mut label = Self::from(Deed::parse(deed).ok_or_else(|| unknown(deed, "act", Deed::ALL))?);
        if let Some(verb) = words.peek().copied().and_then(Verb::parse) {
            label.verb = verb;
            words.next();
        }
        let kind = words.collect::<Vec<_>>().join(" ");
        if !kind.is_empty() {
            label.kind = Resource::parse(&kind).ok_or_else(|| unknown(&kind, "kind of thing", Resource::ALL))?;
        }
        if let Some(stakes) = stakes {
            label.stakes = Some(Stakes::parse(stakes).ok_or_else(|| unknown(stakes, "level of stakes", Stakes::ALL))?);
        }
        Ok(label)
    }
}

impl Label {
    /// Puts itself on an effect that concerns so many things.
    pub(in crate::reading) fn mark(self, manner: &mut Manner, things: usize) {
        /// Deleting more than this at a service is a sweep.
        const FEW: usize = 5;
        let is_sweep = self.deed == Deed::Remove && things > FEW;
        manner.deed = Some(self.deed);
        manner.stakes = if is_sweep { Some(Stakes::Grave) } else { self.stakes };
    }
}

impl Entry {
    pub(super) fn rows(&self) -> impl Iterator<Item = (Label, &str)> {
        self.acts.iter().flat_map(|row| row.patterns.iter().map(|pattern| (row.label, pattern.as_str())))
    }

    /// The options that take a value, and those that take none.
    pub(in crate::reading) fn options(&self) -> &(String, String) {
        self.options.get_or_init(|| {
            let (mut values, mut flags) = (format!("{} {} {}", self.values, self.to, self.text), self.flags.clone());
            let words = self.rows().flat_map(|(_, pattern)| pattern.split_whitespace());
            for option in words.map(|word| word.trim_start_matches('!')).filter(|word| word.starts_with('-')) {
                match option.split_once('=') {
                    Some((names, _)) => values += &format!(" {}", names.replace('|', " ")),
                    // Unless it is listed, `-deleteUser` is taken for a bundle of letters.
                    None => flags.extend(option.split('|').filter(|name| is_word(name)).flat_map(|name| [" ", name])),
                }
            }
            (values, flags)
        })
    }

    /// Finds the slips by which an entry would fit no call.
    pub fn check(&self) -> anyhow::Result<()> {
        anyhow::ensure!(!self.names().contains([',', '/']), "names have spaces between them, and no folder or scheme");
        anyhow::ensure!(
            !(self.hosts.clone() + &self.tools).contains(char::is_uppercase),
            "hosts and tools are in lower case"
        );
        for (_, pattern) in self.rows() {
            let repeats = pattern.split_once(' ').is_some_and(|(first, _)| first == self.programs);
            anyhow::ensure!(!repeats, "the pattern `{pattern}` starts with the program; begin at its subcommand");
        }
        Ok(())
    }

    /// The names that it is an entry for.
    pub fn names(&self) -> String {
        [&self.programs, &self.hosts, &self.tools, &self.libraries].map(String::as_str).join(" ").trim().to_owned()
    }
}

fn is_word(option: &str) -> bool {
    option.len() > 2 && !option.starts_with("--")
}
