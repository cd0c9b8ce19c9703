//! PowerShell's cmdlets and their aliases.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::powershell::{PowerShell, Values};
use crate::base::words::Words;
use crate::reading::holes::UNKNOWN;
use crate::reading::locate::{base_name, folder_name};
use crate::reading::stream::Stream;
use crate::reading::syntax::Node;
use crate::reading::{Cargo, Doubt, Effect, Manner, Method, Target, Verb, Wording, globs};

#[derive(Clone, Copy)]
enum Cmdlet {
    /// It does to its path what this Unix command does.
    OnPath(&'static str),
    /// The same, for a path and a destination.
    Transfer(&'static str),
    Unpack,
    Rename,
    New,
    /// It writes to its path, and what is piped in is content.
    Output,
    Children,
    Item,
    Location,
    JoinPath,
    SplitPath,
    Each,
    /// It passes on what it is given, or some of it.
    Pass,
    Expression,
    Web,
    Start,
    Construct,
    Quiet,
}

const CMDLETS: &[(&str, Cmdlet)] = &[
    ("remove-item ri rm del erase rd rmdir", Cmdlet::OnPath("rm -r")),
    ("clear-content clc clear-item set-itemproperty sp set-acl unblock-file", Cmdlet::OnPath("chmod --reference=")),
    ("get-content gc cat type get-filehash import-csv", Cmdlet::OnPath("cat")),
    ("mkdir md", Cmdlet::OnPath("mkdir")),
    ("move-item mi mv move", Cmdlet::Transfer("mv")),
    ("copy-item cpi cp copy", Cmdlet::Transfer("cp -r")),
    ("compress-archive", Cmdlet::Transfer("zip")),
    ("expand-archive", Cmdlet::Unpack),
    ("rename-item rni ren", Cmdlet::Rename),
    ("new-item ni", Cmdlet::New),
    ("set-content sc add-content ac out-file tee-object tee export-csv export-clixml", Cmdlet::Output),
    ("get-childitem gci ls dir", Cmdlet::Children),
    ("get-item gi resolve-path rvpa convert-path", Cmdlet::Item),
    ("set-location cd sl chdir push-location pushd pop-location popd get-location gl pwd", Cmdlet::Location),
    ("join-path", Cmdlet::JoinPath),
    ("split-path", Cmdlet::SplitPath),
    ("foreach-object foreach % invoke-command icm start-job", Cmdlet::Each),
    (
        "where-object where ? select-object select sort-object sort get-unique write-output echo write out-string",
        Cmdlet::Pass,
    ),
    ("invoke-expression iex", Cmdlet::Expression),
    ("invoke-webrequest iwr invoke-restmethod irm", Cmdlet::Web),
    ("start-process saps start", Cmdlet::Start),
    (
        "test-path write-host write-error write-warning write-verbose out-null out-host measure-object measure \
         format-table ft format-list fl group-object select-string sls compare-object get-date get-process get-service \
         get-command get-help get-member get-acl get-itemproperty convertto-json convertfrom-json start-sleep sleep \
         set-strictmode add-type",
        Cmdlet::Quiet,
    ),
    ("new-object", Cmdlet::Construct),
];

const SWITCHES: &str = "-recurse -force -whatif -confirm -file -directory -append -nonewline -passthru -verbose -raw -hidden \
    -usebasicparsing -wait -parent -leaf -rf -fr --recursive --force";
const PATH: &str = "-path -literalpath -lp -filepath";

fn find(name: &str) -> Option<Cmdlet> {
    let name = name.to_ascii_lowercase();
    CMDLETS.iter().find(|(names, _)| Words(names).has(&name)).map(|(_, cmdlet)| *cmdlet)
}

pub fn is_known(name: &str) -> bool {
    find(name).is_some()
}

#[derive(Default)]
pub struct Parameters {
    /// Each argument is a list.
    pub words: Vec<Values>,
    pub blocks: Vec<Rc<Node>>,
    pub piped: Option<Values>,
}

/// Whether a word is one of these parameters, which may be shortened.
fn is_one_of(word: &[String], names: &str) -> bool {
    let [word] = word else { return false };
    word.len() > 1
        && word.starts_with('-')
        && names.split_whitespace().any(|name| name.starts_with(word.to_ascii_lowercase().trim_end_matches(':')))
}

impl Parameters {
    fn has(&self, switch: &str) -> bool {
        let found = self.words.iter().position(|word| is_one_of(word, switch));
        found.is_some_and(|at| self.words.get(at + 1).is_none_or(|value| *value != ["$false"]))
    }

    fn named(&self, names: &str) -> Option<Values> {
        self.words
            .windows(2)
            .find(|pair| is_one_of(&pair[0], names) && !is_one_of(&pair[0], SWITCHES))
            .map(|pair| pair[1].clone())
    }

    fn positional(&self) -> Vec<Values> {
        let is_parameter = |word: &Values| matches!(word.as_slice(), [only] if only.starts_with('-'));
        let is_taken = |index: usize| {
            index > 0 && is_parameter(&self.words[index - 1]) && !is_one_of(&self.words[index - 1], SWITCHES)
        };
        let is_boolean = |word: &Values| matches!(word.as_slice(), [only] if only == "$false" || only == "$true");
        self.words
            .iter()
            .enumerate()
            .filter(|(index, word)| !is_parameter(word) && !is_taken(*index) && !is_boolean(word))
            .map(|(_, word)| word.clone())
            .collect()
    }

    fn excludes(&self, path: &str) -> bool {
        self.named("-exclude").iter().flatten().any(|glob| globs::matcher(glob, false)(base_name(path)))
    }

    /// The path and what follows it, whether by name, by position or through the pipe.
    fn path_and(&self, second: &str, takes_piped: bool) -> (Values, Values) {
        let mut positional = self.positional().into_iter();
        let piped = self.piped.clone().filter(|_| takes_piped);
        let path = self.named(PATH).or(piped).or_else(|| positional.next()).unwrap_or_default();
        (path, self.named(second).or_else(|| positional.next()).unwrap_or_default())
    }
}

impl PowerShell<'_, '_> {
    pub fn paths(&mut self, words: &[String]) -> Values {
        words.iter().flat_map(|word| self.reader.windows_paths(word, &self.state)).collect()
    }

    pub fn lines(&mut self, printed: &Stream) -> Values {
        self.reader.text_of(printed).lines().map(str::to_owned).collect()
    }

    pub fn unpack(&mut self, step: usize, archives: &[String], folders: &[String]) {
        let folder = self.paths(folders).pop().unwrap_or_else(|| ".".to_owned());
        for archive in self.paths(archives) {
            self.reader.as_if(step, &["unzip", &archive, "-d", &folder].map(str::to_owned), &self.state);
        }
    }

    pub fn unix(&mut self, step: usize, command: &str, words: &[String]) -> Stream {
        let paths = self.paths(words);
        self.reader.as_unix(step, command, &paths, &self.state)
    }

    /// Reads one command, and returns what it passes down the pipe.
    pub fn cmdlet(&mut self, step: usize, name: &str, parameters: &Parameters) -> Values {
        if let Some(function) = self.functions.get(&name.to_ascii_lowercase()).cloned() {
            return self.call(&function, parameters);
        }
        let Some(cmdlet) = find(name) else { return self.program(step, name, parameters) };
        if parameters.has("-whatif") {
            return Vec::new();
        }
        let takes_piped = !matches!(cmdlet, Cmdlet::Output | Cmdlet::New | Cmdlet::Web);
        let (path, second) =
            parameters.path_and("-destination -destinationpath -newname -childpath -name", takes_piped);
        let piped = parameters.piped.clone().unwrap_or_default();
        match cmdlet {
            Cmdlet::OnPath("rm -r") if parameters.named("-filter -include").is_some() && parameters.piped.is_none() => {
                let found = self.children(step, &path, parameters);
                self.unix(step, "rm -r", &found);
            }
            Cmdlet::OnPath("cat") => {
                let printed = self.unix(step, "cat", &path);
                return self.lines(&printed);
            }
            Cmdlet::OnPath(command) => {
                let words: BTreeSet<String> = path.into_iter().chain(parameters.positional().concat()).collect();
                let mut paths = self.paths(&Vec::from_iter(words));
                paths.retain(|path| !parameters.excludes(path));
                self.unix(step, command, &paths);
            }
            Cmdlet::Transfer("zip") => drop(self.unix(step, "zip", &[second, path].concat())),
            Cmdlet::Transfer(command) => {
                let destination = second.first().map_or(".", String::as_str).to_owned();
                self.unix(step, command, &[path, vec![destination]].concat());
            }
            Cmdlet::Unpack => self.unpack(step, &path, &second),
            Cmdlet::Construct => {
                let given = [parameters.named("-typename"), parameters.named("-argumentlist")].into_iter().flatten();
                let words: Values = given.chain(parameters.positional()).flatten().collect();
                let arguments: Vec<Values> = words.iter().skip(1).map(|word| vec![word.clone()]).collect();
                return self.method(words.first().map(String::as_str), "new", &arguments);
            }
            Cmdlet::Rename => {
                for old in self.paths(&path) {
                    let new = format!("{}/{}", folder_name(&old), second.first().map_or(UNKNOWN, String::as_str));
                    self.unix(step, "mv -T", &[old, new]);
                }
            }
            Cmdlet::New => {
                let folder = path.first().map_or(".", String::as_str);
                let paths = parameters
                    .named("-name")
                    .map_or(path.clone(), |names| names.iter().map(|name| format!("{folder}/{name}")).collect());
                let is_folder = parameters
                    .named("-itemtype -type")
                    .is_some_and(|kind| kind.concat().to_ascii_lowercase().starts_with('d'));
                self.unix(step, if is_folder { "mkdir" } else { "truncate" }, &paths);
            }
            Cmdlet::Output => drop(self.unix(step, "truncate", &if path.is_empty() { piped } else { path })),
            Cmdlet::Children => return self.children(step, &path, parameters),
            Cmdlet::Item => return self.paths(&path),
            Cmdlet::Location => return self.location(name, &path),
            Cmdlet::JoinPath => {
                let further = parameters.positional().into_iter().skip(2);
                return self.method(None, "combine", &[path, second].into_iter().chain(further).collect::<Vec<_>>());
            }
            Cmdlet::SplitPath => {
                return self
                    .paths(&path)
                    .iter()
                    .map(|path| if parameters.has("-leaf") { base_name(path) } else { folder_name(path) }.to_owned())
                    .collect();
            }
            Cmdlet::Each if parameters.blocks.is_empty() => return self.method(None, &second.concat(), &[piped]),
            Cmdlet::Each => {
                let items = parameters.piped.clone().unwrap_or_else(|| vec![String::new()]);
                return parameters.blocks.iter().flat_map(|block| self.for_each("$_", items.clone(), block)).collect();
            }
            Cmdlet::Pass => return parameters.piped.clone().unwrap_or(path),
            Cmdlet::Expression => {
                let text = parameters.named("-command").unwrap_or(path).join("\n");
                let cargo = self.reader.holes.cargo(&text);
                self.reader.runs_code(step, cargo);
                return self.source(&text);
            }
            Cmdlet::Web => return self.web(step, &parameters.named("-uri").unwrap_or(path).concat(), parameters),
            Cmdlet::Start => {
                let arguments = parameters.named("-argumentlist -args").unwrap_or(second).join(" ");
                let words = arguments.split_whitespace().map(|word| vec![word.to_owned()]).collect();
                return self.program(step, &path.concat(), &Parameters { words, ..Parameters::default() });
            }
            Cmdlet::Quiet => return vec![crate::reading::holes::ANYTHING.to_string()],
        }
        Vec::new()
    }

    fn children(&mut self, step: usize, folders: &[String], parameters: &Parameters) -> Values {
        let folders = if folders.is_empty() { vec![".".to_owned()] } else { folders.to_vec() };
        self.unix(step, "ls", &folders);
        let positional = parameters.positional().get(1).cloned();
        let wanted = parameters.named("-filter -include").or(positional).unwrap_or_else(|| vec!["*".to_owned()]);
        let below = if parameters.has("-recurse") { "**/" } else { "" };
        let mut found = Vec::new();
        for path in self.paths(&folders) {
            match self.reader.kind_of(&path, &self.state.directory) == crate::reading::Kind::File {
                true => found
                    .extend(wanted.iter().any(|glob| globs::matcher(glob, false)(base_name(&path))).then_some(path)),
                false => found
                    .extend(self.paths(&wanted.iter().map(|glob| format!("{path}/{below}{glob}")).collect::<Vec<_>>())),
            }
        }
        found.retain(|path| !parameters.excludes(path));
        found.retain(|path| {
            !parameters.has("-file")
                || self.reader.kind_of(path, &self.state.directory) != crate::reading::Kind::Directory
        });
        found
    }

    fn location(&mut self, name: &str, path: &[String]) -> Values {
        let name = name.to_ascii_lowercase();
        if name.starts_with("pop") {
            self.state.directory = self.state.stack.pop().unwrap_or(self.state.directory.clone());
        } else if let Some(folder) = path.first() {
            self.state.stack.extend(name.starts_with("push").then(|| self.state.directory.clone()));
            self.reader.change_folder(folder, &mut self.state);
        }
        Words("get-location gl pwd").has(&name).then(|| self.state.directory.clone()).into_iter().collect()
    }

    fn web(&mut self, step: usize, address: &str, parameters: &Parameters) -> Values {
        let method = parameters.named("-method").unwrap_or_default().concat();
        let sent = parameters.named("-infile").map(|file| self.unix(step, "cat", &file).carries).unwrap_or_default();
        let carries = [sent, self.reader.holes.cargo(&parameters.words.concat().concat())].concat();
        let method = if method.is_empty() { Method::Get } else { Method::named(&method) };
        let verb = if method.only_reads() { Verb::Fetch } else { Verb::Send };
        let manner = Manner { method: Some(method), ..Manner::default() };
        self.reader.add(step, Effect::new(verb, Target::url(address)).carrying(carries).in_manner(manner));
        parameters.named("-outfile").into_iter().for_each(|file| drop(self.unix(step, "truncate", &file)));
        vec![self.reader.holes.carrying(Cargo::Download(Wording::new(address))).to_string()]
    }

    fn call(&mut self, function: &Node, parameters: &Parameters) -> Values {
        self.bind(Some(function), parameters);
        function.children.iter().skip(1).flat_map(|part| self.evaluate(part)).collect()
    }

    /// Gives arguments to the parameters that a function or script declares, and the rest to `$args`.
    pub fn bind(&mut self, declaration: Option<&Node>, parameters: &Parameters) {
        fn declared(node: &Node, names: &mut Vec<String>) {
            match node.kind.as_str() {
                "script_parameter" => names.extend(node.child("variable").map(|name| name.text().to_owned())),
                "script_block_body" => {}
                _ => node.children.iter().for_each(|child| declared(child, names)),
            }
        }
        let (mut names, mut positional) = (Vec::new(), parameters.positional().into_iter());
        declaration.into_iter().for_each(|node| declared(node, &mut names));
        for name in names {
            let value = parameters.named(&name.to_ascii_lowercase().replace('$', "-")).or_else(|| positional.next());
            value.into_iter().for_each(|value| self.set(&name, value));
        }
        self.set("$args", positional.flatten().collect());
    }

    fn program(&mut self, step: usize, name: &str, parameters: &Parameters) -> Values {
        let words: Values = [name.to_owned()].into_iter().chain(parameters.words.concat()).collect();
        if Words("robocopy xcopy attrib icacls").has(&name.to_ascii_lowercase()) {
            let line: Values = words.iter().map(|word| format!("\"{word}\"")).collect();
            super::cmd::read(self.reader, &line.join(" "), self.state.clone());
            return Vec::new();
        }
        parameters.blocks.iter().for_each(|block| drop(self.evaluate(block)));
        let input = parameters.piped.as_ref().map(Stream::of_lines).unwrap_or_default();
        // An unknown cmdlet takes piped files as its own.
        if name.contains('-') && input.is_present() {
            let names = parameters
                .piped
                .iter()
                .flatten()
                .flat_map(|path| self.reader.named_by(path, &self.state.directory))
                .collect();
            self.reader.doubt(step, Doubt::UnknownProgram, names);
        }
        let printed = self.reader.windows_program(step, &words, &self.state, input);
        self.lines(&printed)
    }
}
