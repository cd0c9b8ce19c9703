//! `continuum`, driven as an owner and as Hermes would.

mod continuity;
