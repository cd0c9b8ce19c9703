//! What Continuum carries from one step of a hook to the next. Replays and previews drive it as the hook does.

use guards::hook::Hook;

use crate::core::Core;
use crate::pipeline::Judgement;

#[derive(Default)]
pub struct Continuum {
    core: Option<Core>,
    /// Of the call that is being judged, until its ruling is recorded.
    pub(crate) judgement: Judgement,
}

impl Continuum {
    /// A guard that works with this store and these settings, and not the profile's.
    pub fn with(core: Core) -> Self {
        Self { core: Some(core), ..Self::default() }
    }

    pub fn core(&mut self, hook: &Hook) -> &Core {
        let core = self.core.get_or_insert_with(|| Core::for_hook(hook));
        core.now = hook.now;
        core
    }
}
