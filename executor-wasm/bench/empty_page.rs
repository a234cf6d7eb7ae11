//! The baseline for start-up: the engine's own executor, a camera, and no skybox.
#![cfg(target_arch = "wasm32")]

use fyrox::{
    core::{js_sys::Function, reflect::prelude::*, visitor::prelude::*},
    engine::executor::Executor,
    event_loop::EventLoop,
    plugin::{Plugin, PluginContext, error::GameResult},
    scene::{Scene, base::BaseBuilder, camera::CameraBuilder},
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
pub fn start(before_frame: Function) {
    let mut executor = Executor::new(EventLoop::new().ok());
    executor.add_plugin(Empty { before_frame });
    executor.run();
}
