//! The controls page, where the player rebinds a game's keys and pad buttons.
//!
//! It has a tab for each game and a row for each control. Pressing a row's cell makes the page wait, and
//! the next key or pad button is then stored in the profile. The Players page opens it for another seat, or for
//! half of the keyboard.

use std::collections::BTreeMap;

use super::launcher::GameCard;
use crate::{
    app::Services,
    input::{Bindings, Device, Key, KeySet, Rebinds},
    kit::prelude::*,
    ui::Press,
};

#[derive(Visit, Reflect, Default, Clone, Debug, TypeUuidProvider)]
#[type_uuid(id = "61d9a4f8-7e25-4b03-9c8a-f1b4e3d26a57")]
#[visit(optional)]
pub struct ControlsLinks {
    layout: Layout,
    /// Repeated for each game, with its {title#}.
    #[reflect(tag = "required")]
    pub tab: Widgets,
    /// Repeated for each control, with its {name#}, {key#} and {pad#}.
    #[reflect(tag = "required")]
    binding: Widgets,
    /// In a binding: shown if its key does two things.
    key_conflict: Widgets,
    /// In a binding: shown if its pad button does two things.
    pad_conflict: Widgets,
    /// Shown while there are {conflicts}.
    conflicts: Widgets,
    /// Shown while the page waits for a key.
    await_key: Widgets,
    /// Shown in its place once the player has pressed a {refused} key, which a browser keeps for itself.
    refused: Widgets,
    /// Shown while the page waits for a pad button.
    await_pad: Widgets,
    /// Shown at other times.
    hint: Widgets,
    /// Shown while a reset can be undone.
    undo: Widgets,
    /// Shown for any controls but those of someone who plays alone, with {whose} they are.
    whose: Widgets,
}

#[derive(Default)]
pub struct ControlsPage {
    /// Whose bindings it shows.
    pub set: KeySet,
    /// The row that waits for a key or button.
    pub awaited: Option<(usize, Device)>,
    /// The key that was last pressed in this wait, and cannot be bound.
    refused: Option<String>,
    /// What was stored under each name before it was reset.
    before_reset: BTreeMap<String, Rebinds>,
}

impl ControlsPage {
    /// Whether this is the cell that waits.
    pub fn is_awaited(&self, press: &Press) -> bool {
        match press.action {
            Action::BindKey => self.awaited == Some((press.row, Device::Keyboard)),
            Action::BindPad => self.awaited == Some((press.row, Device::Pad)),
            _ => false,
        }
    }

    /// Answers the wait. Esc, a click or the other device ends it, and leaves things as they are.
    pub fn bind(
        &mut self,
        game: &'static GameDefinition,
        pressed: Option<Key>,
        services: &mut Services,
    ) {
        self.refused = None;
        let Some((row, device)) = self.awaited.take() else {
            return;
        };
        let Some(key) = pressed.filter(|key| key.device == device && !key.is(&["Esc"], &[])) else {
            return;
        };
        if services.viewport.is_browser && key.is_kept_by_browsers() {
            self.awaited = Some((row, device));
            self.refused = Some(key.name);
            return;
        }
        let bindings = services.bindings_of(game, self.set);
        let Some(binding) = bindings.named().nth(row) else {
            return;
        };

        let stored_name = self.set.stored_name(game.rules.id);
        let key_name = bindings.name_of(&key).to_owned();
        services.saves.change_profile(move |profile| {
            let rebinds = profile.controls.entry(stored_name.clone()).or_default();
            let of_device = match device {
                Device::Keyboard => &mut rebinds.keys,
                Device::Pad => &mut rebinds.pad,
            };
            of_device.insert(binding.name.into(), key_name.clone());
        });
    }

    pub fn reset(&mut self, game: &'static str, services: &mut Services) {
        let name = self.set.stored_name(game);
        if let Some(rebinds) = services.saves.profile.controls.get(&name)
            && *rebinds != Rebinds::default()
        {
            self.before_reset.insert(name.clone(), rebinds.clone());
        }
        // An empty entry stays, so that an imported save cannot put the old keys back.
        services.saves.change_profile(move |profile| {
            profile.controls.insert(name.clone(), Rebinds::default());
        });
    }

    pub fn undo_reset(&mut self, game: &'static str, services: &mut Services) {
        let name = self.set.stored_name(game);
        if let Some(rebinds) = self.before_reset.remove(&name) {
            services.saves.change_profile(move |profile| {
                profile.controls.insert(name.clone(), rebinds.clone());
            });
        }
    }

    /// `games` has a card for each tab, and `tab` is the one that is open.
    pub fn fill(&self, screen: &mut Screen, games: &[GameCard], tab: usize, services: &Services) {
        let links = screen.links::<ControlsLinks>();
        super::fill_tabs(screen, &links.tab, games, Some(tab));

        let game = games[tab].game;
        let conflicts = self.fill_rows(screen, &links, game, services);
        screen.set("conflicts", conflicts.join(", "));

        // With room for the longest list, the tabs stay where they are from one game to the next.
        let row_counts = games
            .iter()
            .map(|card| services.bindings_of(card.game, self.set).named().count());
        screen.reserve_rows(&links.binding, row_counts.max().unwrap_or(0));

        let awaited = self.awaited.map(|(_, device)| device);
        let awaits_key = awaited == Some(Device::Keyboard);
        let shows_refusal = awaits_key && self.refused.is_some() && !links.refused.is_empty();
        screen.set("refused", self.refused.as_deref().unwrap_or_default());
        screen.show(&links.refused, shows_refusal);
        screen.show(&links.await_key, awaits_key && !shows_refusal);
        screen.show(&links.await_pad, awaited == Some(Device::Pad));
        screen.show(&links.conflicts, awaited.is_none() && !conflicts.is_empty());
        screen.show(&links.hint, awaited.is_none() && conflicts.is_empty());
        let stored_name = self.set.stored_name(game.rules.id);
        screen.show(&links.undo, self.before_reset.contains_key(&stored_name));

        screen.show(&links.whose, self.set != KeySet::default());
        screen.set("whose", services.launcher.seats.key_set(self.set));
        screen.show_buttons(Action::BindPad, self.set.half().is_none());
    }

    /// Fills in a row for each of a game's controls, and gives the names of those in conflict.
    fn fill_rows<'a>(
        &self,
        screen: &mut Screen,
        links: &ControlsLinks,
        game: &GameDefinition,
        services: &'a Services,
    ) -> Vec<&'a str> {
        let names = &services.launcher.names;
        let bindings = services.bindings_of(game, self.set);
        let other_half = self.set.half().map(|half| KeySet::Half(half.other()));
        let neighbour = other_half.map(|set| services.bindings_of(game, set));
        let cells = [
            (Device::Keyboard, "key", &links.key_conflict),
            (Device::Pad, "pad", &links.pad_conflict),
        ];

        let mut conflicts = Vec::new();
        screen.rows(&links.binding, bindings.named().count());
        for (row, binding) in bindings.named().enumerate() {
            screen.set_in_row("name", row, names.control(binding));
            for (device, blank, conflict_mark) in cells {
                if self.awaited == Some((row, device)) {
                    screen.set_in_row(blank, row, &names.awaited);
                } else {
                    screen.set_in_row(blank, row, names.label(&bindings, binding, device));
                }

                let is_neighbours = |other| is_taken_by(other, &bindings.keys(binding, device));
                let has_conflict = bindings.has_conflict(binding, device)
                    || neighbour.as_ref().is_some_and(is_neighbours);
                screen.show((conflict_mark, row), has_conflict);
                if has_conflict {
                    conflicts.push(names.control(binding));
                }
            }
        }
        conflicts.dedup();
        conflicts
    }
}

/// Whether the other half of the keyboard plays with any of these keys.
fn is_taken_by(half: &Bindings, keys: &[&str]) -> bool {
    let mut controls = keys
        .iter()
        .flat_map(|key| half.bound_to(key, Device::Keyboard));
    controls.any(Control::is_held)
}
