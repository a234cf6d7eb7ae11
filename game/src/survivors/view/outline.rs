//! The flat shape of one kind of enemy, made from its corners, spikes, nose and eyes.
//! It looks along +x, and is turned as it is drawn.

use std::f32::consts::TAU;

use arcade::view::*;

use crate::survivors::rules::content::{bestiary::Kind, enemy_parts::Shape};

/// The direction towards the light, on the ground.
const LIGHT: Vec2 = Vec2::new(-0.6, 0.8);
/// Eyes lie this far above their body, in units.
const EYE_HEIGHT: f32 = 0.01;

pub struct Outline {
    facets: Vec<Facet>,
    /// Each eye is one triangle.
    eyes: Vec<[Vec2; 3]>,
    eye_color: Color,
    /// How much darker the far side is than the lit side, from 0 to 1.
    shading: f32,
    /// No corner is further from its middle than this, in units.
    pub reach: f32,
}

/// One enemy, as an outline shows it.
pub struct Body {
    pub at: Vec2,
    pub height: f32,
    pub facing: Vec2,
    pub color: Color,
}

/// A triangle from the body's middle to two neighbouring points of its rim.
struct Facet {
    from: Vec2,
    to: Vec2,
    /// The direction in which it slopes down, which decides how brightly it is lit.
    slope: Vec2,
}

impl Outline {
    /// `eye_size` is a share of the body's radius.
    pub fn new(kind: &Kind, shape: &Shape, eye_size: f32, shading: f32) -> Self {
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

        let corners = rim.iter().chain(eyes.as_flattened());
        Self {
            reach: corners.map(Vec2::norm).fold(0.0, f32::max),
            facets,
            eyes,
            eye_color: kind.eyes,
            shading: shading.clamp(0.0, 1.0),
        }
    }

    /// Adds one enemy's triangles. This is most of the work of drawing a horde, so it keeps to plain numbers.
    #[inline]
    pub fn draw(&self, body: &Body, layer: &mut Layer) {
        let [x, y]: [f32; 2] = body.at.into();
        let [cos, sin]: [f32; 2] = body.facing.into();
        // Up the screen is the scene's −z.
        let vertex = |point: &Vec2, height: f32, color: [u8; 4]| Vertex {
            position: [
                x + cos * point.x - sin * point.y,
                height,
                -(y + sin * point.x + cos * point.y),
            ],
            color,
            detail: [0; 4],
        };

        let light_ahead = cos * LIGHT.x + sin * LIGHT.y;
        let light_leftward = cos * LIGHT.y - sin * LIGHT.x;
        for facet in &self.facets {
            let lit = facet.slope.x * light_ahead + facet.slope.y * light_leftward;
            let color = darkened(body.color, self.shading * (0.5 - 0.5 * lit).clamp(0.0, 1.0));
            layer.triangle([
                Vertex {
                    position: [x, body.height, -y],
                    color,
                    detail: [0; 4],
                },
                vertex(&facet.from, body.height, color),
                vertex(&facet.to, body.height, color),
            ]);
        }

        let height = body.height + EYE_HEIGHT;
        let color = darkened(self.eye_color, 0.0);
        for [first, second, third] in &self.eyes {
            layer.triangle([
                vertex(first, height, color),
                vertex(second, height, color),
                vertex(third, height, color),
            ]);
        }
    }
}

/// The colour's bytes, less this share of each, from 0 to 1.
#[inline]
fn darkened(color: Color, share: f32) -> [u8; 4] {
    let share = u32::from((share * 65536.0) as u16);
    let darken = |part: u8| part - ((u32::from(part) * share) >> 16) as u8;
    [darken(color.r), darken(color.g), darken(color.b), color.a]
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
