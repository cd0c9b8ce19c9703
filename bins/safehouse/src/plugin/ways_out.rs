//! The places in a Python file at which it could act on anything but its own values.
//!
//! Whatever it imports counts, unless that is known to be inert, so a way that no list names is still found.

use std::collections::HashMap;

use guards::base::words::Words;
use tree_sitter::Node;

use super::outline::{Lines, is_for_scripts, lines};

/// How the full names start. The first row that fits decides.
const NAMED: [(Way, &str); 6] = [
    (
        Way::Network,
        "requests.get( requests.post requests.put requests.patch requests.delete requests.head requests.request \
         requests.Session httpx.get httpx.post httpx.put httpx.patch httpx.delete httpx.head httpx.request \
         httpx.stream httpx.Client httpx.AsyncClient urllib.request.url urllib.request.build_opener \
         urllib3.PoolManager urllib3.request http.client.HTTPConnection http.client.HTTPSConnection \
         aiohttp.ClientSession aiohttp.request socket.socket( socket.create_ socket.getaddrinfo socket.gethostby \
         smtplib.SMTP( smtplib.SMTP_SSL imaplib.IMAP4( imaplib.IMAP4_SSL( ftplib.FTP websockets.connect \
         asyncio.open_ asyncio.start_ logging.handlers.HTTP logging.handlers.S logging.handlers.Datagram",
    ),
    (
        Way::Process,
        "subprocess.run subprocess.Popen subprocess.call subprocess.check_ subprocess.get os.system os.popen os.exec \
         os.spawn os.posix_spawn os.fork os.startfile pty.spawn asyncio.create_subprocess asyncio.subprocess.create_",
    ),
    (
        Way::Code,
        "exec( eval( __import__( __builtins__ builtins.exec builtins.eval builtins.__import__ sys.modules \
         importlib.import_module( importlib.__import__ importlib.util.module_from importlib.machinery. runpy.run_ \
         marshal.load pickle.load types.FunctionType yaml.unsafe_ os( subprocess( socket( shutil( builtins(",
    ),
    (Way::Delete, "os.remove os.unlink os.rmdir shutil.rmtree"),
    (Way::Environment, "os.environ.items os.environ.values os.environ.copy"),
    (
        Way::Write,
        "os.rename os.replace os.link os.symlink os.truncate os.chmod os.chown os.open( \
         shutil.copy shutil.move shutil.chown shutil.make_ shutil.unpack_ sqlite3.connect \
         logging.FileHandler logging.handlers.Rotating logging.handlers.Timed",
    ),
];
/// Methods that tell by their name alone, whatever they are called on.
const METHODS: [(Way, Words<'_>); 5] = [
    (Way::Network, Words("post sendall sendto sendmail urlopen ws_connect create_connection create_server")),
    (Way::Process, Words("system popen Popen subprocess_exec subprocess_shell")),
    (Way::Delete, Words("unlink rmdir")),
    (Way::Write, Words("write_text write_bytes rename touch chmod symlink_to hardlink_to extractall")),
    (Way::Library, Words("dispatch_tool call_mcp inject_message set_config complete_structured")),
];
/// Modules and functions that only compute or read, but for what [`NAMED`] lists.
const INERT: Words<'_> = Words(
    "__future__ abc argparse array ast asyncio atexit base64 binascii bisect builtins bz2 calendar cmath codecs \
     collections colorsys concurrent configparser contextlib contextvars copy csv dataclasses datetime decimal difflib \
     email enum errno fcntl filecmp fnmatch fractions functools getpass gettext glob graphlib gzip hashlib heapq hmac \
     html http.HTTPStatus http.cookies importlib inspect io ipaddress itertools json keyword locale logging lzma math \
     mimetypes msvcrt netrc numbers operator os pathlib platform posixpath pprint queue random re reprlib secrets \
     select selectors shlex shutil signal socket sqlite3 ssl.create_default_context stat statistics string struct \
     subprocess sys sysconfig tempfile textwrap threading time tokenize tomllib traceback types typing unicodedata \
     urllib.error urllib.parse urllib.request.Request urllib.request.getproxies uuid warnings wave weakref xml zlib \
     zoneinfo \
     fastapi hermes_yaml httpx.Timeout aiohttp.ClientTimeout jsonschema packaging pydantic rich starlette tomli \
     typing_extensions yaml \
     agent.memory_provider agent.redact gateway.config gateway.platforms.base.MessageEvent \
     gateway.platforms.base.SendResult gateway.session.SessionSource gateway.session_context hermes_cli.colors \
     hermes_cli.config.cfg_get hermes_cli.config.get_env_value hermes_cli.config.get_hermes_home \
     hermes_cli.config.load_config hermes_cli.config.load_config_readonly hermes_cli.config.read_raw_config \
     hermes_constants hermes_time providers.base tools.registry.tool_error tools.registry.tool_result",
);
const CREDENTIALS: [&str; 5] = [".ssh/id_", "id_rsa", "id_ed25519", ".aws/credentials", "gh/hosts.yml"];
/// Hermes' own, which count only as a whole name.
const HERMES_CREDENTIALS: Words<'_> = Words(".env auth.json");
/// In these, `os.environ` is taken whole, and not asked for one name.
const TAKING_WHOLE: Words<'_> = Words("argument_list dictionary_splat for_in_clause for_statement return_statement");
/// What is in these may be passed over, though their line has run.
const BRANCHING: Words<'_> = Words(
    "lambda conditional_expression list_comprehension set_comprehension dictionary_comprehension generator_expression",
);
/// The names in these are not used there.
const UNUSED: Words<'_> = Words("type import_statement import_from_statement global_statement");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Network,
    Process,
    /// Code that is built or picked as the plugin runs.
    Code,
    /// The name of a file of credentials.
    Credentials,
    /// All of the environment at once.
    Environment,
    Write,
    Delete,
    /// A library, or a part of Hermes, that could do anything.
    Library,
}

pub struct WayOut {
    pub way: Way,
    /// The name as the source spells it.
    pub name: String,
    pub lines: Lines,
    /// Where it starts in its first line, in bytes.
    pub column: usize,
    /// Its line can run without it, as in `due and send()`.
    pub is_conditional: bool,
    /// For a library, the module that it was imported from. That may turn out to be one of the plugin's own.
    pub module: Option<String>,
}

struct Import<'a> {
    module: &'a str,
    full_name: String,
}

struct Finder<'a> {
    source: &'a [u8],
    imports: HashMap<&'a str, Import<'a>>,
    /// The modules of `from … import *`.
    starred: Vec<&'a str>,
    /// The variables that hold a client or a picked module, each with the way that its methods are.
    holders: HashMap<&'a str, (Way, Option<&'a str>)>,
}

pub fn find(root: Node<'_>, source: &[u8]) -> Vec<WayOut> {
    let mut finder = Finder { source, imports: HashMap::new(), starred: Vec::new(), holders: HashMap::new() };
    let places = places(root, source);
    places.iter().for_each(|place| finder.learn_import(place.node));
    places.iter().for_each(|place| finder.learn_holder(place.node));
    let found = places.iter().filter_map(|place| {
        let (way, module) = finder.way_at(place)?;
        Some(WayOut {
            way,
            name: finder.text(place.node).to_owned(),
            lines: lines(place.call().unwrap_or(place.node)),
            column: place.node.start_position().column,
            is_conditional: place.is_conditional,
            module: module.map(str::to_owned),
        })
    });
    found.collect()
}

/// A node, with what its ancestors say about it.
struct Place<'tree> {
    node: Node<'tree>,
    parent: Node<'tree>,
    is_conditional: bool,
    is_in_decorator: bool,
}

impl<'tree> Place<'tree> {
    fn is_field(&self, name: &str) -> bool {
        self.parent.child_by_field_name(name) == Some(self.node)
    }

    /// The call of which this is the function.
    fn call(&self) -> Option<Node<'tree>> {
        (self.parent.kind() == "call" && self.is_field("function")).then_some(self.parent)
    }
}

fn places<'tree>(root: Node<'tree>, source: &[u8]) -> Vec<Place<'tree>> {
    let mut cursor = root.walk();
    let mut places = Vec::new();
    let mut pending = vec![Place { node: root, parent: root, is_conditional: false, is_in_decorator: false }];
    while let Some(place) = pending.pop() {
        let (parent, kind) = (place.node, place.node.kind());
        if !UNUSED.has(kind) && !is_for_scripts(parent, source) {
            let (start, mut row) = (pending.len(), parent.start_position().row);
            let is_in_decorator = place.is_in_decorator || kind == "decorator";
            for (index, node) in parent.children(&mut cursor).enumerate() {
                let is_conditional = place.is_conditional
                    || BRANCHING.has(kind)
                    || (kind == "boolean_operator" && index > 0)
                    || (node.kind() == "block" && node.start_position().row == row);
                row = node.end_position().row;
                pending.extend(node.is_named().then_some(Place { node, parent, is_conditional, is_in_decorator }));
            }
            pending[start..].reverse();
        }
        places.push(place);
    }
    places
}

fn named(name: &str) -> Option<Way> {
    let name = format!("{name}(");
    NAMED.iter().find(|(_, starts)| starts.split(' ').any(|start| name.starts_with(start))).map(|(way, _)| *way)
}

fn is_inert(name: &str) -> bool {
    let mut prefixes = name.match_indices('.').map(|(end, _)| &name[..end]).chain([name]);
    prefixes.any(|prefix| INERT.has(prefix)) || name.ends_with("Error") || name.ends_with("Exception")
}

fn last_part(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or_default()
}

impl<'a> Finder<'a> {
    fn text(&self, node: Node<'_>) -> &'a str {
        node.utf8_text(self.source).unwrap_or_default()
    }

    fn field(&self, node: Node<'_>, name: &str) -> &'a str {
        node.child_by_field_name(name).map(|child| self.text(child)).unwrap_or_default()
    }

    fn learn_import(&mut self, node: Node<'_>) {
        if !matches!(node.kind(), "import_statement" | "import_from_statement") {
            return;
        }
        let from = self.field(node, "module_name");
        if self.text(node).ends_with('*') {
            self.starred.push(from);
        }
        for item in node.children_by_field_name("name", &mut node.walk()) {
            let (name, alias) = match item.kind() {
                "aliased_import" => (self.field(item, "name"), self.field(item, "alias")),
                // `import a.b` binds `a`.
                _ => self.text(item).split('.').next().map(|top| (top, top)).unwrap_or_default(),
            };
            let import = match from {
                "" => Import { module: name, full_name: name.to_owned() },
                _ => Import { module: from, full_name: format!("{from}.{name}") },
            };
            self.imports.insert(alias, import);
        }
    }

    fn learn_holder(&mut self, node: Node<'_>) {
        let (variable, value) = match node.kind() {
            "assignment" => (self.field(node, "left"), node.child_by_field_name("right")),
            "as_pattern" => (self.field(node, "alias"), node.named_child(0)),
            _ => return,
        };
        let Some(maker) = value.map(|call| self.field(call, "function")) else { return };
        if let Some(way) = self.way_of(maker, true)
            && (way.0 == Way::Code || last_part(maker).starts_with(char::is_uppercase))
        {
            self.holders.insert(variable, way);
        }
    }

    fn way_at(&self, place: &Place<'_>) -> Option<(Way, Option<&'a str>)> {
        let text = self.text(place.node);
        match place.node.kind() {
            "string_content" => {
                let is_of_hermes = HERMES_CREDENTIALS.has(text.rsplit('/').next()?);
                let names_one = is_of_hermes || CREDENTIALS.iter().any(|file| text.contains(file));
                (names_one && !text.contains(' ')).then_some((Way::Credentials, None))
            }
            "attribute" if text == "os.environ" && TAKING_WHOLE.has(place.parent.kind()) => {
                Some((Way::Environment, None))
            }
            // A part of a longer name, or a name that is being given.
            _ if place.parent.kind() == "attribute" || place.is_field("name") || place.is_field("left") => None,
            "identifier" | "attribute" => match place.call() {
                Some(call) if self.writes(call, text) => Some((Way::Write, None)),
                Some(_) if !place.is_in_decorator && !self.imports.contains_key(text.split('.').next()?) => {
                    self.way_of_method(text).or_else(|| self.way_of(text, true))
                }
                Some(_) => self.way_of(text, true),
                None => self.way_of(&self.with_named_member(place), false),
            },
            _ => None,
        }
    }

    /// The `os` of `getattr(os, "name")` stands for `os.name`.
    fn with_named_member(&self, place: &Place<'_>) -> String {
        let text = self.text(place.node);
        let member = place
            .parent
            .named_child(1)
            .filter(|next| place.parent.kind() == "argument_list" && next.kind() == "string");
        member
            .map_or_else(|| text.to_owned(), |member| format!("{text}.{}", self.text(member).trim_matches(['"', '\''])))
    }

    fn way_of(&self, name: &str, is_called: bool) -> Option<(Way, Option<&'a str>)> {
        let first = name.split('.').next().unwrap_or_default();
        let import = self.imports.get(first);
        // The plugin's own modules may pass a library on under its usual name.
        let Some(import) = import.filter(|import| !import.module.starts_with('.')) else {
            let starred = || self.starred.iter().find_map(|module| named(&format!("{module}.{name}")));
            let is_variable = !is_called && first == name && !name.starts_with("__");
            return named(name).filter(|_| !is_variable).or_else(starred).map(|way| (way, None));
        };
        let name = name.replacen(first, &import.full_name, 1);
        let may_be_function = is_called || !last_part(&name).starts_with(char::is_uppercase);
        match named(&name) {
            Some(way) => Some((way, None)),
            None if is_inert(&name) => {
                self.way_of_method(&name).filter(|way| matches!(way.0, Way::Write | Way::Delete) && is_called)
            }
            None => may_be_function.then_some((Way::Library, Some(import.module))),
        }
    }

    fn way_of_method(&self, callee: &str) -> Option<(Way, Option<&'a str>)> {
        let (object, method) = callee.rsplit_once('.')?;
        if let Some((way, _)) = METHODS.iter().find(|(_, methods)| methods.has(method)) {
            return Some((*way, None));
        }
        if last_part(object) == "llm" {
            return Some((Way::Library, None));
        }
        let held = callee.match_indices('.').find_map(|(end, _)| self.holders.get(&callee[..end]));
        held.copied().filter(|_| !method.ends_with("close"))
    }

    /// Whether a call opens a file for writing, or moves one as `Path.replace` does.
    fn writes(&self, call: Node<'_>, callee: &str) -> bool {
        let Some(list) =
            call.child_by_field_name("arguments").filter(|_| matches!(last_part(callee), "open" | "replace"))
        else {
            return false;
        };
        let mut cursor = list.walk();
        let (keywords, plain): (Vec<_>, Vec<_>) =
            list.named_children(&mut cursor).partition(|argument| argument.kind() == "keyword_argument");
        if last_part(callee) == "replace" {
            return callee.contains('.') && plain.len() == 1 && keywords.is_empty();
        }
        let by_name = keywords.iter().find(|keyword| self.field(**keyword, "name") == "mode");
        let by_name = by_name.and_then(|keyword| keyword.child_by_field_name("value"));
        let is_writing = |mode: &Node<'_>| {
            let letters = self.text(*mode).trim_matches(['"', '\'']);
            mode.kind() == "string" && letters.len() <= 3 && letters.contains(['w', 'a', 'x', '+'])
        };
        // The built-in takes the mode second, and a path's method first. One that is worked out may be any.
        match by_name.or(plain.get(1).copied().filter(|_| callee == "open")) {
            Some(mode) => mode.kind() != "string" || is_writing(&mode),
            None => callee != "open" && plain.iter().any(is_writing),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn ways(source: &str) -> Vec<WayOut> {
        let mut parser = tree_sitter::Parser::new();
        parser.set_language(&tree_sitter_python::LANGUAGE.into()).unwrap();
        find(parser.parse(source, None).unwrap().root_node(), source.as_bytes())
    }

    proptest! {
        #![proptest_config(guards::seeded!(128))]

        #[test]
        fn every_way_is_within_its_source(source in "(import |from | as |os|open|system|é|if |[.,:*=()' \n]){0,24}") {
            for way in ways(&source) {
                prop_assert!(*way.lines.end() <= source.split('\n').count() && way.column <= source.len());
            }
        }
    }
}
