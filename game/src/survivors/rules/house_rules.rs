//! House rules: how a run settles the finer points of its cards.
//!
//! Every new run has them all on, since the cards' words are true only then. So the editor does not
//! show them. They are switches only because a replay records them, and is played by the ones that it
//! was made with.

use arcade::rules::*;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct HouseRules {
    /// The shield sends back a boss's Slam and Quake, as it does bites and shots.
    pub reflects_slams: bool,
    /// The effect HealPercent counts for cards and passives, as it does for heals that are picked up.
    pub scales_all_healing: bool,
    /// What is lost in rounding a hit to whole HP, or a cooldown to whole ticks, counts towards the next.
    pub carries_fractions: bool,
    /// A card that cannot help the build is not offered.
    pub offers_only_help: bool,
    /// An evolution keeps what cards of the deck have added to the weapon that it comes from.
    pub evolutions_keep_cards: bool,
}

impl Default for HouseRules {
    fn default() -> Self {
        Self {
            reflects_slams: true,
            scales_all_healing: true,
            carries_fractions: true,
            offers_only_help: true,
            evolutions_keep_cards: true,
        }
    }
}
