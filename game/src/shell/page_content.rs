//! Fills in each of the shell's pages.

use strum::IntoEnumIterator;

use super::{Arcade, Page, clock_time};
use crate::{
    catalogue::CABINETS,
    input::Device,
    saves::Setting,
    ui::{Action, Frame, Screen, filled},
};

/// The launcher is laid out for the smallest window, and grows by this much where there is room.
const LAUNCHER_ZOOM: f32 = 1.25;

impl Arcade {
    pub(super) fn dress_page(&mut self, page: Page) {
        let mut screens = std::mem::take(&mut self.pages.screens);
        let screen = &mut screens[page as usize];
        screen.show("Desktop", !self.is_browser);
        screen.show("Browser", self.is_browser);
        match page {
            Page::Launcher => self.dress_launcher(screen),
            Page::Options => self.dress_options(screen),
            Page::Controls => self.dress_controls(screen),
            Page::Replays => self.dress_replays(screen),
            Page::Practice => {
                let waves = self.practice_waves(self.pages.game);
                screen.rows("Wave", waves.len());
                waves.iter().enumerate().for_each(|(row, wave)| screen.set(&format!("wave#{row}"), wave));
            }
        }
        screen.update_with_focus(
            &if page == Page::Launcher { self.launcher_frame(screen) } else { self.frame },
            &[Action::Continue, Action::Play, Action::Watch, Action::BindKey],
        );
        self.pages.screens = screens;
    }

    /// However many games there are, their cards fit in one row.
    fn launcher_frame(&self, screen: &Screen) -> Frame {
        let widths = screen.widgets("Game#").map(|(_, card)| card.width() + card.margin().axes_margin().x);
        let long_side =
            widths.filter(|width| width.is_finite()).reduce(f32::min).unwrap_or(0.0) * CABINETS.len() as f32;
        Frame { zoom: self.frame.zoom * LAUNCHER_ZOOM, long_side, ..self.frame }
    }

    fn dress_launcher(&self, screen: &mut Screen) {
        screen.rows("Game", CABINETS.len());
        for (row, (cabinet, poster)) in CABINETS.iter().zip(&self.pages.posters).enumerate() {
            let (best, help) = (self.saves.profile.best(cabinet.id), self.bindings_of(row).help());
            let saved = self.saves.shelf.current_of(cabinet.id).filter(|_| !self.launch.is_custom());
            let figures = [
                ("score", best.score.to_string()),
                ("wave", best.wave.to_string()),
                ("time", clock_time(best.seconds)),
            ];
            for (key, text) in [
                ("title", poster.title.to_string()),
                ("blurb", poster.blurb.to_string()),
                (
                    "controls",
                    filled(&poster.controls, |key| {
                        help.iter().find(|(known, _)| known == key).map(|(_, value)| value)
                    }),
                ),
                (
                    "best",
                    filled(&poster.best, |key| {
                        figures.iter().find(|(known, _)| *known == key).map(|(_, value)| value)
                    }),
                ),
                ("wave", saved.map_or(0, |saved| saved.wave).to_string()),
            ] {
                screen.set(&format!("{key}#{row}"), text);
            }
            for (name, is_shown) in [
                ("Best", best.score > 0),
                ("NoBest", best.score == 0),
                ("Slowed", best.slowed),
                ("Continue", saved.is_some()),
                ("Practice", !self.practice_waves(row).is_empty()),
            ] {
                screen.show(&format!("{name}#{row}"), is_shown);
            }
            screen.picture(&format!("Picture#{row}"), &poster.picture);
            screen.paint(&format!("Title#{row}"), *poster.accent);
        }
    }

    fn dress_options(&self, screen: &mut Screen) {
        let switches = Setting::iter().map(|setting| (setting.as_ref().to_owned(), self.is_on(setting)));
        for (name, is_on) in switches.chain([("mute".into(), self.saves.profile.muted)]) {
            screen.show(&format!("{name} on"), is_on);
            screen.show(&format!("{name} off"), !is_on);
        }
        Setting::iter()
            .for_each(|setting| screen.set(setting.as_ref(), self.saves.profile.options.percent(setting)));
    }

    fn dress_controls(&self, screen: &mut Screen) {
        screen.rows("Game", CABINETS.len());
        for (row, poster) in self.pages.posters.iter().enumerate() {
            screen.set(&format!("title#{row}"), &*poster.title);
            screen.choose(&format!("Game#{row}"), row == self.pages.game);
        }
        let bindings = self.bindings_of(self.pages.game);
        screen.rows("Binding", bindings.named().count());
        let mut clashing = Vec::new();
        for (row, binding) in bindings.named().enumerate() {
            screen.set(&format!("name#{row}"), binding.name);
            for (device, key, mark) in
                [(Device::Keyboard, "key", "KeyConflict"), (Device::Pad, "pad", "PadConflict")]
            {
                let is_awaited = self.pages.awaited == Some((row, device));
                let has_conflict = bindings.has_conflict(binding, device);
                screen.set(
                    &format!("{key}#{row}"),
                    if is_awaited { "...".into() } else { bindings.label(binding, device) },
                );
                screen.show(&format!("{mark}#{row}"), has_conflict);
                clashing.extend(has_conflict.then_some(binding.name));
            }
        }
        clashing.dedup();
        screen.set("conflicts", clashing.join(", "));
        let awaited = self.pages.awaited.map(|(_, device)| device);
        screen.show("Conflicts", !clashing.is_empty() && awaited.is_none());
        screen.show("Hint", clashing.is_empty() && awaited.is_none());
        screen.show("AwaitKey", awaited == Some(Device::Keyboard));
        screen.show("AwaitPad", awaited == Some(Device::Pad));
    }

    fn dress_replays(&self, screen: &mut Screen) {
        screen.rows("Replay", self.pages.replays.len());
        screen.show("Empty", self.pages.replays.is_empty());
        for (row, listed) in self.pages.replays.iter().enumerate() {
            screen.set(&format!("title#{row}"), &listed.title);
            ["Last", "Best", "File"]
                .iter()
                .for_each(|kind| screen.show(&format!("{kind}#{row}"), *kind == listed.kind));
            screen.show(&format!("Save#{row}"), listed.kind != "File");
        }
    }
}
