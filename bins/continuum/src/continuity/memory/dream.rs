//! Consolidation: each episode is gone through once, so a dream with nothing new changes nothing.

use anyhow::Result;
use guards::base::store::Rows;
use guards::base::text;
use serde::Serialize;

use super::{Fact, Kind, Status, supersede};
use crate::continuity::EventType;
use crate::core::Core;
use crate::spine::NewEvent;

#[derive(Debug, Default, Serialize)]
pub struct Dream {
    pub episodes: usize,
    /// Facts that the owner had stated before.
    pub reinforced: usize,
    /// Candidates that the owner later corrected.
    pub superseded: usize,
    /// Candidates that disagree with another fact, which only a review can settle.
    pub contradictions: usize,
    /// Episodes left for the next dream.
    pub remaining: u32,
}

impl Dream {
    pub fn summary(&self) -> String {
        let Self { reinforced, superseded, contradictions, remaining, .. } = self;
        match self.episodes {
            0 => "Nothing new to consolidate.".to_owned(),
            episodes => format!(
                "Went through {}: {reinforced} reinforced, {superseded} superseded, {contradictions} in contradiction; {remaining} left.",
                text::count(episodes, "episode"),
            ),
        }
    }
}

/// Counts repeats, and retires the candidates that a correction replaced. It never confirms or unseats a confirmed fact.
pub fn dream(core: &Core) -> Result<Dream> {
    core.store()?.write(|transaction| {
        let sql = "SELECT id, fact FROM episodes WHERE NOT dreamed ORDER BY at, rowid LIMIT ?1";
        let episodes: Vec<(String, String)> =
            transaction.rows(sql, [core.settings.dream_episode_limit], |row| Ok((row.get("id")?, row.get("fact")?)))?;
        let mut dream = Dream { episodes: episodes.len(), ..Dream::default() };
        for (episode, fact) in episodes {
            transaction.execute("UPDATE episodes SET dreamed = 1 WHERE id = ?1", [episode])?;
            let Some(mut fact) = Fact::find(transaction, &fact)? else { continue };
            dream.reinforced += usize::from(fact.mentions > 0);
            fact.mentions += 1;
            if fact.status == Status::Candidate {
                let is_corrected = |rival: &Fact| {
                    fact.kind == Kind::Correction
                        && rival.status == Status::Candidate
                        && rival.changed_at < fact.changed_at
                };
                let (corrected, standing): (Vec<_>, Vec<_>) =
                    fact.rivals(transaction)?.into_iter().partition(is_corrected);
                dream.superseded += corrected.len();
                for rival in corrected {
                    supersede(transaction, core, rival, &fact.id, "a dream")?;
                }
                fact.contradicts = standing.into_iter().next().map(|rival| rival.id);
                dream.contradictions += usize::from(fact.contradicts.is_some());
            }
            fact.save(transaction)?;
        }
        dream.remaining =
            transaction.query_row("SELECT count(*) FROM episodes WHERE NOT dreamed", [], |row| row.get(0))?;
        if dream.episodes > 0 {
            NewEvent::new(EventType::Dreamed, dream.summary()).details(&dream).append(transaction, core.now)?;
        }
        Ok(dream)
    })
}
