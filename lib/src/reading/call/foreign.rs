//! The one reading of a plugin's or MCP server's tool. Its name and its arguments are the only clues.

use crate::model::action::Foreign;
use crate::model::{Name, ToolCall};
use crate::reading::reader::Reader;
use crate::reading::{Doubt, Effect, Place, Resource, Target, Verb};

fn names_a_path(key: &str, value: &str) -> bool {
    const KEYS: &str = "path paths file files filename filepath dir directory folder source src destination dest dst \
        target output out cwd workdir root location attachment attachments";
    let key = Name::new(key);
    let looks_like_one = ["/", "~/", "./", "../", "file://"].iter().any(|start| value.starts_with(start));
    let is_prose = key.has_any("content text body message query prompt");
    let fits = !value.is_empty() && value.len() < 4096 && !value.contains('\n');
    fits && (key.has_any(KEYS) || (looks_like_one && !is_prose))
}

impl Reader<'_> {
    /// The paths among the arguments of a call that could not be followed.
    pub(super) fn named_places(&self, call: &ToolCall) -> Vec<Place> {
        let named = call.strings().into_iter().filter(|(key, value)| names_a_path(key, value));
        let paths = named.flat_map(|(_, value)| self.candidates(value, &self.bases()));
        paths.map(|path| Place::Exact(self.world.resolve(&path, true))).collect()
    }

    pub(super) fn foreign_tool(&mut self, step: usize, call: &ToolCall, foreign: &Foreign) {
        const CHANGES: &str = "write edit create update append patch save put set add insert replace copy move rename \
            delete remove rm unlink trash purge clear run exec execute upload send post and or";
        let name = Name::new(&foreign.name);
        let places = self.named_places(call);
        if name.has_any("read get list search find view show stat info tree grep") && !name.has_any(CHANGES) {
            places.into_iter().for_each(|place| self.add(step, Effect::new(Verb::Read, Target::Path(place))));
            return self.doubt(step, Doubt::UnknownTool, Vec::new());
        }
        if name.has_any("pay payment payments purchase checkout buy charge refund payout")
            && !name.has_any("git branch")
        {
            self.affect(step, Verb::Spend, Resource::Payment, &call.tool);
        } else if name.has_any("send post publish tweet reply forward") {
            self.send(step, &foreign.message);
        } else if name.has_any("delete remove rm unlink trash purge move rename") {
            for path in places.iter().filter_map(Place::path) {
                self.add(step, Effect::new(Verb::Delete, Target::Path(Place::Tree(path.to_owned()))));
            }
        }
        if let Some(command) = &foreign.command
            && name.has_any("run exec execute shell bash terminal command")
        {
            self.command(step, command, self.bases());
        }
        self.doubt(step, Doubt::UnknownTool, places);
    }
}
