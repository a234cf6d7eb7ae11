//! `bench frame`: a game's busiest scene, drawn by our pass and by the stock pipeline in one window.
//!
//! A bot first plays for ten seconds, which times whole frames of play. The scene then stands still while
//! the two renderers take turns at drawing it. The other benchmarks that need a window, in `desktop`,
//! use the same bench.

use fyrox::{engine::Engine, event_loop::ActiveEventLoop, window::WindowAttributes};
use serde_json::{Value, json};

use super::{Timings, median_round, stock, unattended};
use crate::{app::Arcade, host::window::Once, prelude::*, render::Renderer, sim::TICK_SECONDS};

/// The window's width and height, in pixels.
const SIZE: [u32; 2] = [800, 600];
const PLAY_FRAMES: usize = 600;
/// A machine's speed drifts, so a subject and its baseline take turns, and the median round counts.
const ROUNDS: usize = 7;
/// The frames in one round. The stock pipeline gets fewer, since each takes far longer.
const OUR_FRAMES: usize = 30;
const STOCK_FRAMES: usize = 3;

/// An arcade that a bot is playing, in a window that both renderers can draw in.
struct FrameBench {
    arcade: Arcade,
    engine: &'static mut Engine,
    renderer: Renderer,
    /// Returns once the graphics card has really drawn the frame.
    finish: Box<dyn Fn(&Renderer)>,
    /// The draw calls of the last frame that our renderer drew.
    draw_calls: usize,
}

impl FrameBench {
    fn open(
        mut arcade: Arcade,
        window: WindowAttributes,
        size: [u32; 2],
        event_loop: &ActiveEventLoop,
        finish: impl Fn(&Renderer) + 'static,
    ) -> Result<Self> {
        arcade.services.viewport.size = Vec2::from(size.map(|side| side as f32));
        let engine = stock::open(window, size, event_loop)?;
        let graphics = engine.graphics_context.as_initialized_ref();
        let server = graphics.renderer.server.clone();
        let renderer = Renderer::new(server, arcade.services.library.registry)?;

        Ok(Self {
            arcade,
            engine,
            renderer,
            finish: Box::new(finish),
            draw_calls: 0,
        })
    }

    fn measure(mut self) -> Result<Value> {
        let play = self.time(PLAY_FRAMES, Self::play)?;
        let play_draw_calls = self.draw_calls;
        self.paint_scene()?;
        let draw_calls = self.draw_calls;

        self.give_scene_to_engine();
        let (stock, ours) = median_round(ROUNDS, || {
            let stock = self.time(STOCK_FRAMES, Self::paint_with_stock_pipeline)?;
            let ours = self.time(OUR_FRAMES, Self::paint_scene)?;
            Ok((stock.median(), ours.median()))
        })?;

        let state = self.arcade.report().state;
        Ok(json!({
            "game": state.game,
            "enemies": state.report.enemies.len(),
            "frame_ms": ours,
            "stock_frame_ms": stock,
            "ratio": stock / ours,
            "draw_calls": draw_calls,
            "play_frame_ms": play.median(),
            "play_frame_p99_ms": play.percentile(99),
            "play_frame_worst_ms": play.worst(),
            "play_draw_calls": play_draw_calls,
        }))
    }

    /// Hands the engine a copy of the scene as it stands, for the stock pipeline to draw.
    fn give_scene_to_engine(&mut self) {
        let size = self.arcade.services.viewport.size;
        let registry = self.arcade.services.library.registry;
        let (scene, _) = self.arcade.picture();
        let copy = self.engine.scenes.add(stock::scene(scene, size, registry));
        self.engine.scenes[copy].update(size, 0.0, Default::default());
    }

    /// Times this many frames. One more goes before them untimed, since the driver may compile shaders in it.
    fn time(&mut self, frames: usize, frame: fn(&mut Self) -> Result<()>) -> Result<Timings> {
        self.run_to_finish(frame)?;

        let mut timings = Timings::default();
        for _ in 0..frames {
            timings.time(|| self.run_to_finish(frame))?;
        }
        Ok(timings)
    }

    fn run_to_finish(&mut self, frame: fn(&mut Self) -> Result<()>) -> Result<()> {
        frame(self)?;
        (self.finish)(&self.renderer);
        Ok(())
    }

    /// Does all that a frame of play does.
    fn play(&mut self) -> Result<()> {
        self.arcade.advance(TICK_SECONDS);
        self.paint_scene_and_hud()?;
        self.arcade.services.jukebox.synthesise();
        Ok(())
    }

    fn paint_scene(&mut self) -> Result<()> {
        self.paint(false)
    }

    fn paint_scene_and_hud(&mut self) -> Result<()> {
        self.paint(true)
    }

    fn paint(&mut self, has_hud: bool) -> Result<()> {
        let (scene, interfaces) = self.arcade.picture();
        let interfaces = if has_hud { &interfaces[..] } else { &[] };
        let resources = &self.arcade.services.library.resources;
        let size = self.arcade.services.viewport.size;
        self.draw_calls = self.renderer.render(scene, interfaces, resources, size)?;
        self.renderer.present()
    }

    fn paint_with_stock_pipeline(&mut self) -> Result<()> {
        self.engine.render().map_err(|error| anyhow!("{error}"))
    }
}

#[cfg(not(target_arch = "wasm32"))]
pub mod desktop {
    use super::*;
    use crate::{
        render::{AutoQuality, Quality},
        saves::Purpose,
        sim::Run,
    };

    const QUALITY_SIZE: [u32; 2] = [1280, 720];
    /// How long the automatic quality is given to make up its mind.
    const SETTLING_SECONDS: f32 = 3.0;

    /// Opens a window, and does the work on a bench in it.
    fn in_window<R>(
        library: Library,
        game: &str,
        size: [u32; 2],
        work: impl FnOnce(FrameBench) -> Result<R>,
    ) -> Result<R> {
        let arcade = unattended::arcade(library, game)?;
        let mut outcome = Err(anyhow!("the window never opened"));
        let on_start = |event_loop: &ActiveEventLoop| {
            let window = WindowAttributes::default().with_title("Benchmark");
            let finish = |renderer: &Renderer| renderer.server.finish();
            outcome = FrameBench::open(arcade, window, size, event_loop, finish).and_then(work);
        };
        crate::host::desktop::event_loop()?.run_app(&mut Once(Some(on_start)))?;
        outcome
    }

    /// Opens a window, and times the game's busiest scene in it.
    pub fn bench_frame(library: Library, game: &str) -> Result<Value> {
        in_window(library, game, SIZE, FrameBench::measure)
    }

    /// Plays the busiest scene for three seconds at automatic quality. Then times the quality that it has
    /// come to, beside the full resolution with no smoothing.
    pub fn bench_quality(library: Library, game: &str) -> Result<Value> {
        in_window(library, game, QUALITY_SIZE, |mut bench| {
            let chosen = let_quality_settle(&mut bench)?;
            let (default, plain) = median_round(ROUNDS, || {
                let default = median_frame_at(&mut bench, chosen)?;
                let plain = median_frame_at(&mut bench, Quality::High)?;
                Ok((default, plain))
            })?;

            Ok(json!({
                "quality": chosen,
                "default_frame_ms": default,
                "plain_frame_ms": plain,
                "smooth_frame_ms": median_frame_at(&mut bench, Quality::Best)?,
                "low_frame_ms": median_frame_at(&mut bench, Quality::Low)?,
            }))
        })
    }

    fn let_quality_settle(bench: &mut FrameBench) -> Result<Quality> {
        let mut auto = AutoQuality::default();
        let mut seconds_played = 0.0;
        while seconds_played < SETTLING_SECONDS {
            bench.renderer.quality = auto.shown;
            bench.renderer.trial = auto.trial;
            let milliseconds = bench.time(1, FrameBench::play)?.median();
            // A display would hold a fast frame back until its next refresh.
            let seconds = ((milliseconds / 1000.0) as f32).max(TICK_SECONDS);

            // Two frames were played, since an untimed one goes before the timed one.
            for _ in 0..2 {
                auto.after_frame(seconds, TICK_SECONDS);
                seconds_played += seconds;
            }
        }
        bench.renderer.trial = None;
        Ok(auto.shown)
    }

    fn median_frame_at(bench: &mut FrameBench, quality: Quality) -> Result<f64> {
        bench.renderer.quality = quality;
        let frames = bench.time(OUR_FRAMES, FrameBench::paint_scene_and_hud)?;
        Ok(frames.median())
    }

    /// The frames of a run that is saved now and then.
    #[derive(Default)]
    pub struct SavingTimings {
        /// The frames in which nothing is saved.
        pub plain: Timings,
        /// The frames in which the run is saved.
        pub saving: Timings,
    }

    /// Plays on in this run, and saves it after every thirty frames.
    pub fn time_saving(library: Library, run: Run) -> Result<SavingTimings> {
        in_window(library, run.game(), SIZE, |mut bench| {
            let session = bench.arcade.runs.session.as_mut();
            let session = session.context("the game did not start")?;
            session.run = run;
            session.purpose = Purpose::default();

            let mut timings = SavingTimings::default();
            for _ in 0..2 * ROUNDS {
                let plain = bench.time(OUR_FRAMES, FrameBench::play)?;
                timings.plain.0.extend(plain.0);

                bench.arcade.runs.autosave.is_due = true;
                timings.saving.time(|| bench.run_to_finish(play_and_save))?;
            }
            Ok(timings)
        })
    }

    fn play_and_save(bench: &mut FrameBench) -> Result<()> {
        bench.play()?;
        bench.arcade.services.saves.flush();
        Ok(())
    }

    /// Has the expert play on in each of these runs. Gives each one's median frame, with its tick and
    /// its HUD, in milliseconds, and the draw calls that its scene took.
    pub fn time_runs(library: Library, game: &str, runs: Vec<Run>) -> Result<Vec<(f64, usize)>> {
        in_window(library, game, SIZE, |mut bench| {
            let mut figures = Vec::new();
            for run in runs {
                let session = bench.arcade.runs.session.as_mut();
                session.context("the game did not start")?.run = run;

                let frames = bench.time(4 * OUR_FRAMES, FrameBench::play)?;
                bench.paint_scene()?;
                figures.push((frames.median(), bench.draw_calls));
            }
            Ok(figures)
        })
    }
}

/// Times a game's busiest scene. `finish` must return only once the canvas has been drawn.
#[cfg(target_arch = "wasm32")]
pub fn bench_frame(
    library: Library,
    game: &str,
    canvas: web_sys::HtmlCanvasElement,
    finish: impl Fn() + 'static,
    report: impl FnOnce(Result<Value>) + 'static,
) -> Result<()> {
    use fyrox::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};

    let arcade = unattended::arcade(library, game)?;
    let on_start = move |event_loop: &ActiveEventLoop| {
        let window = WindowAttributes::default().with_canvas(Some(canvas));
        let bench = FrameBench::open(arcade, window, SIZE, event_loop, move |_| finish());
        report(bench.and_then(FrameBench::measure));
    };
    crate::host::web::event_loop()?.spawn_app(Once(Some(on_start)));
    Ok(())
}
