//! What has been sent, so that each alert comes once. It is a plain file, because the journal may be what failed.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::{files, text};
use guards::host::hermes::Profile;
use serde::{Deserialize, Serialize};

use super::outbox::Outbox;

#[derive(Serialize, Deserialize)]
pub struct Memory {
    /// Digests of what has been told, and until when that counts.
    told: BTreeMap<String, Time>,
    #[serde(default)]
    pub outbox: Outbox,
    /// The numbers of the requests in the last message.
    #[serde(default)]
    pub requests_sent: Vec<i64>,
    /// Those of the requests that have yet to be sent, which may lapse before that.
    #[serde(default)]
    pub requests_ahead: Vec<i64>,
    pub last_digest: Time,
    /// When the hooks' failures were last looked at.
    pub last_look: Time,
}

fn path(profile: &Profile) -> PathBuf {
    profile.guards_dir().join("alerts.json")
}

impl Memory {
    pub fn recall(profile: &Profile, now: Time) -> Self {
        let stored = std::fs::read(path(profile)).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let mut memory = stored.unwrap_or(Self {
            told: BTreeMap::new(),
            outbox: Outbox::default(),
            requests_sent: Vec::new(),
            requests_ahead: Vec::new(),
            last_digest: now,
            last_look: now,
        });
        memory.told.retain(|_, until| *until > now);
        memory
    }

    pub fn save(&self, profile: &Profile) -> Result<()> {
        files::write_atomic(&path(profile), serde_json::to_vec(self)?)
    }

    /// Whether a thing is news. It is not again until it has been absent for `rest`.
    pub fn is_new(&mut self, key: &[&str], rest: Duration, now: Time) -> bool {
        self.told.insert(text::fingerprint(key.iter().copied()), now + rest).is_none()
    }

    pub fn has(&self, key: &[&str]) -> bool {
        self.told.contains_key(&text::fingerprint(key.iter().copied()))
    }

    /// Takes in that a thing is over, so that its return is news.
    pub fn forget(&mut self, key: &[&str]) {
        self.told.remove(&text::fingerprint(key.iter().copied()));
    }
}
