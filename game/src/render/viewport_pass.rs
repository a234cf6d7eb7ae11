//! Repaints the editor's viewport with the game's own pass, so that colours show as in play.

use std::any::TypeId;

use fyrox::{
    core::sstorage::ImmutableString,
    graphics::error::FrameworkError,
    renderer::{RenderPassStatistics, SceneRenderPass, SceneRenderPassContext, bundle::BundleRenderContext},
    scene::mesh::RenderPath,
};

use super::{
    Atmosphere, CameraView, Ink,
    forward::{Forward, Target},
};
use crate::prelude::*;

/// Half the width of the editor's helper lines, for each unit of distance.
const LINE_SPREAD: f32 = 0.0012;

pub struct ViewportPass {
    pub(crate) registry: &'static Registry,
    pub(crate) forward: Option<Forward>,
}

/// A prefab has no atmosphere of its own, and may have no lights.
fn studio() -> Atmosphere {
    Atmosphere {
        background: Color::opaque(34, 42, 66).into(),
        ambient: Color::repeat_opaque(200).into(),
        rim: Color::repeat_opaque(90).into(),
        rim_sharpness: 1.5.into(),
        ..Default::default()
    }
}

impl SceneRenderPass for ViewportPass {
    fn on_ldr_render(
        &mut self,
        context: SceneRenderPassContext,
    ) -> Result<RenderPassStatistics, FrameworkError> {
        let graph = &context.scene.graph;
        // The editor draws its own widgets, such as the axis cube, as scenes with no scripts.
        if graph.linear_iter().all(|node| node.script_count() == 0) {
            return Ok(Default::default());
        }
        let forward = match &mut self.forward {
            Some(forward) => forward,
            empty => empty.insert(Forward::new(context.server, self.registry)?),
        };
        let eye = &context.observer.position;
        forward.batcher.gather(graph, CameraView::new(&eye.view_matrix, &eye.projection_matrix));
        for line in &context.scene.drawing_context.lines {
            let half_width = (line.begin - eye.translation).norm() * LINE_SPREAD;
            forward.batcher.batch.line(line.begin, line.end, half_width, Ink::paint(line.color, 0.5));
        }
        let (frame_buffer, viewport) = (context.framebuffer, context.observer.viewport);
        let atmosphere = graph.only::<Atmosphere>().cloned().unwrap_or_else(studio);
        forward.draw(
            &atmosphere,
            &mut Target { frame_buffer, viewport, uniforms: context.uniform_buffer_cache },
        )?;

        context.bundle_storage.render_to_frame_buffer(
            context.server,
            context.geometry_cache,
            context.shader_cache,
            |gizmo| gizmo.render_path == RenderPath::Forward,
            |_| true,
            BundleRenderContext {
                texture_cache: context.texture_cache,
                render_pass_name: &ImmutableString::new("Forward"),
                frame_buffer,
                viewport,
                uniform_memory_allocator: context.uniform_memory_allocator,
                resource_manager: context.resource_manager,
                use_pom: false,
                light_position: &Vec3::zeros(),
                ambient_light: Color::WHITE,
                scene_depth: Some(context.depth_texture),
                renderer_resources: context.renderer_resources,
            },
        )
    }

    fn source_type_id(&self) -> TypeId {
        TypeId::of::<Self>()
    }
}
