//! How enemies hurt the hero: bites, charges and shots.

use super::{Enemy, Horde, HordeState, span};
use crate::games::survivors::rules::{
    bestiary::{Behaviour, Kind},
    events::{Event, EventLog},
    field::Field,
    hero::Hero,
};
use crate::sim::prelude::*;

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

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    pub at: Vec2,
    /// The last tick's move.
    pub step: Vec2,
    pub radius: f32,
    heading: Vec2,
    speed: f32,
    flown: f32,
    damage: f32,
    /// Its id and its kind.
    shooter: (u32, u16),
}

impl Shot {
    pub fn new(
        at: Vec2,
        heading: Vec2,
        (speed, radius): (f32, f32),
        damage: f32,
        shooter: (u32, u16),
    ) -> Self {
        Self {
            at,
            step: Vec2::zeros(),
            radius,
            heading,
            speed,
            flown: 0.0,
            damage,
            shooter,
        }
    }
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

pub struct Attack<'a> {
    pub horde: &'a mut Horde,
    pub hero: &'a mut Hero,
    pub log: &'a mut EventLog,
}

impl Attack<'_> {
    pub fn tick(&mut self, field: &Field) {
        self.bite();
        self.take_aim();
        self.fire();
        self.fly_shots(field);
    }

    fn bite(&mut self) {
        let Self { horde, hero, log } = self;
        let (clock, fury) = (horde.state.clock, horde.state.strength.damage);
        let next_bite = clock.saturating_add(span(*horde.bite.interval));
        if !hero.state.dash.is_active() {
            horde.strike(
                hero.state.at,
                *hero.radius + *horde.bite.reach,
                log,
                |enemy, kind, log| {
                    if enemy.next_bite > clock {
                        return None;
                    }
                    enemy.next_bite = next_bite;
                    hero.suffer(kind.damage * fury, enemy.kind, log)
                },
            );
        }
    }

    /// Gives the turn to one rested enemy with this behaviour in range, and has it rest for `busy`.
    fn volunteer(&mut self, behaviour: Behaviour, range: f32, busy: u32) -> Option<Enemy> {
        let HordeState {
            crowd,
            clock,
            random,
            ..
        } = &mut self.horde.state;
        let hero = self.hero.state.at;
        let ready = || {
            let near = crowd.within(hero, range);
            near.filter(|enemy| {
                enemy.next_act <= *clock && crowd.kind(enemy).behaviour == behaviour
            })
        };
        let count = std::num::NonZero::new(ready().count())?;
        let mut chosen = *ready().nth(random.below(count.get()))?;
        let aim = geometry::unit(hero - chosen.at).unwrap_or(Vec2::x()) * f32::from(i8::MAX);
        chosen.aim = [aim.x, aim.y].map(|part| libm::roundf(part) as i8);
        chosen.next_act = clock.saturating_add(busy);
        crowd.each_within(chosen.at, 0.0, |enemy, _| {
            if enemy.id == chosen.id {
                *enemy = chosen;
            }
        });
        Some(chosen)
    }

    fn take_aim(&mut self) {
        let Horde { state, charge, .. } = self.horde;
        if state.next_charge <= state.clock {
            state.next_charge = state.clock.saturating_add(span(*charge.gap));
            let (range, busy) = (*charge.range, span(*charge.wind_up) + charge.timing().0);
            self.volunteer(Behaviour::Charge, range, busy);
        }
    }

    fn fire(&mut self) {
        let Horde { state, shot, .. } = self.horde;
        if state.next_shot > state.clock || state.shots.len() >= *shot.limit as usize {
            return;
        }
        state.next_shot = state.clock.saturating_add(span(*shot.gap));
        let (range, busy) = (*shot.range, span(*shot.interval));
        let Some(enemy @ Enemy { at, id, kind, .. }) =
            self.volunteer(Behaviour::Shoot, range, busy)
        else {
            return;
        };
        let (Horde { state, shot, .. }, heading) = (&mut *self.horde, enemy.aim().normalize());
        let damage = state.crowd.kind(&enemy).damage * state.strength.damage;
        state.shots.push(Shot::new(
            at,
            heading,
            (*shot.speed, *shot.radius),
            damage,
            (id, kind),
        ));
        self.log.announce(Event::ShotFired);
    }

    fn fly_shots(&mut self, field: &Field) {
        let Self { horde, hero, log } = self;
        let mut shots = std::mem::take(&mut horde.state.shots);
        shots.retain_mut(|shot| {
            let (stride, radius) = (shot.speed * horde.state.pace * TICK_SECONDS, shot.radius);
            shot.step = shot.heading * stride;
            shot.at += shot.step;
            shot.flown += stride;
            let hits = (shot.at - hero.state.at).norm() <= radius + *hero.radius
                && !hero.state.dash.is_active();
            if hits && let Some(reflected) = hero.suffer(shot.damage, shot.shooter.1, log) {
                horde.strike(shot.at, *horde.shot.distance, log, |enemy, _, log| {
                    (enemy.id == shot.shooter.0).then(|| {
                        log.announce(Event::Arced {
                            weapon: None,
                            from: shot.at,
                            to: enemy.at,
                        });
                        reflected
                    })
                });
            }
            !hits && shot.flown < *horde.shot.distance && field.cleared(shot.at, radius) == shot.at
        });
        horde.state.shots = shots;
    }
}
