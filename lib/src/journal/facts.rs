//! What a session has been told and has made: the owner's last two turns, the names in them, its pull requests and jobs.

use anyhow::Result;
use rusqlite::params;

use super::{Journal, Occasion};
use crate::base::clock::HOUR;
use crate::base::store::Rows;
use crate::named_enum;
use crate::reading::Deed;
use crate::rules::instructions::{Alias, Instructions, Sent, Source};
use crate::stakes::Own;

named_enum! {
    pub enum FactKind {
        /// The name is the turn's key, and the value the owner's own words in it. It is empty for anyone else's turn.
        Turn = "turn",
        /// A thing that a listing gave, and one of its ids.
        Alias = "alias",
        /// A person or chat that a listing gave, and one of their addresses.
        Contact = "contact",
        /// Where a message went. The value is its deed, and a key for the call.
        Sent = "sent",
        /// The sender of a mail that was read, and their address or the mail's id.
        Sender = "sender",
        /// The same for a mail that was only listed.
        Envelope = "envelope",
        /// The id of a mail whose answer would go to someone other than its sender.
        Diverted = "diverted",
        /// A recipient of a draft that the session wrote, and the draft's id.
        Draft = "draft",
        /// A call that those words let through.
        Use = "use",
        /// A host or recipient that the owner has spelled out in any turn.
        Destination = "destination",
        Pull = "pull",
        Push = "push",
        Job = "job",
    }
}

/// The kind under which the names from each source are kept.
const ALIASES: [(FactKind, Source); 6] = [
    (FactKind::Alias, Source::Listing),
    (FactKind::Contact, Source::Contact),
    (FactKind::Sender, Source::Mail),
    (FactKind::Envelope, Source::Envelope),
    (FactKind::Diverted, Source::Diverted),
    (FactKind::Draft, Source::Draft),
];

impl FactKind {
    pub fn of(source: Source) -> Self {
        ALIASES.iter().find(|(_, own)| *own == source).map_or(Self::Alias, |(kind, _)| *kind)
    }
}

#[derive(Debug, Default)]
pub struct Facts {
    pub instructions: Instructions,
    pub aliases: Vec<Alias>,
    /// How many calls this turn's words have let through.
    pub uses: usize,
    pub destinations: Vec<String>,
    pub own: Own,
}

impl Journal {
    pub fn facts(&self, session: &str) -> Result<Facts> {
        let sql = "SELECT kind, name, value FROM facts WHERE session = ?1 ORDER BY rowid";
        let rows: Vec<(FactKind, String, String)> = self.rows(sql, [session], |row| row.try_into())?;
        let (mut facts, mut turn, mut before) = (Facts::default(), String::new(), String::new());
        let (mut sent, mut sent_before) = (Vec::new(), Vec::new());
        // How many of the aliases are from before the last two turns, and from before the last.
        let (mut old, mut earlier) = (0, 0);
        for (kind, name, value) in rows {
            match kind {
                FactKind::Turn => {
                    (before, facts.uses) = (std::mem::replace(&mut turn, value), 0);
                    (old, earlier) = (earlier, facts.aliases.len());
                    sent_before = std::mem::take(&mut sent);
                }
                FactKind::Sent => {
                    sent.extend(value.split(' ').next().and_then(Deed::parse).map(|deed| Sent { deed, to: name }));
                }
                FactKind::Use => facts.uses += 1,
                FactKind::Destination => facts.destinations.push(name),
                FactKind::Pull => facts.own.pulls.push(name),
                FactKind::Push => facts.own.has_pushed = true,
                FactKind::Job => facts.own.jobs.push(name),
                _ => {
                    let source = ALIASES.iter().find(|(own, _)| *own == kind).map(|(_, source)| *source);
                    facts.aliases.extend(source.map(|source| Alias { name, id: value, source }));
                }
            }
        }
        let instructions = Instructions::of(&turn, &before).having_sent(sent, sent_before);
        instructions.put_away_old_mail(&mut facts.aliases, old);
        Ok(Facts { instructions, ..facts })
    }

    /// The owner's own sentences in a session's last two turns.
    pub fn last_words(&self, session: &str) -> Result<Vec<String>> {
        let sql = "SELECT value FROM facts WHERE session = ?1 AND kind = 'turn' AND value <> '' ORDER BY rowid";
        self.rows(sql, [session], |row| row.get("value"))
    }

    /// Adds facts, or renews them. A new turn drops what belongs to those before the last, and its listings once they
    /// are an hour old.
    pub fn add_facts(&self, occasion: Occasion<'_>, facts: &[(FactKind, String, String)]) -> Result<()> {
        let session = &occasion.session.id;
        self.write(|transaction| {
            for (kind, name, value) in facts {
                let repeat = if *kind == FactKind::Turn { "IGNORE" } else { "REPLACE" };
                let sql = format!("INSERT OR {repeat} INTO facts (session, kind, name, value, at) VALUES (?1, ?2, ?3, ?4, ?5)");
                let is_new = transaction.execute(&sql, params![session, kind, name, value, occasion.now])? > 0;
                if is_new && *kind == FactKind::Turn {
                    transaction.execute(
                        "DELETE FROM facts WHERE session = ?1 AND (kind IN ('turn', 'sent', 'use')
                             OR kind IN ('alias', 'contact', 'sender', 'envelope', 'diverted', 'draft') AND at < ?2)
                         AND rowid < (
                             SELECT rowid FROM facts WHERE session = ?1 AND kind = 'turn' ORDER BY rowid DESC LIMIT 1 OFFSET 1)",
                        params![session, occasion.now - HOUR],
                    )?;
                }
            }
            Ok(())
        })
    }
}
