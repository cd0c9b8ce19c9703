//! Hermes' consent file. It skips a hook that is not listed there, with only a line in its log.

use std::collections::BTreeMap;

use anyhow::Result;
use serde_json::{Value, json};

use super::entries::{self, Entry};
use crate::base::clock::Time;
use crate::base::files;
use crate::base::problem::problem;
use crate::host::hermes::Profile;
use crate::model::Program;

/// The file's text, and what it holds.
fn read(profile: &Profile) -> Result<(Option<String>, Value)> {
    let path = profile.consent_path();
    let text = files::read_text(&path, 4 * 1024 * 1024)?;
    let Some(source) = text.as_deref().filter(|source| !source.trim().is_empty()) else {
        return Ok((text, json!({ "approvals": [] })));
    };
    match serde_json::from_str::<Value>(source) {
        Ok(value) if value.is_object() && (value["approvals"].is_array() || value["approvals"].is_null()) => {
            Ok((text, value))
        }
        _ => Err(problem(
            format!("{} is not a valid consent file", path.display()),
            "Mend it or move it away, then run setup.",
        )),
    }
}

fn approves(approval: &Value, entry: &Entry) -> bool {
    approval["event"] == entry.event.as_str() && approval["command"] == entry.command.as_str()
}

/// The events of the entries that have no consent.
pub fn missing(profile: &Profile, found: &[Entry]) -> Result<Vec<String>> {
    let (_, consent) = read(profile)?;
    let is_approved = |entry: &&Entry| {
        consent["approvals"].as_array().into_iter().flatten().any(|approval| approves(approval, entry))
    };
    Ok(found.iter().filter(|entry| !is_approved(entry)).map(|entry| entry.event.clone()).collect())
}

/// The file's text once `programs` have consent for their entries in `in_place`, and for no others.
pub(crate) fn revised(
    profile: &Profile,
    programs: &[Program],
    in_place: &BTreeMap<Program, Vec<Entry>>,
) -> Result<Option<String>> {
    let (text, before) = read(profile)?;
    let needed: Vec<&Entry> = programs.iter().filter_map(|program| in_place.get(program)).flatten().collect();
    let is_stale = |approval: &Value| {
        let command = approval["command"].as_str().unwrap_or_default();
        programs.iter().any(|program| entries::runs(command, *program))
            && !needed.iter().any(|entry| approves(approval, entry))
    };
    let mut approvals: Vec<Value> =
        before["approvals"].as_array().into_iter().flatten().filter(|approval| !is_stale(approval)).cloned().collect();
    for entry in needed {
        if !approvals.iter().any(|approval| approves(approval, entry)) {
            approvals.push(json!({ "event": entry.event, "command": entry.command, "approved_at": Time::now() }));
        }
    }
    let mut after = before.clone();
    after["approvals"] = Value::Array(approvals);
    Ok(if after == before { text } else { Some(serde_json::to_string_pretty(&after)? + "\n") })
}
