//! The order of things within one tick.
//!
//! A tick either fights or, while cards are on offer, waits for a choice. Either way it ends by opening a
//! chest or a level if one is due, and by checking the feats.

pub mod carrying;
mod orders;

use arcade::rules::*;

use super::{
    commands::{REROLL, SKIP},
    content::{compendium::Compendium, effect::Effect, listing::Feat},
    events::Event,
    growth::{
        build::Build,
        levels::{Experience, Levels},
        offers::{Offer, Offers},
        unlocks::Unlocks,
    },
    horde::{attacks, giants::Giants, script::Horde, spawning::Spawner, steering},
    house_rules::HouseRules,
    player::{HERO, Player},
    script::{Content, RunState},
    weapons::{dash, firing, targets::Target},
};

/// All of the game, borrowed for one tick.
pub struct Tick<'a> {
    pub state: &'a mut RunState,
    pub player: &'a mut Player,
    pub horde: &'a mut Horde,
    pub content: Content<'a>,
    pub compendium: &'a Compendium,
    pub xp: &'a Experience,
    pub view: Vec2,
    pub logic: Option<&'a logic::Logic>,
}

impl Tick<'_> {
    pub fn start(&mut self, start: &Start, house_rules: HouseRules, free_cards: u32) -> Result<()> {
        let stage = &self.content.landscape.state.stage;
        let at = stage
            .barriers
            .clear_place_near(stage.start, *self.player.radius);
        self.player.start(at, house_rules);
        self.horde.start(start.seed, house_rules);
        *self.state = RunState {
            first_wave: start.wave,
            levels: Levels::new(start.seed, self.content.upgrades),
            taken: vec![0; self.content.upgrades.cards.len()],
            build: Build::start(self.compendium, start, self.player)?,
            unlocks: Unlocks::new(start.setup.found.clone()),
            ..RunState::default()
        };

        for _ in 0..free_cards {
            self.deal(false);
            if let Some(&offer) = self.state.levels.hand.first() {
                self.take(offer);
            }
        }
        self.keep_time();
        Ok(())
    }

    /// Adds this to every position, when the landscape has moved its origin.
    pub fn shift(&mut self, by: Vec2) {
        self.player.state.at += by;
        for armed in &mut self.state.build.arms {
            for missile in &mut armed.missiles {
                missile.at += by;
            }
        }
        self.horde.shift(by);
        self.horde.sort(self.player.state.at, self.view);
        self.state.log.announce(Event::Shifted(by));
    }

    /// Takes up the effects that the level's actions have put on the hero and the enemies.
    pub fn take_up_effects(&mut self, logic: &logic::Logic) {
        let on_hero = logic.all_modifiers().next().filter(|(who, _)| *who == HERO);
        self.player.state.modifiers = on_hero.map(|(_, modifiers)| modifiers).unwrap_or_default();
        self.horde.state.affected.refill(logic);
    }

    pub fn end(&mut self, outcome: Outcome) {
        if outcome == Outcome::Lost && !self.state.is_over {
            self.state.log.announce(Event::Died);
        }
        self.state.is_over = true;
        self.state.has_won = outcome == Outcome::Won;
    }

    pub fn play(&mut self, command: Command) {
        if self.state.is_over {
            return;
        }
        if self.state.levels.hand.is_empty() {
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
        let wave = self.keep_time();
        let landscape = self.content.landscape;

        self.player.step(command, landscape, &mut self.state.log);

        let strength = self.content.waves.strength(wave, *self.horde.max_enemies);
        self.horde.begin_tick(strength, self.player.enemy_pace());
        self.play_giants();
        steering::tick(self.horde, self.player, landscape, self.view);
        let mut spawner = Spawner {
            horde: self.horde,
            player: self.player.state.at,
            landscape,
            view: self.view,
        };
        spawner.spawn(self.content.waves);

        let build = &mut self.state.build;
        let log = &mut self.state.log;
        let kills_before = log.kills;
        firing::tick(
            self.compendium,
            self.player,
            &mut build.arms,
            &mut build.random,
            self.horde,
            &Target::all(self.logic),
            log,
        );
        dash::cut_through(self.player, self.horde, log);

        self.horde.offer_pickups(self.player, landscape, log);
        attacks::tick(self.horde, self.player, landscape, log);
        self.bury_giants();

        if self.player.state.hp == 0 {
            return self.end(Outcome::Lost);
        }
        if self.content.waves.is_outlasted(self.state.ticks) {
            return self.end(Outcome::Won);
        }
        let build = &self.state.build;
        let has_killed = self.state.log.kills > kills_before;
        self.player.refresh(
            build.perks(self.compendium),
            build.hero_perks(self.compendium),
            has_killed,
        );
    }

    /// Starts a wave if one is due, and gives the wave with its fraction.
    fn keep_time(&mut self) -> f32 {
        let length = self.content.waves.ticks();
        let elapsed = self.state.ticks + self.state.ticks_skipped;
        let waves_passed = (elapsed / length) as u32;
        let wave = self.state.first_wave.saturating_add(waves_passed);
        self.state.wave_ticks = elapsed % length;

        if self.state.wave != wave {
            self.state.wave = wave;
            let seed = self.content.landscape.state.seed;
            let bestiary = self.content.bestiary;
            let mut roster = bestiary.roster(seed, wave);
            roster.extend(self.compendium.roster(bestiary, wave));
            self.horde.set_roster(roster);
            self.state.log.announce(Event::WaveStarted);
        }
        wave as f32 + self.state.wave_ticks as f32 / length as f32
    }

    pub fn giants(&mut self) -> Giants<'_> {
        Giants {
            horde: self.horde,
            player: self.player,
            waves: self.content.waves,
            bestiary: self.content.bestiary,
            landscape: self.content.landscape,
            compendium: self.compendium,
            log: &mut self.state.log,
            view: self.view,
        }
    }

    fn play_giants(&mut self) {
        // A run that starts late meets the giants of its waves. One that was due while a card was being
        // taken comes now.
        let skipped = u64::from(self.state.first_wave - 1) * self.content.waves.ticks();
        for tick in self.state.last_fought..self.state.ticks {
            self.giants().bring_in(skipped + tick);
        }
        self.state.last_fought = self.state.ticks;
        self.giants().tick();
    }

    pub fn bury_giants(&mut self) {
        while let Some(giant) = self.horde.bury_giant(&mut self.state.log) {
            if let Some(boss) = giant.boss {
                self.state.log.bosses += 1;
                // One that only a trigger brings has no place in the collection.
                if let Some(listed) = self.compendium.listing_of_boss(boss) {
                    self.state.unlocks.find(listed, self.state.ticks);
                }
            }
        }
    }

    fn offers(&self) -> Offers<'_> {
        self.state
            .offers(self.content.upgrades, self.compendium, self.player)
    }

    fn deal(&mut self, is_from_chest: bool) {
        // The offers borrow the state, so the levels leave it while they deal.
        let mut levels = std::mem::take(&mut self.state.levels);
        levels.deal(self.offers(), is_from_chest);
        self.state.levels = levels;
    }

    /// Acts on the player's choice, and gives the event to announce. It is `None` if there is no choice
    /// yet, or one that the player does not have.
    fn choose(&mut self, choice: u8) -> Option<Event> {
        let is_evolving = self.state.levels.is_evolving(self.offers());
        if choice == REROLL.number && self.state.levels.rerolls > 0 && !is_evolving {
            self.state.levels.rerolls -= 1;
            self.deal(self.state.levels.is_from_chest);
            return Some(Event::Rerolled);
        }
        if choice == SKIP.number && *self.content.upgrades.may_skip && !is_evolving {
            self.state.levels.hand.clear();
            return Some(Event::CardTaken);
        }

        // Cards are counted from 1.
        let place = usize::from(choice).checked_sub(1)?;
        let offer = *self.state.levels.hand.get(place)?;
        self.take(offer);
        Some(if is_evolving {
            Event::Evolved
        } else {
            Event::CardTaken
        })
    }

    fn take(&mut self, offer: Offer) {
        self.state.levels.hand.clear();
        let build = &mut self.state.build;
        match offer {
            Offer::Weapon(place) => {
                build.raise_weapon_to(build.arms[place].rank + 1, place, self.compendium);
                let entry = &self.compendium.weapons[place];
                if entry.script.is_evolution() {
                    self.state.unlocks.find(entry.named(), self.state.ticks);
                }
            }
            Offer::Passive(place) => build.raise_passive(place, self.compendium, self.player),
            Offer::Card(place) => {
                self.state.taken[place] = self.state.taken[place].saturating_add(1);
                let card = &self.content.upgrades.cards[place];
                match (card.effect, self.compendium.place_of_weapon(&card.weapon)) {
                    (Effect::Weapon, Some(weapon)) => {
                        build.raise_weapon_to(1, weapon, self.compendium)
                    }
                    (Effect::WeaponStat, Some(weapon)) => {
                        build.improve_weapon(weapon, card.stat, card.amount)
                    }
                    _ => self.player.improve(card.effect, card.amount),
                }
            }
        }
    }

    /// Deals one hand at a time. Experience for several levels waits its turn, and the remainder is kept.
    fn open_chest_or_level_up(&mut self) {
        if self.state.is_over || !self.state.levels.hand.is_empty() {
            return;
        }
        let log = &mut self.state.log;
        let needed = self.xp.needed(self.state.levels.level, self.player);
        if log.chests_opened < log.chests {
            log.chests_opened += 1;
            log.announce(Event::ChestOpened);
            self.deal(true);
        } else if log.xp >= needed {
            log.xp -= needed;
            log.announce(Event::CardsOffered);
            self.state.levels.level = self.state.levels.level.saturating_add(1);
            self.deal(false);
        }
    }

    fn award_feats(&mut self) {
        let state = &mut *self.state;
        if state.unlocks.known.is_none() {
            return;
        }
        let second = u64::from(ticks(1.0));
        state
            .unlocks
            .award(self.compendium, state.ticks, |feat| match feat {
                Feat::None => 0,
                Feat::Seconds => state.ticks / second,
                Feat::Kills => state.log.kills,
                Feat::Level => state.levels.level.into(),
                Feat::Bosses => state.log.bosses,
                Feat::Chests => state.log.chests,
                Feat::Evolutions => state
                    .build
                    .arms
                    .iter()
                    .filter(|armed| armed.has_evolved)
                    .count() as u64,
                Feat::HpHealed => self.player.state.healed,
                Feat::SecondsStill => state.log.still_ticks / second,
                Feat::Dashes => state.log.dashes,
            });

        // News waits until the cards are gone, when its banner can be seen.
        if state.levels.hand.is_empty() && state.unlocks.take_news() {
            state.log.announce(Event::Found);
        }
    }
}
