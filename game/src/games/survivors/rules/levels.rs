//! Levels, and the cards that each one, and each chest, deals.

use super::{
    cards::{Effect, Upgrades},
    hero::Hero,
    offers::{Offer, Offers},
};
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
    pub fn needed(&self, level: u32, hero: &Hero) -> u64 {
        let late = f64::from(*self.late) * f64::from(level) * f64::from(level) * f64::from(level);
        let price = (u64::from(*self.base) + u64::from(*self.per_level) * u64::from(level))
            .saturating_add(late as u64);
        (price.saturating_mul(100) / hero.stat(Effect::ExperiencePercent) as u64).max(1)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Levels {
    pub level: u32,
    /// How often each card of the deck has been taken.
    pub taken: Vec<u32>,
    /// Play stops while there are any.
    pub offer: Vec<Offer>,
    pub is_from_chest: bool,
    pub rerolls: u32,
    random: Random,
}

impl Levels {
    pub fn new(seed: u64, upgrades: &Upgrades) -> Self {
        let (taken, rerolls) = (vec![0; upgrades.cards.len()], *upgrades.rerolls);
        Self {
            level: 1,
            taken,
            rerolls,
            random: Random::new(seed, CARD_STREAM),
            ..Self::default()
        }
    }

    /// Draws different cards by weight, and fills up with those that never run out. A chest has evolutions,
    /// or else ranks of what the hero holds. A reroll brings back the old cards only for want of others.
    pub fn deal(&mut self, offers: Offers, is_from_chest: bool) {
        let (cards, choices) = (&offers.upgrades.cards, *offers.upgrades.choices as usize);

        let (old, mut hand) = (std::mem::take(&mut self.offer), Vec::new());
        hand.extend(
            offers
                .build
                .ripe(offers.catalog)
                .filter(|_| is_from_chest)
                .take(choices)
                .map(Offer::Weapon),
        );
        let mut draw = |hand: &mut Vec<Offer>, from: Vec<(Offer, f32)>| {
            while hand.len() < choices {
                let Some(offer) = self
                    .random
                    .weighted(from.iter().copied().filter(|(it, _)| !hand.contains(it)))
                else {
                    break;
                };
                hand.push(offer);
            }
        };
        if hand.is_empty() {
            let open = |is_wanted: &dyn Fn(Offer) -> bool| {
                offers
                    .open(&self.taken)
                    .filter(|(it, _)| is_wanted(*it))
                    .collect()
            };
            if is_from_chest {
                draw(
                    &mut hand,
                    open(&|offer| offers.held(offer) > 0 && !old.contains(&offer)),
                );
            }
            draw(&mut hand, open(&|offer| !old.contains(&offer)));
            if !old.is_empty() {
                draw(&mut hand, open(&|_| true));
            }
            let endless = cards.iter().enumerate().filter(|(_, card)| card.ranks == 0);
            draw(
                &mut hand,
                endless
                    .map(|(index, card)| (Offer::Card(index), card.weight))
                    .collect(),
            );
        }
        (self.offer, self.is_from_chest) = (hand, is_from_chest);
    }

    /// Evolutions are neither rerolled nor skipped.
    pub fn is_evolving(&self, offers: Offers) -> bool {
        self.is_from_chest && offers.build.ripe(offers.catalog).next().is_some()
    }
}
