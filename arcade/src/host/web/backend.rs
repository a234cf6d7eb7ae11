//! The browser's part of the event loop: the page stands in for a window, and grants the arcade's requests.

use std::time::Duration;

use fyrox::{
    event_loop::ActiveEventLoop,
    platform::web::WindowAttributesExtWebSys,
    window::{Window, WindowAttributes},
};

use super::Page;
use crate::{
    app::{Arcade, Request},
    host::backend::Backend,
    input::PadId,
    prelude::*,
    saves::Problem,
};

fn pad_ids(slots: Vec<u32>) -> Vec<PadId> {
    slots.into_iter().map(|slot| slot as PadId).collect()
}

impl Backend for Page {
    fn window_attributes(&self, _: &ActiveEventLoop) -> WindowAttributes {
        WindowAttributes::default()
            .with_canvas(Some(self.canvas()))
            // Otherwise winit swallows every key, F5 and F12 too. The page stops those that scroll.
            .with_prevent_default(false)
            // The engine moves the canvas, which would lose it the focus, so the page gives that later.
            .with_active(false)
    }

    fn has_known_layout(&self, pad: &gilrs::Gamepad) -> bool {
        self.is_standard_pad(pad.os_name())
    }

    fn pad_slots(&self) -> Vec<PadId> {
        pad_ids(self.connected_slots())
    }

    fn swapped_pads(&self) -> Vec<PadId> {
        pad_ids(self.take_swapped_slots())
    }

    fn period(&self, _: &Window) -> Option<Duration> {
        None
    }

    fn before_frame(&mut self, arcade: &mut Arcade, _: &Window) {
        if let [width, height, left, top, right, bottom] = self.fit_canvas()[..] {
            arcade.services.viewport.size = Vec2::new(width, height);
            arcade.services.viewport.insets = [left, top, right, bottom];
        }

        if let Some(cause) = self.storage().take_failure() {
            let problem = Problem::CannotSave(anyhow!(cause));
            arcade.services.saves.problems.push(problem);
        }

        // Esc should pause, but the game never gets the one with which the player leaves full screen.
        let was_full_screen = arcade.services.is_full_screen;
        arcade.services.is_full_screen = self.is_full_screen();
        if was_full_screen && !arcade.services.is_full_screen {
            arcade.interrupt();
        }

        // A game that ships alone may never show a menu, so there any stop in play counts as one.
        let is_resting = !arcade.is_moving();
        let is_in_menu =
            arcade.menus.top().is_some() || (is_resting && arcade.services.has_no_launcher());
        self.follow_play(is_resting, is_in_menu);
    }

    fn after_drawing(&mut self) {
        self.count_frame();
    }

    fn grant(&mut self, request: Request, _: &mut Arcade, _: &Window, _: &ActiveEventLoop) {
        match request {
            Request::FullScreen(is_wanted) => self.set_full_screen(is_wanted),
            Request::Copy(text) => self.copy(&text),
            Request::Paste => self.ask_for_paste(),
            Request::PickFile => self.pick_file(),
            Request::Address(query) => self.set_address(&query),
            Request::Launcher => self.open_launcher(),
            Request::Quit | Request::Rumble { .. } | Request::FindPacks | Request::OpenFile(_) => {}
        }
    }

    fn fail(&mut self, error: anyhow::Error) {
        self.show_failure(&format!("{error:#}"));
    }
}
