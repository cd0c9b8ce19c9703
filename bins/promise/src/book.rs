//! The rule book: reading and changing the stored rules.

use std::path::{Path, PathBuf};

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::problem::problem;
use guards::base::store::{Rows, Schema, Store};
use guards::host::hermes::Profile;
use guards::model::GuardName;
use guards::rules::stored::read_constraint;
use guards::rules::{Constraint, Forbid, RuleKind};
use rusqlite::{Connection, Row, params};

use crate::history::{self, Event};
use crate::rule::{Mode, Rule, RuleId, State, Stop, Terms};

pub const SCHEMA: &Schema =
    &Schema { migrations: &[include_str!("schema.sql"), include_str!("schema-2.sql"), include_str!("schema-3.sql")] };

const COLUMNS: &str = "id, kind, target, later, forbids, strict, mode, words, state, at, stops, stopped_at, stopped, max, project, nearest";

pub fn open(profile: &Profile) -> Result<Store> {
    Store::open(&profile.store_path(GuardName::Promise), SCHEMA)
}

pub fn open_existing(profile: &Profile) -> Result<Option<Store>> {
    Store::open_existing(&profile.store_path(GuardName::Promise), SCHEMA)
}

/// The store, or an empty stand-in, so that looking creates nothing.
pub fn peek(profile: &Profile) -> Result<Store> {
    open_existing(profile)?.map_or_else(|| Store::in_memory(SCHEMA), Ok)
}

/// A constraint's kind, target, later step and what it forbids, as they are stored.
fn columns(constraint: Option<&Constraint>) -> (Option<RuleKind>, Option<&str>, Option<&str>, Option<Forbid>) {
    let kind = constraint.map(Constraint::kind);
    match constraint {
        None => (kind, None, None, None),
        Some(Constraint::Path { target, forbids }) => (kind, Some(target), None, Some(*forbids)),
        Some(Constraint::Command(target) | Constraint::Tool(target)) => (kind, Some(target), None, None),
        Some(Constraint::Order { first, then }) => (kind, Some(first), Some(then), None),
        Some(Constraint::Act { kind: act, place }) => (kind, Some(act.as_str()), place.as_deref(), None),
    }
}

fn read_project(row: &Row<'_>) -> rusqlite::Result<Option<PathBuf>> {
    Ok(row.get::<_, Option<String>>("project")?.map(PathBuf::from))
}

fn read_rule(row: &Row<'_>) -> rusqlite::Result<Rule> {
    let terms = Terms {
        constraint: read_constraint(row)?,
        strict: row.get("strict")?,
        mode: row.get("mode")?,
        words: row.get("words")?,
        max: row.get("max")?,
        project: read_project(row)?,
        nearest: row.get("nearest")?,
    };
    let last_stop = Option::zip(row.get("stopped_at")?, row.get("stopped")?).map(|(at, what)| Stop { at, what });
    Ok(Rule {
        id: row.get("id")?,
        state: row.get("state")?,
        terms,
        added_at: row.get("at")?,
        stops: row.get("stops")?,
        last_stop,
    })
}

pub fn all(store: &Connection) -> Result<Vec<Rule>> {
    store.rows(&format!("SELECT {COLUMNS} FROM rules ORDER BY id"), [], read_rule)
}

pub fn in_state(store: &Connection, state: State) -> Result<Vec<Rule>> {
    store.rows(&format!("SELECT {COLUMNS} FROM rules WHERE state = ?1 ORDER BY id"), [state], read_rule)
}

/// No more of the active rules than it takes to judge a call.
pub fn in_force(store: &Connection) -> Result<Vec<(RuleId, Constraint, bool)>> {
    let sql = "SELECT id, kind, target, later, forbids, strict FROM rules WHERE state = 'active'";
    let rows = store.rows(sql, [], |row| Ok((row.get("id")?, read_constraint(row)?, row.get("strict")?)))?;
    Ok(rows.into_iter().filter_map(|(id, constraint, strict)| Some((id, constraint?, strict))).collect())
}

/// What must come first under the order rules. Waiting ones count, so that confirming one loses nothing already done.
///
/// Each comes with the project that it must be done in, if there is one.
pub fn first_steps(store: &Connection) -> Result<Vec<(String, Option<PathBuf>)>> {
    let sql = "SELECT DISTINCT target, project FROM rules WHERE state IN ('active', 'waiting') AND kind = 'order'";
    store.rows(sql, [], |row| Ok((row.get("target")?, read_project(row)?)))
}

pub fn has_limits(store: &Connection) -> Result<bool> {
    Ok(store.first("SELECT 1 FROM rules WHERE state = 'active' AND max NOT NULL", [], |_| Ok(()))?.is_some())
}

/// The proposals that are still to be shown in a session.
pub fn unshown(store: &Connection, session: &str) -> Result<Vec<Rule>> {
    let sql =
        format!("SELECT {COLUMNS} FROM rules WHERE state IN ('waiting', 'noted') AND unshown_in = ?1 ORDER BY id");
    store.rows(&sql, [session], read_rule)
}

/// Keeps a proposal to be shown in a session, or with none marks it as shown.
pub fn hold_for_showing(store: &Connection, id: RuleId, session: Option<&str>) -> Result<()> {
    store.execute("UPDATE rules SET unshown_in = ?2 WHERE id = ?1", params![id, session])?;
    Ok(())
}

pub fn get(store: &Connection, id: RuleId) -> Result<Rule> {
    if id == RuleId::PROTECTION {
        return Err(problem("R0 protects the guards themselves, and is always on", "`promise show R0` describes it."));
    }
    (store.first(&format!("SELECT {COLUMNS} FROM rules WHERE id = ?1"), [id], read_rule)?)
        .ok_or_else(|| problem(format!("there is no rule {id}"), "`promise list` shows the rules."))
}

/// The rule that forbids the same thing, or for an unenforceable one that has the same words, in whatever state.
pub fn twin(store: &Connection, terms: &Terms) -> Result<Option<Rule>> {
    let (kind, target, later, forbids) = columns(terms.constraint.as_ref());
    let sql = format!(
        "SELECT {COLUMNS} FROM rules WHERE kind IS ?1 AND target IS ?2 AND later IS ?3 AND forbids IS ?4 \
         AND (kind NOT NULL OR lower(words) = lower(?5)) AND ifnull(max, '') LIKE ?6 AND project IS ?7"
    );
    // A limit for each span of time can stand beside a plain rule.
    let span = terms.max.map(|max| format!("%/{}", max.span)).unwrap_or_default();
    let project = terms.project.as_deref().map(Path::to_string_lossy);
    store.first(&sql, params![kind, target, later, forbids, terms.words, span, project], read_rule)
}

/// The rule that makes a proposal needless: its twin, or the same rule in force everywhere.
pub fn known(store: &Connection, terms: &Terms) -> Result<Option<Rule>> {
    let everywhere = twin(store, &Terms { project: None, ..terms.clone() })?;
    Ok(twin(store, terms)?.or(everywhere.filter(|rule| rule.state == State::Active && rule.terms.mode == terms.mode)))
}

/// A change to the rules, and who made it.
pub struct Change<'a> {
    pub store: &'a Connection,
    pub by: &'a str,
    pub now: Time,
}

impl Change<'_> {
    fn log(&self, id: RuleId, event: Event) -> Result<Rule> {
        history::record_change(self, id, event)?;
        get(self.store, id)
    }

    pub fn insert(&self, terms: &Terms, state: State, event: Event) -> Result<Rule> {
        let (kind, target, later, forbids) = columns(terms.constraint.as_ref());
        let Terms { mode, strict, words, max, nearest, .. } = terms;
        let project = terms.project.as_deref().map(Path::to_string_lossy);
        self.store.execute(
            "INSERT INTO rules (state, kind, target, later, forbids, mode, strict, words, at, max, project, nearest) \
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12)",
            params![state, kind, target, later, forbids, mode, strict, words, self.now, max, project, nearest],
        )?;
        self.log(RuleId(self.store.last_insert_rowid()), event)
    }

    /// Adds a rule, or brings its twin into line with it. The reason already given is kept if there is no new one.
    pub fn put(&self, terms: &Terms, state: State, event: Event) -> Result<Rule> {
        let Some(twin) = twin(self.store, terms)? else { return self.insert(terms, state, event) };
        let words = if terms.words.is_empty() { &twin.terms.words } else { &terms.words };
        if twin.state == state && twin.terms == (Terms { words: words.clone(), ..terms.clone() }) {
            return Ok(twin);
        }
        self.store.execute(
            "UPDATE rules SET state = ?2, mode = ?3, strict = ?4, words = ?5, max = ?6 WHERE id = ?1",
            params![twin.id, state, terms.mode, terms.strict, words, terms.max],
        )?;
        self.log(twin.id, event)
    }

    fn set_state(&self, rule: Rule, state: State, event: Event) -> Result<Rule> {
        if rule.state == state {
            return Ok(rule);
        }
        self.store.execute("UPDATE rules SET state = ?2 WHERE id = ?1", params![rule.id, state])?;
        self.log(rule.id, event)
    }

    pub fn confirm(&self, id: RuleId) -> Result<Rule> {
        self.set_state(enforceable(self.store, id)?, State::Active, Event::Confirmed)
    }

    pub fn revoke(&self, id: RuleId) -> Result<Rule> {
        let rule = get(self.store, id)?;
        let event = if rule.state == State::Active { Event::Revoked } else { Event::Dismissed };
        self.set_state(rule, State::Revoked, event)
    }

    pub fn set_mode(&self, id: RuleId, mode: Mode) -> Result<Rule> {
        let rule = enforceable(self.store, id)?;
        if rule.terms.mode == mode {
            return Ok(rule);
        }
        self.store.execute("UPDATE rules SET mode = ?2 WHERE id = ?1", params![id, mode])?;
        self.log(id, if mode == Mode::Ask { Event::SetToAsk } else { Event::SetToBlock })
    }
}

pub fn enforceable(store: &Connection, id: RuleId) -> Result<Rule> {
    let rule = get(store, id)?;
    if rule.terms.constraint.is_some() {
        return Ok(rule);
    }
    let way_out = match &rule.terms.nearest {
        Some(nearest) => format!("This comes nearest: `promise add {nearest}`"),
        None => "Say it again with one, or use `promise add`.".to_owned(),
    };
    Err(problem(format!("{id} is noted, not enforceable: it names no exact path, command, tool or act"), way_out))
}
