//! Listing folders: globs and `os.walk`.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::value::Value;
use super::{Dialect, Evaluator};
use crate::reading::globs::Globbing;
use crate::reading::holes::UNSURE;
use crate::reading::locate::{Reach, base_name, join};
use crate::reading::{Kind, Likelihood, Verb, World, limits};

#[derive(Default)]
struct Folder {
    folders: Vec<Value>,
    files: Vec<Value>,
}

/// Every folder below `root` by its relative path, unless the disk cannot say, or says too much or nothing.
fn folders_below(root: &Path, follows_links: bool, world: &World) -> Option<BTreeMap<PathBuf, Folder>> {
    let mut found = BTreeMap::from([(PathBuf::new(), Folder::default())]);
    let (mut pending, mut count) = (vec![PathBuf::new()], 0);
    let mut tour = world.tour();
    while let Some(start) = pending.pop() {
        let real = world.resolve(&root.join(&start), true);
        let walked = tour.walk(&real, |path, kind| {
            let relative = start.join(path.strip_prefix(&real).unwrap_or(path));
            let is_linked = kind == Kind::Link && world.is_directory(path);
            if let Some(parent) = relative.parent().and_then(|parent| found.get_mut(parent)) {
                let list = if kind == Kind::Directory || is_linked { &mut parent.folders } else { &mut parent.files };
                list.push(Value::text(base_name(&path.to_string_lossy())));
            }
            if kind == Kind::Directory || (is_linked && follows_links) {
                pending.extend(is_linked.then(|| relative.clone()));
                found.insert(relative, Folder::default());
            }
            count += 1;
            if count > limits::EXPANSION { ControlFlow::Break(()) } else { ControlFlow::Continue(true) }
        });
        (walked == Likelihood::No).then_some(())?;
    }
    (count > 0).then_some(found)
}

impl<D: Dialect> Evaluator<'_, '_, D> {
    /// The paths below a folder that match a pattern. The order of a listing is never sure.
    pub fn glob(&mut self, folder: &Value, pattern: &str, hidden: bool) -> Value {
        self.each(folder, |code, folder| {
            let (folder, directory) = (code.string(folder), code.directory());
            code.reader.touch(code.step, Verb::List, &folder, &directory, Reach::Target);
            let how = Globbing { hidden, recursive: true, ignore_case: false };
            let mut found = code.reader.glob(
                &format!("{}/{pattern}", glob::Pattern::escape(folder.trim_end_matches('/'))),
                &directory,
                how,
            );
            // Finding nothing now does not make it harmless to point at a protected folder.
            if found.is_empty() {
                found.push(format!("{folder}/{}", code.reader.holes.new_name()));
            }
            Value::list(
                found
                    .iter()
                    .map(|path| Value::path(path.strip_prefix("./").unwrap_or(path)))
                    .chain([Value::hole(UNSURE)]),
            )
        })
    }

    /// `os.walk`. The way down to each row is remembered, since the code may prune a list of folders on it.
    pub fn walk(&mut self, top: &Value, follows_links: bool) -> Value {
        let (word, directory, world) = (self.string(top), self.directory(), self.reader.world);
        self.reader.touch(self.step, Verb::List, &word, &directory, Reach::Target);
        let wrap = |text: String| if matches!(top, Value::Path(_)) { Value::path(text) } else { Value::text(text) };
        let Some(found) =
            self.reader.path(&word, &directory).and_then(|root| folders_below(&root, follows_links, world))
        else {
            let (below, name) = (self.reader.holes.matching("**"), self.reader.holes.matching("*"));
            let names = || Value::list([Value::hole(name)]);
            return Value::list([
                Value::list([wrap(format!("{word}/{below}")), names(), names()]),
                Value::hole(UNSURE),
            ]);
        };
        let (mut rows, mut subfolders) = (Vec::new(), BTreeMap::new());
        for (relative, Folder { folders, files }) in found {
            let path = if relative == Path::new("") { word.clone() } else { join(&word, &relative.to_string_lossy()) };
            let folders = Value::list(folders);
            let row = Value::list([wrap(path), folders.clone(), Value::list(files)]);
            let way = |path: &Path| {
                Some((Value::clone(subfolders.get(path.parent()?)?), base_name(&path.to_string_lossy()).to_owned()))
            };
            self.ways_down.push((row.clone(), relative.ancestors().filter_map(way).collect()));
            subfolders.insert(relative, folders);
            rows.push(row);
        }
        Value::list(rows)
    }

    /// Whether a row of `os.walk` is below a folder that the code has taken off its parent's list.
    pub fn is_pruned(&self, item: &Value) -> bool {
        let is_gone = |(folders, name): &(Value, String)| {
            let may_be_it = |kept: &Value| !kept.is_unsure_mark() && kept.known_text().is_none_or(|kept| kept == name);
            matches!(folders, Value::List(folders) if !folders.borrow().iter().any(may_be_it))
        };
        matches!(item, Value::List(_))
            && self.ways_down.iter().any(|(row, ways)| row.is_same(item) && ways.iter().any(is_gone))
    }
}
