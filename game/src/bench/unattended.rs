//! The arcade with a bot at the controls, no sound and no saves, for benchmarks.

use crate::{
    audio::Speakers,
    catalogue::Cabinet,
    data::library::Library,
    prelude::*,
    run::Skill,
    saves::Storage,
    shell::{Arcade, Launch, Platform},
};

struct Nothing;

impl Speakers for Nothing {
    fn open(&mut self) -> Result<()> {
        Ok(())
    }
    fn is_open(&self) -> bool {
        true
    }
    fn load(&mut self, _: usize, _: &mut Vec<f32>, _: bool) -> bool {
        true
    }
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

impl Arcade {
    /// The game at the start of its busiest wave.
    pub fn unattended(library: Library, cabinet: &Cabinet) -> Result<Self> {
        let (wave, sets) = cabinet.busiest;
        let sets = sets.iter().map(|set| (*set).into()).collect();
        let launch = Launch {
            game: Some(cabinet.id.into()),
            seed: Some(1),
            wave: Some(wave),
            sets,
            bot: Some(Skill::Expert),
            ..Launch::default()
        };
        let platform = Platform {
            speakers: Box::new(Nothing),
            storage: Box::new(Nothing),
            is_browser: false,
            prefers_reduced_motion: false,
        };
        Self::new(library, platform, launch)
    }
}
