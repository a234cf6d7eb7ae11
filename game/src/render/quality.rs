//! How finely the scene is drawn, and the search for the finest that holds the display's rate.

use crate::prelude::*;

/// The interface is always drawn at the window's own resolution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    Low,
    Medium,
    /// Where the search starts, so that a slow machine never waits for smooth edges.
    #[default]
    High,
    /// With smooth edges.
    Best,
}

impl Quality {
    pub const ALL: [Self; 4] = [Self::Low, Self::Medium, Self::High, Self::Best];

    /// The scene's size in pixels, over the window's.
    pub fn resolution(self) -> f32 {
        match self {
            Self::Low => 0.5,
            Self::Medium => 0.7,
            Self::High | Self::Best => 1.0,
        }
    }

    fn step(self, by: isize) -> Option<Self> {
        Self::ALL
            .get((self as usize).checked_add_signed(by)?)
            .copied()
    }
}

/// Frames are judged by their median, over at least this many seconds and frames.
const STRETCH: (f32, usize) = (0.5, 3);
/// Frames this much longer than the display's count as no slower.
const TOLERANCE: f32 = 1.1;
/// A coarser picture must be this much faster to be worth having.
const LEAST_GAIN: f32 = 1.25;
/// A trial ends at once after this many frames that are half as long again as the display's.
const MOST_MISSES: usize = 3;
/// The seconds of steady frames before a finer quality is tried, at the least and at the most.
const PATIENCE: (f32, f32) = (3.0, 120.0);

/// Waiting for the display hides how much time is to spare. So a finer quality is first tried unseen, and
/// shown only once it has kept up.
#[derive(Default)]
pub struct AutoQuality {
    pub shown: Quality,
    pub trial: Option<Quality>,
    frames: Vec<f32>,
    /// The median frame of each quality that has been too slow, since the last that was not.
    too_slow: Vec<(Quality, f32)>,
    /// The median frame at which a coarser quality has proved no faster.
    accepted: f32,
    patience: f32,
    steady_for: f32,
}

impl AutoQuality {
    /// Takes the time from the last frame of play to this one, and the display's, in seconds.
    pub fn after_frame(&mut self, seconds: f32, period: f32) {
        self.frames.push(seconds);
        let (total, misses) = (
            self.frames.iter().sum::<f32>(),
            self.frames
                .iter()
                .filter(|frame| **frame > period * 1.5)
                .count(),
        );
        if self.trial.is_some() && misses >= MOST_MISSES {
            self.frames.clear();
            return self.back_off(seconds, period);
        } else if total < STRETCH.0 || self.frames.len() < STRETCH.1 {
            return;
        }
        self.frames.sort_by(f32::total_cmp);
        let median = self.frames[self.frames.len() / 2];
        self.frames.clear();
        match (self.trial, median <= period * TOLERANCE) {
            (Some(finer), true) => {
                (self.shown, self.trial, self.patience, self.steady_for) =
                    (finer, None, PATIENCE.0, 0.0)
            }
            (Some(_), false) => self.back_off(median, period),
            (None, true) => {
                self.too_slow.clear();
                (self.accepted, self.steady_for) = (0.0, self.steady_for + total);
                self.trial = self
                    .shown
                    .step(1)
                    .filter(|_| self.steady_for >= self.patience);
            }
            (None, false) if median > self.accepted * 1.3 => self.give_way(median, period),
            (None, false) => {}
        }
    }

    /// The further a quality fell short, the longer before it is worth a stutter to try it again.
    fn back_off(&mut self, frame: f32, period: f32) {
        let patience = (PATIENCE.0 * (frame / period).powi(2)).max(self.patience * 2.0);
        (self.trial, self.patience, self.steady_for) = (None, patience.min(PATIENCE.1), 0.0);
    }

    fn give_way(&mut self, median: f32, period: f32) {
        self.too_slow.push((self.shown, median));
        self.back_off(median, period);
        if let Some(coarser) = self.shown.step(-1) {
            self.shown = coarser;
            return;
        }
        // Where pixels are not what holds the frames up, there is nothing to gain by a worse picture.
        let fastest = self
            .too_slow
            .iter()
            .map(|(_, frame)| *frame)
            .fold(median, f32::min);
        let finest = self
            .too_slow
            .drain(..)
            .find(|(_, frame)| *frame <= fastest * LEAST_GAIN);
        (self.shown, self.accepted) = finest.unwrap_or((self.shown, median));
    }
}
