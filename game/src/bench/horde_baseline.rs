//! The rest of `bench horde`: frames in a window, and the baseline of one scripted node for each enemy.

use arcade::{
    Run,
    bench::{Batcher, Timings, cosmetic_update, median_round, new_engine, time_runs},
    rules::*,
    view::CameraView,
};
use fyrox::{
    engine::ApplicationLoopController,
    scene::{base::BaseBuilder, dim2::rectangle::RectangleBuilder},
};
use serde_json::{Value, json};

use super::horde::{bench_horde_ticks, crowded, pacing, spiral};
use crate::survivors::GAME;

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
    let mut engine = new_engine(Default::default())?;
    let scene = engine.scenes.add(chasers(enemies));
    engine.register_scripted_scene(scene);

    let running = true.into();
    let controller = ApplicationLoopController::Headless { running: &running };
    let mut ticks = Timings::default();
    for _ in 0..BASELINE_TICKS {
        let switches = [(scene, cosmetic_update())].into_iter().collect();
        ticks.time(|| engine.pre_update(TICK_SECONDS, controller, &mut 0.0, switches));
    }
    Ok(ticks.median())
}

/// A scene with a hero, and this many scripted nodes that chase it.
fn chasers(count: u32) -> Scene {
    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    let hero = RectangleBuilder::new(BaseBuilder::new())
        .build(graph)
        .to_base();
    for index in 0..count {
        let base = BaseBuilder::new().with_script(Chaser { hero, speed: 2.2 });
        let chaser = RectangleBuilder::new(base).build(graph).to_base();
        graph.place(chaser, spiral(index).push(0.0), 0.0);
    }
    scene
}

/// A machine's speed drifts, so ours and the baseline take turns. Gives the round with the median ratio.
fn median_line(library: &Library, enemies: u32) -> Result<Value> {
    if enemies > LARGEST_BASELINE {
        return bench_horde_ticks(library, enemies);
    }
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        let mut line = bench_horde_ticks(library, enemies)?;
        let baseline_ms = baseline_tick_ms(enemies)?;
        line["baseline_tick_ms"] = baseline_ms.into();
        let ratio = baseline_ms / line["tick_ms"].as_f64().unwrap_or(f64::NAN);
        rounds.push((ratio, line));
    }
    rounds.sort_by(|(one, _), (other, _)| one.total_cmp(other));
    let (_, median) = rounds.swap_remove(ROUNDS / 2);
    Ok(median)
}

/// One line for each size. Where no window opens, `frame_ms` and `draw_calls` are null.
pub fn bench_horde(library: Library) -> Result<Vec<Value>> {
    const SIZES: [u32; 3] = [1_000, 10_000, 50_000];
    let mut lines = Vec::new();
    let mut runs = Vec::new();
    for size in SIZES {
        lines.push(median_line(&library, size)?);
        runs.push(crowded(&library, size)?);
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
        for _ in 0..BASELINE_TICKS {
            frames.time(|| {
                run.tick(pacing(run));
                batcher.gather(&run.scene.graph, CameraView::default());
            });
        }
        frames.median()
    };
    let (large_ms, small_ms) = median_round(ROUNDS, || {
        Ok((median_frame_ms(&mut large), median_frame_ms(&mut small)))
    })?;
    Ok(json!({
        "large_enemies": large.state().report.enemies.len(),
        "large_ms": large_ms,
        "small_enemies": small.state().report.enemies.len(),
        "small_ms": small_ms,
    }))
}
