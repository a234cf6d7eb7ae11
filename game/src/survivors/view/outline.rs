//! The flat shape of one kind of enemy, made from its corners, spikes, nose and eyes.
//! It looks along +x, and `enemies.rs` turns it to face the player.

use std::f32::consts::TAU;

use arcade::view::*;

use crate::survivors::rules::content::{bestiary::Kind, enemy_parts::Shape};

pub struct Outline {
    pub facets: Vec<Facet>,
    /// Each eye is one triangle.
    pub eyes: Vec<[Vec2; 3]>,
}

/// A triangle from the body's middle to two neighbouring points of its rim.
pub struct Facet {
    pub from: Vec2,
    pub to: Vec2,
    /// The direction in which it slopes down, which decides how brightly it is lit.
    pub slope: Vec2,
}

impl Outline {
    /// `eye_size` is a share of the body's radius.
    pub fn new(kind: &Kind, shape: &Shape, eye_size: f32) -> Self {
        let rim = rim(kind, shape);
        let mut facets = Vec::new();
        for (index, &from) in rim.iter().enumerate() {
            let to = rim[(index + 1) % rim.len()];
            let slope = geometry::unit(Vec2::new(to.y - from.y, from.x - to.x)).unwrap_or_default();
            facets.push(Facet { from, to, slope });
        }

        let mut eyes = Vec::new();
        for index in 0..shape.eyes {
            let side = index as f32 * 2.0 - (shape.eyes - 1) as f32;
            eyes.push(eye(side, kind.radius * eye_size));
        }
        Self { facets, eyes }
    }
}

/// The points round the body: each corner, and after it a notch if the shape has spikes.
fn rim(kind: &Kind, shape: &Shape) -> Vec<Vec2> {
    let pitch = TAU / kind.corners as f32;
    // A shape with a nose has a corner at its front, and any other has a flat side there.
    let first_angle = if shape.nose > 0.0 { 0.0 } else { pitch / 2.0 };
    // Corners jut out a little, so that the outline covers about as much as the body does.
    let corner_radius = kind.radius * (1.0 + shape.spikes * 0.4) / (pitch / 2.0).cos().sqrt();
    let notch_radius = corner_radius * (pitch / 2.0).cos() * (1.0 - shape.spikes);

    let mut rim = Vec::new();
    for corner in 0..kind.corners {
        let angle = first_angle + pitch * corner as f32;
        let nose = if corner == 0 {
            kind.radius * shape.nose
        } else {
            0.0
        };
        rim.push(heading(angle) * (corner_radius + nose));
        if shape.spikes > 0.0 {
            rim.push(heading(angle + pitch / 2.0) * notch_radius);
        }
    }
    rim
}

/// `side` is how far to the left the eye is. One in the middle points ahead, and the others slant.
fn eye(side: f32, size: f32) -> [Vec2; 3] {
    let corners = if side == 0.0 {
        [[1.3, 0.0], [-0.8, 0.9], [-0.8, -0.9]]
    } else {
        [[1.5, side * 0.35], [0.9, side * 1.9], [-0.3, side * 0.9]]
    };
    corners.map(|corner| Vec2::from(corner) * size)
}
