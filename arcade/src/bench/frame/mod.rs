//! `bench frame`: a game's busiest scene, drawn by our pass and by the stock pipeline in one window.
//!
//! A bot first plays for ten seconds, which times whole frames of play. The scene then stands still while
//! the two renderers take turns at drawing it, and the floor, which only clears and presents the window, has its
//! turn too. The other benchmarks that need a window, in `desktop`, use the same bench.

#[cfg(not(target_arch = "wasm32"))]
pub mod desktop;
#[cfg(target_arch = "wasm32")]
pub mod web;

use fyrox::{
    core::math::Rect, engine::Engine, event_loop::ActiveEventLoop, window::WindowAttributes,
};
use serde_json::{Value, json};

use super::{Timings, processor_ms, stock};
use crate::{app::Arcade, prelude::*, render::Renderer, sim::TICK_SECONDS};

/// The window's width and height, in pixels.
const SIZE: [u32; 2] = [800, 600];
const PLAY_FRAMES: usize = 600;
/// A machine's speed drifts, so a subject and its baseline take turns, and the median round counts.
const ROUNDS: usize = 7;
/// The frames in one round. The stock pipeline gets fewer, since each takes far longer.
const OUR_FRAMES: usize = 30;
const STOCK_FRAMES: usize = 3;

/// What one kind of frame took in one round.
struct Cost {
    /// The median frame, by the clock.
    clock_ms: f64,
    /// The mean frame's processor time, in all of the process's threads.
    processor_ms: f64,
}

struct Round {
    stock: Cost,
    ours: Cost,
    floor: Cost,
}

impl Round {
    fn ratio(&self) -> f64 {
        self.stock.clock_ms / self.ours.clock_ms
    }
}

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
        let mut rounds = Vec::new();
        for _ in 0..ROUNDS {
            rounds.push(Round {
                stock: self.cost(STOCK_FRAMES, Self::paint_with_stock_pipeline)?,
                ours: self.cost(OUR_FRAMES, Self::paint_scene)?,
                floor: self.cost(OUR_FRAMES, Self::paint_nothing)?,
            });
        }
        rounds.sort_by(|one, other| one.ratio().total_cmp(&other.ratio()));
        let round = &rounds[ROUNDS / 2];

        let state = self.arcade.report().state;
        Ok(json!({
            "game": state.game,
            "enemies": state.report.enemies.len(),
            "frame_ms": round.ours.clock_ms,
            "stock_frame_ms": round.stock.clock_ms,
            "floor_ms": round.floor.clock_ms,
            "ratio": round.ratio(),
            "frame_processor_ms": round.ours.processor_ms,
            "stock_processor_ms": round.stock.processor_ms,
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

    fn cost(&mut self, frames: usize, frame: fn(&mut Self) -> Result<()>) -> Result<Cost> {
        self.run_to_finish(frame)?;

        let before = processor_ms();
        let timings = self.time_at_once(frames, frame)?;
        Ok(Cost {
            clock_ms: timings.median(),
            processor_ms: (processor_ms() - before) / frames as f64,
        })
    }

    /// Times this many frames. One more goes before them untimed, since the driver may compile shaders in it.
    fn time(&mut self, frames: usize, frame: fn(&mut Self) -> Result<()>) -> Result<Timings> {
        self.run_to_finish(frame)?;
        self.time_at_once(frames, frame)
    }

    fn time_at_once(
        &mut self,
        frames: usize,
        frame: fn(&mut Self) -> Result<()>,
    ) -> Result<Timings> {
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

    /// Clears the window's colour, depth and stencil, as any frame must, and presents it.
    fn paint_nothing(&mut self) -> Result<()> {
        let size = self.arcade.services.viewport.size;
        let viewport = Rect::new(0, 0, size.x as i32, size.y as i32);
        let window = self.renderer.server.back_buffer();
        window.clear(viewport, Some(Color::BLACK), Some(1.0), Some(0));
        self.renderer.present()
    }

    fn paint_with_stock_pipeline(&mut self) -> Result<()> {
        self.engine.render().map_err(|error| anyhow!("{error}"))
    }
}
