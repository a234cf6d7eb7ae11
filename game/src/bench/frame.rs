//! `bench frame`: a game's busiest scene, drawn by our pass and by the stock pipeline in one window.

use fyrox::{engine::Engine, event_loop::ActiveEventLoop, window::WindowAttributes};
use serde_json::{Value, json};

use super::{Timings, median_round, stock, unattended};
use crate::{app::Arcade, host::window::Once, prelude::*, render::Renderer, sim::TICK_SECONDS};

const SIZE: [u32; 2] = [800, 600];
const PLAY_FRAMES: usize = 600;
/// A machine's speed drifts, so a subject and its baseline take turns, and the median round counts.
const ROUNDS: usize = 7;
const OUR_FRAMES: usize = 30;
const STOCK_FRAMES: usize = 3;

struct FrameBench {
    arcade: Arcade,
    engine: &'static mut Engine,
    renderer: Renderer,
    /// Returns once the frame has really been drawn.
    finish: Box<dyn Fn(&Renderer)>,
}

impl FrameBench {
    fn open(
        mut arcade: Arcade,
        (window, size): (WindowAttributes, [u32; 2]),
        event_loop: &ActiveEventLoop,
        finish: impl Fn(&Renderer) + 'static,
    ) -> Result<Self> {
        arcade.services.viewport.size = Vec2::from(size.map(|side| side as f32));
        let engine = stock::open(window, size, event_loop)?;
        let server = engine
            .graphics_context
            .as_initialized_ref()
            .renderer
            .server
            .clone();
        let renderer = Renderer::new(server, arcade.services.library.registry)?;
        Ok(Self {
            arcade,
            engine,
            renderer,
            finish: Box::new(finish),
        })
    }

    fn measure(mut self) -> Result<Value> {
        let (play, play_draw_calls) = self.time(PLAY_FRAMES, Self::play)?;
        let draw_calls = self.paint(false)?;
        let size = self.arcade.services.viewport.size;
        let scene = self.engine.scenes.add(stock::scene(
            self.arcade.picture().0,
            size,
            self.arcade.services.library.registry,
        ));
        self.engine.scenes[scene].update(size, 0.0, Default::default());
        let (stock, ours) = median_round(ROUNDS, || {
            let stock = self.time(STOCK_FRAMES, |bench| {
                bench.engine.render().map_err(|error| anyhow!("{error}"))
            })?;
            Ok((
                stock.0.median(),
                self.time(OUR_FRAMES, |bench| bench.paint(false))?
                    .0
                    .median(),
            ))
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
            "play_frame_worst_ms": play.percentile(100),
            "play_draw_calls": play_draw_calls,
        }))
    }

    /// Only the very first frame, in which the driver compiles its shaders, is left out.
    fn time<R>(
        &mut self,
        frames: usize,
        frame: impl Fn(&mut Self) -> Result<R>,
    ) -> Result<(Timings, R)> {
        let mut whole_frame = || frame(self).inspect(|_| (self.finish)(&self.renderer));
        let (mut timings, mut last) = (Timings::default(), whole_frame()?);
        for _ in 0..frames {
            last = timings.time(&mut whole_frame)?;
        }
        Ok((timings, last))
    }

    /// All that a frame of play does. Returns the number of draw calls.
    fn play(&mut self) -> Result<usize> {
        self.arcade.advance(TICK_SECONDS);
        self.paint(true)
            .inspect(|_| self.arcade.services.mixer.synthesise())
    }

    fn paint(&mut self, has_hud: bool) -> Result<usize> {
        let (scene, interfaces) = self.arcade.picture();
        let interfaces = if has_hud { &interfaces[..] } else { &[] };
        let calls = self.renderer.render(
            scene,
            interfaces,
            &self.arcade.services.library.resources,
            self.arcade.services.viewport.size,
        )?;
        self.renderer.present().map(|()| calls)
    }
}

#[cfg(not(target_arch = "wasm32"))]
pub mod desktop {
    use super::*;
    use crate::{
        render::{AutoQuality, Quality},
        sim::Run,
    };

    fn in_window<R>(
        library: Library,
        game: &str,
        size: [u32; 2],
        work: impl FnOnce(FrameBench) -> Result<R>,
    ) -> Result<R> {
        let arcade = unattended::arcade(library, game)?;
        let mut outcome = Err(anyhow!("the window never opened"));
        crate::host::desktop::event_loop()?.run_app(&mut Once(Some(
            |event_loop: &ActiveEventLoop| {
                let window = WindowAttributes::default().with_title("Benchmark");
                outcome = FrameBench::open(arcade, (window, size), event_loop, |renderer| {
                    renderer.server.finish()
                })
                .and_then(work);
            },
        )))?;
        outcome
    }

    /// Opens a window, and times the game's busiest scene in it.
    pub fn bench_frame(library: Library, game: &str) -> Result<Value> {
        in_window(library, game, SIZE, FrameBench::measure)
    }

    /// Plays the busiest scene for three seconds at automatic quality. Then times the quality that it has
    /// come to, beside the full resolution with no smoothing.
    pub fn bench_quality(library: Library, game: &str) -> Result<Value> {
        in_window(library, game, [1280, 720], |mut bench| {
            let (mut auto, mut seconds) = (AutoQuality::default(), 0.0);
            while seconds < 3.0 {
                (bench.renderer.quality, bench.renderer.trial) = (auto.shown, auto.trial);
                let frame = (bench.time(1, FrameBench::play)?.0.median() / 1000.0) as f32;
                // Each timed frame follows one that is not.
                for _ in 0..2 {
                    auto.after_frame(frame.max(TICK_SECONDS), TICK_SECONDS);
                    seconds += frame.max(TICK_SECONDS);
                }
            }
            bench.renderer.trial = None;
            let mut frame_at = |quality| {
                bench.renderer.quality = quality;
                bench
                    .time(OUR_FRAMES, |bench| bench.paint(true))
                    .map(|(frames, _)| frames.median())
            };
            let (default, plain) = median_round(ROUNDS, || {
                Ok((frame_at(auto.shown)?, frame_at(Quality::High)?))
            })?;
            Ok(json!({
                "quality": auto.shown,
                "default_frame_ms": default,
                "plain_frame_ms": plain,
                "smooth_frame_ms": frame_at(Quality::Best)?,
                "low_frame_ms": frame_at(Quality::Low)?,
            }))
        })
    }

    /// Plays on in this run, and saves it in every thirtieth frame. Gives the median frame, and those that saved.
    pub fn time_saving(library: Library, run: Run) -> Result<(f64, Timings)> {
        in_window(library, run.game(), SIZE, |mut bench| {
            let session = bench
                .arcade
                .runs
                .session
                .as_mut()
                .context("the game did not start")?;
            (session.run, session.kind) = (run, crate::saves::RunKind::Ranked);
            let (mut plain, mut saving) = (Timings::default(), Timings::default());
            for _ in 0..2 * ROUNDS {
                plain
                    .0
                    .extend(bench.time(OUR_FRAMES, FrameBench::play)?.0.0);
                bench.arcade.runs.autosave.is_due = true;
                saving.time(|| {
                    bench.play()?;
                    bench.arcade.services.saves.flush();
                    (bench.finish)(&bench.renderer);
                    anyhow::Ok(())
                })?;
            }
            Ok((plain.median(), saving))
        })
    }

    /// Has the expert play on in each of these runs. Gives each one's median frame, with its tick and
    /// its HUD, in milliseconds, and the draw calls that its scene took.
    pub fn time_runs(library: Library, game: &str, runs: Vec<Run>) -> Result<Vec<(f64, usize)>> {
        in_window(library, game, SIZE, |mut bench| {
            let time_run = |run| {
                bench
                    .arcade
                    .runs
                    .session
                    .as_mut()
                    .context("the game did not start")?
                    .run = run;
                Ok((
                    bench.time(4 * OUR_FRAMES, FrameBench::play)?.0.median(),
                    bench.paint(false)?,
                ))
            };
            runs.into_iter().map(time_run).collect()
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
    crate::host::web::event_loop()?.spawn_app(Once(Some(move |event_loop: &ActiveEventLoop| {
        let window = WindowAttributes::default().with_canvas(Some(canvas));
        report(
            FrameBench::open(arcade, (window, SIZE), event_loop, move |_| finish())
                .and_then(FrameBench::measure),
        );
    })));
    Ok(())
}
