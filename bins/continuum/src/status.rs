//! The figures that `status`, `overview`, the model's tool and the Console show.

use anyhow::Result;
use rusqlite::Connection;
use serde::Serialize;
use serde_json::{Value, json};

use crate::spine::System;

/// A count, or a word such as the latest reality level.
#[derive(Clone, Debug, Serialize)]
pub struct Figure {
    pub system: System,
    /// A JSON key, such as `candidate_facts`. No two figures share one.
    pub name: &'static str,
    pub value: Value,
}

impl Figure {
    pub fn new(system: System, name: &'static str, value: impl Serialize) -> Self {
        Self { system, name, value: json!(value) }
    }

    /// The number of rows in `source`: a table, with a fixed condition if need be.
    pub fn rows(system: System, name: &'static str, connection: &Connection, source: &str) -> Result<Self> {
        let rows: i64 = connection.query_row(&format!("SELECT count(*) FROM {source}"), [], |row| row.get(0))?;
        Ok(Self::new(system, name, rows))
    }
}
