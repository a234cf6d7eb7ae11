//! The rest of `bench horde`: frames in a window, and the baseline of one scripted node for each enemy.

use fyrox::scene::{base::BaseBuilder, dim2::rectangle::RectangleBuilder};
use serde_json::{Value, json};

use super::{
    Timings,
    frame::desktop::time_runs,
    horde::{bench_horde_ticks, crowded, pacing, spiral},
    median_round,
};
use crate::{
    app::ScriptRunner,
    games::survivors::GAME,
    render::{Batcher, CameraView},
    sim::prelude::*,
};

const BASELINE_TICKS: u32 = 60;
const LARGEST_BASELINE: u32 = 10_000;
const ROUNDS: usize = 5;

/// The baseline's enemy, which only chases.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "fce2013c-86bc-43d8-aba6-2a1386931b7d")]
struct Chaser {
    hero: Handle<Node>,
    speed: f32,
}

impl ScriptTrait for Chaser {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &mut context.scene.graph;
        let hero = graph.try_get_node(self.hero)?.global_position();
        let transform = graph
            .try_get_node_mut(context.handle)?
            .local_transform_mut();
        let toward = (hero - **transform.position())
            .try_normalize(1e-5)
            .unwrap_or_default();
        transform.offset(toward * self.speed * context.dt);
        Ok(())
    }
}

/// The median tick of the engine's usual way, with physics off.
fn baseline_tick_ms(enemies: u32) -> Result<f64> {
    let (mut engine, mut scene, mut ticks) =
        (ScriptRunner::new()?, Scene::new(), Timings::default());
    let hero = RectangleBuilder::new(BaseBuilder::new())
        .build(&mut scene.graph)
        .to_base();
    for index in 0..enemies {
        let enemy = BaseBuilder::new().with_script(Chaser { hero, speed: 2.2 });
        let enemy = RectangleBuilder::new(enemy)
            .build(&mut scene.graph)
            .to_base();
        scene.graph.place(enemy, spiral(index).push(0.0), 0.0);
    }
    (0..BASELINE_TICKS).for_each(|_| ticks.time(|| engine.update(&mut scene, TICK_SECONDS)));
    Ok(ticks.median())
}

/// A machine's speed drifts, so ours and the baseline take turns. Gives the round with the median ratio.
fn median_line(library: &Library, enemies: u32) -> Result<Value> {
    if enemies > LARGEST_BASELINE {
        return bench_horde_ticks(library, enemies);
    }
    let round = |_| {
        let (mut line, baseline) = (
            bench_horde_ticks(library, enemies)?,
            baseline_tick_ms(enemies)?,
        );
        line["baseline_tick_ms"] = baseline.into();
        Ok((
            baseline / line["tick_ms"].as_f64().unwrap_or(f64::NAN),
            line,
        ))
    };
    let mut rounds = (0..ROUNDS).map(round).collect::<Result<Vec<_>>>()?;
    rounds.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(rounds.swap_remove(ROUNDS / 2).1)
}

/// One line for each size. Where no window opens, `frame_ms` and `draw_calls` are null.
pub fn bench_horde(library: Library) -> Result<Vec<Value>> {
    const SIZES: [u32; 3] = [1_000, 10_000, 50_000];
    let mut lines = SIZES
        .iter()
        .map(|size| median_line(&library, *size))
        .collect::<Result<Vec<_>>>()?;
    let runs = SIZES
        .iter()
        .map(|size| crowded(&library, *size))
        .collect::<Result<_>>()?;
    let frames = time_runs(library, GAME.rules.id, runs)
        .inspect_err(|error| log(&format!("Frames are not timed: {error:#}.")))
        .unwrap_or_default();
    for (index, line) in lines.iter_mut().enumerate() {
        line["frame_ms"] = json!(frames.get(index).map(|(milliseconds, _)| milliseconds));
        line["draw_calls"] = json!(frames.get(index).map(|(_, calls)| calls));
    }
    Ok(lines)
}

/// Times a tick and the building of its picture's vertices, with 100,000 enemies and with 10,000.
pub fn bench_horde_scale(library: &Library) -> Result<Value> {
    let (mut runs, mut batcher) = (
        [crowded(library, 100_000)?, crowded(library, 10_000)?],
        Batcher::new(library.registry),
    );
    let (large, small) = median_round(ROUNDS, || {
        let medians = runs.each_mut().map(|run| {
            let mut frames = Timings::default();
            for _ in 0..BASELINE_TICKS {
                frames.time(|| {
                    run.tick(pacing(run));
                    batcher.gather(&run.scene.graph, CameraView::default());
                });
            }
            frames.median()
        });
        Ok(medians.into())
    })?;
    let [large_count, small_count] = runs.map(|run| run.state().report.enemies.len());
    Ok(
        json!({ "large_enemies": large_count, "large_ms": large, "small_enemies": small_count, "small_ms": small }),
    )
}
