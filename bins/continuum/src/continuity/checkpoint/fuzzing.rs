//! The checkpoint's parsers, for `tests/fuzz`. No key is derived.

use sha2::{Digest, Sha256};

use super::Payload;
use super::envelope::{Envelope, MAGIC};

/// Reads the bytes as a file, as a manifest and as a decrypted payload. A fuzzer cannot find checksums, so they are added.
pub fn parse(bytes: &[u8]) {
    let with_checksum = |body: &[u8]| [body, &Sha256::digest(body)].concat();
    let framed = [MAGIC.as_slice(), &[0, 1], &(bytes.len() as u16).to_be_bytes(), bytes].concat();
    for file in [bytes, &with_checksum(bytes), &with_checksum(&framed)] {
        if let Ok(envelope) = Envelope::parse(file) {
            serde_json::to_vec(&envelope.manifest).expect("a manifest that was read can be shown");
        }
    }
    let _ = serde_json::from_slice::<Payload>(bytes);
}
