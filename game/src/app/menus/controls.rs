//! The controls page, where the player rebinds a game's keys and pad buttons.

use std::collections::BTreeMap;

use super::launcher::GameCard;
use crate::{
    app::Services,
    input::{Device, Key, Rebinds},
    kit::prelude::*,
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
    /// Shown while the page waits for a pad button.
    await_pad: Widgets,
    /// Shown at other times.
    hint: Widgets,
    /// Shown while a reset can be undone.
    undo: Widgets,
}

#[derive(Default)]
pub struct ControlsPage {
    /// The row that waits for a key or button.
    pub awaited: Option<(usize, Device)>,
    /// What each game had before it was reset.
    before_reset: BTreeMap<&'static str, Rebinds>,
}

impl ControlsPage {
    /// Ends the wait. Esc, a click or the other device leaves things as they are.
    pub fn bind(
        &mut self,
        game: &'static GameDefinition,
        pressed: Option<Key>,
        services: &mut Services,
    ) {
        let Some((row, device)) = self.awaited.take() else {
            return;
        };
        let pressed = pressed.filter(|key| key.device == device && !key.is(&["Esc"], &[]));
        let (Some(binding), Some(key)) = (services.bindings(game).named().nth(row), pressed) else {
            return;
        };
        services.saves.change_profile(move |profile| {
            let rebinds = profile.controls.entry(game.rules.id.into()).or_default();
            let of_device = if device == Device::Keyboard {
                &mut rebinds.keys
            } else {
                &mut rebinds.pad
            };
            of_device.insert(binding.name.into(), key.name.clone());
        });
    }

    pub fn reset(&mut self, game: &'static str, services: &mut Services) {
        self.before_reset.extend(
            services
                .saves
                .profile
                .controls
                .get(game)
                .map(|rebinds| (game, rebinds.clone())),
        );
        services
            .saves
            .change_profile(move |profile| _ = profile.controls.remove(game));
    }

    pub fn undo_reset(&mut self, game: &'static str, services: &mut Services) {
        if let Some(rebinds) = self.before_reset.remove(game) {
            services.saves.change_profile(move |profile| {
                _ = profile.controls.insert(game.into(), rebinds.clone())
            });
        }
    }

    pub fn fill(&self, screen: &mut Screen, cards: &[GameCard], game: usize, services: &Services) {
        let (links, names) = (screen.links::<ControlsLinks>(), &services.launcher.names);
        screen.rows(&links.tab, cards.len());
        for (row, card) in cards.iter().enumerate() {
            screen.set_in_row("title", row, &*card.poster.title);
            screen.highlight((&links.tab, row), row == game);
        }
        let (bindings, mut clashing) = (services.bindings(cards[game].game), Vec::new());
        let columns = [
            (Device::Keyboard, "key", &links.key_conflict),
            (Device::Pad, "pad", &links.pad_conflict),
        ];
        screen.rows(&links.binding, bindings.named().count());
        for (row, binding) in bindings.named().enumerate() {
            screen.set_in_row("name", row, names.control(binding));
            for (device, blank, mark) in columns {
                let (label, has_conflict) = (
                    names.label(&bindings, binding, device),
                    bindings.has_conflict(binding, device),
                );
                screen.set_in_row(
                    blank,
                    row,
                    if self.awaited == Some((row, device)) {
                        &names.awaited
                    } else {
                        &label
                    },
                );
                screen.show((mark, row), has_conflict);
                clashing.extend(has_conflict.then(|| names.control(binding)));
            }
        }
        clashing.dedup();
        screen.set("conflicts", clashing.join(", "));
        let awaited = self.awaited.map(|(_, device)| device);
        screen.show(
            &links.undo,
            self.before_reset.contains_key(cards[game].game.rules.id),
        );
        screen.show(&links.conflicts, !clashing.is_empty() && awaited.is_none());
        screen.show(&links.hint, clashing.is_empty() && awaited.is_none());
        screen.show(&links.await_key, awaited == Some(Device::Keyboard));
        screen.show(&links.await_pad, awaited == Some(Device::Pad));
    }
}
