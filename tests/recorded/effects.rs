//! A reading in short, from the steps that `promise check --json` prints.
//!
//! Only released fields are looked at, so a new field changes no record.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::Owner;
use crate::support::record::portable;

/// The gravest first, since the end of a long line is cut.
const VERBS: [&str; 10] = ["delete", "modify", "create", "send", "spend", "persist", "fetch", "run", "read", "list"];

/// "delete a b; read c; opaque make", with paths as seen from the project.
///
/// Paths outside the home are left out: what a call does to `/tmp/x` depends on what the machine has there.
pub fn in_short(steps: &[Value], owner: &Owner) -> String {
    let effects: Vec<&Value> = steps.iter().flat_map(|step| step["effects"].as_array().unwrap()).collect();
    assert!(effects.iter().all(|effect| VERBS.contains(&text(&effect["verb"]))), "a verb is new: {effects:?}");
    let is_outside = |name: &String| name.starts_with('/') && !name.starts_with(owner.home.to_str().unwrap());
    let mut parts = Vec::new();
    let mut add = |heading: &str, names: Vec<String>| {
        let shown = |name: &String| without_internals(&portable(name, owner)).replace("~/project/", "");
        let names: BTreeSet<String> = names.iter().filter(|name| !is_outside(name)).map(shown).collect();
        if !names.is_empty() {
            parts.push(format!("{heading} {}", Vec::from_iter(names).join(" ")));
        }
    };
    for verb in VERBS {
        let with_verb = effects.iter().filter(|effect| effect["verb"] == verb);
        add(verb, with_verb.map(|effect| target(&effect["target"])).collect());
    }
    let opaque = steps.iter().filter(|step| !step["opaque"].is_null());
    add("opaque", opaque.map(|step| text(&step["program"]).to_owned()).collect());
    parts.join("; ")
}

/// What lies inside a repository or Hermes' home is named by hashes and times, so all of it counts as one name.
fn without_internals(path: &str) -> String {
    for folder in [".git/", "~/.hermes/"] {
        if let Some((above, _)) = path.split_once(folder) {
            return format!("{above}{folder}…");
        }
    }
    path.to_owned()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// The one key of an object that stands for a variant, with its value.
fn variant(value: &Value) -> (&str, &Value) {
    let (name, fields) = value.as_object().unwrap().iter().next().unwrap();
    (name, fields)
}

fn target(target: &Value) -> String {
    let (kind, fields) = variant(target);
    let field = |name: &str| text(&fields[name]);
    match kind {
        "path" => place(fields),
        "url" => text(fields).to_owned(),
        "git_ref" if fields["forced"] == true => format!("git:{}:+{}", field("remote"), field("name")),
        "git_ref" => format!("git:{}:{}", field("remote"), field("name")),
        "recipient" => format!("{}:{}", field("channel"), field("address")),
        "resource" => format!("{}:{}", field("kind"), field("name")),
        _ => target.to_string(),
    }
}

fn place(place: &Value) -> String {
    let (kind, fields) = variant(place);
    let field = |name: &str| text(&fields[name]);
    match kind {
        "exact" => text(fields).to_owned(),
        "tree" => format!("{}/**", text(fields)),
        "matching" if fields["deep"] == true => format!("{}/{}/**", field("root"), field("pattern")),
        "matching" => format!("{}/{}", field("root"), field("pattern")),
        "git" => format!("{}({})", field("root"), field("files")),
        "unknown" => "?".to_owned(),
        _ => place.to_string(),
    }
}
