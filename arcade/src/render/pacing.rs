//! Keeps a software driver's threads busy while a frame is still being sent.
//!
//! Mesa's llvmpipe works on vertices in our own thread, and on pixels in others. Those wait until it is
//! told to flush, which is usually at the frame's end. Flushing now and then lets both go on at once.
//! No other driver is flushed, since a tiled graphics card would store and load its whole picture each time.

use fyrox::graphics::server::GraphicsServer;
use glow::HasContext;

use super::offscreen::gl;

/// The driver is flushed once this many triangles wait. Each flush has a cost of its own.
const TRIANGLES_IN_A_FLUSH: usize = 1500;
/// A layer with more than that is drawn in this many calls, however large it is.
const PARTS_OF_A_LAYER: usize = 4;

pub struct Pacer {
    is_wanted: bool,
    /// The triangles that have been sent since the last flush.
    waiting: usize,
}

impl Pacer {
    pub fn new(server: &dyn GraphicsServer) -> Self {
        // SAFETY: the context is current, and the call takes no pointer.
        let is_llvmpipe = |gl: &glow::Context| {
            unsafe { gl.get_parameter_string(glow::RENDERER) }.starts_with("llvmpipe")
        };
        Self {
            // A browser's driver is in a process of its own already.
            is_wanted: cfg!(not(target_arch = "wasm32")) && gl(server).is_some_and(is_llvmpipe),
            waiting: 0,
        }
    }

    pub fn begin_frame(&mut self) {
        self.waiting = 0;
    }

    /// Call before each draw call, with the number of its triangles.
    pub fn before_call(&mut self, triangles: usize, server: &dyn GraphicsServer) {
        if self.is_wanted && self.waiting > 0 && self.waiting + triangles > TRIANGLES_IN_A_FLUSH {
            server.flush();
            self.waiting = 0;
        }
        self.waiting += triangles;
    }

    /// The triangles of each call that draws a layer of this many: the place of the first, and their number.
    pub fn parts(&self, triangles: usize) -> impl Iterator<Item = (usize, usize)> + use<> {
        let mut in_a_part = triangles.max(1);
        if self.is_wanted && triangles > TRIANGLES_IN_A_FLUSH {
            in_a_part = triangles.div_ceil(PARTS_OF_A_LAYER);
        }
        let firsts = (0..triangles).step_by(in_a_part);
        firsts.map(move |first| (first, in_a_part.min(triangles - first)))
    }
}
