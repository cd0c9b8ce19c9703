//! What kind of thing a card's order is about.

use guards::base::words::Words;

use super::subject::ENDS_OF_OBJECT;

pub const PAPERS: Words<'_> = Words(
    "note notes report reports summary digest list lists plan draft document doc docs documentation readme changelog \
     guide recipe recipes journal diary wiki vault obsidian essay article letter chapter cv resume agenda minutes \
     itinerary checklist table spreadsheet budget outline overview runbook proposal typo typos wording grammar \
     spelling translation transcript post entry md txt csv ideas options quotes comparison license licence research costs prices",
);
const EQUIPMENT: Words<'_> = Words(
    "heating thermostat light lights lamp door alarm blinds calendar event reminder inbox backup backups snapshot \
     container service server firewall dns cron timer",
);
const SOFTWARE: Words<'_> = Words(
    "bug crash error exception endpoint api function method class module script flag option button form handler \
     parser validation test tests query export login pagination cache logic code dependency component route middleware \
     leak regression",
);

#[derive(Clone, Copy, PartialEq)]
pub enum Object {
    Paper,
    Software,
    Equipment,
    Other,
}

impl Object {
    /// By the last telling word of the object ("a script" in "a report script for Ana"), or else by where it goes.
    pub fn of(words: &[String]) -> Self {
        const KINDS: [(Words<'_>, Object); 3] =
            [(PAPERS, Object::Paper), (SOFTWARE, Object::Software), (EQUIPMENT, Object::Equipment)];
        let kind = |word: &String| KINDS.iter().find(|(names, _)| names.has(word)).map(|(_, kind)| *kind);
        let mut phrases = words.split(|word| ENDS_OF_OBJECT.has(word));
        phrases.find_map(|phrase| phrase.iter().rev().find_map(kind)).unwrap_or(Self::Other)
    }
}

/// "Unit tests for the refunds" does, and "the API reference" does not.
pub fn is_headed_by_software(words: &[String]) -> bool {
    let head = words.split(|word| ENDS_OF_OBJECT.has(word)).next().and_then(<[String]>::last);
    head.is_some_and(|head| SOFTWARE.has(head)) && !PAPERS.has_any(words)
}
