//! Makes the viewport show the game's own colours.

use std::{cell::RefCell, rc::Rc};

use arcade::ViewportPass;
use fyrox::engine::{ApplicationLoopController, GraphicsContext};
use fyroxed_base::{Editor, plugin::EditorPlugin, scene::GameScene};

#[derive(Default)]
pub struct GameColors {
    pass: Option<Rc<RefCell<ViewportPass>>>,
}

impl EditorPlugin for GameColors {
    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if let GraphicsContext::Initialized(graphics) = &mut editor.engine.graphics_context
            && self.pass.is_none()
        {
            // Ours goes first, so that the editor's selection outline is drawn over it.
            let others = graphics.renderer.render_passes().to_vec();
            graphics.renderer.clear_render_passes();
            graphics
                .renderer
                .add_render_pass(self.pass.insert(Rc::default()).clone());
            others
                .into_iter()
                .for_each(|pass| graphics.renderer.add_render_pass(pass));
        }
        let edited = editor
            .scenes
            .current_scene_entry_ref()
            .controller
            .downcast_ref::<GameScene>();
        if let (Some(pass), Some(edited)) = (&self.pass, edited) {
            pass.borrow_mut()
                .follow(edited.scene, edited.scene_content_root);
        }
    }
}
