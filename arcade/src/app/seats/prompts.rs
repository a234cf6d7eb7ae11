//! What the screen says to players who are coming and going: how to join, which seat waits, and whose keys are which.
//!
//! All of it is one file, `joining.ui`, which lies over the HUD and the cards of any game. Its parts step aside
//! from whatever is in their way.

use super::texts::name_join_buttons;
use crate::{
    app::{Services, hud_layer::HudLayer},
    input::{Controller, Keymaps, Occupant},
    kit::prelude::*,
};

pub const FILE: &str = "data/shell/joining.ui";

/// Any text can name the key that joins as {join}, and the pad's button as {pad_join}.
#[derive(Visit, Reflect, Default, Clone, Debug, TypeUuidProvider)]
#[type_uuid(id = "b6e2f408-71c9-4d53-a08e-3f95d7c1246b")]
#[visit(optional)]
pub struct JoiningLinks {
    layout: Layout,
    /// Each of these moves aside, within its parent, from the other screens and from those before it here.
    keeps_clear: Widgets,
    /// Shown in play while someone could join by a key or by a pad.
    hint: Widgets,
    /// Shown in its place once two share the keyboard.
    pad_hint: Widgets,
    /// Shown on a pause card that has no button for the Players page, where the join button opens that.
    page_hint: Widgets,
    /// Shown while a {seat} waits for its player's first press.
    awaited: Widgets,
    /// Shown while a {seat}'s pad is unplugged.
    unplugged: Widgets,
    /// Shown for some seconds after someone joins or leaves.
    players: Widgets,
    /// Repeated for each person, with their {seat#} and their {keys#} or device. It takes their colour.
    player: Widgets,
}

/// How the run stands.
pub struct Showing<'a> {
    pub phase: Phase,
    pub keymaps: &'a Keymaps,
    /// Whether the pause card has a button for the Players page.
    pub leads_to_players: bool,
    /// Whether someone has come or gone in the last few seconds.
    pub has_seating_changed: bool,
}

pub type Prompts = HudLayer<JoiningLinks>;

impl Prompts {
    /// `others` are the screens that it must not cover. They must have been updated.
    pub fn update(&mut self, showing: &Showing, others: &[&UserInterface], services: &Services) {
        let seating = &services.seating;
        let links = &self.links;
        let phase = showing.phase;
        let is_in_play = matches!(phase, Phase::Playing | Phase::Between);

        let unclaimed = seating.unclaimed().filter(|_| phase != Phase::Over);
        let waiting = unclaimed.and_then(|seat| seating.of(seat));
        let is_calm = unclaimed.is_none() && !services.viewport.is_touch;
        let has_hint = is_calm && is_in_play && seating.has_room();
        let has_free_keys = has_hint && seating.can_join(Controller::Keyboard);
        let needs_page_hint = phase == Phase::Paused && !showing.leads_to_players;
        let is_news = showing.has_seating_changed && seating.people().len() > 1;
        let has_keys = is_news && seating.unclaimed().is_none();

        let parts = [
            (&links.hint, has_free_keys),
            (&links.pad_hint, has_hint && !has_free_keys),
            (&links.page_hint, is_calm && needs_page_hint),
            (&links.awaited, waiting == Some(Occupant::Awaited)),
            (&links.unplugged, waiting == Some(Occupant::Unplugged)),
            (&links.players, has_keys),
        ];
        self.is_shown = parts.iter().any(|(_, is_shown)| *is_shown);
        if !self.is_shown {
            return;
        }

        for (widgets, is_shown) in parts {
            self.screen.show(widgets, is_shown);
        }
        self.screen.set("seat", unclaimed.unwrap_or_default());
        name_join_buttons(&mut self.screen, showing.keymaps, &services.launcher.names);
        if has_keys {
            self.fill_players(showing.keymaps, services);
        }
        let movers = &self.links.keeps_clear;
        self.screen
            .update_clear_of(others, movers, &services.viewport);
    }

    fn fill_players(&mut self, keymaps: &Keymaps, services: &Services) {
        let seating = &services.seating;
        let launcher = &services.launcher;
        let pattern = &self.links.player;

        self.screen.rows(pattern, seating.people().len());
        for (row, seat) in seating.people().iter().enumerate() {
            let occupant = seating.of(seat);
            let set = seating.key_set(seat);
            let keys = launcher.seats.keys(occupant, set, keymaps, &launcher.names);
            let device = launcher.seats.occupant(occupant);
            self.screen.set_in_row("seat", row, seat);
            self.screen
                .set_in_row("keys", row, keys.as_deref().unwrap_or(device));
            self.screen
                .paint((pattern, row), launcher.players.of(seat).color);
        }
    }
}
