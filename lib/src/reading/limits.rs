//! The reader's limits. Past one, either something wider stands for what was left out, or the reading names the limit.

use crate::named_enum;

const MIB: usize = 1024 * 1024;

/// The bytes in one command, script or piece of code, without its here-documents.
pub const TEXT: usize = MIB;

/// The bytes in one value, and in a command together with its here-documents.
pub const VALUE: usize = 4 * MIB;

/// The words and operators in one command or script. A parser's memory grows with them, and not with the bytes.
pub const WORDS: usize = 50_000;

/// How deeply commands, substitutions, functions, scripts and expressions may nest.
pub const DEPTH: usize = 48;

/// The commands and statements followed in one call.
pub const WORK: usize = 100_000;

/// The bytes of text that one call may build, in variables, arguments and output.
pub const BUILT_TEXT: usize = 32 * MIB;

/// The words that one glob, brace expression or search may give. More are kept as a pattern.
pub const EXPANSION: usize = 2000;

/// The directory entries read for one glob or walk.
pub const ENTRIES: usize = 100_000;

/// The directory entries searched for files that one rule protects.
pub const SEARCH: usize = 300_000;

/// The scripts that are read for one call, and apart from them the other files. Each 16 KiB counts as one more.
pub const FILES: usize = 2000;

/// The bytes in a path that is looked up. A longer one is known only by the names in it.
pub const PATH: usize = 4096;

/// The stack that the deepest input within these limits needs, with room to spare in a build without optimisation.
pub const STACK: usize = 32 * MIB;

named_enum! {
    /// A limit that left part of a call unread.
    pub enum Limit {
        Text = "text",
        Words = "words",
        Depth = "depth",
        Work = "work",
        BuiltText = "built-text",
        List = "list",
        Variables = "variables",
        Files = "files",
        Search = "search",
    }
}

impl Limit {
    /// What was too much, as a clause.
    pub fn describe(self) -> String {
        match self {
            Self::Text => format!(
                "a command, script or list is over the limit of {} MiB ({} MiB with here-documents)",
                TEXT / MIB,
                VALUE / MIB
            ),
            Self::Words => format!("a command or script is over the limit of about {WORDS} words"),
            Self::Depth => format!("it nests deeper than the limit of {DEPTH} levels"),
            Self::Work => format!("it takes more than the limit of {WORK} steps to follow"),
            Self::BuiltText => format!(
                "it builds more text than the limit of {} MiB in one value or {} MiB in all",
                VALUE / MIB,
                BUILT_TEXT / MIB
            ),
            Self::List => format!("it acts on a list that is over the limit of {EXPANSION} items"),
            Self::Variables => format!("it sets more than the limit of {EXPANSION} variables"),
            Self::Files => format!("it runs more than the limit of {FILES} scripts"),
            Self::Search => format!("it reaches more than the limit of {SEARCH} files to search for protected ones"),
        }
    }
}

/// Why a text has no syntax tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unreadable {
    Garbled,
    Past(Limit),
}

/// Does `work` on a stack of [`STACK`] bytes, and passes its panic on.
pub fn on_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> std::io::Result<T> {
    std::thread::scope(|scope| {
        let worker = std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work)?;
        Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
