//! An enemy rat: it steers at the player, rears back, and snaps.

use super::{bite::Bite, body::Body, waves::Wave};
use crate::sim::prelude::*;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "51069ce4-1616-4cb1-8ff1-cac24a0dcd3a")]
#[visit(optional)]
pub struct EnemyRat {
    /// How quickly it gets up to speed or changes course, in units a second squared.
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 1.0)]
    pub acceleration: Tunable<f32>,
    /// How quickly it stops, in units a second squared.
    #[reflect(min_value = 0.1, max_value = 100000.0, step = 1.0)]
    pub braking: Tunable<f32>,
    /// How quickly it turns to face the player, in radians a second.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
    pub turn_rate: Tunable<f32>,
    /// It halts this far from the player, centre to centre, in units.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.05)]
    pub halt_distance: Tunable<f32>,
    /// From its centre to the edge that the player's bite must reach, in units.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
    pub body_radius: Tunable<f32>,
    /// How far it keeps from other enemies, centre to centre, in units.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub gap: Tunable<f32>,
    /// How far it keeps from the player, centre to centre, in units.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub player_gap: Tunable<f32>,
    /// The attack. Its damage and interval are in the Waves node.
    pub bite: EnemyBite,
    /// What sets this kind of enemy apart from the Waves node's numbers.
    pub times: Multipliers,
    /// Whether it keeps its model's own colours, rather than take the wave's.
    pub keeps_colors: Tunable<bool>,
    /// The rat model that shows it.
    pub model: Tunable<Handle<Node>>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub state: EnemyState,
}

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct EnemyBite {
    /// How near the player must be, centre to centre, in units.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.05)]
    pub range: Tunable<f32>,
    /// Full width of the cone that the player must be in, in degrees.
    #[reflect(min_value = 0.0, max_value = 360.0, step = 1.0)]
    pub cone: Tunable<f32>,
    /// How long it rears back before the snap, in seconds. 0 makes the bite instant.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.01)]
    pub rear_back: Tunable<f32>,
    /// How far a bite pushes the player, in units.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.05)]
    pub push: Tunable<f32>,
}

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Multipliers {
    /// Multiplies the wave's HP.
    #[reflect(min_value = 0.01, max_value = 1000.0, step = 0.1)]
    pub hp: Tunable<f32>,
    /// Multiplies the wave's speed.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub speed: Tunable<f32>,
    /// Multiplies the wave's damage.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub damage: Tunable<f32>,
    /// Multiplies the wave's time between bites.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
    pub bite_interval: Tunable<f32>,
    /// Multiplies how far the player's bite pushes it.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub knockback: Tunable<f32>,
    /// Multiplies the points for a kill.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
    pub score: Tunable<f32>,
}

impl Default for Multipliers {
    fn default() -> Self {
        let [hp, speed, damage, bite_interval, knockback, score] = [1.0; 6].map(Tunable::from);
        Self {
            hp,
            speed,
            damage,
            bite_interval,
            knockback,
            score,
        }
    }
}

pub fn multiplied(whole: u32, by: f32) -> u32 {
    libm::round(f64::from(whole) * f64::from(by)) as u32
}

/// What changes in play. Times are in ticks.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct EnemyState {
    pub id: u32,
    pub body: Body,
    pub hp: u32,
    pub stunned_for: u32,
    pub snaps_in: Option<u32>,
    pub cooldown: u32,
}

impl EnemyRat {
    pub fn spawn(&mut self, id: u32, position: Vec2, player: Vec2, hp: u32, arena_radius: f32) {
        let position = position.cap_magnitude(arena_radius - *self.body_radius);
        let body = Body::new(
            position,
            geometry::unit(player - position).unwrap_or(Vec2::y()),
        );
        self.state = EnemyState {
            id,
            body,
            hp: multiplied(hp, *self.times.hp).max(1),
            ..EnemyState::default()
        };
    }

    /// `waypoint` is the player's place, unless an obstacle is in the way.
    pub fn steer(&mut self, player: Vec2, waypoint: Vec2, wave: &Wave) {
        let body = &mut self.state.body;
        if self.state.stunned_for > 0 {
            return;
        }
        let offset = player - body.position;
        let toward = geometry::unit(waypoint - body.position).unwrap_or(body.facing);
        body.facing = geometry::turned(body.facing, toward, *self.turn_rate * TICK_SECONDS);
        let stopping_distance = body.velocity.norm_squared() / (2.0 * *self.braking);
        let must_stop =
            offset.norm() - stopping_distance <= *self.halt_distance && waypoint == player;
        let (wanted, rate) = if must_stop {
            (Vec2::zeros(), *self.braking)
        } else {
            (
                toward * (wave.speed * *self.times.speed),
                *self.acceleration,
            )
        };
        body.velocity = geometry::approach(body.velocity, wanted, rate * TICK_SECONDS);
        body.position += body.velocity * TICK_SECONDS;
    }

    /// Moves its bite on by one tick. On the snap, says whether the player is still in range.
    pub fn attack(&mut self, player: Vec2, is_in_sight: bool, wave: &Wave) -> Option<bool> {
        let state = &mut self.state;
        if state.stunned_for > 0 {
            state.stunned_for -= 1;
            return None;
        }
        let offset = player - state.body.position;
        let is_in_range = offset.norm() <= *self.bite.range && is_in_sight;
        state.cooldown = state.cooldown.saturating_sub(1);
        if let Some(left) = &mut state.snaps_in {
            *left -= 1;
        } else if state.cooldown == 0
            && is_in_range
            && geometry::in_cone(state.body.facing, offset, *self.bite.cone)
        {
            (state.snaps_in, state.cooldown) = (
                Some(ticks(*self.bite.rear_back)),
                ticks(wave.bite_interval * *self.times.bite_interval),
            );
        }
        state
            .snaps_in
            .take_if(|left| *left == 0)
            .map(|_| is_in_range)
    }

    pub fn take_bite(&mut self, bite: &Bite, biter: &Body) {
        let state = &mut self.state;
        state.hp = state.hp.saturating_sub(*bite.damage);
        state.stunned_for = ticks(*bite.stun);
        state.body.velocity = Vec2::zeros();
        state.body.position += geometry::unit(state.body.position - biter.position)
            .unwrap_or(biter.facing)
            * (*bite.push * *self.times.knockback);
    }

    /// How far it has reared back, from 0 to 1.
    pub fn rearing(&self) -> f32 {
        self.state.snaps_in.map_or(0.0, |left| {
            1.0 - left as f32 / ticks(*self.bite.rear_back).max(1) as f32
        })
    }
}

impl ScriptTrait for EnemyRat {}
