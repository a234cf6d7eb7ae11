//! One frame of the run on screen: the ticks that fall due, and all that follows each of them.
//!
//! The session's clock turns the frame's time into a number of ticks. Each tick takes a command for
//! each seat, from the controls, a bot or a replay. After it the ghost follows, the trace and the autosave have
//! their turn, and the view reacts.

use std::time::Duration;

use super::{
    Services,
    autosave::{Autosave, Milestones},
    presenting,
    session::{Session, Source},
    tracer::Tracer,
};
use crate::{
    input::Controls,
    prelude::*,
    saves::Setting,
    sim::{Commands, SeatSet},
};

/// How long each frame may spend on playing a ghost ahead, to find its final score.
const GHOST_READING: Duration = Duration::from_millis(2);
/// How long a frame may spend on the ghost while the run stands still.
const GHOST_WAITING: Duration = Duration::from_millis(40);
/// A frame goes on for up to this many further ticks while a bot has cards, so that they never flash on screen.
const MOST_BOT_CHOICES: u32 = 8;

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
    let due = session.clock.advance(dt * speed);
    for count in 0..due + MOST_BOT_CHOICES {
        let is_due = count < due || (due > 0 && session.is_partner_choosing());
        if !is_due || !session.wants_tick() {
            break;
        }
        let before = Milestones::of(session, None);
        if speed < 1.0 && !session.is_replay() {
            session.is_slowed = true;
        }

        let commands = controls.take_commands(&mut services.seating, &session.keymaps, dead_zone);
        let outcome = tick(session, commands);
        if let Err(error) = &outcome {
            services.notices.show(|texts| &texts.replay_stopped, error);
        }
        let has_ticked = outcome.unwrap_or(false);
        if !has_ticked {
            session.is_paused = true;
            break;
        }

        if let Some(race) = &mut session.race
            && let Err(error) = race.ghost.follow(&session.run)
        {
            services.notices.show(|texts| &texts.ghost_off, error);
        }
        tracer.after_tick(session, services);
        autosave.after_tick(session, None, before, services);
        presenting::after_tick(session, services);
    }
    autosave.after_frame(session, None, dt, services);
    dt * speed
}

/// Plays one tick, and says whether there was one. The autopilot or a replay ignores the `people`'s commands.
pub fn tick(session: &mut Session, people: impl Into<Commands>) -> Result<bool> {
    let chooser = session.chooser();
    match &mut session.source {
        Source::Player(recorder) => {
            let choice = std::mem::take(&mut session.choice);
            let mut commands = people.into();
            if commands.seats().has(chooser) {
                commands = commands.with(chooser, commands.of(chooser).choosing(choice));
            }
            match &mut session.autopilot {
                Some(bots) => commands = bots.commands(&session.run),
                None => {
                    let partners = session.partners.commands(&session.run);
                    commands = commands.iter().chain(partners.iter()).collect();
                    recorder.note_bots(session.partners.lineup());
                }
            }
            // A run that was a room's goes on without the other machines' players.
            let commands = session.run.give_up_on_leavers(commands, SeatSet::default());
            session.run.tick(commands);
            recorder.record(commands, &session.run);
        }
        Source::Replay(viewer) => {
            if !viewer.playback.step(&mut session.run)? {
                return Ok(false);
            }
        }
    }

    session.guard.after_tick(*session.poster.input_guard);
    if session.shows_card() {
        session.screens.hud.drop_focus();
    }
    Ok(true)
}

/// Gives a race's ghost this long to catch up with the player, and as long again to find its final score.
pub fn read_ghost(session: &mut Session, time: Duration, services: &mut Services) {
    let Some(race) = &mut session.race else {
        return;
    };
    if let Err(error) = race.catch_up(&session.run, time) {
        services.notices.show(|texts| &texts.ghost_off, error);
    }
    if let Some(rival) = race.scout(time) {
        session.purpose.rival_score = Some(rival.score);
        session.purpose.rival_won_at = rival.won_at;
    }
}
