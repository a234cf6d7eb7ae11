//! `bench frame`: a game's busiest scene, drawn by our pass and by the stock pipeline in one window.

use fyrox::{
    application::ApplicationHandler,
    engine::Engine,
    event::WindowEvent,
    event_loop::ActiveEventLoop,
    window::{WindowAttributes, WindowId},
};
use serde_json::{Value, json};

use super::{Timings, stock};
use crate::{prelude::*, render::Painter, run::TICK_SECONDS, shell::Arcade};

const SIZE: [u32; 2] = [800, 600];
const PLAY_FRAMES: usize = 600;
const OUR_FRAMES: usize = 120;
const STOCK_FRAMES: usize = 12;

/// Does its work as soon as a window can be opened, and then ends the event loop.
pub struct Once<F>(pub Option<F>);

impl<F: FnOnce(&ActiveEventLoop)> ApplicationHandler for Once<F> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.0.take().into_iter().for_each(|work| work(event_loop));
        event_loop.exit();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}

pub struct FrameBench {
    arcade: Arcade,
    engine: &'static mut Engine,
    painter: Painter,
    /// Returns once the frame has really been drawn.
    finish: Box<dyn Fn(&Painter)>,
}

impl FrameBench {
    pub fn open(
        mut arcade: Arcade,
        window: WindowAttributes,
        event_loop: &ActiveEventLoop,
        finish: impl Fn(&Painter) + 'static,
    ) -> Result<Self> {
        arcade.frame.size = Vec2::from(SIZE.map(|side| side as f32));
        let engine = stock::open(window, SIZE, event_loop)?;
        let painter = Painter::new(engine.graphics_context.as_initialized_ref().renderer.server.clone())?;
        Ok(Self { arcade, engine, painter, finish: Box::new(finish) })
    }

    pub fn measure(mut self) -> Result<Value> {
        let (play, play_draw_calls) = self.time(PLAY_FRAMES, Self::play)?;
        let (ours, draw_calls) = self.time(OUR_FRAMES, |bench| bench.paint(false))?;
        let size = self.arcade.frame.size;
        let scene = self.engine.scenes.add(stock::scene(self.arcade.picture().0, size));
        self.engine.scenes[scene].update(size, 0.0, Default::default());
        let (stock, ()) =
            self.time(STOCK_FRAMES, |bench| bench.engine.render().map_err(|error| anyhow!("{error}")))?;
        let state = self.arcade.state();
        Ok(json!({
            "game": state.game,
            "enemies": state.report.enemies.len(),
            "frame_ms": ours.median(),
            "stock_frame_ms": stock.median(),
            "ratio": stock.median() / ours.median(),
            "draw_calls": draw_calls,
            "play_frame_ms": play.median(),
            "play_frame_p99_ms": play.percentile(99),
            "play_frame_worst_ms": play.percentile(100),
            "play_draw_calls": play_draw_calls,
        }))
    }

    /// Only the very first frame, in which the driver compiles its shaders, is left out.
    fn time<R>(&mut self, frames: usize, frame: impl Fn(&mut Self) -> Result<R>) -> Result<(Timings, R)> {
        let mut whole_frame = || frame(self).inspect(|_| (self.finish)(&self.painter));
        let (mut timings, mut last) = (Timings::default(), whole_frame()?);
        for _ in 0..frames {
            last = timings.time(&mut whole_frame)?;
        }
        Ok((timings, last))
    }

    /// All that a frame of play does. Returns the number of draw calls.
    fn play(&mut self) -> Result<usize> {
        self.arcade.advance(TICK_SECONDS);
        self.paint(true).inspect(|_| self.arcade.mixer.synthesise())
    }

    fn paint(&mut self, has_hud: bool) -> Result<usize> {
        let (scene, interfaces) = self.arcade.picture();
        let interfaces = if has_hud { &interfaces[..] } else { &[] };
        let calls =
            self.painter.paint(scene, interfaces, &self.arcade.library.resources, self.arcade.frame.size)?;
        self.painter.present().map(|()| calls)
    }
}

#[cfg(not(target_arch = "wasm32"))]
pub mod desktop {
    use super::*;
    use crate::{Library, Run, catalogue::Cabinet};

    fn in_window<R>(library: Library, game: &str, work: impl FnOnce(FrameBench) -> Result<R>) -> Result<R> {
        let arcade = Arcade::unattended(library, Cabinet::named(game)?)?;
        let mut outcome = Err(anyhow!("the window never opened"));
        crate::host::desktop::event_loop()?.run_app(&mut Once(Some(|event_loop: &ActiveEventLoop| {
            let window = WindowAttributes::default().with_title("Benchmark");
            outcome = FrameBench::open(arcade, window, event_loop, |painter| painter.server.finish())
                .and_then(work);
        })))?;
        outcome
    }

    /// Opens a window, and times the game's busiest scene in it.
    pub fn bench_frame(library: Library, game: &str) -> Result<Value> {
        in_window(library, game, FrameBench::measure)
    }

    /// Has the expert play on in each of these runs. Gives each one's median frame, with its tick and
    /// its HUD, in milliseconds, and the draw calls that its scene took.
    pub fn bench_runs(library: Library, game: &str, runs: Vec<Run>) -> Result<Vec<(f64, usize)>> {
        in_window(library, game, |mut bench| {
            let time_run = |run| {
                bench.arcade.session.as_mut().context("the game did not start")?.run = run;
                Ok((bench.time(OUR_FRAMES, FrameBench::play)?.0.median(), bench.paint(false)?))
            };
            runs.into_iter().map(time_run).collect()
        })
    }
}
