//! Frames fall between ticks, so each moving thing is drawn part of the way along its last step.

use arcade::view::*;

/// Where something is drawn that has just made this `step` to `at`. `blend` goes from 0 to 1 over a tick.
pub fn blended(at: Vec2, step: Vec2, blend: f32) -> Vec2 {
    at - step * (1.0 - blend)
}
