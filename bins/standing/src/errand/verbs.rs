//! The verbs by which a card orders work, and what must come of each.

use guards::base::words::Words;

use crate::evidence::Fruit::{self, Act, Code, Message, Revision};

pub struct WorkVerb {
    pub names: Words<'static>,
    /// One of these must come of it. Empty if a new document may be all that is wanted.
    pub takes: &'static [Fruit],
    /// It may be carried out by a call that leaves no file to prove.
    pub may_be_chore: bool,
    /// Done to a document, it may come to a new one.
    pub may_write: bool,
}

const fn craft(names: &'static str, takes: &'static [Fruit]) -> WorkVerb {
    WorkVerb { names: Words(names), takes, may_be_chore: false, may_write: true }
}

const fn chore(names: &'static str, takes: &'static [Fruit]) -> WorkVerb {
    WorkVerb { may_be_chore: true, ..craft(names, takes) }
}

const fn deed(names: &'static str, takes: &'static [Fruit]) -> WorkVerb {
    WorkVerb { may_write: false, ..chore(names, takes) }
}

pub const CHANGES: &[Fruit] = &[Revision, Code, Act];

const VERBS: &[WorkVerb] = &[
    craft(
        "write draft document translate prepare generate build export convert extract split get improve optimise \
         optimize rewrite compile research compare summarise summarize plan",
        &[],
    ),
    craft(
        "fix repair resolve mend implement refactor port support handle extend integrate patch correct bump speed \
         edit replace revert migrate",
        CHANGES,
    ),
    chore("create make file download save run rerun execute do perform kick trigger put", &[]),
    chore(
        "add set turn switch change configure enable disable start stop pause resume install update upgrade move clean \
         clear archive tidy organise organize sort copy back backup sync import restore rotate schedule mount dim open \
         close lock mark label merge publish release post free raise lower increase reduce block revoke grant reset \
         refresh flush rebuild rescan",
        CHANGES,
    ),
    deed("delete remove drop prune purge empty rename uninstall upload", CHANGES),
    deed("restart reboot reload shut unlock arm disarm pay refund transfer print play deploy push commit", &[Act]),
    deed(
        "book reserve order buy cancel renew reschedule unsubscribe remind invite send forward share submit chase rsvp \
         accept decline register contact approve return request",
        &[Revision, Act, Message],
    ),
    chore(TELLING.0, &[Message]),
];

pub const TELLING: Words<'_> = Words("email mail text message reply respond notify inform tell ask let");

/// In a card's body, these tell how to go about it: "Start with the unit tests", "Sort them by price".
pub const ASIDES: Words<'_> =
    Words("start open close post return let sort put save mark label copy tell ask compare summarise summarize");

/// The call that carries one of these out says the word too.
pub const SPELLED_OUT: Words<'_> = Words("restart reboot reload lock unlock arm disarm pause resume");

/// At the start of a title, these name a feature as often as they give an order: "Push notifications".
pub const ALSO_NOUNS: Words<'_> = Words(
    "email mail text message reply release push deploy commit merge post book order schedule pay print play lock label \
     mark archive backup sync upload import download share invite open free back set switch start stop sort copy \
     support port patch empty clear clean forward reserve speed drop block grant reset \
     transfer register contact lower file return request",
);

pub fn find(verb: &str) -> Option<&'static WorkVerb> {
    VERBS.iter().find(|row| row.names.has(verb))
}

/// The verb as a summary would report it.
pub fn past(verb: &str) -> String {
    match verb {
        "send" => "sent".to_owned(),
        "run" | "rerun" => "ran".to_owned(),
        "make" => "made".to_owned(),
        "commit" => "committed".to_owned(),
        "set" | "put" => verb.to_owned(),
        _ => format!("{}ed", verb.trim_end_matches('e')),
    }
}
