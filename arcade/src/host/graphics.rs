//! Opens a window with OpenGL in it, for play and for the subcommands that draw.
//!
//! A window can be opened only from inside a running event loop. [`Once`] is the least loop that allows it.

use fyrox::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::ActiveEventLoop,
    graphics::server::SharedGraphicsServer,
    graphics_gl::server::GlGraphicsServer,
    window::{Window, WindowAttributes, WindowId},
};

use super::backend::Backend;
use crate::{prelude::*, render::Renderer};

/// Opens a window, or says that the driver cannot.
pub fn open_graphics(
    window: WindowAttributes,
    event_loop: &ActiveEventLoop,
) -> Result<(Window, SharedGraphicsServer)> {
    // The engine panics when the driver has no suitable mode.
    let opening = crate::assets::caught(async {
        GlGraphicsServer::new(true, None, event_loop, window, false)
    });
    let opened = fyrox::core::futures::FutureExt::now_or_never(opening).and_then(Result::ok);
    let opened = opened.context("the graphics driver offers no OpenGL 3.3")?;
    opened.map_err(|error| anyhow!("cannot open a window with OpenGL 3.3: {error}"))
}

/// Opens the backend's window, with our renderer for it.
pub fn open_screen(
    backend: &impl Backend,
    registry: &'static Registry,
    event_loop: &ActiveEventLoop,
) -> Result<(Renderer, Window)> {
    let (window, server) = open_graphics(backend.window_attributes(event_loop), event_loop)?;
    Ok((Renderer::new(server, registry)?, window))
}

/// Does its work as soon as a window can be opened, and then ends the event loop.
pub struct Once<F>(pub Option<F>);

impl<F: FnOnce(&ActiveEventLoop)> ApplicationHandler for Once<F> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(work) = self.0.take() {
            work(event_loop);
        }
        event_loop.exit();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}
