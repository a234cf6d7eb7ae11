//! The arcade with a bot at the controls, no sound and no saves, for benchmarks.

use std::sync::Arc;

use crate::{
    app::{Arcade, Launch, Platform},
    audio::{AudioOutput, Cue},
    kit::GameDefinition,
    prelude::*,
    saves::Storage,
    sim::Skill,
};

/// Speakers that play nothing, and storage that keeps nothing.
pub struct Nothing;

impl AudioOutput for Nothing {
    fn open(&mut self) -> Result<()> {
        Ok(())
    }

    fn is_open(&self) -> bool {
        true
    }

    fn send(&mut self, _: Cue) {}
}

impl Storage for Nothing {
    fn read(&self, _: &str) -> Result<Option<Vec<u8>>> {
        Ok(None)
    }

    fn write(&self, _: &str, _: &[u8]) -> Result<()> {
        Ok(())
    }

    fn remove(&self, _: &str) -> Result<()> {
        Ok(())
    }

    fn list(&self, _: &str) -> Vec<String> {
        Vec::new()
    }

    fn export(&self, _: &str, _: &[u8]) -> Result<String> {
        bail!("a benchmark keeps no files")
    }
}

pub fn platform() -> Platform {
    Platform::desktop(Box::new(Nothing), Arc::new(Nothing))
}

/// The game at the start of its busiest wave.
pub fn arcade(library: Library, game: &str) -> Result<Arcade> {
    let busiest = GameDefinition::named(library.registry, game)?.busiest;
    let sets = busiest.sets.iter().map(|set| (*set).into()).collect();
    let launch = Launch {
        game: Some(game.into()),
        seed: Some(1),
        wave: Some(busiest.wave),
        sets,
        bot: Some(Skill::Expert),
        ..Launch::default()
    };
    Arcade::new(library, platform(), launch)
}
