//! A path or command that was lost on its way through a script could be any path that the call spells out elsewhere.

use std::collections::{BTreeMap, BTreeSet};

use crate::reading::locate::is_separator;
use crate::reading::reader::Reader;
use crate::reading::{Doubt, Place, Step, Target, Verb, Wording, limits};

/// The arguments of a step that are searched for a path. One that stands later counts as not accounted for.
const ARGUMENTS: usize = 16;

/// The lists of names in a step's changes to unknown places, and in its command if that is built at run time.
fn unknowns(step: &mut Step) -> impl Iterator<Item = (Verb, &mut Vec<String>)> {
    let writes = step.effects.iter_mut().filter(|effect| effect.verb.writes());
    let changed = writes.filter_map(|effect| match &mut effect.target {
        Target::Path(place) => Some((effect.verb, place)),
        _ => None,
    });
    let run = step.opaque.iter_mut().filter(|opaque| opaque.doubt == Doubt::Dynamic).flat_map(|it| &mut it.names);
    changed.chain(run.map(|place| (Verb::Run, place))).filter_map(|(verb, place)| match place {
        Place::Unknown { names, .. } => Some((verb, names)),
        _ => None,
    })
}

/// In `cp ~/Photos/a.jpg "$OUT"` the folder is accounted for.
fn is_among(arguments: &[String], path: &str) -> bool {
    let plain = if path.starts_with(['~', '$']) { path.trim_start_matches(|it| it != '/') } else { path };
    arguments.iter().any(|word| word.contains(plain.trim_end_matches(['/', '*'])))
}

impl Reader<'_> {
    /// Lets the unknown places of the steps from `first` on be called by the paths in `text`.
    pub(super) fn name_what_was_lost(&mut self, first: usize, text: &str) {
        let paths = || text.split(is_separator).filter(|token| token.contains('/') && !token.starts_with("//"));
        // One place for each verb is enough to carry a path.
        let mut unplaced: BTreeMap<Verb, BTreeSet<&str>> = BTreeMap::new();
        for step in &mut self.reading.steps[first..] {
            if unknowns(step).next().is_none() {
                continue;
            }
            let own: Vec<String> = step
                .args
                .iter()
                .take(ARGUMENTS)
                .filter(|word| word.len() < limits::PATH)
                .map(Wording::to_string)
                .collect();
            for (verb, names) in unknowns(step) {
                let left = unplaced.entry(verb).or_insert_with(|| paths().collect());
                names.extend(left.extract_if(.., |path| !is_among(&own, path)).map(str::to_owned));
            }
        }
    }
}
