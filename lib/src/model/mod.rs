//! What the layers above speak of: events, calls, reasons and directives. Nothing here does any I/O.

mod act;
pub mod chat;
mod guards;
mod verdict;

pub use self::act::Act;
pub use self::guards::{Access, GuardName, Moment, Program, Spec};
pub use self::verdict::{AskMode, Decision, Directive, Fate, Objection, Reason, Retry, Ruling, Verdict};
