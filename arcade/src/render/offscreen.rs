//! A picture of the scene at another resolution than the window's, or with smooth edges.
//!
//! The scene is drawn into its canvas, resolved into its picture, and stretched onto the window.
//! The engine has neither multisampled targets nor a filtered copy, so those go straight to OpenGL.

use fyrox::{
    core::math::Rect,
    graphics::{
        error::FrameworkError,
        framebuffer::{Attachment, GpuFrameBuffer},
        gpu_texture::PixelKind,
        server::{GraphicsServer, SharedGraphicsServer},
    },
    graphics_gl::server::GlGraphicsServer,
};
use glow::HasContext;

use super::Quality;
use crate::prelude::*;

/// With smooth edges, each pixel is the mean of this many samples.
const SAMPLES: i32 = 4;

pub struct Offscreen {
    pub quality: Quality,
    pub viewport: Rect<i32>,
    pub picture: GpuFrameBuffer,
    /// `None` unless edges are to be smooth, and the driver can do that.
    multisampled: Option<Multisampled>,
}

/// A frame buffer that has several samples for each pixel.
struct Multisampled {
    frame_buffer: GpuFrameBuffer,
    storage: Vec<glow::Renderbuffer>,
    server: SharedGraphicsServer,
}

/// The OpenGL context behind the engine's server.
pub(super) fn gl(server: &dyn GraphicsServer) -> Option<&glow::Context> {
    let server = server.as_any().downcast_ref::<GlGraphicsServer>()?;
    Some(&server.gl)
}

/// A new frame buffer with colour and depth, of this size in pixels.
pub fn frame_buffer(
    server: &dyn GraphicsServer,
    [width, height]: [usize; 2],
) -> Result<GpuFrameBuffer, FrameworkError> {
    let texture = |kind| server.create_2d_render_target("Offscreen", kind, width, height);
    let depth = Attachment::depth_stencil(texture(PixelKind::D24S8)?);
    let color = Attachment::color(texture(PixelKind::RGBA8)?);
    server.create_frame_buffer(Some(depth), vec![color])
}

/// Copies the colours of one frame buffer's corner to the same corner of another.
fn copy(from: &GpuFrameBuffer, to: &GpuFrameBuffer, width: i32, height: i32) {
    let color = true;
    let depth = false;
    let stencil = false;
    from.blit_to(
        to, 0, 0, width, height, 0, 0, width, height, color, depth, stencil,
    );
}

/// Binds one frame buffer for reading and the other for drawing, by a copy of nothing. It goes through
/// the engine, since that keeps track of what is bound.
fn bind_for_copy(from: &GpuFrameBuffer, to: &GpuFrameBuffer) {
    from.blit_to(to, 0, 0, 0, 0, 0, 0, 0, 0, false, false, false);
}

/// The pixels that the scene has at this quality, in a window of this size.
fn viewport_for(window: Vec2, quality: Quality) -> Rect<i32> {
    let size = (window * quality.resolution()).map(|side| side.round().max(1.0) as i32);
    Rect::new(0, 0, size.x, size.y)
}

impl Offscreen {
    pub fn new(
        server: &SharedGraphicsServer,
        window: Vec2,
        quality: Quality,
    ) -> Result<Self, FrameworkError> {
        let viewport = viewport_for(window, quality);
        let picture = frame_buffer(&**server, [viewport.w() as usize, viewport.h() as usize])?;
        let multisampled = match quality {
            Quality::Best => Multisampled::new(server, viewport),
            Quality::Low | Quality::Medium | Quality::High => None,
        };

        Ok(Self {
            quality,
            viewport,
            picture,
            multisampled,
        })
    }

    /// Whether it will do for this quality in a window of this size.
    pub fn suits(&self, window: Vec2, quality: Quality) -> bool {
        self.quality == quality && self.viewport == viewport_for(window, quality)
    }

    /// What to draw into. [`Self::resolve`] then makes the picture of it.
    pub fn canvas(&self) -> &GpuFrameBuffer {
        match &self.multisampled {
            Some(multisampled) => &multisampled.frame_buffer,
            None => &self.picture,
        }
    }

    /// Averages the canvas's samples into the picture. Without smooth edges, the two are one already.
    pub fn resolve(&self) {
        if let Some(multisampled) = &self.multisampled {
            let size = self.viewport.size;
            copy(&multisampled.frame_buffer, &self.picture, size.x, size.y);
        }
    }

    /// Copies the picture so that it fills `viewport` in `target`.
    pub fn stretch_onto(
        &self,
        target: &GpuFrameBuffer,
        viewport: Rect<i32>,
        server: &dyn GraphicsServer,
    ) {
        bind_for_copy(&self.picture, target);
        let Some(gl) = gl(server) else {
            return;
        };

        // Doubled pixels need no filter, which would cost a software driver all that they save.
        let filter = match self.quality {
            Quality::Medium => glow::LINEAR,
            Quality::Low | Quality::High | Quality::Best => glow::NEAREST,
        };
        let from = self.viewport.size;
        let to = viewport.size;
        let colors = glow::COLOR_BUFFER_BIT;
        // SAFETY: the context is current, and the call takes no pointer.
        unsafe { gl.blit_framebuffer(0, 0, from.x, from.y, 0, 0, to.x, to.y, colors, filter) };
    }
}

impl Multisampled {
    /// Makes one of the engine's frame buffers, and swaps its textures for multisampled storage.
    /// It is `None` if the driver cannot do that.
    fn new(server: &SharedGraphicsServer, viewport: Rect<i32>) -> Option<Self> {
        let gl = gl(&**server)?;
        let frame_buffer = frame_buffer(&**server, [1, 1]).ok()?;
        // Clearing nothing binds it.
        frame_buffer.clear(viewport, None, None, None);

        let mut multisampled = Self {
            frame_buffer,
            storage: Vec::new(),
            server: server.clone(),
        };
        let color = attach_storage(gl, glow::RGBA8, glow::COLOR_ATTACHMENT0, viewport)?;
        multisampled.storage.push(color);
        let depth = attach_storage(
            gl,
            glow::DEPTH24_STENCIL8,
            glow::DEPTH_STENCIL_ATTACHMENT,
            viewport,
        )?;
        multisampled.storage.push(depth);

        // SAFETY: the context is current, and the call takes no pointer.
        let status = unsafe { gl.check_framebuffer_status(glow::FRAMEBUFFER) };
        (status == glow::FRAMEBUFFER_COMPLETE).then_some(multisampled)
    }
}

/// Makes multisampled storage, and attaches it to the frame buffer that is bound.
fn attach_storage(
    gl: &glow::Context,
    format: u32,
    attachment: u32,
    viewport: Rect<i32>,
) -> Option<glow::Renderbuffer> {
    use glow::{FRAMEBUFFER, RENDERBUFFER};

    let size = viewport.size;
    // SAFETY: the context is current, and no call takes a pointer.
    unsafe {
        let storage = gl.create_renderbuffer().ok()?;
        gl.bind_renderbuffer(RENDERBUFFER, Some(storage));
        gl.renderbuffer_storage_multisample(RENDERBUFFER, SAMPLES, format, size.x, size.y);
        gl.framebuffer_renderbuffer(FRAMEBUFFER, attachment, RENDERBUFFER, Some(storage));
        Some(storage)
    }
}

impl Drop for Multisampled {
    fn drop(&mut self) {
        let Some(gl) = gl(&*self.server) else {
            return;
        };
        for storage in &self.storage {
            // SAFETY: the context is current, and it made this storage.
            unsafe { gl.delete_renderbuffer(*storage) };
        }
    }
}
