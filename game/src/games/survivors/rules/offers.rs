//! What a level-up or a chest can offer: a card of the deck, or a rank of a weapon or passive.

use super::{
    build::Build,
    cards::{Card, Effect, Upgrades},
    catalog::{Catalog, place},
    feats::Unlocks,
    hero::Hero,
    listing::Listing,
    weapons::Rank,
};
use crate::sim::prelude::*;

/// Each has its place in the deck or the catalog.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Offer {
    Card(usize),
    Weapon(usize),
    Passive(usize),
}

/// An offer as the player reads it.
pub struct Face<'a> {
    pub title: &'a str,
    pub heading: &'a str,
    pub text: String,
    pub icon: &'a Option<TextureResource>,
    pub color: Color,
    /// The rank that it gives, and the top one.
    pub rank: u32,
    pub ranks: u32,
}

/// All that decides what may be offered.
#[derive(Clone, Copy)]
pub struct Offers<'a> {
    pub upgrades: &'a Upgrades,
    pub catalog: &'a Catalog,
    pub hero: &'a Hero,
    pub build: &'a Build,
    pub unlocks: &'a Unlocks,
}

fn with_numbers(text: &str, damage: f32, amount: f32, value_with: impl Fn(f32) -> f32) -> String {
    fill_blanks(text, |blank| {
        let value = match blank {
            "damage" => damage,
            "amount" => amount.abs(),
            "now" => value_with(0.0),
            "next" => value_with(amount),
            _ => return None,
        };
        Some(libm::round(f64::from(value) * 100.0) / 100.0)
    })
}

impl<'a> Offers<'a> {
    /// Each that may be offered, with its weight. `taken` is how often each card of the deck has been.
    pub fn open(self, taken: &'a [u32]) -> impl Iterator<Item = (Offer, f32)> + Clone {
        let cards = self.upgrades.cards.iter().zip(taken).enumerate();
        let cards = cards
            .filter(move |(_, (card, taken))| **taken < card.ranks && self.changes_anything(card));
        let weapons = self
            .catalog
            .listed_weapons()
            .map(|(index, _)| Offer::Weapon(index));
        let items = weapons.chain((0..self.catalog.passives.len()).map(Offer::Passive));
        let cards = cards.map(|(index, (card, _))| (Offer::Card(index), card.weight));
        cards.chain(items.filter_map(move |offer| Some((offer, self.weight(offer)?))))
    }

    /// The rank that the hero has of a weapon or passive.
    pub fn held(self, offer: Offer) -> u32 {
        match offer {
            Offer::Card(_) => 0,
            Offer::Weapon(index) => self.build.arms[index].rank,
            Offer::Passive(index) => self.build.passive_rank(index),
        }
    }

    /// The evolutions that a weapon or passive has a part in, each with the other part.
    pub fn pairings(self, offer: Offer) -> impl Iterator<Item = (&'a Listing, Offer)> {
        self.catalog
            .listed_weapons()
            .filter_map(move |(_, evolution)| {
                let weapon = Offer::Weapon(place(&self.catalog.weapons, &evolution.evolves_from)?);
                let passive = Offer::Passive(place(&self.catalog.passives, &evolution.partner)?);
                [(weapon, passive), (passive, weapon)]
                    .into_iter()
                    .find(|(own, _)| *own == offer)
                    .map(|(_, other)| (&evolution.card, other))
            })
    }

    pub fn listing(self, offer: Offer) -> Option<&'a Listing> {
        match offer {
            Offer::Card(_) => None,
            Offer::Weapon(index) => Some(&self.catalog.weapons[index].script.card),
            Offer::Passive(index) => Some(&self.catalog.passives[index].script.card),
        }
    }

    fn may_take_up(self, weapon: usize) -> bool {
        let (armed, script) = (
            &self.build.arms[weapon],
            &self.catalog.weapons[weapon].script,
        );
        let has_room = self.build.weapons.len() < *self.upgrades.weapon_slots as usize;
        armed.rank == 0 && !armed.has_evolved && has_room && self.unlocks.is_open(&script.card)
    }

    fn weight(self, offer: Offer) -> Option<f32> {
        let (listing, held) = (self.listing(offer)?, self.held(offer));
        let is_open = match offer {
            Offer::Weapon(index) if held > 0 => {
                held < self.catalog.weapons[index].script.top_rank()
            }
            // A card of the deck that gives a weapon takes the place of the weapon's own.
            Offer::Weapon(index) => {
                let gives_it = |card: &Card| {
                    card.effect == Effect::Weapon && self.weapon_of(card) == Some(index)
                };
                let is_found_otherwise = self.catalog.weapons[index].script.is_evolution()
                    || self.upgrades.cards.iter().any(gives_it);
                !is_found_otherwise && self.may_take_up(index)
            }
            Offer::Passive(index) if held > 0 => held < *self.catalog.passives[index].script.ranks,
            _ => {
                self.build.passives.len() < *self.upgrades.passive_slots as usize
                    && self.unlocks.is_open(listing)
            }
        };
        let is_favoured = held > 0 || self.pairings(offer).any(|(_, other)| self.held(other) > 0);
        let weight = *listing.weight
            * if is_favoured {
                1.0 + *self.upgrades.favour
            } else {
                1.0
            };
        (is_open && weight > 0.0).then_some(weight)
    }

    pub fn weapon_of(self, card: &Card) -> Option<usize> {
        place(&self.catalog.weapons, &card.weapon)
    }

    /// The value that a card adds to, with this much more.
    fn value_with(self, card: &Card, extra: f32) -> f32 {
        match self
            .weapon_of(card)
            .filter(|_| card.effect == Effect::WeaponStat)
        {
            Some(index) => self.catalog.weapons[index]
                .script
                .stat(card.stat, self.build.arms[index].bonuses[card.stat] + extra),
            None => self.hero.stat_with(card.effect, extra),
        }
    }

    fn changes_anything(self, card: &Card) -> bool {
        let is_top = |index: usize| {
            self.build.arms[index].rank >= self.catalog.weapons[index].script.top_rank()
        };
        let changes = || self.value_with(card, card.amount) != self.value_with(card, 0.0);
        match (card.effect, card.effect.family()) {
            (Effect::Heal, _) => true,
            (Effect::Weapon, _) => self
                .weapon_of(card)
                .is_some_and(|index| self.may_take_up(index)),
            (Effect::WeaponStat, _) => self.weapon_of(card).is_some_and(is_top) && changes(),
            (effect, _) if effect.is_unlock() => !self.hero.owns(effect),
            (_, family) => family.is_none_or(|family| self.hero.owns(family)) && changes(),
        }
    }

    pub fn face(self, offer: Offer, taken: &[u32]) -> Option<Face<'a>> {
        let (words, held) = (&self.upgrades.heading, self.held(offer));
        let (heading, text, ranks) = match offer {
            Offer::Card(index) => {
                let card @ Card {
                    title,
                    heading,
                    icon,
                    color,
                    ranks,
                    ..
                } = self.upgrades.cards.get(index)?;
                let text = with_numbers(&card.text, 0.0, card.amount, |extra| {
                    self.value_with(card, extra)
                });
                let rank = taken.get(index)?.saturating_add(1);
                return Some(Face {
                    title,
                    heading,
                    text,
                    icon,
                    color: *color,
                    rank,
                    ranks: *ranks,
                });
            }
            Offer::Weapon(index) => {
                let (weapon, bonuses) = (
                    &self.catalog.weapons[index].script,
                    self.build.arms[index].bonuses,
                );
                let (heading, text) = match held
                    .checked_sub(1)
                    .and_then(|step| weapon.ranks.get(step as usize))
                {
                    Some(Rank {
                        text,
                        damage,
                        stat,
                        amount,
                    }) => {
                        let value_with = |extra| weapon.stat(*stat, bonuses[*stat] + extra);
                        (
                            &words.weapon,
                            with_numbers(text, *damage, *amount, value_with),
                        )
                    }
                    None if weapon.is_evolution() => {
                        (&words.evolution, weapon.card.text.to_string())
                    }
                    None => (&words.new_weapon, weapon.card.text.to_string()),
                };
                (heading, text, weapon.top_rank())
            }
            Offer::Passive(index) => {
                let passive = &self.catalog.passives[index].script;
                let perk = passive.perks.first()?;
                let text = with_numbers(&passive.card.text, 0.0, perk.amount, |extra| {
                    self.hero.stat_with(perk.effect, extra)
                });
                (
                    if held > 0 {
                        &words.passive
                    } else {
                        &words.new_passive
                    },
                    text,
                    *passive.ranks,
                )
            }
        };
        let Listing {
            name, icon, color, ..
        } = self.listing(offer)?;
        Some(Face {
            title: name,
            heading,
            text,
            icon,
            color: **color,
            rank: held + 1,
            ranks,
        })
    }
}
