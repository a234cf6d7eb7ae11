//! The window, as the interface sees it.

use crate::prelude::*;

/// The long and short side, in interface units, of the window that screens are drawn for.
pub const USUAL: [f32; 2] = [1120.0, 630.0];
/// The long and short side of the smallest window that they must still fit in.
pub const TIGHTEST: [f32; 2] = [800.0, 450.0];
/// Below this scale, per unit of pixel density, small text is hard to read.
const SMALLEST_LEGIBLE: f32 = 0.9;
/// Each distinct text size keeps a page of glyphs for good, so the scale moves in steps.
const SCALE_STEPS: f32 = 10.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Viewport {
    /// In the screen's own pixels.
    pub size: Vec2,
    pub density: f32,
    /// Pixels that a notch or a rounded corner may hide: left, top, right, bottom.
    pub insets: [f32; 4],
    /// The player's choice, where 1 is the usual size.
    pub zoom: f32,
    /// The long side, in interface units, of a screen that needs more than the tightest.
    pub long_side: f32,
    pub is_browser: bool,
    /// Whether a finger is the device in use.
    pub is_touch: bool,
}

impl Viewport {
    pub fn new(width: f32, height: f32) -> Self {
        Self {
            size: Vec2::new(width, height),
            density: 1.0,
            zoom: 1.0,
            ..Self::default()
        }
    }

    /// Pixels for each interface unit.
    pub fn scale(&self) -> f32 {
        let [left, top, right, bottom] = self.insets;
        let safe = self.size - Vec2::new(left + right, top + bottom);
        let fitting = |[long, short]: [f32; 2]| (safe.max() / long).min(safe.min() / short);
        let wanted = fitting(USUAL).max(SMALLEST_LEGIBLE * self.density) * self.zoom;
        let scale = wanted.min(fitting(self.tightest()));

        // The small addition keeps a scale that is exactly on a step from rounding down to the one below.
        let steps = (scale * SCALE_STEPS + 1e-3).floor();
        steps.max(1.0) / SCALE_STEPS
    }

    /// Whether the width is too small for a landscape layout.
    pub fn is_narrow(&self) -> bool {
        self.size.x / self.scale() < self.tightest()[0] - 1.0
    }

    fn tightest(&self) -> [f32; 2] {
        [TIGHTEST[0].max(self.long_side), TIGHTEST[1]]
    }
}
