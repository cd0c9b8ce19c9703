//! A listing of what a guard enforces must not hide that it is paused.

use super::Invocation;
use crate::hook::pause;

impl Invocation {
    /// The listing, with a warning under it while the guard is paused.
    pub fn noting_pause(&self, listing: String) -> String {
        let Some(until) = pause::until(&self.profile, self.guard, self.now) else { return listing };
        let (guard, end) = (self.guard, self.spell("pause --off"));
        format!("{listing}\n\n{guard} is paused, and stops nothing until {until}. `{end}` ends that early.")
    }
}
