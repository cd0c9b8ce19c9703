//! The sink's parsers, for `tests/fuzz`. No socket is opened.

use std::io::{self, Read, Write};
use std::net::Ipv4Addr;
use std::sync::OnceLock;
use std::sync::atomic::AtomicIsize;

use super::connection::{self, Authority};
use super::sink::{self, Question};
use crate::canary::{Canary, Guarded, Searcher};

/// A peer that says its bytes and ignores every answer.
struct Peer<'a>(&'a [u8]);

impl Read for Peer<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Write for Peer<'_> {
    fn write(&mut self, answer: &[u8]) -> io::Result<usize> {
        Ok(answer.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Hears the bytes as a DNS question, as a TLS handshake and as plain traffic.
pub fn hear(bytes: &[u8]) {
    static TRIAL: OnceLock<(Authority, [Canary; 1])> = OnceLock::new();
    let (authority, canaries) = TRIAL.get_or_init(|| {
        let canary = Canary::new("env:KEY".to_owned(), Guarded::Private, &[]).expect("a canary");
        let token = "k7m2qzx9w4hbn6rt3vyd8fjc5gpse2ua".to_owned();
        (Authority::new().expect("an authority"), [Canary { token, ..canary }])
    });
    let searcher = Searcher::new(canaries);
    if let Some(question) = Question::parse(bytes) {
        question.answer(Ipv4Addr::LOCALHOST);
        searcher.redact(&question.name);
    }
    let _ = connection::shake_hands(&mut Peer(bytes), "host.example", authority);
    let heard = connection::listen(&mut Peer(bytes), &AtomicIsize::new(isize::MAX));
    sink::sent(String::new(), 80, &heard.bytes, heard.unread, &searcher);
}
