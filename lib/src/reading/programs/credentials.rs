//! Whether a command presents a secret to sign in, or hands it over as data.

use super::run::Run;
use crate::base::secrets::is_secret_name;
use crate::base::words::Words;
use crate::reading::{Cargo, CredentialRole};

/// Clients that take headers as operands.
pub const HTTPIE: &str = "http https xh httpie";

fn is_signing_header(header: &str) -> bool {
    let Some((name, _)) = header.split_once(':') else { return false };
    let name = name.to_ascii_lowercase();
    !name.contains(['/', '{', '=']) && ["auth", "key", "token"].iter().any(|word| name.contains(word))
}

fn is_secret(cargo: &Cargo) -> bool {
    matches!(cargo, Cargo::Secret(_)) || matches!(cargo, Cargo::Variable(name) if is_secret_name(name))
}

impl Run<'_, '_> {
    /// It signs in only if no secret goes along in any other way.
    pub(super) fn credential_role(&self) -> CredentialRole {
        if self.entry.credentials.is_empty() {
            return CredentialRole::Data;
        }
        let operands =
            self.args.operands.iter().map(|word| (word, Words(HTTPIE).has(self.name) && is_signing_header(word)));
        let values = self.args.options.iter().filter_map(|given| {
            let value = given.value.as_ref()?;
            Some((value, given.is(self.entry.credentials) || (given.is("-H --header") && is_signing_header(value))))
        });
        let (signing, other): (Vec<_>, Vec<_>) = operands.chain(values).partition(|(_, signs_in)| *signs_in);
        let hands_over = other.iter().any(|(word, _)| self.reader.holes.cargo(word).iter().any(is_secret))
            || self.content.carries.iter().any(is_secret);
        if signing.is_empty() || hands_over { CredentialRole::Data } else { CredentialRole::SignsIn }
    }
}
