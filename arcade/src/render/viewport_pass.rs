//! Repaints the editor's viewport with the game's own pass, so that colours show as in play.
//!
//! The engine calls this after its own pipeline has drawn a scene. It paints the designer's nodes over
//! that picture, with the editor's helper lines, and then has the engine draw the editor's gizmos again.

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
    pictures::UploadedPictures,
};
use crate::prelude::*;

/// Half the width of the editor's helper lines, for each unit of distance.
const LINE_SPREAD: f32 = 0.0012;
const LINE_SOFTNESS: f32 = 0.5;

/// A render pass for an editor, which makes its viewport look as the game does.
pub struct ViewportPass {
    registry: &'static Registry,
    /// Made at the first frame, when there is a graphics card to make it on.
    forward: Option<(Forward, UploadedPictures)>,
    /// The scene that is being edited, and the top of the designer's own nodes in it.
    edited: Option<(Handle<Scene>, Handle<Node>)>,
}

impl ViewportPass {
    /// A pass that draws nothing until it is told which scene is being edited.
    pub fn new(registry: &'static Registry) -> Self {
        Self {
            registry,
            forward: None,
            edited: None,
        }
    }

    /// Names the scene that is being edited, and the top of the designer's own nodes in it. Until
    /// then it paints the whole of any scene that has scripts.
    pub fn follow(&mut self, scene: Handle<Scene>, root: Handle<Node>) {
        self.edited = Some((scene, root));
    }

    /// The top of the nodes to paint. It is `None` for the other scenes that the editor draws, such as
    /// its thumbnails and its axis cube.
    fn root_to_paint(&self, context: &SceneRenderPassContext) -> Option<Handle<Node>> {
        if let Some((scene, root)) = self.edited {
            return (scene == context.scene_handle).then_some(root);
        }
        let graph = &context.scene.graph;
        let has_scripts = graph.linear_iter().any(|node| node.script_count() > 0);
        has_scripts.then(|| graph.get_root())
    }

    fn paint(
        &mut self,
        root: Handle<Node>,
        context: &mut SceneRenderPassContext,
    ) -> Result<(), FrameworkError> {
        let (forward, pictures) = match &mut self.forward {
            Some(made) => made,
            empty => {
                let forward = Forward::new(context.server, self.registry)?;
                empty.insert((forward, UploadedPictures::default()))
            }
        };
        let graph = &context.scene.graph;
        let eye = &context.observer.position;

        let batcher = &mut forward.batcher;
        batcher.nodes.seconds = context.elapsed_time;
        let camera = CameraView::new(&eye.view_matrix, &eye.projection_matrix);
        batcher.gather_from(root, graph, camera);
        for line in &context.scene.drawing_context.lines {
            let half_width = (line.begin - eye.translation).norm() * LINE_SPREAD;
            let ink = Ink::paint(line.color, LINE_SOFTNESS);
            batcher.batch.line(line.begin, line.end, half_width, ink);
        }

        let atmosphere = match graph.only::<Atmosphere>() {
            Some(atmosphere) => atmosphere.clone(),
            None => Atmosphere::studio(),
        };
        let mut target = Target {
            frame_buffer: context.framebuffer,
            viewport: context.observer.viewport,
            server: context.server,
            resources: context.resource_manager,
            uniforms: context.uniform_buffer_cache,
            glyph_pages: context.texture_cache,
            pictures,
        };
        forward.draw(&atmosphere, &mut target)?;
        pictures.forget_unused();
        Ok(())
    }
}

/// Has the engine draw the editor's own nodes, which are those that are not below `root`.
fn draw_gizmos(
    root: Handle<Node>,
    context: SceneRenderPassContext,
) -> Result<RenderPassStatistics, FrameworkError> {
    let graph = &context.scene.graph;
    let is_gizmo = |node: Handle<Node>| {
        let root_above = graph.find_up(node, &mut |above| above.handle() == root);
        root_above.is_none()
    };

    context.bundle_storage.render_to_frame_buffer(
        context.server,
        context.geometry_cache,
        context.shader_cache,
        |bundle| bundle.render_path == RenderPath::Forward,
        |instance| is_gizmo(instance.node_handle),
        BundleRenderContext {
            texture_cache: context.texture_cache,
            render_pass_name: &ImmutableString::new("Forward"),
            frame_buffer: context.framebuffer,
            viewport: context.observer.viewport,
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

impl SceneRenderPass for ViewportPass {
    fn on_ldr_render(
        &mut self,
        mut context: SceneRenderPassContext,
    ) -> Result<RenderPassStatistics, FrameworkError> {
        let Some(root) = self.root_to_paint(&context) else {
            return Ok(RenderPassStatistics::default());
        };
        self.paint(root, &mut context)?;
        draw_gizmos(root, context)
    }

    fn source_type_id(&self) -> TypeId {
        TypeId::of::<Self>()
    }
}
