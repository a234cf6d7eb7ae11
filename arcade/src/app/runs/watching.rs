//! Opens a replay, moves about in it, and hands it over to the player.
//!
//! The session's `Viewer` works out the run at the tick that is sought. That is another `Run`, so each
//! jump makes a new session, which keeps the screens of the last.

use super::{NextRun, RunManager};
use crate::{
    app::{
        Services, room,
        session::{Session, Source},
        viewer::{Handover, Viewer},
    },
    prelude::*,
    sim::{Replay, ticks},
};

/// Plays a replay from its start, or hands it over at the tick that the launch asks for.
pub fn watch(runs: &mut RunManager, replay: Replay, services: &mut Services) -> Result<()> {
    if runs.room.is_some() {
        room::buttons::refuse(services);
        return Ok(());
    }
    let (run, playback) = replay.open(&services.library)?;
    let next = match runs.launch.take_over.take() {
        Some(tick) => {
            let seat = runs.launch.take_over_seat.take();
            if let Some(seat) = seat {
                playback.require_seat(seat, tick, &run)?;
            }
            NextRun::handed_over(run, playback, tick, None, Handover::practice(seat))?
        }
        None => {
            let viewer = Viewer::new(&run, playback);
            NextRun::watched(run, viewer.into())
        }
    };
    services.seating.clear();
    runs.open(next, services)?;
    runs.launch.forget_run();
    Ok(())
}

/// Multiplies the speed of the replay on screen.
pub fn change_speed(runs: &mut RunManager, factor: f32) {
    if let Some((viewer, _)) = runs.session.as_mut().and_then(Session::viewer) {
        viewer.change_speed(factor);
    }
}

/// Pauses the replay on screen, and moves it by this many ticks.
pub fn step(runs: &mut RunManager, ticks: i64) {
    if let Some(session) = &mut runs.session
        && let Some((viewer, run)) = session.viewer()
    {
        viewer.step(run, ticks);
        session.is_paused = true;
    }
}

/// Hands the player the replay where it is, or the last seconds of one that has ended. `row` is the
/// place of their seat among those that are taken.
pub fn take_over(runs: &mut RunManager, row: usize, services: &Services) {
    let Some((viewer, run)) = runs.session.as_mut().and_then(Session::viewer) else {
        return;
    };
    let mut ticks_back = 0;
    if run.is_over() {
        ticks_back = ticks(services.launcher.rewind_seconds);
    }
    viewer.step(run, -i64::from(ticks_back));
    let seat = run.seats().taken().iter().nth(row);
    viewer.handover.get_or_insert(Handover::practice(seat));
}

/// Lets the replay on screen read ahead for a frame's worth, and jumps to its target once it can.
pub fn read_and_seek(runs: &mut RunManager, services: &mut Services) -> Result<()> {
    let Some((viewer, _)) = runs.session.as_mut().and_then(Session::viewer) else {
        return Ok(());
    };
    let Some(run) = viewer.work()? else {
        return Ok(());
    };
    let Some(last) = runs.session.take() else {
        return Ok(());
    };
    let Source::Replay(mut viewer) = last.source else {
        return Ok(());
    };

    services.jukebox.stop_effects();
    let next = match viewer.handover.take() {
        Some(handover) => {
            runs.has_switched = true;
            NextRun::taken_over(run, &viewer.playback, handover)?
        }
        None => NextRun {
            is_held: last.is_paused,
            ..NextRun::watched(run, viewer)
        },
    };
    runs.install(next, last.screens, services)?;
    Ok(())
}
