//! What the system tells of other processes. One that is gone or hidden has no parent, arguments or environment.

#[cfg(any(target_os = "macos", test))]
mod argument_block;
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(not(target_os = "macos"), path = "procfs.rs")]
mod system;

pub use system::{arguments, can_see_ancestors, exists, start_time};

/// This process's ancestors, nearest first. The parent is always known.
pub fn ancestors() -> impl Iterator<Item = u32> {
    let parent = std::os::unix::process::parent_id();
    std::iter::successors(Some(parent), |pid| system::parent(*pid)).take_while(|pid| *pid > 0).take(64)
}

/// Whether a process was started with that variable in its environment.
pub fn has_variable(pid: u32, name: &str) -> bool {
    system::environment(pid).iter().any(|pair| pair.split('=').next() == Some(name))
}

fn words(bytes: &[u8]) -> Vec<String> {
    String::from_utf8_lossy(bytes).split('\0').map(str::to_owned).collect()
}
