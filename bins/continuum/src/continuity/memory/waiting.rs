//! Telling the owner that candidates wait: under the reply to the message that they came from, and in the digest.

use anyhow::Result;
use guards::base::clock::Time;
use guards::base::text;

use super::hermes::HermesMemory;
use super::{Fact, Kind, Status};
use crate::core::Core;

const SHOWN: usize = 4;

/// The candidates that the owner stated, the oldest first. An accusation is someone's claim, and is reviewed by itself.
pub fn waiting(core: &Core) -> Result<Vec<Fact>> {
    let Some(store) = core.existing_store()? else { return Ok(Vec::new()) };
    Fact::select(store, "status = 'candidate' AND kind <> ?1 ORDER BY changed_at, n", [Kind::Accusation])
}

/// Without those that Hermes has saved by itself, unless they would set a fact here right.
fn worth_telling(core: &Core, candidates: Vec<Fact>) -> Result<Vec<Fact>> {
    if candidates.is_empty() {
        return Ok(candidates);
    }
    let (hermes, mut kept) = (HermesMemory::read(core)?, Vec::new());
    for fact in candidates {
        if fact.contradicts.is_some() || !hermes.holds(&fact.value)? {
            kept.push(fact);
        }
    }
    Ok(kept)
}

/// The paragraph for the owner on those of these that are candidates.
pub fn announce(core: &Core, ids: &[String]) -> Result<Option<String>> {
    let all = waiting(core)?;
    let new = worth_telling(core, all.iter().filter(|fact| ids.contains(&fact.id)).cloned().collect())?;
    let Some(first) = new.first() else { return Ok(None) };
    let mut lines = vec!["continuum can remember this, once you confirm it:".to_owned()];
    for fact in new.iter().take(SHOWN) {
        let rival = fact.rivals(core.store()?)?.into_iter().find(|rival| rival.status == Status::Confirmed);
        let replaced = rival.map(|old| format!(", in place of “{}”", text::shorten(&old.value, 80)));
        lines.push(format!("- “{}”{}", text::shorten(&fact.value, 160), replaced.unwrap_or_default()));
    }
    lines.extend((new.len() > SHOWN).then(|| format!("- and {} more", new.len() - SHOWN)));
    let ids: Vec<&str> = new.iter().map(|fact| fact.id.as_str()).collect();
    lines.push(match all.len() - new.len() {
        0 if new.len() == 1 => format!("`/continuum memory confirm all`, or `/continuum memory reject {}`", first.id),
        0 => "`/continuum memory confirm all`, or choose from `/continuum memory list`".to_owned(),
        others => format!(
            "`/continuum memory confirm {}`, or `/continuum memory confirm all` with the {others} that waited already",
            ids.join(" ")
        ),
    });
    Ok(Some(lines.join("\n")))
}

/// The digest's line. It comes only when a candidate is new, so that one left alone does not keep the digest talking.
pub fn reminder(core: &Core, since: Time) -> Result<Option<String>> {
    let waiting = worth_telling(core, waiting(core)?)?;
    let command = format!("continuum{} memory", core.profile.flag());
    let line = format!(
        "{} to confirm: `{command} list --status candidate` shows what waits, and `{command} confirm all` keeps it",
        text::count(waiting.len(), "memory candidate"),
    );
    Ok(waiting.iter().any(|fact| fact.changed_at >= since).then_some(line))
}
