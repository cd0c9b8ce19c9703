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
    let profile = &invocation.profile;
    let explain = |config: Config| Settings::explain(config.settings(GuardName::Continuum));
    let (typed, slips) = (explain(Config::load(profile)?), health::slips(profile)?);
    let mut entries = explain(settings::in_force(profile)?);
    for (entry, _) in entries.iter_mut().zip(typed).filter(|(_, typed)| typed.source == Origin::Invalid) {
        entry.source = Origin::Invalid;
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
        let slips = slips.iter().map(|slip| format!("\nWarning: {slip}."));
        Table::of(["key", "value", "from", "bounds"], entries.iter().map(row)) + &slips.collect::<String>()
    })
}
