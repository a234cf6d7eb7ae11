//! What a level-up or a chest may offer: a card of the deck, or the next rank of a weapon or a passive.
//!
//! Something is open if it has a rank left, a slot to go in, is unlocked, and would help the build. Its
//! weight says how often it is drawn, and is raised for what the player holds and for its partner.

use arcade::rules::*;

use super::{build::Build, helps::Prospect, unlocks::Unlocks};
use crate::survivors::rules::{
    content::{
        compendium::{Compendium, Named},
        effect::Effect,
        upgrades::{Card, Upgrades},
    },
    player::Player,
};

/// Each variant holds a place: in the deck for a card, and in the compendium for the others.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Offer {
    Card(usize),
    Weapon(usize),
    Passive(usize),
    /// Only a player who has just joined is offered heroes.
    Hero(usize),
}

/// An evolution that a weapon or a passive has a part in.
pub struct Pairing<'a> {
    pub evolution: Named<'a>,
    /// The other part that the evolution needs.
    pub partner: Offer,
}

/// All that decides what may be offered.
#[derive(Clone, Copy)]
pub struct Offers<'a> {
    pub upgrades: &'a Upgrades,
    pub compendium: &'a Compendium,
    pub player: &'a Player,
    pub build: &'a Build,
    pub unlocks: &'a Unlocks,
    /// The most slots of each sort that the number of players leaves to a hero.
    pub most_slots: u32,
}

impl<'a> Offers<'a> {
    /// Each offer that is open, with its weight. Cards that never run out are not among them.
    pub fn open(self) -> Vec<(Offer, f32)> {
        let mut open = Vec::new();
        for (place, card) in self.upgrades.cards.iter().enumerate() {
            if self.build.taken[place] < card.ranks && self.is_card_useful(place) {
                open.push((Offer::Card(place), card.weight));
            }
        }
        for (place, weapon) in self.compendium.listed_weapons() {
            if self.is_weapon_open(place) {
                let offer = Offer::Weapon(place);
                open.push((offer, *weapon.card.weight * self.favour(offer)));
            }
        }
        for (place, entry) in self.compendium.passives.iter().enumerate() {
            if self.is_passive_open(place) {
                let offer = Offer::Passive(place);
                open.push((offer, *entry.script.card.weight * self.favour(offer)));
            }
        }
        open
    }

    /// The cards that never run out, each with its weight. They fill a hand that nothing else fills.
    pub fn fillers(self, wants_only_useful: bool) -> Vec<(Offer, f32)> {
        let mut fillers = Vec::new();
        for (place, card) in self.upgrades.cards.iter().enumerate() {
            if card.ranks == 0 && (!wants_only_useful || self.is_card_useful(place)) {
                fillers.push((Offer::Card(place), card.weight));
            }
        }
        fillers
    }

    /// The rank that the player has of a weapon or a passive. For a card of the deck it is 0.
    pub fn held(self, offer: Offer) -> u32 {
        match offer {
            Offer::Card(_) | Offer::Hero(_) => 0,
            Offer::Weapon(place) => self.build.arms[place].rank,
            Offer::Passive(place) => self.build.passive_rank(place),
        }
    }

    pub fn named(self, offer: Offer) -> Option<Named<'a>> {
        match offer {
            Offer::Card(_) => None,
            Offer::Hero(place) => Some(self.compendium.heroes[place].named()),
            Offer::Weapon(place) => Some(self.compendium.weapons[place].named()),
            Offer::Passive(place) => Some(self.compendium.passives[place].named()),
        }
    }

    pub fn pairings(self, offer: Offer) -> impl Iterator<Item = Pairing<'a>> {
        let compendium = self.compendium;
        compendium
            .listed_weapons()
            .filter_map(move |(place, evolution)| {
                if !evolution.is_evolution() {
                    return None;
                }
                let weapon = Offer::Weapon(compendium.place_of_weapon(&evolution.evolves_from)?);
                let passive = Offer::Passive(compendium.place_of_passive(&evolution.partner)?);
                let partner = if offer == weapon {
                    passive
                } else if offer == passive {
                    weapon
                } else {
                    return None;
                };
                Some(Pairing {
                    evolution: compendium.weapons[place].named(),
                    partner,
                })
            })
    }

    /// Whether the player holds the other part of an evolution that this has a part in.
    pub fn is_partner_held(self, offer: Offer) -> bool {
        self.pairings(offer)
            .any(|pairing| self.held(pairing.partner) > 0)
    }

    /// The number that multiplies an offer's weight.
    fn favour(self, offer: Offer) -> f32 {
        if self.held(offer) > 0 || self.is_partner_held(offer) {
            1.0 + *self.upgrades.favour
        } else {
            1.0
        }
    }

    /// What an offer would add to the player's stats, over all of its ranks that are left.
    pub fn prospects(self, offer: Offer) -> Vec<Prospect> {
        let mut prospects = Vec::new();
        match offer {
            Offer::Card(place) => {
                let card = &self.upgrades.cards[place];
                let ranks_left = card.ranks.saturating_sub(self.build.taken[place]).max(1);
                prospects.push(Prospect {
                    effect: card.effect,
                    amount: card.amount * ranks_left as f32,
                });
            }
            Offer::Passive(place) => {
                let passive = &self.compendium.passives[place].script;
                let ranks_left = passive.ranks.saturating_sub(self.held(offer));
                for perk in passive.perks.iter() {
                    prospects.push(Prospect {
                        effect: perk.effect,
                        amount: perk.amount * ranks_left as f32,
                    });
                }
            }
            Offer::Weapon(_) | Offer::Hero(_) => {}
        }
        prospects
    }

    fn helps(self, offer: Offer) -> bool {
        let player = self.player.at_rest();
        self.prospects(offer)
            .iter()
            .any(|prospect| prospect.helps(self.build, self.compendium, &player))
    }

    fn offers_only_help(self) -> bool {
        self.player.state.house_rules.offers_only_help
    }

    fn is_weapon_open(self, place: usize) -> bool {
        if self.build.arms[place].rank > 0 {
            return !self.build.is_at_top_rank(place, self.compendium);
        }
        // An evolution comes only from a chest, and a weapon that a card of the deck gives only from that card.
        let gives_it =
            |card: &Card| card.effect == Effect::Weapon && self.weapon_of(card) == Some(place);
        let is_found_otherwise = self.compendium.weapons[place].script.is_evolution()
            || self.upgrades.cards.iter().any(gives_it);
        !is_found_otherwise && self.may_take_up(place)
    }

    /// How many of a hero's `usual` slots it can fill just now.
    fn slots(self, usual: u32) -> usize {
        usual.min(self.most_slots) as usize
    }

    fn may_take_up(self, weapon: usize) -> bool {
        let armed = &self.build.arms[weapon];
        let has_room = self.build.weapons.len() < self.slots(*self.upgrades.weapon_slots);
        let is_unlocked = self
            .unlocks
            .is_open(self.compendium.weapons[weapon].named());
        armed.rank == 0 && !armed.has_evolved && has_room && is_unlocked
    }

    fn is_passive_open(self, place: usize) -> bool {
        let offer = Offer::Passive(place);
        let entry = &self.compendium.passives[place];
        let rank = self.held(offer);
        if rank >= *entry.script.ranks {
            return false;
        }
        if rank == 0 {
            let has_room = self.build.passives.len() < self.slots(*self.upgrades.passive_slots);
            if !has_room || !self.unlocks.is_open(entry.named()) {
                return false;
            }
            // Its first rank lets a held weapon evolve, which is help enough.
            if self.is_partner_held(offer) {
                return true;
            }
        }
        !self.offers_only_help() || self.helps(offer)
    }

    /// The place of the weapon that a card of the deck names.
    pub fn weapon_of(self, card: &Card) -> Option<usize> {
        self.compendium.place_of_weapon(&card.weapon)
    }

    fn is_card_useful(self, place: usize) -> bool {
        let card = &self.upgrades.cards[place];
        match card.effect {
            Effect::Weapon => self
                .weapon_of(card)
                .is_some_and(|weapon| self.may_take_up(weapon)),
            Effect::WeaponStat => self
                .weapon_of(card)
                .is_some_and(|weapon| self.improves_weapon(card, weapon)),
            _ if self.offers_only_help() => self.helps(Offer::Card(place)),
            Effect::Heal => true,
            effect if effect.unlocks_an_ability() => !self.player.owns(effect),
            effect => {
                let has_ability = effect
                    .ability()
                    .is_none_or(|ability| self.player.owns(ability));
                has_ability
                    && self.player.stat_with(effect, card.amount) != self.player.stat(effect)
            }
        }
    }

    /// A weapon's cards of the deck come once it is at its top rank.
    fn improves_weapon(self, card: &Card, place: usize) -> bool {
        let weapon = &self.compendium.weapons[place].script;
        if self.offers_only_help() && !weapon.uses(card.stat) {
            return false;
        }
        let bonus = self.build.arms[place].bonuses[card.stat];
        let changes = weapon.stat(card.stat, bonus + card.amount) != weapon.stat(card.stat, bonus);
        changes && self.build.is_at_top_rank(place, self.compendium)
    }
}
