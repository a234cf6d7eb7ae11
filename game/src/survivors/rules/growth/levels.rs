//! Levels, and the hand of cards that each level and each chest deals.
//!
//! While there is a hand, play stops until its chooser takes a card, rerolls or skips. The players share
//! one bar of experience, and take turns at its cards. Each turn costs what it would if that hero were alone,
//! so a newcomer catches up.

use arcade::rules::*;

use super::offers::{Offer, Offers};
use crate::survivors::rules::{content::effect::Effect, player::Player};

const CARD_STREAM: u64 = 1;

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Experience {
    /// The next level takes base + per_level × level + late × level³ experience. Among several, that is the level of the hero whose turn it is.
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
    /// The experience that it takes for a hero to leave this level of its own. `worth` multiplies each point.
    pub fn needed(&self, level: u32, player: &Player, worth: f32) -> u64 {
        let steady = u64::from(*self.base) + u64::from(*self.per_level) * u64::from(level);
        let late = f64::from(*self.late) * f64::from(level) * f64::from(level) * f64::from(level);
        let price = steady.saturating_add(late as u64);
        let percent = (player.stat(Effect::ExperiencePercent) * worth) as u64;
        (price.saturating_mul(100) / percent).max(1)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Levels {
    /// One more than the level-ups of all the heroes together.
    pub level: u32,
    /// The cards on offer. Play stops while there are any.
    pub hand: Vec<Offer>,
    pub is_from_chest: bool,
    /// The seat that the hand is for.
    pub chooser: Seat,
    /// The seat that had the last level's cards.
    pub last_turn: Option<Seat>,
    /// The experience that the last level took.
    pub last_price: u64,
    random: Random,
}

impl Levels {
    pub fn new(seed: u64) -> Self {
        Self {
            level: 1,
            random: Random::new(seed, CARD_STREAM),
            ..Self::default()
        }
    }

    /// Of these heroes, the one who is to have the next level's cards.
    pub fn next_in_turn<'a>(
        &self,
        mut standing: impl Iterator<Item = &'a Player> + Clone,
    ) -> Option<&'a Player> {
        let first = standing.clone().next();
        standing
            .find(|player| Some(player.state.seat) > self.last_turn)
            .or(first)
    }

    /// Takes back the hand if it is from this seat's chest, and says whether it was.
    pub fn close_chest_of(&mut self, seat: Seat) -> bool {
        let has_cards = !self.hand.is_empty() && !self.offers_heroes();
        let is_open = has_cards && self.is_from_chest && self.chooser == seat;
        if is_open {
            self.hand.clear();
        }
        is_open
    }

    /// Whether the hand is one of heroes, for a player who has just joined.
    pub fn offers_heroes(&self) -> bool {
        matches!(self.hand.first(), Some(Offer::Hero(_)))
    }

    /// Offers the next few of these heroes after those on offer now, and after the last, the first again.
    pub fn turn_page(&mut self, heroes: &[usize], size: usize) {
        let is_last_shown = |hero: &usize| self.hand.last() == Some(&Offer::Hero(*hero));
        let shown = heroes
            .iter()
            .position(is_last_shown)
            .map_or(0, |place| place + 1);
        let page = heroes[shown % heroes.len()..].iter().take(size);
        self.hand = page.map(|hero| Offer::Hero(*hero)).collect();
    }

    /// Deals a new hand, in place of any that the player has asked to reroll.
    pub fn deal(&mut self, offers: Offers, is_from_chest: bool) {
        let size = *offers.upgrades.choices as usize;
        let rerolled = std::mem::take(&mut self.hand);
        self.is_from_chest = is_from_chest;
        self.chooser = offers.player.state.seat;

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
