//! Processes as Linux shows them in `/proc`.

use std::fs;
use std::path::Path;

use super::words;

pub fn can_see_ancestors() -> bool {
    Path::new("/proc/self").exists()
}

pub fn exists(pid: u32) -> bool {
    Path::new(&format!("/proc/{pid}")).exists()
}

pub fn parent(pid: u32) -> Option<u32> {
    const PARENT: usize = 1;
    stat_field(pid, PARENT)?.parse().ok()
}

/// Tells a process from an earlier one of the same number.
pub fn start_time(pid: u32) -> Option<String> {
    const START_TIME: usize = 19;
    stat_field(pid, START_TIME)
}

pub fn arguments(pid: u32) -> Vec<String> {
    words(&fs::read(format!("/proc/{pid}/cmdline")).unwrap_or_default())
}

pub fn environment(pid: u32) -> Vec<String> {
    words(&fs::read(format!("/proc/{pid}/environ")).unwrap_or_default())
}

/// A field of `/proc/PID/stat`, counted from the one after the program's name.
fn stat_field(pid: u32, index: usize) -> Option<String> {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    stat.rsplit_once(") ")?.1.split(' ').nth(index).map(str::to_owned)
}
