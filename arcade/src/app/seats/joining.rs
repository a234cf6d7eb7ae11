//! The presses that give a device a seat.
//!
//! A device joins by the button that the screen names, and never by being connected. A seat that is taken but
//! has no device goes to the next one that is pressed.

use crate::{
    app::{input_router::Intent, menus::Page, targets::Targets},
    input::{Control, Controller, Key},
    sim::Phase,
    ui::{Action, Press},
};

/// What a key has done here.
pub enum Seated {
    /// It goes on to the menus and the game.
    Passes,
    /// It has done its work, and asks this of the arcade.
    Spent(Option<Intent>),
}

/// Whether the seats can change just now: in a run that people play, or on its Players page.
fn is_open(targets: &Targets) -> bool {
    let is_played = targets
        .session
        .as_deref()
        .is_some_and(|it| it.is_by_people());
    is_played && matches!(targets.menus.top(), None | Some(Page::Seats))
}

pub fn take_key(key: &Key, controller: Controller, targets: &mut Targets) -> Seated {
    let has_menu = targets.menu().is_some();
    let Some(session) = targets.session.as_deref().filter(|_| is_open(targets)) else {
        return Seated::Passes;
    };
    let is_paused = targets.front().phase == Some(Phase::Paused);
    let is_on_page = targets.menus.top().is_some();
    let seating = &mut targets.services.seating;

    if session.keymaps.is_join(key) {
        let opens_page = is_paused && !session.screens.leads_to_players();
        if opens_page && seating.unclaimed().is_none() {
            return Seated::Spent(Some(Intent::Button(Press {
                argument: Page::Seats.as_ref().into(),
                ..Action::Open.into()
            })));
        }
        seating.join(controller.whole());
        return Seated::Spent(None);
    }

    let Controller::Half(half) = controller else {
        return match seating.claim(controller) {
            Some(_) => Seated::Spent(None),
            None => Seated::Passes,
        };
    };
    // A half is claimed by playing with it. The keys that press a menu's buttons are anyone's.
    let is_playing = match session.keymaps.held_by(half, key) {
        Some(Control::Walk(..)) => !is_on_page,
        Some(_) => !has_menu,
        None => false,
    };
    if is_playing {
        seating.claim(controller);
    }
    Seated::Passes
}

/// A finger that comes down in play claims a seat that waits.
pub fn take_touch(targets: &mut Targets) {
    if is_open(targets) && targets.menu().is_none() {
        targets.services.seating.claim(Controller::Touch);
    }
}
