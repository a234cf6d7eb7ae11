//! The order of things within one tick.

use super::{
    RunState,
    events::Event,
    hero::Hero,
    horde::Horde,
    levels::{Experience, Levels},
    world::Content,
};
use crate::sim::prelude::*;

pub struct Tick<'a> {
    pub state: &'a mut RunState,
    pub hero: &'a mut Hero,
    pub horde: &'a mut Horde,
    pub content: Content<'a>,
    pub xp: &'a Experience,
    pub view: Vec2,
}

impl Tick<'_> {
    pub fn start(&mut self, start: &Start, free_cards: u32) {
        self.hero.start();
        self.horde.start(start.seed);
        let mut levels = Levels::new(start.seed, self.content.upgrades);
        for _ in 0..free_cards {
            levels.deal(self.content.upgrades, self.hero);
            levels.take(0, self.content.upgrades, self.hero);
        }
        *self.state = RunState { first_wave: start.wave, levels, ..RunState::default() };
        self.keep_time();
    }

    /// `shift` is how far the field has moved every position, if it has.
    pub fn play(&mut self, command: Command, shift: Option<Vec2>) {
        let Self { state, hero, horde, content, .. } = self;
        if let Some(by) = shift {
            hero.state.at += by;
            hero.state.orbs.missiles.iter_mut().for_each(|orb| orb.at += by);
            horde.shift(by);
            horde.sort(hero.state.at, self.view);
            state.log.announce(Event::Shifted(by));
        }
        if state.levels.offer.is_empty() {
            self.fight(command);
        } else if command.choice().is_some_and(|card| state.levels.take(card, content.upgrades, hero)) {
            // The saved best time counts this tick, so the clock on screen does too.
            state.ticks += 1;
            state.log.announce(Event::CardTaken);
        }
        self.level_up();
    }

    fn fight(&mut self, command: Command) {
        self.state.ticks += 1;
        let (wave, Content { waves, field, .. }) = (self.keep_time(), self.content);
        let Self { state: RunState { log, is_over, .. }, hero, horde, .. } = self;
        hero.step(command, field, log);
        let pace = if hero.state.slow.is_active() { *hero.slow.pace } else { 1.0 };
        horde.begin_tick(waves.strength(wave, *horde.max_enemies), pace);
        horde.advance(hero, field, waves, self.view);
        hero.attack(horde, log);
        horde.meet(hero, field, log);
        if hero.state.hp == 0 {
            *is_over = true;
            log.announce(Event::Died);
        }
    }

    /// Starts a wave if one is due, and gives the wave with its fraction.
    fn keep_time(&mut self) -> f32 {
        let (state, length) = (&mut *self.state, self.content.waves.ticks());
        let wave = state.first_wave.saturating_add((state.ticks / length) as u32);
        state.wave_ticks = state.ticks % length;
        if std::mem::replace(&mut state.wave, wave) != wave {
            self.horde.set_roster(self.content.bestiary.roster(self.content.field.state.seed, wave));
            state.log.announce(Event::WaveStarted);
        }
        wave as f32 + state.wave_ticks as f32 / length as f32
    }

    /// One level at a time: experience for several waits its turn, and the remainder is kept.
    fn level_up(&mut self) {
        let RunState { levels, log, is_over, .. } = self.state;
        let needed = self.xp.needed(levels.level);
        if log.xp >= needed && levels.offer.is_empty() && !*is_over {
            log.xp -= needed;
            levels.level = levels.level.saturating_add(1);
            levels.deal(self.content.upgrades, self.hero);
            log.announce(Event::CardsOffered);
        }
    }
}
