//! A particle effect. The engine's own costs a draw call and a cache entry for each depth.

use super::{Batch, Drawable, Ink, Placement, faded};
use crate::{prelude::*, sim::Random};

const MOST_ALIVE: usize = 2000;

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
    #[visit(skip)]
    #[reflect(hidden)]
    pub alive: Vec<Spark>,
    #[visit(skip)]
    #[reflect(hidden)]
    random: Random,
}

#[derive(Debug, Clone)]
pub struct Spark {
    /// Relative to the effect's node.
    pub position: Vec3,
    pub velocity: Vec3,
    pub color: Color,
    pub age: f32,
}

impl Sparks {
    pub fn burst(&mut self, source: Vec3, color: Option<Color>) {
        self.emit(*self.count, source, color);
    }

    pub fn emit(&mut self, count: u32, source: Vec3, color: Option<Color>) {
        let room = MOST_ALIVE.saturating_sub(self.alive.len());
        for _ in 0..room.min(count as usize) {
            let mut in_cube = || Vec3::from_fn(|_, _| self.random.between(-1.0, 1.0));
            let (offset, way) = (in_cube(), in_cube().try_normalize(1e-5).unwrap_or_default());
            let color = if self.random.chance(*self.confetti) {
                fyrox::core::color::Hsv::new(self.random.between(0.0, 360.0), 80.0, 100.0).into()
            } else {
                color.unwrap_or(*self.color)
            };
            self.alive.push(Spark {
                position: source + offset.component_mul(&self.scatter),
                velocity: *self.drift + way * *self.speed * self.random.between(0.4, 1.0),
                color,
                age: 0.0,
            });
        }
    }
}

impl ScriptTrait for Sparks {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let (dt, gravity, lifetime) = (context.dt, *self.gravity, *self.lifetime);
        self.alive.retain_mut(|spark| {
            spark.age += dt;
            spark.velocity.y -= gravity * dt;
            spark.position += spark.velocity * dt;
            spark.age < lifetime
        });
        Ok(())
    }
}

impl Drawable for Sparks {
    fn draw(&self, at: &Placement, batch: &mut Batch) {
        for spark in &self.alive {
            let strength = self.fade.value_at(spark.age / *self.lifetime);
            let ink = Ink::light(faded(spark.color, strength), 0.8);
            batch.ball(
                at.point(spark.position),
                *self.size * strength.max(0.0).sqrt(),
                ink,
            );
        }
    }
}
