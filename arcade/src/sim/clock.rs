//! Ticks, and how the time between frames turns into them.
//!
//! Rules count time in ticks, sixty to the second. Frames come at any rate, so the application adds
//! each frame's time to a [`Clock`] and plays the whole ticks that have fallen due. The part of a tick
//! that is left over tells the view how far between two ticks to draw.

const TICKS_PER_SECOND: f32 = 60.0;
/// How long one tick lasts.
pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND;
/// A frame counts for at most this many seconds, so that after a stall the game goes on from where it
/// was, rather than catch up.
const LONGEST_FRAME: f32 = 0.15;

/// The whole number of ticks that is nearest to a time.
pub fn ticks(seconds: f32) -> u32 {
    libm::roundf(seconds * TICKS_PER_SECOND) as u32
}

/// How many whole seconds these ticks last.
pub fn whole_seconds(ticks: u64) -> u64 {
    ticks / TICKS_PER_SECOND as u64
}

/// Counts the ticks that fall due as time passes. It never reads the time itself.
#[derive(Default)]
pub struct Clock {
    /// The part of the next tick that has already passed, from 0 to 1.
    owed: f64,
}

impl Clock {
    /// A clock for a run that stands still, so that frames show the last tick just as it ended.
    pub fn at_rest() -> Self {
        Self { owed: 0.999 }
    }

    /// The part of a frame's time that counts.
    pub fn counted(seconds: f32) -> f32 {
        seconds.clamp(0.0, LONGEST_FRAME)
    }

    /// How many ticks fall due in the next `seconds` of game time.
    pub fn advance(&mut self, seconds: f32) -> u32 {
        self.owed += f64::from(seconds) * f64::from(TICKS_PER_SECOND);
        let due = self.owed.floor();
        self.owed -= due;
        due as u32
    }

    /// Follows another clock, by which the frame is this far between two ticks.
    pub(crate) fn set_blend(&mut self, blend: f32) {
        self.owed = blend.into();
    }

    /// How far the frame is between the last tick and the next, from 0 to 1.
    pub fn blend(&self) -> f32 {
        self.owed as f32
    }
}
