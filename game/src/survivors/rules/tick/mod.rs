//! The order of things within one tick.
//!
//! A tick either fights or, while cards are on offer, waits for a choice. Either way it ends by dealing
//! any hand that is due, and by checking the feats.

mod cards;
pub mod carrying;
mod orders;
pub mod seating;

use arcade::rules::*;

use self::seating::Footing;
use super::{
    content::{
        compendium::Compendium, listing::Feat, together::Together, waves::Strength, weapon::Stat,
    },
    events::Event,
    frame::Frame,
    growth::{
        build::{Gift, chosen_hero},
        levels::{Experience, Levels},
        unlocks::Unlocks,
    },
    horde::{attacks, giants::Giants, script::Horde, spawning::Spawner, steering},
    house_rules::HouseRules,
    party::Party,
    script::{Content, RunState},
    weapons::{dash, firing, targets::Target},
};

/// All of the game, borrowed for one tick.
pub struct Tick<'a> {
    pub state: &'a mut RunState,
    pub seats: &'a Seats,
    pub party: &'a mut Party,
    pub horde: &'a mut Horde,
    pub content: Content<'a>,
    pub compendium: &'a Compendium,
    pub xp: &'a Experience,
    pub together: &'a Together,
    pub free_cards: u32,
    /// The size of the view, for as many as are playing.
    pub view: Vec2,
    pub logic: Option<&'a logic::Logic>,
}

impl Tick<'_> {
    /// The first seat has the set-up's hero. The others choose theirs, as those who join later do.
    pub fn start(&mut self, start: &Start, house_rules: HouseRules) -> Result<()> {
        let hero = chosen_hero(self.compendium, start.setup.character.as_deref())?;
        let mut gifts = Vec::new();
        for gift in &start.setup.give {
            gifts.push(Gift::parse(gift, self.compendium)?);
        }
        self.horde.start(start.seed, house_rules);
        *self.state = RunState {
            first_wave: start.wave,
            levels: Levels::new(start.seed),
            gifts,
            house_rules,
            unlocks: Unlocks::new(start.setup.found.clone()),
            ..RunState::default()
        };

        let stage = &self.content.landscape.state.stage;
        let at = stage
            .barriers
            .clear_place_near(stage.start, self.party.hero_radius());
        for seat in self.seats.taken().iter() {
            self.enter(seat, at, Footing::FRESH);
        }
        for seat in self.seats.taken().iter().skip(1) {
            self.put_beside_friend(seat);
        }
        self.equip(Seat::FIRST, hero);
        self.keep_time();
        Ok(())
    }

    /// The box that is in sight.
    fn frame(&self) -> Frame {
        self.party.frame(self.view)
    }

    /// Adds this to every position, when the landscape has moved its origin.
    pub fn shift(&mut self, by: Vec2) {
        for player in self.party.iter_mut() {
            player.state.at += by;
        }
        for armed in self
            .state
            .builds
            .iter_mut()
            .flat_map(|build| &mut build.arms)
        {
            for missile in &mut armed.missiles {
                missile.at += by;
            }
        }
        self.horde.shift(by);
        self.horde.sort(self.frame());
    }

    /// Takes up the effects that the level's actions have put on the heroes and the enemies.
    pub fn take_up_effects(&mut self, logic: &logic::Logic) {
        for player in self.party.iter_mut() {
            // The players come first in the logic's list.
            let mut on_heroes = logic.all_modifiers().take(Seat::COUNT);
            let own = on_heroes.find(|(who, _)| *who == player.state.seat.who());
            player.state.modifiers = own.map(|(_, modifiers)| modifiers).unwrap_or_default();
        }
        self.horde.state.affected.refill(logic);
    }

    pub fn end(&mut self, outcome: Outcome) {
        if outcome == Outcome::Lost && !self.state.is_over {
            self.state.log.announce(Event::Died);
        }
        self.state.is_over = true;
        self.state.has_won = outcome == Outcome::Won;
    }

    /// `choice` is that of the player whose turn it is to choose.
    pub fn play(&mut self, choice: u8) {
        if self.state.is_over {
            return;
        }
        if self.state.levels.hand.is_empty() {
            self.fight();
        } else if let Some(event) = self.choose(choice) {
            // The saved best time counts this tick, so the clock on screen does too.
            self.state.ticks += 1;
            self.state.log.announce(event);
        }
        self.deal_what_is_due();
        self.award_feats();
    }

    fn fight(&mut self) {
        self.state.ticks += 1;
        let wave = self.keep_time();
        let landscape = self.content.landscape;

        self.move_heroes();
        self.tend_the_fallen();

        let frame = self.frame();
        let prey = self.party.prey();
        self.horde
            .begin_tick(self.strength(wave), self.party.enemy_pace());
        self.play_giants();
        let hero_radius = self.party.hero_radius();
        steering::tick(self.horde, &prey, hero_radius, landscape, frame);
        let mut spawner = Spawner {
            horde: self.horde,
            prey,
            landscape,
            frame,
        };
        spawner.spawn(self.content.waves);

        self.use_weapons();
        let log = &mut self.state.log;
        self.horde.offer_pickups(self.party, landscape, log);
        attacks::tick(self.horde, self.party, landscape, log);
        self.bury_giants();

        self.note_falls();
        if self.state.is_over {
            return;
        }
        if self.content.waves.is_outlasted(self.state.ticks) {
            return self.end(Outcome::Won);
        }
        for player in self.party.standing_mut() {
            let seat = player.state.seat;
            let build = &self.state.builds[seat.index()];
            player.refresh(
                build.perks(self.compendium),
                build.hero_perks(self.compendium),
                self.state.log.killers.has(seat),
            );
        }
    }

    fn move_heroes(&mut self) {
        for seat in self.seats.taken().iter() {
            let tether = self.party.tether(seat, *self.together.leash);
            let is_friend_dashing = self
                .party
                .friends_of(seat)
                .any(|it| it.state.dash.is_active());
            let Some(player) = self.party.get_mut(seat).filter(|it| it.is_standing()) else {
                continue;
            };
            let command = self.seats.command(seat);
            let begins_dash =
                player.step(command, tether, self.content.landscape, &mut self.state.log);
            // An enemy remembers just one dash, so those that overlap count as the same.
            if begins_dash && !is_friend_dashing {
                self.state.dash_number = self.state.dash_number % u8::MAX + 1;
            }
        }
    }

    fn use_weapons(&mut self) {
        let state = &mut *self.state;
        let log = &mut state.log;
        let targets = Target::all(self.logic);
        log.killers = SeatSet::default();
        for player in self.party.standing() {
            let build = &mut state.builds[player.state.seat.index()];
            firing::tick(
                self.compendium,
                player,
                &mut build.arms,
                &mut build.random,
                self.horde,
                &targets,
                log,
            );
        }

        // A burn hurts as much as the weapon that lit it says, and counts for that weapon.
        self.horde.pulse(log, |burner, deal| {
            let arms = &mut state.builds[burner.seat.index()].arms;
            let weapon = usize::from(burner.weapon);
            let dealt = deal(arms[weapon].stats[Stat::Burn]);
            let owner = self.compendium.weapons[weapon].leader.unwrap_or(weapon);
            arms[owner].damage += dealt;
        });

        for player in self.party.standing() {
            dash::cut_through(player, state.dash_number, self.horde, log);
        }
    }

    fn strength(&self, wave: f32) -> Strength {
        let crowding = self.together.crowding(self.seats.taken().len());
        self.content
            .waves
            .strength(wave, crowding, *self.horde.max_enemies)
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
            frame: self.frame(),
            prey: self.party.prey(),
            toughness: self.together.toughness(self.seats.taken().len()),
            horde: self.horde,
            party: self.party,
            waves: self.content.waves,
            bestiary: self.content.bestiary,
            landscape: self.content.landscape,
            compendium: self.compendium,
            log: &mut self.state.log,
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
                Feat::Level => state
                    .builds
                    .iter()
                    .map(|build| build.level)
                    .fold(0, u32::max)
                    .into(),
                Feat::Bosses => state.log.bosses,
                Feat::Chests => state.log.chests,
                Feat::Evolutions => state
                    .builds
                    .iter()
                    .flat_map(|build| &build.arms)
                    .filter(|armed| armed.has_evolved)
                    .count() as u64,
                Feat::HpHealed => self.party.iter().map(|player| player.state.healed).sum(),
                Feat::SecondsStill => state.log.still_ticks / second,
                Feat::Dashes => state.log.dashes,
            });

        // News waits until the cards are gone, when its banner can be seen.
        if state.levels.hand.is_empty() && state.unlocks.take_news() {
            state.log.announce(Event::Found);
        }
    }
}
