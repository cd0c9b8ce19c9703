//! The order of a crate's modules: each may use only those in the layers before its own.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Top-level modules, the lowest layer first. Those of one layer do not use each other.
type Layers<'a> = &'a [&'a [&'a str]];

const LIB: Layers<'static> = &[
    &["base"],
    &["model"],
    &["reading"],
    &["outcome"],
    &["stakes"],
    &["rules"],
    &["teaching"],
    &["journal"],
    &["undo"],
    &["host"],
    &["hook"],
    &["setup"],
    &["cli"],
];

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
fn nothing_in_the_library_imports_upwards() {
    assert_layered("lib/src", LIB);
}

#[test]
fn only_the_host_module_knows_hermes_tools() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let table = std::fs::read_to_string(root.join("lib/src/host/hermes/tools/names.rs")).unwrap();
    let table = table.split_once("const KINDS").unwrap().1.split_once("];").unwrap().0;
    let is_own = |name: &str| ["standing_", "safehouse_", "continuum_"].iter().any(|guard| name.starts_with(guard));
    // A name of one word, such as `patch`, is plain English too.
    let mut names: BTreeSet<&str> = words(table).filter(|name| name.contains('_') && !is_own(name)).collect();
    assert!(names.contains("kanban_complete") && names.len() > 50, "the table has moved");
    names.insert("ToolKind");
    let mut found = Vec::new();
    for folder in ["lib/src", "bins"] {
        for (name, source) in product_code(&root.join(folder)) {
            if !name.starts_with("host/hermes/") {
                let known = words(&source).filter(|word| names.contains(word));
                found.extend(known.map(|word| format!("{folder}/{name}: {word}")));
            }
        }
    }
    // Python's smtplib has a method of this name.
    assert_eq!(found, ["lib/src/reading/evaluator/outside.rs: send_message"]);
}

/// The names in code, also in its strings, but for those in comments and of functions.
fn words(source: &str) -> impl Iterator<Item = &str> {
    let is_gap = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let lines = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    let pieces = lines.flat_map(move |line| line.split_inclusive(is_gap));
    pieces.filter(|piece| !piece.ends_with('(')).map(move |piece| piece.trim_end_matches(is_gap))
}

/// The Rust files below a folder, by name, without their tests. A test may drive its subject from any layer.
fn product_code(root: &Path) -> Vec<(String, String)> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(root).sort_by_file_name() {
        let file = entry.unwrap().into_path();
        let name = file.strip_prefix(root).unwrap().to_str().unwrap();
        if name.strip_suffix(".rs").is_some_and(|path| path.split('/').all(|part| part != "tests")) {
            let source = std::fs::read_to_string(&file).unwrap();
            let product = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
            files.push((name.to_owned(), product.to_owned()));
        }
    }
    files
}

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
    for (name, source) in product_code(&root) {
        let Some(path) = name.strip_suffix(".rs").filter(|path| *path != "lib") else { continue };
        let path: Vec<&str> = path.trim_end_matches("/mod").split('/').collect();
        let height = heights.get(path[0]).unwrap_or_else(|| panic!("give {} a layer", path[0]));
        modules.insert(path[0].to_owned());
        for used in used_from_root(&source, path.len()) {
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
