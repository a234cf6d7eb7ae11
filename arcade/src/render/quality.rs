//! How finely the scene is drawn, and the search for the finest that holds the display's rate.
//!
//! [`AutoQuality`] judges frames in stretches of half a second. After a slow stretch it shows the next
//! coarser quality at once. Going finer is harder, because waiting for the display hides how much time
//! is to spare. So after a spell of steady frames the next finer quality is put on trial: its work is done
//! unseen, and it is shown only if the frames keep up.

use crate::prelude::*;

/// How finely the scene is drawn. The interface is always drawn at the window's own resolution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    /// Half the window's resolution.
    Low,
    /// 70% of the window's resolution.
    Medium,
    /// The window's resolution. The search starts here, so that a slow machine never waits for smooth edges.
    #[default]
    High,
    /// The window's resolution, with smooth edges.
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

    fn finer(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }

    fn coarser(self) -> Option<Self> {
        let index = (self as usize).checked_sub(1)?;
        Some(Self::ALL[index])
    }
}

/// A stretch lasts at least this many seconds and frames, and is judged by its median frame.
const STRETCH_SECONDS: f32 = 0.5;
const STRETCH_FRAMES: usize = 3;
/// A frame of up to this many of the display's periods counts as keeping up.
const TOLERANCE: f32 = 1.1;
/// A frame of more than this many periods is a miss, and a trial ends at once after so many misses.
const MISS: f32 = 1.5;
const MOST_MISSES: usize = 3;
/// A coarser picture must be this many times as fast to be worth having.
const LEAST_GAIN: f32 = 1.25;
/// Once a slow frame has been accepted, frames must get this many times as slow to start a new search.
const NOTABLY_SLOWER: f32 = 1.3;
/// The seconds of steady frames that come before a trial, at the least and at the most.
const LEAST_PATIENCE: f32 = 3.0;
const MOST_PATIENCE: f32 = 120.0;

/// A quality that has not kept up.
#[derive(Clone, Copy)]
struct Shortfall {
    quality: Quality,
    median_frame: f32,
}

/// The search for the finest quality that keeps up with the display. All its times are in seconds.
#[derive(Default)]
pub struct AutoQuality {
    /// The quality that the player sees.
    pub shown: Quality,
    /// A finer quality, whose work the renderer is to do unseen.
    pub trial: Option<Quality>,
    /// The frames of the present stretch.
    frames: Vec<f32>,
    /// Each quality that has been too slow since the last one that was not, from the finest down.
    shortfalls: Vec<Shortfall>,
    /// A median frame that is slow, but that a coarser quality has proved not to mend. It is 0 if there is none.
    accepted_frame: f32,
    /// How long frames must be steady before the next trial.
    patience: f32,
    steady_for: f32,
}

impl AutoQuality {
    /// Takes the time from the last frame of play to this one, and the time between the display's refreshes.
    pub fn after_frame(&mut self, seconds: f32, period: f32) {
        self.frames.push(seconds);

        let misses = self.frames.iter().filter(|frame| **frame > period * MISS);
        if self.trial.is_some() && misses.count() >= MOST_MISSES {
            self.frames.clear();
            self.put_off_trials(seconds, period);
            return;
        }

        let length: f32 = self.frames.iter().sum();
        if length < STRETCH_SECONDS || self.frames.len() < STRETCH_FRAMES {
            return;
        }
        self.frames.sort_by(f32::total_cmp);
        let median = self.frames[self.frames.len() / 2];
        self.frames.clear();
        self.judge_stretch(length, median, period);
    }

    fn judge_stretch(&mut self, length: f32, median: f32, period: f32) {
        let has_kept_up = median <= period * TOLERANCE;
        match self.trial {
            Some(finer) if has_kept_up => self.adopt(finer),
            Some(_) => self.put_off_trials(median, period),
            None if has_kept_up => self.stay_steady(length),
            None if median > self.accepted_frame * NOTABLY_SLOWER => {
                self.go_coarser(median, period)
            }
            None => {}
        }
    }

    fn adopt(&mut self, finer: Quality) {
        self.shown = finer;
        self.trial = None;
        self.patience = LEAST_PATIENCE;
        self.steady_for = 0.0;
    }

    fn stay_steady(&mut self, seconds: f32) {
        self.shortfalls.clear();
        self.accepted_frame = 0.0;
        self.steady_for += seconds;
        if self.steady_for >= self.patience {
            self.trial = self.shown.finer();
        }
    }

    /// Ends any trial. The slower the frame was, the longer it is before another is worth the stutter.
    fn put_off_trials(&mut self, frame: f32, period: f32) {
        let for_this_frame = LEAST_PATIENCE * (frame / period).powi(2);
        self.patience = for_this_frame.max(self.patience * 2.0).min(MOST_PATIENCE);
        self.trial = None;
        self.steady_for = 0.0;
    }

    fn go_coarser(&mut self, median_frame: f32, period: f32) {
        self.shortfalls.push(Shortfall {
            quality: self.shown,
            median_frame,
        });
        self.put_off_trials(median_frame, period);

        match self.shown.coarser() {
            Some(coarser) => self.shown = coarser,
            None => self.accept_slow_frames(median_frame),
        }
    }

    /// Even the coarsest quality is too slow. Pixels may not be what holds the frames up, so this goes
    /// back to the finest quality that was nearly as fast as any.
    fn accept_slow_frames(&mut self, coarsest_frame: f32) {
        let shortfalls = std::mem::take(&mut self.shortfalls);
        let mut fastest = coarsest_frame;
        for shortfall in &shortfalls {
            fastest = fastest.min(shortfall.median_frame);
        }

        self.accepted_frame = coarsest_frame;
        for shortfall in shortfalls {
            if shortfall.median_frame <= fastest * LEAST_GAIN {
                self.shown = shortfall.quality;
                self.accepted_frame = shortfall.median_frame;
                return;
            }
        }
    }
}
