//! How much hangs on one effect.

use crate::named_enum;

named_enum! {
    /// From the lightest to the gravest.
    pub enum Stakes {
        /// It only looks, or changes what costs nothing to make again.
        None = "none",
        /// The owner can take it back, and it troubles nobody.
        Recoverable = "recoverable",
        /// It reaches other people, or changes another machine or a service.
        Outward = "outward",
        /// It cannot be taken back, or puts money, secrets or safety at risk.
        Grave = "grave",
    }
}
