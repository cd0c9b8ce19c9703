//! What the guards answer today, so that no answer changes unnoticed. The records lie beside this file.

mod calls;
mod effects;
mod events;
