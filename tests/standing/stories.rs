//! Playing a labelled session: its steps, and then each of its summaries.

use super::*;
use crate::support::gaps::{Case, Surprises};

/// Each summary comes with words that its block must hold, or with none if it is to pass.
pub fn play(owner: &Owner, case: &Case, surprises: &mut Surprises) {
    case.data["steps"].as_array().unwrap().iter().for_each(|step| take(owner, step));
    let wrong = case.data["summaries"].as_object().unwrap().iter().filter_map(|(summary, wanted)| {
        let (message, wanted) = (objection(owner, summary), wanted.as_str().unwrap());
        let is_right = message.contains(wanted) && message.is_empty() == wanted.is_empty();
        (!is_right).then(|| format!("{summary} Wanted {wanted:?}, got {message:?}"))
    });
    let wrong: Vec<String> = wrong.collect();
    surprises.check(case, &wrong.join("\n"), (!wrong.is_empty()).then(|| "wrong answers".to_owned()));
    assert_eq!(owner.failures(), "");
}

fn take(owner: &Owner, step: &Value) {
    if let Some(path) = step["write"].as_str() {
        write_file(owner, path, "changed");
    } else if let Some(path) = step["prove"].as_str() {
        write_file(owner, path, "changed");
        assert_eq!(prove(owner, "file", path, "changed"), "pass");
    } else if let Some(command) = step["run"].as_str() {
        run(owner, command, step["output"].as_str().unwrap_or_default(), step["exit"].as_i64().unwrap_or(0));
    } else {
        let mut before = owner.before(step["tool"].as_str().unwrap(), step["args"].clone());
        // As Hermes 0.22 does, which reports no result for a call made from inside code.
        before["profile"] = json!("default");
        owner.hook(GUARD, &before);
        owner.hook(GUARD, &Owner::after(&before, "ok", &step["result"]));
    }
}
