//! The night air: fog that turns colour with speed, and the flash of a heart.

use crate::kit::prelude::*;

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Sky {
    /// The fog and background at top speed. At the starting speed they are the Atmosphere's own.
    pub top_speed_fog: Tunable<Color>,
    /// How much a heart adds to the ambient light, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub flash: Tunable<f32>,
    /// How long it does so, in seconds.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
    pub flash_seconds: Tunable<f32>,
    /// The node with the Atmosphere script.
    pub atmosphere: Link<Atmosphere>,
    /// The background and the ambient light as the scene has them.
    #[visit(skip)]
    #[reflect(hidden)]
    usual: Option<(Color, Color)>,
    #[visit(skip)]
    #[reflect(hidden)]
    flash_left: f32,
}

impl Sky {
    pub fn start_flash(&mut self) {
        self.flash_left = *self.flash_seconds;
    }

    /// `haste` runs from 0 at the starting speed to 1 at the top.
    pub fn frame(&mut self, graph: &mut Graph, haste: f32, dt: f32) {
        let Some(atmosphere) = self.atmosphere.get_mut(graph) else {
            return;
        };
        let (fog, ambient) = *self
            .usual
            .get_or_insert((*atmosphere.background, *atmosphere.ambient));
        let lift = if self.flash_left > 0.0 {
            (*self.flash * 255.0).round() as u8
        } else {
            0
        };
        self.flash_left -= dt;
        *atmosphere.background = fog.lerp(*self.top_speed_fog, haste);
        let [red, green, blue] =
            [ambient.r, ambient.g, ambient.b].map(|part| part.saturating_add(lift));
        *atmosphere.ambient = Color::opaque(red, green, blue);
    }
}
