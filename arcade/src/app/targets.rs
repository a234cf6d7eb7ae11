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
    prelude::*,
    sim::{Button, Phase},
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
