//! One shape, in one place, with one finish.

use std::rc::Rc;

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
    /// Of the blended pieces, the furthest is drawn first.
    pub distance: f32,
}

impl Piece {
    pub fn is_opaque(&self) -> bool {
        self.finish.state.blend == Blend::Opaque
    }

    pub fn is_mirrored(&self) -> bool {
        self.bones
            .first()
            .unwrap_or(&self.transform)
            .fixed_view::<3, 3>(0, 0)
            .determinant()
            < 0.0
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
            let bones = vertex.bones.iter().zip(vertex.weights);
            let skin = bones
                .filter_map(|(bone, weight)| Some(self.bones.get(usize::from(*bone))? * weight));
            let placed = if self.bones.is_empty() {
                self.transform
            } else {
                skin.sum()
            };
            (placed * Vec3::from(vertex.position).push(1.0)).xyz()
        })
    }
}

/// Opaque pieces first, with like next to like; then the blended ones, from far to near.
pub fn sort(pieces: &mut [Piece]) {
    pieces.sort_by_cached_key(|piece| {
        let texture = piece
            .finish
            .state
            .texture
            .as_ref()
            .map(TextureResource::key);
        let kind = piece
            .is_opaque()
            .then(|| (piece.shape.id, texture, piece.is_mirrored()));
        // A number that is not negative is in the same order as its bits.
        let nearness = if piece.is_opaque() {
            0
        } else {
            !piece.distance.to_bits()
        };
        (!piece.is_opaque(), kind, nearness)
    });
}
