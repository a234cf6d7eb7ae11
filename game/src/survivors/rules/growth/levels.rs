//! Levels, and the hand of cards that each level and each chest deals.
//!
//! While there is a hand, play stops until the player takes a card, rerolls or skips.

use arcade::rules::*;

use super::offers::{Offer, Offers};
use crate::survivors::rules::{
    content::{effect::Effect, upgrades::Upgrades},
    player::Player,
};

const CARD_STREAM: u64 = 1;

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Experience {
    /// The next level takes base + per_level × level + late × level³ experience.
    #[reflect(min_value = 1.0, max_value = 1000000000.0)]
    pub base: Tunable<u32>,
    /// Experience that each level adds to the next one's price.
    #[reflect(max_value = 1000000.0)]
    pub per_level: Tunable<u32>,
    /// Experience that is added to the price for each level cubed. It keeps cards from coming every few seconds once kills come in hundreds.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.005)]
    pub late: Tunable<f32>,
}

impl Default for Experience {
    fn default() -> Self {
        Self {
            base: 5.into(),
            per_level: 5.into(),
            late: 0.015.into(),
        }
    }
}

impl Experience {
    /// The experience that it takes to leave this level.
    pub fn needed(&self, level: u32, player: &Player) -> u64 {
        let steady = u64::from(*self.base) + u64::from(*self.per_level) * u64::from(level);
        let late = f64::from(*self.late) * f64::from(level) * f64::from(level) * f64::from(level);
        let price = steady.saturating_add(late as u64);
        let percent = player.stat(Effect::ExperiencePercent) as u64;
        (price.saturating_mul(100) / percent).max(1)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Levels {
    pub level: u32,
    /// The cards on offer. Play stops while there are any.
    pub hand: Vec<Offer>,
    pub is_from_chest: bool,
    /// The rerolls that are left.
    pub rerolls: u32,
    random: Random,
}

impl Levels {
    pub fn new(seed: u64, upgrades: &Upgrades) -> Self {
        Self {
            level: 1,
            rerolls: *upgrades.rerolls,
            random: Random::new(seed, CARD_STREAM),
            ..Self::default()
        }
    }

    /// Deals a new hand, in place of any that the player has asked to reroll.
    pub fn deal(&mut self, offers: Offers, is_from_chest: bool) {
        let size = *offers.upgrades.choices as usize;
        let rerolled = std::mem::take(&mut self.hand);
        self.is_from_chest = is_from_chest;

        // A chest holds evolutions alone, if any are ripe.
        if is_from_chest {
            let ripe = offers.build.ripe_evolutions(offers.compendium);
            self.hand = ripe.take(size).map(Offer::Weapon).collect();
            if !self.hand.is_empty() {
                return;
            }
        }

        // Any other chest favours ranks of what the player holds.
        let open = offers.open();
        if is_from_chest {
            self.draw(size, &open, |offer| {
                offers.held(offer) > 0 && !rerolled.contains(&offer)
            });
        }
        self.draw(size, &open, |offer| !rerolled.contains(&offer));
        // The cards that were rerolled come back only for want of others.
        if !rerolled.is_empty() {
            self.draw(size, &open, |_| true);
        }

        // There is always something to take, even if it is a heal for a player who is unhurt.
        let wants_only_useful = offers.player.state.house_rules.offers_only_help;
        self.draw(size, &offers.fillers(wants_only_useful), |_| true);
        if self.hand.is_empty() {
            self.draw(1, &offers.fillers(false), |_| true);
        }
    }

    /// Draws different offers by weight, until the hand has this size or none that is wanted is left.
    fn draw(&mut self, size: usize, from: &[(Offer, f32)], is_wanted: impl Fn(Offer) -> bool) {
        while self.hand.len() < size {
            let left = from
                .iter()
                .copied()
                .filter(|(offer, _)| is_wanted(*offer) && !self.hand.contains(offer));
            let Some(offer) = self.random.weighted(left) else {
                return;
            };
            self.hand.push(offer);
        }
    }

    /// Whether the hand is one of evolutions, which can be neither rerolled nor skipped.
    pub fn is_evolving(&self, offers: Offers) -> bool {
        self.is_from_chest
            && offers
                .build
                .ripe_evolutions(offers.compendium)
                .next()
                .is_some()
    }
}
