//! The hook path: an event comes in, a guard decides, a directive goes out.

mod context;
mod event;
pub mod failures;
mod input;
pub mod pause;
pub mod protection;
mod ruling;
pub(crate) mod run;
mod unread;
mod verdict;

pub use self::context::{Call, Finished, Hook};
pub use self::event::{Event, EventKind, Status, ToolCall, ToolResult, Turn};
pub use self::input::read_event;
pub use self::ruling::judge;
pub use self::verdict::{AskMode, Decision, Directive, Fate, Reason, Ruling, Verdict};
