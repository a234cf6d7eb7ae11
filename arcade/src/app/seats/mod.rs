//! The players' side of seats: how people and bots come and go, and what the screen says of it.
//!
//! 1. A press that joins or claims a seat changes the `Seating`, in `joining`. So do the buttons of the
//!    Players page, in `menus/seats.rs`.
//! 2. `follow` then tells the session, whose next tick has a command for each seat that is now taken.
//! 3. `prompts` names the button that joins, and each player's keys, in the words of `texts`.

pub mod joining;
pub mod prompts;
pub mod texts;

use super::{Services, presenting, recorder::Recorder, session::Session};
use crate::sim::Bots;

/// Seats the players of a run that has just come on screen. Those of the last run stay, unless they have
/// been sent away.
pub fn begin(session: &mut Session, services: &mut Services) {
    let seating = &mut services.seating;
    let seats = session.run.seats();
    if seating.taken().is_empty() && !session.is_shared {
        let bots = session.recorder().map(Recorder::bots);
        seating.fill(seats.taken(), bots.unwrap_or_default());
    }
    seating.begin(seats.all().count(), session.run.setup.versus);
    follow(session, services);
}

/// Brings the session up to date, if anyone has come or gone. Says whether they have.
pub fn follow(session: &mut Session, services: &mut Services) -> bool {
    let seating = &mut services.seating;
    if session.is_replay() || !std::mem::take(&mut seating.has_changed) {
        return false;
    }

    session.seated = seating.taken();
    session.partners = Bots::of(&session.run, seating.bots());
    session.screens.keys_left = services.launcher.seats.keys_seconds;
    presenting::rebind(session, services);
    true
}
