//! The player, who walks and picks up what it touches.

use crate::sim::prelude::*;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "a7d14c83-36f0-4b92-8e5d-c9b3072f6a41")]
#[visit(optional)]
pub struct Player {
    /// Walking speed, in units a second.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub speed: Tunable<f32>,
    /// It takes a coin from this far, in units.
    #[reflect(min_value = 0.1, max_value = 10.0, step = 0.1)]
    pub reach: Tunable<f32>,
    /// Where it was a tick ago, and where it is.
    #[visit(skip)]
    #[reflect(hidden)]
    pub path: [Vec2; 2],
}

impl Player {
    pub fn position(&self) -> Vec2 {
        self.path[1]
    }

    pub fn walk(&mut self, direction: Vec2, field_radius: f32) {
        let to = self.position() + direction * *self.speed * TICK_SECONDS;
        self.path = [self.position(), to.cap_magnitude(field_radius)];
    }

    pub fn touches(&self, coin: Vec2) -> bool {
        (coin - self.position()).norm() <= *self.reach
    }
}

impl ScriptTrait for Player {}
