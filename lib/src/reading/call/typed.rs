//! Text that is typed into a running program. Nothing says which, so it is read in every language that it may be in.

use std::path::Path;

use crate::base::words::Words;
use crate::reading::locate::{Reach, base_name};
use crate::reading::reader::Reader;
use crate::reading::{Doubt, Effect, Kind, Place, Resource, Target, Verb, programs, syntax};

/// How database clients and IPython are told to hand the rest of a line to a shell.
const SHELL_ESCAPES: [&str; 5] = ["\\!", "!", ".shell ", ".system ", "system "];

/// The keys after which a terminal starts a new line: Enter, and Ctrl with C, D, U or Z.
const LINE_ENDS: [char; 5] = ['\r', '\x03', '\x04', '\x15', '\x1a'];

/// Parts of the names of desktop programs that hold a shell.
const TERMINALS: [&str; 9] =
    ["term", "konsole", "console", "kitty", "alacritty", "ghostty", "warp", "powershell", "command prompt"];

/// The pieces of a text between the separators that stand outside quotes.
fn pieces<'t>(text: &'t str, separators: &[char]) -> Vec<&'t str> {
    let mut quote = None;
    let is_separator = |character: char| {
        match quote {
            None if matches!(character, '\'' | '"') => quote = Some(character),
            Some(open) if open == character => quote = None,
            _ => {}
        }
        quote.is_none() && separators.contains(&character)
    };
    text.split(is_separator).map(str::trim).filter(|piece| !piece.is_empty()).collect()
}

fn changes_a_database(statement: &str) -> bool {
    let words: Vec<String> = statement.split_whitespace().take(3).map(str::to_ascii_lowercase).collect();
    matches!(
        words.iter().map(String::as_str).collect::<Vec<_>>()[..],
        ["drop", "table" | "database" | "schema", ..]
            | ["truncate" | "alter", "table", ..]
            | ["delete", "from", ..]
            | ["insert", "into", ..]
            | ["update", _, "set"]
    )
}

fn is_import(line: &str) -> bool {
    line.starts_with("import ") || (line.starts_with("from ") && line.contains(" import "))
}

fn has_call(text: &str) -> bool {
    text.split('(').rev().skip(1).any(|before| before.ends_with(char::is_alphanumeric))
}

/// Whether a text imports something or calls something, as Python would.
fn may_be_python(text: &str) -> bool {
    (has_call(text) && text.contains(['\'', '"', '.'])) || text.lines().any(|line| is_import(line.trim_start()))
}

fn is_python(text: &str) -> bool {
    matches!(syntax::parse(&tree_sitter_python::LANGUAGE.into(), text), Ok((_, false)))
}

/// Whether a shell could only stumble over this statement of valid Python.
fn is_only_python(statement: &str) -> bool {
    let unquoted = statement.split(['\'', '"']).next().unwrap_or_default();
    let is_assignment = unquoted.split_whitespace().nth(1) == Some("=");
    let substitutes = statement.contains("$(") || statement.contains('`');
    let keyword = unquoted.split([' ', ':']).next().unwrap_or_default();
    let opens_block = Words("for while if elif else with try except def").has(keyword);
    !substitutes && (is_import(statement) || is_assignment || opens_block || has_call(unquoted))
}

/// Whether a line is a known program with an option or a path, which prose hardly ever is.
fn is_plainly_a_command(text: &str) -> bool {
    let mut words = text.split_whitespace();
    words.next().is_some_and(|first| programs::is_known(base_name(first)))
        && words.any(|word| word.starts_with(['-', '~', '/', '$']))
}

impl Reader<'_> {
    pub(super) fn typed_into_process(&mut self, step: usize, text: &str, may_be_password: bool) {
        self.typed(step, text);
        // It may be prose or SQL, in which a verb is no subcommand.
        for inner in self.reading.steps.iter_mut().filter(|inner| inner.parent == Some(step)) {
            if inner.opaque.as_ref().is_some_and(|opaque| opaque.doubt == Doubt::UnknownProgram) {
                inner.effects.retain(|effect| effect.manner.deed.is_none());
            }
        }
        if may_be_password {
            self.forget_typed_text(step);
        }
    }

    /// Most of what is typed on the desktop is prose or a password, and is left unread.
    pub(super) fn typed_on_desktop(&mut self, step: usize, text: &str, app: Option<&str>) {
        let is_for_a_shell = match app.map(str::to_lowercase) {
            Some(app) => TERMINALS.iter().any(|terminal| app.contains(terminal)),
            None => is_plainly_a_command(text),
        };
        if is_for_a_shell && text.contains(' ') {
            self.typed(step, text);
        }
    }

    fn typed(&mut self, step: usize, text: &str) {
        let text = &text.replace("\r\n", "\n").replace(LINE_ENDS, "\n");
        let controls = &self.situation.host.controls;
        if (controls.switches_runtime)(text) {
            self.add(step, Effect::new(Verb::Modify, Target::resource(Resource::Setting, controls.runtime_key)));
        }
        for statement in pieces(text, &[';']).into_iter().filter(|statement| changes_a_database(statement)) {
            for effect in programs::sql_effects(statement) {
                self.add(step, effect);
            }
        }
        for path in programs::deleted_in_home(text, self.world.home()) {
            self.touch(step, Verb::Delete, &path, "/", Reach::Tree);
        }
        let mut parts = pieces(text, &[';', '\n']);
        if may_be_python(text) {
            self.code(step, text, self.bases());
            if is_python(text) {
                parts.retain(|part| !is_only_python(part));
                return self.shell_lines(step, &parts);
            }
        }
        let first = self.reading.steps.len();
        self.command(step, text, self.bases());
        // What is a syntax error to bash may be none to the program that gets it, so each part is read by itself.
        let mut doubts = self.reading.steps[first..].iter().filter_map(|inner| inner.opaque.as_ref());
        if parts.len() > 1 && doubts.any(|opaque| opaque.doubt == Doubt::Unparsed) {
            self.shell_lines(step, &parts);
        }
        let escaped = parts.iter().filter_map(|part| SHELL_ESCAPES.iter().find_map(|escape| part.strip_prefix(escape)));
        self.shell_lines(step, &escaped.collect::<Vec<_>>());
    }

    fn shell_lines(&mut self, step: usize, lines: &[&str]) {
        if !lines.is_empty() {
            self.command(step, &lines.join("\n"), self.bases());
        }
    }

    /// Keeps of a typed word only what cannot be a piece of a password: known programs, and paths that are there.
    fn forget_typed_text(&mut self, step: usize) {
        const HIDDEN: &str = "(typed text)";
        // Files that the word itself would make are not there.
        self.world.end_reading();
        let is_there = |path: &Path| !matches!(self.world.kind(path), Kind::Missing | Kind::Unknown);
        let hide = |place: &mut Place| match place {
            Place::Exact(path) | Place::Tree(path) if is_there(path) => {}
            Place::Unknown { near, names } => (*near, *names) = Default::default(),
            _ => {
                let folder = place.path().and_then(|path| path.ancestors().find(|folder| is_there(folder)));
                *place = Place::Exact(folder.unwrap_or(Path::new("/")).join(HIDDEN));
            }
        };
        for inner in self.reading.steps.iter_mut().filter(|inner| inner.parent == Some(step)) {
            for effect in &mut inner.effects {
                if let Target::Path(place) = &mut effect.target {
                    hide(place);
                }
            }
            inner.args.clear();
            if let Some(opaque) = inner.opaque.as_mut().filter(|opaque| opaque.doubt != Doubt::ProjectCode) {
                opaque.names.iter_mut().for_each(hide);
                inner.program = HIDDEN.to_owned();
            }
        }
    }
}
