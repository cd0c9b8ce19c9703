//! HTTP proofs: one GET to an address that the owner listed, with no redirect, proxy or credential.

use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use guards::base::{files, lookup};
use ureq::Body;
use ureq::http::header::{CONTENT_LENGTH, TRANSFER_ENCODING};
use ureq::http::{HeaderMap, Response};
use ureq::tls::{PemItem, RootCerts, TlsConfig, parse_pem};
use url::Url;

use super::{CONTENT_LIMIT, Comparison, Unavailable};
use crate::settings::Settings;

/// Reads a URL, unless a server could take it to mean something other than it seems to.
pub fn parse(text: &str) -> Option<Url> {
    // The parser mends what it dislikes, so the text is judged as it was typed.
    let is_forbidden = |letter: char| letter.is_control() || letter.is_whitespace() || matches!(letter, '\\' | '#');
    let address = text.split_once("://")?.1.split('?').next()?;
    let (authority, path) = address.split_once('/').unwrap_or((address, ""));
    if text.contains(is_forbidden) || authority.is_empty() || authority.contains(['@', '%']) || is_ambiguous(path) {
        return None;
    }
    let url = Url::parse(text).ok()?;
    let is_as_typed = text.get(..url.scheme().len() + 3)?.ends_with("://");
    (is_as_typed && matches!(url.scheme(), "http" | "https")).then_some(url)
}

fn is_ambiguous(path: &str) -> bool {
    let is_dots = |segment: &str| matches!(segment.split(';').next(), Some("." | ".."));
    let is_plain_escape = |after: &str| {
        let digits = after.get(..2).filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
        let byte = digits.and_then(|digits| u8::from_str_radix(digits, 16).ok());
        // 0xc0 and 0xc1 only ever begin an overlong spelling of an ASCII character.
        byte.is_some_and(|byte| !byte.is_ascii_control() && !b"./\\%?#;\xc0\xc1".contains(&byte))
    };
    path.starts_with('/')
        || path.contains("//")
        || path.split('/').any(is_dots)
        || !path.split('%').skip(1).all(is_plain_escape)
}

fn covers(entry: &Url, url: &Url) -> bool {
    let is_below = entry.path().ends_with('/') && url.path().starts_with(entry.path());
    entry.origin() == url.origin()
        && entry.query().unwrap_or_default() == url.query().unwrap_or_default()
        && (is_below || entry.path() == url.path())
}

/// The URL's host, if it was typed in letters that are safe to show on a card.
pub fn plain_host(text: &str) -> Option<String> {
    let host = parse(text)?.host_str()?.to_owned();
    let is_plain = host.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-'));
    (is_plain && text.to_ascii_lowercase().contains(&host)).then_some(host)
}

pub fn admit(text: &str, settings: &Settings) -> Result<Url, Unavailable> {
    let url = parse(text).ok_or(Unavailable(
        "The URL is refused: it must be http or https, with no credentials, fragment, dot segment or ambiguous escape.",
    ))?;
    match settings.http_proof_targets.iter().any(|entry| covers(entry, &url)) {
        true => Ok(url),
        false => Err(Unavailable("The URL is not among the owner's http_proof_targets, so no connection was made.")),
    }
}

fn declared_length(headers: &HeaderMap) -> Result<Option<u64>, Unavailable> {
    let values: Vec<_> = headers.get_all(CONTENT_LENGTH).iter().collect();
    let length = match values[..] {
        [] => return Ok(None),
        [only] if !headers.contains_key(TRANSFER_ENCODING) && only.as_bytes().iter().all(u8::is_ascii_digit) => {
            only.to_str().ok().and_then(|digits| digits.parse().ok())
        }
        _ => None,
    };
    length.map(Some).ok_or(Unavailable("The response's Content-Length is malformed or given more than once."))
}

/// The authorities that this machine trusts, which may include the owner's own.
fn local_roots() -> Option<RootCerts> {
    const BUNDLES: [&str; 3] =
        ["/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/cert.pem"];
    const BUNDLE_LIMIT: u64 = 8 * 1024 * 1024;
    let mut paths = std::env::var_os("SSL_CERT_FILE").map(PathBuf::from).into_iter().chain(BUNDLES.map(PathBuf::from));
    let bundle = paths.find_map(|path| files::read_limited(&path, BUNDLE_LIMIT).ok())?;
    let items = parse_pem(&bundle).flatten();
    Some(items.filter_map(|item| if let PemItem::Certificate(root) = item { Some(root) } else { None }).into())
}

fn get(url: &Url, roots: RootCerts, deadline: Instant) -> Result<Response<Body>, ureq::Error> {
    #[allow(deprecated, reason = "ring has no post-quantum key exchange; a proof is one GET, with no credentials")]
    let ciphers = Arc::new(rustls::crypto::ring::default_provider());
    let config = ureq::Agent::config_builder()
        .tls_config(TlsConfig::builder().root_certs(roots).unversioned_rustls_crypto_provider(ciphers).build())
        .proxy(None)
        .max_redirects(0)
        .http_status_as_error(false)
        .user_agent("hermes-guards-standing")
        .timeout_global(Some(deadline.saturating_duration_since(Instant::now())))
        .build();
    lookup::prepare();
    config.new_agent().get(url.as_str()).call()
}

fn is_about_certificate(error: &ureq::Error) -> bool {
    let cause = match error {
        ureq::Error::Rustls(cause) => Some(cause),
        ureq::Error::Io(error) => error.get_ref().and_then(|cause| cause.downcast_ref()),
        _ => None,
    };
    matches!(cause, Some(rustls::Error::InvalidCertificate(_)))
}

fn explain(error: &ureq::Error) -> Unavailable {
    Unavailable(match error {
        _ if is_about_certificate(error) => {
            "The server's certificate is not trusted, has expired or is for another name. The owner can name a private \
             authority's certificate in SSL_CERT_FILE."
        }
        ureq::Error::Timeout(_) => "No response came within proof_timeout.",
        ureq::Error::Protocol(_) => "The server's answer was not valid HTTP.",
        _ => "The server could not be reached, or broke off. HTTP proofs run on the machine that Standing runs on.",
    })
}

pub fn check(text: &str, expect: &str, settings: &Settings) -> Result<Comparison, Unavailable> {
    let (url, deadline) = (admit(text, settings)?, Instant::now() + settings.proof_timeout);
    let by_local_roots = (url.scheme() == "https").then(local_roots).flatten().map(|roots| get(&url, roots, deadline));
    // Nothing is sent to a server that is not trusted, so there is still only one request.
    let answer = by_local_roots.filter(|answer| !answer.as_ref().is_err_and(is_about_certificate));
    let response = answer.unwrap_or_else(|| get(&url, RootCerts::WebPki, deadline)).map_err(|error| explain(&error))?;
    let declared = declared_length(response.headers())?;
    if response.status().is_redirection() {
        return Err(Unavailable("The server answered with a redirect, which proofs do not follow."));
    }
    if response.status() != 200 {
        return Ok(Comparison::Mismatch("The check ran, and the status was not 200."));
    }
    let mut body = Vec::new();
    let read = response.into_body().into_reader().take(CONTENT_LIMIT).read_to_end(&mut body);
    if read.is_err() || declared.is_some_and(|length| (body.len() as u64) < length.min(CONTENT_LIMIT)) {
        return Err(Unavailable("The response was cut short, or did not end within proof_timeout."));
    }
    Ok(Comparison::of_search(&body, expect))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn an_entry_pins_origin_path_and_query() {
        let allows = |entry, url| parse(url).is_some_and(|url| covers(&parse(entry).unwrap(), &url));
        assert!(allows("https://example.com/proofs/", "https://EXAMPLE.com:443/proofs/a%20b"));
        assert!(allows("http://example.com/health?deep=1", "http://example.com/health?deep=1"));
        for url in ["https://example.com/health", "http://example.com:81/health", "http://example.com.test/health"] {
            assert!(!allows("http://example.com/health", url), "{url}");
        }
    }

    #[test]
    fn only_a_plain_host_is_shown() {
        assert_eq!(plain_host("https://Example.com:8443/a?b").as_deref(), Some("example.com"));
        assert_eq!(plain_host("https://bücher.example/"), None);
    }

    proptest! {
        #![proptest_config(guards::seeded!(256))]

        #[test]
        fn an_accepted_path_is_requested_as_typed(path in r"(/|\.|\.\.|a|%2e|%2F|%25|%41|%|;|\\|\t){0,8}") {
            if let Some(url) = parse(&format!("http://example.com/proofs/{path}")) {
                prop_assert_eq!(url.path(), format!("/proofs/{path}"));
            }
        }
    }
}
