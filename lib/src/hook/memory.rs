//! Memory for a process that lives a few milliseconds, where page faults and system calls are most of the cost.

use std::io::Read;
use std::ops::Deref;

use memmap2::MmapMut;

use super::event::SIZE_LIMIT;

/// Longer events, which carry the whole conversation, are read into huge pages.
const SHORT: usize = 128 * 1024;

/// Spares the worker thread a heap of its own, which glibc would grow by one system call for each page.
pub(super) fn share_one_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code, reason = "glibc's allocator has no safe interface")]
    // SAFETY: it takes two integers, and is called before any other thread exists.
    unsafe {
        nix::libc::mallopt(nix::libc::M_ARENA_MAX, 1);
    }
}

/// The bytes of an event, up to one past the limit.
pub(super) enum Input {
    Short(Vec<u8>),
    Long(MmapMut, usize),
}

impl Deref for Input {
    type Target = [u8];
    fn deref(&self) -> &[u8] {
        match self {
            Self::Short(bytes) => bytes,
            Self::Long(pages, length) => &pages[..*length],
        }
    }
}

impl Input {
    /// `head` is what has been read already. A failed read leaves a cut event, which is refused as one.
    pub(super) fn read(mut head: Vec<u8>) -> Self {
        let mut stdin = std::io::stdin().lock().take(SIZE_LIMIT + 1);
        let _ = stdin.by_ref().take(SHORT as u64).read_to_end(&mut head);
        if head.len() < SHORT {
            return Self::Short(head);
        }
        // A multiple of the huge pages' size gets their alignment.
        let Ok(mut pages) = MmapMut::map_anon(SIZE_LIMIT as usize + (2 << 20)) else {
            let _ = stdin.read_to_end(&mut head);
            return Self::Short(head);
        };
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        let mut length = head.len();
        pages[..length].copy_from_slice(&head);
        loop {
            match stdin.read(&mut pages[length..]) {
                Err(error) if error.kind() == std::io::ErrorKind::Interrupted => {}
                Ok(0) | Err(_) => return Self::Long(pages, length),
                Ok(count) => length += count,
            }
        }
    }
}
