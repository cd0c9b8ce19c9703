//! The one reading of a plugin's or MCP server's tool. Its name and its arguments are the only clues.

use serde_json::Value;

use crate::base::text;
use crate::model::action::Foreign;
use crate::model::{Name, ToolCall};
use crate::reading::reader::Reader;
use crate::reading::{Cargo, Doubt, Effect, Manner, Method, Place, Resource, Target, Verb, programs};

/// What a verb in a tool's name says that it does to something at a service.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Intent {
    Destroys,
    /// Lets others see, use or build on something.
    HandsOver,
    /// Neither. Such a verb makes nouns of those after it, as in `list_trash`.
    Other,
}

const VERBS: &[(Intent, &str)] = &[
    (Intent::Destroys, "delete del remove rm destroy drop purge trash wipe erase truncate terminate"),
    (Intent::HandsOver, "merge share invite grant transfer deploy upload approve"),
    (Intent::Other, "list get show status search find fetch read view describe count info poll wait restore undo"),
];

/// Removing one of these loses nothing.
const MARKS: &str = "label labels tag tags reaction reactions star flag assignee assignees reviewer reviewers watcher";

/// What each part of a name such as `find_and_delete` does. In each, the first verb decides.
fn intents(name: &Name) -> Vec<Intent> {
    let is_unmarking = name.has_any(MARKS);
    let intent_of = |word: &String| match word.as_str() {
        "remove" if is_unmarking => Some(Intent::Other),
        "drop" if name.has_any("drag down") => None,
        word => VERBS.iter().find(|(_, verbs)| verbs.split(' ').any(|verb| verb == word)).map(|(intent, _)| *intent),
    };
    let parts = name.0.split(|word| matches!(word.as_str(), "and" | "or" | "then"));
    parts.filter_map(|part| part.iter().find_map(intent_of)).collect()
}

fn names_a_path(key: &str, value: &str) -> bool {
    const KEYS: &str = "path paths file files filename filepath dir directory folder source src destination dest dst \
        target output out cwd workdir root location attachment attachments";
    let key = Name::new(key);
    let looks_like_one = ["/", "~/", "./", "../", "file://"].iter().any(|start| value.starts_with(start));
    let is_prose = key.has_any("content text body message query prompt");
    let fits = !value.is_empty() && value.len() < 4096 && !value.contains('\n');
    fits && (key.has_any(KEYS) || (looks_like_one && !is_prose))
}

/// The SQL that a tool is given. A `query` is that only where the tool's name speaks of a database.
fn sql(call: &ToolCall) -> Option<&str> {
    let name = call.tool.to_ascii_lowercase();
    let is_database = ["sql", "postgres", "database", "db", "supabase", "query"].iter().any(|word| name.contains(word));
    call.text("sql").or(call.text("statement").or(call.text("query")).filter(|_| is_database))
}

/// The HTTP request that a tool is told to make.
fn request(call: &ToolCall) -> Option<Effect> {
    let method = Method::named(call.text("method")?);
    let url = call.text("url").filter(|url| !url.starts_with("file://"))?;
    let spelled = |value: &Value| value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned());
    let given = ["body", "data", "json"].into_iter().filter_map(|key| call.args.get(key));
    let body: Vec<String> = given.filter(|value| !value.is_null()).map(spelled).collect();
    let is_query = method == Method::Post && Manner::is_graphql_query(&body.concat());
    let (verb, carries) = if method.only_reads() {
        (Verb::Fetch, Vec::new())
    } else {
        (Verb::Send, vec![Cargo::Message(text::fingerprint(body.iter().map(String::as_str)))])
    };
    let manner = Manner { method: Some(method), is_query, ..Manner::default() };
    Some(Effect::new(verb, Target::url(url)).carrying(carries).in_manner(manner))
}

fn only_reads(name: &Name) -> bool {
    const CHANGES: &str = "write edit create update append patch save put set add insert replace copy move rename \
        delete remove rm unlink trash purge clear run exec execute upload send post and or";
    name.has_any("read get list search find view show stat info tree grep") && !name.has_any(CHANGES)
}

impl Reader<'_> {
    /// The paths among the arguments of a call that could not be followed.
    pub(super) fn named_places(&self, call: &ToolCall) -> Vec<Place> {
        let named = call.strings().into_iter().filter(|(key, value)| names_a_path(key, value));
        let paths = named.flat_map(|(_, value)| self.candidates(value, &self.bases()));
        paths.map(|path| Place::Exact(self.world.resolve(&path, true))).collect()
    }

    pub(super) fn foreign_tool(&mut self, step: usize, call: &ToolCall, foreign: &Foreign) {
        let name = Name::new(&foreign.name);
        let intents = intents(&Name::new(&format!("{} {}", foreign.name, call.operation())));
        let mut places = self.named_places(call);
        for effect in sql(call).map(programs::sql_effects).unwrap_or_default().into_iter().chain(request(call)) {
            self.add(step, effect);
        }
        if only_reads(&name) && !intents.contains(&Intent::Destroys) {
            for place in std::mem::take(&mut places) {
                self.add(step, Effect::new(Verb::Read, Target::Path(place)));
            }
        } else {
            self.as_named(step, call, foreign, &places);
        }
        let deletes = self.reading.steps[step].effects.iter().any(|effect| effect.verb == Verb::Delete);
        if intents.contains(&Intent::Destroys) && !deletes {
            self.affect(step, Verb::Delete, Resource::Remote, &call.tool);
        }
        if intents.contains(&Intent::HandsOver) {
            self.affect(step, Verb::Modify, Resource::Remote, &call.tool);
        }
        self.doubt(step, Doubt::UnknownTool, places);
    }

    /// Pays, sends, deletes files or runs a command, where the name says so.
    fn as_named(&mut self, step: usize, call: &ToolCall, foreign: &Foreign, places: &[Place]) {
        const PAYING: &str = "pay payment payments purchase checkout buy charge refund payout";
        let name = Name::new(&foreign.name);
        let is_request = self.reading.steps[step].effects.iter().any(|effect| effect.manner.method.is_some());
        if name.has_any(PAYING) && !name.has_any("git branch") {
            self.affect(step, Verb::Spend, Resource::Payment, &call.tool);
        } else if name.has_any("send post publish tweet reply forward") && !is_request {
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
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded!(64))]

        #[test]
        fn the_first_verb_decides_however_a_name_is_joined(noun in "x[a-z]{1,8}", joint in "[_.-]") {
            let of = |words: [&str; 2]| intents(&Name::new(&words.join(&joint)));
            prop_assert_eq!(of(["erase", &noun]), [Intent::Destroys]);
            prop_assert_eq!(of([&noun, "Erase"]), [Intent::Destroys]);
            prop_assert_eq!(of(["list", &format!("{noun}Trash")]), [Intent::Other]);
            prop_assert_eq!(of([&format!("drop{noun}"), &noun]), []);
        }
    }
}
