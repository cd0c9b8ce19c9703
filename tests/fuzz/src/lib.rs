//! What the fuzz targets share. Their input is only ever read, never run.

use std::collections::BTreeMap;
use std::path::PathBuf;

use guards::hook::ToolCall;
use guards::host::hermes::{HERMES, Profile};
use guards::reading::{self, Situation, World, Zone};
use guards::rules::Forbid;

pub const HOME: &str = "/home/owner";
pub const PROJECT: &str = "/home/owner/project";

/// Reads a call without a disk, and asks of it what a path rule would.
pub fn judge(call: &ToolCall) {
    let (home, directories) = (PathBuf::from(HOME), [PathBuf::from(PROJECT)]);
    let (profile, world) = (Profile::at(home.join(".hermes")), World::text_only(home.clone()));
    let situation = Situation {
        host: &HERMES,
        profile: profile.home(),
        directories: &directories,
        start: &directories[0],
        exports: &BTreeMap::new(),
        terminal: None,
    };
    let reading = reading::read(call, &situation, &world);
    for zone in [Zone::at(home.join("Photos")), Zone::parse("**/*.env")] {
        if let Some(contact) = zone.contact(&reading, Forbid::Read.verbs(), false, &world) {
            contact.describe(&home);
        }
    }
}
