//! The rest of `bench horde`, which sets each size beside its baseline and times its frames, and `bench scale`.

use arcade::{
    Run,
    bench::{Batcher, Timings, count_instructions, median_round, time_runs},
    rules::*,
    view::CameraView,
};
use serde_json::{Value, json};

use super::{
    horde::{self, Fight, crowded, pacing},
    horde_nodes::NodeHorde,
};
use crate::survivors::GAME;

/// Every enemy steers at least once in this many ticks.
const TICKS_OF_A_CYCLE: usize = 8;
const SCALE_TICKS: u32 = 60;
const SCALE_ROUNDS: usize = 5;

/// A machine's speed drifts, so the horde and the scripted nodes take turns.
fn beside_baseline(fight: &mut Fight) -> Result<Value> {
    let mut nodes = NodeHorde::copy_of(&fight.settled)?;
    let mut baseline = Timings::default();
    for _ in 0..horde::ROUNDS {
        fight.play_round()?;
        // As in the horde's round, one tick goes untimed.
        nodes.tick();
        for _ in 0..TICKS_OF_A_CYCLE {
            baseline.time(|| nodes.tick());
        }
    }

    let mut line = fight.figures()?;
    line["baseline_tick_ms"] = baseline.median().into();
    line["baseline_triangles"] = nodes.layer.triangles.len().into();
    Ok(line)
}

/// Has the instructions counted of 10,000 enemies' ticks and vertices, as a horde and as scripted nodes.
pub fn count_horde(library: &Library) -> Result<Vec<Value>> {
    let mut fight = Fight::new(library, 10_000)?;
    let mut nodes = NodeHorde::copy_of(&fight.settled)?;
    fight.rewind();
    fight.tick();
    nodes.tick();

    let cycle = || 0..TICKS_OF_A_CYCLE;
    Ok(vec![
        count_instructions("horde", TICKS_OF_A_CYCLE, || {
            cycle().for_each(|_| fight.tick())
        }),
        count_instructions("nodes", TICKS_OF_A_CYCLE, || {
            cycle().for_each(|_| nodes.tick())
        }),
    ])
}

/// One line for each size. Where no window opens, `frame_ms` and `draw_calls` are null.
pub fn bench_horde(library: Library) -> Result<Vec<Value>> {
    const SIZES: [u32; 3] = [1_000, 10_000, 50_000];
    let mut lines = Vec::new();
    let mut runs = Vec::new();
    for size in SIZES {
        let mut fight = Fight::new(&library, size)?;
        lines.push(beside_baseline(&mut fight)?);
        runs.push(fight.settled);
    }

    let frames = time_runs(library, GAME.rules.id, runs).unwrap_or_else(|error| {
        log(&format!("Frames are not timed: {error:#}."));
        Vec::new()
    });
    for (index, line) in lines.iter_mut().enumerate() {
        line["frame_ms"] = json!(frames.get(index).map(|cost| cost.milliseconds));
        line["draw_calls"] = json!(frames.get(index).map(|cost| cost.draw_calls));
    }
    Ok(lines)
}

/// Times a tick and the building of its picture's vertices, with 100,000 enemies and with 10,000.
pub fn bench_horde_scale(library: &Library) -> Result<Value> {
    let mut large = crowded(library, 100_000)?;
    let mut small = crowded(library, 10_000)?;
    let mut batcher = Batcher::new(library.registry);
    let mut median_frame_ms = |run: &mut Run| {
        let mut frames = Timings::default();
        for _ in 0..SCALE_TICKS {
            frames.time(|| {
                run.tick(pacing(run));
                batcher.gather(&run.scene.graph, CameraView::default());
            });
        }
        frames.median()
    };
    let (large_ms, small_ms) = median_round(SCALE_ROUNDS, || {
        Ok((median_frame_ms(&mut large), median_frame_ms(&mut small)))
    })?;
    Ok(json!({
        "large_enemies": large.state().report.enemies.len(),
        "large_ms": large_ms,
        "small_enemies": small.state().report.enemies.len(),
        "small_ms": small_ms,
    }))
}
