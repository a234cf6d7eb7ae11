//! Makes the viewport show the game's own colours.

use std::{cell::RefCell, rc::Rc};

use arcade::ViewportPass;
use fyrox::engine::{ApplicationLoopController, GraphicsContext};
use fyroxed_base::{Editor, plugin::EditorPlugin};

#[derive(Default)]
pub struct GameColors {
    is_installed: bool,
}

impl EditorPlugin for GameColors {
    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if let GraphicsContext::Initialized(graphics) = &mut editor.engine.graphics_context
            && !std::mem::replace(&mut self.is_installed, true)
        {
            // Ours goes first, so that the editor's selection outline is drawn over it.
            let others = graphics.renderer.render_passes().to_vec();
            graphics.renderer.clear_render_passes();
            graphics.renderer.add_render_pass(Rc::new(RefCell::new(ViewportPass::default())));
            others.into_iter().for_each(|pass| graphics.renderer.add_render_pass(pass));
        }
    }
}
