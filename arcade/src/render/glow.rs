//! A soft disc that lies flat at its node: a shadow or a pool of light.

use super::{Batch, Drawable, Ink, Placement};
use crate::prelude::*;

/// A soft disc in the plane of its node's x and z. Dark, it is a shadow, and bright, a pool of light.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6c16ece5-d4ed-401c-9495-74f71fa90303")]
#[visit(optional)]
pub struct Glow {
    /// Colour at the centre; alpha is its strength. The node's scale is the disc's radius.
    pub color: Tunable<Color>,
    /// Share of the radius over which it fades out, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub softness: Tunable<f32>,
    /// Adds light, rather than covering what is behind it.
    pub additive: Tunable<bool>,
}

impl ScriptTrait for Glow {}

impl Drawable for Glow {
    fn draw(&self, at: &Placement, batch: &mut Batch) {
        let ink = Ink {
            color: *self.color,
            softness: *self.softness,
            additive: *self.additive,
        };
        let centre = at.point(Vec3::zeros());
        batch.disc(centre, at.vector(Vec3::x()), at.vector(Vec3::z()), ink);
    }
}
