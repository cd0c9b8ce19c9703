//! `config`: every setting, as it is in force.

use std::process::ExitCode;

use anyhow::Result;
use guards::cli::{Invocation, Table};
use guards::host::hermes::Config;
use guards::model::GuardName;
use serde_json::{Map, Value, json};

use crate::health;
use crate::settings::{self, Entry, Origin, Settings};

pub fn run(invocation: &Invocation) -> Result<ExitCode> {
    let (config, in_force) = (Config::load(&invocation.profile)?, settings::in_force(&invocation.profile)?);
    let typed = config.settings(GuardName::Continuum);
    let mut entries = Settings::explain(in_force.settings(GuardName::Continuum));
    for (entry, as_typed) in entries.iter_mut().zip(Settings::explain(typed)) {
        if as_typed.source == Origin::Invalid {
            entry.source = Origin::Invalid;
        }
    }
    let by_key: Map<String, Value> = entries.iter().map(|entry| (entry.key.to_owned(), json!(entry))).collect();
    invocation.show(&by_key, || {
        let row = |entry: &Entry| {
            [
                entry.key.to_owned(),
                entry.value.to_string(),
                entry.source.to_string(),
                entry.range.clone().unwrap_or_default(),
            ]
        };
        let slips = health::slips(typed, &in_force).into_iter().map(|slip| format!("\nWarning: {slip}."));
        Table::of(["key", "value", "from", "bounds"], entries.iter().map(row)) + &slips.collect::<String>()
    })
}
