//! Whether a command presents a secret to sign in, or hands it over as data.

use super::run::Run;
use crate::base::secrets::{is_credential_path, is_secret_name};
use crate::base::words::Words;
use crate::reading::holes::Hole;
use crate::reading::reader::Reader;
use crate::reading::{Cargo, CredentialRole, Effect, Place};

/// Clients that take headers as operands.
pub const HTTPIE: &str = "http https xh httpie";

const KEY_FIELDS: &str = "api_key apikey api-key access_token access_key appid";

fn is_signing_header(header: &str) -> bool {
    let Some((name, _)) = header.split_once(':') else { return false };
    let name = name.to_ascii_lowercase();
    !name.contains(['/', '{', '=']) && ["auth", "key", "token"].iter().any(|word| name.contains(word))
}

fn is_secret(cargo: &Cargo) -> bool {
    matches!(cargo, Cargo::Secret(_)) || matches!(cargo, Cargo::Variable(name) if is_secret_name(name))
}

/// Whether an address has a secret under a name by which services take their key, and no other.
fn signs_in_by_query(address: &str, has_secret: impl Fn(&str) -> bool) -> bool {
    let Some((start, query)) = address.split_once('?') else { return false };
    let is_key = |field: &str| Words(KEY_FIELDS).has(&field.split('=').next().unwrap_or_default().to_lowercase());
    !has_secret(start) && has_secret(query) && query.split('&').all(|field| is_key(field) || !has_secret(field))
}

/// The same for the fields of a JSON body.
fn signs_in_by_body(body: &str, has_secret: impl Fn(&str) -> bool) -> bool {
    let is_key = |field: &str| field.split(':').next().is_some_and(|name| name.to_lowercase().contains("key"));
    body.starts_with('{') && has_secret(body) && body.split(',').all(|field| is_key(field) || !has_secret(field))
}

impl Reader<'_> {
    /// The value of `GITHUB_TOKEN=$(grep github FILE | cut …)`, whose steps begin at `first`: that token, not the file.
    pub(in crate::reading) fn looked_up_token(&mut self, variable: &str, first: usize) -> Option<String> {
        let (search, filters) = self.reading.steps[first..].split_first_mut().filter(|_| is_secret_name(variable))?;
        let service = variable.split('_').next().filter(|word| word.len() > 1)?.to_lowercase();
        let is_trimmed = filters.iter().all(|step| Words("head tail cut tr sed awk xargs echo").has(&step.program));
        let is_for_it = search.program == "grep" && search.line().operand(0).to_lowercase().contains(&service);
        let is_secret_file =
            |effect: &&mut Effect| effect.place().and_then(Place::path).is_some_and(is_credential_path);
        let read = search.effects.iter_mut().find(is_secret_file).filter(|_| is_trimmed && is_for_it)?;
        read.manner.credential = CredentialRole::SignsIn;
        Some(self.holes.make(Hole::of_variable(variable)).to_string())
    }
}

impl Run<'_, '_> {
    /// It signs in only if no secret goes along in any other way.
    pub(super) fn credential_role(&self) -> CredentialRole {
        if self.entry.credentials.is_empty() {
            return CredentialRole::Data;
        }
        let has_secret = |word: &str| self.reader.holes.cargo(word).iter().any(is_secret);
        let is_header = |word: &str| Words(HTTPIE).has(self.name) && is_signing_header(word);
        let operands =
            self.args.operands.iter().map(|word| (word, is_header(word) || signs_in_by_query(word, has_secret)));
        let values = self.args.options.iter().filter_map(|given| {
            let value = given.value.as_ref()?;
            let is_body = given.is("-d --data --data-raw --json") && signs_in_by_body(value, has_secret);
            Some((
                value,
                is_body || given.is(self.entry.credentials) || (given.is("-H --header") && is_signing_header(value)),
            ))
        });
        let (signing, other): (Vec<_>, Vec<_>) = operands.chain(values).partition(|(_, signs_in)| *signs_in);
        let hands_over = other.iter().any(|(word, _)| has_secret(word)) || self.content.carries.iter().any(is_secret);
        if signing.is_empty() || hands_over { CredentialRole::Data } else { CredentialRole::SignsIn }
    }
}
