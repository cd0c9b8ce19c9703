//! How much is at stake in an effect: what could not be taken back, and whom it would reach.

use crate::named_enum;

named_enum! {
    /// In rising order, so the gravest of several is their maximum.
    #[derive(Default)]
    pub enum Stakes {
        /// Nothing changes, or only what is made to be thrown away.
        #[default]
        None = "none",
        /// The owner can take it back, and it troubles nobody.
        Recoverable = "recoverable",
        /// It reaches other people or another machine.
        Outward = "outward",
        /// It cannot be taken back, or it costs money, secrets or access.
        Grave = "grave",
    }
}
