//! Takes an enemy through its listed attacks, one at a time.
//!
//! Of the attacks that suit its HP and its distance from the player, it takes each in turn. It stands
//! and gives its warning, strikes, and then stands again until it has recovered.

use arcade::rules::*;

use super::Enemy;
use crate::rat_rumble::rules::{
    attacks::{Attack, AttackKind, MOST_ATTACKS, Prey},
    body::Body,
    obstacles::Obstacles,
};

/// What changes in play. Times are in ticks.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct AttackState {
    pub(super) underway: Option<Underway>,
    /// For each row, how long until it can be used again.
    cooldowns: [u32; MOST_ATTACKS],
    /// The row whose turn is next.
    next_row: usize,
}

/// The attack that an enemy is making.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Underway {
    pub row: usize,
    /// The way that it goes.
    pub aim: Vec2,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Stage {
    Warning { ticks_left: u32 },
    Charging { distance_left: f32, hit: SeatSet },
    Shooting { volleys_left: u32, ticks_left: u32 },
    Recovering { ticks_left: u32 },
}

/// What an attack has done in one tick.
#[derive(Clone, Copy, Default)]
pub struct Strike {
    pub row: usize,
    /// Whether its warning has just ended.
    pub has_begun: bool,
    /// The players whom it has hit.
    pub hit: SeatSet,
    /// Whether a charge has run into something.
    pub has_crashed: bool,
    /// The way that a volley is thrown, if one is.
    pub volley: Option<Vec2>,
}

impl AttackState {
    /// Whether the enemy is anywhere between the start of a warning and the end of its recovery.
    pub fn is_busy(&self) -> bool {
        self.underway.is_some()
    }

    pub fn is_charging(&self) -> bool {
        let stage = self.underway.map(|underway| underway.stage);
        matches!(stage, Some(Stage::Charging { .. }))
    }

    /// How long the enemy will still stand and recover, if that is what it is doing.
    pub fn recovery_left(&self) -> Option<u32> {
        match self.underway?.stage {
            Stage::Recovering { ticks_left } => Some(ticks_left),
            _ => None,
        }
    }

    /// Whether it could be an attack's. One from a snapshot may be anything.
    pub fn is_sound(&self) -> bool {
        let Some(underway) = self.underway else {
            return true;
        };
        let distance = match underway.stage {
            Stage::Charging { distance_left, .. } => distance_left,
            _ => 0.0,
        };
        soundness::directions(&[underway.aim]) && soundness::sizes(&[distance], soundness::FURTHEST)
    }

    pub fn break_off(&mut self) {
        self.underway = None;
    }
}

impl Enemy {
    /// Moves its listed attacks on by one tick. They aim at the nearest of the `players`, and hit any
    /// who is in the way. `pace` multiplies the speed of a charge.
    pub fn make_attack(
        &mut self,
        players: &[Prey],
        pace: f32,
        obstacles: &Obstacles,
    ) -> Option<Strike> {
        let prey = Prey::nearest(players.iter().copied(), self.state.body.position)?;
        for cooldown in &mut self.state.attack.cooldowns {
            *cooldown = cooldown.saturating_sub(1);
        }
        let underway = self.state.attack.underway.take();
        let underway = underway.or_else(|| self.choose_attack(prey, obstacles))?;
        let attack = self.attacks.get(underway.row)?;

        let mut step = Step {
            attack,
            body: &mut self.state.body,
            radius: *self.body_radius,
            turn_rate: *self.turn_rate,
            pace,
            prey,
            players,
            obstacles,
            aim: underway.aim,
            strike: Strike {
                row: underway.row,
                ..Strike::default()
            },
        };
        let next_stage = step.play(underway.stage);
        let Step { aim, strike, .. } = step;

        let state = &mut self.state.attack;
        state.next_row = strike.row + 1;
        state.underway = next_stage.map(|stage| Underway {
            row: strike.row,
            aim,
            stage,
        });
        if strike.has_begun
            && let Some(cooldown) = state.cooldowns.get_mut(strike.row)
        {
            *cooldown = ticks(attack.cooldown * *self.times.bite_interval);
        }
        Some(strike)
    }

    fn choose_attack(&self, prey: Prey, obstacles: &Obstacles) -> Option<Underway> {
        let body = &self.state.body;
        let state = &self.state.attack;
        let offset = prey.position - body.position;
        let suits = |row: &usize| {
            let attack = &self.attacks[*row];
            state.cooldowns.get(*row) == Some(&0)
                && (attack.nearest..=attack.kind.range()).contains(&offset.norm())
                && self.health() > attack.hp_above
                && self.health() <= attack.hp_up_to
        };

        let count = self.attacks.len();
        let first = state.next_row.min(count);
        let row = (first..count).chain(0..first).find(suits)?;
        if obstacles.blocks(body.position, prey.position, 0.0) {
            return None;
        }
        Some(Underway {
            row,
            aim: geometry::unit(offset).unwrap_or(body.facing),
            stage: Stage::Warning {
                ticks_left: ticks(self.attacks[row].warning),
            },
        })
    }
}

/// One tick of one attack. Each stage gives the stage that the next tick has.
struct Step<'a> {
    attack: &'a Attack,
    body: &'a mut Body,
    radius: f32,
    turn_rate: f32,
    pace: f32,
    /// The one of the `players` that it aims at.
    prey: Prey,
    players: &'a [Prey],
    obstacles: &'a Obstacles,
    aim: Vec2,
    strike: Strike,
}

impl Step<'_> {
    fn play(&mut self, stage: Stage) -> Option<Stage> {
        self.body.velocity = Vec2::zeros();
        match stage {
            Stage::Warning { ticks_left: 0 } => Some(self.begin()),
            Stage::Warning { ticks_left } => Some(self.warn(ticks_left)),
            Stage::Charging { distance_left, hit } => Some(self.charge(distance_left, hit)),
            Stage::Shooting {
                volleys_left,
                ticks_left,
            } => Some(self.shoot(volleys_left, ticks_left)),
            Stage::Recovering { ticks_left: 0 | 1 } => None,
            Stage::Recovering { ticks_left } => Some(Stage::Recovering {
                ticks_left: ticks_left - 1,
            }),
        }
    }

    fn warn(&mut self, ticks_left: u32) -> Stage {
        let turn = self.turn_rate * TICK_SECONDS;
        let is_aiming = ticks_left > ticks(self.attack.warning * (1.0 - self.attack.aiming));
        if is_aiming && let Some(toward) = geometry::unit(self.prey.position - self.body.position) {
            self.aim = geometry::turned(self.aim, toward, turn);
        }
        self.body.facing = geometry::turned(self.body.facing, self.aim, turn);
        Stage::Warning {
            ticks_left: ticks_left - 1,
        }
    }

    fn begin(&mut self) -> Stage {
        self.strike.has_begun = true;
        self.body.facing = self.aim;
        match self.attack.kind {
            AttackKind::Bite { range, cone } => self.bite(range, cone),
            AttackKind::Charge { range, .. } => self.charge(range, SeatSet::default()),
            AttackKind::Shot { volleys, .. } => self.shoot(volleys, 0),
        }
    }

    fn bite(&mut self, range: f32, cone: f32) -> Stage {
        for prey in self.players {
            let offset = prey.position - self.body.position;
            let is_in_cone = offset.norm() <= range && geometry::in_cone(self.aim, offset, cone);
            if is_in_cone && self.sees(prey) {
                self.strike.hit.insert(prey.seat);
            }
        }
        self.recover(0.0)
    }

    /// It hits each player once, and has already `hit` these.
    fn charge(&mut self, distance_left: f32, mut hit: SeatSet) -> Stage {
        let AttackKind::Charge { speed, daze, .. } = self.attack.kind else {
            return self.recover(0.0);
        };
        let from = self.body.position;
        let wanted = (speed * self.pace * TICK_SECONDS).min(distance_left);
        let run = self.obstacles.free_run(from, self.aim, wanted, self.radius);
        self.body.position += self.aim * run;
        self.body.velocity = self.aim * speed * self.pace;

        for prey in self.players {
            let pass = geometry::closest_pass(prey.position - from, self.aim * run);
            let is_in_the_way = pass <= self.radius + prey.radius && !prey.is_dashing;
            if !hit.has(prey.seat) && is_in_the_way && self.sees(prey) {
                hit.insert(prey.seat);
                self.strike.hit.insert(prey.seat);
            }
        }

        if run < wanted {
            self.strike.has_crashed = true;
            return self.recover(daze);
        }
        if run >= distance_left {
            return self.recover(0.0);
        }
        Stage::Charging {
            distance_left: distance_left - run,
            hit,
        }
    }

    fn shoot(&mut self, volleys_left: u32, ticks_left: u32) -> Stage {
        let AttackKind::Shot { gap, turn, .. } = self.attack.kind else {
            return self.recover(0.0);
        };
        if ticks_left > 1 {
            return Stage::Shooting {
                volleys_left,
                ticks_left: ticks_left - 1,
            };
        }
        self.strike.volley = Some(self.aim);
        self.body.facing = self.aim;
        if volleys_left <= 1 {
            return self.recover(0.0);
        }
        self.aim = geometry::rotated(self.aim, turn.to_radians());
        Stage::Shooting {
            volleys_left: volleys_left - 1,
            ticks_left: ticks(gap),
        }
    }

    fn recover(&self, extra_seconds: f32) -> Stage {
        Stage::Recovering {
            ticks_left: ticks(self.attack.recovery + extra_seconds),
        }
    }

    fn sees(&self, prey: &Prey) -> bool {
        let here = self.body.position;
        !self.obstacles.blocks(here, prey.position, 0.0)
    }
}
