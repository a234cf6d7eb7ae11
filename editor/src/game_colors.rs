//! Makes the viewport show the game's own colours.
//!
//! The editor draws with the engine's stock pipeline, whose lighting is not the game's. This adds the
//! game's [`ViewportPass`] to the renderer, to paint over that picture, and tells it which scene is open.

use std::{cell::RefCell, rc::Rc};

use arcade::editor::ViewportPass;
use fyrox::{
    engine::{ApplicationLoopController, GraphicsContext},
    renderer::Renderer,
};
use fyroxed_base::{Editor, plugin::EditorPlugin, scene::GameScene};

#[derive(Default)]
pub struct GameColors {
    /// `None` until the editor has its window.
    pass: Option<Rc<RefCell<ViewportPass>>>,
}

impl EditorPlugin for GameColors {
    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if self.pass.is_none()
            && let GraphicsContext::Initialized(graphics) = &mut editor.engine.graphics_context
        {
            self.pass = Some(add_pass(&mut graphics.renderer));
        }

        let Some(pass) = &self.pass else {
            return;
        };
        let entry = editor.scenes.current_scene_entry_ref();
        if let Some(edited) = entry.controller.downcast_ref::<GameScene>() {
            pass.borrow_mut()
                .follow(edited.scene, edited.scene_content_root);
        }
    }
}

/// Puts our pass before the editor's own, so that the outline of the selection is drawn over it.
fn add_pass(renderer: &mut Renderer) -> Rc<RefCell<ViewportPass>> {
    let ours = Rc::new(RefCell::new(ViewportPass::new(&game::REGISTRY)));
    let editors = renderer.render_passes().to_vec();

    renderer.clear_render_passes();
    renderer.add_render_pass(ours.clone());
    for pass in editors {
        renderer.add_render_pass(pass);
    }
    ours
}
