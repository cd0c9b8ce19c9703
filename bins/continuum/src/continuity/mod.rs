//! The systems that carry work across sessions and machines: Oneiros, Kairos, Aletheia, Telos and checkpoints.
//!
//! The rest of the crate reaches them through the functions here.

use std::process::ExitCode;

use anyhow::{Result, bail};
use guards::cli::Invocation;
use guards::clock::Time;
use guards::guard::ModelTool;
use guards::hook::{Call, Finished, Hook, Reason, Ruling, ToolCall, Turn};
use rusqlite::Connection;
use serde_json::Value;

use crate::core::Core;
use crate::event_types;
use crate::status::Figure;

event_types! {
    pub enum EventType {
        Snapshotted = "world.snapshotted" in Kairos,
    }
}

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn run(command: Command, _core: &Core, _invocation: &Invocation) -> Result<ExitCode> {
    match command {}
}

pub fn tools() -> Vec<ModelTool> {
    Vec::new()
}

/// What a call of one of these tools would change, to follow "this call would". Tripwire asks the owner about it.
pub fn state_change(_call: &ToolCall) -> Option<String> {
    None
}

/// Runs a tool, and returns a JSON object. A call with a [`state_change`] gets here only once it is approved.
pub fn tool(_core: &Core, _hook: &Hook, call: &ToolCall) -> Result<Value> {
    bail!("continuum has no tool named '{}'", call.tool)
}

/// Grounds for stopping a call. This runs before every call, and writes nothing.
pub fn reasons(_core: &Core, _hook: &Hook, _call: &Call) -> Result<Vec<Reason>> {
    Ok(Vec::new())
}

/// Records a call that some system objected to, in the transaction that puts the decision on the spine.
pub fn record_ruling(
    _transaction: &Connection,
    _core: &Core,
    _hook: &Hook,
    _call: &Call,
    _ruling: &Ruling,
) -> Result<()> {
    Ok(())
}

/// Takes in a call that ran, in the one transaction of its hook.
pub fn record_call(_transaction: &Connection, _core: &Core, _hook: &Hook, _finished: &Finished<'_>) -> Result<()> {
    Ok(())
}

/// Takes in the start of a turn, and returns the note for the model. No transaction is open.
pub fn start_turn(_core: &Core, _hook: &Hook, _turn: &Turn) -> Result<Option<String>> {
    Ok(None)
}

/// The figures for `status`, `overview` and the Console.
pub fn figures(_connection: &Connection, _core: &Core) -> Result<Vec<Figure>> {
    Ok(Vec::new())
}

/// Removes up to about `limit` routine records from before `cutoff`, never an owner's decision, and says how many.
pub fn prune(_transaction: &Connection, _cutoff: Time, _limit: u32) -> Result<usize> {
    Ok(0)
}
