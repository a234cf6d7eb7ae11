//! The runner's speed and distance, by the run's clock.
//!
//! It gains speed evenly until it reaches the top. Both numbers come from a formula and are never
//! stepped, so a row can be placed for the very moment at which the runner will reach it.

/// Speeds are in units a second.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pace {
    start: f64,
    gain: f64,
    top: f64,
}

impl Pace {
    /// A runner who starts above the top speed keeps that speed.
    pub fn new(start: f32, gain: f32, top: f32) -> Self {
        Self {
            start: start.into(),
            gain: gain.into(),
            top: top.max(start).into(),
        }
    }

    pub fn speed(&self, seconds: f64) -> f32 {
        (self.start + self.gain * seconds).min(self.top) as f32
    }

    /// How far the runner goes between two moments.
    pub fn between(&self, from: f64, to: f64) -> f64 {
        self.distance(to) - self.distance(from)
    }

    /// Where a speed lies between the start, 0, and the top, 1.
    pub fn share(&self, speed: f32) -> f32 {
        let range = self.top - self.start;
        if range > 0.0 {
            ((f64::from(speed) - self.start) / range) as f32
        } else {
            1.0
        }
    }

    /// How long the runner goes on gaining speed.
    pub fn seconds_to_top(&self) -> f64 {
        if self.gain > 0.0 {
            (self.top - self.start) / self.gain
        } else {
            0.0
        }
    }

    /// How far the runner has come by this time.
    fn distance(&self, seconds: f64) -> f64 {
        let gaining = seconds.min(self.seconds_to_top());
        self.start * seconds + self.gain * gaining * (seconds - gaining / 2.0)
    }
}
