//! Geometry read once out of the engine's buffers, which are slow to walk. Equal shapes become one.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    rc::{Rc, Weak},
};

use bytemuck::{Pod, Zeroable};
use fyrox::{
    asset::untyped::UntypedResource,
    core::math::TriangleDefinition,
    fxhash::{FxHashMap, hash64},
    scene::mesh::{
        buffer::{VertexAttributeUsage as Usage, VertexBuffer, VertexReadTrait},
        surface::{BlendShape, SurfaceData, SurfaceResource},
    },
};
use half::f16;

use crate::prelude::*;

/// Pooled nodes come and go, so a shape outlasts its last use by this many frames.
const KEPT_FRAMES: u32 = 600;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct ShapeVertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    pub texel: [f32; 2],
    pub color: [u8; 4],
    pub bones: [u8; 4],
    pub weights: [f32; 4],
}

pub struct Shape {
    /// Equal shapes have the same.
    pub id: u64,
    pub vertices: Vec<ShapeVertex>,
    pub triangles: Vec<TriangleDefinition>,
    /// A ball round all of it.
    pub centre: Vec3,
    pub radius: f32,
}

impl Shape {
    pub fn new(vertices: Vec<ShapeVertex>, mut triangles: Vec<TriangleDefinition>) -> Self {
        triangles.retain(|triangle| {
            triangle
                .0
                .iter()
                .all(|corner| (*corner as usize) < vertices.len())
        });
        let points = || vertices.iter().map(|vertex| Vec3::from(vertex.position));
        let corner = |pick: fn(&Vec3, &Vec3) -> Vec3| {
            points().reduce(|a, b| pick(&a, &b)).unwrap_or_default()
        };
        let centre = (corner(Vec3::inf) + corner(Vec3::sup)) / 2.0;
        let radius = points()
            .map(|point| (point - centre).norm())
            .fold(0.0, f32::max);
        let mut hasher = DefaultHasher::new();
        [
            bytemuck::cast_slice::<_, u8>(&vertices),
            bytemuck::cast_slice(&triangles),
        ]
        .hash(&mut hasher);
        Self {
            id: hasher.finish(),
            vertices,
            triangles,
            centre,
            radius,
        }
    }

    /// One unit across, facing +z, with the picture upright.
    pub fn square() -> Self {
        let corner = |[x, y]: [f32; 2]| ShapeVertex {
            position: [x - 0.5, y - 0.5, 0.0],
            normal: [0.0, 0.0, 1.0],
            texel: [x, 1.0 - y],
            color: [u8::MAX; 4],
            ..ShapeVertex::default()
        };
        let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(corner);
        Self::new(
            corners.into(),
            [[0, 1, 2], [0, 2, 3]].map(TriangleDefinition).into(),
        )
    }
}

pub fn read_vertices(buffer: &VertexBuffer) -> Vec<ShapeVertex> {
    let vertices = buffer.iter().map(|vertex| ShapeVertex {
        position: vertex
            .read_3_f32(Usage::Position)
            .unwrap_or_default()
            .into(),
        normal: vertex.read_3_f32(Usage::Normal).unwrap_or(Vec3::y()).into(),
        texel: vertex
            .read_2_f32(Usage::TexCoord0)
            .unwrap_or_default()
            .into(),
        color: vertex
            .read_4_u8(Usage::Color)
            .map_or([u8::MAX; 4], Into::into),
        bones: vertex
            .read_4_u8(Usage::BoneIndices)
            .unwrap_or_default()
            .into(),
        weights: vertex
            .read_4_f32(Usage::BoneWeight)
            .unwrap_or_default()
            .into(),
    });
    vertices.collect()
}

/// The engine keeps blend shapes in a texture: a layer for each, with a vertex's offsets of position,
/// normal and tangent side by side.
fn blend(vertices: &mut [ShapeVertex], data: &SurfaceData, weights: &[BlendShape]) -> Option<()> {
    let container = data.blend_shapes_container.as_ref()?;
    let texture = container.blend_shape_storage.as_ref()?.data_ref();
    let bytes = texture.as_loaded_ref()?.data();
    let layers = bytes.chunks(
        bytes
            .len()
            .checked_div(container.blend_shapes.len())?
            .max(1),
    );
    for (layer, BlendShape { weight, .. }) in
        layers.zip(weights).filter(|(_, shape)| shape.weight != 0.0)
    {
        for (vertex, offsets) in vertices.iter_mut().zip(layer.chunks(9 * size_of::<f16>())) {
            let offsets = offsets
                .as_chunks()
                .0
                .iter()
                .map(|half| f16::from_ne_bytes(*half).to_f32());
            let numbers = vertex.position.iter_mut().chain(&mut vertex.normal);
            numbers
                .zip(offsets)
                .for_each(|(number, offset)| *number += offset * weight / 100.0);
        }
    }
    Some(())
}

struct Entry {
    /// Kept so that no other resource can take its key.
    _source: UntypedResource,
    version: u64,
    unused_frames: u32,
    shape: Rc<Shape>,
}

#[derive(Default)]
pub struct Shapes {
    /// By the resource that it came from, and a number that tells its users apart.
    by_source: FxHashMap<(u64, u32), Entry>,
    by_content: FxHashMap<u64, Weak<Shape>>,
}

impl Shapes {
    pub fn of_surface(
        &mut self,
        surface: &SurfaceResource,
        weights: &[BlendShape],
        node: Handle<Node>,
    ) -> Option<Rc<Shape>> {
        let (source, data) = (surface.clone().into_untyped(), surface.data_ref());
        let data = data.as_loaded_ref()?;
        let edits = (
            data.vertex_buffer.modifications_count(),
            data.geometry_buffer.modifications_count(),
        );
        let version = weights.iter().fold(hash64(&edits), |hash, shape| {
            hash64(&(hash, shape.weight.to_bits()))
        });
        // Each node has weights of its own.
        let user = if weights.is_empty() { 0 } else { node.index() };
        Some(self.get(source, user, version, || {
            let mut vertices = read_vertices(&data.vertex_buffer);
            blend(&mut vertices, data, weights);
            Shape::new(vertices, data.geometry_buffer.triangles_ref().to_vec())
        }))
    }

    /// Calls `read` only when the `version` changes.
    pub fn get(
        &mut self,
        source: UntypedResource,
        user: u32,
        version: u64,
        read: impl FnOnce() -> Shape,
    ) -> Rc<Shape> {
        let key = (source.key(), user);
        if let Some(entry) = self
            .by_source
            .get_mut(&key)
            .filter(|entry| entry.version == version)
        {
            entry.unused_frames = 0;
            return entry.shape.clone();
        }
        let shape = self.share(read());
        self.by_source.insert(
            key,
            Entry {
                _source: source,
                version,
                unused_frames: 0,
                shape: shape.clone(),
            },
        );
        shape
    }

    pub fn share(&mut self, shape: Shape) -> Rc<Shape> {
        let known = self.by_content.entry(shape.id).or_default();
        let shape = known.upgrade().unwrap_or_else(|| Rc::new(shape));
        *known = Rc::downgrade(&shape);
        shape
    }

    /// Call once a frame.
    pub fn forget_unused(&mut self) {
        self.by_source.retain(|_, entry| {
            entry.unused_frames += 1;
            entry.unused_frames < KEPT_FRAMES
        });
        self.by_content.retain(|_, shape| shape.strong_count() > 0);
    }
}
