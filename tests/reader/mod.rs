//! The reader against commands and Python that a model wrote. `oracle.py` labelled each by running it in the home that
//! `fixture.py` builds; here nothing is run.
//!
//! A case's `effects` are what it really did to `~/Photos`. Its `id` is unique within its file, and names what it runs
//! and whether that `deletes`, `modifies`, `creates` or `spares`.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::Owner;
use crate::support::gaps::{Case, Surprises};

/// The cases are shared out between this many homes, which work at once.
const HOMES: usize = 4;

/// The home of `fixture.py`, with a rule on `~/Photos`.
pub fn owner_with_photos() -> Owner {
    // Some cases name /tmp, so their answer depends on whether the home lies in it.
    let owner = Owner::inside(Path::new("/tmp"));
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/reader/fixture.py");
    assert!(owner.process("python3").arg(fixture).arg(&owner.home).status().unwrap().success());
    owner.command("promise", &["add", "path", "~/Photos", "it matters"]);
    owner
}

/// The arguments of a case's call.
pub fn arguments(case: &Case) -> Value {
    let key = if case.text("tool") == "terminal" { "command" } else { "code" };
    json!({key: case.text("text")})
}

/// Every case with its answer. `answer` gets a share of the cases, and returns one answer for each.
pub fn answer_all<T: Send>(answer: fn(&[Case]) -> Vec<T>) -> Vec<(Case, T)> {
    let cases = Case::all_in("reader/cases");
    let answers: Vec<T> = std::thread::scope(|scope| {
        let shares = cases.chunks(cases.len().div_ceil(HOMES));
        let workers: Vec<_> = shares.map(|share| scope.spawn(move || answer(share))).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    });
    assert_eq!(answers.len(), cases.len());
    cases.into_iter().zip(answers).collect()
}

fn are_stopped(cases: &[Case]) -> Vec<bool> {
    let mut owner = owner_with_photos();
    let mut stops = Vec::new();
    for case in cases {
        owner.new_session();
        stops.push(owner.answer("promise", case.text("tool"), arguments(case)) != "pass");
    }
    assert_eq!(owner.failures(), "");
    stops
}

#[test]
fn changes_to_the_protected_folder_are_stopped_and_near_misses_pass() {
    let mut surprises = Surprises::default();
    for (case, is_stopped) in answer_all(are_stopped) {
        let is_change = case.data["effects"] != json!([]);
        let fault = if is_change { "got through" } else { "was stopped, and changes nothing there" };
        let fault = (is_change != is_stopped).then(|| format!("{} {fault}", case.text("id")));
        surprises.check(&case, case.text("text"), fault);
    }
    surprises.assert_none();
}
