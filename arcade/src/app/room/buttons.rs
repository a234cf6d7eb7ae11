//! What the arcade's buttons do while the player is in a room.
//!
//! The host's ways into a new run begin it for everyone. Whatever would take one machine to another run, or
//! to another time in this one, is refused, and the player is told why.

use super::matches;
use crate::{
    app::{Services, menus::Menus, runs::RunManager},
    prelude::*,
    sim::Level,
    ui::{Action, Press},
};

/// Does a button's work, if that differs in a room. Says whether it does.
pub fn act(
    press: &Press,
    runs: &mut RunManager,
    menus: &mut Menus,
    services: &mut Services,
) -> Result<bool> {
    if runs.room.is_none() {
        return Ok(false);
    }
    let is_shared = runs.is_shared();
    let is_on_page = menus.top().is_some();
    let is_paused = runs.session_is(|session| session.is_paused);

    match press.action {
        Action::Play | Action::Continue | Action::NewRun => {
            begin(menus.level(press.row), false, None, runs, services)?;
        }
        Action::Practise => {
            let wave = menus.practice_wave(press.row, services);
            begin(menus.level(menus.game), false, Some(wave), runs, services)?;
        }
        Action::Restart | Action::Versus if is_shared => {
            let Some(run) = runs.session.as_ref().map(|session| &session.run) else {
                return Ok(true);
            };
            let versus = run.setup.versus != (press.action == Action::Versus);
            begin(&run.level.clone(), versus, None, runs, services)?;
        }

        // One press of Esc must not end the room for everyone.
        Action::Back if is_on_page || is_paused => return Ok(false),
        Action::Back | Action::Exit | Action::Title if is_shared => menus.open_room(services),

        Action::SeatBot | Action::Rewind | Action::UndoRestart if is_shared => refuse(services),
        Action::Daily | Action::Race | Action::Reopen | Action::Watch | Action::OpenReplay => {
            refuse(services);
        }
        _ => return Ok(false),
    }
    Ok(true)
}

fn begin(
    level: &Level,
    versus: bool,
    wave: Option<u32>,
    runs: &mut RunManager,
    services: &mut Services,
) -> Result<()> {
    if services.rooms.room.as_ref().is_some_and(|it| it.is_host) {
        matches::choose(level, versus, runs, services);
    }
    matches::start_at(wave, runs, services)
}

/// Tells the player that this cannot be done in a room.
pub fn refuse(services: &mut Services) {
    services.notices.show(|texts| &texts.room_refuses, "");
}
