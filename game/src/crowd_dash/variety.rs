//! What makes one person, tower or window unlike the next. None of it touches the rules.

use crate::{prelude::*, render::Tint, run::plane::lerp};

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "5f7a2cb9-9d18-407d-9bc2-5b3c32264ef1")]
#[visit(optional)]
pub struct Swatch {
    /// One of the colours to pick from.
    pub color: Color,
}

/// Draws that depend only on a number. It is a mere hash, so thousands of windows can each have one.
pub struct Lot(u32);

impl Lot {
    pub fn new(number: u32) -> Self {
        Self(number)
    }

    pub fn number(&mut self) -> u32 {
        let stir = |bits: u32| (bits ^ (bits >> 15)).wrapping_mul(0x85eb_ca6b);
        self.0 = stir(stir(stir(self.0.wrapping_add(0x9e37_79b9))));
        self.0
    }

    /// From 0 up to, but never, 1.
    pub fn unit(&mut self) -> f32 {
        (self.number() >> 8) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        lerp(low, high, self.unit())
    }

    pub fn one_of<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get((self.unit() * items.len() as f32) as usize)
    }

    /// White, if there is none to pick from.
    pub fn color(&mut self, swatches: &[Swatch]) -> Color {
        self.one_of(swatches).map_or(Color::WHITE, |swatch| swatch.color)
    }
}

pub fn dye(graph: &mut Graph, node: Handle<Node>, color: Color) {
    if let Some(tint) = graph.script_mut::<Tint>(node) {
        *tint.coat = color;
    }
}
