//! The order of things within one tick.

use super::{events::Event, field::Field, hero::Hero, horde::Horde, rules::SurvivorsRules, world::Scenery};
use crate::{prelude::*, run::Command};

impl SurvivorsRules {
    /// Lends out the two scripts that a tick changes, beside those that it only reads.
    pub(super) fn with_actors(
        &mut self,
        graph: &mut Graph,
        work: impl FnOnce(&mut Self, &mut Hero, &mut Horde, Scenery),
    ) -> Option<()> {
        let mut hero = std::mem::take(graph.script_mut::<Hero>(*self.player)?);
        let mut horde = graph.script_mut::<Horde>(*self.horde).map(std::mem::take);
        if let (Some(horde), Some(scenery)) = (&mut horde, self.scenery(graph)) {
            work(self, &mut hero, horde, scenery);
        }
        *graph.script_mut(*self.player)? = hero;
        *graph.script_mut(*self.horde)? = horde?;
        Some(())
    }

    pub(super) fn turn(&mut self, graph: &mut Graph, command: Command) {
        self.live.log.begin_tick();
        if self.live.is_over {
            return;
        }
        let hero = graph.script::<Hero>(*self.player).map(|hero| hero.live.at).unwrap_or_default();
        let shift = graph.script_mut::<Field>(*self.field).and_then(|field| field.recentre(hero));
        self.with_actors(graph, |rules, hero, horde, scenery| {
            if let Some(by) = shift {
                hero.live.at += by;
                hero.live.orbs.iter_mut().for_each(|orb| orb.at += by);
                horde.shift(by);
                horde.sort(hero.live.at, *rules.view);
                rules.live.log.announce(Event::Shifted(by));
            }
            if rules.live.growth.offer.is_empty() {
                rules.fight(command, hero, horde, scenery);
            } else if command
                .choice()
                .is_some_and(|card| rules.live.growth.take(card, scenery.upgrades, hero))
            {
                // The saved best time counts this tick, so the clock on screen does too.
                rules.live.ticks += 1;
                rules.live.log.announce(Event::CardTaken);
            }
            rules.level_up(hero, scenery);
        });
    }

    fn fight(&mut self, command: Command, hero: &mut Hero, horde: &mut Horde, scenery: Scenery) {
        let Scenery { waves, field, .. } = scenery;
        self.live.ticks += 1;
        let wave = self.keep_time(horde, scenery);
        let (view, log) = (*self.view, &mut self.live.log);
        hero.step(command, field, log);

        let pace = if hero.live.slow.is_active() { *hero.slow.pace } else { 1.0 };
        horde.begin_tick(waves.strength(wave, *horde.max_enemies), pace);
        horde.advance(hero, field, view);
        horde.muster(hero.live.at, field, waves, view);

        hero.work_orbs(horde, log);
        hero.swing_sword(horde, log);
        hero.cut_through(horde, log);
        horde.hand_out_drops(hero, log);
        horde.attack(hero, field, log);
        if hero.live.hp == 0 {
            self.live.is_over = true;
            log.announce(Event::Died);
        }
    }

    /// Starts a wave if one is due, and gives the wave with its fraction.
    pub(super) fn keep_time(&mut self, horde: &mut Horde, scenery: Scenery) -> f32 {
        let (live, length) = (&mut self.live, scenery.waves.ticks());
        let wave = live.first_wave.saturating_add((live.ticks / length) as u32);
        live.wave_ticks = live.ticks % length;
        if std::mem::replace(&mut live.wave, wave) != wave {
            horde.enlist(scenery.bestiary.roster(scenery.field.seed, wave));
            live.log.announce(Event::WaveStarted);
        }
        wave as f32 + live.wave_ticks as f32 / length as f32
    }

    /// One level at a time: experience for several waits its turn, and the remainder is kept.
    fn level_up(&mut self, hero: &Hero, scenery: Scenery) {
        let (needed, live) = (self.xp.needed(self.live.growth.level), &mut self.live);
        if live.log.xp >= needed && live.growth.offer.is_empty() && !live.is_over {
            live.log.xp -= needed;
            live.growth.level = live.growth.level.saturating_add(1);
            live.growth.deal(scenery.upgrades, hero);
            live.log.announce(Event::CardsOffered);
        }
    }
}
