//! All that one frame shows, gathered before any of it is drawn.
//!
//! Each of the engine's meshes, sprites and the like becomes a *piece*, whose shape stays on the graphics
//! card. Scripts that draw add plain triangles, in the scene's own coordinates, which are sent anew in
//! each frame. `soft_shapes.rs` has ready-made shapes for those scripts, and `cutouts.rs` has pictures.

mod cutouts;
mod soft_shapes;

use std::rc::Rc;

use bytemuck::{Pod, Zeroable};
use fyrox::core::math::{Matrix4Ext, TriangleDefinition};

pub use self::{
    cutouts::{CutoutVertex, Cutouts},
    soft_shapes::StripEnd,
};
use super::{CameraView, finish::Finish, piece::Piece, shapes::Shape};
use crate::sim::prelude::*;

/// A corner of a triangle that a script draws, in the form that `layer.shader` reads.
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

/// Triangles that are all drawn together.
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
        self.vertices.extend_from_slice(&corners);
        self.triangles
            .push(TriangleDefinition([first, first + 1, first + 2]));
    }

    /// Adds a four-sided face, given its corners in order round the edge.
    #[inline]
    pub fn quad(&mut self, corners: [Vertex; 4]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend_from_slice(&corners);
        self.triangles.extend_from_slice(&[
            TriangleDefinition([first, first + 1, first + 2]),
            TriangleDefinition([first, first + 2, first + 3]),
        ]);
    }

    fn clear(&mut self) {
        self.vertices.clear();
        self.triangles.clear();
    }
}

/// What a frame shows. A `Drawable` script is handed it, to add its own shapes.
///
/// The opaque pieces are drawn first, then the sheets and the cutouts, then the blended layer, and last
/// the blended pieces.
#[derive(Default)]
pub struct Batch {
    /// Where the frame is seen from.
    pub camera: CameraView,
    /// What the engine's nodes show.
    pub pieces: Vec<Piece>,
    /// Triangles that are opaque and unlit, and seen from both sides.
    pub sheets: Layer,
    /// Flat pictures with hard edges.
    pub cutouts: Cutouts,
    /// Triangles that are translucent and unlit. Each covers those that were added before it.
    pub blended: Layer,
}

impl Batch {
    /// Empties the batch for a new frame.
    pub fn begin(&mut self, camera: CameraView) {
        self.camera = camera;
        self.pieces.clear();
        self.sheets.clear();
        self.cutouts.clear();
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
        let cutouts = self.cutouts.sheets.iter().flat_map(|sheet| &sheet.cutouts);
        of_pieces
            .chain(of_scripts.map(|vertex| vertex.position.into()))
            .chain(cutouts.flatten().map(|vertex| vertex.position.into()))
    }
}
