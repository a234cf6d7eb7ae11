//! The baseline for start-up: the engine's own executor, a camera, and no skybox.
#![cfg(target_arch = "wasm32")]

use fyrox::{
    core::{js_sys::Function, reflect::prelude::*, visitor::prelude::*},
    dpi::PhysicalSize,
    engine::{GraphicsContextParams, executor::Executor},
    event_loop::EventLoop,
    plugin::{Plugin, PluginContext, error::GameResult},
    scene::{Scene, base::BaseBuilder, camera::CameraBuilder},
    window::WindowAttributes,
};
use wasm_bindgen::prelude::*;

#[derive(Visit, Reflect, Debug, Clone)]
struct Empty {
    #[visit(skip)]
    #[reflect(hidden)]
    before_frame: Function,
}

impl Plugin for Empty {
    fn init(&mut self, _: Option<&str>, context: PluginContext) -> GameResult {
        let mut scene = Scene::new();
        scene.set_skybox(None);
        CameraBuilder::new(BaseBuilder::new()).build(&mut scene.graph);
        context.scenes.add(scene);
        Ok(())
    }

    fn before_rendering(&mut self, _: PluginContext) -> GameResult {
        drop(self.before_frame.call0(&JsValue::NULL));
        Ok(())
    }
}

#[wasm_bindgen]
pub fn start(width: u32, height: u32, before_frame: Function) {
    let graphics = GraphicsContextParams {
        window_attributes: WindowAttributes::default()
            .with_inner_size(PhysicalSize::new(width, height)),
        ..Default::default()
    };
    let mut executor = Executor::from_params(EventLoop::new().ok(), graphics);
    executor.add_plugin(Empty { before_frame });
    executor.run();
}
