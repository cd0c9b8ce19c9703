//! The hook path: an event comes in, the guards decide, one directive goes out.

pub(crate) mod bridge;
mod check;
mod clearance;
mod context;
pub(crate) mod drill;
mod extent;
pub mod failures;
mod forecast;
mod guard;
pub mod hindsight;
mod keeping;
mod learning;
mod lineup;
mod lost;
mod message;
mod observation;
mod own_gate;
pub(crate) mod panel;
pub mod pause;
pub mod protection;
pub mod queue;
mod recording;
mod ruling;
pub(crate) mod run;
mod standby;
mod unread;
pub(crate) mod vouching;

pub use self::check::{Check, CheckStatus};
pub use self::context::{Finished, Hook};
pub use self::forecast::Forecast;
pub use self::guard::{Alarm, CardComment, Description, Extras, Guard, ModelTool, SlashCommand, Unjudged};
pub use self::lineup::{Lineup, Member};
pub use self::observation::Observation;
pub use self::panel::judge;
pub use crate::model::{Abilities, Event, EventKind, Status, ToolCall, ToolResult, Turn};
pub use crate::reading::Call;
