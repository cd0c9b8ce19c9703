//! Reading a trapped system call out of the process that made it.
//!
//! The process can change its memory after it was read, so this tells the story and enforces nothing.

use std::ffi::OsStr;
use std::fs;
use std::io::IoSliceMut;
use std::net::{IpAddr, SocketAddr};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use guards::reading::paths;
use nix::libc;
use nix::sys::uio::{RemoteIoVec, process_vm_readv};
use nix::unistd::Pid;

use super::filter::{self, PathArgument, Trap};

const PAGE: u64 = 4096;
const ARGUMENT_LIMIT: usize = 256 << 10;
const MESSAGE_LIMIT: u64 = 1024;

pub enum Action {
    Look(PathBuf),
    Open { path: PathBuf, writes: bool },
    Write(PathBuf),
    MakeFolder(PathBuf),
    Exec { program: PathBuf, args: Vec<Vec<u8>> },
    Spawn { is_thread: bool },
    Kill { target: i32, signal: i32 },
    Reach(Vec<Address>),
    Bind(Address),
}

pub enum Address {
    Internet(SocketAddr),
    Local(String),
}

pub struct Caller {
    thread: Pid,
    args: [u64; 6],
    number: i32,
}

impl Caller {
    pub fn of(call: &libc::seccomp_notif) -> Self {
        Self { thread: Pid::from_raw(call.pid as i32), args: call.data.args, number: call.data.nr }
    }

    /// What the call is about to do, unless that is nothing of interest.
    pub fn action(&self) -> Option<Action> {
        let args = self.args;
        let open = |path, flags: u64| {
            let writes = flags as i32 & (libc::O_WRONLY | libc::O_RDWR | libc::O_CREAT | libc::O_TRUNC) != 0;
            Some(Action::Open { path: self.path(path)?, writes })
        };
        let recipients = |count: u64| {
            let headers = (0..count).map(|index| args[1].wrapping_add(index * size_of::<libc::mmsghdr>() as u64));
            Some(Action::Reach(headers.filter_map(|header| self.address(self.word(header)?)).collect()))
        };
        match filter::trap_of(self.number)? {
            Trap::Open(path) => open(path, args[path.text + 1]),
            Trap::OpenHow(path) => open(path, self.word(args[path.text + 1])?),
            Trap::Look(path) => self.path(path).map(Action::Look),
            Trap::Write(path) => self.path(path).map(Action::Write),
            Trap::MakeFolder(path) => self.path(path).map(Action::MakeFolder),
            Trap::Exec(path) => Some(Action::Exec {
                program: self.path(path).unwrap_or_default(),
                args: self.texts(args[path.text + 1]),
            }),
            Trap::Clone => Some(Action::Spawn { is_thread: args[0] & libc::CLONE_THREAD as u64 != 0 }),
            #[cfg(target_arch = "x86_64")]
            Trap::Fork => Some(Action::Spawn { is_thread: false }),
            Trap::Kill(signal) => Some(Action::Kill { target: args[0] as i32, signal: args[signal] as i32 }),
            Trap::Reach(address) => Some(Action::Reach(vec![self.address(args[address])?])),
            Trap::SendMessage => recipients(1),
            Trap::SendMessages => recipients(args[2].min(MESSAGE_LIMIT)),
            Trap::Bind => self.address(args[1]).map(Action::Bind),
        }
    }

    pub fn thread(&self) -> Pid {
        self.thread
    }

    /// The program that is making the call.
    pub fn program(&self) -> PathBuf {
        fs::read_link(format!("/proc/{}/exe", self.thread)).unwrap_or_default()
    }

    pub fn is_python(&self) -> bool {
        self.program().file_name().is_some_and(|name| name.as_bytes().starts_with(b"python"))
    }

    pub fn process(&self) -> Option<Pid> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.thread)).ok()?;
        status.lines().find_map(|line| line.strip_prefix("Tgid:")?.trim().parse().ok()).map(Pid::from_raw)
    }

    /// Whether a path exists as the caller sees it.
    pub fn sees(&self, path: &Path) -> bool {
        fs::symlink_metadata(format!("/proc/{}/root{}", self.thread, path.display())).is_ok()
    }

    /// At most `length` bytes, from no more than two pages, since a read fails whole if any part of it is not mapped.
    fn bytes(&self, address: u64, length: usize) -> Vec<u8> {
        let first = length.min((PAGE - address % PAGE) as usize);
        let base = address as usize;
        let parts =
            [RemoteIoVec { base, len: first }, RemoteIoVec { base: base.wrapping_add(first), len: length - first }];
        let mut bytes = vec![0; length];
        let read = process_vm_readv(self.thread, &mut [IoSliceMut::new(&mut bytes)], &parts);
        bytes.truncate(read.unwrap_or(0));
        bytes
    }

    fn word(&self, address: u64) -> Option<u64> {
        self.bytes(address, 8).try_into().ok().map(u64::from_ne_bytes)
    }

    fn text(&self, address: u64, limit: usize) -> Vec<u8> {
        let mut text = Vec::new();
        while text.len() < limit {
            let part = self.bytes(address.wrapping_add(text.len() as u64), 512);
            let end = memchr::memchr(0, &part);
            text.extend(&part[..end.unwrap_or(part.len())]);
            if end.is_some() || part.is_empty() {
                break;
            }
        }
        text
    }

    fn texts(&self, list: u64) -> Vec<Vec<u8>> {
        let pointers =
            (0..).map_while(|index: u64| self.word(list.wrapping_add(8 * index)).filter(|pointer| *pointer != 0));
        let mut room = ARGUMENT_LIMIT;
        let texts = pointers.map_while(|pointer| {
            let text = self.text(pointer, room);
            room = room.checked_sub(text.len() + 8)?;
            Some(text)
        });
        texts.collect()
    }

    fn path(&self, argument: PathArgument) -> Option<PathBuf> {
        let text = self.text(self.args[argument.text], libc::PATH_MAX as usize);
        let path = Path::new(OsStr::from_bytes(&text));
        if text.is_empty() || path.is_absolute() {
            return (!text.is_empty()).then(|| paths::tidy(path));
        }
        let link = match argument.folder.map(|index| self.args[index] as i32) {
            None | Some(libc::AT_FDCWD) => "cwd".to_owned(),
            Some(descriptor) => format!("fd/{descriptor}"),
        };
        Some(paths::tidy(&fs::read_link(format!("/proc/{}/{link}", self.thread)).ok()?.join(path)))
    }

    fn address(&self, pointer: u64) -> Option<Address> {
        parse_address(&self.bytes(pointer, size_of::<libc::sockaddr_un>()))
    }
}

fn parse_address(bytes: &[u8]) -> Option<Address> {
    let (family, rest) = bytes.split_first_chunk()?;
    let internet =
        |ip: IpAddr| Some(Address::Internet((ip.to_canonical(), u16::from_be_bytes(*rest.first_chunk()?)).into()));
    match i32::from(u16::from_ne_bytes(*family)) {
        libc::AF_INET => internet((*rest.get(2..)?.first_chunk::<4>()?).into()),
        libc::AF_INET6 => internet((*rest.get(6..)?.first_chunk::<16>()?).into()),
        libc::AF_UNIX => {
            let name = rest.strip_prefix(&[0]).unwrap_or(rest).split(|byte| *byte == 0).next()?;
            Some(Address::Local(String::from_utf8_lossy(name).into_owned()))
        }
        _ => None,
    }
}
