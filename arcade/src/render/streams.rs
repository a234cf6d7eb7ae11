//! Gets the triangles of a particle system or a tile map.
//!
//! Those nodes keep their content private, and hand it only to a renderer's storage. So this plays the
//! part of one, and keeps what it is handed.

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
        tilemap::TileMap,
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

#[derive(Default)]
struct Collector {
    /// One for each material.
    streams: Vec<Stream>,
}

impl RenderDataBundleStorageTrait for Collector {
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
        let mut streams = self.streams.iter_mut();
        if let Some(stream) = streams.find(|stream| stream.material == *material) {
            write(stream.vertices.modify(), stream.triangles.modify());
            return;
        }

        let Ok(vertices) = VertexBuffer::new_with_layout(layout, 0, Default::default()) else {
            return;
        };
        let mut stream = Stream {
            material: material.clone(),
            vertices,
            triangles: TriangleBuffer::default(),
        };
        write(stream.vertices.modify(), stream.triangles.modify());
        self.streams.push(stream);
    }

    /// The engine calls this only for meshes and terrain. We draw those another way, so it has nothing
    /// to do.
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

/// Asks a node for its triangles. `seconds` is the time that animated tiles go by.
pub fn collect(node: &Node, graph: &Graph, camera: &CameraView, seconds: f32) -> Vec<Stream> {
    // Particles drift out of their node's bounds, so only a tile map may leave out what is out of view.
    let is_tile_map = node.cast::<TileMap>().is_some();
    let frustum = if is_tile_map {
        camera.frustum.as_ref()
    } else {
        None
    };
    let observer = ObserverPosition {
        translation: camera.eye,
        ..Default::default()
    };

    let mut collector = Collector::default();
    node.collect_render_data(&mut RenderContext {
        render_mask: BitMask::all(),
        elapsed_time: seconds,
        observer_position: &observer,
        frustum,
        storage: &mut collector,
        graph,
        render_pass_name: &Default::default(),
        dynamic_surface_cache: &mut DynamicSurfaceCache::new(),
    });
    collector.streams
}
