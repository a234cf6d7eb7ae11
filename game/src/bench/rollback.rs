//! `bench rollback`: times going back eight ticks in a horde, against a plain tick.
//!
//! Two runs go through the crowd as a peer's do. In each round the confirmed one plays a plain tick, and the
//! predicted one is rolled back and plays eight. Each guess differs from the last, so that the events do too.

use arcade::{bench::Timings, rules::*};
use serde_json::{Value, json};

use super::horde::{crowded, pacing};

const ENEMIES: u32 = 5000;
const TICKS_BACK: u32 = 8;
const ROUNDS: u32 = 300;

pub fn bench_rollback(library: &Library) -> Result<Value> {
    let mut confirmed = crowded(library, ENEMIES)?;
    let mut predicted = confirmed.duplicate();

    let mut ticks = Timings::default();
    let mut rollbacks = Timings::default();
    let mut copies = Timings::default();
    let mut hashes = Timings::default();
    for round in 0..ROUNDS {
        let command = pacing(&confirmed);
        ticks.time(|| confirmed.tick(command));

        let guess = Command::default().walking(geometry::spread_heading(round as usize));
        rollbacks.time(|| -> Result<()> {
            predicted.confirm(&confirmed);
            copies.time(|| predicted.copy_from(&confirmed))?;
            for _ in 0..TICKS_BACK {
                predicted.predict(guess);
            }
            predicted.take_events();
            Ok(())
        })?;
    }
    for _ in 0..TICKS_BACK {
        hashes.time(|| confirmed.whole_hash())?;
    }

    Ok(json!({
        "enemies": confirmed.state().report.enemies.len(),
        "ticks_back": TICKS_BACK,
        "tick_ms": ticks.median(),
        "rollback_ms": rollbacks.median(),
        "copy_ms": copies.median(),
        "whole_hash_ms": hashes.median(),
    }))
}
