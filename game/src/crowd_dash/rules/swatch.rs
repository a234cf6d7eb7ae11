//! The colours that make one person, tower or window unlike the next.
//!
//! No rule reads a colour. The type is here because the Person script has lists of it.

use arcade::rules::*;

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "5f7a2cb9-9d18-407d-9bc2-5b3c32264ef1")]
#[visit(optional)]
pub struct Swatch {
    /// One of the colours to pick from.
    pub color: Color,
}

/// One of the colours at random, or white if there is none to pick from.
pub fn pick(swatches: &[Swatch], random: &mut SplitMix) -> Color {
    random
        .one_of(swatches)
        .map_or(Color::WHITE, |swatch| swatch.color)
}

/// A list with these colours to pick from.
pub fn swatches(colors: &[Color]) -> Vec<Swatch> {
    colors.iter().map(|&color| Swatch { color }).collect()
}
