//! The arcade with a bot at the controls, no sound and no saves, for benchmarks.

use crate::{
    app::{Arcade, Launch, Platform},
    audio::{AudioOutput, Placing, Usage},
    kit::GameDefinition,
    prelude::*,
    saves::Storage,
    sim::Skill,
};

struct Nothing;

impl AudioOutput for Nothing {
    fn open(&mut self) -> Result<()> {
        Ok(())
    }
    fn is_open(&self) -> bool {
        true
    }
    fn load(&mut self, _: usize, _: &mut Vec<f32>, _: Usage) -> bool {
        true
    }
    fn place(&mut self, _: usize, _: Placing) {}
    fn play(&mut self, _: usize) {}
    fn stop(&mut self, _: usize) {}
    fn unload_all(&mut self) {}
    fn set_gains(&mut self, _: f32, _: f32) {}
    fn set_paused(&mut self, _: bool) {}
}

impl Storage for Nothing {
    fn read(&self, _: &str) -> Result<Option<Vec<u8>>> {
        Ok(None)
    }
    fn write(&self, _: &str, _: &[u8]) -> Result<()> {
        Ok(())
    }
    fn export(&self, _: &str, _: &[u8]) -> Result<String> {
        bail!("a benchmark keeps no files")
    }
}

/// The game at the start of its busiest wave.
pub fn arcade(library: Library, game: &str) -> Result<Arcade> {
    let (wave, sets) = GameDefinition::named(library.registry, game)?.busiest;
    let sets = sets.iter().map(|set| (*set).into()).collect();
    let launch = Launch {
        game: Some(game.into()),
        seed: Some(1),
        wave: Some(wave),
        sets,
        bot: Some(Skill::Expert),
        ..Launch::default()
    };
    let platform = Platform {
        audio: Box::new(Nothing),
        storage: Box::new(Nothing),
        is_browser: false,
        prefers_reduced_motion: false,
    };
    Arcade::new(library, platform, launch)
}
