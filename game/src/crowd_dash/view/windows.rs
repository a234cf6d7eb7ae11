//! Pulsing windows on a tower.
//!
//! The tower is a unit cube that stands on its node's origin, so the windows follow whatever scale it is
//! given. Nothing is kept for each window: on every frame, whether it is lit, its colour and its place in
//! the pulse are worked out again from the tower's number and the window's own.

use std::f32::consts::TAU;

use arcade::view::*;

use crate::crowd_dash::rules::swatch::{Swatch, pick, swatches};

/// A wall has no more windows than this, across or up.
const MOST_ACROSS: u32 = 64;
/// How far a pane stands out from its wall, in units.
const PROUD: f32 = 0.04;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5fce6e85-b986-4623-9093-a3c3d4dc426f")]
#[visit(optional)]
pub struct Windows {
    /// A pane's width and height, in units.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.05)]
    pub size: Tunable<Vec2>,
    /// The distance from one window to the next, across and up, in units.
    #[reflect(min_value = 0.5, max_value = 20.0, step = 0.05)]
    pub spacing: Tunable<Vec2>,
    /// There are no windows below this height, in units.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
    pub sill: Tunable<f32>,
    /// The share of the windows that are lit, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub lit_share: Tunable<f32>,
    /// The share of the lit windows that take the building's neon colour, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub neon_share: Tunable<f32>,
    /// The colours of the lit windows that do not take the neon colour.
    pub colors: Tunable<Vec<Swatch>>,
    /// How the windows brighten and dim, each in its own time.
    pub pulse: Pulse,
    /// The number that decides which are lit, and how. Its building sets it.
    #[visit(skip)]
    #[reflect(hidden)]
    pub number: u64,
    /// How far through a pulse the tower is, from 0 to 1.
    #[visit(skip)]
    #[reflect(hidden)]
    phase: f32,
}

impl Default for Windows {
    fn default() -> Self {
        Self {
            size: Vec2::new(0.85, 1.15).into(),
            spacing: Vec2::new(1.7, 2.2).into(),
            sill: 4.9.into(),
            lit_share: 0.55.into(),
            neon_share: 0.5.into(),
            colors: swatches(&[
                Color::opaque(0xff, 0xd9, 0x8a),
                Color::opaque(0x7f, 0xe9, 0xff),
                Color::opaque(0xc9, 0xa6, 0xff),
            ])
            .into(),
            pulse: Pulse::default(),
            number: 0,
            phase: 0.0,
        }
    }
}

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Pulse {
    /// Brightness at the dimmest, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub low: Tunable<f32>,
    /// Brightness at the brightest, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub high: Tunable<f32>,
    /// How fast the windows pulse, in pulses a second.
    #[reflect(min_value = 0.0, max_value = 3.0, step = 0.1)]
    pub rate: Tunable<f32>,
}

impl Default for Pulse {
    fn default() -> Self {
        Self {
            low: 0.3.into(),
            high: 1.0.into(),
            rate: 1.5.into(),
        }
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
        let walls = [Vec3::x(), Vec3::z(), -Vec3::x(), -Vec3::z()];
        for (wall, outward) in (0..).zip(walls) {
            self.draw_wall(at, wall, outward, batch);
        }
    }
}

impl Windows {
    /// Draws the windows of the wall with this number, which faces `outward` on the unit cube.
    fn draw_wall(&self, at: &Placement, wall: u32, outward: Vec3, batch: &mut Batch) {
        let wall_width = at.vector(Vec3::y().cross(&outward));
        let wall_height = at.vector(Vec3::y());
        let normal = at.vector(outward).normalize();
        let along = wall_width.normalize();
        let up = wall_height.normalize();

        // This is the middle of the lowest row's sill.
        let foot = at.point(outward / 2.0) + normal * PROUD + up * *self.sill;
        let faces_camera = normal.dot(&(batch.camera.eye - foot)) > 0.0;
        if !faces_camera {
            return;
        }

        let columns = fitting(wall_width.norm(), self.spacing.x);
        let floors = fitting(wall_height.norm() - *self.sill, self.spacing.y);
        let half_width = along * self.size.x / 2.0;
        let height = up * self.size.y;

        for column in 0..columns {
            let across = (column as f32 - (columns - 1) as f32 / 2.0) * self.spacing.x;
            for floor in 0..floors {
                let window = (wall * MOST_ACROSS + column) * MOST_ACROSS + floor;
                let Some(color) = self.light(window, at.coat) else {
                    continue;
                };
                let sill = foot + along * across + up * floor as f32 * self.spacing.y;
                let corners = [
                    sill - half_width,
                    sill + half_width,
                    sill + half_width + height,
                    sill - half_width + height,
                ];
                let vertices = corners.map(|corner| Vertex::unlit(corner, color));
                batch.sheets.quad(vertices);
            }
        }
    }

    /// The colour of the window with this number just now, or `None` if it is dark. `neon` is the
    /// building's colour, which reaches the tower as the coat of the Tint above it.
    fn light(&self, window: u32, neon: Color) -> Option<Color> {
        let mut random = SplitMix::new(self.number ^ u64::from(window));
        if random.unit() >= *self.lit_share {
            return None;
        }
        let color = if random.unit() < *self.neon_share {
            neon
        } else {
            pick(&self.colors, &mut random)
        };
        let swell = 0.5 + 0.5 * ((self.phase + random.unit()) * TAU).sin();
        let brightness = lerp(*self.pulse.low, *self.pulse.high, swell);
        Some(Color::BLACK.lerp(color, brightness))
    }
}

/// How many windows fit in a length of wall.
fn fitting(length: f32, spacing: f32) -> u32 {
    ((length / spacing) as u32).min(MOST_ACROSS)
}
