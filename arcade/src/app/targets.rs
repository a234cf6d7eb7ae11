//! All that is on screen and can take an input, and which part of it is in front.
//!
//! A page of the menus lies over everything. Under it, a replay's bar or the pause card lies over the
//! game's HUD. `Targets` borrows all of them for the length of one input.

use super::{
    Services,
    menus::{Menus, Page},
    overlay::Overlay,
    session::Session,
};
use crate::{
    input::{Controller, Key, KeySet, Keymaps},
    prelude::*,
    sim::{Button, Phase, Seat},
    ui::{Action, Press, Screen, focus},
};

pub struct Targets<'a> {
    pub menus: &'a mut Menus,
    pub overlay: &'a mut Overlay,
    pub session: Option<&'a mut Session>,
    pub services: &'a mut Services,
}

/// Which screen is in front. Two of these differ if the screen has changed between them.
#[derive(Clone, Copy, PartialEq)]
pub struct Front {
    page: Option<Page>,
    /// The card that shows, if no page does.
    pub phase: Option<Phase>,
}

impl Targets<'_> {
    /// The screen whose buttons have the keys, unless the game has them.
    pub fn menu(&mut self) -> Option<&mut Screen> {
        if let Some(page) = self.menus.top() {
            return Some(&mut self.menus.screens[page as usize]);
        }

        let session = self.session.as_mut()?;
        if session.is_replay() {
            Some(&mut self.overlay.screen)
        } else if session.phase() == Phase::Paused {
            Some(&mut session.screens.pause)
        } else if session.shows_card() {
            Some(session.main_screen_mut())
        } else {
            None
        }
    }

    /// The session, unless a page lies over it.
    pub fn session_in_front(&self) -> Option<&Session> {
        if self.menus.top().is_some() {
            return None;
        }
        self.session.as_deref()
    }

    pub fn front(&self) -> Front {
        let at_card = self
            .session_in_front()
            .filter(|session| session.shows_card() && !session.is_replay());
        Front {
            page: self.menus.top(),
            phase: at_card.map(Session::phase),
        }
    }

    pub fn button_at(&mut self, pixel: Vec2) -> Option<Press> {
        let is_in_menu = self.menu().is_some();
        if let Some(menu) = self.menu()
            && let Some(press) = focus::button_at(&menu.ui, pixel)
        {
            return Some(press);
        }

        // Of the HUD's buttons, only the skins work from under a menu.
        let hud = self.session_in_front()?.main_screen();
        focus::button_at(&hud.ui, pixel).filter(|press| !is_in_menu || press.action == Action::Skin)
    }

    /// The pad or the half of the keyboard that a key belongs to.
    pub fn controller_of(&self, key: &Key) -> Controller {
        match &self.session {
            Some(session) => session.keymaps.controller_of(key),
            None => Keymaps::default().controller_of(key),
        }
    }

    /// The seat that a device drives.
    pub fn seat_of(&self, controller: Controller) -> Option<Seat> {
        self.services.seating.seat_of(controller)
    }

    /// The bindings that a device's keys are looked up in. One with no seat can still pause and mute.
    pub fn key_set(&self, controller: Controller) -> KeySet {
        let seat = self.seat_of(controller);
        seat.map_or(KeySet::default(), |seat| {
            self.services.seating.key_set(seat)
        })
    }

    /// Whether a device may work the screen in front. Any may, unless that offers cards to another player.
    pub fn is_turn_of(&self, controller: Controller) -> bool {
        match self.session.as_deref() {
            Some(session) if self.front().phase == Some(Phase::Choosing) => {
                self.seat_of(controller) == Some(session.chooser())
            }
            _ => true,
        }
    }

    /// Whether a device is the first person's, whose skin the profile keeps.
    pub fn is_first(&self, controller: Controller) -> bool {
        self.seat_of(controller) == self.services.seating.people().iter().next()
    }

    /// The open game's own button of this name.
    pub fn game_button(&self, name: &str) -> Option<Button> {
        self.session.as_ref()?.game.rules.vocabulary.button(name)
    }

    /// Whether the card on screen is too new to take a choice. Asking makes it wait afresh.
    pub fn refuses_choice(&mut self) -> bool {
        self.session
            .as_mut()
            .is_some_and(|session| session.refuses_choice())
    }
}
