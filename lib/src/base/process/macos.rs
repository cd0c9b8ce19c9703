//! Processes as macOS shows them. It hides the environment of other users' processes, and may hide that of its own programs.
//!
//! The crates that wrap these two calls need Apple's SDK to build, and `sysinfo` would load IOKit into every hook.

#![allow(unsafe_code, reason = "neither the standard library nor nix wraps these system calls")]

use std::mem::MaybeUninit;
use std::ptr;

use nix::libc::{self, c_int};

use super::argument_block::ArgumentBlock;

pub fn can_see_ancestors() -> bool {
    !environment(std::os::unix::process::parent_id()).is_empty()
}

pub fn exists(pid: u32) -> bool {
    parent(pid).is_some()
}

pub fn parent(pid: u32) -> Option<u32> {
    // SAFETY: that is the structure of this flavour, which is also given for other users' processes.
    let info: libc::proc_bsdshortinfo = unsafe { information(pid, libc::PROC_PIDT_SHORTBSDINFO) }?;
    Some(info.pbsi_ppid)
}

/// Tells a process from an earlier one of the same number.
pub fn start_time(pid: u32) -> Option<String> {
    // SAFETY: that is the structure of this flavour.
    let info: libc::proc_bsdinfo = unsafe { information(pid, libc::PROC_PIDTBSDINFO) }?;
    Some(format!("{}.{:06}", info.pbi_start_tvsec, info.pbi_start_tvusec))
}

pub fn arguments(pid: u32) -> Vec<String> {
    argument_block(pid).unwrap_or_default().arguments
}

pub fn environment(pid: u32) -> Vec<String> {
    argument_block(pid).unwrap_or_default().environment
}

/// # Safety
///
/// `T` must be the C structure that the kernel fills in for `flavour`.
unsafe fn information<T>(pid: u32, flavour: c_int) -> Option<T> {
    let (pid, size) = (c_int::try_from(pid).ok()?, c_int::try_from(size_of::<T>()).ok()?);
    let mut info = MaybeUninit::<T>::zeroed();
    // SAFETY: the kernel writes at most `size` bytes, and the value is taken only if it wrote them all.
    unsafe { (libc::proc_pidinfo(pid, flavour, 0, info.as_mut_ptr().cast(), size) == size).then(|| info.assume_init()) }
}

fn argument_block(pid: u32) -> Option<ArgumentBlock> {
    // A buffer that is too small would silently get only the block's end.
    // SAFETY: `sysconf` takes no pointer.
    let mut size = usize::try_from(unsafe { libc::sysconf(libc::_SC_ARG_MAX) }).ok()?;
    let mut bytes = vec![0u8; size];
    let mut name = [libc::CTL_KERN, libc::KERN_PROCARGS2, c_int::try_from(pid).ok()?];
    // SAFETY: `name` has three parts, `bytes` has room for `size` bytes, and no new value is given.
    let status =
        unsafe { libc::sysctl(name.as_mut_ptr(), 3, bytes.as_mut_ptr().cast(), &mut size, ptr::null_mut(), 0) };
    ArgumentBlock::parse(bytes.get(..size).filter(|_| status == 0)?)
}
