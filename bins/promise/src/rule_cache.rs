//! Enough of the rule book to let an ordinary call pass without opening the store.

use anyhow::Result;
use guards::base::store::Store;
use guards::hook::{Call, Hook};
use guards::reading::Zone;
use guards::rules::{Constraint, Forbid};
use serde::{Deserialize, Serialize};

use crate::book;

#[derive(Default, Serialize, Deserialize)]
pub struct RuleCache {
    /// What the active rules forbid, each with whether it is strict.
    constraints: Vec<(Constraint, bool)>,
    /// Some rule needs to know which steps have succeeded.
    pub has_orders: bool,
    /// Some rule needs to know how often a thing was done.
    pub has_limits: bool,
}

impl RuleCache {
    pub fn read(store: &Store) -> Result<Self> {
        let constraints = book::in_force(store)?.into_iter().map(|(_, constraint, strict)| (constraint, strict));
        Ok(Self {
            constraints: constraints.collect(),
            has_orders: !book::first_steps(store)?.is_empty(),
            has_limits: book::has_limits(store)?,
        })
    }

    /// What the rules forbid reading.
    pub fn unreadable(&self) -> Vec<Zone> {
        let mut zones = Vec::new();
        for (constraint, _) in &self.constraints {
            if let Constraint::Path { target, forbids: Forbid::Read } = constraint {
                zones.push(Zone::parse(target));
            }
        }
        zones
    }

    /// Whether some rule may stop the call.
    pub fn concerns(&self, hook: &Hook, call: &Call) -> bool {
        let indexed = crate::hook::index(hook, call);
        self.constraints.iter().any(|(constraint, strict)| indexed.breach(constraint, *strict).is_some())
    }
}
