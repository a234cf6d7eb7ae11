//! How enemies hurt the hero: bites, charges and shots.

use super::{Enemy, Horde, Live, span};
use crate::{
    prelude::*,
    run::{TICK_SECONDS, plane},
    survivors::{
        bestiary::{Behaviour, Kind},
        events::{Event, Log},
        field::Field,
        hero::Hero,
    },
};

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Bites {
    /// The widest gap between the two bodies that a bite crosses, in units.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub reach: Tunable<f32>,
    /// Time between one enemy's bites, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub interval: Tunable<f32>,
}

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Charges {
    /// It takes aim within this distance of the hero, in units.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.5)]
    pub range: Tunable<f32>,
    /// How long it stands and shows its line first, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.05)]
    pub wind_up: Tunable<f32>,
    /// How long the rush lasts, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.05)]
    pub seconds: Tunable<f32>,
    /// Speed in the rush, in units a second.
    #[reflect(min_value = 0.0, max_value = 25.0, step = 0.5)]
    pub speed: Tunable<f32>,
    /// Time from the end of one rush until it may take aim again, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub rest: Tunable<f32>,
    /// The least time between two enemies' taking aim, in seconds. It keeps a horde readable.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.05)]
    pub gap: Tunable<f32>,
}

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Shots {
    /// It fires within this distance of the hero, in units.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.5)]
    pub range: Tunable<f32>,
    /// The share of its speed that it keeps within that range, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub creep: Tunable<f32>,
    /// Time between one enemy's shots, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub interval: Tunable<f32>,
    /// The least time between any two shots, in seconds. It keeps a horde's fire possible to dodge.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.05)]
    pub gap: Tunable<f32>,
    /// A shot's speed, in units a second.
    #[reflect(min_value = 0.1, max_value = 25.0, step = 0.5)]
    pub speed: Tunable<f32>,
    /// A shot's radius, in units.
    #[reflect(min_value = 0.05, max_value = 2.0, step = 0.01)]
    pub radius: Tunable<f32>,
    /// How far a shot flies, in units. Obstacles stop it sooner.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub distance: Tunable<f32>,
    /// The most shots in the air.
    #[reflect(max_value = 1000.0)]
    pub limit: Tunable<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub at: Vec2,
    /// The last tick's move.
    pub step: Vec2,
    heading: Vec2,
    flown: f32,
    damage: f32,
    shooter: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stance {
    Walking,
    WindingUp,
    Charging,
}

/// How long before an enemy's `next_act` its rush begins and ends.
#[derive(Clone, Copy)]
pub struct ChargeTiming(u32, u32);

impl Charges {
    pub fn timing(&self) -> ChargeTiming {
        ChargeTiming(span(*self.seconds) + span(*self.rest), span(*self.rest))
    }
}

impl ChargeTiming {
    #[inline]
    pub fn stance(self, enemy: &Enemy, kind: &Kind, clock: u32) -> Stance {
        match enemy.next_act.saturating_sub(clock) {
            left if left <= self.1 || kind.behaviour != Behaviour::Charge => Stance::Walking,
            left if left <= self.0 => Stance::Charging,
            _ => Stance::WindingUp,
        }
    }
}

impl Horde {
    pub fn attack(&mut self, hero: &mut Hero, field: &Field, log: &mut Log) {
        let (clock, fury) = (self.live.clock, self.live.strength.damage);
        let next_bite = clock.saturating_add(span(*self.bite.interval));
        if !hero.live.dash.is_active() {
            self.strike(hero.live.at, *hero.radius + *self.bite.reach, log, |enemy, kind, log| {
                if enemy.next_bite > clock {
                    return None;
                }
                enemy.next_bite = next_bite;
                hero.suffer(kind.damage * fury, log)
            });
        }
        self.take_aim(hero.live.at);
        self.fire(hero.live.at, log);
        self.fly_shots(hero, field, log);
    }

    /// Gives the turn to one rested enemy with this behaviour in range, and has it rest for `busy`.
    fn volunteer(&mut self, behaviour: Behaviour, hero: Vec2, range: f32, busy: u32) -> Option<Enemy> {
        let Live { crowd, clock, random, .. } = &mut self.live;
        let ready = || {
            let near = crowd.within(hero, range);
            near.filter(|enemy| enemy.next_act <= *clock && crowd.kind(enemy).behaviour == behaviour)
        };
        let count = std::num::NonZero::new(ready().count())?;
        let mut chosen = *ready().nth(random.below(count.get()))?;
        let aim = plane::unit(hero - chosen.at).unwrap_or(Vec2::x()) * f32::from(i8::MAX);
        chosen.aim = [aim.x, aim.y].map(|part| libm::roundf(part) as i8);
        chosen.next_act = clock.saturating_add(busy);
        crowd.each_within(chosen.at, 0.0, |enemy, _| {
            if enemy.id == chosen.id {
                *enemy = chosen;
            }
        });
        Some(chosen)
    }

    fn take_aim(&mut self, hero: Vec2) {
        if self.live.next_charge <= self.live.clock {
            self.live.next_charge = self.live.clock.saturating_add(span(*self.charge.gap));
            let busy = span(*self.charge.wind_up) + self.charge.timing().0;
            self.volunteer(Behaviour::Charge, hero, *self.charge.range, busy);
        }
    }

    fn fire(&mut self, hero: Vec2, log: &mut Log) {
        if self.live.next_shot > self.live.clock || self.live.shots.len() >= *self.shot.limit as usize {
            return;
        }
        self.live.next_shot = self.live.clock.saturating_add(span(*self.shot.gap));
        if let Some(enemy) =
            self.volunteer(Behaviour::Shoot, hero, *self.shot.range, span(*self.shot.interval))
        {
            log.announce(Event::ShotFired);
            self.live.shots.push(Shot {
                at: enemy.at,
                step: Vec2::zeros(),
                heading: enemy.aim().normalize(),
                flown: 0.0,
                damage: self.live.crowd.kind(&enemy).damage * self.live.strength.damage,
                shooter: enemy.id,
            });
        }
    }

    fn fly_shots(&mut self, hero: &mut Hero, field: &Field, log: &mut Log) {
        let mut shots = std::mem::take(&mut self.live.shots);
        let (stride, radius) = (*self.shot.speed * self.live.pace * TICK_SECONDS, *self.shot.radius);
        shots.retain_mut(|shot| {
            shot.step = shot.heading * stride;
            shot.at += shot.step;
            shot.flown += stride;
            let hits =
                (shot.at - hero.live.at).norm() <= radius + *hero.radius && !hero.live.dash.is_active();
            if hits && let Some(reflected) = hero.suffer(shot.damage, log) {
                self.strike(shot.at, *self.shot.distance, log, |enemy, _, log| {
                    (enemy.id == shot.shooter).then(|| {
                        log.announce(Event::Arced(shot.at, enemy.at));
                        reflected
                    })
                });
            }
            !hits && shot.flown < *self.shot.distance && field.cleared(shot.at, radius) == shot.at
        });
        self.live.shots = shots;
    }
}
