//! Where an enemy's attack is about to fall. The view draws this on the floor, and the bots keep out of it.

use arcade::rules::*;

use super::{Enemy, attacking::Stage};
use crate::rat_rumble::rules::{
    attacks::{AttackKind, Danger, Warning},
    obstacles::Obstacles,
};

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
