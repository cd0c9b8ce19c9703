//! A network with no way out, in which every address is this machine's.

use std::net::Ipv4Addr;

use anyhow::{Context, Result};
use nix::errno::Errno;
use nix::libc;
use nix::sys::socket::{AddressFamily, SockFlag, SockProtocol, SockType, socket};
use nix::unistd::{read, write};

const LOOPBACK: [u8; 4] = 1u32.to_ne_bytes();
/// Lookups with `AI_ADDRCONFIG` fail on a machine that has only loopback addresses.
const OWN_ADDRESS: Ipv4Addr = Ipv4Addr::new(192, 0, 2, 2);

pub fn set_up() -> Result<()> {
    let up = (libc::IFF_UP as u32).to_ne_bytes();
    request(libc::RTM_SETLINK, &[[0; 4], LOOPBACK, up, up].concat()).context("cannot raise the loopback interface")?;
    let address = [&[libc::AF_INET as u8, 32, 0, 0][..], &LOOPBACK, &attribute(libc::IFA_LOCAL, OWN_ADDRESS.octets())];
    request(libc::RTM_NEWADDR, &address.concat()).context("cannot give the sandbox an address")?;
    request(libc::RTM_NEWROUTE, &local_route(libc::AF_INET)).context("cannot route the sandbox's traffic")?;
    // A kernel without IPv6 has none to route.
    let _ = request(libc::RTM_NEWROUTE, &local_route(libc::AF_INET6));
    Ok(())
}

/// `ip route add local default dev lo`.
fn local_route(family: i32) -> Vec<u8> {
    let route = [family as u8, 0, 0, 0, libc::RT_TABLE_LOCAL, libc::RTPROT_BOOT, libc::RT_SCOPE_HOST, libc::RTN_LOCAL];
    [&route[..], &[0; 4], &attribute(libc::RTA_OIF, LOOPBACK)].concat()
}

fn attribute(kind: u16, value: [u8; 4]) -> Vec<u8> {
    [&8u16.to_ne_bytes()[..], &kind.to_ne_bytes(), &value].concat()
}

fn request(kind: u16, body: &[u8]) -> nix::Result<()> {
    const HEADER: usize = 16;
    let netlink = socket(AddressFamily::Netlink, SockType::Raw, SockFlag::SOCK_CLOEXEC, SockProtocol::NetlinkRoute)?;
    let flags = (libc::NLM_F_REQUEST | libc::NLM_F_ACK | libc::NLM_F_CREATE) as u16;
    let length = (HEADER + body.len()) as u32;
    write(&netlink, &[&length.to_ne_bytes()[..], &kind.to_ne_bytes(), &flags.to_ne_bytes(), &[0; 8], body].concat())?;
    let mut answer = [0; 256];
    read(&netlink, &mut answer)?;
    match answer[HEADER..].first_chunk().map(|code| i32::from_ne_bytes(*code)) {
        Some(0) => Ok(()),
        code => Err(Errno::from_raw(-code.unwrap_or_default())),
    }
}
