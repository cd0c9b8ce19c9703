//! PowerShell and cmd.

use base64::Engine;

use super::reader::Reader;
use super::shell::State;
use super::stream::Stream;
use super::{Doubt, Language};

pub fn is_launcher(_word: &str) -> bool {
    false
}

pub fn language_of(_text: &str, _names: Option<&[String]>) -> Option<Language> {
    None
}

pub fn decode_command(encoded: &str) -> String {
    let bytes = base64::engine::general_purpose::STANDARD.decode(encoded).unwrap_or_default();
    String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect::<Vec<_>>())
}

impl Reader<'_> {
    pub(super) fn windows_script(&mut self, step: usize, _language: Language, text: &str, state: &State) -> Stream {
        self.give_up(step, Doubt::ForeignCode, text, &state.directory);
        Stream::default()
    }
}
