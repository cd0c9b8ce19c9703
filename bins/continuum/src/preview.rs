//! Moirai: what a call would touch, told without running it.

use anyhow::Result;
use guards::base::problem::problem;
use guards::base::text::{self, count, size};
use guards::cli::output::show_path;
use guards::hook::{Hook, ToolCall};
use guards::named_enum;
use guards::reading::{Effect, Place, Verb};
use guards::stakes::files::destroys;
use guards::stakes::survey::{Extent, Survey};
use serde::Serialize;
use serde_json::json;

use crate::core::Core;
use crate::scene::PolicyContext;
use crate::spine::{EventType, NewEvent};

/// The effects in a one-line preview.
const BRIEF: usize = 3;

named_enum! {
    pub enum Certainty {
        /// Local operations that were followed to the end.
        Verified = "VERIFIED",
        /// Some effects are remote, in a database, or only known at run time.
        Partial = "PARTIAL",
        /// What it does cannot be told.
        Unsupported = "UNSUPPORTED",
    }
}

#[derive(Debug, Serialize)]
pub struct Preview {
    pub level: Certainty,
    /// All of it on one line.
    pub summary: String,
    pub effects: Vec<Item>,
    /// The effects past `moirai_max_items`.
    pub omitted: usize,
    /// The steps that could not be followed.
    pub unknown: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Item {
    pub verb: Verb,
    pub target: String,
    pub description: String,
    #[serde(flatten)]
    pub extent: Option<Extent>,
}

impl Item {
    fn of(scene: &PolicyContext<'_>, effect: &Effect) -> Self {
        let is_counted = effect.verb.writes() || matches!(effect.place(), Some(Place::Exact(_)));
        let overwrites = destroys(effect) || effect.verb == Verb::Modify;
        let place = effect.place().filter(|_| is_counted && scene.world.is_live());
        let extent =
            place.map(|place| Survey::of(&scene.workplace, place).extent(overwrites, &|file| scene.is_own(file)));
        let mut description = text::excerpt(&effect.describe(scene.home()), 200);
        if let Some(extent) = extent.as_ref().filter(|extent| extent.files > 0) {
            let at_least = if extent.is_partial { "at least " } else { "" };
            let lost = match extent.unrestorable {
                0 => String::new(),
                lost => format!("; git could not restore {lost}"),
            };
            description +=
                &format!(" ({at_least}{}, {}{lost})", count(extent.files as usize, "file"), size(extent.bytes));
        }
        Self {
            verb: effect.verb,
            target: text::excerpt(&effect.target.describe(scene.home()), 400),
            description,
            extent,
        }
    }
}

impl Preview {
    /// Lists at most `limit` effects, the weightiest first.
    pub fn of(scene: &PolicyContext<'_>, limit: usize) -> Self {
        let mut effects: Vec<&Effect> = scene.call.reading.effects().collect();
        effects.sort_by_key(|effect| match effect.verb {
            Verb::Delete | Verb::Send | Verb::Spend | Verb::Persist => 0,
            _ if destroys(effect) => 0,
            Verb::Create | Verb::Modify | Verb::Run | Verb::Fetch => 1,
            Verb::Read | Verb::List => 2,
        });
        effects.dedup();
        let items: Vec<Item> = effects.iter().take(limit).map(|effect| Item::of(scene, effect)).collect();
        let doubts = scene.call.reading.steps.iter().filter_map(|step| Some((step, step.opaque.as_ref()?.doubt)));
        let unknown: Vec<String> = doubts
            .take(limit)
            .map(|(step, doubt)| format!("`{}`: {doubt}", text::excerpt(&step.program, 80)))
            .collect();
        let is_local = |effect: &&Effect| effect.place().is_some_and(|place| place.path().is_some());
        let is_counted = items.iter().filter_map(|item| item.extent.as_ref()).all(|extent| !extent.is_partial);
        let level = match unknown.is_empty() {
            false if effects.is_empty() => Certainty::Unsupported,
            true if is_counted && scene.world.is_live() && effects.iter().all(is_local) => Certainty::Verified,
            _ => Certainty::Partial,
        };
        let mut parts: Vec<String> = items.iter().take(BRIEF).map(|item| item.description.clone()).collect();
        parts.extend((effects.len() > parts.len()).then(|| format!("{} more", effects.len() - parts.len())));
        parts.extend(unknown.first().map(|first| format!("not followed: {first}")));
        let summary = if parts.is_empty() { "touches no file or outside service".to_owned() } else { parts.join("; ") };
        Self { level, summary, omitted: effects.len() - items.len(), effects: items, unknown }
    }

    /// The preview in lines for people.
    pub fn describe(&self) -> Vec<String> {
        let mut lines = vec![format!("{} PREVIEW", self.level)];
        for item in &self.effects {
            lines.push(format!("  {}", item.description));
            let lost = item.extent.iter().filter(|extent| extent.files > 1).flat_map(|extent| &extent.examples);
            lines.extend(lost.map(|path| format!("      not in git: {}", show_path(path))));
        }
        lines.extend((self.omitted > 0).then(|| format!("  …and {} more", self.omitted)));
        lines.extend(self.unknown.iter().map(|step| format!("  not followed: {step}")));
        lines.extend((lines.len() == 1).then(|| format!("  It {}.", self.summary)));
        lines
    }
}

/// Previews a call for the owner or the model, and puts that on the spine.
pub fn run(core: &Core, hook: &Hook, tool: &ToolCall) -> Result<Preview> {
    if !core.settings.enable_moirai {
        return Err(problem("Moirai is switched off", "Set `enable_moirai` to true."));
    }
    let call = hook.read(tool);
    let preview = Preview::of(&PolicyContext::new(core, hook, &call), core.settings.moirai_max_items as usize);
    let event = NewEvent::new(EventType::Previewed, format!("{}: {}", tool.tool, tool.summary()));
    let event = event.session(if hook.is_rehearsal { "" } else { &hook.session.id });
    let details = json!({"level": preview.level, "preview": preview.summary});
    core.store()?.write(|transaction| event.details(details).append(transaction, core.now))?;
    Ok(preview)
}
