//! A path or command that was lost on its way through a script could be any path that the call spells out elsewhere.

use std::collections::BTreeSet;

use crate::reading::locate::is_separator;
use crate::reading::reader::Reader;
use crate::reading::{Doubt, Place, Step, Target, limits};

/// The most steps that are given these names. One of each kind would do.
const STEPS: usize = 16;

/// The lists of names in a step's changes to unknown places, and in its command if that is built at run time.
fn unknowns(step: &mut Step) -> impl Iterator<Item = &mut Vec<String>> {
    let writes = step.effects.iter_mut().filter(|effect| effect.verb.writes());
    let changed =
        writes.filter_map(|effect| if let Target::Path(place) = &mut effect.target { Some(place) } else { None });
    let run = step.opaque.iter_mut().filter(|opaque| opaque.doubt == Doubt::Dynamic).flat_map(|it| &mut it.names);
    changed.chain(run).filter_map(|place| if let Place::Unknown { names, .. } = place { Some(names) } else { None })
}

impl Reader<'_> {
    /// Lets the unknown places of the steps from `first` on be called by the paths in `text`.
    pub(super) fn name_what_was_lost(&mut self, first: usize, text: &str) {
        let steps = &mut self.reading.steps[first..];
        let lost: Vec<usize> = (0..steps.len()).filter(|at| unknowns(&mut steps[*at]).next().is_some()).collect();
        if lost.is_empty() {
            return;
        }
        let paths = text.split(is_separator).filter(|token| token.contains('/'));
        let paths: BTreeSet<&str> = paths.filter(|path| !path.starts_with("//")).take(limits::EXPANSION).collect();
        for at in lost.into_iter().take(STEPS) {
            // In `cp ~/Photos/a.jpg "$OUT"` the folder is accounted for.
            let own = steps[at].args.iter().take(STEPS).filter(|word| word.len() < limits::PATH);
            let is_own = |path: &str| {
                let plain = if path.starts_with(['~', '$']) { path.trim_start_matches(|it| it != '/') } else { path };
                own.clone().any(|word| word.contains(plain.trim_end_matches(['/', '*'])))
            };
            let others: Vec<String> =
                paths.iter().filter(|path| !is_own(path)).map(|path| (*path).to_owned()).collect();
            unknowns(&mut steps[at]).take(STEPS).for_each(|names| names.extend(others.iter().cloned()));
        }
    }
}
