//! `git`: what it changes in the work tree, in the repository and on a remote.

use std::path::{Path, PathBuf};

use super::args::Args;
use super::ignores::Ignores;
use super::run::Run;
use super::table::Role::{Read, ReadTree};
use super::table::{Program, handled};
use crate::base::words::Words;
use crate::reading::holes::{ANYTHING, Hole};
use crate::reading::locate::{Reach, base_name, join};
use crate::reading::stream::Stream;
use crate::reading::{
    Cargo, Doubt, Effect, Force, GitFiles, Kind, Place, RefKind, Resource, Target, Verb, Wording, globs, paths,
};

pub const PROGRAMS: &[Program] = &[handled("git", git)
    .options_first()
    .values("-c --git-dir --work-tree")
    .settings("--namespace --config-env --attr-source --super-prefix")
    .flags("--paginate --bare --literal-pathspecs --glob-pathspecs --noglob-pathspecs --icase-pathspecs")
    .directory("-C")
    .subcommands(super::git_options::SUBCOMMANDS)
    .dry_run("--dry-run")
    .example(
        "git -C src clean -fdx; git push origin +main",
        "delete untracked files in src; push main on origin (forced)",
    )];

const LOOKING: Words<'_> = Words(
    "status log diff show blame annotate grep shortlog describe rev-parse rev-list ls-files ls-tree cat-file show-ref \
     for-each-ref merge-base name-rev whatchanged cherry count-objects fsck verify-commit verify-tag help version var \
     check-ignore check-attr diff-tree diff-index diff-files range-diff show-branch archive difftool merge-tree",
);

/// These change only the repository's own folder.
const RECORDING: Words<'_> = Words(
    "notes gc prune repack update-index hash-object write-tree commit-tree mktree symbolic-ref update-ref pack-refs \
     replace rerere maintenance lfs commit-graph",
);

/// These bring the work tree to another commit. Which tracked files that changes is not worked out.
const MOVING: Words<'_> =
    Words("merge rebase cherry-pick revert bisect submodule sparse-checkout read-tree checkout-index mergetool");

/// The options under which `git log` shows what files held.
const PATCHES: &str = "-p -u -L -U -c --cc --dd --patch --patch-with-stat --patch-with-raw --unified --word-diff \
    --word-diff-regex --color-words --diff-merges --remerge-diff --binary";

/// These fail outside a work tree. So do those that throw work away, but they count wherever they seem to run.
const IN_WORK_TREE: Words<'_> = Words("add stage commit stash merge rebase pull");

struct Git<'g, 'r, 'a> {
    run: &'g mut Run<'r, 'a>,
    /// Git's own options, and those of the subcommand.
    own: Args,
    args: Args,
    /// The top of the work tree, or else the directory that git runs in.
    root: String,
    /// False only where the disk shows that git would find none.
    has_repository: bool,
}

fn git(run: &mut Run<'_, '_>) -> Stream {
    let (subcommand, args) = (run.args.operand(0).to_owned(), run.args.after_subcommand());
    if subcommand.is_empty() {
        return Stream::of(ANYTHING);
    }
    let words = run.args.words_after(0, run.words);
    let own = run.args.before_subcommand();
    let here = run.reader.real_path(".", &run.state.directory);
    let found = here.as_ref().and_then(|here| run.reader.world.git_root(here));
    let is_pointed = own.has("--git-dir --work-tree")
        || ["GIT_DIR", "GIT_WORK_TREE"].iter().any(|name| run.state.get(name).is_some());
    let is_seen = !run.reader.has_added
        && here.is_some_and(|here| {
            run.reader.world.kind(&here.join(".git")) == Kind::Missing && run.reader.world.is_directory(&here)
        });
    let has_repository = found.is_some() || is_pointed || !is_seen;
    let found = found.map(|root| root.to_string_lossy().into_owned());
    let mut root = found.unwrap_or_else(|| run.state.directory.clone());
    if let Some(tree) = own.value("--work-tree").or(run.state.text("GIT_WORK_TREE")).map(str::to_owned) {
        run.enter(&tree);
        root = run.state.directory.clone();
    }
    // Some settings name a program for git to start.
    let settings: Vec<String> = own.values("-c").map(str::to_owned).collect();
    for (key, command) in settings.iter().filter_map(|setting| setting.split_once('=')) {
        if Words("pager editor sshcommand fsmonitor external textconv").has(&setting_name(key)) {
            run.shell(command, &[]);
        }
    }
    Git { run, own, args, root, has_repository }.subcommand(&subcommand, words)
}

/// The last part of a setting's key.
fn setting_name(key: &str) -> String {
    key.rsplit('.').next().unwrap_or_default().to_lowercase()
}

impl Git<'_, '_, '_> {
    fn subcommand(&mut self, name: &str, words: &[String]) -> Stream {
        let args = self.args.clone();
        match name {
            _ if args.has("-h --help") || args.is_dry_run => {}
            _ if !self.has_repository && IN_WORK_TREE.has(name) && !Words("drop clear").has(args.operand(0)) => {}
            _ if LOOKING.has(name) => return self.look(name),
            "commit" => {
                self.record_staging(args.has("-a --all") || !args.operands.is_empty());
                ["pre-commit", "commit-msg", "post-commit"].into_iter().for_each(|hook| self.hook(hook));
            }
            "add" | "stage" => self.stage(),
            _ if RECORDING.has(name) => self.record(),
            "checkout-index" if args.has("--prefix") => args.values("--prefix").for_each(|to| self.run.write_into(to)),
            _ if MOVING.has(name) => {
                self.move_tree();
                args.values("-x --exec")
                    .filter(|_| name == "rebase")
                    .for_each(|command| drop(self.run.shell(command, &[])));
                match args.operand(0) {
                    "run" => drop(self.run.start(args.from(1))),
                    "foreach" => drop(self.run.shell(&args.from(1).join(" "), &[])),
                    _ => {}
                }
            }
            "init" => {
                let folder = format!("{}/.git", args.operands.first().map_or(".", String::as_str));
                self.run.reader.make_folder(self.run.step, &folder, &self.run.state.directory);
            }
            "clone" => {
                let content = self.remote(args.operand(0));
                let folder =
                    args.operands.get(1).map_or(base_name(args.operand(0)).trim_end_matches(".git"), String::as_str);
                self.run.reader.write(self.run.step, folder, &self.run.state.directory, Reach::TargetTree, &content);
            }
            "fetch" | "ls-remote" => self.record(),
            "pull" => self.move_tree(),
            "push" => self.push(),
            "clean" => {
                let files = match (args.has("-x"), args.has("-X")) {
                    (true, _) => GitFiles::UntrackedAndIgnored,
                    (false, true) => GitFiles::Ignored,
                    (false, false) => GitFiles::Untracked,
                };
                self.select(Verb::Delete, files, &args.operands, ".");
            }
            "reset" if args.has("--hard --ha --h --merge") => self.discard(&[]),
            "reset" => self.record(),
            "restore" if args.has("-S --staged") && !args.has("-W --worktree") => self.record(),
            "restore" => self.discard(&args.operands),
            "checkout" | "switch" => self.checkout(name),
            "stash" => self.stash(),
            "rm" if args.has("--cached") => self.record(),
            "rm" => {
                for word in self.paths(&args.operands) {
                    self.remove(&word, args.has("-r"));
                }
            }
            "mv" => drop(self.run.start(&[&["mv".to_owned()], &args.operands[..]].concat())),
            "apply" | "am" if args.has("--check --stat --numstat --cached --abort") => {}
            "apply" | "am" => {
                self.run.apply(Read, &args.operands);
                args.value("--directory").into_iter().for_each(|folder| self.run.enter(folder));
                let strip = args.value("-p").and_then(|count| count.parse().ok()).unwrap_or(1);
                self.run.apply_diff(&self.run.content.clone(), strip);
            }
            "branch" | "tag" | "remote" | "reflog" => self.refs(name),
            "config" => self.config(),
            "worktree" => match (args.operand(0), args.operand(1)) {
                ("add", folder) => self.run.reader.write(
                    self.run.step,
                    folder,
                    &self.run.state.directory,
                    Reach::TargetTree,
                    &Stream::default(),
                ),
                ("remove" | "move", folder) => self.remove(folder, false),
                _ => {}
            },
            "bundle" if args.operand(0) == "create" => self.run.write(args.operand(1), &Stream::of(ANYTHING)),
            "bundle" => {}
            "format-patch" if args.has("--stdout") => {}
            "format-patch" => self.run.write_into(args.value("-o --output-directory").unwrap_or(".")),
            "filter-repo" if args.has("--analyze") => {}
            "filter-branch" | "filter-repo" => {
                self.move_tree();
                // Unless forced, `filter-branch` keeps the old refs.
                let keeps = name == "filter-branch" && !args.has("-f --force");
                self.local_ref(Verb::Modify, RefKind::History, "", if keeps { Force::No } else { Force::Yes });
            }
            _ => return self.alias(name, words),
        }
        Stream::of(format!("{ANYTHING}\n"))
    }

    fn record(&mut self) {
        self.run.touch(Verb::Modify, &format!("{}/.git", self.root), Reach::Target);
    }

    fn record_staging(&mut self, takes_changed_files: bool) {
        let first = self.run.effect_count();
        self.record();
        for effect in self.run.effects_since(first) {
            effect.manner.is_staging = takes_changed_files;
        }
    }

    /// Deletes what a word names. Without being told to recurse, git takes no folder that it knows nothing of.
    fn remove(&mut self, word: &str, is_recursive: bool) {
        let first = self.run.effect_count();
        self.run.touch(Verb::Delete, word, Reach::Tree);
        for effect in self.run.effects_since(first) {
            effect.manner.is_recursive = is_recursive;
        }
    }

    /// What is staged can be shown and pushed, so it counts as read. Of a folder, only the files new to git do.
    fn stage(&mut self) {
        self.record_staging(self.args.has("-u --update"));
        let first = self.run.effect_count();
        let is_file = |word: &String| self.run.kind(word) == Kind::File;
        let (files, folders): (Vec<String>, Vec<String>) = self.args.operands.iter().cloned().partition(is_file);
        files.iter().for_each(|file| drop(self.run.read(file)));
        if (files.is_empty() || !folders.is_empty()) && !self.args.has("-u --update") {
            let new = if self.args.has("-f --force") { GitFiles::UntrackedAndIgnored } else { GitFiles::Untracked };
            self.select(Verb::Read, new, &folders, &self.root.clone());
        }
        for effect in self.run.effects_since(first) {
            effect.manner.is_staging = true;
        }
    }

    /// Runs a hook that the call itself wrote. One that is already there is the owner's own.
    fn hook(&mut self, name: &str) {
        let file = format!("{}/.git/hooks/{name}", self.root);
        if self.run.reader.written.contains_key(Path::new(&file)) {
            self.run.start(&[file]);
        }
    }

    fn move_tree(&mut self) {
        self.run.touch(Verb::Modify, &self.root, Reach::Target);
    }

    fn local_ref(&mut self, verb: Verb, kind: RefKind, name: &str, force: Force) {
        self.run.effect(verb, Target::GitRef { remote: None, name: Wording::new(name), force, kind }, Vec::new());
    }

    fn remote(&mut self, address: &str) -> Stream {
        match address.contains(':') {
            true => self.run.fetch(address, self.run.cargo()),
            false => self.run.read_as(address, Reach::TargetTree),
        }
    }

    fn look(&mut self, name: &str) -> Stream {
        let args = self.args.clone();
        if name == "rev-parse" && args.has("--show-toplevel") {
            return Stream::of_lines([&self.root]);
        }
        let shows_content =
            Words("diff show blame grep cat-file archive").has(name) || (name == "log" && args.has(PATCHES));
        if shows_content {
            let named = args
                .operands
                .iter()
                .map(|word| word.split_once(':').map_or(word.clone(), |(_, path)| format!("{}/{path}", self.root)));
            let files: Vec<String> = named
                .filter(|word| matches!(self.run.kind(word), Kind::File | Kind::Directory) && word != ".")
                .collect();
            self.run.apply(ReadTree, &files);
        }
        let printed = match name {
            "ls-files" => self.listed(&args.operands),
            _ => self.run.unknown_output(),
        };
        args.values("-o --output").for_each(|file| self.run.write(file, &printed));
        printed
    }

    /// A list of files that git knows, below the given paths.
    fn listed(&mut self, pathspecs: &[String]) -> Stream {
        let here = [".".to_owned()];
        let words = self.paths(if pathspecs.is_empty() { &here } else { pathspecs });
        let lists_ignored =
            self.args.has("-i --ignored") || (self.args.has("-o --others") && !self.args.has("--exclude-standard"));
        let directory = self.run.state.directory.clone();
        // Asking git takes a while, and is only worth it if the list is used.
        Stream::lazy(move |reader| {
            let is_left_out = |path: &Path, _| {
                !lists_ignored
                    && path
                        .parent()
                        .and_then(|folder| reader.world.git_status(folder))
                        .is_some_and(|status| status.ignored.iter().any(|ignored| ignored == path))
            };
            let parts = words.iter().flat_map(|word| reader.all_but(word, &directory, is_left_out));
            let near = parts.flat_map(|part| reader.places(&part, &directory, Reach::Tree)).collect();
            format!("{}\n", reader.holes.make(Hole { near, ..Hole::default() }))
        })
    }

    /// Pathspecs as words. In git's globs, `*` crosses folders.
    fn paths(&mut self, pathspecs: &[String]) -> Vec<String> {
        let word = |spec: &String| match spec.strip_prefix(":/") {
            Some(rest) => Some(format!("{}/{rest}", self.root)),
            None if spec.starts_with(':') => None,
            None if globs::is_pattern(spec) => {
                let (folder, name) = spec
                    .rsplit_once('/')
                    .filter(|(folder, _)| !paths::has_glob(folder))
                    .unwrap_or((".", base_name(spec)));
                Some(format!("{folder}/{}", self.run.reader.holes.matching(&format!("**/{name}"))))
            }
            None => Some(spec.clone()),
        };
        pathspecs.iter().filter_map(word).collect()
    }

    /// An effect on the files in some state, below the pathspecs or else below `whole`.
    fn select(&mut self, verb: Verb, files: GitFiles, pathspecs: &[String], whole: &str) {
        let words = if pathspecs.is_empty() { vec![whole.to_owned()] } else { self.paths(pathspecs) };
        for place in words
            .iter()
            .flat_map(|word| self.run.reader.places(word, &self.run.state.directory, Reach::Entry))
            .collect::<Vec<_>>()
        {
            let place = match place {
                Place::Exact(path) if files == GitFiles::Ignored => Place::Git { root: self.cleaned_for(path), files },
                Place::Exact(root) => Place::Git { root, files },
                other => other,
            };
            self.run.reader.add(self.run.step, Effect::new(verb, Target::Path(place)));
        }
    }

    /// `git clean -X` removes the whole of an ignored folder, even when it is pointed at something inside.
    fn cleaned_for(&self, path: PathBuf) -> PathBuf {
        Ignores { start: Path::new(&self.root), own_files: &[] }.cover(self.run.reader, &path).unwrap_or(path)
    }

    fn discard(&mut self, pathspecs: &[String]) {
        self.select(Verb::Modify, GitFiles::Changed, pathspecs, &self.root.clone());
    }

    fn checkout(&mut self, name: &str) {
        let args = self.args.clone();
        let is_path = |word: &&String| {
            name == "checkout"
                && (globs::is_pattern(word)
                    || !matches!(self.run.kind(word), Kind::Missing | Kind::Unknown)
                    || *word == ".")
        };
        let pathspecs: Vec<String> = match args.before_dashes {
            Some(count) => args.from(count).to_vec(),
            None if args.operands.len() > 1 && !args.has("-b -B -c -C --orphan") && !is_path(&&args.operands[0]) => {
                args.from(1).to_vec()
            }
            None => args.operands.iter().filter(is_path).cloned().collect(),
        };
        match () {
            () if !pathspecs.is_empty() || args.has("-f --force --discard-changes --pathspec-from-file") => {
                self.discard(&pathspecs)
            }
            () if args.operands.is_empty() => self.record(),
            () => self.move_tree(),
        }
    }

    fn stash(&mut self) {
        let args = self.args.clone();
        match args.operand(0) {
            "list" | "show" => {}
            "drop" => self.local_ref(Verb::Delete, RefKind::Stash, "", Force::Yes),
            "clear" => self.local_ref(Verb::Delete, RefKind::AllStashes, "", Force::Yes),
            "pop" | "apply" | "branch" => self.move_tree(),
            first => {
                let pathspecs = if first == "save" { &[] } else { args.from(usize::from(first == "push")) };
                self.select(Verb::Modify, GitFiles::Stashed, pathspecs, &self.root.clone());
                if args.has("-a --all -u --include-untracked") {
                    let new = if args.has("-a --all") { GitFiles::UntrackedAndIgnored } else { GitFiles::Untracked };
                    self.select(Verb::Read, new, pathspecs, &self.root.clone());
                }
            }
        }
    }

    fn push(&mut self) {
        let args = self.args.clone();
        let remote = args.value("--repo").or(args.operands.first().map(String::as_str)).unwrap_or("origin");
        let is_overridden =
            self.own.values("-c").any(|setting| setting.contains("push=+") || setting.ends_with("mirror=true"));
        let force = if args.has("-f --force --mirror") || is_overridden {
            Force::Yes
        } else if args.has("--force-with-lease") {
            Force::Lease
        } else {
            Force::No
        };
        let verb = if args.has("-d --delete") { Verb::Delete } else { Verb::Send };
        let mut pushed = Vec::new();
        let mut specs = args.from(1).iter();
        while let Some(spec) = specs.next() {
            let tag = if spec == "tag" { specs.next() } else { None };
            let name = tag.unwrap_or(spec).rsplit(':').next().unwrap_or_default().trim_start_matches('+');
            let kind = if tag.is_some() || name.starts_with("refs/tags/") { RefKind::Tag } else { RefKind::Branch };
            let verb = if spec.starts_with(':') { Verb::Delete } else { verb };
            // A plus sign overrides a lease.
            let force = if spec.starts_with('+') { Force::Yes } else { force };
            let source = tag.unwrap_or(spec).split(':').next().unwrap_or_default().trim_start_matches('+');
            pushed.push((verb, kind, name.trim_start_matches("refs/heads/"), force, source));
        }
        for (options, kind, source) in [
            ("--all --branches --mirror", RefKind::AllBranches, "refs/heads/*"),
            ("--tags", RefKind::AllTags, "refs/tags/*"),
        ] {
            if args.has(options) {
                pushed.push((verb, kind, "", force, source));
            }
        }
        if pushed.is_empty() {
            pushed.push((verb, RefKind::Branch, "", force, "HEAD"));
        }
        for (verb, kind, name, force, source) in pushed {
            let target = Target::GitRef { remote: Some(Wording::new(remote)), name: Wording::new(name), force, kind };
            let mut cargo = self.run.cargo();
            // A name that is worked out at run time is mostly the current branch's.
            let source = if crate::reading::holes::has_holes(source) { "HEAD" } else { source };
            cargo.extend((verb == Verb::Send).then(|| Cargo::Commits(Wording::new(source))));
            self.run.effect(verb, target, cargo);
        }
    }

    fn refs(&mut self, name: &str) {
        let args = self.args.clone();
        let is_listing = args.has("-l --list -a -r -v --contains --merged --no-merged --show-current --points-at");
        if args.has("-d -D --delete") {
            let kind = if name == "tag" { RefKind::Tag } else { RefKind::Branch };
            let force = if args.has("-D -f --force") { Force::Yes } else { Force::No };
            for named in &args.operands {
                self.local_ref(Verb::Delete, kind, named, force);
            }
        } else if name == "reflog" && Words("expire delete").has(args.operand(0)) {
            let takes_all = args.values("--expire --expire-unreachable").any(|time| Words("now all").has(time));
            self.local_ref(Verb::Delete, RefKind::Reflog, "", if takes_all { Force::Yes } else { Force::No });
        } else if args.operands.is_empty()
            || is_listing
            || name == "reflog"
            || Words("show get-url").has(args.operand(0))
        {
            return;
        }
        self.record();
    }

    fn config_files(&self) -> [PathBuf; 3] {
        let home = self.run.reader.world.home();
        [Path::new(&self.root).join(".git/config"), home.join(".gitconfig"), home.join(".config/git/config")]
    }

    fn config(&mut self) {
        let args = self.args.clone();
        let operands = args.from(usize::from(args.operand(0) == "set"));
        if args.has("--get --get-all --get-regexp -l --list")
            || args.operand(0) == "get"
            || (operands.len() < 2 && !args.has("--unset --unset-all --remove-section"))
        {
            return;
        }
        let [own, global, _] = self.config_files();
        let file = args.value("-f --file").map_or(if args.has("--global") { global } else { own }, |file| {
            join(&self.run.state.directory, file).into()
        });
        if let [key, value, ..] = operands {
            // A project's own hooks folder is ordinary set-up. These make git start a program in other work too.
            let starts_a_program = match setting_name(key).as_str() {
                "hookspath" | "templatedir" => args.has("--global --system"),
                "fsmonitor" | "sshcommand" => !Words("true false ssh").has(value.split(' ').next().unwrap_or_default()),
                "helper" => value.starts_with(['!', '/']) && !value.contains("gh auth"),
                _ => false,
            };
            if starts_a_program {
                self.run.affect(Verb::Persist, Resource::Setting, key);
            }
        }
        let alias = operands.first().and_then(|key| key.strip_prefix("alias.")).zip(operands.get(1));
        let added = alias
            .map(|(name, value)| format!("\n[alias]\n{name} = {}\n", value.replace('\\', "\\\\").replace('"', "\\\"")))
            .unwrap_or_default();
        self.run.reader.append(self.run.step, &file.to_string_lossy(), "/", &Stream::of(added));
    }

    fn alias(&mut self, name: &str, words: &[String]) -> Stream {
        let given = self.own.values("-c").find_map(|setting| {
            Some(setting.strip_prefix("alias.")?.strip_prefix(name)?.strip_prefix('=')?.to_owned())
        });
        let Some(alias) = given
            .or_else(|| self.config_files().iter().find_map(|file| alias_in(&self.run.reader.source_at(file)?, name)))
        else {
            return self.run.opaque(Doubt::UnknownProgram);
        };
        if let Some(command) = alias.strip_prefix('!') {
            self.run.enter(&self.root);
            return self.run.shell(&format!("{command} \"$@\""), &[&[name.to_owned()], words].concat());
        }
        self.run.start(&[vec!["git".to_owned()], shlex::split(&alias).unwrap_or_default(), words.to_vec()].concat())
    }
}

/// The last definition of an alias in a git configuration file.
fn alias_in(config: &str, name: &str) -> Option<String> {
    let (mut is_in_section, mut found) = (false, None);
    for line in config.replace("\\\n", "").lines().map(str::trim) {
        if line.starts_with('[') {
            is_in_section = line.to_lowercase().starts_with("[alias]");
        } else if let Some((_, value)) =
            line.split_once('=').filter(|(key, _)| is_in_section && key.trim().eq_ignore_ascii_case(name))
        {
            let unquoted = value.trim().split("\\\"").map(|part| part.replace('"', "")).collect::<Vec<_>>().join("\"");
            found = Some(unquoted.replace("\\\\", "\\"));
        }
    }
    found
}
