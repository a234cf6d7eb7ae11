//! The Fyrox editor, with the arcade's scripts, and a viewport that shows the game's colours.

use std::{cell::RefCell, path::PathBuf, rc::Rc};

use arcade::{ArcadePlugin, ViewportPass};
use fyrox::{core::algebra::Vector3, engine::GraphicsContext, event_loop::EventLoop, renderer::QualitySettings};
use fyroxed_base::{Editor, StartupData, plugin::EditorPlugin, settings::Settings};

const ARENA: &str = "data/rat_rumble/arena.rgs";

#[derive(Default)]
struct GameColors {
    is_installed: bool,
}

impl EditorPlugin for GameColors {
    fn on_update(&mut self, editor: &mut Editor, _: fyrox::engine::ApplicationLoopController) {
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

/// The editor's settings until the designer has saved some.
fn first_settings() -> Settings {
    let mut settings = Settings::default();
    settings.debugging.show_bounds = false;
    settings.debugging.show_camera_bounds = false;
    // The stock pipeline's picture is painted over, so it may as well be cheap.
    settings.graphics.quality = QualitySettings::low();
    // The other profiles would compile the engine again.
    settings.build.profiles.truncate(1);
    let view = &mut settings.scene_settings.entry(ARENA.into()).or_default().camera_settings;
    (view.position, view.yaw, view.pitch) = (Vector3::new(0.0, 17.0, 12.0), std::f32::consts::PI, 1.0);
    settings
}

/// Run it from the project's folder. Its arguments are the files to open.
fn main() -> Result<(), fyrox::error::EventLoopError> {
    let mut scenes: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    if scenes.is_empty() {
        scenes.push(ARENA.into());
    }
    let event_loop = EventLoop::new()?;
    let mut editor =
        Editor::new_with_settings(Some(StartupData { working_directory: PathBuf::new(), scenes, named_objects: false }), first_settings());
    editor.add_game_plugin(ArcadePlugin);
    editor.add_editor_plugin(GameColors::default());
    editor.run(event_loop);
    Ok(())
}
