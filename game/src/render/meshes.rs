//! Meshes read once out of the engine's vertex buffers, which are slow to walk.

use fyrox::{
    core::math::TriangleDefinition,
    fxhash::FxHashMap,
    scene::mesh::{
        buffer::{VertexAttributeUsage, VertexReadTrait},
        surface::SurfaceResource,
    },
};

use crate::prelude::*;

#[derive(Default)]
pub struct Shape {
    /// Position and normal.
    pub points: Vec<(Vec3, Vec3)>,
    pub triangles: Vec<TriangleDefinition>,
}

struct Entry {
    /// Kept so that no other surface can take its key.
    _surface: SurfaceResource,
    edits: u64,
    is_in_use: bool,
    shape: Shape,
}

#[derive(Default)]
pub struct Shapes(FxHashMap<u64, Entry>);

impl Shapes {
    pub fn get(&mut self, surface: &SurfaceResource) -> Option<&Shape> {
        let data = surface.data_ref();
        let data = data.as_loaded_ref()?;
        let edits = data.vertex_buffer.modifications_count();
        let read = || {
            let point = |vertex: fyrox::scene::mesh::buffer::VertexViewRef| {
                let part = |usage| vertex.read_3_f32(usage).unwrap_or_default();
                (part(VertexAttributeUsage::Position), part(VertexAttributeUsage::Normal))
            };
            let points: Vec<_> = data.vertex_buffer.iter().map(point).collect();
            let is_whole = |triangle: &&TriangleDefinition| {
                triangle.0.iter().all(|&corner| (corner as usize) < points.len())
            };
            let triangles = data.geometry_buffer.iter().filter(is_whole).copied().collect();
            Entry { _surface: surface.clone(), edits, is_in_use: true, shape: Shape { points, triangles } }
        };
        let entry = self.0.entry(surface.key()).or_insert_with(read);
        if entry.edits != edits {
            *entry = read();
        }
        entry.is_in_use = true;
        Some(&entry.shape)
    }

    /// Forgets the shapes that nothing has asked for since the last call.
    pub fn sweep(&mut self) {
        self.0.retain(|_, entry| std::mem::take(&mut entry.is_in_use));
    }
}
