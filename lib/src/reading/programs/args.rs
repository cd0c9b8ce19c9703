//! Splitting arguments into options and operands, as `getopt` and its relatives do.

use super::table::lists;

#[derive(Clone, Default)]
pub struct Args {
    pub options: Vec<(String, Option<String>)>,
    pub operands: Vec<String>,
    /// How many operands came before `--`, if it was there.
    pub before_dashes: Option<usize>,
}

/// Whether an option is on a list. GNU programs take any clear abbreviation of a long one.
fn is_listed(list: &str, option: &str) -> bool {
    lists(list, option)
        || (option.len() > 4
            && option.starts_with("--")
            && list.split(' ').any(|known| known.starts_with(option) && !known[option.len()..].starts_with('-')))
}

impl Args {
    /// `valued` lists the options that take a value.
    pub fn parse(words: &[String], valued: &[&str], options_first: bool) -> Self {
        let takes_value = |option: &str| valued.iter().any(|list| is_listed(list, option));
        let mut args = Self::default();
        let mut words = words.iter();
        while let Some(word) = words.next() {
            if word == "--" {
                args.before_dashes = Some(args.operands.len());
                break;
            }
            if !word.starts_with('-') || word == "-" {
                args.operands.push(word.clone());
                if options_first {
                    break;
                }
                continue;
            }
            let (name, attached) =
                word.split_once('=').map_or((word.as_str(), None), |(name, value)| (name, Some(value.to_owned())));
            if word.starts_with("--") || (name.len() > 2 && takes_value(name)) {
                let value = attached.or_else(|| takes_value(name).then(|| words.next().cloned()).flatten());
                args.options.push((name.to_owned(), value));
                continue;
            }
            for (at, letter) in word.char_indices().skip(1).take(64) {
                let (option, rest) = (format!("-{letter}"), &word[at + letter.len_utf8()..]);
                // In `cut -d=` the sign is the value.
                let value = rest.strip_prefix('=').filter(|value| !value.is_empty()).unwrap_or(rest);
                let attached = Some(value.to_owned()).filter(|value| !value.is_empty());
                if takes_value(&option) {
                    args.options.push((option, attached.or_else(|| words.next().cloned())));
                    break;
                }
                if takes_value(&format!("{option}?")) {
                    args.options.push((option, attached));
                    break;
                }
                args.options.push((option, None));
            }
        }
        args.operands.extend(words.cloned());
        args
    }

    pub fn has(&self, options: &str) -> bool {
        self.options.iter().any(|(name, _)| is_listed(options, name))
    }

    pub fn values<'a>(&'a self, options: &'a str) -> impl Iterator<Item = &'a str> + Clone {
        self.options.iter().filter(|(name, _)| is_listed(options, name)).filter_map(|(_, value)| value.as_deref())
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
}
