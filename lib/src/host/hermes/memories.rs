//! Hermes' own memory, which it puts into the system prompt of each session.

use super::{Profile, config, yaml};
use crate::base::files;

/// Each file, with the setting under `memory:` that switches it off.
const FILES: [(&str, &str); 2] = [("MEMORY.md", "memory_enabled"), ("USER.md", "user_profile_enabled")];
const SEPARATOR: &str = "\n§\n";
/// Hermes keeps each to a few thousand characters.
const SIZE_LIMIT: u64 = 256 * 1024;

/// The entries that the model is given. A file that cannot be read has none.
pub fn entries(profile: &Profile) -> Vec<String> {
    let read = |name| files::read_text(&profile.memories_dir().join(name), SIZE_LIMIT).ok().flatten();
    let texts: Vec<_> = FILES.iter().filter_map(|(name, switch)| Some((read(name)?, switch))).collect();
    if texts.is_empty() {
        return Vec::new();
    }
    let settings = config::read(profile).and_then(|source| config::parse(profile, &source)).unwrap_or_default();
    let in_use = texts.iter().filter(|(_, switch)| yaml::as_bool(&settings["memory"][switch]) != Some(false));
    in_use.flat_map(|(text, _)| text.split(SEPARATOR)).map(str::to_owned).collect()
}
