//! The statements of a Python file, against which a trial's reach is measured.

use std::collections::{BTreeSet, HashMap};
use std::ops::RangeInclusive;

use tree_sitter::Node;

const COMPOUND: [&str; 9] = [
    "if_statement",
    "for_statement",
    "while_statement",
    "try_statement",
    "with_statement",
    "match_statement",
    "case_clause",
    "function_definition",
    "class_definition",
];
/// These do no work, or only report a failure.
const IDLE: [&str; 7] = [
    "comment",
    "string",
    "pass_statement",
    "raise_statement",
    "global_statement",
    "nonlocal_statement",
    "decorated_definition",
];
/// The starts of the full names of calls by which something leaves the process, or unseen code comes in.
const WAYS_OUT: [(Way, &str); 3] = [
    (
        Way::Network,
        "requests.get requests.post requests.put requests.patch requests.delete requests.request requests.Session \
         httpx.get httpx.post httpx.put httpx.patch httpx.delete httpx.request httpx.stream httpx.Client \
         httpx.AsyncClient urllib.request.urlopen urllib.request.build_opener urllib3.PoolManager urllib3.request \
         http.client.HTTP aiohttp.ClientSession socket.socket socket.create_connection socket.getaddrinfo socket.gethostbyname smtplib.SMTP \
         ftplib.FTP websockets.connect asyncio.open_connection",
    ),
    (
        Way::Process,
        "subprocess.run subprocess.Popen subprocess.call subprocess.check_ subprocess.get os.system os.popen os.exec \
         os.spawn os.posix_spawn os.fork pty.spawn asyncio.create_subprocess",
    ),
    (Way::Code, "exec( eval( __import__( importlib.import_module( runpy.run_ marshal.loads("),
];

const CREDENTIALS: [&str; 5] = [".ssh/id_", "id_rsa", "id_ed25519", ".aws/credentials", "gh/hosts.yml"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Network,
    Process,
    /// Code that is built or picked as the plugin runs.
    Code,
    /// The name of a file of credentials.
    Credentials,
}

pub type Lines = RangeInclusive<usize>;

#[derive(Default)]
pub struct Outline {
    /// The simple statements in its functions, outside `except`.
    pub statements: Vec<Lines>,
    pub ways_out: Vec<(Way, Lines)>,
    /// The words in its imports, and in texts that could name a module.
    pub mentions: BTreeSet<String>,
}

pub fn has_run(lines: &Lines, reached: Option<&BTreeSet<usize>>) -> bool {
    reached.is_some_and(|reached| reached.range(lines.clone()).next().is_some())
}

#[derive(Clone, Copy, Default)]
struct Within {
    function: bool,
    handler: bool,
}

impl Outline {
    pub fn of(root: Node<'_>, source: &[u8]) -> Self {
        let text = |node: Node<'_>| node.utf8_text(source).unwrap_or_default();
        let mut outline = Self::default();
        let mut imported: HashMap<&str, String> = HashMap::new();
        let mut calls = Vec::new();
        let mut cursor = root.walk();
        let mut pending = vec![(root, Within::default())];
        while let Some((node, mut within)) = pending.pop() {
            let field = |name| node.child_by_field_name(name).map(text).unwrap_or_default();
            let children: Vec<Node<'_>> = node.named_children(&mut cursor).collect();
            match node.kind() {
                "function_definition" => within.function = true,
                "except_clause" => within.handler = true,
                "block" if within.function && !within.handler => {
                    outline
                        .statements
                        .extend(children.iter().filter(|child| is_work(**child)).map(|child| lines(*child)));
                }
                // Hermes never takes this branch.
                "if_statement"
                    if !within.function && field("condition").replace('\'', "\"") == "__name__ == \"__main__\"" =>
                {
                    continue;
                }
                "string_content" if !text(node).contains(' ') => {
                    outline.mention(text(node));
                    if CREDENTIALS.iter().any(|file| text(node).contains(file)) {
                        outline.ways_out.push((Way::Credentials, lines(node)));
                    }
                }
                "import_statement" | "import_from_statement" => {
                    outline.mention(text(node));
                    for name in node.children_by_field_name("name", &mut cursor).map(text) {
                        let (name, alias) = name.split_once(" as ").unwrap_or((name, name));
                        imported
                            .insert(alias, format!("{}.{name}", field("module_name")).trim_start_matches('.').into());
                    }
                }
                "call" => calls.push((field("function"), lines(node))),
                _ => {}
            }
            pending.extend(children.into_iter().rev().map(|child| (child, within)));
        }
        for (callee, lines) in calls {
            let first = callee.split('.').next().unwrap_or_default();
            let name = imported.get(first).map_or_else(|| callee.to_owned(), |full| callee.replacen(first, full, 1));
            let name = name + "(";
            let way = WAYS_OUT.iter().find(|(_, starts)| starts.split(' ').any(|start| name.starts_with(start)));
            outline.ways_out.extend(way.map(|(way, _)| (*way, lines)));
        }
        outline
    }

    fn mention(&mut self, text: &str) {
        let words = text.split(|letter: char| !letter.is_alphanumeric() && !matches!(letter, '_' | '-'));
        self.mentions.extend(words.map(str::to_owned));
    }
}

fn lines(node: Node<'_>) -> Lines {
    node.start_position().row + 1..=node.end_position().row + 1
}

fn is_work(statement: Node<'_>) -> bool {
    let inner = statement.named_child(0).filter(|_| statement.kind() == "expression_statement").unwrap_or(statement);
    !COMPOUND.contains(&inner.kind()) && !IDLE.contains(&inner.kind()) && inner.kind() != "ellipsis"
}
