//! Takes the run in play over to the data that a designer has just saved.
//!
//! A snapshot fits only the data that it was taken from. So the run begins again at the wave that it had
//! reached, with whatever the game's rules have saved of that wave's start.

use super::{NextRun, RunManager};
use crate::{
    app::{Services, screens::Screens, session::Source},
    prelude::*,
    sim::{Run, SavedWave, Setup},
};

/// Takes up the new data. If the run cannot start on it, the old data stays.
pub fn reload(runs: &mut RunManager, library: Library, services: &mut Services) -> Result<()> {
    let Some(old) = runs.played() else {
        return services.reload(library);
    };
    let was_paused = old.is_paused;
    let was_at_title = old.is_at_title;

    let run = at_same_wave(&old.run, &runs.launch.sets, &library)?;
    let screens = Screens::load(&library, run.level.game)?;
    let mut next = NextRun::fresh(run, old.purpose, Vec::new())?;
    next.is_slowed = old.is_slowed;
    services.reload(library)?;

    if let Source::Player(recorder) = &mut next.source {
        recorder.replaces = runs.save_for_return(services);
    }
    services.load_sounds(Some(&next.run.scene.graph));
    let session = runs.install(next, screens, services)?;
    session.is_paused = was_paused;
    session.is_at_title = was_at_title;
    Ok(())
}

/// A run on the new data, at the start of the old one's wave. `sets` are the `--set` values.
fn at_same_wave(old: &Run, sets: &[String], library: &Library) -> Result<Run> {
    let mut setup = Setup {
        wave: 1,
        resume: None,
        sets: sets.to_vec(),
        ..old.setup.clone()
    };

    // The new data may have fewer waves.
    let trial = Run::new(library, &setup)?;
    let last_wave = trial.rules().last_wave(&trial.scene.graph);
    setup.wave = old.progress().wave.min(last_wave);

    if let Some(rules) = old.rules().saved_wave() {
        let tick = old.ticks() as u32;
        setup.resume = Some(SavedWave { tick, rules });
    }
    Run::new(library, &setup)
}
