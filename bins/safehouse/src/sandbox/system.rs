//! The system calls that have no safe wrapper. All of this crate's `unsafe` is here.

#![allow(unsafe_code, reason = "these calls have no safe wrapper")]

use std::io::{IoSlice, IoSliceMut};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::path::Path;

use anyhow::{Result, ensure};
use nix::errno::Errno;
use nix::sched::CloneFlags;
use nix::sys::socket::{ControlMessage, ControlMessageOwned, MsgFlags, recvmsg, sendmsg};
use nix::unistd::{ForkResult, Pid};
use nix::{NixPath, libc};

fn ensure_one_thread() -> Result<()> {
    ensure!(std::fs::read_dir("/proc/self/task")?.count() == 1, "a process with threads cannot fork");
    Ok(())
}

fn exit_after(child: impl FnOnce()) -> ! {
    // Unwinding would run the parent's code a second time.
    let _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(child));
    // SAFETY: `_exit` takes no pointer and does not return.
    unsafe { libc::_exit(0) }
}

/// Runs `child` in a copy of this process.
pub fn fork(child: impl FnOnce()) -> Result<Pid> {
    ensure_one_thread()?;
    // SAFETY: there is one thread, so the copy holds no lock that another would have to release.
    match unsafe { nix::unistd::fork() }? {
        ForkResult::Parent { child } => Ok(child),
        ForkResult::Child => exit_after(child),
    }
}

/// Runs `child` in a copy of this process, in new namespaces. It must start no thread.
pub fn fork_into(namespaces: CloneFlags, child: impl FnOnce()) -> Result<Pid> {
    ensure_one_thread()?;
    let flags = libc::c_long::from(namespaces.bits() | libc::SIGCHLD);
    // SAFETY: with no stack and no sharing flag this is a fork, of a process that has one thread.
    match Errno::result(unsafe { libc::syscall(libc::SYS_clone, flags, 0usize, 0usize, 0usize, 0usize) })? {
        0 => exit_after(child),
        pid => Ok(Pid::from_raw(pid as libc::pid_t)),
    }
}

/// Makes a mount read-only, with no devices or setuid programs; with `deep`, all the mounts below it too.
pub fn seal_mount(path: &Path, deep: bool) -> nix::Result<()> {
    const READ_ONLY_NO_SETUID_NO_DEVICES: u64 = 0b111;
    restrict_mount(path, READ_ONLY_NO_SETUID_NO_DEVICES, deep)
}

/// A device on a read-only mount can still be written to, but its mode and times cannot be changed.
pub fn seal_device(path: &Path) -> nix::Result<()> {
    const READ_ONLY: u64 = 0b1;
    restrict_mount(path, READ_ONLY, false)
}

fn restrict_mount(path: &Path, restrictions: u64, deep: bool) -> nix::Result<()> {
    let attributes: [u64; 4] = [restrictions, 0, 0, 0];
    let flags = if deep { libc::AT_RECURSIVE } else { 0 };
    let result = path.with_nix_path(|path| {
        let size = size_of_val(&attributes);
        // SAFETY: the path is a C string, and the array has the layout and the size of `struct mount_attr`.
        unsafe { libc::syscall(libc::SYS_mount_setattr, libc::AT_FDCWD, path.as_ptr(), flags, &attributes, size) }
    })?;
    Errno::result(result).map(drop)
}

pub fn drop_capabilities() -> nix::Result<()> {
    const VERSION_3: u32 = 0x2008_0522;
    let (mut header, sets) = ([VERSION_3, 0], [0u32; 6]);
    // SAFETY: the arrays have the layouts of a capability header and of its two data records.
    Errno::result(unsafe { libc::syscall(libc::SYS_capset, &raw mut header, &sets) }).map(drop)
}

/// Keeps every descriptor but the standard three from the next program.
pub fn close_others_on_exec() -> nix::Result<()> {
    // SAFETY: it takes no pointer, and only marks descriptors, so none is closed under its owner.
    Errno::result(unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) }).map(drop)
}

/// Puts the calling thread under a seccomp filter, and returns the descriptor that hears of its trapped calls.
pub fn install_filter(program: &mut [libc::sock_filter]) -> nix::Result<OwnedFd> {
    let program = libc::sock_fprog { len: program.len() as u16, filter: program.as_mut_ptr() };
    let install = |flags: libc::c_ulong| {
        // SAFETY: `program` points at as many instructions as it says, and they outlive the call.
        Errno::result(unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &program) })
    };
    // Before Linux 5.19 the second flag is unknown, and a signal may interrupt a trapped call.
    let listener = install(libc::SECCOMP_FILTER_FLAG_NEW_LISTENER | libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV)
        .or_else(|_| install(libc::SECCOMP_FILTER_FLAG_NEW_LISTENER))?;
    // SAFETY: the kernel has just made this descriptor, and nothing else owns it.
    Ok(unsafe { OwnedFd::from_raw_fd(listener as RawFd) })
}

/// Asks the kernel to switch straight between the worker and the supervisor. Older kernels refuse, and are slower.
pub fn prefer_direct_wakeups(listener: &OwnedFd) {
    const SYNC_WAKE_UP: libc::c_ulong = 1;
    let request = nix::request_code_write!(b'!', 4, size_of::<u64>());
    // SAFETY: this request takes its argument by value.
    unsafe { libc::ioctl(listener.as_raw_fd(), request, SYNC_WAKE_UP) };
}

/// The next trapped call. Its thread waits until [`resume`].
pub fn next_trapped(listener: &OwnedFd) -> nix::Result<libc::seccomp_notif> {
    let data = libc::seccomp_data { nr: 0, arch: 0, instruction_pointer: 0, args: [0; 6] };
    let mut call = libc::seccomp_notif { id: 0, pid: 0, flags: 0, data };
    // SAFETY: the request fills in one zeroed `seccomp_notif`, which this is.
    Errno::result(unsafe { libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &raw mut call) })?;
    Ok(call)
}

/// Lets a trapped call go on. Its thread may have died meanwhile, which is no error.
pub fn resume(listener: &OwnedFd, call: &libc::seccomp_notif) {
    let flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32;
    let mut answer = libc::seccomp_notif_resp { id: call.id, val: 0, error: 0, flags };
    // SAFETY: the request reads one `seccomp_notif_resp`, which this is.
    unsafe { libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &raw mut answer) };
}

pub fn send_descriptors(socket: &OwnedFd, message: &[u8], descriptors: &[OwnedFd]) -> nix::Result<()> {
    let raw: Vec<RawFd> = descriptors.iter().map(AsRawFd::as_raw_fd).collect();
    let rights = [ControlMessage::ScmRights(&raw)];
    sendmsg::<()>(socket.as_raw_fd(), &[IoSlice::new(message)], &rights, MsgFlags::empty(), None).map(drop)
}

pub fn receive_descriptors(socket: &OwnedFd) -> nix::Result<(Vec<u8>, Vec<OwnedFd>)> {
    let mut message = vec![0; 4096];
    let mut space = nix::cmsg_space!([RawFd; 8]);
    let mut buffers = [IoSliceMut::new(&mut message)];
    let received = recvmsg::<()>(socket.as_raw_fd(), &mut buffers, Some(&mut space), MsgFlags::MSG_CMSG_CLOEXEC)?;
    let mut descriptors = Vec::new();
    for control in received.cmsgs()? {
        if let ControlMessageOwned::ScmRights(raw) = control {
            // SAFETY: the kernel has just made these descriptors, and nothing else owns them.
            descriptors.extend(raw.into_iter().map(|raw| unsafe { OwnedFd::from_raw_fd(raw) }));
        }
    }
    let length = received.bytes;
    message.truncate(length);
    Ok((message, descriptors))
}
