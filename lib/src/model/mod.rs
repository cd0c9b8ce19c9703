//! What the layers above speak of: events, calls, reasons and directives. Nothing here does any I/O.

pub mod account;
mod act;
mod act_kind;
pub mod action;
mod allowance;
mod call;
pub mod chat;
mod event;
mod guards;
mod stakes;
mod verdict;

pub use self::account::Account;
pub use self::act::Act;
pub use self::act_kind::ActKind;
pub use self::action::Action;
pub use self::allowance::{Allowable, Allowance, Extent};
pub(crate) use self::call::Dialect;
pub use self::call::{CommandReport, Name, Report, Status, ToolCall, ToolOutput, ToolReport, ToolResult};
pub use self::event::{Abilities, Author, Event, EventKind, SessionKind, Turn};
pub use self::guards::{Access, GuardName, Moment, Program, Spec};
pub use self::stakes::Stakes;
pub use self::verdict::{AskMode, Decision, Directive, Fate, Objection, Reason, Retry, Ruling, Verdict};
