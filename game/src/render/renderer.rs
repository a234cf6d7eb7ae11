//! Draws a whole frame: the scene, then the interface over it.

use fyrox::{
    asset::manager::ResourceManager,
    core::math::Rect,
    graphics::{error::FrameworkError, framebuffer::GpuFrameBuffer, server::SharedGraphicsServer},
    renderer::cache::{texture::TextureCache, uniform::UniformBufferCache},
};

use super::{
    Atmosphere, CameraView,
    forward::{Forward, Target},
    interface::Interface,
};
use crate::prelude::*;

pub struct Renderer {
    pub forward: Forward,
    interface: Interface,
    uniforms: UniformBufferCache,
    textures: TextureCache,
    pub server: SharedGraphicsServer,
}

pub fn graphics_error(error: FrameworkError) -> anyhow::Error {
    anyhow!("the graphics driver failed: {error}")
}

impl Renderer {
    pub fn new(server: SharedGraphicsServer, registry: &'static Registry) -> Result<Self> {
        Ok(Self {
            forward: Forward::new(&*server, registry).map_err(graphics_error)?,
            interface: Interface::new(&*server).map_err(graphics_error)?,
            uniforms: UniformBufferCache::new(server.clone()),
            textures: TextureCache::default(),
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
        self.forward.batcher.gather(&scene.graph, CameraView::of(&scene.graph, size).unwrap_or_default());
        let atmosphere = scene.graph.only::<Atmosphere>().cloned().unwrap_or_default();
        self.draw(&self.server.back_buffer(), &atmosphere, interfaces, resources, size)
    }

    /// Draws what the batcher last gathered.
    pub fn draw(
        &mut self,
        frame_buffer: &GpuFrameBuffer,
        atmosphere: &Atmosphere,
        interfaces: &[&UserInterface],
        resources: &ResourceManager,
        size: Vec2,
    ) -> Result<usize> {
        let Self { forward, interface, uniforms, textures, server } = self;
        server.invalidate_resource_bindings_cache();
        uniforms.mark_all_unused();
        // Textures age by frames drawn, so a menu left open keeps its own.
        textures.update(crate::sim::TICK_SECONDS);
        let viewport = Rect::new(0, 0, size.x as i32, size.y as i32);
        let target = &mut Target { frame_buffer, viewport, server: &**server, resources, uniforms, textures };
        let scene_calls = forward.draw(atmosphere, target).map_err(graphics_error)?;
        Ok(scene_calls + interface.draw(interfaces, target).map_err(graphics_error)?)
    }

    pub fn present(&self) -> Result<()> {
        self.server.swap_buffers().map_err(graphics_error)
    }
}
