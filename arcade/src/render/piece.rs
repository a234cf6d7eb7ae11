//! A piece is one shape, in one place, with one finish. Each of the engine's nodes is drawn as pieces.
//!
//! A frame's pieces are sorted so that those that can share a draw call lie together.

use std::{cmp::Reverse, rc::Rc};

use super::{
    finish::{Blend, Finish},
    shapes::Shape,
};
use crate::prelude::*;

#[derive(Clone)]
pub struct Piece {
    pub shape: Rc<Shape>,
    pub finish: Finish,
    pub transform: Matrix4<f32>,
    /// If there are any, they place the shape, and `transform` does not.
    pub bones: Vec<Matrix4<f32>>,
    /// Its distance from the camera. Of the blended pieces, the furthest is drawn first.
    pub distance: f32,
}

impl Piece {
    pub fn is_opaque(&self) -> bool {
        self.finish.state.blend == Blend::Opaque
    }

    /// Whether it is turned inside out by a negative scale, which swaps its front faces for its back ones.
    pub fn is_mirrored(&self) -> bool {
        let transform = self.bones.first().unwrap_or(&self.transform);
        transform.fixed_view::<3, 3>(0, 0).determinant() < 0.0
    }

    pub fn can_share_a_call(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.shape, &other.shape)
            && self.finish.state == other.finish.state
            && self.bones.is_empty()
            && other.bones.is_empty()
            && (self.finish.state.is_two_sided || self.is_mirrored() == other.is_mirrored())
    }

    /// Where its vertices are in the scene. Drawing leaves this work to the graphics card.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn points(&self) -> impl Iterator<Item = Vec3> {
        self.shape.vertices.iter().map(|vertex| {
            let transform = self.transform_of(vertex.bones, vertex.weights);
            (transform * Vec3::from(vertex.position).push(1.0)).xyz()
        })
    }

    /// The transform of a vertex that follows these bones, with these weights.
    #[cfg(not(target_arch = "wasm32"))]
    fn transform_of(&self, bones: [u8; 4], weights: [f32; 4]) -> Matrix4<f32> {
        if self.bones.is_empty() {
            return self.transform;
        }

        let mut sum = Matrix4::zeros();
        for (index, weight) in bones.into_iter().zip(weights) {
            if let Some(bone) = self.bones.get(usize::from(index)) {
                sum += bone * weight;
            }
        }
        sum
    }

    fn draw_order(&self) -> DrawOrder {
        if !self.is_opaque() {
            // A number that is not negative is in the same order as its bits.
            return DrawOrder::Blended(Reverse(self.distance.to_bits()));
        }
        let texture = self.finish.state.texture.as_ref();
        DrawOrder::Opaque {
            triangles: self.shape.triangles.len(),
            shape: self.shape.id,
            texture: texture.map(TextureResource::key),
            is_mirrored: self.is_mirrored(),
        }
    }
}

/// A piece's place in the order of drawing.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum DrawOrder {
    Opaque {
        /// Plain shapes go first. They are quick to send, and tend to be the walls that hide the rest.
        triangles: usize,
        shape: u64,
        texture: Option<u64>,
        is_mirrored: bool,
    },
    Blended(Reverse<u32>),
}

/// Puts the opaque pieces first, with like next to like, and then the blended ones, from far to near.
pub fn sort(pieces: &mut [Piece]) {
    pieces.sort_by_cached_key(Piece::draw_order);
}
