//! Geometry, copied out of the engine's buffers, which are slow to walk.
//!
//! [`Shapes`] reads a surface once, and again only when it has been edited. Surfaces with the same
//! content get the same [`Shape`], so that they can be drawn in one call.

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
/// A blend shape has nine numbers for each vertex: the offsets of its position, normal and tangent.
const BLEND_BYTES_PER_VERTEX: usize = 9 * size_of::<f16>();
/// The weight at which a blend shape applies in full.
const FULL_WEIGHT: f32 = 100.0;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct ShapeVertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    /// Its place in the texture.
    pub texel: [f32; 2],
    pub color: [u8; 4],
    /// The indices of the bones that it follows, each as strongly as its weight.
    pub bones: [u8; 4],
    pub weights: [f32; 4],
}

pub struct Shape {
    /// A hash of its content.
    pub id: u64,
    pub vertices: Vec<ShapeVertex>,
    pub triangles: Vec<TriangleDefinition>,
    /// The centre and the radius of a ball that holds all of it.
    pub centre: Vec3,
    pub radius: f32,
}

impl Shape {
    /// Leaves out any triangle that names a vertex that is not there.
    pub fn new(vertices: Vec<ShapeVertex>, mut triangles: Vec<TriangleDefinition>) -> Self {
        let exists = |corner: &u32| (*corner as usize) < vertices.len();
        triangles.retain(|triangle| triangle.0.iter().all(exists));

        let points = || vertices.iter().map(|vertex| Vec3::from(vertex.position));
        let lowest = points().reduce(|one, other| one.inf(&other));
        let highest = points().reduce(|one, other| one.sup(&other));
        let centre = (lowest.unwrap_or_default() + highest.unwrap_or_default()) / 2.0;
        let distances = points().map(|point| (point - centre).norm());
        let radius = distances.fold(0.0, f32::max);

        let vertex_bytes: &[u8] = bytemuck::cast_slice(&vertices);
        let triangle_bytes: &[u8] = bytemuck::cast_slice(&triangles);
        let mut hasher = DefaultHasher::new();
        [vertex_bytes, triangle_bytes].hash(&mut hasher);

        Self {
            id: hasher.finish(),
            vertices,
            triangles,
            centre,
            radius,
        }
    }

    /// A square one unit across, which faces +z and has its picture upright.
    pub fn square() -> Self {
        let corner = |x: f32, y: f32| ShapeVertex {
            position: [x - 0.5, y - 0.5, 0.0],
            normal: [0.0, 0.0, 1.0],
            texel: [x, 1.0 - y],
            color: [u8::MAX; 4],
            ..ShapeVertex::default()
        };
        let corners = vec![
            corner(0.0, 0.0),
            corner(1.0, 0.0),
            corner(1.0, 1.0),
            corner(0.0, 1.0),
        ];
        let halves = vec![TriangleDefinition([0, 1, 2]), TriangleDefinition([0, 2, 3])];
        Self::new(corners, halves)
    }
}

/// Copies a buffer's vertices. What they lack gets a harmless value, such as white for a colour.
pub fn read_vertices(buffer: &VertexBuffer) -> Vec<ShapeVertex> {
    buffer.iter().map(|vertex| read_vertex(&vertex)).collect()
}

fn read_vertex(vertex: &impl VertexReadTrait) -> ShapeVertex {
    let position = vertex.read_3_f32(Usage::Position).unwrap_or_default();
    let normal = vertex.read_3_f32(Usage::Normal).unwrap_or(Vec3::y());
    let texel = vertex.read_2_f32(Usage::TexCoord0).unwrap_or_default();
    let color = vertex
        .read_4_u8(Usage::Color)
        .unwrap_or([u8::MAX; 4].into());
    let bones = vertex.read_4_u8(Usage::BoneIndices).unwrap_or_default();
    let weights = vertex.read_4_f32(Usage::BoneWeight).unwrap_or_default();

    ShapeVertex {
        position: position.into(),
        normal: normal.into(),
        texel: texel.into(),
        color: color.into(),
        bones: bones.into(),
        weights: weights.into(),
    }
}

/// Moves the vertices by each of a surface's blend shapes. The engine keeps those in a texture, with a
/// layer for each.
fn apply_blend_shapes(vertices: &mut [ShapeVertex], data: &SurfaceData, weights: &[BlendShape]) {
    let Some(container) = &data.blend_shapes_container else {
        return;
    };
    let Some(storage) = &container.blend_shape_storage else {
        return;
    };
    let texture = storage.data_ref();
    let Some(bytes) = texture.as_loaded_ref().map(|texture| texture.data()) else {
        return;
    };
    let Some(layer_size) = bytes.len().checked_div(container.blend_shapes.len()) else {
        return;
    };

    for (layer, shape) in bytes.chunks(layer_size.max(1)).zip(weights) {
        if shape.weight != 0.0 {
            apply_blend_shape(vertices, layer, shape.weight);
        }
    }
}

fn apply_blend_shape(vertices: &mut [ShapeVertex], layer: &[u8], weight: f32) {
    for (vertex, bytes) in vertices
        .iter_mut()
        .zip(layer.chunks(BLEND_BYTES_PER_VERTEX))
    {
        let (offsets, _) = bytes.as_chunks();
        let numbers = vertex.position.iter_mut().chain(&mut vertex.normal);
        for (number, offset) in numbers.zip(offsets) {
            *number += f16::from_ne_bytes(*offset).to_f32() * weight / FULL_WEIGHT;
        }
    }
}

/// A number that changes whenever a surface is edited, or its blend shapes get other weights.
fn surface_version(data: &SurfaceData, weights: &[BlendShape]) -> u64 {
    let vertex_edits = data.vertex_buffer.modifications_count();
    let triangle_edits = data.geometry_buffer.modifications_count();
    let mut version = hash64(&(vertex_edits, triangle_edits));
    for shape in weights {
        version = hash64(&(version, shape.weight.to_bits()));
    }
    version
}

/// Where a shape came from.
#[derive(PartialEq, Eq, Hash)]
struct Source {
    resource_key: u64,
    /// Tells apart the nodes that make different shapes of one resource.
    user: u32,
}

struct Entry {
    /// Kept so that no other resource can take its key.
    _resource: UntypedResource,
    version: u64,
    unused_frames: u32,
    shape: Rc<Shape>,
}

/// The shapes that have been used lately.
#[derive(Default)]
pub struct Shapes {
    by_source: FxHashMap<Source, Entry>,
    by_content: FxHashMap<u64, Weak<Shape>>,
}

impl Shapes {
    /// The shape of one of a node's surfaces. It is `None` if the surface is not loaded.
    pub fn of_surface(
        &mut self,
        surface: &SurfaceResource,
        weights: &[BlendShape],
        node: Handle<Node>,
    ) -> Option<Rc<Shape>> {
        let resource = surface.clone().into_untyped();
        let data = surface.data_ref();
        let data = data.as_loaded_ref()?;

        // Nodes share a surface's shape, unless they have blend shapes, whose weights are each node's own.
        let user = if weights.is_empty() { 0 } else { node.index() };
        let read = || {
            let mut vertices = read_vertices(&data.vertex_buffer);
            apply_blend_shapes(&mut vertices, data, weights);
            Shape::new(vertices, data.geometry_buffer.triangles_ref().to_vec())
        };
        Some(self.get(resource, user, surface_version(data, weights), read))
    }

    /// The shape that `user` makes of a resource. It calls `read` only the first time, and when the `version` changes.
    pub fn get(
        &mut self,
        resource: UntypedResource,
        user: u32,
        version: u64,
        read: impl FnOnce() -> Shape,
    ) -> Rc<Shape> {
        let source = Source {
            resource_key: resource.key(),
            user,
        };
        if let Some(entry) = self.by_source.get_mut(&source)
            && entry.version == version
        {
            entry.unused_frames = 0;
            return entry.shape.clone();
        }

        let shape = self.share(read());
        let entry = Entry {
            _resource: resource,
            version,
            unused_frames: 0,
            shape: shape.clone(),
        };
        self.by_source.insert(source, entry);
        shape
    }

    /// Returns the shape that already has this content, or else this one.
    pub fn share(&mut self, shape: Shape) -> Rc<Shape> {
        if let Some(known) = self.by_content.get(&shape.id).and_then(Weak::upgrade) {
            return known;
        }
        let shape = Rc::new(shape);
        self.by_content.insert(shape.id, Rc::downgrade(&shape));
        shape
    }

    /// Drops the shapes that have not been used for a while. Call it once in each frame.
    pub fn forget_unused(&mut self) {
        self.by_source.retain(|_, entry| {
            entry.unused_frames += 1;
            entry.unused_frames < KEPT_FRAMES
        });
        self.by_content.retain(|_, shape| shape.strong_count() > 0);
    }
}
