//! Widening: a few words with holes that between them stand for all the words of a long list.

use std::collections::HashMap;

use super::holes::{Hole, UNSURE, has_holes};
use super::locate::base_name;
use super::reader::Reader;
use super::{Kind, Limit, limits};

/// So many words are kept as they are.
const FEW: usize = 16;

/// The words with the same key, in the order in which each key first comes.
fn grouped<'w>(words: &[&'w str], key: impl Fn(&str) -> String) -> Vec<Vec<&'w str>> {
    let mut positions = HashMap::new();
    let mut groups: Vec<Vec<&str>> = Vec::new();
    for word in words {
        let position = *positions.entry(key(word)).or_insert(groups.len());
        if position == groups.len() {
            groups.push(Vec::new());
        }
        groups[position].push(word);
    }
    groups
}

/// A word's runs of digits, and the text between them.
fn runs(word: &str) -> impl Iterator<Item = &str> {
    let mut rest = word;
    std::iter::from_fn(move || {
        let is_digit = rest.chars().next()?.is_ascii_digit();
        let (run, after) = rest.split_at(rest.find(|it: char| it.is_ascii_digit() != is_digit).unwrap_or(rest.len()));
        rest = after;
        Some(run)
    })
}

fn without_numbers(word: &str) -> String {
    runs(word).map(|run| if run.starts_with(|first: char| first.is_ascii_digit()) { "0" } else { run }).collect()
}

/// A path's folder with its last slash, or nothing.
fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

fn extension_of(path: &str) -> &str {
    let name = base_name(path);
    name.rfind('.').filter(|dot| *dot > 0).map_or("", |dot| &name[dot..])
}

fn shared_start<'w>(words: &[&'w str]) -> &'w str {
    let shared = |start: &'w str, word: &&str| {
        let length = start.bytes().zip(word.bytes()).take_while(|(one, other)| one == other).count();
        &start[..start.floor_char_boundary(length)]
    };
    words.iter().fold(words[0], shared)
}

/// Paths in the narrowest groups of which there are few: by folder and type, by folder, or by a folder above.
fn by_place<'w>(paths: &[&'w str]) -> Vec<Vec<&'w str>> {
    let mut groups = grouped(paths, |path| format!("{}{}", folder_of(path), extension_of(path)));
    let mut depth = paths.iter().map(|path| path.matches('/').count()).max().unwrap_or(0).min(FEW) + 1;
    let shared_depth = shared_start(paths).matches('/').count();
    while groups.len() > FEW && depth > shared_depth.min(FEW) {
        depth -= 1;
        groups = grouped(paths, |path| {
            // A pattern cannot lead up or from the root, so such a start is always kept.
            let start = path.len() - path.trim_start_matches(['.', '/']).len();
            let above: String = folder_of(path).split_inclusive('/').take(depth).collect();
            if above.len() < folder_of(&path[..start]).len() { folder_of(&path[..start]).to_owned() } else { above }
        });
    }
    groups
}

/// A glob for texts, by the characters that they start with.
fn by_initials<'t>(texts: impl Iterator<Item = &'t str>) -> String {
    let mut initials: Vec<Option<char>> = texts.map(|text| text.chars().next()).collect();
    initials.sort_unstable();
    initials.dedup();
    let is_plain = |initial: &Option<char>| initial.is_some_and(|it| it.is_ascii_alphanumeric() || "._".contains(it));
    if initials.iter().all(is_plain) {
        format!("[{}]*", initials.into_iter().flatten().collect::<String>())
    } else if initials.iter().all(|initial| initial.is_some_and(|it| it != '.')) {
        "[!.]*".to_owned()
    } else {
        "*".to_owned()
    }
}

impl Reader<'_> {
    /// A list as it is, or widened if it is longer than any expansion may be.
    pub fn list_of(&mut self, words: impl IntoIterator<Item = impl Into<String>>, directory: &str) -> Vec<String> {
        let words: Vec<String> = words.into_iter().take(limits::ENTRIES + 1).map(Into::into).collect();
        if words.len() > limits::ENTRIES {
            return vec![self.holes.make(Hole { unread: Some(Limit::List), ..Hole::default() }).to_string()];
        }
        if words.len() > limits::EXPANSION { self.widen(&words, directory) } else { words }
    }

    pub fn widen(&mut self, words: &[String], directory: &str) -> Vec<String> {
        self.work_on(words.len());
        let words: Vec<String> = words.iter().map(|word| word.replace(UNSURE, "")).collect();
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let series: Vec<String> = grouped(&words, without_numbers).iter().map(|alike| self.series(alike)).collect();
        if series.len() <= FEW {
            return series;
        }
        let (paths, others): (Vec<&str>, Vec<&str>) =
            words.iter().partition(|word| self.is_plain_path(word, directory));
        let mut wider: Vec<String> = Vec::new();
        if !paths.is_empty() {
            wider.extend(by_place(&paths).iter().map(|neighbours| self.pattern_for(neighbours)));
        }
        let others: Vec<String> = grouped(&others, without_numbers).iter().map(|alike| self.series(alike)).collect();
        if others.len() <= FEW {
            wider.extend(others);
        } else {
            wider.push(self.any_of(&others, directory));
        }
        wider
    }

    /// One word for texts that have nothing in common. It remembers the paths that they are, and those in them.
    pub fn any_of(&mut self, texts: &[String], directory: &str) -> String {
        let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
        let both = [self.either(&texts, directory), self.derived(&texts, directory)];
        let [mut hole, inside] = both.map(|hole| self.holes.get(hole).cloned().unwrap_or_default());
        hole.near.extend(inside.near);
        self.holes.make(Hole { is_widened: true, unread: hole.unread.or(inside.unread), ..hole }).to_string()
    }

    /// Whether a glob can stand for a word. It cannot for one that may yet be split into fields or run as a command.
    fn is_plain_path(&self, word: &str, directory: &str) -> bool {
        let is_one_field = !word.contains(|it: char| it.is_whitespace() || ",:;=|".contains(it));
        let leads_up = word.trim_start_matches("../").split('/').any(|part| part == "..");
        let is_odd = word.is_empty() || word.starts_with(['-', '~']) || has_holes(word) || leads_up;
        !is_odd && (is_one_field || matches!(self.kind_of(word, directory), Kind::File | Kind::Directory))
    }

    /// One word for words that differ only in their numbers.
    fn series(&mut self, words: &[&str]) -> String {
        let mut parts: Vec<Option<&str>> = runs(words[0]).map(Some).collect();
        for word in &words[1..] {
            for (part, run) in parts.iter_mut().zip(runs(word)) {
                part.take_if(|kept| *kept != run);
            }
        }
        parts.iter().map(|part| part.map_or_else(|| self.holes.widening("[0-9]*").to_string(), str::to_owned)).collect()
    }

    /// One word for paths that lie below one folder.
    fn pattern_for(&mut self, paths: &[&str]) -> String {
        let start = shared_start(paths);
        if paths.iter().all(|path| *path == start) {
            return start.to_owned();
        }
        if paths.iter().any(|path| path[start.len()..].trim_end_matches('/').contains('/')) {
            let names = by_initials(paths.iter().map(|path| base_name(path)));
            return format!("{}{}/{}", folder_of(start), self.holes.widening("**"), self.holes.widening(&names));
        }
        let endings = [extension_of(paths[0]), "/"];
        let is_shared =
            |ending: &&str| !ending.is_empty() && paths.iter().all(|it| it[start.len()..].ends_with(ending));
        let ending = endings.into_iter().find(is_shared).unwrap_or_default();
        let middles = by_initials(paths.iter().map(|path| &path[start.len()..path.len() - ending.len()]));
        format!("{start}{}{ending}", self.holes.widening(&middles))
    }
}
