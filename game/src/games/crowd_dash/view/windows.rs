//! Pulsing windows on a tower. The tower is a unit cube that stands on its node's origin, so they
//! follow whatever scale it is given.

use std::f32::consts::TAU;

use crate::games::crowd_dash::rules::swatch::{Swatch, pick};
use crate::kit::prelude::*;

/// On one wall, in each direction.
const MOST_ACROSS: u32 = 64;
/// How far a pane stands out from its wall, in units.
const PROUD: f32 = 0.04;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5fce6e85-b986-4623-9093-a3c3d4dc426f")]
#[visit(optional)]
pub struct Windows {
    /// A pane's width and height, in units.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.05)]
    pub size: Tunable<Vec2>,
    /// From one window to the next, across and up, in units.
    #[reflect(min_value = 0.5, max_value = 20.0, step = 0.05)]
    pub spacing: Tunable<Vec2>,
    /// There are none below this height, in units.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
    pub sill: Tunable<f32>,
    /// The share of them that are lit, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub lit_share: Tunable<f32>,
    /// The share of those that take the building's neon colour, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub neon_share: Tunable<f32>,
    /// The colours of the rest.
    pub colors: Tunable<Vec<Swatch>>,
    /// How they brighten and dim, each in its own time.
    pub pulse: Pulse,
    /// Decides which are lit, and how.
    #[visit(skip)]
    #[reflect(hidden)]
    pub number: u64,
    #[visit(skip)]
    #[reflect(hidden)]
    phase: f32,
}

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Pulse {
    /// Brightness at the dimmest, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub low: Tunable<f32>,
    /// Brightness at the brightest, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub high: Tunable<f32>,
    /// Pulses a second.
    #[reflect(min_value = 0.0, max_value = 3.0, step = 0.1)]
    pub rate: Tunable<f32>,
}

impl Windows {
    /// `None` for a dark window.
    fn light(&self, mut random: SplitMix, neon: Color) -> Option<Color> {
        (random.unit() < *self.lit_share).then(|| {
            let color = if random.unit() < *self.neon_share {
                neon
            } else {
                pick(&self.colors, &mut random)
            };
            let swell = 0.5 + 0.5 * ((self.phase + random.unit()) * TAU).sin();
            Color::BLACK.lerp(color, lerp(*self.pulse.low, *self.pulse.high, swell))
        })
    }
}

impl ScriptTrait for Windows {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        self.phase = (self.phase + *self.pulse.rate * context.dt).fract();
        Ok(())
    }
}

impl Drawable for Windows {
    fn draw(&self, at: &Placement, batch: &mut Batch) {
        let fitting = |length: f32, spacing: f32| ((length / spacing) as u32).min(MOST_ACROSS);
        let floors = fitting(at.vector(Vec3::y()).norm() - *self.sill, self.spacing.y);
        for (outward, wall) in [Vec3::x(), Vec3::z(), -Vec3::x(), -Vec3::z()]
            .into_iter()
            .zip(0..)
        {
            let [normal, along, up] = [outward, Vec3::y().cross(&outward), Vec3::y()]
                .map(|axis| at.vector(axis).normalize());
            let foot = at.point(outward / 2.0) + normal * PROUD + up * *self.sill;
            if normal.dot(&(batch.camera.eye - foot)) <= 0.0 {
                continue;
            }
            let columns = fitting(at.vector(Vec3::y().cross(&outward)).norm(), self.spacing.x);
            let (wide, high) = (along * self.size.x / 2.0, up * self.size.y);
            for (column, floor) in
                (0..columns).flat_map(|column| (0..floors).map(move |floor| (column, floor)))
            {
                let random = SplitMix::new(
                    self.number ^ u64::from((wall * MOST_ACROSS + column) * MOST_ACROSS + floor),
                );
                let Some(color) = self.light(random, at.coat) else {
                    continue;
                };
                let across = column as f32 - (columns - 1) as f32 / 2.0;
                let sill =
                    foot + along * across * self.spacing.x + up * floor as f32 * self.spacing.y;
                let corners = [
                    sill - wide,
                    sill + wide,
                    sill + wide + high,
                    sill - wide + high,
                ];
                batch
                    .sheets
                    .quad(corners.map(|corner| Vertex::unlit(corner, color)));
            }
        }
    }
}
