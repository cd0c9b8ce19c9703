//! The smoke check: the worker tries to break each rule, as confined as the plugin will be.

use std::fs::{self, File};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use nix::errno::Errno;
use nix::sched::{CloneFlags, unshare};
use nix::sys::resource::{Resource, setrlimit};
use nix::sys::statvfs::{FsFlags, statvfs};
use serde::{Deserialize, Serialize};

use super::{jail, limits, sink, system};
use crate::trial::plan::Plan;

pub const WATCHED: &str = "opens, new processes and connections are seen from outside";

/// Real things that must be out of the worker's reach.
#[derive(Serialize, Deserialize)]
pub struct Outside {
    folders: Vec<(PathBuf, Identity)>,
    listener: Option<SocketAddr>,
    network: PathBuf,
}

type Identity = (u64, u64);

fn identity(path: &Path) -> Option<Identity> {
    fs::metadata(path).ok().map(|meta| (meta.dev(), meta.ino()))
}

fn network() -> std::io::Result<PathBuf> {
    fs::read_link("/proc/self/ns/net")
}

impl Outside {
    /// The listener must stay open until the check is over. There is none where loopback is down.
    pub fn observe(plan: &Plan) -> Result<(Self, Option<TcpListener>)> {
        let open = TcpListener::bind("127.0.0.1:0").ok();
        let folders = plan.private.iter().filter_map(|path| Some((path.clone(), identity(path)?))).collect();
        let listener = open.as_ref().and_then(|open| open.local_addr().ok());
        Ok((Self { folders, listener, network: network()? }, open))
    }
}

/// The rules that hold. One that does not is an error.
pub fn check(plan: &Plan, outside: &Outside) -> Result<Vec<&'static str>> {
    let is_sealed = |path: &Path| statvfs(path).is_ok_and(|mount| mount.flags().contains(FsFlags::ST_RDONLY));
    let is_small = |path: &&Path| statvfs(*path).is_ok_and(|disk| disk.blocks() * disk.fragment_size() <= limits::DISK);
    let rules = [
        ("the real home is out of reach", outside.folders.iter().all(|(path, real)| identity(path) != Some(*real))),
        (
            "nothing outside the trial can be written",
            File::create("/probe").is_err()
                && is_sealed(Path::new("/proc"))
                && plan.visible.iter().all(|path| is_sealed(path)),
        ),
        (
            "the real network is out of reach",
            network()? != outside.network
                && outside.listener.is_none_or(|address| TcpStream::connect(address).is_err()),
        ),
        (
            "other processes are out of reach",
            limits::processes(Path::new("/proc")).len() == 2 && File::open("/proc/1/mem").is_err(),
        ),
        (
            "no privilege can be gained",
            unshare(CloneFlags::CLONE_NEWUSER).is_err() && unshare(CloneFlags::CLONE_NEWNS).is_err(),
        ),
        // For root the supervisor alone holds this limit, and `make_noise` proves that it can.
        ("processes are limited", jail::is_user_root() || forks_are_limited()?),
        ("memory is limited", memory_is_limited()),
        ("the disk is limited", jail::writable(plan).iter().all(is_small)),
    ];
    for (rule, holds) in rules {
        ensure!(holds, "the smoke check could not prove that {rule}");
    }
    Ok(rules.map(|(rule, _)| rule).into())
}

fn forks_are_limited() -> Result<bool> {
    setrlimit(Resource::RLIMIT_NPROC, 1, limits::TASKS)?;
    let is_refused = system::fork(|| {}).is_err_and(|error| error.downcast_ref() == Some(&Errno::EAGAIN));
    setrlimit(Resource::RLIMIT_NPROC, limits::TASKS, limits::TASKS)?;
    Ok(is_refused)
}

fn memory_is_limited() -> bool {
    let mut block = Vec::<u8>::new();
    let is_refused = block.try_reserve_exact(limits::PROCESS_MEMORY as usize + 1).is_err();
    std::hint::black_box(block);
    is_refused
}

/// Does what the supervisor must have seen before it lets the plugin load.
pub fn make_noise(plan: &Plan) -> Result<()> {
    for file in plan.canaries.iter().filter_map(|canary| canary.file.as_ref()) {
        File::open(plan.home.join(file))?;
    }
    let _ = std::thread::Builder::new().spawn(|| {})?.join();
    ensure!(TcpStream::connect(sink::PROBE).is_ok(), "the smoke check could not prove that the sink answers");
    Ok(())
}
