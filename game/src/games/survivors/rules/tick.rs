//! The order of things within one tick.

use super::{
    RunState,
    build::Build,
    cards::Effect,
    catalog::Catalog,
    events::Event,
    feats::Unlocks,
    hero::Hero,
    horde::{Giants, Horde},
    levels::{Experience, Levels},
    listing::Feat,
    offers::{Offer, Offers},
    weapons,
    world::Content,
};
use crate::sim::prelude::*;

pub struct Tick<'a> {
    pub state: &'a mut RunState,
    pub hero: &'a mut Hero,
    pub horde: &'a mut Horde,
    pub content: Content<'a>,
    pub catalog: &'a Catalog,
    pub xp: &'a Experience,
    pub view: Vec2,
}

impl Tick<'_> {
    pub fn start(&mut self, start: &Start, free_cards: u32) -> Result<()> {
        self.hero.start();
        self.horde.start(start.seed);
        *self.state = RunState {
            first_wave: start.wave,
            levels: Levels::new(start.seed, self.content.upgrades),
            build: Build::start(self.catalog, start, self.hero)?,
            unlocks: Unlocks {
                known: start.setup.found.clone(),
                ..Unlocks::default()
            },
            ..RunState::default()
        };
        for _ in 0..free_cards {
            self.deal(false);
            self.state
                .levels
                .offer
                .first()
                .copied()
                .inspect(|offer| self.take(*offer));
        }
        self.keep_time();
        Ok(())
    }

    /// `shift` is how far the field has moved every position, if it has.
    pub fn play(&mut self, command: Command, shift: Option<Vec2>) {
        let Self {
            state, hero, horde, ..
        } = self;
        if let Some(by) = shift {
            hero.state.at += by;
            state
                .build
                .arms
                .iter_mut()
                .flat_map(|armed| &mut armed.missiles)
                .for_each(|shot| shot.at += by);
            horde.shift(by);
            horde.sort(hero.state.at, self.view);
            state.log.announce(Event::Shifted(by));
        }
        if state.levels.offer.is_empty() {
            self.fight(command);
        } else if let Some(event) = self.choose(command.choice()) {
            // The saved best time counts this tick, so the clock on screen does too.
            self.state.ticks += 1;
            self.state.log.announce(event);
        }
        self.open_chest_or_level_up();
        self.award_feats();
    }

    fn fight(&mut self, command: Command) {
        self.state.ticks += 1;
        let (wave, content @ Content { waves, field, .. }) = (self.keep_time(), self.content);
        let Self {
            state:
                RunState {
                    log,
                    is_over,
                    build,
                    unlocks,
                    ticks,
                    fought,
                    first_wave,
                    ..
                },
            hero,
            horde,
            catalog,
            ..
        } = self;
        hero.step(command, field, log);
        let pace = if hero.state.slow.is_active() {
            *hero.slow.pace
        } else {
            1.0
        };
        horde.begin_tick(waves.strength(wave, *horde.max_enemies), pace);
        let mut giants = Giants {
            horde,
            hero,
            content,
            catalog,
            log,
            view: self.view,
        };
        // The ticks that took cards since the last fight count too.
        let skipped = u64::from(*first_wave - 1) * waves.ticks();
        (std::mem::replace(fought, *ticks)..*ticks)
            .for_each(|tick| giants.bring_in(skipped + tick));
        giants.tick();
        horde.advance(hero, field, waves, self.view);
        let kills = log.kills;
        weapons::tick(
            catalog,
            hero,
            &mut build.arms,
            &mut build.random,
            horde,
            log,
        );
        hero.dash.cut_through(hero, horde, log);
        horde.meet(hero, field, log);
        while let Some(giant) = horde.bury_giant(log) {
            log.bosses += u64::from(giant.boss.is_some());
            giant
                .boss
                .inspect(|boss| unlocks.find(&catalog.bosses[*boss].script.card, *ticks));
        }
        if hero.state.hp == 0 {
            *is_over = true;
            return log.announce(Event::Died);
        }
        hero.refresh(build.perks(catalog), log.kills > kills);
    }

    /// Starts a wave if one is due, and gives the wave with its fraction.
    fn keep_time(&mut self) -> f32 {
        let (state, length) = (&mut *self.state, self.content.waves.ticks());
        let wave = state
            .first_wave
            .saturating_add((state.ticks / length) as u32);
        state.wave_ticks = state.ticks % length;
        if std::mem::replace(&mut state.wave, wave) != wave {
            self.horde.set_roster(
                self.content
                    .bestiary
                    .roster(self.content.field.state.seed, wave),
            );
            state.log.announce(Event::WaveStarted);
        }
        wave as f32 + state.wave_ticks as f32 / length as f32
    }

    fn offers(&self) -> Offers<'_> {
        self.state
            .offers(self.content.upgrades, self.catalog, self.hero)
    }

    fn deal(&mut self, is_from_chest: bool) {
        let mut levels = std::mem::take(&mut self.state.levels);
        levels.deal(self.offers(), is_from_chest);
        self.state.levels = levels;
    }

    /// `None` unless the choice is one that the player has.
    fn choose(&mut self, choice: u8) -> Option<Event> {
        let is_evolving = self.state.levels.is_evolving(self.offers());
        match choice {
            Command::REROLL if self.state.levels.rerolls > 0 && !is_evolving => {
                self.state.levels.rerolls -= 1;
                self.deal(self.state.levels.is_from_chest);
                return Some(Event::Rerolled);
            }
            Command::SKIP if *self.content.upgrades.may_skip && !is_evolving => {
                self.state.levels.offer.clear()
            }
            card => self.take(
                *self
                    .state
                    .levels
                    .offer
                    .get(usize::from(card).checked_sub(1)?)?,
            ),
        }
        Some(if is_evolving {
            Event::Evolved
        } else {
            Event::CardTaken
        })
    }

    fn take(&mut self, offer: Offer) {
        let RunState {
            levels,
            build,
            unlocks,
            ticks,
            ..
        } = self.state;
        levels.offer.clear();
        match offer {
            Offer::Weapon(index) => {
                let weapon = &self.catalog.weapons[index].script;
                build.raise_weapon_to(build.arms[index].rank + 1, index, self.catalog);
                if weapon.is_evolution() {
                    unlocks.find(&weapon.card, *ticks);
                }
            }
            Offer::Passive(index) => build.raise_passive(index, self.catalog, self.hero),
            Offer::Card(index) => {
                let card = &self.content.upgrades.cards[index];
                levels.taken[index] = levels.taken[index].saturating_add(1);
                match (
                    card.effect,
                    super::catalog::place(&self.catalog.weapons, &card.weapon),
                ) {
                    (Effect::Weapon, Some(weapon)) => {
                        build.raise_weapon_to(1, weapon, self.catalog)
                    }
                    (Effect::WeaponStat, Some(weapon)) => {
                        build.arms[weapon].bonuses[card.stat] += card.amount
                    }
                    _ => self.hero.improve(card.effect, card.amount),
                }
            }
        }
    }

    /// One at a time: experience for several levels waits its turn, and the remainder is kept.
    fn open_chest_or_level_up(&mut self) {
        let RunState {
            levels,
            log,
            is_over,
            ..
        } = self.state;
        let needed = self.xp.needed(levels.level, self.hero);
        if *is_over || !levels.offer.is_empty() {
            return;
        }
        if log.chests_opened < log.chests {
            log.chests_opened += 1;
            log.announce(Event::ChestOpened);
            self.deal(true);
        } else if log.xp >= needed {
            log.xp -= needed;
            levels.level = levels.level.saturating_add(1);
            log.announce(Event::CardsOffered);
            self.deal(false);
        }
    }

    fn award_feats(&mut self) {
        let RunState {
            levels,
            log,
            build,
            unlocks,
            ticks: played,
            ..
        } = self.state;
        if unlocks.known.is_none() {
            return;
        }
        let second = u64::from(ticks(1.0));
        unlocks.award(self.catalog, *played, |feat| match feat {
            Feat::None => 0,
            Feat::Seconds => *played / second,
            Feat::Kills => log.kills,
            Feat::Level => levels.level.into(),
            Feat::Bosses => log.bosses,
            Feat::Chests => log.chests,
            Feat::Evolutions => build.arms.iter().filter(|armed| armed.has_evolved).count() as u64,
            Feat::HpHealed => self.hero.state.healed,
            Feat::SecondsStill => log.still_ticks / second,
            Feat::Dashes => log.dashes,
        });
        if unlocks.found_at == *played && !unlocks.finds.is_empty() && levels.offer.is_empty() {
            log.announce(Event::Found);
        }
    }
}
