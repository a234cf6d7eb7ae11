//! The baseline for memory: the engine's own executor, and a window with a camera and no skybox.

use fyrox::{
    dpi::LogicalSize,
    engine::{GraphicsContextParams, executor::Executor},
    event_loop::EventLoop,
    scene::{Scene, base::BaseBuilder, camera::CameraBuilder},
    window::Window,
};

fn main() {
    let window_attributes =
        Window::default_attributes().with_inner_size(LogicalSize::new(1280, 720));
    let mut executor = Executor::from_params(
        EventLoop::new().ok(),
        GraphicsContextParams {
            window_attributes,
            ..Default::default()
        },
    );
    let mut scene = Scene::new();
    scene.set_skybox(None);
    CameraBuilder::new(BaseBuilder::new()).build(&mut scene.graph);
    executor.scenes.add(scene);
    executor.set_resource_hot_reloading_enabled(false);
    executor.run();
}
