//! What a call was stopped from writing. It lies in undo's store, the one place that may hold a file's contents.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Shelf;
use super::shelf::CHANGES;
use crate::base::clock::Time;
use crate::base::{files, secrets};

const FOLDER: &str = "held";
const CALL_ENDING: &str = ".call";

/// A call that nobody will make again, so that a yes has to.
#[derive(Debug, Serialize, Deserialize)]
pub struct HeldCall {
    pub tool: String,
    pub args: Map<String, Value>,
}

/// What is held for one request.
pub struct Held {
    text: PathBuf,
    call: PathBuf,
}

fn folder(guards_folder: &Path) -> PathBuf {
    guards_folder.join(Shelf::NAME).join(CHANGES).join(FOLDER)
}

impl Held {
    pub fn of(guards_folder: &Path, request: &str) -> Self {
        let stem = folder(guards_folder).join(request);
        Self { text: files::with_suffix(&stem, ".txt"), call: files::with_suffix(&stem, CALL_ENDING) }
    }

    /// The requests whose call is held.
    pub fn requests(guards_folder: &Path) -> Vec<String> {
        let files = fs::read_dir(folder(guards_folder)).into_iter().flatten().flatten();
        files.filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(CALL_ENDING)?.to_owned())).collect()
    }

    /// Keeps the text for the owner to read.
    pub fn keep_text(&self, text: &str) -> Result<()> {
        files::write_atomic(&self.text, &*secrets::redact(text))
    }

    pub fn text(&self) -> Option<String> {
        fs::read_to_string(&self.text).ok()
    }

    pub fn keep_call(&self, call: &HeldCall) -> Result<()> {
        files::write_atomic(&self.call, serde_json::to_vec(call)?)
    }

    pub fn has_call(&self) -> bool {
        self.call.exists()
    }

    /// The call, for whoever asks first. The text stays, in case the host refuses it.
    pub fn take_call(&self) -> Option<HeldCall> {
        let call = serde_json::from_slice(&fs::read(&self.call).ok()?).ok()?;
        fs::remove_file(&self.call).ok().map(|()| call)
    }
}

impl Shelf {
    /// Erases what was held before a time.
    pub fn drop_held(&self, before: Time) {
        for file in fs::read_dir(self.root().join(CHANGES).join(FOLDER)).into_iter().flatten().flatten() {
            if file.metadata().and_then(|file| file.modified()).is_ok_and(|at| Time::from(at) <= before) {
                let _ = fs::remove_file(file.path());
            }
        }
    }
}
