//! Rings that spread over the floor.

use std::f32::consts::TAU;

use crate::kit::prelude::*;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7d42e9a6-b158-4c3f-8e07-6a9c1f5d2b84")]
#[visit(optional)]
pub struct Shockwave {
    /// How long a ring lasts, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub seconds: Tunable<f32>,
    /// How far it spreads, in units.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
    pub radius: Tunable<f32>,
    /// Its width as it starts, in units.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub width: Tunable<f32>,
    /// Multiplies the colour that the game gives it; alpha is its strength.
    pub color: Tunable<Color>,
    /// Each with its colour and its age.
    #[visit(skip)]
    #[reflect(hidden)]
    pub rings: Vec<(Vec2, Color, f32)>,
}

impl Shockwave {
    pub fn start(&mut self, at: Vec2, color: Color) {
        self.rings.push((
            at,
            color
                .as_frgba()
                .component_mul(&self.color.as_frgba())
                .into(),
            0.0,
        ));
    }
}

impl ScriptTrait for Shockwave {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        self.rings.retain_mut(|(_, _, age)| {
            *age += context.dt;
            *age < *self.seconds
        });
        Ok(())
    }
}

impl Drawable for Shockwave {
    fn draw(&self, at: &Placement, batch: &mut Batch) {
        for (centre, color, age) in &self.rings {
            let left = 1.0 - age / self.seconds.max(f32::EPSILON);
            let (radius, ink) = (
                *self.radius * (1.0 - left.powi(3)),
                Ink::light(faded(*color, left), 1.0),
            );
            batch.arc(
                at.point(to_world(*centre, 0.0)),
                radius,
                *self.width * (1.0 + left) / 4.0,
                0.0..TAU,
                |_| ink,
            );
        }
    }
}
