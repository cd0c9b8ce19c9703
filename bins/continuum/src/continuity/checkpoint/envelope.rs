//! The encrypted file, as `docs/checkpoint-format.md` specifies it.

use aes_gcm::aead::{Aead, KeyInit, Payload};
use aes_gcm::{Aes256Gcm, Nonce};
use anyhow::{Result, anyhow};
use base64::prelude::{BASE64_STANDARD, Engine};
use guards::base::clock::Time;
use guards::base::problem::problem;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use zeroize::Zeroizing;

pub const MAGIC: &[u8; 8] = b"HGUARDCP";
const FORMAT: u16 = 1;
const CIPHER: &str = "AES-256-GCM";
const KDF: &str = "scrypt";
const MANIFEST_LIMIT: usize = 4096;
const CHECKSUM_LENGTH: usize = 32;

/// The most that a file adds to its payload.
pub const OVERHEAD: usize = MANIFEST_LIMIT + 64;

/// What a checkpoint says of itself in the clear.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Heading {
    pub id: String,
    pub created_at: Time,
    pub installation: String,
    /// The version of the store that it was taken from.
    pub schema: usize,
    pub records: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    #[serde(flatten)]
    pub heading: Heading,
    pub kdf: Kdf,
    pub cipher: String,
    pub nonce: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Kdf {
    pub name: String,
    pub n: u64,
    pub r: u32,
    pub p: u32,
    pub salt: String,
}

fn damaged(fault: &str) -> anyhow::Error {
    problem(format!("the checkpoint is damaged: {fault}"), "Copy or export it again. Nothing was changed.")
}

pub fn too_new(what: &str, found: usize, known: usize) -> anyhow::Error {
    let message = format!("the checkpoint has {what} {found}, and this release reads up to {known}");
    problem(message, "It is from a newer release, or damaged. Upgrade Hermes Guards. Nothing was changed.")
}

fn random<const N: usize>() -> Result<String> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|error| anyhow!("cannot get random numbers: {error}"))?;
    Ok(BASE64_STANDARD.encode(bytes))
}

fn decode<const N: usize>(text: &str) -> Result<[u8; N]> {
    let bytes = BASE64_STANDARD.decode(text).ok().and_then(|bytes| bytes.try_into().ok());
    bytes.ok_or_else(|| damaged("its salt or nonce is malformed"))
}

impl Manifest {
    /// The parameters are not authenticated until the key is made, so their cost is bounded first: 256 MiB at most.
    fn check(&self) -> Result<()> {
        let Kdf { name, n, r, p, .. } = &self.kdf;
        let is_bounded = n.is_power_of_two() && (1 << 14..=1 << 18).contains(n) && *r == 8 && (1..=4).contains(p);
        if name == KDF && self.cipher == CIPHER && is_bounded {
            Ok(())
        } else {
            Err(damaged("its cipher or key parameters are out of bounds"))
        }
    }

    fn cipher(&self, passphrase: &str) -> Result<(Aes256Gcm, Nonce<aes_gcm::aead::consts::U12>)> {
        let Kdf { n, r, p, salt, .. } = &self.kdf;
        let mut key = Zeroizing::new([0; 32]);
        let params = scrypt::Params::new(n.ilog2() as u8, *r, *p).map_err(|error| anyhow!("{error}"))?;
        scrypt::scrypt(passphrase.as_bytes(), &decode::<16>(salt)?, &params, &mut *key)
            .map_err(|error| anyhow!("{error}"))?;
        Ok((Aes256Gcm::new((&*key).into()), decode::<12>(&self.nonce)?.into()))
    }
}

pub fn seal(heading: Heading, payload: &[u8], passphrase: &str) -> Result<Vec<u8>> {
    let kdf = Kdf { name: KDF.to_owned(), n: 1 << 14, r: 8, p: 1, salt: random::<16>()? };
    let manifest = Manifest { heading, kdf, cipher: CIPHER.to_owned(), nonce: random::<12>()? };
    let text = serde_json::to_vec(&manifest)?;
    let mut file = [MAGIC.as_slice(), &FORMAT.to_be_bytes(), &u16::try_from(text.len())?.to_be_bytes(), &text].concat();
    let (cipher, nonce) = manifest.cipher(passphrase)?;
    let sealed = cipher.encrypt(&nonce, Payload { msg: payload, aad: &file });
    file.extend(sealed.map_err(|_| anyhow!("cannot encrypt the checkpoint"))?);
    file.extend(Sha256::digest(&file));
    Ok(file)
}

/// A file that is whole. Nothing in it is authentic until it has been opened.
pub struct Envelope<'a> {
    pub manifest: Manifest,
    header: &'a [u8],
    ciphertext: &'a [u8],
}

impl<'a> Envelope<'a> {
    pub fn parse(file: &'a [u8]) -> Result<Self> {
        if !file.starts_with(MAGIC) && !MAGIC.starts_with(file) {
            return Err(problem(
                "this is not a Hermes Guards checkpoint, or its start is damaged",
                "Checkpoints of the original hermes-continuum plugin cannot be read: their format is not published.",
            ));
        }
        let cut = || damaged("it is cut short");
        let number = |at: usize| {
            file.get(at..).and_then(<[u8]>::first_chunk).map(|bytes| u16::from_be_bytes(*bytes)).ok_or_else(cut)
        };
        if number(8)? != FORMAT {
            return Err(too_new("format", number(8)?.into(), FORMAT.into()));
        }
        let length = usize::from(number(10)?);
        let (body, checksum) = file.split_last_chunk::<CHECKSUM_LENGTH>().ok_or_else(cut)?;
        if Sha256::digest(body).as_slice() != checksum {
            return Err(damaged("it was altered or cut short, and its checksum does not match"));
        }
        let (header, ciphertext) = body.split_at_checked(12 + length).ok_or_else(cut)?;
        let manifest =
            Some(&header[12..]).filter(|_| length <= MANIFEST_LIMIT).and_then(|text| serde_json::from_slice(text).ok());
        let manifest: Manifest = manifest.ok_or_else(|| damaged("its manifest is malformed"))?;
        manifest.check()?;
        Ok(Self { manifest, header, ciphertext })
    }

    pub fn open(&self, passphrase: &str) -> Result<Zeroizing<Vec<u8>>> {
        let (cipher, nonce) = self.manifest.cipher(passphrase)?;
        let payload = cipher.decrypt(&nonce, Payload { msg: self.ciphertext, aad: self.header }).map_err(|_| {
            problem(
                "wrong passphrase, or the checkpoint was tampered with",
                "Use the passphrase of the export. Nothing was changed.",
            )
        });
        payload.map(Zeroizing::new)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn sealed() -> Vec<u8> {
        let heading = Heading { id: "a".into(), created_at: Time(0), installation: "b".into(), schema: 1, records: 7 };
        seal(heading, b"payload", "phrase").unwrap()
    }

    fn with_checksum(mut body: Vec<u8>) -> Vec<u8> {
        body.extend(Sha256::digest(&body));
        body
    }

    #[test]
    fn every_flipped_bit_and_every_cut_is_refused() {
        let file = sealed();
        assert_eq!(**Envelope::parse(&file).unwrap().open("phrase").unwrap(), *b"payload");
        for at in 0..file.len() {
            assert!(Envelope::parse(&file[..at]).is_err(), "cut at {at}");
            for bit in 0..8 {
                let mut flipped = file.clone();
                flipped[at] ^= 1 << bit;
                assert!(Envelope::parse(&flipped).is_err(), "flip at {at}");
            }
        }
    }

    #[test]
    fn a_mended_checksum_does_not_make_a_changed_manifest_good() {
        let changed = |old: &[u8], new: &[u8]| {
            let mut body = sealed();
            body.truncate(body.len() - CHECKSUM_LENGTH);
            let at = body.windows(old.len()).position(|window| window == old).unwrap();
            body[at..at + old.len()].copy_from_slice(new);
            with_checksum(body)
        };
        assert!(Envelope::parse(&changed(b"\"records\":7", b"\"records\":8")).unwrap().open("phrase").is_err());
        let costly = Envelope::parse(&changed(b"\"p\":1", b"\"p\":9")).err().unwrap();
        assert!(costly.to_string().contains("out of bounds"));
    }

    proptest! {
        #![proptest_config(guards::seeded!(300))]
        #[test]
        fn noise_behind_a_good_start_is_refused(length in 0..40_u8, noise in prop::collection::vec(any::<u8>(), 0..60)) {
            let file = with_checksum([MAGIC.as_slice(), &[0, 1, 0, length], &noise].concat());
            prop_assert!(Envelope::parse(&file).is_err());
        }
    }
}
