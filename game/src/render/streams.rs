//! Particle systems and tile maps keep their content private, and hand it only to a renderer's storage.

use fyrox::{
    material::MaterialResource,
    renderer::{
        bundle::{RenderContext, RenderDataBundleStorageTrait, SurfaceInstanceData},
        cache::DynamicSurfaceCache,
        observer::ObserverPosition,
    },
    scene::{
        collider::BitMask,
        mesh::{
            RenderPath,
            buffer::{
                TriangleBuffer, TriangleBufferRefMut, VertexAttributeDescriptor, VertexBuffer,
                VertexBufferRefMut,
            },
            surface::SurfaceResource,
        },
    },
};

use super::CameraView;
use crate::prelude::*;

/// A node's triangles of one material, in the scene's own coordinates.
pub struct Stream {
    pub material: MaterialResource,
    pub vertices: VertexBuffer,
    pub triangles: TriangleBuffer,
}

struct Streams(Vec<Stream>);

impl RenderDataBundleStorageTrait for Streams {
    fn push_triangles(
        &mut self,
        _: &mut DynamicSurfaceCache,
        layout: &[VertexAttributeDescriptor],
        material: &MaterialResource,
        _: RenderPath,
        _: u64,
        _: Handle<Node>,
        write: &mut dyn FnMut(VertexBufferRefMut, TriangleBufferRefMut),
    ) {
        if self.0.iter().all(|stream| stream.material != *material)
            && let Ok(vertices) = VertexBuffer::new_with_layout(layout, 0, Default::default())
        {
            self.0.push(Stream {
                material: material.clone(),
                vertices,
                triangles: Default::default(),
            });
        }
        if let Some(stream) = self
            .0
            .iter_mut()
            .find(|stream| stream.material == *material)
        {
            write(stream.vertices.modify(), stream.triangles.modify());
        }
    }

    /// Only meshes and terrain come this way.
    fn push(
        &mut self,
        _: &SurfaceResource,
        _: &MaterialResource,
        _: RenderPath,
        _: u64,
        _: SurfaceInstanceData,
    ) {
    }
}

pub fn collect(node: &Node, graph: &Graph, camera: &CameraView, seconds: f32) -> Vec<Stream> {
    let (mut streams, is_tile_map) = (
        Streams(Vec::new()),
        node.cast::<fyrox::scene::tilemap::TileMap>().is_some(),
    );
    node.collect_render_data(&mut RenderContext {
        render_mask: BitMask::all(),
        elapsed_time: seconds,
        observer_position: &ObserverPosition {
            translation: camera.eye,
            ..Default::default()
        },
        // Particles drift out of their node's bounds.
        frustum: camera.frustum.as_ref().filter(|_| is_tile_map),
        storage: &mut streams,
        graph,
        render_pass_name: &Default::default(),
        dynamic_surface_cache: &mut DynamicSurfaceCache::new(),
    });
    streams.0
}
