//! `bench frame`: a game's busiest scene, drawn by our pass and by the stock pipeline in one
//! window, with shadow maps and anti-aliasing off in both.

use fyrox::{
    application::ApplicationHandler,
    asset::untyped::ResourceKind,
    dpi::PhysicalSize,
    engine::{Engine, GraphicsContext},
    event::WindowEvent,
    event_loop::ActiveEventLoop,
    renderer::QualitySettings,
    scene::{
        base::BaseBuilder,
        mesh::{
            MeshBuilder,
            buffer::{TriangleBuffer, VertexBuffer},
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            vertex::StaticVertex,
        },
    },
    window::{WindowAttributes, WindowId},
};
use serde_json::{Value, json};
use web_time::Instant;

#[cfg(not(target_arch = "wasm32"))]
use crate::{Library, catalogue::Cabinet};
use crate::{
    data::library::engine_without_data,
    prelude::*,
    render::{Gatherer, Lens, Painter},
    shell::Arcade,
};

const SIZE: [u32; 2] = [800, 600];
const WARM_UP_FRAMES: usize = 3;
const OUR_FRAMES: usize = 120;
const STOCK_FRAMES: usize = 12;

pub struct FrameBench {
    pub arcade: Arcade,
    pub window: WindowAttributes,
    /// Returns once the frame has really been drawn.
    pub finish: Box<dyn Fn(&Painter)>,
    pub report: Box<dyn FnMut(Result<Value>)>,
}

/// Milliseconds for each of `frames` runs, in rising order.
fn timed(frames: usize, mut frame: impl FnMut() -> Result<()>) -> Result<Vec<f64>> {
    let mut once = |_| {
        let started = Instant::now();
        frame().map(|()| started.elapsed().as_secs_f64() * 1000.0)
    };
    let mut times =
        (0..WARM_UP_FRAMES + frames).map(&mut once).collect::<Result<Vec<_>>>()?.split_off(WARM_UP_FRAMES);
    times.sort_by(f64::total_cmp);
    Ok(times)
}

fn median(sorted: &[f64]) -> f64 {
    sorted[sorted.len() / 2]
}

impl FrameBench {
    fn measure(&mut self, event_loop: &ActiveEventLoop) -> Result<Value> {
        let size = Vec2::from(SIZE.map(|side| side as f32));
        let engine = stock_engine(&self.window, event_loop)?;
        let mut painter = Painter::new(engine.graphics_context.as_initialized_ref().renderer.server.clone())?;
        self.arcade.frame.size = size;
        self.arcade.play_unattended(1);

        let (scene, _) = self.arcade.picture();
        let mut draw_calls = 0;
        let ours = timed(OUR_FRAMES, || {
            draw_calls = painter.paint(scene, &[], &self.arcade.library.resources, size)?;
            painter.present().map(|()| (self.finish)(&painter))
        })?;
        let enemies = self.arcade.state().report.enemies.len();
        let stock_scene = engine.scenes.add(for_stock_pipeline(scene, size));
        engine.scenes[stock_scene].update(size, 0.0, Default::default());
        let stock = timed(STOCK_FRAMES, || {
            engine.render().map(|()| (self.finish)(&painter)).map_err(|error| anyhow!("{error}"))
        })?;

        let mut draw_calls_with_hud = 0;
        let whole = timed(5 * OUR_FRAMES, || {
            self.arcade.play_unattended(1);
            let (scene, interfaces) = self.arcade.picture();
            draw_calls_with_hud = painter.paint(scene, &interfaces, &self.arcade.library.resources, size)?;
            painter.present().map(|()| (self.finish)(&painter))
        })?;
        Ok(json!({
            "game": self.arcade.state().game,
            "enemies": enemies,
            "frame_ms": median(&ours),
            "stock_frame_ms": median(&stock),
            "ratio": median(&stock) / median(&ours),
            "draw_calls": draw_calls,
            "play_frame_ms": median(&whole),
            "play_frame_p99_ms": whole[whole.len() * 99 / 100],
            "play_draw_calls": draw_calls_with_hud,
        }))
    }
}

fn stock_engine(window: &WindowAttributes, event_loop: &ActiveEventLoop) -> Result<&'static mut Engine> {
    let mut engine = engine_without_data()?;
    if let GraphicsContext::Uninitialized(parameters) = &mut engine.graphics_context {
        parameters.window_attributes = window.clone().with_inner_size(PhysicalSize::<u32>::from(SIZE));
        parameters.vsync = false;
    }
    engine
        .initialize_graphics_context(event_loop)
        .map_err(|error| anyhow!("cannot open a window: {error}"))?;
    engine.set_frame_size(SIZE.into()).map_err(|error| anyhow!("{error}"))?;
    let mut quality = QualitySettings {
        fxaa: false,
        point_shadows_enabled: false,
        spot_shadows_enabled: false,
        ..QualitySettings::low()
    };
    quality.csm_settings.enabled = false;
    let renderer = &mut engine.graphics_context.as_initialized_mut().renderer;
    renderer.set_quality_settings(&quality).map_err(|error| anyhow!("{error}"))?;
    // winit panics over the events still queued for a window that is gone, so this one stays open.
    Ok(Box::leak(Box::new(engine)))
}

/// The stock pipeline cannot call scripts that draw, so their triangles become meshes.
fn for_stock_pipeline(scene: &Scene, size: Vec2) -> Scene {
    let mut gatherer = Gatherer::default();
    gatherer.gather(&scene.graph, Lens::of(&scene.graph, size).unwrap_or_default());
    let mut scene = scene.clone_one_to_one().0;
    for layer in [gatherer.batch.sheets, gatherer.batch.blended] {
        let upright =
            |position: [f32; 3]| StaticVertex::from_pos_uv_normal(position.into(), Vec2::zeros(), Vec3::y());
        let vertices: Vec<_> = layer.vertices.iter().map(|vertex| upright(vertex.position)).collect();
        if let Ok(vertices) = VertexBuffer::new(vertices.len(), vertices) {
            let data = SurfaceData::new(vertices, TriangleBuffer::new(layer.triangles));
            let surface =
                SurfaceBuilder::new(SurfaceResource::new_ok(Uuid::new_v4(), ResourceKind::Embedded, data));
            MeshBuilder::new(BaseBuilder::new()).with_surfaces(vec![surface.build()]).build(&mut scene.graph);
        }
    }
    scene.graph.update_hierarchical_data();
    scene
}

impl ApplicationHandler for FrameBench {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let outcome = self.measure(event_loop);
        (self.report)(outcome);
        event_loop.exit();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}

/// Opens a window, and times the game's busiest scene in it.
#[cfg(not(target_arch = "wasm32"))]
pub fn bench_frame(library: Library, game: &str) -> Result<Value> {
    let (sender, receiver) = std::sync::mpsc::channel();
    super::desktop::event_loop()?.run_app(&mut FrameBench {
        arcade: Arcade::unattended(library, Cabinet::named(game)?)?,
        window: WindowAttributes::default().with_title("Benchmark"),
        finish: Box::new(|painter| painter.server.finish()),
        report: Box::new(move |outcome| drop(sender.send(outcome))),
    })?;
    receiver.recv()?
}

/// Opens a window, and has the expert play on in each of these runs. Gives each one's median frame,
/// with its tick and its HUD, in milliseconds, and the draw calls that its scene took.
#[cfg(not(target_arch = "wasm32"))]
pub fn bench_runs(library: Library, cabinet: &Cabinet, runs: Vec<crate::Run>) -> Result<Vec<(f64, usize)>> {
    struct Once<F>(Option<F>);

    impl<F: FnOnce(&ActiveEventLoop)> ApplicationHandler for Once<F> {
        fn resumed(&mut self, event_loop: &ActiveEventLoop) {
            self.0.take().into_iter().for_each(|work| work(event_loop));
            event_loop.exit();
        }

        fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
    }

    let measure = |event_loop: &ActiveEventLoop| {
        let mut arcade = Arcade::unattended(library, cabinet)?;
        let engine = stock_engine(&WindowAttributes::default().with_title("Benchmark"), event_loop)?;
        let mut painter = Painter::new(engine.graphics_context.as_initialized_ref().renderer.server.clone())?;
        let size = Vec2::from(SIZE.map(|side| side as f32));
        arcade.frame.size = size;
        let time_run = |run| {
            arcade.session.as_mut().context("the game did not start")?.run = run;
            let times = timed(OUR_FRAMES, || {
                arcade.play_unattended(1);
                let (scene, interfaces) = arcade.picture();
                painter.paint(scene, &interfaces, &arcade.library.resources, size)?;
                painter.present().map(|()| painter.server.finish())
            })?;
            Ok((median(&times), painter.paint(arcade.picture().0, &[], &arcade.library.resources, size)?))
        };
        runs.into_iter().map(time_run).collect()
    };
    let mut outcome = Err(anyhow!("the window never opened"));
    super::desktop::event_loop()?
        .run_app(&mut Once(Some(|event_loop: &ActiveEventLoop| outcome = measure(event_loop))))?;
    outcome
}
