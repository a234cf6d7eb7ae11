//! A picture of the scene at another resolution than the window's, or with smooth edges.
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

const SAMPLES: i32 = 4;

pub struct Offscreen {
    pub quality: Quality,
    pub viewport: Rect<i32>,
    pub picture: GpuFrameBuffer,
    /// `None` unless edges are to be smooth, and the driver can do that.
    multisampled: Option<Multisampled>,
}

struct Multisampled {
    frame_buffer: GpuFrameBuffer,
    storage: Vec<glow::Renderbuffer>,
    server: SharedGraphicsServer,
}

pub(super) fn gl(server: &dyn GraphicsServer) -> Option<&glow::Context> {
    Some(&server.as_any().downcast_ref::<GlGraphicsServer>()?.gl)
}

pub fn frame_buffer(
    server: &dyn GraphicsServer,
    [width, height]: [usize; 2],
) -> Result<GpuFrameBuffer, FrameworkError> {
    let target = |kind| server.create_2d_render_target("Offscreen", kind, width, height);
    let (depth, color) = (target(PixelKind::D24S8)?, target(PixelKind::RGBA8)?);
    server.create_frame_buffer(
        Some(Attachment::depth_stencil(depth)),
        vec![Attachment::color(color)],
    )
}

impl Offscreen {
    pub fn viewport(window: Vec2, quality: Quality) -> Rect<i32> {
        let size = (window * quality.resolution()).map(|side| side.round().max(1.0) as i32);
        Rect::new(0, 0, size.x, size.y)
    }

    pub fn new(
        server: &SharedGraphicsServer,
        window: Vec2,
        quality: Quality,
    ) -> Result<Self, FrameworkError> {
        let viewport = Self::viewport(window, quality);
        let picture = frame_buffer(&**server, [viewport.w() as usize, viewport.h() as usize])?;
        let multisampled = (quality == Quality::Best)
            .then(|| Multisampled::new(server, viewport))
            .flatten();
        Ok(Self {
            quality,
            viewport,
            picture,
            multisampled,
        })
    }

    /// What to draw into. `resolve` then makes the picture of it.
    pub fn canvas(&self) -> &GpuFrameBuffer {
        self.multisampled
            .as_ref()
            .map_or(&self.picture, |it| &it.frame_buffer)
    }

    pub fn resolve(&self) {
        if let Some(Multisampled { frame_buffer, .. }) = &self.multisampled {
            let (width, height) = (self.viewport.w(), self.viewport.h());
            frame_buffer.blit_to(
                &self.picture,
                0,
                0,
                width,
                height,
                0,
                0,
                width,
                height,
                true,
                false,
                false,
            );
        }
    }

    pub fn stretch_onto(
        &self,
        target: &GpuFrameBuffer,
        size: Rect<i32>,
        server: &dyn GraphicsServer,
    ) {
        // A copy of nothing binds the two through the engine, which keeps track of that.
        self.picture
            .blit_to(target, 0, 0, 0, 0, 0, 0, 0, 0, false, false, false);
        // Doubled pixels need no filter, which would cost a software driver all that they save.
        let (from, filter) = (
            self.viewport,
            if self.quality == Quality::Medium {
                glow::LINEAR
            } else {
                glow::NEAREST
            },
        );
        let Some(gl) = gl(server) else { return };
        // SAFETY: the context is current, and the call takes no pointer.
        unsafe {
            gl.blit_framebuffer(
                0,
                0,
                from.w(),
                from.h(),
                0,
                0,
                size.w(),
                size.h(),
                glow::COLOR_BUFFER_BIT,
                filter,
            );
        }
    }
}

impl Multisampled {
    /// One of the engine's frame buffers, with its textures swapped for multisampled storage.
    fn new(server: &SharedGraphicsServer, viewport: Rect<i32>) -> Option<Self> {
        let (gl, frame_buffer) = (gl(&**server)?, frame_buffer(&**server, [1, 1]).ok()?);
        // Clearing binds it.
        frame_buffer.clear(viewport, None, None, None);
        let mut own = Self {
            frame_buffer,
            storage: Vec::new(),
            server: server.clone(),
        };
        let parts = [
            (glow::RGBA8, glow::COLOR_ATTACHMENT0),
            (glow::DEPTH24_STENCIL8, glow::DEPTH_STENCIL_ATTACHMENT),
        ];
        // SAFETY: the context is current, and no call takes a pointer.
        unsafe {
            for (format, attachment) in parts {
                let storage = gl.create_renderbuffer().ok()?;
                own.storage.push(storage);
                gl.bind_renderbuffer(glow::RENDERBUFFER, Some(storage));
                gl.renderbuffer_storage_multisample(
                    glow::RENDERBUFFER,
                    SAMPLES,
                    format,
                    viewport.w(),
                    viewport.h(),
                );
                gl.framebuffer_renderbuffer(
                    glow::FRAMEBUFFER,
                    attachment,
                    glow::RENDERBUFFER,
                    Some(storage),
                );
            }
            (gl.check_framebuffer_status(glow::FRAMEBUFFER) == glow::FRAMEBUFFER_COMPLETE)
                .then_some(own)
        }
    }
}

impl Drop for Multisampled {
    fn drop(&mut self) {
        let Some(gl) = gl(&*self.server) else { return };
        // SAFETY: the context is current, and these are its own.
        self.storage
            .iter()
            .for_each(|storage| unsafe { gl.delete_renderbuffer(*storage) });
    }
}
