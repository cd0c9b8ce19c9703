//! The reader's limits. Past any of them the answer is "not understood", at once.

/// The bytes in one command, script or piece of code.
pub const TEXT: usize = 1024 * 1024;

/// How deeply commands, substitutions, functions, scripts and expressions may nest.
pub const DEPTH: usize = 48;

/// The commands and statements followed in one call, counting each turn of a loop.
pub const WORK: usize = 100_000;

/// The bytes of text that one call may build, in variables, arguments and output.
pub const BUILT_TEXT: usize = 32 * 1024 * 1024;

/// The words that one glob, brace expression or search may give. More are kept as a pattern.
pub const EXPANSION: usize = 2000;

/// The directory entries read for one call.
pub const ENTRIES: usize = 100_000;

/// The files whose text is read for one call. Each 16 KiB of a file counts as one more.
pub const FILES: usize = 2000;

/// The stack on which long input is parsed.
pub const STACK: usize = 256 * 1024 * 1024;

/// Does `work` on a stack of that size, and passes its panic on.
pub fn on_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> std::io::Result<T> {
    std::thread::scope(|scope| {
        let worker = std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work)?;
        Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// The bytes in a path that is looked up. A longer one is known only by the names in it.
pub const PATH: usize = 4096;
