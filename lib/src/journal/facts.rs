//! What a session has been told and has made: the owner's last two turns, the names in them, its pull requests and jobs.

use anyhow::Result;
use rusqlite::params;

use super::{Journal, Occasion};
use crate::base::store::Rows;
use crate::named_enum;
use crate::reading::Deed;
use crate::rules::instructions::{Alias, Instructions, Sent, Source};
use crate::stakes::Own;

named_enum! {
    pub enum FactKind {
        /// The name is the turn's key, and the value the owner's own words in it. It is empty for anyone else's turn.
        Turn = "turn",
        /// A name in those words, and an id that a listing gave for it.
        Alias = "alias",
        /// A person or chat that a listing gave, and one of their addresses.
        Contact = "contact",
        /// Where a message went. The value is its deed, and a key for the call.
        Sent = "sent",
        /// The sender of a mail that was read, and their address or the mail's id.
        Sender = "sender",
        /// A call that those words let through.
        Use = "use",
        /// A host or recipient that the owner has spelled out in any turn.
        Destination = "destination",
        Pull = "pull",
        Push = "push",
        Job = "job",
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
        for (kind, name, value) in rows {
            match kind {
                FactKind::Turn => {
                    (before, facts.uses) = (std::mem::replace(&mut turn, value), 0);
                    sent_before = std::mem::take(&mut sent);
                }
                FactKind::Contact => facts.aliases.push(Alias { name, id: value, source: Source::Contact }),
                FactKind::Sent => {
                    sent.extend(value.split(' ').next().and_then(Deed::parse).map(|deed| Sent { deed, to: name }));
                }
                FactKind::Alias => facts.aliases.push(Alias { name, id: value, source: Source::Listing }),
                FactKind::Sender => facts.aliases.push(Alias { name, id: value, source: Source::Mail }),
                FactKind::Use => facts.uses += 1,
                FactKind::Destination => facts.destinations.push(name),
                FactKind::Pull => facts.own.pulls.push(name),
                FactKind::Push => facts.own.has_pushed = true,
                FactKind::Job => facts.own.jobs.push(name),
            }
        }
        Ok(Facts { instructions: Instructions::of(&turn, &before).having_sent(sent, sent_before), ..facts })
    }

    /// The owner's own sentences in a session's last two turns.
    pub fn last_words(&self, session: &str) -> Result<Vec<String>> {
        let sql = "SELECT value FROM facts WHERE session = ?1 AND kind = 'turn' AND value <> '' ORDER BY rowid";
        self.rows(sql, [session], |row| row.get("value"))
    }

    /// Adds facts, or renews them. A new turn drops what belongs to those before the last.
    pub fn add_facts(&self, occasion: Occasion<'_>, facts: &[(FactKind, String, String)]) -> Result<()> {
        let session = &occasion.session.id;
        self.write(|transaction| {
            for (kind, name, value) in facts {
                let repeat = if *kind == FactKind::Turn { "IGNORE" } else { "REPLACE" };
                let sql = format!("INSERT OR {repeat} INTO facts (session, kind, name, value, at) VALUES (?1, ?2, ?3, ?4, ?5)");
                let is_new = transaction.execute(&sql, params![session, kind, name, value, occasion.now])? > 0;
                if is_new && *kind == FactKind::Turn {
                    transaction.execute(
                        "DELETE FROM facts WHERE session = ?1 AND kind IN ('turn', 'alias', 'contact', 'sender', 'sent', 'use')
                         AND rowid < (
                             SELECT rowid FROM facts WHERE session = ?1 AND kind = 'turn' ORDER BY rowid DESC LIMIT 1 OFFSET 1)",
                        [session],
                    )?;
                }
            }
            Ok(())
        })
    }
}
