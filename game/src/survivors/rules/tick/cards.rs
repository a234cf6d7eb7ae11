//! Whose turn it is to choose, and what the choice does.
//!
//! One hand is on offer at a time. A newcomer's heroes come first, then a chest's cards for its finder, and
//! then a level's cards, which go round the standing heroes in turn.

use arcade::rules::*;

use super::Tick;
use crate::survivors::rules::{
    commands::{REROLL, SKIP},
    content::effect::Effect,
    events::Event,
    growth::offers::{Offer, Offers},
};

impl Tick<'_> {
    /// Deals one hand at a time. Experience for several levels waits its turn, and the remainder is kept.
    pub(super) fn deal_what_is_due(&mut self) {
        if self.state.is_over || !self.state.levels.hand.is_empty() {
            return;
        }
        for seat in self.seats.taken().iter() {
            if !self.state.builds[seat.index()].is_equipped && self.offer_heroes(seat) {
                return;
            }
        }
        if !self.open_chest() {
            self.level_up();
        }
    }

    /// Says whether there is a choice. If just one hero is open, or none is listed, there is not.
    fn offer_heroes(&mut self, seat: Seat) -> bool {
        let heroes = self.state.open_heroes(self.compendium);
        if heroes.len() <= 1 {
            self.equip(seat, heroes.first().copied());
            return false;
        }
        let size = *self.content.upgrades.choices as usize;
        self.state.levels.chooser = seat;
        self.state.levels.turn_page(&heroes, size);
        true
    }

    /// Gives a seat its hero, and all else that a hero starts with. It stays as hurt as it is.
    pub(super) fn equip(&mut self, seat: Seat, hero: Option<usize>) {
        let Some(player) = self.party.get_mut(seat) else {
            return;
        };
        let health = player.health();
        let build = &mut self.state.builds[seat.index()];
        build.equip(hero, &self.state.gifts, self.compendium, player);

        for _ in 0..self.free_cards {
            self.deal(seat, false);
            if let Some(&offer) = self.state.levels.hand.first() {
                self.take(seat, offer);
            }
        }

        if let Some(player) = self.party.get_mut(seat) {
            player.state.hp = player.state.hp.min(share_of_hp(player.full_hp(), health));
        }
    }

    /// Says whether anyone had one to open.
    fn open_chest(&mut self) -> bool {
        let finder = self.party.standing_mut().find(|it| it.state.chests > 0);
        let Some(finder) = finder else {
            return false;
        };
        finder.state.chests -= 1;
        let seat = finder.state.seat;
        self.state.log.announce(Event::ChestOpened);
        self.deal(seat, true);
        true
    }

    fn level_up(&mut self) {
        let levels = &mut self.state.levels;
        let Some(next) = levels.next_in_turn(self.party.standing()) else {
            return;
        };
        let seat = next.state.seat;
        let build = &mut self.state.builds[seat.index()];
        let worth = self.together.learning(self.seats.taken().len());
        let price = self.xp.needed(build.level, next, worth);
        let log = &mut self.state.log;
        if log.xp < price {
            return;
        }
        log.xp -= price;
        log.announce(Event::CardsOffered);
        build.level = build.level.saturating_add(1);
        levels.level = levels.level.saturating_add(1);
        levels.last_price = price;
        levels.last_turn = Some(seat);
        self.deal(seat, false);
    }

    /// Takes back the hand of a chooser who has left. A level's experience goes back into the bar, and a
    /// chest goes to the next in turn.
    pub(super) fn take_back_hand(&mut self) {
        let levels = &mut self.state.levels;
        let offered_heroes = levels.offers_heroes();
        levels.hand.clear();
        if offered_heroes {
            return;
        }

        if levels.is_from_chest {
            let heir = levels.next_in_turn(self.party.standing());
            if let Some(seat) = heir.map(|heir| heir.state.seat)
                && let Some(heir) = self.party.get_mut(seat)
            {
                heir.state.chests += 1;
            }
        } else {
            let build = &mut self.state.builds[levels.chooser.index()];
            build.level = build.level.saturating_sub(1).max(1);
            levels.level = levels.level.saturating_sub(1).max(1);
            self.state.log.xp += levels.last_price;
        }
    }

    fn offers(&self, seat: Seat) -> Option<Offers<'_>> {
        let player = self.party.get(seat)?;
        let most_slots = self.together.most_slots(self.seats.taken().len());
        let upgrades = self.content.upgrades;
        Some(
            self.state
                .offers(upgrades, self.compendium, player, most_slots),
        )
    }

    pub(super) fn deal(&mut self, seat: Seat, is_from_chest: bool) {
        // The offers borrow the state, so the levels leave it while they deal.
        let mut levels = std::mem::take(&mut self.state.levels);
        if let Some(offers) = self.offers(seat) {
            levels.deal(offers, is_from_chest);
        }
        self.state.levels = levels;
    }

    /// Acts on the chooser's choice, and gives the event to announce. It is `None` if there is no choice
    /// yet, or one that they do not have.
    pub(super) fn choose(&mut self, choice: u8) -> Option<Event> {
        let levels = &self.state.levels;
        let seat = levels.chooser;
        let offers_heroes = levels.offers_heroes();
        let is_evolving = levels.is_evolving(self.offers(seat)?);
        let may_refuse = !offers_heroes && !is_evolving;

        if choice == REROLL.number && offers_heroes {
            self.offer_heroes(seat);
            return Some(Event::Rerolled);
        }
        let rerolls = &mut self.state.builds[seat.index()].rerolls;
        if choice == REROLL.number && *rerolls > 0 && may_refuse {
            *rerolls -= 1;
            self.deal(seat, self.state.levels.is_from_chest);
            return Some(Event::Rerolled);
        }
        if choice == SKIP.number && *self.content.upgrades.may_skip && may_refuse {
            self.state.levels.hand.clear();
            return Some(Event::CardTaken(seat));
        }

        // Cards are counted from 1.
        let place = usize::from(choice).checked_sub(1)?;
        let offer = *self.state.levels.hand.get(place)?;
        self.take(seat, offer);
        Some(if is_evolving {
            Event::Evolved(seat)
        } else {
            Event::CardTaken(seat)
        })
    }

    pub(super) fn take(&mut self, seat: Seat, offer: Offer) {
        self.state.levels.hand.clear();
        let Some(player) = self.party.get_mut(seat) else {
            return;
        };
        let build = &mut self.state.builds[seat.index()];
        match offer {
            Offer::Hero(place) => self.equip(seat, Some(place)),
            Offer::Weapon(place) => {
                build.raise_weapon_to(build.arms[place].rank + 1, place, self.compendium);
                let entry = &self.compendium.weapons[place];
                if entry.script.is_evolution() {
                    self.state.unlocks.find(entry.named(), self.state.ticks);
                }
            }
            Offer::Passive(place) => build.raise_passive(place, self.compendium, player),
            Offer::Card(place) => {
                build.taken[place] = build.taken[place].saturating_add(1);
                let card = &self.content.upgrades.cards[place];
                match (card.effect, self.compendium.place_of_weapon(&card.weapon)) {
                    (Effect::Weapon, Some(weapon)) => {
                        build.raise_weapon_to(1, weapon, self.compendium)
                    }
                    (Effect::WeaponStat, Some(weapon)) => {
                        build.improve_weapon(weapon, card.stat, card.amount)
                    }
                    _ => player.improve(card.effect, card.amount),
                }
            }
        }
    }
}
