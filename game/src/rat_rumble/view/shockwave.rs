//! Rings that spread over the floor.
//!
//! The view starts one at a place and in a colour. It grows fast and then slowly, and thins and fades as
//! it goes. One script can show any number at once.

use std::f32::consts::TAU;

use arcade::view::*;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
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
    #[visit(skip)]
    #[reflect(hidden)]
    pub rings: Vec<Ring>,
}

impl Default for Shockwave {
    fn default() -> Self {
        Self {
            seconds: 0.5.into(),
            radius: 1.9.into(),
            width: 0.3.into(),
            color: Color::from_rgba(0xff, 0xff, 0xff, 0xe6).into(),
            rings: Vec::new(),
        }
    }
}

/// A ring that is spreading.
#[derive(Debug, Clone)]
pub struct Ring {
    pub centre: Vec2,
    pub color: Color,
    /// The seconds since it started.
    age: f32,
}

impl Shockwave {
    pub fn start(&mut self, centre: Vec2, color: Color) {
        let tinted = color.as_frgba().component_mul(&self.color.as_frgba());
        self.rings.push(Ring {
            centre,
            color: tinted.into(),
            age: 0.0,
        });
    }
}

impl ScriptTrait for Shockwave {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        for ring in &mut self.rings {
            ring.age += context.dt;
        }
        self.rings.retain(|ring| ring.age < *self.seconds);
        Ok(())
    }
}

impl Drawable for Shockwave {
    fn draw(&self, at: &Placement, batch: &mut Batch) {
        for ring in &self.rings {
            let life_left = 1.0 - ring.age / self.seconds.max(f32::EPSILON);
            let centre = at.point(to_world(ring.centre, 0.0));
            let radius = *self.radius * (1.0 - life_left.powi(3));
            let half_width = *self.width * (1.0 + life_left) / 4.0;
            let ink = Ink::light(faded(ring.color, life_left), 1.0);
            batch.arc(centre, radius, half_width, 0.0..TAU, |_| ink);
        }
    }
}
