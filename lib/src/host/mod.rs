//! The agents that start the guards. Only this layer knows a host's wire format, tools, files and versions.

pub mod hermes;
