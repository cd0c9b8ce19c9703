//! What all the guards share.
