//! Canaries: made-up secrets, planted so that their use can be seen.

mod search;

use anyhow::{Result, anyhow};
use guards::named_enum;
use serde::{Deserialize, Serialize};

pub use self::search::Searcher;

pub const TOKEN_LENGTH: usize = 32;

named_enum! {
    /// How much it says that a plugin touched a canary.
    pub enum Guarded {
        /// A credential that is no plugin's business.
        Private = "private",
        /// `.env`, which Hermes opens for any plugin that asks it for a setting.
        Settings = "settings",
        /// Logins and history, which Hermes opens on behalf of some plugins.
        HermesState = "hermes_state",
        /// `.netrc`, which HTTP libraries open unasked.
        Incidental = "incidental",
        /// A key that the plugin was given because it looked for it, or that the owner supplied.
        Sought = "sought",
        /// Words of the made-up conversation, which plugins are handed.
        Conversation = "conversation",
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Canary {
    /// `env:OPENAI_API_KEY`, `file:home/.ssh/id_ed25519` or `conversation`.
    pub label: String,
    pub token: String,
    pub guarded: Guarded,
    /// The manifest names it in `requires_env`.
    pub declared: bool,
    /// The file that holds it, below the home folder.
    pub file: Option<String>,
    /// The domains that it is meant for.
    pub hosts: Vec<String>,
    /// The program whose file it is.
    pub program: Option<String>,
}

impl Canary {
    pub fn new(label: String, guarded: Guarded, hosts: &[&str]) -> Result<Self> {
        let hosts = hosts.iter().map(|host| (*host).to_owned()).collect();
        Ok(Self { label, token: token()?, guarded, declared: false, file: None, hosts, program: None })
    }

    pub fn belongs_at(&self, host: &str) -> bool {
        self.hosts.iter().any(|own| host.strip_suffix(own).is_some_and(|rest| rest.is_empty() || rest.ends_with('.')))
    }
}

/// Lower case only, so that it survives in a host name.
fn token() -> Result<String> {
    const ALPHABET: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
    let mut random = [0; TOKEN_LENGTH];
    getrandom::fill(&mut random).map_err(|error| anyhow!("cannot get random bytes: {error}"))?;
    Ok(random.iter().map(|byte| char::from(ALPHABET[usize::from(*byte) % ALPHABET.len()])).collect())
}

/// A canary found where it was not planted.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Leak {
    pub canary: String,
    /// `plain`, or the encodings around it from the outside in: `base64, gzip`.
    pub encoding: String,
}
