//! The static scan: what the source and the file list suggest. It runs nothing, and proves nothing either.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use guards::base::secrets;
use tree_sitter::{Node, Parser};

use super::Contents;
use super::outline::Outline;
use super::ways_out::Way;

/// Larger sources are not parsed.
const SOURCE_LIMIT: usize = 1 << 20;
const SITES_KEPT: usize = 5;

const IMPORTS: &[(&str, &[&str])] = &[
    (
        "a network library",
        &[
            "socket",
            "requests",
            "httpx",
            "aiohttp",
            "urllib3",
            "urllib.request",
            "http.client",
            "smtplib",
            "websockets",
        ],
    ),
    ("a way to start processes", &["subprocess", "pty", "multiprocessing"]),
    ("a bridge to native code", &["ctypes", "cffi"]),
    ("a loader of compiled objects", &["marshal", "pickle"]),
];
const CALLS: &[&str] = &["eval", "exec", "__import__", "os.system", "os.popen", "os.fork", "os.execv", "os.execvp"];

#[derive(Default)]
pub struct Scan {
    /// What is worth a look, with the first places where it occurs.
    pub remarks: BTreeMap<String, Vec<String>>,
    /// The hosts of the URLs in the source.
    pub hosts: BTreeSet<String>,
    pub native_files: Vec<String>,
    /// `.pth` files, which every start of Python runs.
    pub startup_files: Vec<String>,
    /// Shell scripts, and Python files that can be run as programs.
    scripts: Vec<String>,
    outlines: BTreeMap<String, Outline>,
}

impl Scan {
    pub fn names_credentials(&self) -> bool {
        self.outlines.values().flat_map(|outline| &outline.ways_out).any(|out| out.way == Way::Credentials)
    }

    pub fn add(&mut self, contents: &Contents, is_package: bool) {
        let mut parser = Parser::new();
        let has_grammar = parser.set_language(&tree_sitter_python::LANGUAGE.into()).is_ok();
        for (path, file) in &contents.files {
            let name = path.to_string_lossy().into_owned();
            if is_script(path, &file.bytes) {
                self.scripts.push(name.clone());
            }
            match path.extension().and_then(|ending| ending.to_str()) {
                Some("py") => {
                    match (has_grammar && file.bytes.len() <= SOURCE_LIMIT).then(|| parser.parse(&file.bytes, None)) {
                        Some(Some(tree)) => {
                            self.read(tree.root_node(), &file.bytes, &name);
                            self.outlines.insert(name, Outline::of(tree.root_node(), &file.bytes));
                        }
                        _ => self.remark("has a source file too large to scan".to_owned(), name),
                    }
                }
                Some("pth") if is_package && path.iter().count() == 1 => self.startup_files.push(name),
                Some("so" | "dylib" | "pyd" | "dll") => self.native_files.push(name),
                _ if file.bytes.starts_with(b"\x7fELF") => self.native_files.push(name),
                _ => {}
            }
        }
    }

    /// The files that Hermes could come to run: those that were loaded, and those that they name, and so on.
    ///
    /// That leaves out tests, examples and programs of their own.
    pub fn in_use<T>(&self, loaded: &BTreeMap<String, T>) -> Vec<(&String, &Outline)> {
        let (mut used, mut rest): (Vec<_>, Vec<_>) =
            self.outlines.iter().partition(|(file, _)| loaded.contains_key(*file));
        let (mut named, mut read) = (BTreeSet::new(), 0);
        while read < used.len() {
            for (file, outline) in &used[read..] {
                named.extend(outline.mentions.iter().map(String::as_str).chain(file.split('/').rev().skip(1)));
            }
            read = used.len();
            let is_named = |file: &str| {
                file.trim_end_matches(".py")
                    .split('/')
                    .all(|part| matches!(part, "__init__" | "src") || named.contains(part))
            };
            used.extend(rest.extract_if(.., |(file, _)| is_named(file)));
        }
        used
    }

    pub fn unloaded_scripts<T>(&self, loaded: &BTreeMap<String, T>) -> Vec<String> {
        let in_use = self.in_use(loaded);
        self.scripts.iter().filter(|script| !in_use.iter().any(|(file, _)| file == script)).cloned().collect()
    }

    /// Whether an import of this name is of the plugin's own files. One that comes with Hermes is below `plugins`.
    pub fn has_module(&self, name: &str) -> bool {
        let path = name.replace('.', "/");
        let own = if name.starts_with("plugins.") { path.rsplit('/').next().unwrap_or_default() } else { &path };
        self.outlines
            .keys()
            .any(|file| Path::new(file.trim_end_matches(".py")).ancestors().any(|part| part.ends_with(own)))
    }

    fn remark(&mut self, what: String, site: String) {
        let sites = self.remarks.entry(what).or_default();
        if sites.len() < SITES_KEPT && !sites.contains(&site) {
            sites.push(site);
        }
    }

    fn read(&mut self, root: Node<'_>, source: &[u8], file: &str) {
        let text = |node: Node<'_>| node.utf8_text(source).unwrap_or_default();
        let mut cursor = root.walk();
        let mut pending = vec![root];
        while let Some(node) = pending.pop() {
            let children: Vec<Node<'_>> = node.named_children(&mut cursor).collect();
            let field = |name| node.child_by_field_name(name).map(text).unwrap_or_default();
            let remarks: Vec<String> = match node.kind() {
                "import_statement" => children.iter().filter_map(|module| import(text(*module))).collect(),
                "import_from_statement" => import(field("module_name")).into_iter().collect(),
                "call" if CALLS.contains(&field("function")) => vec![format!("calls {}", field("function"))],
                "string_content" => self.literal(text(node)).into_iter().collect(),
                "ERROR" => vec!["has source that does not parse".to_owned()],
                _ => Vec::new(),
            };
            for remark in remarks {
                self.remark(remark, format!("{file}:{}", node.start_position().row + 1));
            }
            pending.extend(children.into_iter().rev());
        }
    }

    fn literal(&mut self, text: &str) -> Option<String> {
        if let Some(rest) = text.strip_prefix("https://").or_else(|| text.strip_prefix("http://")) {
            self.hosts.extend(rest.split(['/', ':', '?']).next().map(str::to_ascii_lowercase));
            return None;
        }
        let is_path = text.len() < 100 && !text.contains(' ') && text.contains(['/', '.', '_']);
        (is_path && secrets::is_credential_path(Path::new(text))).then(|| format!("names the credential file {text}"))
    }
}

fn is_script(path: &Path, bytes: &[u8]) -> bool {
    let is_for_developers =
        path.iter().filter_map(|part| part.to_str()).any(|part| part.starts_with("test") || part.starts_with('.'));
    let is_runnable = match path.extension().and_then(|ending| ending.to_str()) {
        Some("sh") => true,
        Some("py") if memchr::memmem::find(bytes, b"__main__").is_some() => true,
        _ => bytes.starts_with(b"#!/"),
    };
    is_runnable && !is_for_developers
}

fn import(module: &str) -> Option<String> {
    let module = module.split(' ').next()?;
    let is_within =
        |known: &&&str| module.strip_prefix(**known).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
    IMPORTS.iter().find_map(|(what, modules)| Some(format!("imports {}, {what}", modules.iter().find(is_within)?)))
}
