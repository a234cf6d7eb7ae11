//! Benchmarks that suit any game, and the tools for a game's own. `executor bench NAME` runs one and prints its figures, and
//! `cargo xtask bench` sets those beside their targets.
//!
//! A time alone says more about the machine than about the code, so where it can, a benchmark also
//! times a baseline in the same run, such as the engine's own way of doing the same job.

mod effort;
mod frame;
#[cfg(not(target_arch = "wasm32"))]
mod history;
#[cfg(not(target_arch = "wasm32"))]
mod jump;
#[cfg(not(target_arch = "wasm32"))]
mod latency;
#[cfg(not(target_arch = "wasm32"))]
mod relay;
#[cfg(not(target_arch = "wasm32"))]
mod sound;
mod stock;
mod unattended;

use web_time::{Duration, Instant};

pub use self::effort::{count_instructions, processor_ms};
#[cfg(target_arch = "wasm32")]
pub use self::frame::web::bench_frame;
#[cfg(feature = "testing")]
pub use self::sound::{loudness, peak, worst_peak};
#[cfg(not(target_arch = "wasm32"))]
pub use self::{
    frame::desktop::{
        FrameCost, RunTimings, bench_frame, bench_quality, time_replays, time_runs,
        time_saving_and_opening,
    },
    history::bench_history,
    jump::bench_jump,
    latency::SoundProbe,
    relay::bench_relay,
    sound::bench_sound,
};
use crate::prelude::*;
pub use crate::render::Batcher;
#[cfg(not(target_arch = "wasm32"))]
pub use crate::{
    app::{cosmetic_update, viewer::Viewer},
    assets::library::new_engine,
};

/// How long each of many runs took, in milliseconds.
#[derive(Default)]
pub struct Timings(pub Vec<f64>);

impl Timings {
    /// Does the work, and adds the time that it took.
    pub fn time<R>(&mut self, work: impl FnOnce() -> R) -> R {
        let started = Instant::now();
        let result = work();
        self.add(started.elapsed());
        result
    }

    /// Adds the time that one run took.
    pub fn add(&mut self, duration: Duration) {
        self.0.push(duration.as_secs_f64() * 1000.0);
    }

    /// The time that this percentage of the runs came within. With no runs it is NaN.
    pub fn percentile(&self, percent: usize) -> f64 {
        if self.0.is_empty() {
            return f64::NAN;
        }
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        let index = sorted.len() * percent / 100;
        sorted[index.min(sorted.len() - 1)]
    }

    /// The time that half of the runs came within.
    pub fn median(&self) -> f64 {
        self.percentile(50)
    }

    /// The longest time.
    pub fn worst(&self) -> f64 {
        self.percentile(100)
    }

    /// The average time.
    pub fn mean(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len() as f64
    }
}

/// Plays `count` rounds that each time two things, and returns the times of the round with the median ratio.
pub fn median_round(
    count: usize,
    mut round: impl FnMut() -> Result<(f64, f64)>,
) -> Result<(f64, f64)> {
    let mut rounds = Vec::new();
    for _ in 0..count {
        rounds.push(round()?);
    }

    let ratio = |(first, second): &(f64, f64)| first / second;
    rounds.sort_by(|one, other| ratio(one).total_cmp(&ratio(other)));
    Ok(rounds[count / 2])
}
