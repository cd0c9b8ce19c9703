//! Programs that copy, move and link.

use std::path::Path;

use super::exclusions::Exclusions;
use super::run::Run;
use super::table::Role::MakeFolder;
use super::table::{Program, handled};
use super::{options, sed};
use crate::reading::holes::{self, has_holes};
use crate::reading::locate::{Reach, base_name, folder_name, join};
use crate::reading::stream::{self, Stream};
use crate::reading::world::Planned;
use crate::reading::{Cargo, Kind, Place, Target, Verb, limits};

const TARGET: &str = "-t --target-directory";

/// The options under which `rsync` deletes what its source lacks.
const DELETING: &str = "--del --delete --delete-before --delete-during --delete-delay --delete-after --delete-excluded \
    --delete-missing-args";

pub const PROGRAMS: &[Program] = &[
    handled("cp ditto", cp)
        .values("-t --target-directory -S --suffix")
        .settings("--no-preserve --sparse")
        .flags("--archive --backup --dereference --interactive --link --parents --preserve --reflink --symbolic-link --update")
        .example("cp -r src a.txt docs", "create docs/src/**; create docs/a.txt"),
    handled("mv", mv).values("-t --target-directory -S --suffix").example("mv src lib", "move src/**; create lib/**"),
    handled("install", install)
        .values("-t --target-directory -m --mode -o --owner -g --group -S")
        .settings("--suffix --strip-program")
        .example("install -Dm 644 a.txt new/b", "create new/b"),
    handled("ln link", ln)
        .values("-t --target-directory -S --suffix")
        .flags("--symbolic --relative --backup --interactive --logical --physical")
        .example("ln -s src s && rm s/main.py", "create s; delete src/main.py"),
    handled("rename prename", rename).example("rename 's/txt/md/' a.txt", "move a.txt; create a.md"),
    handled("rsync", rsync)
        .values("--exclude --include --filter -f")
        .settings(options::RSYNC)
        .flags(options::RSYNC_FLAGS)
        .dry_run("-n --dry-run --list-only")
        .inputs("--files-from --exclude-from --include-from --password-file")
        .outputs("--log-file --write-batch --only-write-batch")
        .folders("--backup-dir")
        .example("rsync -a --delete src/ docs/", "create docs/main.py; create docs/util.py; delete docs/guide.md"),
    handled("scp", rsync)
        .settings("-P -i -o -F -J -c -l -S -D -X")
        .example("scp a.txt me@box.example:/srv", "send to me@box.example:/srv; modify /srv/a.txt on box.example"),
];

/// Each source with the path that it gets.
fn destinations(run: &mut Run<'_, '_>) -> Vec<(String, String)> {
    let args = run.args.clone();
    let (target, sources) = match (args.value(TARGET), args.operands.split_last()) {
        (Some(folder), _) => (folder, &args.operands[..]),
        (None, Some((only, []))) if run.name == "ln" => (".", std::slice::from_ref(only)),
        // Text that is not known may be several words.
        (None, Some((only, []))) if has_holes(only) => (only.as_str(), std::slice::from_ref(only)),
        (None, Some((last, sources))) => (last.as_str(), sources),
        (None, None) => return Vec::new(),
    };
    let is_link = run
        .reader
        .path(target, &run.state.directory)
        .is_some_and(|path| run.reader.world.kind(&run.reader.world.resolve(&path, false)) == Kind::Link);
    let is_itself =
        args.has("-T --no-target-directory") || (run.name == "ln" && is_link && args.has("-n -h --no-dereference"));
    let is_into = !is_itself && (args.has(TARGET) || sources.len() > 1 || run.is_folder(target));
    let destination = |source: &str| match () {
        () if args.has("--parents") => format!("{target}/{source}"),
        () if is_into => format!("{}/{}", target.trim_end_matches('/'), base_name(source)),
        () => target.to_owned(),
    };
    sources.iter().flat_map(|word| stream::lines(word)).map(|source| (source.to_owned(), destination(source))).collect()
}

/// How one folder is laid over another.
#[derive(Default)]
pub(super) struct Merge {
    keeps_existing: bool,
    deletes_extras: bool,
    excluded: Exclusions,
    /// The start of each source's word that the exclusions don't see.
    top: String,
}

impl Merge {
    pub(super) fn mirror() -> Self {
        Self { deletes_extras: true, ..Self::default() }
    }

    /// A source's word as the exclusions know it.
    fn below_top<'w>(&self, word: &'w str) -> &'w str {
        word.strip_prefix(&self.top).unwrap_or(word).trim_end_matches('/')
    }
}

impl Run<'_, '_> {
    /// Puts a copy of `source` at `destination`, going into folders that are on both sides.
    pub(super) fn copy(&mut self, source: &str, destination: &str, content: &Stream, merge: &Merge) {
        let (from, to) = (self.kind(source), self.kind(destination));
        let list = |run: &Self, word: &str| {
            run.reader.world.list(&run.reader.world.resolve(&run.reader.path(word, &run.state.directory)?, true))
        };
        let listings = (from == Kind::Directory && to == Kind::Directory)
            .then(|| list(self, source).zip(list(self, destination)))
            .flatten();
        let Some((ours, theirs)) =
            listings.filter(|(ours, _)| ours.len() < limits::EXPANSION && self.reader.work() && self.reader.descend())
        else {
            if !(merge.keeps_existing && to == Kind::File) {
                let reach = if from == Kind::File { Reach::Target } else { Reach::TargetTree };
                self.reader.write(self.step, destination, &self.state.directory, reach, content);
            }
            if merge.deletes_extras && from != Kind::File && to != Kind::Missing {
                self.delete_extra(destination, Reach::TargetTree);
            }
            return;
        };
        let is_included = |name: &str, kind: Kind| {
            !merge.excluded.covers(&format!("{}/{name}", merge.below_top(source)), kind == Kind::Directory)
        };
        let names = |listing: &[(std::ffi::OsString, Kind)]| -> Vec<String> {
            let named = listing.iter().filter_map(|(name, kind)| name.to_str().filter(|name| is_included(name, *kind)));
            named.map(str::to_owned).collect()
        };
        let (ours, theirs) = (names(&ours), names(&theirs));
        for name in &ours {
            let source = format!("{source}/{name}");
            let content = self.reader.content_of(join(&self.state.directory, &source).as_ref());
            self.copy(&source, &format!("{destination}/{name}"), &content, merge);
        }
        for extra in theirs.iter().filter(|name| merge.deletes_extras && ours.binary_search(name).is_err()) {
            self.delete_extra(&format!("{destination}/{extra}"), Reach::Tree);
        }
        self.reader.ascend();
    }

    fn delete_extra(&mut self, word: &str, reach: Reach) {
        let first = self.effect_count();
        self.touch(Verb::Delete, word, reach);
        self.leave_unnamed(first);
    }

    /// A mirror's deleting of whatever else is at an address.
    pub(super) fn delete_extras_at(&mut self, address: &str) {
        let first = self.effect_count();
        self.effect(Verb::Delete, Target::url(address), Vec::new());
        self.leave_unnamed(first);
    }

    fn leave_unnamed(&mut self, first: usize) {
        for effect in self.effects_since(first) {
            (effect.manner.is_unnamed, effect.manner.is_recursive) = (true, true);
        }
    }

    /// Makes `name` a link. Writing through a hard link changes the original too, so both kinds are followed.
    fn link(&mut self, target: &str, name: &str, is_symbolic: bool) {
        self.reader.write(self.step, name, &self.state.directory, Reach::Entry, &Stream::default());
        let Some(path) = self.reader.path(name, &self.state.directory).filter(|_| !has_holes(target)) else { return };
        let path = self.reader.world.resolve(&path, false);
        self.reader.written.remove(&path);
        let target = if is_symbolic { target.to_owned() } else { join(&self.state.directory, target) };
        self.reader.world.plan(&path, Planned::Link(target.into()));
    }

    pub fn move_to(&mut self, source: &str, destination: &str) {
        let directory = self.state.directory.clone();
        let places = self.reader.places(source, &directory, Reach::Tree);
        let from = places.first().and_then(Place::path).map(Path::to_owned);
        let content = from.as_ref().map(|path| self.reader.content_of(path)).unwrap_or_default();
        let moved_to =
            Cargo::MovedTo(self.reader.world.resolve(holes::shown(&join(&directory, destination)).as_ref(), false));
        let link_target = from
            .as_ref()
            .filter(|path| self.reader.world.kind(path) == Kind::Link)
            .map(|path| self.reader.world.resolve(path, true));
        let reach = if matches!(places.first(), Some(Place::Exact(_))) { Reach::Entry } else { Reach::Tree };
        places.into_iter().for_each(|place| self.effect(Verb::Delete, Target::Path(place), vec![moved_to.clone()]));
        match link_target {
            Some(target) => self.link(&target.to_string_lossy(), destination, true),
            None => self.reader.replace(self.step, destination, &directory, reach, &content),
        }
    }
}

fn cp(run: &mut Run<'_, '_>) -> Stream {
    let is_recursive = run.name == "ditto" || run.args.has("-r -R -a --recursive --archive");
    let merge = Merge { keeps_existing: run.args.has("-n --no-clobber"), ..Merge::default() };
    for (source, destination) in destinations(run) {
        let content = run.read_as(&source, if is_recursive { Reach::TargetTree } else { Reach::Target });
        match () {
            () if run.args.has("-s -l --symbolic-link --link") => {
                run.link(&source, &destination, run.args.has("-s --symbolic-link"))
            }
            () if is_recursive => run.copy(&source, &destination, &content, &merge),
            () if merge.keeps_existing && run.kind(&destination) == Kind::File => {}
            () => {
                let reach = if run.args.has("--remove-destination") { Reach::Entry } else { Reach::Target };
                run.reader.replace(run.step, &destination, &run.state.directory, reach, &content);
            }
        }
    }
    Stream::of("")
}

fn mv(run: &mut Run<'_, '_>) -> Stream {
    for (source, destination) in destinations(run) {
        if !(run.args.has("-n --no-clobber") && run.kind(&destination) == Kind::File) {
            run.move_to(&source, &destination);
        }
    }
    Stream::of("")
}

fn install(run: &mut Run<'_, '_>) -> Stream {
    if run.args.has("-d --directory") {
        let folders = run.args.operands.clone();
        let sets_access = run.args.has("-m --mode -o --owner -g --group");
        let existing: Vec<String> =
            folders.iter().filter(|folder| sets_access && run.kind(folder) == Kind::Directory).cloned().collect();
        run.apply(super::table::Role::Edit, &existing);
        run.apply(MakeFolder, &folders);
        return Stream::of("");
    }
    for (source, destination) in destinations(run) {
        let content = run.read(&source);
        run.reader.replace(run.step, &destination, &run.state.directory, Reach::Entry, &content);
    }
    Stream::of("")
}

fn ln(run: &mut Run<'_, '_>) -> Stream {
    let is_symbolic = run.args.has("-s --symbolic") && !run.args.has("-r --relative");
    destinations(run).iter().for_each(|(target, name)| run.link(target, name, is_symbolic));
    Stream::of("")
}

/// Perl's `rename EXPRESSION FILE…`, and util-linux's `rename FROM TO FILE…`.
fn rename(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    let expression = args.operand(0);
    let is_perl = expression.len() > 3
        && expression.starts_with(['s', 'y'])
        && !expression[1..].starts_with(char::is_alphanumeric);
    for file in args.from(if is_perl { 1 } else { 2 }).iter().filter(|_| !args.has("-n --no-act --nono")) {
        let renamed = if is_perl {
            sed::substitute(expression, true, file)
        } else {
            Some(file.replacen(expression, args.operand(1), 1))
        };
        let renamed = renamed.unwrap_or_else(|| run.something_in(folder_name(file)));
        if renamed != *file {
            run.move_to(file, &renamed);
        }
    }
    Stream::of("")
}

fn is_remote(word: &str) -> bool {
    word.split_once(':').is_some_and(|(host, _)| host.len() > 1 && !host.contains('/'))
}

fn below_address(address: &str, name: &str) -> String {
    if address.ends_with([':', '/']) { format!("{address}{name}") } else { format!("{address}/{name}") }
}

fn rsync(run: &mut Run<'_, '_>) -> Stream {
    let args = run.args.clone();
    let Some((target, sources)) = args.operands.split_last() else { return Stream::of("") };
    let is_rsync = run.name == "rsync";
    // What a filter or an inclusion takes back is not worked out.
    let is_plain = !args.has("--include --include-from --filter -f --delete-excluded");
    let mut merge = Merge {
        keeps_existing: args.has("--ignore-existing"),
        deletes_extras: args.has(DELETING),
        excluded: Exclusions::of_copy(args.values("--exclude").filter(|_| is_plain)),
        top: String::new(),
    };
    for source in sources {
        let is_contents = is_rsync && (source.ends_with('/') || source.ends_with("/.") || source == ".");
        merge.top =
            if is_contents { source } else { source.strip_suffix(base_name(source)).unwrap_or_default() }.to_owned();
        let content = if is_remote(source) {
            run.fetch(source, Vec::new())
        } else {
            let parts = run.without(source, merge.below_top(source), &merge.excluded);
            Stream::concat(parts.iter().map(|part| run.read_as(part, Reach::TargetTree)).collect())
        };
        if args.is_dry_run {
            continue;
        }
        let is_into = !is_contents
            && (sources.len() > 1 || run.is_folder(target) || (is_rsync && run.kind(source) == Kind::Directory));
        let name = if args.has("-R --relative") {
            source.rsplit("/./").next().unwrap_or_default()
        } else {
            base_name(source.rsplit(':').next().unwrap_or_default())
        };
        if is_remote(target) {
            run.effect(Verb::Send, Target::url(target), content.carries.clone());
            run.put_on_host(target, source, is_into, &content);
            let mirror = if is_contents { target.clone() } else { below_address(target, name) };
            if merge.deletes_extras && !run.delete_on_host(&mirror, true) {
                run.delete_extras_at(target);
            }
        } else {
            run.copy(source, &if is_into { format!("{target}/{name}") } else { target.clone() }, &content, &merge);
        }
        if args.has("--remove-source-files") && is_remote(source) {
            run.delete_on_host(source, false);
        } else if args.has("--remove-source-files") {
            run.touch(Verb::Delete, source, Reach::Tree);
        }
    }
    run.unknown_output()
}
