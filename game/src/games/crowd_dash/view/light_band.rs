//! The soft light that neon throws on walls and wet ground.

use crate::kit::prelude::*;

/// A band of light that lies flat at its node. The node's scale is half its width and length.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "bbeb40b8-ea22-4aa9-b566-62b675d0c9c2")]
#[visit(optional)]
pub struct LightBand {
    /// Multiplies the colour of the Tint above it; alpha is its strength.
    pub color: Tunable<Color>,
    /// Fades towards its ends too, as a pool of light does, rather than only towards its sides.
    pub round: Tunable<bool>,
}

impl ScriptTrait for LightBand {}

impl Drawable for LightBand {
    fn draw(&self, at: &Placement, batch: &mut Batch) {
        let ink = Ink::light(
            self.color
                .as_frgba()
                .component_mul(&at.coat.as_frgba())
                .into(),
            1.0,
        );
        let (middle, across, along) = (
            at.point(Vec3::zeros()),
            at.vector(Vec3::x()),
            at.vector(Vec3::z()),
        );
        if *self.round {
            batch.disc(middle, across, along, ink);
        } else {
            batch.strip((middle - along, across, ink), (middle + along, across, ink));
        }
    }
}
