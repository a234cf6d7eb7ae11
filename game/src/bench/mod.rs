//! Benchmarks that need the game's insides. `cargo xtask bench` sets them beside their targets.

pub mod frame;
pub mod horde;
#[cfg(not(target_arch = "wasm32"))]
pub mod horde_baseline;
#[cfg(not(target_arch = "wasm32"))]
mod latency;
#[cfg(not(target_arch = "wasm32"))]
pub mod runs;
#[cfg(not(target_arch = "wasm32"))]
pub mod sound;
mod stock;
mod unattended;

use web_time::Instant;

use crate::prelude::*;

/// How long each of many runs took, in milliseconds.
#[derive(Default)]
pub struct Timings(pub Vec<f64>);

impl Timings {
    pub fn time<R>(&mut self, work: impl FnOnce() -> R) -> R {
        let started = Instant::now();
        let result = work();
        self.0.push(started.elapsed().as_secs_f64() * 1000.0);
        result
    }

    pub fn percentile(&self, percent: usize) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        sorted
            .get(sorted.len() * percent / 100)
            .or(sorted.last())
            .copied()
            .unwrap_or(f64::NAN)
    }

    pub fn median(&self) -> f64 {
        self.percentile(50)
    }

    pub fn mean(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len() as f64
    }
}

/// Of several rounds that each time two things, the one with the median ratio.
fn median_round(count: usize, round: impl FnMut() -> Result<(f64, f64)>) -> Result<(f64, f64)> {
    let mut rounds = std::iter::repeat_with(round)
        .take(count)
        .collect::<Result<Vec<_>>>()?;
    rounds.sort_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1)));
    Ok(rounds[count / 2])
}
