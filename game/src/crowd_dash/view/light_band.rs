//! The soft light that neon throws on walls and wet ground.
//!
//! It is no real light, but a glowing patch that is added to the picture, so a street can have many.

use arcade::view::*;

/// A band of light that lies flat at its node. The node's scale is half its width and length.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "bbeb40b8-ea22-4aa9-b566-62b675d0c9c2")]
#[visit(optional)]
pub struct LightBand {
    /// Multiplies the colour of the Tint above it; alpha is its strength.
    pub color: Tunable<Color>,
    /// Fades towards its ends too, as a pool of light does, rather than only towards its sides.
    pub round: Tunable<bool>,
}

impl Default for LightBand {
    fn default() -> Self {
        Self {
            color: Color::from_rgba(0xff, 0xff, 0xff, 0x58).into(),
            round: false.into(),
        }
    }
}

impl Drawable for LightBand {
    fn draw(&self, at: &Placement, batch: &mut Batch) {
        let color = self.color.as_frgba().component_mul(&at.coat.as_frgba());
        let ink = Ink::light(color.into(), 1.0);

        let middle = at.point(Vec3::zeros());
        let across = at.vector(Vec3::x());
        let along = at.vector(Vec3::z());
        if *self.round {
            batch.disc(middle, across, along, ink);
        } else {
            batch.strip(
                StripEnd::new(middle - along, across, ink),
                StripEnd::new(middle + along, across, ink),
            );
        }
    }
}

impl ScriptTrait for LightBand {}
