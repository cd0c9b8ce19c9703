//! The order of a crate's modules: each may use only those in the layers before its own.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Top-level modules, the lowest layer first. Those of one layer do not use each other.
type Layers<'a> = &'a [&'a [&'a str]];

const CONTINUUM: Layers<'static> = &[
    &["settings", "spine", "marks"],
    &["core"],
    &["scene", "loops", "continuity"],
    &["preview"],
    &["policy"],
    &["trace"],
    &["scope"],
    &["playbooks"],
    &["lease"],
    &["forge", "pipeline", "recording", "status", "health"],
    &["guard", "tools"],
    &["rehearsal"],
    &["replay", "lab"],
    &["console"],
    &["commands"],
    &["hook"],
];

#[test]
fn nothing_in_continuum_imports_upwards() {
    assert_layered("bins/continuum/src", CONTINUUM);
}

/// Fails unless the table has just the modules in a crate's source folder, and they keep to its order.
fn assert_layered(folder: &str, layers: Layers<'_>) {
    let mut heights = BTreeMap::new();
    for (height, layer) in layers.iter().enumerate() {
        heights.extend(layer.iter().map(|module| (*module, height)));
    }
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let (mut modules, mut upwards) = (BTreeSet::new(), Vec::new());
    for entry in walkdir::WalkDir::new(&root).sort_by_file_name() {
        let file = entry.unwrap().into_path();
        let name = file.strip_prefix(&root).unwrap().to_str().unwrap();
        let Some(path) = name.strip_suffix(".rs").filter(|path| *path != "lib") else { continue };
        let path: Vec<&str> = path.trim_end_matches("/mod").split('/').collect();
        let height = heights.get(path[0]).unwrap_or_else(|| panic!("give {} a layer", path[0]));
        modules.insert(path[0].to_owned());
        for used in used_from_root(&std::fs::read_to_string(&file).unwrap(), path.len()) {
            if used != path[0] && heights.get(used).is_some_and(|other| other >= height) {
                upwards.push(format!("{name} uses {used}"));
            }
        }
    }
    assert!(upwards.is_empty(), "in {folder}, these go upwards or sideways:\n{}", upwards.join("\n"));
    assert_eq!(Vec::from_iter(modules), Vec::from_iter(heights.into_keys()), "a module of the table is gone");
}

/// The names that a file takes from the crate's root: by `crate::`, or by as many `super::` as it lies deep.
fn used_from_root(source: &str, depth: usize) -> BTreeSet<&str> {
    let mut names = BTreeSet::new();
    for way_up in ["crate::".to_owned(), "super::".repeat(depth)] {
        for (start, _) in source.match_indices(&way_up) {
            let line_so_far = source[..start].rsplit('\n').next().unwrap();
            if !line_so_far.trim_start().starts_with("//") {
                names.extend(first_names(&source[start + way_up.len()..]));
            }
        }
    }
    names
}

/// The first name of the path that the text starts with, or of each path in its braces.
fn first_names(text: &str) -> Vec<&str> {
    let name_at = |index: usize| {
        let is_end = |letter: char| !letter.is_alphanumeric() && letter != '_';
        text[index..].trim_start().split(is_end).next().unwrap()
    };
    if !text.starts_with('{') {
        return vec![name_at(0)];
    }
    let (mut names, mut depth) = (Vec::new(), 0);
    for (index, letter) in text.char_indices() {
        match letter {
            '{' => depth += 1,
            '}' if depth == 1 => break,
            '}' => depth -= 1,
            _ => {}
        }
        if index == 0 || (letter == ',' && depth == 1) {
            names.push(name_at(index + 1));
        }
    }
    names
}

#[test]
fn every_way_to_name_a_module_is_seen() {
    let source = "
        use crate::{a::{inner, other}, b};
        use super::sibling;
        use super::super::c::Thing;
        /// See [`crate::commented`].
        fn run() { crate::d::run() }";
    assert_eq!(Vec::from_iter(used_from_root(source, 2)), ["a", "b", "c", "d"]);
}
