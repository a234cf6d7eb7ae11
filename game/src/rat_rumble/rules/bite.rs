//! The player's bite: a cone in front that hurts every enemy inside it.

use arcade::rules::*;

use super::{body::Body, obstacles::Obstacles};

/// A bite lands this far outside a target, in units, so that a solid one is not in its own way.
const SKIN: f32 = 0.03;

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Bite {
    /// HP taken from every enemy in the cone.
    #[reflect(max_value = 1000000000.0)]
    pub damage: Tunable<u32>,
    /// Time from one bite to the next, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.01)]
    pub cooldown: Tunable<f32>,
    /// How far the bite reaches, to the edge of an enemy's body, in units.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.05)]
    pub reach: Tunable<f32>,
    /// Full width of the cone, in degrees.
    #[reflect(min_value = 0.0, max_value = 360.0, step = 1.0)]
    pub cone: Tunable<f32>,
    /// How long a bitten enemy is frozen, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.01)]
    pub stun: Tunable<f32>,
    /// How far a bitten enemy is pushed back, in units.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.05)]
    pub push: Tunable<f32>,
}

impl Default for Bite {
    fn default() -> Self {
        Self {
            damage: 16.into(),
            cooldown: 0.28.into(),
            reach: 1.15.into(),
            cone: 95.0.into(),
            stun: 0.14.into(),
            push: 0.3.into(),
        }
    }
}

impl Bite {
    /// Whether a bite from `biter` reaches a round body at `target`.
    pub fn catches(&self, biter: &Body, target: Vec2, target_radius: f32) -> bool {
        let offset = target - biter.position;
        offset.norm() <= *self.reach + target_radius
            && geometry::in_cone(biter.facing, offset, *self.cone)
    }

    /// Where a bite from `biter` lands on a shape such as a switch or a crate, if it does.
    pub fn lands_on(
        &self,
        biter: &Body,
        target: &Footprint,
        obstacles: &Obstacles,
    ) -> Option<Vec2> {
        let mouth = biter.position;
        let (distance, way_out) = target.clearance(mouth);
        let nearest = mouth - way_out * (distance - SKIN).max(0.0);

        let is_ahead = geometry::in_cone(biter.facing, nearest - mouth, *self.cone)
            || target.blocks(mouth, mouth + biter.facing * *self.reach, 0.0);
        if distance > *self.reach || !is_ahead || obstacles.blocks(mouth, nearest, 0.0) {
            return None;
        }
        Some(nearest)
    }
}
