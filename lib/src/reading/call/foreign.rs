//! The one reading of a plugin's or MCP server's tool. The catalogue, its name and its arguments are the only clues.

use serde_json::Value;

use crate::base::text;
use crate::model::action::Foreign;
use crate::model::{Name, ToolCall};
use crate::reading::catalogue::{self, Arguments, Label};
use crate::reading::reader::Reader;
use crate::reading::{Cargo, Deed, Doubt, Effect, Manner, Method, Place, Resource, Target, Verb, programs};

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
    let is_query = method == Method::Post && catalogue::is_query(&body.concat());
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
        let arguments = Arguments::of(&call.args);
        let (name, label) = (Name::new(&foreign.name), self.tool_label(call, &foreign.name, &arguments));
        let mut places = self.named_places(call);
        // A database file is on this machine, and whatever else a server's tool queries is not.
        let is_elsewhere = foreign.is_outside && !["sqlite", "duckdb"].iter().any(|name| call.tool.contains(name));
        let (sql, request) = (sql(call), request(call));
        let is_request = request.is_some();
        for mut effect in sql.map(programs::sql_effects).unwrap_or_default() {
            effect.manner.deed = (is_elsewhere && effect.is_on(Resource::Rows)).then_some(Deed::Change);
            self.add(step, effect);
        }
        if let Some(request) = request {
            self.add(step, request);
        }
        let is_told_by_arguments = sql.is_some() || !self.reading.steps[step].effects.is_empty();
        if only_reads(&name) && label.is_none_or(|label| label.deed < Deed::Change) {
            for place in std::mem::take(&mut places) {
                self.add(step, Effect::new(Verb::Read, Target::Path(place)));
            }
        } else {
            self.as_named(step, foreign, &places);
        }
        let deletes = self.reading.steps[step].effects.iter().any(|effect| effect.verb == Verb::Delete);
        let is_told = |label: &Label| match label.verb {
            _ if is_request => true,
            Verb::Delete => deletes,
            _ => is_told_by_arguments && label.deed <= Deed::Change,
        };
        if let Some(label) = label.filter(|label| !is_told(label)) {
            self.perform(step, call, &foreign.message, label, &arguments);
        }
        self.doubt(step, Doubt::UnknownTool, places);
    }

    /// Deletes files or runs a command, where the name says so.
    fn as_named(&mut self, step: usize, foreign: &Foreign, places: &[Place]) {
        let name = Name::new(&foreign.name);
        if name.has_any("delete remove rm unlink trash purge move rename") {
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
