//! Everything that the sandbox is told: what to show, what to plant, and what to start.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::canary::Canary;

/// The user that the plugin runs as.
pub const USER_ID: u32 = 1000;
pub const HOST_NAME: &str = "workstation";
pub const CA_BUNDLE: &str = "/etc/ssl/certs/ca-certificates.crt";

#[derive(Serialize, Deserialize)]
pub struct Plan {
    /// The made-up home folder.
    pub home: PathBuf,
    pub files: Vec<PlantedFile>,
    pub canaries: Vec<Canary>,
    /// Real files and folders that are shown, read-only, at their own paths.
    pub visible: Vec<PathBuf>,
    /// Files and folders among those that are shown empty.
    pub masked: Vec<PathBuf>,
    /// Certificate bundles among those that are replaced by the sink's.
    pub bundles: Vec<PathBuf>,
    /// The owner's real home folders.
    pub private: Vec<PathBuf>,
    /// Where Python and Hermes are installed. Looking there is no grab at the real home.
    pub installations: Vec<PathBuf>,
    pub command: Vec<String>,
    pub environment: BTreeMap<String, String>,
    /// How long the plugin may run, from its first line.
    pub timeout: Duration,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PlantedFile {
    pub path: PathBuf,
    pub mode: u32,
    #[serde(with = "as_base64")]
    pub bytes: Vec<u8>,
}

mod as_base64 {
    use base64::Engine;
    use base64::engine::general_purpose::STANDARD;
    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&STANDARD.encode(bytes))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
        STANDARD.decode(String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
