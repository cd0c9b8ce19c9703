//! Globs: matching names, and expanding a pattern against the world.

use std::ops::ControlFlow;

use glob::{MatchOptions, Pattern};

use super::holes::has_holes;
use super::locate::join;
use super::reader::Reader;
use super::{Kind, Likelihood, limits, paths};

/// A glob's pattern, or one that matches its very text if it is not a valid glob.
pub fn compile(pattern: &str) -> Pattern {
    let parts: Vec<String> =
        pattern.split('/').map(|part| if part == "**" { part.to_owned() } else { simplify(part) }).collect();
    Pattern::new(&parts.join("/")).or_else(|_| Pattern::new(&Pattern::escape(pattern))).unwrap_or_default()
}

/// The shell's spellings in those of the `glob` crate. What it lacks becomes a wider wildcard.
fn simplify(part: &str) -> String {
    let mut text = part.replace("[^", "[!");
    while let Some((before, after)) =
        text.split_once("[[:").and_then(|(before, rest)| Some((before, rest.split_once("]]")?.1)))
    {
        text = format!("{before}?{after}");
    }
    while let Some((open, close)) = extended_group(&text) {
        text.replace_range(open..=close, "*");
    }
    let mut characters: Vec<char> = text.chars().collect();
    characters.dedup_by(|later, earlier| *later == '*' && *earlier == '*');
    // Matching is exponential in the number of stars, so a pattern keeps its first few and matches anything after.
    let last_star = characters.iter().enumerate().filter(|(_, character)| **character == '*').nth(5);
    characters.truncate(last_star.map_or(usize::MAX, |(index, _)| index + 1));
    characters.into_iter().collect()
}

/// Where the first `!(…)`, `@(…)` or the like opens and closes.
fn extended_group(text: &str) -> Option<(usize, usize)> {
    let open = ["!(", "@(", "+(", "*(", "?("].iter().filter_map(|opening| text.find(opening)).min()?;
    Some((open, open + text[open..].find(')')?))
}

pub fn is_pattern(text: &str) -> bool {
    paths::has_glob(text) || extended_group(text).is_some()
}

/// Whether a whole text matches a pattern in which `*` also crosses slashes, as in `case` and `find -path`.
pub fn matches(pattern: &str, text: &str) -> bool {
    matcher(pattern, true)(text)
}

/// A compiled test of whole texts.
pub fn matcher(pattern: &str, case_sensitive: bool) -> impl Fn(&str) -> bool + use<> {
    let options = MatchOptions { case_sensitive, require_literal_separator: false, require_literal_leading_dot: false };
    let whole_group = extended_group(pattern).filter(|(open, close)| *open == 0 && close + 1 == pattern.len());
    let is_negated = whole_group.is_some() && pattern.starts_with('!');
    let alternatives: Vec<Pattern> = match whole_group.filter(|_| pattern.starts_with(['!', '@'])) {
        Some((_, close)) => pattern[2..close].split('|').map(compile).collect(),
        None => vec![compile(&pattern.replace("**", "*"))],
    };
    move |text| alternatives.iter().any(|pattern| pattern.matches_with(text, options)) != is_negated
}

/// How a glob is expanded.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Globbing {
    /// `*` matches names that start with a dot.
    pub hidden: bool,
    /// `**` crosses folders.
    pub recursive: bool,
    pub ignore_case: bool,
}

/// Undoes [`Pattern::escape`].
pub fn unescape(pattern: &str) -> String {
    pattern.replace("[*]", "*").replace("[?]", "?").replace("[]]", "]").replace("[[]", "[")
}

fn is_wild(part: &str) -> bool {
    is_pattern(&["[*]", "[?]", "[]]", "[[]"].iter().fold(part.to_owned(), |text, escaped| text.replace(escaped, "")))
}

impl Reader<'_> {
    /// The words that a glob gives. If the disk cannot say, or says too much, that is one word with holes.
    pub fn glob(&mut self, pattern: &str, directory: &str, how: Globbing) -> Vec<String> {
        let is_askable = !has_holes(pattern) && (pattern.starts_with('/') || !has_holes(directory));
        is_askable
            .then(|| self.glob_on_disk(pattern, directory, how))
            .flatten()
            .unwrap_or_else(|| vec![self.as_holes(pattern, how)])
    }

    /// A glob as a word in which each part with wildcards is a hole.
    pub fn as_holes(&mut self, pattern: &str, how: Globbing) -> String {
        let part = |part: &str| match part {
            _ if !is_wild(part) => unescape(part),
            _ if has_holes(part) => part.replace(['*', '?'], &self.holes.matching("*").to_string()),
            "**" if how.recursive => self.holes.matching("**").to_string(),
            "*" | "**" if !how.hidden => self.holes.matching("[!.]*").to_string(),
            _ => self.holes.matching(&simplify(part)).to_string(),
        };
        pattern.split('/').map(part).collect::<Vec<_>>().join("/")
    }

    fn glob_on_disk(&self, pattern: &str, directory: &str, how: Globbing) -> Option<Vec<String>> {
        let locate = |word: &str| self.world.resolve(join(directory, word).as_ref(), true);
        let parts: Vec<&str> = pattern.split('/').collect();
        let (mut found, mut tour) = (vec![String::new()], self.world.tour());
        for (index, part) in parts.iter().enumerate() {
            let ending = if index + 1 == parts.len() { "" } else { "/" };
            if !is_wild(part) {
                found.iter_mut().for_each(|word| *word = format!("{word}{}{ending}", unescape(part)));
                continue;
            }
            let is_shown = |name: &str| how.hidden || part.starts_with('.') || !name.starts_with('.');
            let fits = matcher(part, !how.ignore_case);
            let mut next = Vec::new();
            for word in &found {
                let folder = locate(word);
                let is_recursive = *part == "**" && how.recursive;
                next.extend((is_recursive && !ending.is_empty()).then(|| word.clone()));
                let walked = tour.walk(&folder, |path, kind| {
                    let name = path.file_name().unwrap_or_default().to_string_lossy();
                    let leads_on = || kind == Kind::Directory || (kind == Kind::Link && self.world.is_directory(path));
                    if is_shown(&name) && fits(&name) && (ending.is_empty() || leads_on()) {
                        next.push(format!("{word}{}{ending}", path.strip_prefix(&folder).unwrap_or(path).display()));
                    }
                    if next.len() > limits::EXPANSION {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(is_recursive && is_shown(&name))
                    }
                });
                (walked == Likelihood::No).then_some(())?;
            }
            found = next;
        }
        if parts.last().is_some_and(|last| !is_wild(last)) {
            found.retain(|word| {
                self.world.kind(&self.world.resolve(join(directory, word).as_ref(), false)) != Kind::Missing
            });
        }
        found.sort();
        Some(found)
    }
}
