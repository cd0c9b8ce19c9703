//! No command may give the impression that a guard is in force while it is paused, or where Hermes never starts it.

use super::Invocation;
use super::output::{say, show_path};
use crate::hook::pause;
use crate::host::hermes::installation::is_set_up;
use crate::model::Program;
use crate::setup::doctor;

/// The subcommands, of any guard, that say what is enforced. So does each bare command.
pub(super) const OVERVIEWS: &[&str] = &["list", "status", "overview", "report", "check", "why", "preview"];

impl Invocation {
    pub fn warn_if_not_set_up(&self) {
        let Program::Guard(guard) = self.program() else { return };
        if !self.json && !self.caller.is_slash() && !is_set_up(guard, &self.profile) {
            let (home, command) = (show_path(self.profile.home()), self.spell("setup"));
            say(&format!("{guard} is not set up in {home}, so it stops nothing there. Run `{command}`."));
        }
        if let Some(check) = doctor::hookless_runtime(&self.profile).filter(|_| !self.json) {
            say(&format!("{} is not in force. {}. {}", guard, check.detail, check.fix.unwrap_or_default()));
        }
    }

    pub(super) fn warn_if_idle(&self) {
        let Program::Guard(guard) = self.program() else { return };
        if let Some(until) = pause::until(&self.profile, guard, self.now).filter(|_| !self.json) {
            let end = self.spell("pause --off");
            say(&format!("\n{guard} is paused, and stops nothing until {until}. `{end}` ends that early."));
        }
        self.warn_if_not_set_up();
    }
}
