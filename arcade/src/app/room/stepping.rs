//! One frame of a room's run. It takes the place of `app/stepping.rs`, since the relay keeps the clock.
//!
//! The `Peer` moves both runs, and says what it has done at each step. The view reacts to the predicted
//! run, so that a player's own move shows at once. All that is kept follows the confirmed one.

use super::{Membership, seats};
use crate::{
    app::{
        Services,
        autosave::{Autosave, Milestones},
        presenting,
        runs::RunManager,
        session::{Session, Source},
        tracer::Tracer,
    },
    input::Controls,
    netplay::Step,
    saves::Setting,
    sim::{Commands, Phase, SeatSet},
};

/// Plays all that the room has come to. Says whether anyone has come or gone.
pub fn step(
    dt: f32,
    runs: &mut RunManager,
    controls: &mut Controls,
    tracer: &mut Tracer,
    services: &mut Services,
) -> bool {
    let (Some(membership), Some(session)) = (&mut runs.room, &mut runs.session) else {
        return false;
    };
    session.quiet_for += dt;
    if !membership.is_on_screen {
        return false;
    }
    let have_seats_changed = seats::follow(membership, session, services);

    let autosave = &mut runs.autosave;
    while let Some(step) = membership.peer.step(&mut session.run) {
        match step {
            Step::WantsCommands => {
                let commands = own_commands(membership.peer.seats(), session, controls, services);
                membership.peer.give(commands);
            }
            Step::Confirmed(commands) => {
                keep(commands, membership, session, autosave, services);
                if let Some(confirmed) = membership.confirmed() {
                    tracer.after_confirmed_tick(confirmed, session, services);
                }
            }
            Step::Corrected | Step::Predicted => {
                session.quiet_for = 0.0;
                presenting::after_tick(session, services);
            }
        }
    }
    session.clock.set_blend(membership.peer.blend());
    autosave.after_frame(session, membership.confirmed(), dt, services);
    have_seats_changed
}

/// What the people here, or the bot in their place, do in the next predicted tick.
fn own_commands(
    own: SeatSet,
    session: &mut Session,
    controls: &mut Controls,
    services: &mut Services,
) -> Commands {
    let dead_zone = services.saves.profile.options.share(Setting::DeadZone);
    let mut commands = controls.take_commands(&mut services.seating, &session.keymaps, dead_zone);
    // A choice stands until its card is confirmed as taken. The peer sends it again only if it was lost.
    let chooser = session.chooser();
    if commands.seats().has(chooser) {
        commands = commands.with(chooser, commands.of(chooser).choosing(session.choice));
    }
    if let Some(bots) = &mut session.autopilot {
        commands = bots.commands(&session.run);
    }
    commands.iter().filter(|(seat, _)| own.has(*seat)).collect()
}

/// Records a tick that the confirmed run has just played.
fn keep(
    commands: Commands,
    membership: &mut Membership,
    session: &mut Session,
    autosave: &mut Autosave,
    services: &mut Services,
) {
    let (Some(run), Source::Player(recorder)) = (membership.peer.confirmed(), &mut session.source)
    else {
        return;
    };
    recorder.record(commands, run);
    let own = membership.peer.seats();
    if !own.is_empty() {
        recorder.own_seats = own;
    } else if recorder.own_seats.is_empty() {
        recorder.own_seats.insert(run.seats().first());
    }

    let is_kept_tick = |last| run.ticks() == last || (run.is_over() && run.ticks() < last);
    let rooms = &mut services.rooms;
    if rooms.kept.is_none() && rooms.last_tick.is_some_and(is_kept_tick) {
        let file = recorder.replay.encode(run, false).unwrap_or_default();
        rooms.kept = Some((run.state(), file));
    }

    let milestones = Milestones::of(session, Some(run));
    let before = membership.milestones.replace(milestones);
    autosave.after_tick(session, Some(run), before.unwrap_or(milestones), services);
    // Only now, so that a newcomer gets no best from what the others reached without them.
    if own.iter().any(|seat| commands.seats().has(seat)) {
        session.purpose = membership.players_purpose;
    }

    // The room's clock ticks on behind cards, and those are new only when they come up or one is taken.
    let phase = run.progress().phase;
    let chooser = run.rules().chooser().unwrap_or(run.seats().first());
    let chooser = (phase == Phase::Choosing).then_some(chooser);
    let is_same_hand = chooser == membership.chooser
        && chooser.is_some_and(|seat| commands.of(seat).choice() == 0);
    membership.chooser = chooser;
    if !is_same_hand {
        session.guard.after_tick(*session.poster.input_guard);
        session.choice = 0;
        if matches!(phase, Phase::Choosing | Phase::Over) {
            session.screens.hud.drop_focus();
        }
    }
}
