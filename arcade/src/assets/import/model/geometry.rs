//! The vertices, triangles and blend shapes of one surface, and the engine's buffers for them.

use bytemuck::{Pod, Zeroable};
use fyrox::{
    asset::untyped::ResourceKind,
    core::math::TriangleDefinition,
    fxhash::FxHashMap,
    scene::mesh::{
        buffer::{
            BytesStorage, TriangleBuffer, VertexAttributeDataType as DataType,
            VertexAttributeDescriptor, VertexAttributeUsage as Usage, VertexBuffer,
        },
        surface::{
            BlendShape, BlendShapesContainer, InputBlendShapeData, SurfaceData, SurfaceResource,
        },
    },
};
use half::f16;

use crate::engine::*;

/// Dropping less than this share of a vertex's weight does not show.
const SLIGHT_WEIGHT: f32 = 0.05;
/// Flat shading takes three vertices for each triangle. A mesh of more is too fine for it to show.
const MOST_FLAT_TRIANGLES: usize = 50_000;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    pub texel: Vec2,
    pub normal: Vec3,
    /// Only the editor's thumbnails read it.
    tangent: [f32; 4],
    pub binding: Binding,
    pub color: [u8; 4],
}

impl Vertex {
    pub fn at(position: Vec3) -> Self {
        Self {
            position,
            color: [u8::MAX; 4],
            ..Self::zeroed()
        }
    }
}

/// The fields of a `Vertex`, in order, at the places where the engine's shaders look for them.
const LAYOUT: [VertexAttributeDescriptor; 7] = [
    attribute(Usage::Position, DataType::F32, 3, 0),
    attribute(Usage::TexCoord0, DataType::F32, 2, 1),
    attribute(Usage::Normal, DataType::F32, 3, 2),
    attribute(Usage::Tangent, DataType::F32, 4, 3),
    attribute(Usage::BoneWeight, DataType::F32, 4, 4),
    attribute(Usage::BoneIndices, DataType::U8, 4, 5),
    attribute(Usage::Color, DataType::U8, 4, 7),
];

const fn attribute(
    usage: Usage,
    data_type: DataType,
    size: u8,
    shader_location: u8,
) -> VertexAttributeDescriptor {
    VertexAttributeDescriptor {
        usage,
        data_type,
        size,
        divisor: 0,
        shader_location,
        normalized: matches!(usage, Usage::Color),
    }
}

/// The four bones that a vertex follows, and how much it follows each.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Binding {
    weights: [f32; 4],
    bones: [u8; 4],
}

/// Collects the weights of a mesh's vertices, and keeps the four strongest of each.
pub struct Weights {
    bindings: Vec<Binding>,
    /// For each vertex, the sum of all its weights, kept or not.
    totals: Vec<f32>,
}

/// What `Weights` made of a mesh.
pub struct Bound {
    pub bindings: Vec<Binding>,
    /// Whether some vertex had no weight, and so follows the mesh's own node.
    pub has_loose_vertices: bool,
    /// Whether some vertex lost enough weight for that to show.
    pub has_lost_weight: bool,
}

impl Weights {
    pub fn new(vertex_count: usize) -> Self {
        Self {
            bindings: vec![Binding::default(); vertex_count],
            totals: vec![0.0; vertex_count],
        }
    }

    pub fn add(&mut self, vertex: usize, bone: u8, weight: f32) {
        let Some(binding) = self.bindings.get_mut(vertex) else {
            return;
        };
        if !weight.is_normal() || weight < 0.0 {
            return;
        }
        self.totals[vertex] += weight;
        let mut weakest = 0;
        for slot in 1..4 {
            if binding.weights[slot] < binding.weights[weakest] {
                weakest = slot;
            }
        }
        if weight > binding.weights[weakest] {
            binding.weights[weakest] = weight;
            binding.bones[weakest] = bone;
        }
    }

    /// Scales each vertex's weights to sum to 1. The mesh's own node counts as one more bone,
    /// after the skin's.
    pub fn finish(mut self, bone_count: usize) -> Bound {
        let mut has_loose_vertices = false;
        let mut has_lost_weight = false;
        for (binding, total) in self.bindings.iter_mut().zip(self.totals) {
            let kept: f32 = binding.weights.iter().sum();
            if kept > 0.0 {
                binding.weights = binding.weights.map(|weight| weight / kept);
                has_lost_weight |= kept < total * (1.0 - SLIGHT_WEIGHT);
            } else {
                binding.weights[0] = 1.0;
                binding.bones[0] = bone_count as u8;
                has_loose_vertices = true;
            }
        }
        Bound {
            bindings: self.bindings,
            has_loose_vertices,
            has_lost_weight,
        }
    }
}

/// What one blend shape adds to each vertex. A list is empty if it adds nothing.
#[derive(Default)]
pub struct Offsets {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
}

#[derive(Default)]
pub struct Geometry {
    pub vertices: Vec<Vertex>,
    /// Every corner is the index of one of the vertices.
    pub triangles: Vec<[u32; 3]>,
    /// In the order of the mesh's blend shapes.
    pub offsets: Vec<Offsets>,
}

impl Geometry {
    /// For a file that has no normals: each triangle is shaded flat.
    pub fn work_out_normals(&mut self) {
        if self.triangles.len() <= MOST_FLAT_TRIANGLES {
            self.separate_triangles();
        }
        for corners in &self.triangles {
            let [a, b, c] = corners.map(|corner| self.vertices[corner as usize].position);
            let normal = (b - a).cross(&(c - a));
            for corner in corners {
                self.vertices[*corner as usize].normal += normal;
            }
        }
    }

    /// Gives each triangle three vertices of its own.
    fn separate_triangles(&mut self) {
        fn for_corners<T: Copy>(values: &[T], corners: &[u32]) -> Vec<T> {
            let value = |corner: &u32| values.get(*corner as usize).copied();
            corners.iter().filter_map(value).collect()
        }
        let corners = self.triangles.as_flattened_mut();
        self.vertices = for_corners(&self.vertices, corners);
        for offsets in &mut self.offsets {
            offsets.positions = for_corners(&offsets.positions, corners);
            offsets.normals = for_corners(&offsets.normals, corners);
        }
        for (index, corner) in corners.iter_mut().enumerate() {
            *corner = index as u32;
        }
    }

    /// How many vertices it will have once `work_out_normals` has run.
    pub fn vertex_count_when_flat(&self) -> usize {
        if self.triangles.len() <= MOST_FLAT_TRIANGLES {
            3 * self.triangles.len()
        } else {
            self.vertices.len()
        }
    }

    /// It must have a triangle.
    pub fn into_resource(mut self, blend_shapes: &[BlendShape]) -> Result<SurfaceResource> {
        for vertex in &mut self.vertices {
            vertex.normal = vertex.normal.try_normalize(0.0).unwrap_or(Vec3::y());
            let across = vertex.normal.cross(&Vec3::y()).try_normalize(1e-3);
            vertex.tangent = across.unwrap_or(Vec3::x()).push(1.0).into();
        }
        let count = self.vertices.len();
        let vertices =
            VertexBuffer::new_with_layout(&LAYOUT, count, BytesStorage::new(self.vertices))
                .map_err(|error| anyhow!("{error}"))?;
        let triangles = self.triangles.into_iter().map(TriangleDefinition).collect();
        let mut data = SurfaceData::new(vertices, TriangleBuffer::new(triangles));

        let mut shapes = Vec::new();
        for (shape, offsets) in blend_shapes.iter().zip(self.offsets) {
            shapes.push(InputBlendShapeData {
                default_weight: shape.weight,
                name: shape.name.clone(),
                positions: by_vertex(&offsets.positions),
                normals: by_vertex(&offsets.normals),
                tangents: FxHashMap::default(),
            });
        }
        if !shapes.is_empty() {
            let container = BlendShapesContainer::from_lists(&data.vertex_buffer, &shapes);
            data.blend_shapes_container = Some(container);
        }
        // Being external keeps the geometry out of each scene that uses the model.
        let kind = ResourceKind::External;
        Ok(SurfaceResource::new_ok(Uuid::new_v4(), kind, data))
    }
}

fn by_vertex(offsets: &[Vec3]) -> FxHashMap<u32, Vector3<f16>> {
    let mut map = FxHashMap::default();
    for (vertex, offset) in offsets.iter().enumerate() {
        if *offset != Vec3::zeros() {
            map.insert(vertex as u32, offset.map(f16::from_f32));
        }
    }
    map
}
