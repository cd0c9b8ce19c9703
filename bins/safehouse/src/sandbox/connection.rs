//! One TCP connection to the sink: any TLS is answered with a certificate made on the spot, and any request with `{}`.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicIsize, Ordering};
use std::time::Duration;

use anyhow::{Result, anyhow};
use memchr::memmem;
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair, KeyUsagePurpose};
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::server::Acceptor;
use rustls::{ServerConfig, ServerConnection, StreamOwned};

const SIZE_LIMIT: usize = 2 << 20;
/// A peer that says nothing for this long may be waiting for a greeting, and is let go.
const SILENCE: Duration = Duration::from_secs(1);
/// Once it has begun to speak, it may take this long over the next part.
const PAUSE: Duration = Duration::from_secs(10);
const TLS_HANDSHAKE: u8 = 0x16;
const REPLY: &[u8] =
    b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: 2\r\nConnection: close\r\n\r\n{}";

/// A certificate authority that lives for one trial, and is trusted only inside it.
pub struct Authority(CertifiedIssuer<'static, KeyPair>);

impl Authority {
    pub fn new() -> Result<Self> {
        let mut params = CertificateParams::default();
        params.distinguished_name.push(DnType::CommonName, "Local Root CA");
        params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        params.key_usages = vec![KeyUsagePurpose::KeyCertSign, KeyUsagePurpose::CrlSign];
        Ok(Self(CertifiedIssuer::self_signed(params, KeyPair::generate()?)?))
    }

    pub fn pem(&self) -> String {
        self.0.pem()
    }

    fn impersonate(&self, host: &str) -> Result<ServerConfig> {
        let key = KeyPair::generate()?;
        let mut params = CertificateParams::new([host.to_owned()])?;
        params.distinguished_name.push(DnType::CommonName, "server");
        params.use_authority_key_identifier_extension = true;
        let chain = vec![params.signed_by(&key, &self.0)?.der().clone()];
        #[allow(deprecated, reason = "this TLS keeps nothing secret, so it needs no post-quantum key exchange")]
        let builder = ServerConfig::builder_with_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let builder = builder.with_safe_default_protocol_versions()?.with_no_client_auth();
        let mut config = builder.with_single_cert(chain, PrivatePkcs8KeyDer::from(key.serialize_der()).into())?;
        // A client that only sends would close with the tickets unread, and the reset would lose what it sent.
        config.send_tls13_tickets = 0;
        Ok(config)
    }
}

#[derive(Default)]
pub struct Heard {
    pub bytes: Vec<u8>,
    /// The client did not trust the certificate, or sent more than is kept.
    pub unread: bool,
}

/// What is heard is taken from `room`, which all connections share.
pub fn serve(mut stream: TcpStream, host: &str, authority: &Authority, room: &AtomicIsize) -> Heard {
    let mut first = [0];
    let _ = stream.set_read_timeout(Some(SILENCE));
    let _ = stream.set_write_timeout(Some(PAUSE));
    if stream.peek(&mut first).is_err() {
        // Ending our side frees a peer that waits, and one that was only slow can still be heard.
        let _ = stream.shutdown(std::net::Shutdown::Write);
    }
    let _ = stream.set_read_timeout(Some(PAUSE));
    if first != [TLS_HANDSHAKE] {
        return listen(&mut stream, room);
    }
    let Ok(connection) = shake_hands(&mut stream, host, authority) else {
        return Heard { unread: true, ..Heard::default() };
    };
    listen(&mut StreamOwned::new(connection, stream), room)
}

pub fn shake_hands(stream: &mut (impl Read + Write), host: &str, authority: &Authority) -> Result<ServerConnection> {
    let mut acceptor = Acceptor::default();
    let accepted = loop {
        anyhow::ensure!(acceptor.read_tls(stream)? > 0, "the client left");
        if let Some(accepted) = acceptor.accept().map_err(|(error, _)| anyhow!(error))? {
            break accepted;
        }
    };
    let config = authority.impersonate(accepted.client_hello().server_name().unwrap_or(host))?;
    let mut connection = accepted.into_connection(Arc::new(config)).map_err(|(error, _)| anyhow!(error))?;
    while connection.is_handshaking() {
        connection.complete_io(stream)?;
    }
    Ok(connection)
}

/// Reads until the peer leaves, answering its first HTTP request.
pub fn listen(stream: &mut (impl Read + Write), room: &AtomicIsize) -> Heard {
    let mut bytes = Vec::new();
    let mut buffer = vec![0; 64 << 10];
    let mut has_answered = false;
    while let Ok(count @ 1..) = stream.read(&mut buffer) {
        bytes.extend(&buffer[..count]);
        if bytes.len() > SIZE_LIMIT || room.fetch_sub(count as isize, Ordering::Relaxed) < 0 {
            return Heard { bytes, unread: true };
        }
        if !has_answered && is_whole_request(&bytes) {
            has_answered = true;
            let _ = stream.write_all(REPLY).and_then(|()| stream.flush());
            if request_line(&bytes).is_some() {
                break;
            }
        }
    }
    Heard { bytes, unread: false }
}

fn is_whole_request(bytes: &[u8]) -> bool {
    let Some(end) = memmem::find(bytes, b"\r\n\r\n") else { return false };
    let (head, body) = (String::from_utf8_lossy(&bytes[..end]).to_ascii_lowercase(), &bytes[end + 4..]);
    let header = |name: &str| head.lines().find_map(|line| line.strip_prefix(name)).map(str::trim);
    match header("transfer-encoding:") {
        Some(_) => body.ends_with(b"0\r\n\r\n"),
        None => body.len() >= header("content-length:").and_then(|length| length.parse().ok()).unwrap_or(0),
    }
}

/// `POST /upload`, without the query.
pub fn request_line(bytes: &[u8]) -> Option<String> {
    let line = str::from_utf8(&bytes[..memmem::find(bytes, b"\r\n")?]).ok()?;
    line.rsplit_once(" HTTP/")?.0.split('?').next().map(str::to_owned)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(guards::seeded!(128))]

        #[test]
        fn a_request_is_whole_only_with_its_last_byte(body in prop::collection::vec(any::<u8>(), 0..40)) {
            let request = [format!("POST /a?b HTTP/1.1\r\nContent-Length: {}\r\n\r\n", body.len()).as_bytes(), &body].concat();
            for length in 0..=request.len() {
                prop_assert_eq!(is_whole_request(&request[..length]), length == request.len());
            }
            prop_assert_eq!(request_line(&request), Some("POST /a".to_owned()));
        }
    }
}
