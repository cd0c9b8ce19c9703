//! Reading a call of one of Hermes' tools, or of a tool that nobody told us about.

mod edits;
mod jobs;
mod typed;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use serde_json::Value;

pub use self::edits::patched_files;
use super::holes::UNKNOWN;
use super::reader::Reader;
use super::{Cargo, Doubt, Effect, Kind, Place, Resource, Target, Verb, Wording, World, paths};
use crate::base::{files, text};
use crate::hook::ToolCall;
use crate::host::hermes::tools::{self, ToolKind};
use crate::host::hermes::{Config, Profile};

/// The folder of the skill with this name, in the profile or one of its external skill folders.
pub fn skill_folder(profile: &Profile, name: &str, world: &World) -> Option<PathBuf> {
    const DEPTH: usize = 4;
    let search = |root: &Path| {
        let is_skill = |folder: &Path| world.kind_at_end(&folder.join("SKILL.md")) == Kind::File;
        let mut found = None;
        world.walk(root, |path, kind| {
            let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
            if kind == Kind::File || is_hidden {
                return ControlFlow::Continue(false);
            }
            if path.ends_with(name) && is_skill(path) {
                found = Some(path.to_owned());
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(path.iter().count() < root.iter().count() + DEPTH && !is_skill(path))
        });
        found
    };
    search(&profile.skills_dir()).or_else(|| {
        let external = Config::load(profile).ok()?.external_skill_dirs;
        external.iter().find_map(|folder| search(&paths::absolute(folder, profile.home(), world.home())))
    })
}

/// The words of a tool's or argument's name, however they are joined.
fn name_words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_lower = false;
    for character in name.chars() {
        if character.is_uppercase() && follows_lower {
            spaced.push(' ');
        }
        follows_lower = character.is_lowercase();
        spaced.push(if character.is_alphanumeric() { character.to_ascii_lowercase() } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

fn has_any(words: &[String], wanted: &str) -> bool {
    words.iter().any(|word| wanted.split(' ').any(|other| other == word))
}

/// Every string in a value, with the key that it stands under.
fn strings<'v>(key: &'v str, value: &'v Value, found: &mut Vec<(&'v str, &'v str)>) {
    match value {
        Value::String(text) => found.push((key, text)),
        Value::Array(items) => items.iter().for_each(|item| strings(key, item, found)),
        Value::Object(map) => map.iter().for_each(|(key, item)| strings(key, item, found)),
        _ => {}
    }
}

fn string_args(call: &ToolCall) -> Vec<(&str, &str)> {
    let mut found = Vec::new();
    call.args.iter().for_each(|(key, value)| strings(key, value, &mut found));
    found
}

fn names_a_path(key: &str, value: &str) -> bool {
    const KEYS: &str = "path paths file files filename filepath dir directory folder source src destination dest dst \
        target output out cwd workdir root location attachment attachments";
    let looks_like_one = ["/", "~/", "./", "../", "file://"].iter().any(|start| value.starts_with(start));
    let is_prose = has_any(&name_words(key), "content text body message query prompt");
    let fits = !value.is_empty() && value.len() < 4096 && !value.contains('\n');
    fits && (has_any(&name_words(key), KEYS) || (looks_like_one && !is_prose))
}

impl Reader<'_> {
    pub(super) fn tool_call(&mut self, call: &ToolCall) {
        let step = self.reading.steps.len();
        if call.kind() == ToolKind::Batch {
            self.batch(call);
        } else {
            self.one_call(call);
        }
        self.changed_jobs(step);
    }

    fn batch(&mut self, call: &ToolCall) {
        let (step, batch) = (self.begin_tool(&call.tool), tools::unwrap(call));
        if batch.is_malformed {
            self.doubt(step, Doubt::Malformed, Vec::new());
        }
        batch.calls.iter().for_each(|inner| self.one_call(inner));
    }

    /// Reads one call. Code that calls Hermes' tools comes back in here.
    pub(super) fn one_call(&mut self, call: &ToolCall) {
        let step = self.begin_tool(&call.tool);
        let action = call.action();
        self.reading.steps[step].args.extend(Some(Wording::new(&action)).filter(|action| !action.is_empty()));
        let card = call.text("task_id").unwrap_or_default();
        let is_whole = match call.kind() {
            ToolKind::Terminal => self.terminal(step, call),
            ToolKind::Code => call.text("code").map(|code| self.code(step, code, self.bases())),
            ToolKind::ReadFile => call.text("path").map(|path| self.read_file(step, path)),
            ToolKind::WriteFile => self.write_tool(step, call),
            ToolKind::Patch => self.patch(step, call),
            kind => {
                self.other_tool(step, kind, call, &action, card);
                Some(())
            }
        };
        if is_whole.is_none() {
            self.doubt(step, Doubt::Malformed, self.named_places(call));
        }
    }

    fn other_tool(&mut self, step: usize, kind: ToolKind, call: &ToolCall, action: &str, card: &str) {
        let is_looking = tools::is_looking(action);
        let mut act = |verb, kind, name: &str| self.add(step, Effect::new(verb, Target::resource(kind, name)));
        match kind {
            ToolKind::Todo => act(Verb::Modify, Resource::Todo, ""),
            ToolKind::Delegate if !is_looking => act(Verb::Create, Resource::Agent, ""),
            ToolKind::Drive => self.drive(step, call, is_looking),
            ToolKind::CardComplete => act(Verb::Modify, Resource::Completion, card),
            ToolKind::CardReport | ToolKind::CardEdit => act(Verb::Modify, Resource::Card, card),
            ToolKind::CardCreate => act(Verb::Create, Resource::Card, ""),
            ToolKind::Process if action == "kill" => {
                act(Verb::Delete, Resource::Process, call.text("session_id").unwrap_or_default())
            }
            ToolKind::Process if matches!(action, "write" | "submit") => self.typed_into_process(step, call),
            ToolKind::SearchFiles => self.search_files(step, call),
            ToolKind::SkillView => self.skill(step, call, "view"),
            ToolKind::SkillManage => {
                tools::operations(call).iter().for_each(|operation| self.skill(step, operation, &operation.action()));
            }
            ToolKind::Memory => tools::operations(call).iter().for_each(|operation| self.memory(step, operation)),
            ToolKind::Cron => self.cron_tool(step, call, action),
            ToolKind::Browse => self.browse(step, call),
            ToolKind::Send if is_looking => self.add(step, Effect::new(Verb::Fetch, Target::service_of(&call.tool))),
            ToolKind::Send => self.send(step, call),
            ToolKind::Generate => call.text("output_path").into_iter().for_each(|path| self.write_file(step, path)),
            ToolKind::Manage if is_looking || action == "switch" => {}
            ToolKind::Manage => self.manage(step, call, action),
            ToolKind::Unknown => self.unknown_tool(step, call),
            _ => {}
        }
    }

    fn drive(&mut self, step: usize, call: &ToolCall, is_looking: bool) {
        // This tool's code is Python with all its libraries, run on this machine beside the browser.
        let code = call.text("code").filter(|_| call.tool == "browser_exec");
        let verb = if is_looking && code.is_none() { Verb::Read } else { Verb::Modify };
        self.add(step, Effect::new(verb, Target::resource(Resource::Screen, "")));
        if let Some(code) = code {
            self.code(step, code, self.bases());
        } else if call.tool == "computer_use" {
            self.typed_on_desktop(step, call);
        }
    }

    /// The directories that a file tool may resolve a relative path against: whether it follows `cd` varies.
    fn bases(&self) -> Vec<PathBuf> {
        let mut bases = self.situation.directories.to_vec();
        if !bases.iter().any(|base| base == self.situation.start) {
            bases.push(self.situation.start.to_owned());
        }
        bases
    }

    fn candidates(&self, path: &str, bases: &[PathBuf]) -> Vec<PathBuf> {
        let path = path.strip_prefix("file://").unwrap_or(path);
        let mut candidates: Vec<PathBuf> =
            bases.iter().map(|base| paths::absolute(path, base, self.world.home())).collect();
        candidates.dedup();
        candidates
    }

    fn named_places(&self, call: &ToolCall) -> Vec<Place> {
        let named = string_args(call).into_iter().filter(|(key, value)| names_a_path(key, value));
        let paths = named.flat_map(|(_, value)| self.candidates(value, &self.bases()));
        paths.map(|path| Place::Exact(self.world.resolve(&path, true))).collect()
    }

    fn terminal(&mut self, step: usize, call: &ToolCall) -> Option<()> {
        let command = call.args.get("command")?.as_str()?;
        let directories = match call.text("workdir") {
            Some(workdir) => self.candidates(workdir, &self.bases()).iter().map(|path| paths::tidy(path)).collect(),
            None => self.situation.directories.to_vec(),
        };
        self.reading.steps[step].masked = call.flag("background");
        self.command(step, command, directories);
        Some(())
    }

    fn read_file(&mut self, step: usize, path: &str) {
        for path in self.candidates(path, &self.bases()) {
            self.add(step, Effect::new(Verb::Read, Target::Path(Place::Exact(self.world.resolve(&path, true)))));
        }
    }

    fn write_file(&mut self, step: usize, path: &str) {
        for path in self.candidates(path, &self.bases()) {
            self.add(step, self.write_effect(&path));
        }
    }

    fn search_files(&mut self, step: usize, call: &ToolCall) {
        let globs = || match call.text("file_glob") {
            Some(glob) => vec![glob],
            // Ripgrep passes over hidden files unless a glob asks for them.
            None if files::find_on_path("rg").is_some() => vec!["[!.]*"],
            // Without it Hermes uses grep, and withholds only the lines of `.env` files.
            None => vec!["[!.]*", ".[!e]*", ".e[!n]*"],
        };
        for path in self.candidates(call.text("path").unwrap_or("."), &self.bases()) {
            let root = self.world.resolve(&path, true);
            let below = |glob| Place::Matching { root: root.clone(), pattern: format!("**/{glob}"), deep: false };
            let (verb, places) = match () {
                () if call.text("target") == Some("files") => (Verb::List, vec![Place::Exact(root)]),
                () if self.world.kind(&root) == Kind::File => (Verb::Read, vec![Place::Exact(root)]),
                () => (Verb::Read, globs().into_iter().map(below).collect()),
            };
            places.into_iter().for_each(|place| self.add(step, Effect::new(verb, Target::Path(place))));
        }
    }

    fn skill(&mut self, step: usize, call: &ToolCall, action: &str) {
        let Some(name) = call.text("name") else { return };
        self.reading.steps[step].args.push(Wording::new(name));
        let profile = self.situation.profile;
        let new = || profile.skills_dir().join(call.text("category").unwrap_or_default()).join(name);
        let found = (action != "create").then(|| skill_folder(profile, name, self.world)).flatten();
        let folder = found.unwrap_or_else(new);
        let file = folder.join(call.text("file_path").unwrap_or("SKILL.md"));
        let on = |verb, place| Effect::new(verb, Target::Path(place));
        let effect = match action {
            "view" => on(Verb::Read, Place::Exact(self.world.resolve(&file, true))),
            "delete" => on(Verb::Delete, Place::Tree(self.world.resolve(&folder, true))),
            "remove_file" => on(Verb::Delete, Place::Exact(self.world.resolve(&file, false))),
            _ => self.write_effect(&file),
        };
        self.add(step, effect);
        if action == "view" && call.text("file_path").is_none() {
            self.inline_commands(step, &file, folder);
        }
    }

    /// With `skills.inline_shell`, showing a skill runs each ``!`command` `` in it.
    fn inline_commands(&mut self, step: usize, file: &Path, folder: PathBuf) {
        if !Config::load(self.situation.profile).is_ok_and(|config| config.runs_inline_shell) {
            return;
        }
        let text = self.source_at(file).unwrap_or_default().replace("${HERMES_SKILL_DIR}", &folder.to_string_lossy());
        let folders = [folder];
        for line in text.lines() {
            let mut rest = line;
            while let Some((command, after)) = rest.split_once("!`").and_then(|(_, inner)| inner.split_once('`')) {
                self.later(step, &["bash", "-c", command].map(str::to_owned), &folders);
                rest = after;
            }
        }
    }

    fn memory(&mut self, step: usize, call: &ToolCall) {
        let file = if call.text("target") == Some("user") { "USER.md" } else { "MEMORY.md" };
        self.add(step, self.write_effect(&self.situation.profile.memories_dir().join(file)));
    }

    fn browse(&mut self, step: usize, call: &ToolCall) {
        let addresses = string_args(call).into_iter().filter(|(key, _)| has_any(&name_words(key), "url urls"));
        for (_, address) in addresses {
            let is_file = ["file://", "/", "~", "."].iter().any(|start| address.starts_with(start))
                || self
                    .candidates(address, &self.bases())
                    .iter()
                    .any(|path| self.world.kind_at_end(path) == Kind::File);
            match is_file {
                true => self.read_file(step, address),
                false => self.add(step, Effect::new(Verb::Fetch, Target::url(address))),
            }
        }
        if self.reading.steps[step].effects.is_empty() {
            self.add(step, Effect::new(Verb::Fetch, Target::service_of(&call.tool)));
        }
    }

    fn send(&mut self, step: usize, call: &ToolCall) {
        const ADDRESSES: &str = "to target recipient recipients channel chat user agent entity address email phone";
        let args = string_args(call);
        let address =
            args.iter().find(|(key, _)| has_any(&name_words(key), ADDRESSES)).map_or(UNKNOWN, |(_, value)| value);
        let (channel, address) = match call.tool.as_str() {
            "send_message" => address.split_once(':').unwrap_or((address, "")),
            tool => (tool, address),
        };
        let attached =
            args.iter().filter(|(key, _)| has_any(&name_words(key), "file files path attachment attachments"));
        // Hermes attaches a file for each `MEDIA:path` in a message.
        let inline = args.iter().flat_map(|(_, text)| text.split("MEDIA:").skip(1)).filter_map(|rest| {
            let rest = rest.trim_start();
            let quoted = rest.strip_prefix(['"', '\'', '`']).and_then(|inner| inner.split(['"', '\'', '`']).next());
            quoted.or_else(|| rest.split_whitespace().next())
        });
        let files = attached.map(|(_, path)| *path).chain(inline).flat_map(|path| self.candidates(path, &self.bases()));
        let files: Vec<PathBuf> = files.map(|path| self.world.resolve(&path, true)).collect();
        for file in &files {
            self.add(step, Effect::new(Verb::Read, Target::Path(Place::Exact(file.clone()))));
        }
        let body = Cargo::Message(text::fingerprint(args.iter().map(|(_, value)| *value)));
        let carries = files.into_iter().map(Cargo::File).chain([body]).collect();
        let target = Target::recipient(channel, address);
        self.add(step, Effect::new(Verb::Send, target).carrying(carries));
    }

    fn manage(&mut self, step: usize, call: &ToolCall, action: &str) {
        if call.tool != "manage_catalog" || action != "install" {
            return self.doubt(step, Doubt::UnknownTool, Vec::new());
        }
        let items = call.args.get("items").map(tools::decoded).unwrap_or_default();
        for item in items.as_array().map_or(&[Value::Null][..], Vec::as_slice) {
            let name = item.as_str().or(item["id"].as_str()).or(item["name"].as_str()).unwrap_or_default();
            let effect = match item["kind"].as_str().or(call.text("kind")) {
                Some("skill") => self.write_effect(&self.situation.profile.skills_dir().join(name)),
                _ => Effect::new(Verb::Create, Target::resource(Resource::Plugin, name)),
            };
            self.add(step, effect);
        }
    }

    /// A plugin's or MCP server's tool. Its name is the only clue to what it does with the paths in its arguments.
    fn unknown_tool(&mut self, step: usize, call: &ToolCall) {
        const CHANGES: &str = "write edit create update append patch save put set add insert replace copy move rename \
            delete remove rm unlink trash purge clear run exec execute upload send post and or";
        let words = name_words(call.tool.rsplit("__").next().unwrap_or_default());
        let places = self.named_places(call);
        if has_any(&words, "read get list search find view show stat info tree grep") && !has_any(&words, CHANGES) {
            places.into_iter().for_each(|place| self.add(step, Effect::new(Verb::Read, Target::Path(place))));
            return self.doubt(step, Doubt::UnknownTool, Vec::new());
        }
        if has_any(&words, "pay payment payments purchase checkout buy charge refund payout")
            && !has_any(&words, "git branch")
        {
            self.add(step, Effect::new(Verb::Spend, Target::resource(Resource::Payment, &call.tool)));
        } else if has_any(&words, "send post publish tweet reply forward") {
            self.send(step, call);
        } else if has_any(&words, "delete remove rm unlink trash purge move rename") {
            for path in places.iter().filter_map(Place::path) {
                self.add(step, Effect::new(Verb::Delete, Target::Path(Place::Tree(path.to_owned()))));
            }
        }
        if let Some(command) = call
            .text("command")
            .or(call.text("cmd"))
            .filter(|_| has_any(&words, "run exec execute shell bash terminal command"))
        {
            self.command(step, command, self.bases());
        }
        self.doubt(step, Doubt::UnknownTool, places);
    }
}
