//! Real pictures of the screens that the layout tests visit, for a person to look at.
//!
//! To get them, name a folder in `SCREEN_PICTURES`, and run one of those tests at a time, on Linux with a
//! display. A program can start only one event loop.

use std::{cell::RefCell, path::Path};

use arcade::{
    internals::{
        host::graphics::{Once, open_graphics},
        render::{Atmosphere, CameraView, Renderer, offscreen},
    },
    rules::*,
};
use fyrox::{event_loop::EventLoop, graphics::framebuffer::ReadTarget, window::Window};
use image::{DynamicImage, RgbaImage};

use super::Rig;

thread_local! {
    /// All the pictures share one renderer, which is never dropped.
    static RENDERER: RefCell<&'static mut Renderer> = RefCell::new(Box::leak(Box::new(open_renderer())));
}

pub fn take_if_asked(rig: &Rig, name: &str) {
    let Some(folder) = std::env::var_os("SCREEN_PICTURES") else {
        return;
    };
    let picture = RENDERER.with_borrow_mut(|renderer| draw(renderer, rig));
    let upright = DynamicImage::from(picture).flipv().into_rgb8();
    std::fs::create_dir_all(&folder).unwrap();
    let file = Path::new(&folder).join(format!("{name}.png"));
    upright.save(file).unwrap();
}

fn open_renderer() -> Renderer {
    let mut renderer = None;
    let mut open = Once(Some(|event_loop: &_| {
        let hidden = Window::default_attributes().with_visible(false);
        let (window, server) = open_graphics(hidden, event_loop).unwrap();
        // The renderer's context lasts only as long as its window.
        std::mem::forget(window);
        renderer = Some(Renderer::new(server, &crate::REGISTRY).unwrap());
    }));

    let mut builder = EventLoop::builder();
    // Each test has a thread of its own.
    #[cfg(target_os = "linux")]
    fyrox::platform::x11::EventLoopBuilderExtX11::with_any_thread(&mut builder, true);
    builder.build().unwrap().run_app(&mut open).unwrap();
    renderer.expect("the window never opened")
}

fn draw(renderer: &mut Renderer, rig: &Rig) -> RgbaImage {
    let (scene, interfaces) = rig.arcade.picture();
    let size = rig.arcade.services.viewport.size;
    let camera = CameraView::of(&scene.graph, size).unwrap_or_default();
    renderer.forward.batcher.gather(&scene.graph, camera);

    let atmosphere = scene
        .graph
        .only::<Atmosphere>()
        .cloned()
        .unwrap_or_default();
    let resources = &rig.arcade.services.library.resources;
    let pixels = [size.x as usize, size.y as usize];
    let frame_buffer = offscreen::frame_buffer(&*renderer.server, pixels).unwrap();
    renderer
        .draw(&frame_buffer, &atmosphere, &interfaces, resources, size)
        .unwrap();

    let bytes = frame_buffer.read_pixels(ReadTarget::Color(0)).unwrap();
    RgbaImage::from_raw(size.x as u32, size.y as u32, bytes).unwrap()
}
