//! Whether a search through a folder would print a secret from a `.env` file.

use std::ops::Range;

use super::Search;
use crate::base::secrets;
use crate::base::text::is_whole_word;
use crate::reading::locate::base_name;
use crate::reading::reader::Reader;
use crate::reading::{Kind, globs, limits, paths};

const PRINTS_NO_LINES: &str = "-l -L -c -q --files --files-with-matches --files-without-match --count --quiet --silent";

impl Search {
    /// The `.env` files in a folder, or one level down, from which a search through it would print a secret.
    pub(super) fn settings_with_secrets(&self, reader: &Reader<'_>, folder: &str) -> Vec<String> {
        let root =
            reader.path(folder, &self.directory).filter(|_| self.shows_hidden() && !self.args.has(PRINTS_NO_LINES));
        let Some(root) = root.map(|path| reader.world.resolve(&path, true)) else { return Vec::new() };
        let is_among = |options: &str, prefix: &str, name: &str| {
            let mut globs = self.args.values(options).filter_map(|glob| glob.strip_prefix(prefix));
            globs.any(|glob| globs::matches(glob.trim_start_matches("**/"), name))
        };
        let is_searched = |file: &String| {
            self.may_open(reader, folder, file)
                && (self.wanted.is_empty() || is_among("--include -g --glob --iglob", "", base_name(file)))
        };
        let is_entered = |name: &&str| !is_among("--exclude-dir", "", name) && !is_among("-g --glob", "!", name);
        let entries = reader.world.list(&root).unwrap_or_default();
        let names = |wanted: Kind| {
            entries.iter().filter(move |(_, kind)| *kind == wanted).filter_map(|(name, _)| name.to_str())
        };
        let own = names(Kind::File).filter(|name| paths::is_env_file(name.as_ref())).map(str::to_owned);
        let below = names(Kind::Directory).filter(is_entered);
        own.chain(below.take(limits::EXPANSION).map(|name| format!("{name}/.env")))
            .filter(|name| reader.world.kind(&root.join(name)) == Kind::File)
            .filter(is_searched)
            .filter(|name| secrets::is_credential_path(&root.join(name)))
            .filter(|name| reader.world.text(&root.join(name)).is_some_and(|text| self.prints_secret_of(&text)))
            .map(|name| format!("{folder}/{name}"))
            .collect()
    }

    fn prints_secret_of(&self, text: &str) -> bool {
        /// In a longer file, any secret counts as printed.
        const LINES: usize = 1000;
        let Some(regex) = self.regex() else { return false };
        let is_inverted = self.args.has("-v --invert-match");
        let matches_in = |line: &str| -> Vec<Range<usize>> {
            let fits = |found: &Range<usize>| {
                (!self.args.has("-w --word-regexp") || is_whole_word(line, found))
                    && (!self.args.has("-x --line-regexp") || found.len() == line.len())
            };
            regex.find_iter(line.as_bytes()).map(|found| found.range()).filter(fits).collect()
        };
        let lines: Vec<&str> = text.lines().collect();
        if lines.len() > LINES {
            return !secrets::find(text).is_empty();
        }
        let is_hit: Vec<bool> = lines.iter().map(|line| matches_in(line).is_empty() == is_inverted).collect();
        let context = |options: &str| self.args.value(options).map_or(0, |count| count.parse().unwrap_or(usize::MAX));
        let (before, after) = (context("-B --before-context -C --context"), context("-A --after-context -C --context"));
        let is_shown = |at: &usize| {
            is_hit[at.saturating_sub(after)..=at.saturating_add(before).min(lines.len() - 1)].contains(&true)
        };
        (0..lines.len()).filter(is_shown).map(|at| lines[at]).any(|line| {
            let is_printed = |secret: &Range<usize>| {
                !self.args.has("-o --only-matching")
                    || matches_in(line).iter().any(|found| found.start < secret.end && secret.start < found.end)
            };
            secrets::find(line).iter().any(is_printed)
        })
    }
}
