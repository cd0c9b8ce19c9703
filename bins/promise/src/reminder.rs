//! The note that tells the model of the active rules, so that it need not run into them.

use anyhow::Result;
use guards::base::store::Store;
use guards::base::text;
use guards::hook::Hook;

use crate::rule::State;
use crate::{book, marks};

const MARK: &str = "reminded";

/// Hermes sends the note again with every later turn, so it lists rules only up to about this many bytes.
const SIZE_LIMIT: usize = 1200;

/// The note, at a session's start and whenever the rules have changed since.
pub fn due(store: &Store, hook: &Hook) -> Result<Option<String>> {
    let rules = book::in_state(store, State::Active)?;
    // The newest come first, so that a change shows even in a list that is cut short.
    let lines: Vec<String> =
        rules.iter().rev().map(|rule| format!("{} {}", rule.id, rule.terms.describe(hook.world.home()))).collect();
    let digest = i64::from_str_radix(&text::fingerprint(lines.iter().map(String::as_str))[..15], 16)?;
    let digest = Some(digest).filter(|_| !lines.is_empty());
    // A subagent has a context of its own, so this goes by the event's session and not by its parent's.
    let session = &hook.event.session_id;
    if marks::get(store, session, MARK)? == digest {
        return Ok(None);
    }
    store.write(|store| marks::set(store, session, MARK, digest, hook.now))?;
    if lines.is_empty() {
        return Ok(Some("[promise] The owner has lifted the rules that were listed earlier.".to_owned()));
    }
    let mut note = "[promise] The owner's rules are checked on every tool call. Work within them:".to_owned();
    for (listed, line) in lines.iter().enumerate() {
        if note.len() > SIZE_LIMIT {
            note += &format!("\n- and {} more, which `promise list` shows", lines.len() - listed);
            break;
        }
        note += &format!("\n- {}", text::excerpt(line, 200));
    }
    Ok(Some(note))
}
