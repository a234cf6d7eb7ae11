//! The run's clock, by which the whole street is laid out.
//!
//! A boost makes this clock run fast, and a stun stops it. So a seed gives the same street whatever
//! happens to the runner, and only the time that the player has to get through it changes.

use arcade::rules::*;

/// A tick at the usual speed moves the clock on by this many steps. As it is a power of two, whole
/// ticks add up with no rounding.
const STEPS_IN_A_TICK: i64 = 1024;
/// A push from behind is spread over several ticks, so that none of them has more steps than this.
const MOST_STEPS: i64 = 5 * STEPS_IN_A_TICK;
/// No run's clock gets beyond this many seconds.
const LATEST: f64 = 1e8;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RunClock {
    /// Where it began, in seconds. That is 0 unless the run started at a later wave.
    started_at: f64,
    steps: u64,
    /// The steps that pushes have yet to add, or below 0 to take away.
    steps_owed: i64,
}

impl RunClock {
    pub fn starting_at(seconds: f64) -> Self {
        Self {
            started_at: seconds,
            ..Self::default()
        }
    }

    pub fn seconds(&self) -> f64 {
        let ticks_run = self.steps as f64 / STEPS_IN_A_TICK as f64;
        self.started_at + ticks_run / f64::from(ticks(1.0))
    }

    pub fn is_sound(&self) -> bool {
        self.started_at >= 0.0 && self.seconds() <= LATEST
    }

    /// Moves on by one tick at this tempo, where 1 is the usual. It never goes back.
    pub fn tick(&mut self, tempo: f32) {
        let own_steps = (tempo * STEPS_IN_A_TICK as f32) as i64;
        let wanted = own_steps.saturating_add(self.steps_owed);
        let steps = wanted.clamp(0, MOST_STEPS);
        self.steps_owed = wanted - steps;
        self.steps += steps.cast_unsigned();
    }

    /// Has the next ticks gain this much time. Below 0, the clock waits until it has lost as much.
    pub fn push(&mut self, seconds: f32) {
        let steps = seconds / TICK_SECONDS * STEPS_IN_A_TICK as f32;
        self.steps_owed = self.steps_owed.saturating_add(steps as i64);
    }
}
