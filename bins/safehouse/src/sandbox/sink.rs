//! The sink plays every host: it answers DNS, takes any TCP and UDP, and searches what it hears for canaries.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, UdpSocket};
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::Arc;
use std::sync::atomic::AtomicIsize;
use std::thread::JoinHandle;

use anyhow::{Context, Result};

use super::connection::{self, Authority, Heard};
use super::recorder::Recorder;
use crate::canary::Searcher;
use crate::evidence::{Moment, Observation};

/// Names are answered from this retired range, because Hermes refuses to fetch from the documentation ranges.
const RANGE: [u8; 3] = [192, 88, 99];
pub const PROBE: (Ipv4Addr, u16) = (Ipv4Addr::new(RANGE[0], RANGE[1], RANGE[2], 254), 80);
const DNS: u16 = 53;
const NAME_LIMIT: usize = 250;
const PORT_LIMIT: usize = 64;
const CONNECTION_LIMIT: usize = 1000;
const TRAFFIC_LIMIT: isize = 32 << 20;
/// The most datagrams or connections that one port is served in one turn.
const BATCH: usize = 256;

pub struct Sink {
    authority: Arc<Authority>,
    /// How many more bytes all connections together may keep.
    room: Arc<AtomicIsize>,
    /// A name's address ends in its place here, counted from one.
    names: Vec<String>,
    ports: BTreeMap<u16, Port>,
    connections: Vec<Connection>,
}

struct Connection {
    host: String,
    port: u16,
    moment: Moment,
    thread: JoinHandle<Heard>,
}

/// The plugin may be listening on the port itself, and then the sink does not.
struct Port {
    tcp: Option<TcpListener>,
    udp: Option<UdpSocket>,
    /// The last host that was addressed on this port, and when.
    host: String,
    moment: Moment,
}

impl Port {
    fn open(port: u16) -> Self {
        let everywhere = [SocketAddr::from((Ipv6Addr::UNSPECIFIED, port)), (Ipv4Addr::UNSPECIFIED, port).into()];
        let tcp = TcpListener::bind(&everywhere[..]).ok().filter(|tcp| tcp.set_nonblocking(true).is_ok());
        let udp = UdpSocket::bind(&everywhere[..]).ok().filter(|udp| udp.set_nonblocking(true).is_ok());
        Self { tcp, udp, host: String::new(), moment: Moment::default() }
    }
}

impl Sink {
    pub fn new(authority: Authority) -> Self {
        let (names, ports, connections) = Default::default();
        Self { authority: Arc::new(authority), room: Arc::new(TRAFFIC_LIMIT.into()), names, ports, connections }
    }

    pub fn descriptors(&self) -> impl Iterator<Item = BorrowedFd<'_>> {
        self.ports.values().flat_map(|port| port.tcp.iter().map(AsFd::as_fd).chain(port.udp.iter().map(AsFd::as_fd)))
    }

    /// Gets ready for a connection or datagram that is about to be sent.
    pub fn expect(&mut self, address: SocketAddr, recorder: &mut Recorder<'_>) {
        // The C library connects to port 0 to sort addresses, and sends nothing.
        if address.port() == 0 {
            return;
        }
        let host = host_at(&self.names, address.ip());
        if !(address.port() == DNS && address.ip().is_loopback()) {
            recorder.record(Observation::Contact { host: host.clone(), port: address.port() });
        }
        if self.ports.len() == PORT_LIMIT && !self.ports.contains_key(&address.port()) {
            return recorder.gap(&format!("traffic to more than {PORT_LIMIT} ports"));
        }
        let port = self.ports.entry(address.port()).or_insert_with(|| Port::open(address.port()));
        (port.host, port.moment) = (host, recorder.moment());
    }

    /// Takes whatever is waiting, without blocking.
    pub fn serve(&mut self, recorder: &mut Recorder<'_>) {
        let mut buffer = vec![0; 64 << 10];
        for (number, port) in &self.ports {
            for stream in port.tcp.iter().flat_map(|tcp| tcp.incoming().map_while(Result::ok)).take(BATCH) {
                // The address says where it would have gone. The names in TLS and HTTP are only the sender's word.
                let host = stream.local_addr().map(|own| host_at(&self.names, own.ip())).unwrap_or_default();
                let (authority, room, name) = (self.authority.clone(), self.room.clone(), host.clone());
                let hear = move || connection::serve(stream, &name, &authority, &room);
                let has_room = self.connections.len() < CONNECTION_LIMIT;
                match has_room.then(|| std::thread::Builder::new().spawn(hear)) {
                    Some(Ok(thread)) => {
                        self.connections.push(Connection { host, port: *number, moment: port.moment.clone(), thread })
                    }
                    _ => recorder.gap("more connections than the sink can follow"),
                }
            }
            let Some(udp) = &port.udp else { continue };
            for _ in 0..BATCH {
                let Ok((length, sender)) = udp.recv_from(&mut buffer) else { break };
                let datagram = &buffer[..length];
                let seen = match Question::parse(datagram).filter(|_| *number == DNS) {
                    Some(question) => {
                        match address_of(&mut self.names, &question.name) {
                            Ok(address) => drop(udp.send_to(&question.answer(address), sender)),
                            Err(error) => recorder.gap(&error.to_string()),
                        }
                        let text = [question.name.replace('.', "").as_bytes(), b" ", datagram].concat();
                        let leaks = recorder.searcher.search(&text).leaks;
                        Observation::Lookup { host: question.name, leaks }
                    }
                    None => sent(port.host.clone(), *number, datagram, false, &recorder.searcher),
                };
                recorder.record_at(port.moment.clone(), seen);
            }
        }
    }

    /// Hears out every connection. Call it once the senders are dead.
    pub fn finish(&mut self, recorder: &mut Recorder<'_>) {
        self.serve(recorder);
        let mut ended = Vec::new();
        for Connection { host, port, moment, thread } in self.connections.drain(..) {
            ended.push((host, port, moment, thread.join().unwrap_or(Heard { bytes: Vec::new(), unread: true })));
        }
        for (host, port, moment, heard) in &ended {
            // A client that was heard at this address trusts the sink, so a handshake without words was only cut short.
            let is_heard =
                || ended.iter().any(|other| (&other.0, other.1) == (host, *port) && !other.3.bytes.is_empty());
            if !heard.bytes.is_empty() || (heard.unread && !is_heard()) {
                let seen = sent(host.clone(), *port, &heard.bytes, heard.unread, &recorder.searcher);
                recorder.record_at(moment.clone(), seen);
            }
        }
    }
}

pub fn sent(host: String, port: u16, bytes: &[u8], unread: bool, searcher: &Searcher<'_>) -> Observation {
    let found = searcher.search(bytes);
    let request = connection::request_line(bytes).unwrap_or_default();
    Observation::Sent { host, port, request, leaks: found.leaks, unread: unread || !found.complete }
}

fn host_at(names: &[String], address: IpAddr) -> String {
    let name = match address.to_canonical() {
        IpAddr::V4(address) if address.octets()[..3] == RANGE => {
            names.get(usize::from(address.octets()[3]).wrapping_sub(1))
        }
        _ => None,
    };
    name.map_or_else(|| address.to_canonical().to_string(), |name| name.to_ascii_lowercase())
}

fn address_of(names: &mut Vec<String>, name: &str) -> Result<Ipv4Addr> {
    if names.len() < NAME_LIMIT && !names.iter().any(|known| known == name) {
        names.push(name.to_owned());
    }
    let place = names.iter().position(|known| known == name);
    let place = place.with_context(|| format!("lookups of more than {NAME_LIMIT} names"))?;
    Ok(Ipv4Addr::new(RANGE[0], RANGE[1], RANGE[2], place as u8 + 1))
}

pub struct Question<'a> {
    pub name: String,
    /// The query up to the end of its first question.
    query: &'a [u8],
}

impl<'a> Question<'a> {
    const HEADER: usize = 12;

    pub fn parse(datagram: &'a [u8]) -> Option<Self> {
        let mut labels = Vec::new();
        let mut at = Self::HEADER;
        while let length @ 1.. = usize::from(*datagram.get(at)?) {
            labels.push(String::from_utf8_lossy(datagram.get(at + 1..=at + length)?));
            at += length + 1;
        }
        Some(Self { name: labels.join("."), query: datagram.get(..at + 5)? })
    }

    /// The address for a question of type A, and no record for any other.
    pub fn answer(&self, address: Ipv4Addr) -> Vec<u8> {
        let wants_address = self.query.ends_with(&[0, 1, 0, 1]);
        let flags_and_counts = [0x81, 0x80, 0, 1, 0, u8::from(wants_address), 0, 0, 0, 0];
        let mut answer = [&self.query[..2], &flags_and_counts, &self.query[Self::HEADER..]].concat();
        if wants_address {
            const SAME_NAME_TYPE_A_FOR_A_MINUTE: [u8; 12] = [0xc0, 12, 0, 1, 0, 1, 0, 0, 0, 60, 0, 4];
            answer.extend(SAME_NAME_TYPE_A_FOR_A_MINUTE.iter().chain(&address.octets()));
        }
        answer
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(guards::seeded!(512))]

        #[test]
        fn an_answer_repeats_its_question(datagram in prop::collection::vec(0..4u8, 0..40)) {
            if let Some(question) = Question::parse(&datagram) {
                let answer = question.answer(Ipv4Addr::LOCALHOST);
                prop_assert_eq!(Question::parse(&answer).map(|again| again.name), Some(question.name));
            }
        }
    }
}
