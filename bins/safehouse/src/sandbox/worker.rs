//! The two processes inside the sandbox: init, and the worker up to the moment it becomes Python.

use std::io::{PipeReader, PipeWriter};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc;

use anyhow::{Context, Result, anyhow, bail};
use nix::sched::CloneFlags;
use nix::sys::prctl;
use nix::sys::signal::{Signal, kill};
use nix::sys::socket::{AddressFamily, SockFlag, SockType, socketpair};
use nix::sys::wait::{wait, waitpid};
use nix::unistd::{Gid, Pid, Uid, getuid, setgroups, setresgid, setresuid, setsid};

use super::smoke::{self, Outside};
use super::{filter, jail, limits, system};
use crate::trial::plan::{Plan, USER_ID};

const NAMESPACES: CloneFlags = CloneFlags::CLONE_NEWNS
    .union(CloneFlags::CLONE_NEWPID)
    .union(CloneFlags::CLONE_NEWIPC)
    .union(CloneFlags::CLONE_NEWUTS)
    .union(CloneFlags::CLONE_NEWCGROUP);

/// The supervisor's hold on a running sandbox.
pub struct Sandbox {
    init: Option<Pid>,
    pub proved: Vec<String>,
    /// Hears of trapped system calls, and hangs up when the last process has gone.
    pub listener: OwnedFd,
    /// The runner's messages.
    pub channel: UnixStream,
    /// Whatever the plugin prints.
    pub output: PipeReader,
    /// The sandbox's `/proc`, then its writable folders.
    folders: Vec<OwnedFd>,
}

/// The worker's ends of its connections to the supervisor.
struct Lines {
    setup: OwnedFd,
    channel: UnixStream,
    output: PipeWriter,
}

impl Sandbox {
    pub fn start(plan: &Plan, outside: &Outside, authority: &str) -> Result<Self> {
        let (setup, their_setup) = socketpair(AddressFamily::Unix, SockType::SeqPacket, None, SockFlag::SOCK_CLOEXEC)?;
        let (channel, their_channel) = UnixStream::pair()?;
        let (output, their_output) = std::io::pipe()?;
        let lines = Lines { setup: their_setup, channel: their_channel, output: their_output };
        let init = system::fork_into(NAMESPACES, || lines.report(init(plan, outside, authority, &lines)))
            .context("cannot create the namespaces")?;
        drop(lines);
        let (message, mut folders) = system::receive_descriptors(&setup)?;
        let Some(listener) = folders.pop() else { bail!("{}", String::from_utf8_lossy(&message)) };
        system::prefer_direct_wakeups(&listener);
        Ok(Self { init: Some(init), proved: serde_json::from_slice(&message)?, listener, channel, output, folders })
    }

    pub fn proc(&self) -> PathBuf {
        jail::path_of(&self.folders[0])
    }

    /// The ways from here into the folders of [`jail::writable`].
    pub fn writable(&self) -> Vec<PathBuf> {
        self.folders[1..].iter().map(jail::path_of).collect()
    }

    /// Kills every process in the sandbox, and waits until they have gone.
    pub fn end(&mut self) {
        if let Some(init) = self.init.take() {
            let _ = kill(init, Signal::SIGKILL);
            let _ = waitpid(init, None);
        }
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        self.end();
    }
}

impl Lines {
    /// Before the hand-over the supervisor listens on one line, and after it on the other.
    fn report(&self, outcome: Result<()>) {
        if let Err(error) = outcome {
            for line in [self.output.as_fd(), self.setup.as_fd()] {
                let _ = nix::unistd::write(line, format!("{error:#}").as_bytes());
            }
        }
    }
}

fn init(plan: &Plan, outside: &Outside, authority: &str, lines: &Lines) -> Result<()> {
    prctl::set_pdeathsig(Signal::SIGKILL)?;
    // If memory runs short before the supervisor notices, the kernel should pick from here.
    std::fs::write("/proc/self/oom_score_adj", "1000")?;
    prctl::set_dumpable(false)?;
    setsid()?;
    jail::enter(plan, authority)?;
    let worker = system::fork(|| lines.report(work(plan, outside, lines)))?;
    while wait()?.pid() != Some(worker) {}
    Ok(())
}

fn work(plan: &Plan, outside: &Outside, lines: &Lines) -> Result<()> {
    give_up_privileges().context("cannot give up privileges")?;
    let proved = serde_json::to_vec(&smoke::check(plan, outside)?)?;
    let folders = [Path::new("/proc")].into_iter().chain(jail::writable(plan));
    let mut descriptors = folders.map(jail::hold).collect::<Result<Vec<_>>>()?;
    // The filter traps `sendmsg`, so a thread that is not under it hands the listener over.
    std::thread::scope(|scope| -> Result<()> {
        let (sender, receiver) = mpsc::channel();
        let courier = scope.spawn(move || {
            descriptors.push(receiver.recv()?);
            anyhow::Ok(system::send_descriptors(&lines.setup, &proved, &descriptors)?)
        });
        sender.send(system::install_filter(&mut filter::program()).context("cannot install the seccomp filter")?)?;
        courier.join().map_err(|_| anyhow!("cannot hand over the seccomp listener"))?
    })?;
    smoke::make_noise(plan)?;
    system::close_others_on_exec()?;
    let mut command = Command::new(&plan.command[0]);
    command.args(&plan.command[1..]).env_clear().envs(&plan.environment);
    command.stdin(OwnedFd::from(lines.channel.try_clone()?));
    Err(command.stdout(lines.output.try_clone()?).stderr(lines.output.try_clone()?).exec())
        .with_context(|| format!("cannot start {}", plan.command[0]))
}

fn give_up_privileges() -> nix::Result<()> {
    setsid()?;
    if getuid().is_root() {
        let (user, group) = (Uid::from_raw(USER_ID), Gid::from_raw(USER_ID));
        setgroups(&[])?;
        setresgid(group, group, group)?;
        setresuid(user, user, user)?;
    }
    system::drop_capabilities()?;
    prctl::set_no_new_privs()?;
    // The supervisor reads the arguments of trapped calls from this process's memory.
    prctl::set_dumpable(true)?;
    limits::apply()
}
