//! The store's tables as plain rows, out and in. Any table travels, without this file knowing it by name.
//!
//! `installation` and the tables named `local_*` stay behind. A row that is already there stays as it is, unless its
//! table has a column `changed_at`: then the later of the two wins.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use guards::base::store::Rows;
use rusqlite::types::{Value as Sql, ValueRef};
use rusqlite::{Connection, Row, params_from_iter};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::continuity::memory;

/// The one table that is cut to fit, from its oldest row on.
const EVENTS: &str = "events";
const FACTS: &str = "facts";

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Value>>,
}

pub type Tables = BTreeMap<String, Table>;

#[derive(Debug, Default, Serialize)]
pub struct Merged {
    /// The rows that were added or brought up to date, by table.
    pub records: BTreeMap<String, usize>,
    /// Imported facts that disagree with a confirmed one here, and wait as candidates.
    pub conflicts: usize,
}

fn travelling(connection: &Connection) -> Result<Vec<String>> {
    let sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> 'installation'
               AND name NOT GLOB 'local_*' AND name NOT GLOB 'sqlite_*' ORDER BY name = ?1, rowid";
    connection.rows(sql, [EVENTS], |row| row.get("name"))
}

fn columns_of(connection: &Connection, table: &str) -> Result<Vec<String>> {
    connection.rows("SELECT name FROM pragma_table_info(?1)", [table], |row| row.get("name"))
}

/// All rows as of one moment, within about `room` bytes of JSON, and whether old events had to be left out.
pub fn dump(connection: &Connection, mut room: usize) -> Result<(Tables, bool)> {
    let reading = connection.unchecked_transaction()?;
    let (mut tables, mut is_cut) = (Tables::new(), false);
    for name in travelling(&reading)? {
        let mut select = reading.prepare(&format!("SELECT * FROM \"{name}\" ORDER BY 1 DESC"))?;
        let mut table = Table { columns: select.column_names().map(str::to_owned).collect(), rows: Vec::new() };
        room = room.saturating_sub(name.len() + serde_json::to_vec(&table)?.len() + 4);
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            let cells =
                (0..table.columns.len()).map(|index| Ok(to_json(row.get_ref(index)?))).collect::<Result<Vec<_>>>()?;
            let size = serde_json::to_vec(&cells)?.len() + 1;
            if size > room && name == EVENTS {
                is_cut = true;
                break;
            }
            room = room.saturating_sub(size);
            table.rows.push(cells);
        }
        table.rows.reverse();
        tables.insert(name, table);
    }
    Ok((tables, is_cut))
}

fn to_json(cell: ValueRef<'_>) -> Value {
    match cell {
        ValueRef::Null => Value::Null,
        ValueRef::Integer(number) => json!(number),
        ValueRef::Real(number) => json!(number),
        ValueRef::Text(text) => json!(String::from_utf8_lossy(text)),
        ValueRef::Blob(bytes) => json!({"base64": BASE64_STANDARD.encode(bytes)}),
    }
}

fn to_sql(cell: &Value) -> Result<Sql> {
    Ok(match (cell, cell["base64"].as_str()) {
        (Value::Null, _) => Sql::Null,
        (Value::Number(number), _) => {
            number.as_i64().map_or(Sql::Real(number.as_f64().unwrap_or_default()), Sql::Integer)
        }
        (Value::String(text), _) => Sql::Text(text.clone()),
        (_, Some(encoded)) => Sql::Blob(BASE64_STANDARD.decode(encoded)?),
        _ => bail!("a cell is of no known type"),
    })
}

pub fn merge(transaction: &Connection, mut tables: Tables) -> Result<Merged> {
    let mut merged = Merged::default();
    for name in travelling(transaction)? {
        let Some(table) = tables.remove(&name) else { continue };
        let known = columns_of(transaction, &name)?;
        ensure!(table.columns.iter().all(|column| known.contains(column)), "the table {name} has an unknown column");
        ensure!(table.rows.iter().all(|row| row.len() == table.columns.len()), "a row of {name} has the wrong length");
        let count = if name == FACTS {
            transaction.execute("CREATE TEMP TABLE incoming AS SELECT * FROM facts WHERE 0", [])?;
            insert(transaction, "incoming", &table)?;
            let facts = memory::merge::merge(transaction, "incoming")?;
            transaction.execute("DROP TABLE incoming", [])?;
            merged.conflicts = facts.conflicts;
            facts.added
        } else {
            insert(transaction, &name, &without_strays(transaction, table)?)?
        };
        merged.records.insert(name, count);
    }
    match tables.keys().next() {
        Some(name) => bail!("it has the unknown table {name}"),
        None => Ok(merged),
    }
}

/// Passes every cell of a table through `change`.
pub fn rewrite(transaction: &Connection, name: &str, change: impl Fn(&mut Value)) -> Result<()> {
    let columns = columns_of(transaction, name)?;
    let (names, slots) = (columns.join(", "), vec!["?"; columns.len()].join(", "));
    let cells = |row: &Row<'_>| columns.iter().map(|column| row.get_ref(column.as_str()).map(to_json)).collect();
    for mut row in transaction.rows::<Vec<Value>>(&format!("SELECT {names} FROM {name}"), [], cells)? {
        row.iter_mut().for_each(&change);
        let values = row.iter().map(to_sql).collect::<Result<Vec<_>>>()?;
        transaction.execute(&format!("REPLACE INTO {name} ({names}) VALUES ({slots})"), params_from_iter(values))?;
    }
    Ok(())
}

/// Leaves out the episodes of facts that were not taken in: they would bring a forgotten one's words back.
fn without_strays(connection: &Connection, mut table: Table) -> Result<Table> {
    let column = |name: &str| table.columns.iter().position(|column| column == name);
    if let (Some(fact), Some(_)) = (column("fact"), column("excerpt")) {
        table.rows.retain(|row| memory::Fact::get(connection, row[fact].as_str().unwrap_or_default()).is_ok());
    }
    Ok(table)
}

fn insert(transaction: &Connection, name: &str, table: &Table) -> Result<usize> {
    let counter = counter_of(transaction, name)?;
    let quoted: Vec<String> = table.columns.iter().map(|column| format!("\"{column}\"")).collect();
    // A counter is no identity: where another row has this one's number, it takes the next free one.
    let slot = |(column, number): (&String, usize)| match Some(column) == counter.as_ref() {
        true => format!("iif(EXISTS (SELECT 1 FROM \"{name}\" WHERE \"{column}\" = ?{number}), NULL, ?{number})"),
        false => format!("?{number}"),
    };
    let slots: Vec<String> = table.columns.iter().zip(1..).map(slot).collect();
    let on_conflict = if table.columns.iter().any(|column| column == "changed_at") {
        let kept = table.columns.iter().filter(|column| Some(*column) != counter.as_ref());
        let updates: Vec<String> = kept.map(|column| format!("\"{column}\" = excluded.\"{column}\"")).collect();
        format!("UPDATE SET {} WHERE excluded.changed_at > changed_at", updates.join(", "))
    } else {
        "NOTHING".to_owned()
    };
    let sql = format!(
        "INSERT INTO \"{name}\" ({}) VALUES ({}) ON CONFLICT DO {on_conflict}",
        quoted.join(", "),
        slots.join(", ")
    );
    let mut insert = transaction.prepare(&sql)?;
    let insert_row =
        |row: &Vec<Value>| Ok(insert.execute(params_from_iter(row.iter().map(to_sql).collect::<Result<Vec<_>>>()?))?);
    table.rows.iter().map(insert_row).sum()
}

/// The `INTEGER PRIMARY KEY` of a table whose rows are told apart by another key.
fn counter_of(connection: &Connection, table: &str) -> Result<Option<String>> {
    let sql = "SELECT name FROM pragma_table_info(?1) WHERE pk AND type = 'INTEGER'
               AND EXISTS (SELECT 1 FROM pragma_index_list(?1) WHERE \"unique\")
               AND NOT EXISTS (SELECT 1 FROM pragma_index_list(?1) WHERE origin = 'pk')";
    connection.first(sql, [table], |row| row.get("name"))
}

#[cfg(test)]
mod tests {
    use guards::base::store::Store;

    use super::*;
    use crate::core::SCHEMA;

    #[test]
    fn every_table_that_travels_has_a_key_that_holds_across_installations() {
        let store = Store::in_memory(&SCHEMA).unwrap();
        for table in travelling(&store).unwrap() {
            let key =
                store.first("SELECT 1 FROM pragma_index_list(?1) WHERE \"unique\"", [&table], |_| Ok(())).unwrap();
            assert!(key.is_some(), "{table} needs a unique key, or a name that starts with local_");
        }
    }

    #[test]
    fn a_new_table_travels_and_its_later_rows_win() {
        let with = |rows: &str| {
            let store = Store::in_memory(&SCHEMA).unwrap();
            let table = "CREATE TABLE things (n INTEGER PRIMARY KEY, id TEXT UNIQUE, data, changed_at INT)";
            store.execute_batch(&format!("{table}; INSERT INTO things VALUES {rows}")).unwrap();
            store
        };
        let there = with("(1, 'new', x'00ff', 1), (2, 'later', 2.5, 9), (3, 'earlier', 'there', 1)");
        let here = with("(1, 'later', 'here', 5), (2, 'earlier', 'here', 5)");
        for expected in [2, 0] {
            assert_eq!(merge(&here, dump(&there, 1 << 20).unwrap().0).unwrap().records["things"], expected);
        }
        let rows: Vec<String> =
            here.rows("SELECT id || quote(data) FROM things ORDER BY id", [], |row| row.get(0)).unwrap();
        assert_eq!(rows, ["earlier'here'", "later2.5", "newX'00FF'"]);
    }
}
