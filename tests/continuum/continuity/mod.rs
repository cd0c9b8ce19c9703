//! Memory, reality, evidence, charters and checkpoints.
