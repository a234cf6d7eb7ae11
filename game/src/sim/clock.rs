//! Turns the time between frames into whole ticks.

const TICKS_PER_SECOND: f32 = 60.0;
pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND;
/// After a stall the game goes on from where it was, rather than catch up.
const LONGEST_FRAME: f32 = 0.15;

/// The nearest whole number of ticks.
pub fn ticks(seconds: f32) -> u32 {
    libm::roundf(seconds * TICKS_PER_SECOND) as u32
}

pub fn whole_seconds(ticks: u64) -> u64 {
    ticks / TICKS_PER_SECOND as u64
}

#[derive(Default)]
pub struct Clock {
    owed: f64,
}

impl Clock {
    /// One whose frame shows the last tick just as it ended.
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

    /// How far the frame is between the last tick and the next, from 0 to 1.
    pub fn blend(&self) -> f32 {
        self.owed as f32
    }
}
