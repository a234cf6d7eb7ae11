//! Repaints the editor's viewport with the game's own pass, so that colours show as in play.

use std::any::TypeId;

use fyrox::{
    core::sstorage::ImmutableString,
    graphics::error::FrameworkError,
    renderer::{
        RenderPassStatistics, SceneRenderPass, SceneRenderPassContext, bundle::BundleRenderContext,
    },
    scene::mesh::RenderPath,
};

use super::{
    Atmosphere, CameraView, Ink,
    forward::{Forward, Target},
    pictures::Pictures,
};
use crate::prelude::*;

/// Half the width of the editor's helper lines, for each unit of distance.
const LINE_SPREAD: f32 = 0.0012;

pub struct ViewportPass {
    pub(crate) registry: &'static Registry,
    /// Made at the first frame, when there is a graphics card to make it on.
    pub(crate) forward: Option<(Forward, Pictures)>,
    pub(crate) edited: Option<(Handle<Scene>, Handle<Node>)>,
}

impl ViewportPass {
    /// Names the scene that is being edited, and the top of the designer's own nodes in it. Until
    /// then it paints the whole of any scene that has scripts.
    pub fn follow(&mut self, scene: Handle<Scene>, root: Handle<Node>) {
        self.edited = Some((scene, root));
    }
}

impl SceneRenderPass for ViewportPass {
    fn on_ldr_render(
        &mut self,
        context: SceneRenderPassContext,
    ) -> Result<RenderPassStatistics, FrameworkError> {
        let graph = &context.scene.graph;
        let root = match self.edited {
            Some((scene, root)) if scene == context.scene_handle => root,
            None if graph.linear_iter().any(|node| node.script_count() > 0) => graph.get_root(),
            // The editor draws its thumbnails and its axis cube as scenes too.
            _ => return Ok(Default::default()),
        };
        let (forward, pictures) = match &mut self.forward {
            Some(forward) => forward,
            empty => {
                let forward = Forward::new(context.server, self.registry)?;
                empty.insert((forward, Pictures::default()))
            }
        };
        let eye = &context.observer.position;
        forward.batcher.nodes.seconds = context.elapsed_time;
        forward.batcher.gather_from(
            root,
            graph,
            CameraView::new(&eye.view_matrix, &eye.projection_matrix),
        );
        for line in &context.scene.drawing_context.lines {
            let half_width = (line.begin - eye.translation).norm() * LINE_SPREAD;
            forward.batcher.batch.line(
                line.begin,
                line.end,
                half_width,
                Ink::paint(line.color, 0.5),
            );
        }
        let (frame_buffer, viewport) = (context.framebuffer, context.observer.viewport);
        let atmosphere = graph
            .only::<Atmosphere>()
            .cloned()
            .unwrap_or_else(Atmosphere::studio);
        forward.draw(
            &atmosphere,
            &mut Target {
                frame_buffer,
                viewport,
                server: context.server,
                resources: context.resource_manager,
                uniforms: context.uniform_buffer_cache,
                glyph_pages: context.texture_cache,
                pictures,
            },
        )?;
        pictures.forget_unused();

        context.bundle_storage.render_to_frame_buffer(
            context.server,
            context.geometry_cache,
            context.shader_cache,
            |gizmo| gizmo.render_path == RenderPath::Forward,
            |gizmo| {
                graph
                    .find_up(gizmo.node_handle, &mut |node| node.handle() == root)
                    .is_none()
            },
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
