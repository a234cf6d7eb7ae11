//! Feats, and what they unlock for later runs.

use super::{
    catalog::Catalog,
    listing::{Feat, Listing},
};
use crate::sim::prelude::*;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Unlocks {
    /// What the player had found as the run began. With `None` nothing is locked, or left to find.
    pub known: Option<Vec<String>>,
    /// What this run has added, and the tick of the last.
    pub finds: Vec<String>,
    pub found_at: u64,
}

impl Unlocks {
    pub fn is_open(&self, listing: &Listing) -> bool {
        *listing.feat == Feat::None || self.was_known(listing)
    }

    fn was_known(&self, listing: &Listing) -> bool {
        self.known
            .as_ref()
            .is_none_or(|known| known.iter().any(|name| same_name(name, &listing.name)))
    }

    pub fn find(&mut self, listing: &Listing, tick: u64) {
        if !self.was_known(listing) && !self.finds.contains(&listing.name) {
            self.finds.push(listing.name.to_string());
            self.found_at = tick;
        }
    }

    /// `reached` gives the run's count so far for a feat.
    pub fn award(&mut self, catalog: &Catalog, tick: u64, reached: impl Fn(Feat) -> u64) {
        for listing in catalog.listings() {
            if *listing.feat != Feat::None
                && reached(*listing.feat) >= u64::from(*listing.feat_amount)
            {
                self.find(listing, tick);
            }
        }
    }
}
