//! The `Sparks` script: bursts of glowing particles, at a place and in a colour that the game gives.
//!
//! The designer tunes how the particles look and move, and a view starts each burst. They are drawn as
//! soft balls in the batch's blended layer, so any number of bursts cost no draw call of their own.

use fyrox::core::color::Hsv;

use super::{Batch, Drawable, Ink, Placement, faded};
use crate::{prelude::*, sim::Random};

/// With this many particles alive, an effect makes no more.
const MOST_ALIVE: usize = 2000;
/// The slowest particle's share of the greatest speed.
const SLOWEST_SHARE: f32 = 0.4;
/// Confetti has any hue, at this saturation and brightness, in percent.
const CONFETTI_SATURATION: f32 = 80.0;
const CONFETTI_BRIGHTNESS: f32 = 100.0;
/// The share of a particle's radius over which it fades out.
const SOFTNESS: f32 = 0.8;

/// A particle effect. To use one, give a view script a `Link<Sparks>` field, and call [`Sparks::burst`].
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "fb074ea1-8eb2-4af6-8ec4-d0c551542296")]
#[visit(optional)]
pub struct Sparks {
    /// Particles in one burst.
    #[reflect(max_value = 1000.0)]
    pub count: Tunable<u32>,
    /// How long each lasts, in seconds.
    #[reflect(min_value = 0.01, max_value = 60.0, step = 0.05)]
    pub lifetime: Tunable<f32>,
    /// Their colour, unless the game gives one.
    pub color: Tunable<Color>,
    /// Share of them that take a random bright colour instead, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub confetti: Tunable<f32>,
    /// Radius of one, in units.
    #[reflect(min_value = 0.0, step = 0.01)]
    pub size: Tunable<f32>,
    /// Size and strength over a particle's life, both axes from 0 to 1.
    pub fade: Tunable<Curve>,
    /// How far from the source they may start, along each axis, in units.
    pub scatter: Tunable<Vec3>,
    /// Greatest speed in a random direction, in units a second.
    #[reflect(min_value = 0.0, step = 0.1)]
    pub speed: Tunable<f32>,
    /// Velocity that all of them start with, in units a second.
    pub drift: Tunable<Vec3>,
    /// Downward pull, in units a second squared.
    pub gravity: Tunable<f32>,
    /// The particles that are showing, from the oldest on.
    #[visit(skip)]
    #[reflect(hidden)]
    pub alive: Vec<Spark>,
    #[visit(skip)]
    #[reflect(hidden)]
    random: Random,
}

/// One particle.
#[derive(Debug, Clone)]
pub struct Spark {
    /// Relative to the effect's node.
    pub position: Vec3,
    /// In units a second.
    pub velocity: Vec3,
    pub color: Color,
    /// In seconds.
    pub age: f32,
}

impl Sparks {
    /// Starts as many particles as the designer has set. `source` is relative to the effect's node.
    /// With no `color`, they have the designer's.
    pub fn burst(&mut self, source: Vec3, color: Option<Color>) {
        self.emit(*self.count, source, color);
    }

    /// Like [`Self::burst`], with a count of the caller's own, as for a steady stream.
    pub fn emit(&mut self, count: u32, source: Vec3, color: Option<Color>) {
        let room = MOST_ALIVE.saturating_sub(self.alive.len());
        let color = color.unwrap_or(*self.color);
        for _ in 0..room.min(count as usize) {
            let spark = self.new_spark(source, color);
            self.alive.push(spark);
        }
    }

    fn new_spark(&mut self, source: Vec3, usual_color: Color) -> Spark {
        let offset = self.random_in_cube().component_mul(&self.scatter);
        let direction = self
            .random_in_cube()
            .try_normalize(1e-5)
            .unwrap_or_default();
        let color = if self.random.chance(*self.confetti) {
            let hue = self.random.between(0.0, 360.0);
            Hsv::new(hue, CONFETTI_SATURATION, CONFETTI_BRIGHTNESS).into()
        } else {
            usual_color
        };
        let share_of_speed = self.random.between(SLOWEST_SHARE, 1.0);

        Spark {
            position: source + offset,
            velocity: *self.drift + direction * *self.speed * share_of_speed,
            color,
            age: 0.0,
        }
    }

    /// A point whose x, y and z are each from −1 to 1.
    fn random_in_cube(&mut self) -> Vec3 {
        Vec3::from_fn(|_, _| self.random.between(-1.0, 1.0))
    }
}

impl ScriptTrait for Sparks {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let dt = context.dt;
        for spark in &mut self.alive {
            spark.age += dt;
            spark.velocity.y -= *self.gravity * dt;
            spark.position += spark.velocity * dt;
        }
        self.alive.retain(|spark| spark.age < *self.lifetime);
        Ok(())
    }
}

impl Drawable for Sparks {
    fn draw(&self, at: &Placement, batch: &mut Batch) {
        for spark in &self.alive {
            let strength = self.fade.value_at(spark.age / *self.lifetime);
            // It is the particle's area that follows the curve.
            let radius = *self.size * strength.max(0.0).sqrt();
            let ink = Ink::light(faded(spark.color, strength), SOFTNESS);
            batch.ball(at.point(spark.position), radius, ink);
        }
    }
}
