//! What waits on the disk between a call's two events.

use std::path::{Path, PathBuf};

use anyhow::Result;
use guards::base::{files, text};
use guards::hook::{Hook, ToolCall};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::vault::{self, Vault};

/// Where the snapshot of a folder waits.
pub fn snapshot(hook: &Hook, call: &ToolCall, folder: &Path) -> PathBuf {
    let key = text::fingerprint([&*hook.session.id, &call.fingerprint(), &folder.to_string_lossy()]);
    Vault::of(&hook.profile).pending(&key)
}

fn memo_folder(hook: &Hook, call: &ToolCall) -> PathBuf {
    snapshot(hook, call, Path::new(""))
}

pub fn put_memo(hook: &Hook, call: &ToolCall, memo: &impl Serialize) -> Result<()> {
    let folder = memo_folder(hook, call);
    files::create_private_dir(&folder)?;
    files::write_atomic(&folder.join("memo.json"), serde_json::to_string(memo)?)
}

pub fn take_memo<T: DeserializeOwned>(hook: &Hook, call: &ToolCall) -> Option<T> {
    let folder = memo_folder(hook, call);
    let memo = std::fs::read(folder.join("memo.json")).ok()?;
    vault::discard(&folder);
    serde_json::from_slice(&memo).ok()
}
