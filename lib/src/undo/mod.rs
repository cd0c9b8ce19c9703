//! Undo: keep what a call would destroy, and give it back.
//!
//! Before a call, [`Plan`] turns its reading into paths and [`Shelf::keep`] copies them. Afterwards
//! [`Shelf::settle`] drops what did not change. [`Reversal`] puts the rest back, and keeps what it replaces.

mod bounds;
mod change;
mod database;
mod git;
mod guesses;
mod held;
mod keep;
pub mod news;
mod node;
mod plan;
mod restore;
mod reversal;
mod sequels;
mod settings;
mod settle;
mod shelf;
mod targets;
mod words;

pub use self::bounds::Usage;
pub use self::change::{Change, ChangeId, Entry, FileChange, Kept, Origin, Source, WhyNot};
pub use self::git::Pointer;
pub use self::held::{Held, HeldCall};
pub use self::keep::Need;
pub use self::node::{Disk, Node, NodeKind};
pub use self::plan::Plan;
pub use self::reversal::{Choice, Mend, Refusal, Reversal};
pub use self::settings::Settings;
pub use self::shelf::Shelf;
pub use self::targets::{Targets, is_in_background};
