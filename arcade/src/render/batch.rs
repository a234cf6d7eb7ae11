//! All that one frame shows, gathered before any of it is drawn.
//!
//! The engine's nodes come as pieces, whose shapes stay on the graphics card. Scripts that draw add
//! plain triangles, in the scene's own coordinates, which are sent anew in each frame. For a script,
//! [`Batch`] has ready-made soft shapes: discs, balls, strips, lines and arcs.

use std::rc::Rc;

use bytemuck::{Pod, Zeroable};
use fyrox::core::math::{Matrix4Ext, TriangleDefinition};

use super::{CameraView, finish::Finish, piece::Piece, shapes::Shape};
use crate::sim::prelude::*;

/// An arc is cut into straight strips: more for a larger one, within these bounds for each radian.
const FEWEST_STRIPS_A_RADIAN: f32 = 4.0;
const MOST_STRIPS_A_RADIAN: f32 = 20.0;
/// The strips for each radian are the square root of the radius times this.
const ARC_FINENESS: f32 = 20.0;

/// A corner of a triangle that a script draws, in the form that `forward.shader` reads.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Vertex {
    /// In the scene's own coordinates.
    pub position: [f32; 3],
    /// Red, green, blue and alpha.
    pub color: [u8; 4],
    /// Only the blended layer reads this: x and y within a soft shape, its softness, and whether it adds light.
    pub detail: [u8; 4],
}

/// Packs a value from −1 to 1 into a byte, with 0 at 128.
fn signed_byte(value: f32) -> u8 {
    (value * 127.0 + 128.5) as u8
}

impl Vertex {
    /// A corner of a triangle for [`Batch::sheets`].
    #[inline]
    pub fn unlit(position: Vec3, color: Color) -> Self {
        Self {
            position: position.into(),
            color: [color.r, color.g, color.b, color.a],
            detail: [0; 4],
        }
    }

    /// A corner of a triangle for [`Batch::blended`]. `within` is its place in a soft shape whose centre
    /// is (0, 0). The ink fades out towards a distance of 1 from there.
    pub fn inked(position: Vec3, within: [f32; 2], ink: Ink) -> Self {
        let [x, y] = within.map(signed_byte);
        let softness = (ink.softness * 255.0) as u8;
        let adds_light = if ink.additive { u8::MAX } else { 0 };
        Self {
            detail: [x, y, softness, adds_light],
            ..Self::unlit(position, ink.color)
        }
    }
}

/// What a soft shape is drawn with.
#[derive(Clone, Copy, Debug)]
pub struct Ink {
    /// The colour at the shape's centre. Its alpha is the ink's strength.
    pub color: Color,
    /// The share of a shape's half-width over which it fades out, from 0 to 1.
    pub softness: f32,
    /// Whether it adds light to what is behind it, rather than covering that.
    pub additive: bool,
}

impl Ink {
    /// Ink that covers what is behind it.
    pub fn paint(color: Color, softness: f32) -> Self {
        Self {
            color,
            softness,
            additive: false,
        }
    }

    /// Ink that brightens what is behind it.
    pub fn light(color: Color, softness: f32) -> Self {
        Self {
            color,
            softness,
            additive: true,
        }
    }
}

/// The colour with its alpha multiplied by `strength`, which is from 0 to 1.
pub fn faded(color: Color, strength: f32) -> Color {
    color.with_new_alpha((f32::from(color.a) * strength) as u8)
}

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

/// Triangles that are all drawn in one call.
#[derive(Default)]
pub struct Layer {
    /// The corners of the triangles.
    pub vertices: Vec<Vertex>,
    /// Each triangle, as three places in `vertices`.
    pub triangles: Vec<TriangleDefinition>,
}

impl Layer {
    /// Adds one triangle.
    #[inline]
    pub fn triangle(&mut self, corners: [Vertex; 3]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        self.triangles
            .push(TriangleDefinition([first, first + 1, first + 2]));
    }

    /// Adds a four-sided face, given its corners in order round the edge.
    pub fn quad(&mut self, corners: [Vertex; 4]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        let halves = [[first, first + 1, first + 2], [first, first + 2, first + 3]];
        self.triangles.extend(halves.map(TriangleDefinition));
    }

    fn clear(&mut self) {
        self.vertices.clear();
        self.triangles.clear();
    }
}

/// What a frame shows. A `Drawable` script is handed it, to add its own shapes.
///
/// The opaque pieces are drawn first, then the sheets, then the blended layer, and last the blended pieces.
#[derive(Default)]
pub struct Batch {
    /// Where the frame is seen from.
    pub camera: CameraView,
    /// What the engine's nodes show.
    pub pieces: Vec<Piece>,
    /// Triangles that are opaque and unlit, and seen from both sides.
    pub sheets: Layer,
    /// Triangles that are translucent and unlit. Each covers those that were added before it.
    pub blended: Layer,
}

impl Batch {
    /// Empties the batch for a new frame.
    pub fn begin(&mut self, camera: CameraView) {
        self.camera = camera;
        self.pieces.clear();
        self.sheets.clear();
        self.blended.clear();
    }

    /// Adds a piece and returns it, unless the camera cannot see it.
    pub fn add(
        &mut self,
        shape: Rc<Shape>,
        finish: Finish,
        transform: Matrix4<f32>,
    ) -> Option<&mut Piece> {
        let centre = (transform * shape.centre.push(1.0)).xyz();
        // No direction is stretched by more than the basis's norm, whatever the shear.
        let radius = shape.radius * transform.basis().norm();
        if !self.camera.sees(centre, radius) {
            return None;
        }

        let distance = (centre - self.camera.eye).norm();
        self.pieces.push(Piece {
            shape,
            finish,
            transform,
            bones: Vec::new(),
            distance,
        });
        self.pieces.last_mut()
    }

    /// Every vertex, in the scene's own coordinates.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn points(&self) -> impl Iterator<Item = Vec3> {
        let of_pieces = self.pieces.iter().flat_map(Piece::points);
        let of_scripts = self.sheets.vertices.iter().chain(&self.blended.vertices);
        of_pieces.chain(of_scripts.map(|vertex| vertex.position.into()))
    }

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
        let strips_a_radian = (radius * ARC_FINENESS)
            .sqrt()
            .clamp(FEWEST_STRIPS_A_RADIAN, MOST_STRIPS_A_RADIAN);
        let strips = (sweep.abs() * strips_a_radian).ceil().max(1.0);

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
