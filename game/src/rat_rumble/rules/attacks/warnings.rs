//! Where an enemy's attack is about to fall. The view draws this on the floor, and the bots keep out of it.

use arcade::rules::*;

use super::{AttackKind, making::Stage};
use crate::rat_rumble::rules::{enemy::Enemy, obstacles::Obstacles};

/// A piece of ground that an attack is about to hit.
#[derive(Clone, Copy, Debug)]
pub struct Warning {
    pub danger: Danger,
    /// Where the attack starts, and the way that it goes.
    pub from: Vec2,
    pub direction: Vec2,
    /// How far it goes, in units.
    pub length: f32,
    /// How long until it starts, in seconds. It is 0 for a charge that is under way.
    pub seconds_left: f32,
    /// How much of the warning has passed, from 0 to 1.
    pub share: f32,
    pub color: Color,
}

/// What is coming. A radius is in units, and a speed in units a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Danger {
    /// It hits a player whose centre is in a cone of this full width, in degrees.
    Bite { cone: f32 },
    /// It hits a player whose body it touches.
    Charge { radius: f32, speed: f32 },
    /// One shot of the next volley. It also hits a player whose body it touches.
    Shot { radius: f32, speed: f32 },
}

impl Enemy {
    /// What its listed attack is about to do. The plain bite has only its `rearing`.
    pub fn warnings(&self, obstacles: &Obstacles) -> Vec<Warning> {
        let Some(underway) = self.state.attack.underway else {
            return Vec::new();
        };
        let Some(attack) = self.attacks.get(underway.row) else {
            return Vec::new();
        };
        let (ticks_left, length) = match underway.stage {
            Stage::Warning { ticks_left } | Stage::Shooting { ticks_left, .. } => {
                (ticks_left, attack.kind.range())
            }
            Stage::Charging { distance_left, .. } => (0, distance_left),
            Stage::Recovering { .. } => return Vec::new(),
        };

        let from = self.state.body.position;
        let warning = |danger: Danger, direction: Vec2, length: f32| Warning {
            danger,
            from,
            direction,
            length,
            seconds_left: ticks_left as f32 * TICK_SECONDS,
            share: self.warning_share().unwrap_or(1.0),
            color: attack.color,
        };
        let aim = underway.aim;
        match attack.kind {
            AttackKind::Bite { cone, .. } => vec![warning(Danger::Bite { cone }, aim, length)],
            AttackKind::Charge { speed, .. } => {
                let radius = *self.body_radius;
                let run = obstacles.free_run(from, aim, length, radius);
                vec![warning(Danger::Charge { radius, speed }, aim, run)]
            }
            AttackKind::Shot { radius, speed, .. } => {
                let lane = |heading: Vec2| {
                    let flight = obstacles.free_run(from, heading, length, 0.0);
                    warning(Danger::Shot { radius, speed }, heading, flight)
                };
                attack.kind.headings(aim).into_iter().map(lane).collect()
            }
        }
    }

    /// How much of a listed attack's warning has passed, from 0 to 1, while it gives one.
    pub fn warning_share(&self) -> Option<f32> {
        let underway = self.state.attack.underway?;
        let Stage::Warning { ticks_left } = underway.stage else {
            return None;
        };
        let whole = ticks(self.attacks.get(underway.row)?.warning).max(1);
        Some((1.0 - ticks_left as f32 / whole as f32).max(0.0))
    }
}
