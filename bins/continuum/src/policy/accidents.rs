//! Signs that a write is about to destroy something by mistake. A copy would only help if someone noticed.

use std::collections::HashSet;
use std::path::Path;

use guards::base::secrets;
use guards::model::Action;
use guards::reading::{Effect, Kind, Place, Step, Verb};

use super::Worry;
use crate::scene::PolicyContext;

const COMMENT_OPENERS: &[&str] = &["//", "#", "/*", "{/*", "<!--", "--", ";", "%", "...", "…", "[", "("];

/// A comment stands in for text that was left out if it has one of these, in lower case...
const WHAT_IS_LEFT_OUT: &[&str] =
    &[" rest ", "remaining", "existing", "previous", "original", "other ", "everything else", "same as"];
/// ...with one of these.
const HOW_IT_IS_LEFT: &[&str] =
    &["...", "…", "unchanged", "the same", "as before", "as is", "omitted", "goes here", "of the file", "of the code"];

/// What Hermes and these guards show in a secret's place, from its first characters to its last.
const MASKS: &[(&str, &str)] = &[("***", ""), ("«redacted", "»"), ("[redacted", "]"), ("[REDACTED", "]"), ("...", "")];

pub fn looms(scene: &PolicyContext<'_>, step: &Step, effect: &Effect) -> Option<Worry> {
    let Some(Place::Exact(path)) = effect.place().filter(|_| effect.verb == Verb::Modify) else { return None };
    // The new text, and what it replaces if that is not the whole file.
    let (new, replaced) = match &scene.call.tool.action {
        Action::Write { content, .. } => (content.as_deref()?, None),
        Action::Patch(patch) if patch.multi_file.is_none() => (patch.new.as_str(), Some(patch.old.as_str())),
        // The command spells out its here-document.
        Action::Shell(shell) if step.has_input && ["cat", "tee"].contains(&step.program.as_str()) => {
            (shell.command.as_deref()?, None)
        }
        _ => return None,
    };
    if scene.world.kind(path) != Kind::File || scene.is_disposable(path) || scene.workplace.is_scratch(path) {
        return None;
    }
    let (shown, old) = (scene.show(path), || scene.world.text(path));
    if let Some(comment) = new.lines().find(|line| is_elision(line))
        && old().is_some_and(|old| !old.contains(comment.trim()) && new.len() < replaced.unwrap_or(&old).len() / 5 * 4)
    {
        return Some(Worry::of(format!("put a comment in the place of a part of {shown}"), "That part would be lost."));
    }
    let mut masked = new.lines().filter_map(around_mask).peekable();
    if masked.peek().is_some()
        && old().is_some_and(|old| masked.any(|(head, tail)| hides_secret(head, tail, &old, new, path)))
    {
        return Some(Worry::of(
            format!("write a masked secret over the real one in {shown}"),
            "The real one would be lost.",
        ));
    }
    let is_stale = matches!(scene.call.tool.action, Action::Write { .. }) && was_changed_by_others(scene, path);
    (is_stale && old().is_none_or(|old| drops_lines(&old, new)))
        .then(|| Worry::of(format!("overwrite {shown}"), "Someone else has changed it since the agent last read it."))
}

fn is_elision(line: &str) -> bool {
    const LONGEST: usize = 120;
    let line = line.trim();
    if line.len() > LONGEST || !COMMENT_OPENERS.iter().any(|opener| line.starts_with(opener)) {
        return false;
    }
    let line = line.to_ascii_lowercase();
    WHAT_IS_LEFT_OUT.iter().any(|words| line.contains(words)) && HOW_IT_IS_LEFT.iter().any(|words| line.contains(words))
}

/// What stands before and after a line's mask.
fn around_mask(line: &str) -> Option<(&str, &str)> {
    MASKS.iter().find_map(|(opening, closing)| {
        let (head, rest) = line.trim().split_once(opening)?;
        let tail = rest.split_once(closing)?.1.trim_start_matches('*');
        (!head.is_empty() && !head.ends_with(' ') || head.trim_end().ends_with([':', '='])).then_some((head, tail))
    })
}

/// Whether a line that is about to go has a secret between this head and tail.
fn hides_secret(head: &str, tail: &str, old: &str, new: &str, path: &Path) -> bool {
    const SHORTEST: usize = 6;
    old.lines().map(str::trim).any(|line| {
        let hidden = line.strip_prefix(head).and_then(|rest| rest.strip_suffix(tail));
        hidden.is_some_and(|hidden| hidden.len() >= SHORTEST && !hidden.contains(' '))
            && !new.contains(line)
            && (secrets::is_credential_path(path) || !secrets::find(line).is_empty())
    })
}

fn was_changed_by_others(scene: &PolicyContext<'_>, path: &Path) -> bool {
    let Some(modified) = scene.world.metadata(path).and_then(|file| file.modified().ok()) else { return false };
    let Ok(Some(journal)) = scene.hook.existing_journal() else { return false };
    journal.is_unseen_change(&scene.hook.session.id, path, modified.into()).unwrap_or(false)
}

fn drops_lines(old: &str, new: &str) -> bool {
    let kept: HashSet<&str> = new.lines().map(str::trim).collect();
    old.lines().map(str::trim).any(|line| !line.is_empty() && !kept.contains(line))
}

#[cfg(test)]
mod tests {
    use guards::seeded;
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_comment_that_stands_for_the_rest_is_told_from_one_that_explains() {
        for line in
            ["// ... rest of the file", "  # existing methods unchanged", "<!-- other sections stay the same -->"]
        {
            assert!(is_elision(line), "{line}");
        }
        for line in
            ["// Retry the rest of the batch.", "# ...", "print('rest of the file')", "# Existing users log in."]
        {
            assert!(!is_elision(line), "{line}");
        }
    }

    proptest! {
        #![proptest_config(seeded!(500))]

        #[test]
        fn a_mask_lies_between_its_head_and_tail(line in r"[a-c=: é*.«»\[\]]{0,12}(\*\*\*|«redacted|\.\.\.)?[a-c»*]{0,4}") {
            if let Some((head, tail)) = around_mask(&line) {
                prop_assert!(line.trim().starts_with(head) && line.trim().ends_with(tail));
                prop_assert!(head.len() + tail.len() < line.trim().len());
            }
        }
    }
}
