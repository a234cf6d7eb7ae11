//! Ready-made shapes for a script that draws: discs, balls, strips, lines and arcs.
//!
//! Each is a few triangles in the batch's blended layer. Its [`Ink`] says how it fades out towards its edge.

use super::{Batch, Ink, Vertex};
use crate::sim::prelude::*;

/// An arc is cut into straight strips: more for a larger one, within these bounds for each radian.
const FEWEST_STRIPS_PER_RADIAN: f32 = 4.0;
const MOST_STRIPS_PER_RADIAN: f32 = 20.0;
/// The strips for each radian are the square root of the radius times this.
const ARC_FINENESS: f32 = 20.0;

/// One end of a strip, for [`Batch::strip`].
#[derive(Clone, Copy, Debug)]
pub struct StripEnd {
    middle: Vec3,
    to_side: Vec3,
    ink: Ink,
}

impl StripEnd {
    /// An end that reaches from `middle - to_side` to `middle + to_side`, and is drawn in this ink.
    #[inline]
    pub fn new(middle: Vec3, to_side: Vec3, ink: Ink) -> Self {
        Self {
            middle,
            to_side,
            ink,
        }
    }
}

impl Batch {
    /// Draws an ellipse. `across` and `along` each run from its centre to its edge.
    pub fn disc(&mut self, centre: Vec3, across: Vec3, along: Vec3, ink: Ink) {
        let corner = |x: f32, y: f32| Vertex::inked(centre + across * x + along * y, [x, y], ink);
        self.blended.quad([
            corner(-1.0, -1.0),
            corner(1.0, -1.0),
            corner(1.0, 1.0),
            corner(-1.0, 1.0),
        ]);
    }

    /// Draws a disc that faces the camera.
    pub fn ball(&mut self, centre: Vec3, radius: f32, ink: Ink) {
        let across = self.camera.right * radius;
        let along = self.camera.up * radius;
        self.disc(centre, across, along, ink);
    }

    /// Draws a strip with soft sides, from one end to the other.
    pub fn strip(&mut self, from: StripEnd, to: StripEnd) {
        let corner = |end: StripEnd, side: f32| {
            Vertex::inked(end.middle + end.to_side * side, [0.0, side], end.ink)
        };
        self.blended.quad([
            corner(from, -1.0),
            corner(to, -1.0),
            corner(to, 1.0),
            corner(from, 1.0),
        ]);
    }

    /// Draws a strip that faces the camera.
    pub fn line(&mut self, from: Vec3, to: Vec3, half_width: f32, ink: Ink) {
        let sideways = (to - from).cross(&(from - self.camera.eye));
        let to_side = sideways.try_normalize(1e-9).unwrap_or_default() * half_width;
        self.strip(
            StripEnd::new(from, to_side, ink),
            StripEnd::new(to, to_side, ink),
        );
    }

    /// Draws a level band round `centre`, between two headings in radians. `ink` is asked for the ink
    /// at each share of the way along, from 0 to 1.
    pub fn arc(
        &mut self,
        centre: Vec3,
        radius: f32,
        half_width: f32,
        angles: std::ops::Range<f32>,
        ink: impl Fn(f32) -> Ink,
    ) {
        let sweep = angles.end - angles.start;
        let strips_per_radian = (radius * ARC_FINENESS)
            .sqrt()
            .clamp(FEWEST_STRIPS_PER_RADIAN, MOST_STRIPS_PER_RADIAN);
        let strips = (sweep.abs() * strips_per_radian).ceil().max(1.0);

        let joint = |index: u32| {
            let share = index as f32 / strips;
            let outward = to_world(heading(angles.start + sweep * share), 0.0);
            StripEnd::new(centre + outward * radius, outward * half_width, ink(share))
        };
        for index in 0..strips as u32 {
            self.strip(joint(index), joint(index + 1));
        }
    }
}
