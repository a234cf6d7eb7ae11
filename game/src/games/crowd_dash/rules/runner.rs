//! The runner, who goes up the street unasked and swerves when told to.

use crate::sim::prelude::*;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b4b77dd3-ad24-4477-82bd-1772039be74d")]
#[visit(optional)]
pub struct Runner {
    /// Sideways speed at full tilt, in units a second.
    #[reflect(min_value = 0.1, max_value = 200.0, step = 0.5)]
    pub swerve_speed: Tunable<f32>,
    /// The body's size across the street, in units.
    #[reflect(min_value = 0.01, max_value = 3.0, step = 0.05)]
    pub width: Tunable<f32>,
    /// The body's size along the street, in units.
    #[reflect(min_value = 0.01, max_value = 3.0, step = 0.05)]
    pub depth: Tunable<f32>,
    /// The node with the Gait script.
    pub figure: Tunable<Handle<Node>>,
    /// How far to the right of the street's middle it is.
    #[visit(skip)]
    #[reflect(hidden)]
    pub x: f32,
}

impl Runner {
    /// One tick's sideways motion, which stops `limit` from the middle of the street.
    pub fn sidestep(&self, steering: f32, limit: f32) -> f32 {
        (self.x + steering * *self.swerve_speed * TICK_SECONDS).clamp(-limit, limit) - self.x
    }
}

impl ScriptTrait for Runner {}
