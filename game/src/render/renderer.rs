//! Draws a whole frame: the scene, then the interface over it.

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
    pictures::Pictures,
};
use crate::prelude::*;

pub struct Renderer {
    pub forward: Forward,
    interface: Interface,
    uniforms: UniformBufferCache,
    glyph_pages: TextureCache,
    pictures: Pictures,
    pub quality: Quality,
    /// A finer quality, whose work is done unseen.
    pub trial: Option<Quality>,
    offscreens: Vec<Offscreen>,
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
            glyph_pages: TextureCache::default(),
            pictures: Pictures::default(),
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
        self.forward.batcher.gather(
            &scene.graph,
            CameraView::of(&scene.graph, size).unwrap_or_default(),
        );
        let atmosphere = scene
            .graph
            .only::<Atmosphere>()
            .cloned()
            .unwrap_or_default();
        self.draw(
            &self.server.back_buffer(),
            &atmosphere,
            interfaces,
            resources,
            size,
        )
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
        self.prepare_offscreens(size).map_err(graphics_error)?;
        let Self {
            forward,
            interface,
            uniforms,
            glyph_pages,
            pictures,
            server,
            quality,
            offscreens,
            ..
        } = self;
        server.invalidate_resource_bindings_cache();
        uniforms.mark_all_unused();
        // Textures age by frames drawn, so a menu left open keeps its own.
        glyph_pages.update(crate::sim::TICK_SECONDS);
        pictures.forget_unused();
        let viewport = Rect::new(0, 0, size.x as i32, size.y as i32);
        let target = &mut Target {
            frame_buffer,
            viewport,
            server: &**server,
            resources,
            uniforms,
            glyph_pages,
            pictures,
        };
        let mut scene_calls = 0;
        // The picture is drawn at the first one's resolution, and passes through that of the rest.
        let mut picture: Option<&Offscreen> = None;
        for offscreen in &*offscreens {
            if let Some(finer) = picture {
                finer.stretch_onto(&offscreen.picture, offscreen.viewport, &**server);
            } else {
                (target.frame_buffer, target.viewport) = (offscreen.canvas(), offscreen.viewport);
                scene_calls = forward.draw(atmosphere, target).map_err(graphics_error)?;
                offscreen.resolve();
            }
            picture = Some(offscreen);
        }
        (target.frame_buffer, target.viewport) = (frame_buffer, viewport);
        // A trial's smooth edges would show in a copy, so that picture is drawn again without them.
        match picture.filter(|_| *quality != Quality::High) {
            Some(picture) => picture.stretch_onto(frame_buffer, viewport, &**server),
            None => scene_calls = forward.draw(atmosphere, target).map_err(graphics_error)?,
        }
        Ok(scene_calls + interface.draw(interfaces, target).map_err(graphics_error)?)
    }

    /// At `High` the scene goes straight into the window, and needs none.
    fn prepare_offscreens(&mut self, size: Vec2) -> Result<(), FrameworkError> {
        let wanted = self
            .trial
            .into_iter()
            .chain((self.quality != Quality::High).then_some(self.quality));
        let mut old = std::mem::take(&mut self.offscreens);
        for quality in wanted {
            let fits = |it: &mut Offscreen| {
                (it.quality, it.viewport) == (quality, Offscreen::viewport(size, quality))
            };
            let kept = old.extract_if(.., fits).next();
            self.offscreens
                .push(kept.map_or_else(|| Offscreen::new(&self.server, size, quality), Ok)?);
        }
        Ok(())
    }

    pub fn present(&self) -> Result<()> {
        self.server.swap_buffers().map_err(graphics_error)
    }
}
