//! Draws a whole frame: the scene, then the interface over it.
//!
//! At `High` quality the scene is drawn straight into the window. At any other it is drawn offscreen, and
//! copied. While a finer quality is on trial, the scene is drawn at that one, so that the frame takes as
//! long as it would, but the player still sees the old quality.

use fyrox::{
    asset::manager::ResourceManager,
    core::math::Rect,
    graphics::{error::FrameworkError, framebuffer::GpuFrameBuffer, server::SharedGraphicsServer},
    renderer::cache::{texture::TextureCache, uniform::UniformBufferCache},
};

use super::{
    Atmosphere, CameraView, Quality,
    forward::{Forward, Target},
    interface::Interface,
    offscreen::Offscreen,
    pictures::UploadedPictures,
};
use crate::prelude::*;

pub struct Renderer {
    pub forward: Forward,
    interface: Interface,
    uniforms: UniformBufferCache,
    glyph_pages: TextureCache,
    pictures: UploadedPictures,
    /// The quality that the player sees.
    pub quality: Quality,
    /// A finer quality, whose work is done unseen.
    pub trial: Option<Quality>,
    /// The pictures to draw offscreen, finest first: one for the quality on trial, if any, and one for
    /// the quality that is shown, unless that is `High`.
    offscreens: Vec<Offscreen>,
    pub server: SharedGraphicsServer,
}

/// Turns a failure of the engine's graphics into a message for a player.
pub fn graphics_error(error: FrameworkError) -> anyhow::Error {
    anyhow!("the graphics driver failed: {error}")
}

impl Renderer {
    pub fn new(server: SharedGraphicsServer, registry: &'static Registry) -> Result<Self> {
        Ok(Self {
            forward: Forward::new(&*server, registry).map_err(graphics_error)?,
            interface: Interface::new(&*server).map_err(graphics_error)?,
            uniforms: UniformBufferCache::new(server.clone()),
            glyph_pages: TextureCache::default(),
            pictures: UploadedPictures::default(),
            quality: Quality::High,
            trial: None,
            offscreens: Vec::new(),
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
        let graph = &scene.graph;
        let camera = CameraView::of(graph, size).unwrap_or_default();
        self.forward.batcher.gather(graph, camera);

        let atmosphere = graph.only::<Atmosphere>().cloned().unwrap_or_default();
        let window = self.server.back_buffer();
        self.draw(&window, &atmosphere, interfaces, resources, size)
    }

    /// Draws what the batcher last gathered, and the interfaces over it. Returns the number of draw calls.
    pub fn draw(
        &mut self,
        frame_buffer: &GpuFrameBuffer,
        atmosphere: &Atmosphere,
        interfaces: &[&UserInterface],
        resources: &ResourceManager,
        size: Vec2,
    ) -> Result<usize> {
        self.prepare_offscreens(size).map_err(graphics_error)?;
        self.server.invalidate_resource_bindings_cache();
        self.uniforms.mark_all_unused();
        // Textures age by the frames that are drawn, and not by the clock, so a menu left open keeps its own.
        self.glyph_pages.update(crate::sim::TICK_SECONDS);
        self.pictures.forget_unused();

        let viewport = Rect::new(0, 0, size.x as i32, size.y as i32);
        let mut target = Target {
            frame_buffer,
            viewport,
            server: &*self.server,
            resources,
            uniforms: &mut self.uniforms,
            glyph_pages: &mut self.glyph_pages,
            pictures: &mut self.pictures,
        };
        let mut scene_calls =
            draw_offscreen(&self.offscreens, &mut self.forward, atmosphere, &mut target)
                .map_err(graphics_error)?;

        if self.quality == Quality::High {
            // If smooth edges are on trial, this draws the scene a second time, since they would show in a copy.
            scene_calls = self
                .forward
                .draw(atmosphere, &mut target)
                .map_err(graphics_error)?;
        } else if let Some(shown) = self.offscreens.last() {
            shown.stretch_onto(frame_buffer, viewport, target.server);
        }

        let interface_calls = self
            .interface
            .draw(interfaces, &mut target)
            .map_err(graphics_error)?;
        Ok(scene_calls + interface_calls)
    }

    /// Makes the offscreens that this frame needs, and keeps those of the last frame that will do.
    fn prepare_offscreens(&mut self, size: Vec2) -> Result<(), FrameworkError> {
        let shown = (self.quality != Quality::High).then_some(self.quality);
        let mut old = std::mem::take(&mut self.offscreens);

        for quality in [self.trial, shown].into_iter().flatten() {
            let offscreen = match old.iter().position(|old| old.suits(size, quality)) {
                Some(index) => old.remove(index),
                None => Offscreen::new(&self.server, size, quality)?,
            };
            self.offscreens.push(offscreen);
        }
        Ok(())
    }

    /// Shows the frame that has been drawn.
    pub fn present(&self) -> Result<()> {
        self.server.swap_buffers().map_err(graphics_error)
    }
}

/// Draws the scene into the first offscreen, and copies each one's picture on to the next. `window` lends
/// its caches, and is not drawn in. Returns the number of draw calls.
fn draw_offscreen(
    offscreens: &[Offscreen],
    forward: &mut Forward,
    atmosphere: &Atmosphere,
    window: &mut Target,
) -> Result<usize, FrameworkError> {
    let Some(finest) = offscreens.first() else {
        return Ok(0);
    };
    let mut target = Target {
        frame_buffer: finest.canvas(),
        viewport: finest.viewport,
        server: window.server,
        resources: window.resources,
        uniforms: window.uniforms,
        glyph_pages: window.glyph_pages,
        pictures: window.pictures,
    };
    let calls = forward.draw(atmosphere, &mut target)?;
    finest.resolve();

    for (finer, coarser) in offscreens.iter().zip(&offscreens[1..]) {
        finer.stretch_onto(&coarser.picture, coarser.viewport, target.server);
    }
    Ok(calls)
}
