//! `standing`, driven as an owner and as Hermes would.
