//! What the player has unlocked or discovered.
//!
//! A run is told at its start what the player already has, and only that is open during it. What the run
//! itself finds is added to the profile, for later runs.

use arcade::rules::*;

use crate::survivors::rules::content::{
    compendium::{Compendium, Named},
    listing::Feat,
};

/// No player has found nearly this many things.
const MOST_FINDS: usize = 10_000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Unlocks {
    /// What the player had found as the run began. With `None` nothing is locked, or left to find.
    pub known: Option<Vec<String>>,
    /// The ids of what this run has found, in order.
    pub finds: Vec<String>,
    /// The tick of each of those finds.
    found_at: Vec<u64>,
    /// How many of them have been announced to the view.
    announced: usize,
}

impl Unlocks {
    pub fn new(known: Option<Vec<String>>) -> Self {
        Self {
            known,
            ..Self::default()
        }
    }

    /// Whether each find has its tick, and the lists are quick to search. Those of a snapshot may be anything.
    pub fn is_sound(&self) -> bool {
        let known = self.known.as_ref().map_or(0, Vec::len);
        known + self.finds.len() <= MOST_FINDS
            && self.found_at.len() == self.finds.len()
            && soundness::totals(&self.found_at)
    }

    /// Whether this run may offer it.
    pub fn is_open(&self, named: Named) -> bool {
        *named.card.feat == Feat::None || self.was_known(named)
    }

    fn was_known(&self, named: Named) -> bool {
        match &self.known {
            Some(known) => named.is_among(known),
            None => true,
        }
    }

    /// Records a find, unless the player already has it.
    pub fn find(&mut self, named: Named, tick: u64) {
        let is_found = self.finds.iter().any(|id| id == named.id);
        if !is_found && !self.was_known(named) {
            self.finds.push(named.id.into());
            self.found_at.push(tick);
        }
    }

    /// Finds all whose feat is done. `reached` gives the run's count so far for a feat.
    pub fn award(&mut self, compendium: &Compendium, tick: u64, reached: impl Fn(Feat) -> u64) {
        for named in compendium.unlockables() {
            let feat = *named.card.feat;
            if feat != Feat::None && reached(feat) >= u64::from(*named.card.feat_amount) {
                self.find(named, tick);
            }
        }
    }

    /// Says whether there are finds since the last call.
    pub fn take_news(&mut self) -> bool {
        let has_news = self.announced < self.finds.len();
        self.announced = self.finds.len();
        has_news
    }

    /// The ids of what was found within `span` ticks before `now`.
    pub fn recent_finds(&self, now: u64, span: u64) -> &[String] {
        let older = self.found_at.iter().take_while(|tick| **tick + span <= now);
        &self.finds[older.count()..]
    }
}
