//! The baseline for frames: the engine's own pipeline, with shadow maps and anti-aliasing off.

use fyrox::{
    asset::untyped::ResourceKind,
    core::math::TriangleDefinition,
    dpi::PhysicalSize,
    engine::{Engine, GraphicsContext},
    event_loop::ActiveEventLoop,
    renderer::QualitySettings,
    scene::{
        base::BaseBuilder,
        mesh::{
            MeshBuilder,
            buffer::{TriangleBuffer, VertexBuffer},
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            vertex::StaticVertex,
        },
    },
    window::WindowAttributes,
};

use crate::{
    assets::library::new_engine,
    prelude::*,
    render::{Batcher, CameraView, Vertex},
};

/// Opens a window of this size in pixels, with an engine that draws in it as cheaply as it can.
pub fn open(
    window: WindowAttributes,
    size: [u32; 2],
    event_loop: &ActiveEventLoop,
) -> Result<&'static mut Engine> {
    let mut engine = new_engine(Default::default())?;
    if let GraphicsContext::Uninitialized(parameters) = &mut engine.graphics_context {
        parameters.window_attributes = window.with_inner_size(PhysicalSize::<u32>::from(size));
        parameters.vsync = false;
    }

    engine
        .initialize_graphics_context(event_loop)
        .map_err(|error| anyhow!("cannot open a window: {error}"))?;
    engine
        .set_frame_size(size.into())
        .map_err(|error| anyhow!("{error}"))?;

    let mut quality = QualitySettings {
        fxaa: false,
        point_shadows_enabled: false,
        spot_shadows_enabled: false,
        ..QualitySettings::low()
    };
    quality.csm_settings.enabled = false;
    let renderer = &mut engine.graphics_context.as_initialized_mut().renderer;
    renderer
        .set_quality_settings(&quality)
        .map_err(|error| anyhow!("{error}"))?;

    // winit panics over the events still queued for a window that is gone, so this one stays open.
    Ok(Box::leak(Box::new(engine)))
}

/// A copy of the scene for the stock pipeline. That cannot call scripts that draw, so their triangles become meshes.
pub fn scene(scene: &Scene, size: Vec2, registry: &'static Registry) -> Scene {
    let camera = CameraView::of(&scene.graph, size).unwrap_or_default();
    let mut batcher = Batcher::new(registry);
    batcher.gather(&scene.graph, camera);

    let (mut copy, _) = scene.clone_one_to_one();
    for layer in [batcher.batch.sheets, batcher.batch.blended] {
        add_mesh(&mut copy.graph, &layer.vertices, layer.triangles);
    }
    copy.graph.update_hierarchical_data();
    copy
}

fn add_mesh(graph: &mut Graph, vertices: &[Vertex], triangles: Vec<TriangleDefinition>) {
    let facing_up = |vertex: &Vertex| {
        StaticVertex::from_pos_uv_normal(vertex.position.into(), Vec2::zeros(), Vec3::y())
    };
    let vertices: Vec<_> = vertices.iter().map(facing_up).collect();
    let Ok(vertices) = VertexBuffer::new(vertices.len(), vertices) else {
        return;
    };

    let data = SurfaceData::new(vertices, TriangleBuffer::new(triangles));
    let resource = SurfaceResource::new_ok(Uuid::new_v4(), ResourceKind::Embedded, data);
    let surface = SurfaceBuilder::new(resource).build();
    MeshBuilder::new(BaseBuilder::new())
        .with_surfaces(vec![surface])
        .build(graph);
}
