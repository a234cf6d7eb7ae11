//! The baseline for frames: the engine's own pipeline, with shadow maps and anti-aliasing off.

use fyrox::{
    asset::untyped::ResourceKind,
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
    render::{Batcher, CameraView},
};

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

/// The stock pipeline cannot call scripts that draw, so their triangles become meshes.
pub fn scene(scene: &Scene, size: Vec2, registry: &'static Registry) -> Scene {
    let mut batcher = Batcher::new(registry);
    batcher.gather(
        &scene.graph,
        CameraView::of(&scene.graph, size).unwrap_or_default(),
    );
    let mut scene = scene.clone_one_to_one().0;
    for layer in [batcher.batch.sheets, batcher.batch.blended] {
        let upright = |position: [f32; 3]| {
            StaticVertex::from_pos_uv_normal(position.into(), Vec2::zeros(), Vec3::y())
        };
        let vertices: Vec<_> = layer
            .vertices
            .iter()
            .map(|vertex| upright(vertex.position))
            .collect();
        if let Ok(vertices) = VertexBuffer::new(vertices.len(), vertices) {
            let data = SurfaceData::new(vertices, TriangleBuffer::new(layer.triangles));
            let surface = SurfaceBuilder::new(SurfaceResource::new_ok(
                Uuid::new_v4(),
                ResourceKind::Embedded,
                data,
            ));
            MeshBuilder::new(BaseBuilder::new())
                .with_surfaces(vec![surface.build()])
                .build(&mut scene.graph);
        }
    }
    scene.graph.update_hierarchical_data();
    scene
}
