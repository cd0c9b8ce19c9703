//! The things in a listing, and which one of them some words pick out.

use super::records::Record;
use super::{Alias, COMMON, Source, pieces};
use crate::base::secrets;
use crate::base::words::Words;
use crate::model::Name;
use crate::rules::instructions::grammar::Word;
use crate::rules::instructions::verbs;

const NAME_KEYS: &str =
    "name names title summary label subject from sender login username hostname alias nickname content";
const ID_KEYS: &str = "id identifier uid number handle key vmid pid";
/// These say what sort of thing is meant, which any row may be.
const SORTS: Words<'_> = Words(
    "appointment event meeting task todo job cron reminder note page mail email message issue ticket container vm \
     service process record entry file doc calendar list",
);
/// A listing up to this long is kept whole, as the next turn may pick from it.
pub const SHORT: usize = 40;
const MOST_IDS: usize = 512;

/// Whether a word can tell one thing from another.
pub fn is_telling(word: &str) -> bool {
    word.len() > 2 && !COMMON.has(word) && !SORTS.has(word) && !verbs::VAGUE.has(word)
}

fn singular(word: &str) -> &str {
    word.trim_end_matches("'s").trim_end_matches('s')
}

/// An alias for each id of each row. Its name is the row's words, and on a second line the row's first id.
///
/// Of a plain line, which may hold anything, only the words that the owner `said` are kept. `sought` are those that the
/// call looked for, where its rows do not repeat them.
pub fn rows(records: &[Record], said: &[String], sought: &[String]) -> Vec<Alias> {
    let is_said = |word: &String| said.iter().any(|other| singular(other) == singular(word));
    let mut aliases = Vec::new();
    for record in records {
        let (mut words, mut ids): (Vec<String>, Vec<String>) = match record.plain_line() {
            Some(line) => (
                Name::new(&line.to_lowercase()).0.into_iter().filter(is_said).collect(),
                pieces(line).filter(|word| word.contains(|it: char| it.is_ascii_digit())).take(8).collect(),
            ),
            None => {
                let names: Vec<&str> = record.under(|key| key.has_any(NAME_KEYS)).collect();
                let words = Name::new(&secrets::redact(&names.join(" ")).to_lowercase()).0;
                // A name of one word is what many programs take for an id.
                let ids =
                    record.under(|key| key.has_any(ID_KEYS)).chain(names.into_iter().filter(|it| !it.contains(' ')));
                (words.into_iter().take(24).collect(), ids.take(4).map(str::to_lowercase).collect())
            }
        };
        words.extend(sought.iter().filter(|word| is_said(word)).cloned());
        ids.retain(|id| secrets::find(id).is_empty());
        if let Some(first) =
            ids.first().filter(|_| words.iter().any(is_said) || (records.len() <= SHORT && !words.is_empty()))
        {
            let name = format!("{}\n{first}", words.join(" "));
            aliases.extend(ids.iter().map(|id| Alias { name: name.clone(), id: id.clone(), source: Source::Listing }));
        }
    }
    // A part of a listing would hide a second candidate.
    if aliases.len() > MOST_IDS { Vec::new() } else { aliases }
}

/// Whether some words, or a part of them between "and"s, fit the row with this id better than any other row.
pub fn picks<'w>(words: impl Iterator<Item = &'w Word>, id: &str, aliases: &[Alias]) -> bool {
    let words: Vec<&Word> = words.collect();
    let rows = || aliases.iter().filter(|alias| alias.source == Source::Listing);
    words.split(|word| word.text == "and").any(|part| {
        // What follows is the host, or the new value.
        let named = part.iter().enumerate().take_while(|(at, word)| *at == 0 || !word.is("on to"));
        let said: Vec<String> = named.flat_map(|(_, word)| Name::new(word.text.trim_end_matches("'s")).0).collect();
        let best = rows().map(|row| fit(&said, row)).max().filter(|(telling, ..)| *telling > 0);
        let fitting: Vec<&Alias> = rows().filter(|row| Some(fit(&said, row)) == best).collect();
        let is_one = fitting.iter().all(|row| row.name.lines().nth(1) == fitting[0].name.lines().nth(1));
        is_one && fitting.iter().any(|row| row.id.eq_ignore_ascii_case(id))
    })
}

/// How many telling words a row shares with the owner's, and how many others.
fn fit(said: &[String], row: &Alias) -> (usize, usize) {
    let is_in_row = |word: &&String| row.title().split(' ').any(|own| singular(own) == singular(word));
    let (telling, others): (Vec<_>, Vec<_>) =
        said.iter().filter(is_in_row).partition(|word| is_telling(word) && !SORTS.has(singular(word)));
    (telling.len(), others.into_iter().filter(|word| SORTS.has(singular(word))).count())
}
