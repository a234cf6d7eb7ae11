//! Takes the run in play over to the data that a designer has just saved.
//!
//! If no rule script has changed, the very same run goes on. Otherwise it is carried over, as
//! `sim/playtest.rs` describes, and that begins a new record.

use super::{NextRun, RunManager};
use crate::{
    app::{
        Services,
        screens::Screens,
        session::{Session, Source},
        viewer::Heirs,
    },
    prelude::*,
    sim::{Run, Setup},
};

/// Takes up the new data. If the run cannot start on it, the old data stays.
pub fn reload(runs: &mut RunManager, library: Library, services: &mut Services) -> Result<()> {
    // A pack's files are its own, and no save of a designer's changes them.
    // A room's run has to stay the same for all, so it keeps the data that it began with.
    let is_affected = |it: &&Session| it.run.level.pack().is_none() && !it.is_shared;
    let Some(old) = runs.played().filter(is_affected) else {
        return services.reload(library);
    };
    let was_paused = old.is_paused;
    let was_at_title = old.is_at_title;
    let sets = &runs.launch.sets;

    let same_run = with_new_looks(&old.run, sets, &library);
    let is_same_run = same_run.is_some();
    let run = match same_run {
        Some(run) => run,
        None => old.run.carried_over(&library, sets)?,
    };
    let screens = Screens::load(&library, &run)?;
    let mut next = NextRun::fresh(run, old.purpose, Vec::new())?;
    next.is_slowed = old.is_slowed;
    if let (Source::Player(recorder), Some(last)) = (&mut next.source, old.recorder()) {
        let heirs = Heirs::AsBefore {
            bots: last.bots(),
            has_had_bot: last.party().has_bot,
        };
        recorder.inherit_bots(heirs.bots(&next.run), heirs.has_had_bot());
    }
    services.reload(library)?;

    if is_same_run && let Some(Session { source, .. }) = runs.session.take() {
        next.source = source;
    } else if let Source::Player(recorder) = &mut next.source {
        recorder.replaces = runs.save_for_return(services);
    }
    services.load_sounds(Some(&next.run.scene.graph));
    let session = runs.install(next, screens, services)?;
    session.is_paused = was_paused;
    session.is_at_title = was_at_title;
    Ok(())
}

/// The old run on the new data, if its snapshot fits that. `sets` are the `--set` values.
fn with_new_looks(old: &Run, sets: &[String], library: &Library) -> Option<Run> {
    if old.is_over() {
        return None;
    }
    let setup = Setup {
        sets: sets.to_vec(),
        ..old.setup.clone()
    };
    let mut run = Run::new(library, &setup).ok()?;
    // A snapshot may hold copies of the rules' words and colours, so even those must be the same.
    if !run.has_same_structure(old) || run.recipe() != old.recipe() {
        return None;
    }
    run.restore(&old.snapshot().ok()?).ok()?;
    Some(run)
}
