//! Levels, and the cards that each one deals.

use super::{cards::Upgrades, hero::Hero};
use crate::sim::prelude::*;

const CARD_STREAM: u64 = 1;

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Experience {
    /// The next level takes base + per_level × level + late × level³ experience.
    #[reflect(min_value = 1.0, max_value = 1000000000.0)]
    pub base: Tunable<u32>,
    /// Experience that each level adds to the next one's price.
    #[reflect(max_value = 1000000.0)]
    pub per_level: Tunable<u32>,
    /// Times the level cubed. It keeps cards from coming every few seconds once kills come in hundreds.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.005)]
    pub late: Tunable<f32>,
}

impl Experience {
    /// What it takes to leave this level.
    pub fn needed(&self, level: u32) -> u64 {
        let late = f64::from(*self.late) * f64::from(level) * f64::from(level) * f64::from(level);
        (u64::from(*self.base) + u64::from(*self.per_level) * u64::from(level)).saturating_add(late as u64)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Levels {
    pub level: u32,
    /// How often each card of the deck has been taken.
    pub taken: Vec<u32>,
    /// Indices into the deck. Play stops while there are any.
    pub offer: Vec<usize>,
    random: Random,
}

impl Levels {
    pub fn new(seed: u64, upgrades: &Upgrades) -> Self {
        Self {
            level: 1,
            taken: vec![0; upgrades.cards.len()],
            offer: Vec::with_capacity(*upgrades.choices as usize),
            random: Random::new(seed, CARD_STREAM),
        }
    }

    /// Draws different cards by weight, and fills up with those that never run out.
    pub fn deal(&mut self, upgrades: &Upgrades, hero: &Hero) {
        let Self { taken, offer, random, .. } = self;
        taken.resize(upgrades.cards.len(), 0);
        offer.clear();
        for is_filling in [false, true] {
            while offer.len() < *upgrades.choices as usize {
                let open = upgrades.cards.iter().enumerate().filter(|(index, card)| {
                    !offer.contains(index)
                        && if is_filling { card.ranks == 0 } else { card.is_open(taken[*index], hero) }
                });
                let Some(index) = random.weighted(open.map(|(index, card)| (index, card.weight))) else {
                    break;
                };
                offer.push(index);
            }
        }
    }

    /// Takes a card on offer, and says whether there was one at that place.
    pub fn take(&mut self, choice: usize, upgrades: &Upgrades, hero: &mut Hero) -> bool {
        let Some(&index) = self.offer.get(choice) else { return false };
        if let Some(card) = upgrades.cards.get(index) {
            self.taken[index] = self.taken[index].saturating_add(1);
            hero.improve(card.effect, card.amount);
        }
        self.offer.clear();
        true
    }
}
