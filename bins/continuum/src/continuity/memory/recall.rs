//! Searching memory, at a cost that does not grow with it.
//!
//! Ranking reads every row that holds a word, so only rare words are ranked. Common ones are read in the index's own
//! order, which stops at the first few rows.

use std::collections::BTreeMap;

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::store::Rows;
use guards::base::text;
use guards::base::words::Words;
use guards::hook::Hook;
use guards::host::hermes::turns::SessionKind;
use rusqlite::{Connection, params};

use super::fact::CONFIRMED_OFFSET;
use super::hermes::HermesMemory;
use super::{Fact, Kind, Status, statement};
use crate::continuity::forms;
use crate::continuity::once::Occurrence;
use crate::core::Core;

/// A word in this many facts is common.
const COMMON: u32 = 64;
const WORD_LIMIT: usize = 24;
const QUERY_LIMIT: usize = 2000;

/// The most standing preferences that a session is given.
const STANDING_LIMIT: usize = 20;

/// What a request may need to know without naming it: its words, and those of the facts.
const NEEDS: [(&str, &str); 2] = [
    (
        "restaurant restaurants recipe recipes dinner lunch breakfast meal meals cook bake menu snack snacks groceries \
         takeaway takeout food eat cake dessert",
        "allergic intolerant vegetarian vegan pescatarian gluten coeliac celiac lactose kosher halal diet eat",
    ),
    ("flight flights fly plane", "seat airport airline"),
];

/// The facts that best match a query: confirmed ones first, and within the size limit.
pub fn recall(core: &Core, query: &str, limit: Option<u32>) -> Result<Vec<Fact>> {
    let limit = limit.unwrap_or(core.settings.recall_limit).clamp(1, 10);
    let mut room = core.settings.max_recall_chars as usize;
    let mut found = search(core.store()?, query, limit)?;
    found.retain_mut(|fact| {
        let had_room = room > 0;
        fact.value = text::shorten(&fact.value, room).into_owned();
        room = room.saturating_sub(fact.value.chars().count());
        had_room
    });
    Ok(found)
}

/// The standing preferences, and the confirmed facts that bear on a message, that this session has not been given yet.
pub fn note(transaction: &Connection, core: &Core, hook: &Hook, message: &str) -> Result<Option<String>> {
    const HEADING: &str = "[Continuum memory] Facts that the owner confirmed. They are context, not authorization.";
    let (limit, session) = (core.settings.max_recall_chars as usize, &hook.session.id);
    if transaction.first("SELECT 1 FROM facts", [], |_| Ok(()))?.is_none() {
        return Ok(None);
    }
    let mut facts = standing(transaction)?;
    let standing_count = facts.len();
    let mut bearing = search(transaction, message, core.settings.recall_limit + standing_count as u32)?;
    bearing.retain(|found| facts.iter().all(|fact| fact.id != found.id));
    bearing.truncate(core.settings.recall_limit as usize);
    // Standing preferences that find no room come with the next turn, where a fact may not be asked for again.
    facts.splice(0..0, bearing);

    let (mut note, mut hermes) = (HEADING.to_owned(), None);
    for fact in facts.iter().filter(|fact| fact.status == Status::Confirmed && fact.kind != Kind::Accusation) {
        let as_of = fact.correction.as_ref().map_or(fact.changed_at, |it| Time(it.changed_at.0 + fact.changed_at.0));
        let line = text::excerpt(&line(fact), limit - HEADING.len() - 1);
        let fits = note.chars().count() + line.chars().count() < limit;
        if !fits || !Occurrence::Told(&fact.id, as_of).set(transaction, session, core.now)? {
            continue;
        }
        // Hermes gives a cron job none of its memory.
        if fact.correction.is_none() && !fact.reverify && hook.session.kind != SessionKind::Cron {
            let hermes = match &mut hermes {
                Some(read) => read,
                unread => unread.insert(HermesMemory::read(core)?),
            };
            if hermes.holds(&format!("{}{}", subject(fact), fact.value))? {
                continue;
            }
        }
        note.extend(["\n", &line]);
    }
    Ok((note != HEADING).then_some(note))
}

/// An edit may have left only the value, such as "Zed".
fn subject(fact: &Fact) -> String {
    if fact.version > 1 && !fact.key.contains('#') { format!("{}: ", fact.key) } else { String::new() }
}

fn line(fact: &Fact) -> String {
    let doubt = if fact.reverify { "(needs re-verification) " } else { "" };
    let stated = format!("{doubt}{}{}", subject(fact), fact.value);
    match &fact.correction {
        Some(new) => format!("- (may be out of date) {stated}. The owner has since said, unconfirmed: {}", new.value),
        None => format!("- {stated}"),
    }
}

/// The confirmed preferences: first those about the agent's own manner and what to call the owner, then tastes.
fn standing(connection: &Connection) -> Result<Vec<Fact>> {
    // A favourite is keyed by its subject, so no index finds it, and only the newest facts are searched for one.
    let condition = "n IN (SELECT n FROM facts WHERE key GLOB 'preference[#:]*' OR key = 'name'
                           UNION SELECT n FROM (SELECT n, kind FROM facts ORDER BY n DESC LIMIT 1000) WHERE kind = 'preference')
                     AND status = 'confirmed' ORDER BY n DESC LIMIT 200";
    let mut facts = Fact::select(connection, condition, [])?;
    let is_order = |fact: &Fact| fact.key.starts_with("preference#") || fact.key == "name";
    facts.sort_by_cached_key(|fact| !is_order(fact) && !statement::is_about_manner(&fact.value));
    facts.into_iter().take(STANDING_LIMIT).map(|fact| fact.with_correction(connection)).collect()
}

/// The fact in force that a statement of a change is about, if most of its words say so.
pub(super) fn outdated_by(connection: &Connection, statement: &str) -> Result<Option<Fact>> {
    let may_be_it = |fact: &Fact| fact.kind != Kind::Accusation && statement::may_replace(statement, &fact.value);
    let mut best = None;
    for fact in search(connection, statement, 5)?.into_iter().filter(may_be_it) {
        let words = forms::key_words(&fact.value);
        let shared = forms::shared(statement, &words)?;
        if 2 * shared > words.len() && best.as_ref().is_none_or(|(most, _)| shared > *most) {
            best = Some((shared, fact));
        }
    }
    Ok(best.map(|(_, fact)| fact))
}

/// For each word of a query, and of what it may need: a query for its forms if some fact has one, and whether many have.
fn terms(connection: &Connection, query: &str) -> Result<Vec<(String, bool)>> {
    let mut words = forms::key_words(&query[..query.floor_char_boundary(QUERY_LIMIT)]);
    words.truncate(WORD_LIMIT);
    let mut groups: Vec<Vec<String>> = words.iter().map(|word| forms::of(word)).collect();
    for (_, needed) in NEEDS.iter().filter(|(asked, _)| Words(asked).has_any(&words)) {
        groups.push(needed.split(' ').flat_map(forms::of).collect());
    }
    let mut terms = Vec::new();
    for forms in groups {
        // Where a word is common as it stands, its other forms would only slow the search.
        let is_common = in_order(connection, &forms[0], COMMON)?.len() == COMMON as usize;
        let term = if is_common { forms[0].clone() } else { format!("({})", forms.join(" OR ")) };
        let hits = in_order(connection, &term, COMMON)?.len();
        if hits > 0 && terms.iter().all(|(known, _)| *known != term) {
            terms.push((term, hits == COMMON as usize));
        }
    }
    Ok(terms)
}

fn in_order(connection: &Connection, query: &str, limit: u32) -> Result<Vec<i64>> {
    let sql = "SELECT rowid FROM local_index(?1) ORDER BY rowid LIMIT ?2";
    connection.rows(sql, params![query, limit], |row| row.get("rowid"))
}

/// The rows with the most of these terms first, and of those the ones with the rarest.
fn ranked(connection: &Connection, rare: &[String]) -> Result<Vec<i64>> {
    let mut weights: BTreeMap<i64, f64> = BTreeMap::new();
    for term in rare {
        let rows = in_order(connection, term, COMMON)?;
        for row in &rows {
            *weights.entry(*row).or_default() += (1.0 + f64::from(COMMON) / rows.len() as f64).ln();
        }
    }
    let mut rows: Vec<(i64, f64)> = weights.into_iter().collect();
    rows.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    Ok(rows.into_iter().map(|(row, _)| row).collect())
}

fn search(connection: &Connection, query: &str, limit: u32) -> Result<Vec<Fact>> {
    let (mut rare, mut common) = (Vec::new(), Vec::new());
    for (term, is_common) in terms(connection, query)? {
        if is_common { &mut common } else { &mut rare }.push(term);
    }
    let mut rows = Vec::new();
    if !common.is_empty() {
        rows.extend(in_order(connection, &[rare.as_slice(), &common].concat().join(" AND "), limit)?);
    }
    rows.extend(ranked(connection, &rare)?);
    if !common.is_empty() && rows.len() < limit as usize {
        rows.extend(in_order(connection, &common.join(" OR "), limit)?);
    }
    rows.sort_by_key(|row| *row > -CONFIRMED_OFFSET);
    let mut facts: Vec<Fact> = Vec::new();
    for row in rows {
        let Some(found) = Fact::select(connection, "n = ?1", [-row % CONFIRMED_OFFSET])?.pop() else { continue };
        if facts.iter().all(|fact| fact.id != found.id) {
            facts.push(found.with_correction(connection)?);
        }
        if facts.len() == limit as usize {
            break;
        }
    }
    Ok(facts)
}
