//! The window, as the interface sees it.
//!
//! Screens are laid out in *interface units*, for a window of the usual size. In any other window the whole
//! screen is scaled: as the window is, but not below what can be read, and never so that it stops fitting.

use crate::prelude::*;

/// A window's size in interface units, whichever way round it is held.
#[derive(Clone, Copy)]
pub struct Sides {
    pub long: f32,
    pub short: f32,
}

/// The window that screens are drawn for.
pub const USUAL: Sides = Sides {
    long: 1120.0,
    short: 630.0,
};
/// The smallest window that they must still fit in.
pub const TIGHTEST: Sides = Sides {
    long: 800.0,
    short: 450.0,
};
/// Below this scale, per unit of pixel density, small text is hard to read.
const SMALLEST_LEGIBLE: f32 = 0.9;
/// Each distinct text size keeps a page of glyphs for good, so the scale moves in steps.
const SCALE_STEPS: f32 = 10.0;

/// All that a screen must know of the window, to be laid out in it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Viewport {
    /// In the screen's own pixels.
    pub size: Vec2,
    /// The screen's own pixels for each of a page's.
    pub density: f32,
    /// Pixels that a notch or a rounded corner may hide: left, top, right, bottom.
    pub insets: [f32; 4],
    /// Pixels above the bottom inset that another screen lies over. They leave the scale as it is.
    pub covered_below: f32,
    /// The player's choice, where 1 is the usual size.
    pub zoom: f32,
    /// The long side, in interface units, of a screen that needs more than the tightest.
    pub long_side: f32,
    /// Whether the window is a page in a browser.
    pub is_browser: bool,
    /// Whether a finger is the device in use.
    pub is_touch: bool,
}

impl Viewport {
    /// A desktop window of this size, in pixels.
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
        let fitting = |sides: Sides| (safe.max() / sides.long).min(safe.min() / sides.short);
        let wanted = fitting(USUAL).max(SMALLEST_LEGIBLE * self.density) * self.zoom;
        let scale = wanted.min(fitting(self.tightest()));

        // The small addition keeps a scale that is exactly on a step from rounding down to the one below.
        let steps = (scale * SCALE_STEPS + 1e-3).floor();
        steps.max(1.0) / SCALE_STEPS
    }

    /// Whether the width is too small for a landscape layout.
    pub fn is_narrow(&self) -> bool {
        self.size.x / self.scale() < self.tightest().long - 1.0
    }

    fn tightest(&self) -> Sides {
        Sides {
            long: TIGHTEST.long.max(self.long_side),
            short: TIGHTEST.short,
        }
    }
}
