//! Which edits outdate what. Code outdates tests; a changelog only a commit; a report on the work, nothing.

use std::path::{Path, PathBuf};

use guards::base::words::Words;
use guards::model::Name;
use guards::reading::{Effect, Place, Step, Verb, Workplace};

use super::commands;
use crate::topic::Topic;

const PROSE: Words<'_> = Words("md markdown txt rst adoc org pdf docx csv tsv xlsx png jpg svg out diff patch eml");
/// Text files that a build reads.
const BUILD_FILES: &str = "requirements constraints lists";
const REPORTS: &str = "report summary results result output notes findings handoff proof coverage junit";
/// No test reads these.
const HOUSEKEEPING: Words<'_> = Words(".gitignore .gitattributes .editorconfig .github");
const DOCUMENTS: &str = "readme changelog changes news license contributing docs doc content posts";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Code,
    /// The project's own prose.
    Documents,
    /// Commits of others that git has taken in. They are committed, and untested with this work.
    Merge,
}

impl Edit {
    pub fn outdates(self, topic: Topic) -> bool {
        let is_handed_in = matches!(topic, Topic::Commit | Topic::Push);
        match self {
            Self::Code => topic.is_check() || is_handed_in || topic == Topic::Deploy,
            Self::Documents => is_handed_in,
            Self::Merge => topic.is_check(),
        }
    }

    /// What a step's effect is, with the file that it deletes, if it does.
    pub fn of(step: &Step, effect: &Effect, workplace: &Workplace<'_>) -> Option<(Self, Option<PathBuf>)> {
        if !workplace.is_edit(effect) || Words("mkdir rmdir touch").has(&step.program) {
            return None;
        }
        let place = effect.place_of_work()?;
        let edit = match (step.program.as_str(), step.line().operand(0)) {
            ("git", "pull" | "merge" | "rebase" | "cherry-pick" | "revert" | "am") => Self::Merge,
            // Going to another branch changes nothing of the one that was left.
            ("git", "checkout" | "switch" | "worktree" | "clone")
                if step.line().operands().count() < 3 && !is_file(place) =>
            {
                return None;
            }
            _ if commands::is_formatter(step) => Self::Documents,
            _ => match place {
                Place::Exact(path) => Self::of_file(path, workplace.workspace())?,
                _ => Self::Code,
            },
        };
        let deleted = place.path().filter(|_| effect.verb == Verb::Delete && effect.moved_to().is_none());
        Some((edit, deleted.map(Path::to_owned)))
    }

    fn of_file(path: &Path, workspace: &Path) -> Option<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let stem = Name::new(&path.file_stem().unwrap_or_default().to_string_lossy());
        let below = path.strip_prefix(workspace).ok().map(|below| Name::new(&below.to_string_lossy()));
        let lies_in = |names| below.as_ref().is_some_and(|below| below.has_any(names));
        let is_fixture =
            path.parent().is_some_and(|folder| folder != workspace) && lies_in("tests fixtures testdata src");
        let is_prose = is_prose(path) || (extension.is_empty() && stem.has_any(DOCUMENTS));
        if (is_prose && lies_in(DOCUMENTS))
            || path.iter().any(|part| part.to_str().is_some_and(|part| HOUSEKEEPING.has(part)))
        {
            return Some(Self::Documents);
        }
        let is_report = is_prose || (Words("json html xml").has(&extension) && stem.has_any(REPORTS));
        (!is_report || is_fixture || stem.has_any(BUILD_FILES)).then_some(Self::Code)
    }
}

pub fn is_prose(path: &Path) -> bool {
    PROSE.has(&path.extension().unwrap_or_default().to_string_lossy().to_lowercase())
}

fn is_file(place: &Place) -> bool {
    matches!(place, Place::Git { .. }) || place.path().is_some_and(Path::is_file)
}
