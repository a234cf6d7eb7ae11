//! Draws a whole frame: the scene, then the interface over it.

use fyrox::{
    asset::manager::ResourceManager,
    core::math::Rect,
    graphics::{error::FrameworkError, server::SharedGraphicsServer},
    renderer::cache::uniform::UniformBufferCache,
};

use super::{
    Atmosphere, CameraView,
    forward::{Forward, Target},
    interface::Interface,
};
use crate::prelude::*;

pub struct Renderer {
    forward: Forward,
    interface: Interface,
    uniforms: UniformBufferCache,
    pub server: SharedGraphicsServer,
}

fn graphics_error(error: FrameworkError) -> anyhow::Error {
    anyhow!("the graphics driver failed: {error}")
}

impl Renderer {
    pub fn new(server: SharedGraphicsServer, registry: &'static Registry) -> Result<Self> {
        Ok(Self {
            forward: Forward::new(&*server, registry).map_err(graphics_error)?,
            interface: Interface::new(&*server).map_err(graphics_error)?,
            uniforms: UniformBufferCache::new(server.clone()),
            server,
        })
    }

    /// Draws into the back buffer, and returns the number of draw calls.
    pub fn render(
        &mut self,
        scene: &Scene,
        interfaces: &[&UserInterface],
        resources: &ResourceManager,
        size: Vec2,
    ) -> Result<usize> {
        self.server.invalidate_resource_bindings_cache();
        self.uniforms.mark_all_unused();
        let mut target = Target {
            frame_buffer: &self.server.back_buffer(),
            viewport: Rect::new(0, 0, size.x as i32, size.y as i32),
            uniforms: &mut self.uniforms,
        };
        self.forward.batcher.gather(&scene.graph, CameraView::of(&scene.graph, size).unwrap_or_default());
        let atmosphere = scene.graph.only::<Atmosphere>().cloned().unwrap_or_default();
        let scene_calls = self.forward.draw(&atmosphere, &mut target).map_err(graphics_error)?;
        let interface_calls =
            self.interface.draw(&*self.server, resources, interfaces, &mut target).map_err(graphics_error)?;
        // Textures age by frames drawn, so a menu left open keeps its own.
        self.interface.textures.update(crate::sim::TICK_SECONDS);
        Ok(scene_calls + interface_calls)
    }

    pub fn present(&self) -> Result<()> {
        self.server.swap_buffers().map_err(graphics_error)
    }
}
