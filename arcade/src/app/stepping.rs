//! One frame of the run on screen: the ticks that fall due, and all that follows each of them.

use std::time::Duration;

use super::{
    Services,
    autosave::{Autosave, Milestones},
    session::Session,
    tracer::Tracer,
};
use crate::{input::Controls, saves::Setting};

/// The part of a frame that goes to a ghost's reading in play, and while the player waits for it.
const GHOST_READING: Duration = Duration::from_millis(2);
const GHOST_WAITING: Duration = Duration::from_millis(40);

/// Plays the ticks that fall due in `dt` seconds, and returns the game time that has passed.
pub fn step(
    session: &mut Session,
    dt: f32,
    controls: &mut Controls,
    autosave: &mut Autosave,
    tracer: &mut Tracer,
    services: &mut Services,
) -> f32 {
    let ghost_time = if session.wants_tick() && session.ghost().is_some() {
        GHOST_READING
    } else {
        GHOST_WAITING
    };
    read_ghost(session, ghost_time, services);

    let awaits_ghost = session.race.is_some() && session.ghost().is_none();
    if session.count_in > 0.0 || session.is_seeking() || awaits_ghost {
        session.count_in -= dt;
        controls.forget_taps();
        return 0.0;
    }

    let options = &services.saves.profile.options;
    let dead_zone = options.share(Setting::DeadZone);
    let speed = match session.viewer() {
        Some((viewer, _)) => viewer.speed,
        None => options.share(Setting::Speed),
    };
    for _ in 0..session.clock.advance(dt * speed) {
        if !session.wants_tick() {
            break;
        }
        let before = Milestones::of(&session.run);
        session.is_slowed |= speed < 1.0 && !session.is_replay();

        let outcome = session.tick(controls.take_command(dead_zone));
        if let Err(error) = &outcome {
            services.notices.show(|texts| &texts.replay_stopped, error);
        }
        if !outcome.unwrap_or(false) {
            session.is_paused = true;
            break;
        }

        if let Some(race) = &mut session.race
            && let Err(error) = race.ghost.follow(&session.run)
        {
            services.notices.show(|texts| &texts.ghost_off, error);
        }
        tracer.after_tick(session, services);
        autosave.after_tick(session, before, services);
        session.show_tick(services);
    }
    autosave.after_frame(session, dt, services);
    dt * speed
}

/// Gives a race's ghost this long to catch up with the player, and as long again to find its final score.
pub fn read_ghost(session: &mut Session, time: Duration, services: &mut Services) {
    let Some(race) = &mut session.race else {
        return;
    };
    if let Err(error) = race.catch_up(&session.run, time) {
        services.notices.show(|texts| &texts.ghost_off, error);
    }
    if let Some(score) = race.scout(time) {
        session.purpose.rival_score = Some(score);
    }
}
