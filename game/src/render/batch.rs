//! One frame: the nodes' pieces, and the scripts' triangles in the scene's own coordinates.

use std::rc::Rc;

use bytemuck::{Pod, Zeroable};
use fyrox::core::math::{Matrix4Ext, TriangleDefinition};

use super::{CameraView, finish::Finish, piece::Piece, shapes::Shape};
use crate::sim::prelude::*;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Vertex {
    pub position: [f32; 3],
    pub color: [u8; 4],
    /// When blended: the place within a soft shape, its softness, and whether it adds light.
    pub detail: [u8; 4],
}

fn signed_byte(value: f32) -> u8 {
    (value * 127.0 + 128.5) as u8
}

impl Vertex {
    #[inline]
    pub fn unlit(position: Vec3, color: Color) -> Self {
        Self {
            position: position.into(),
            color: [color.r, color.g, color.b, color.a],
            detail: [0; 4],
        }
    }

    /// Ink fades out as `within` nears length 1.
    pub fn inked(position: Vec3, within: [f32; 2], ink: Ink) -> Self {
        let Ink {
            color,
            softness,
            additive,
        } = ink;
        let detail = [
            signed_byte(within[0]),
            signed_byte(within[1]),
            (softness * 255.0) as u8,
            u8::from(additive) * u8::MAX,
        ];
        Self {
            position: position.into(),
            color: [color.r, color.g, color.b, color.a],
            detail,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Ink {
    pub color: Color,
    /// Share of a shape's half-width over which it fades out.
    pub softness: f32,
    pub additive: bool,
}

impl Ink {
    pub fn paint(color: Color, softness: f32) -> Self {
        Self {
            color,
            softness,
            additive: false,
        }
    }

    pub fn light(color: Color, softness: f32) -> Self {
        Self {
            color,
            softness,
            additive: true,
        }
    }
}

pub fn faded(color: Color, strength: f32) -> Color {
    color.with_new_alpha((f32::from(color.a) * strength) as u8)
}

#[derive(Default)]
pub struct Layer {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<TriangleDefinition>,
}

impl Layer {
    #[inline]
    pub fn triangle(&mut self, corners: [Vertex; 3]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        self.triangles
            .push(TriangleDefinition([first, first + 1, first + 2]));
    }

    /// Takes the corners in order round the edge.
    pub fn quad(&mut self, corners: [Vertex; 4]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        let halves = [[first, first + 1, first + 2], [first, first + 2, first + 3]];
        self.triangles.extend(halves.map(TriangleDefinition));
    }
}

/// The opaque pieces are drawn first, then each layer in one call, and then the blended pieces.
#[derive(Default)]
pub struct Batch {
    pub camera: CameraView,
    pub pieces: Vec<Piece>,
    /// Opaque and unlit, seen from both sides.
    pub sheets: Layer,
    /// Translucent and unlit, drawn in the order given.
    pub blended: Layer,
}

impl Batch {
    pub fn begin(&mut self, camera: CameraView) {
        self.camera = camera;
        self.pieces.clear();
        for layer in [&mut self.sheets, &mut self.blended] {
            layer.vertices.clear();
            layer.triangles.clear();
        }
    }

    /// Leaves out a piece that the camera cannot see.
    pub fn add(
        &mut self,
        shape: Rc<Shape>,
        finish: Finish,
        transform: Matrix4<f32>,
    ) -> Option<&mut Piece> {
        let (basis, centre) = (
            transform.basis(),
            (transform * shape.centre.push(1.0)).xyz(),
        );
        // No direction is stretched by more than this, whatever the shear.
        let radius = shape.radius * basis.norm();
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
        let drawn = self.sheets.vertices.iter().chain(&self.blended.vertices);
        self.pieces
            .iter()
            .flat_map(Piece::points)
            .chain(drawn.map(|vertex| vertex.position.into()))
    }

    /// An ellipse with these two half-axes.
    pub fn disc(&mut self, centre: Vec3, across: Vec3, along: Vec3, ink: Ink) {
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
        self.blended.quad(
            corners.map(|[u, v]| Vertex::inked(centre + across * u + along * v, [u, v], ink)),
        );
    }

    /// A disc that faces the camera.
    pub fn ball(&mut self, centre: Vec3, radius: f32, ink: Ink) {
        self.disc(
            centre,
            self.camera.right * radius,
            self.camera.up * radius,
            ink,
        );
    }

    /// A strip with soft sides. Each end has its point, its half-width as a vector, and its ink.
    pub fn strip(&mut self, from: (Vec3, Vec3, Ink), to: (Vec3, Vec3, Ink)) {
        let corners = [(from, -1.0), (to, -1.0), (to, 1.0), (from, 1.0)];
        self.blended.quad(
            corners.map(|((point, side, ink), v)| Vertex::inked(point + side * v, [0.0, v], ink)),
        );
    }

    /// A strip that faces the camera.
    pub fn line(&mut self, from: Vec3, to: Vec3, half_width: f32, ink: Ink) {
        let side = (to - from)
            .cross(&(from - self.camera.eye))
            .try_normalize(1e-9)
            .unwrap_or_default()
            * half_width;
        self.strip((from, side, ink), (to, side, ink));
    }

    /// A level band round `centre`. `ink` gets the share of the way along the `angles`.
    pub fn arc(
        &mut self,
        centre: Vec3,
        radius: f32,
        half_width: f32,
        angles: std::ops::Range<f32>,
        ink: impl Fn(f32) -> Ink,
    ) {
        let sweep = angles.end - angles.start;
        let pieces = (sweep.abs() * (radius * 20.0).sqrt().clamp(4.0, 20.0))
            .ceil()
            .max(1.0);
        let end = |piece: u32| {
            let share = piece as f32 / pieces;
            let outward = to_world(heading(angles.start + sweep * share), 0.0);
            (centre + outward * radius, outward * half_width, ink(share))
        };
        for piece in 0..pieces as u32 {
            self.strip(end(piece), end(piece + 1));
        }
    }
}
