//! The words for who sits in a seat, and for the keys that they have.

use crate::{
    assets::fill_blanks_from,
    input::{Control, ControlNames, Controller, Device, Half, KeySet, Keymaps, Occupant},
    prelude::*,
    sim::Skill,
    ui::Screen,
};

/// The designer's words for players and their devices.
#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct SeatTexts {
    /// How long each player's keys show after someone joins or leaves, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.5)]
    pub keys_seconds: f32,
    /// A seat that nobody is in.
    pub empty: String,
    /// The only person, whom every device drives.
    pub alone: String,
    /// A player with the whole keyboard.
    pub keyboard: String,
    /// A player with the keyboard's left half.
    pub left_half: String,
    /// A player with its right half.
    pub right_half: String,
    /// A player with a pad.
    pub pad: String,
    /// A player with the touch screen.
    pub touch: String,
    /// A player who has not pressed anything yet.
    pub awaited: String,
    /// A player whose pad is unplugged.
    pub unplugged: String,
    /// A player on another machine.
    pub elsewhere: String,
    /// The weakest bot.
    pub novice: String,
    /// The usual bot.
    pub regular: String,
    /// The strongest bot.
    pub expert: String,
    /// In a list of a player's keys, the {keys} that walk.
    pub walking: String,
    /// In such a list, the {key} of a {control}.
    pub button: String,
    /// Whose keys the controls page shows, where those are of a {seat} other than the first.
    pub seats_controls: String,
}

impl Default for SeatTexts {
    fn default() -> Self {
        Self {
            keys_seconds: 6.0,
            empty: "Empty".into(),
            alone: "You".into(),
            keyboard: "Keyboard".into(),
            left_half: "Left of the keyboard".into(),
            right_half: "Right of the keyboard".into(),
            pad: "Pad".into(),
            touch: "Touch screen".into(),
            awaited: "Waiting for a press".into(),
            unplugged: "Pad unplugged".into(),
            elsewhere: "On another machine".into(),
            novice: "Novice bot".into(),
            regular: "Regular bot".into(),
            expert: "Expert bot".into(),
            walking: "{keys} move".into(),
            button: "{key} {control}".into(),
            seats_controls: "Player {seat}".into(),
        }
    }
}

impl SeatTexts {
    pub(crate) fn occupant(&self, occupant: Option<Occupant>) -> &str {
        match occupant {
            None => &self.empty,
            Some(Occupant::Alone) => &self.alone,
            Some(Occupant::Person(controller)) => self.controller(controller),
            Some(Occupant::Awaited) => &self.awaited,
            Some(Occupant::Unplugged) => &self.unplugged,
            Some(Occupant::Elsewhere) => &self.elsewhere,
            Some(Occupant::Bot(Skill::Idle | Skill::Novice)) => &self.novice,
            Some(Occupant::Bot(Skill::Regular)) => &self.regular,
            Some(Occupant::Bot(Skill::Expert)) => &self.expert,
        }
    }

    fn controller(&self, controller: Controller) -> &str {
        match controller {
            Controller::Keyboard => &self.keyboard,
            Controller::Half(Half::Left) => &self.left_half,
            Controller::Half(Half::Right) => &self.right_half,
            Controller::Pad(_) => &self.pad,
            Controller::Touch => &self.touch,
        }
    }

    pub(crate) fn key_set(&self, set: KeySet) -> String {
        match set {
            KeySet::Seat(seat) => {
                fill_blanks_from(&self.seats_controls, &[("seat", seat.to_string())])
            }
            KeySet::Half(half) => self.controller(Controller::Half(half)).into(),
        }
    }

    /// The keys of someone at the keyboard, as in "Arrows move • Enter bite". Anyone else has none.
    pub(crate) fn keys(
        &self,
        occupant: Option<Occupant>,
        set: KeySet,
        keymaps: &Keymaps,
        names: &ControlNames,
    ) -> Option<String> {
        let Some(Occupant::Person(Controller::Keyboard | Controller::Half(_))) = occupant else {
            return None;
        };
        let bindings = keymaps.of(set);
        let walking = names.directions(bindings, Control::Walk);
        let mut parts = vec![fill_blanks_from(&self.walking, &[("keys", walking)])];
        for binding in bindings.named() {
            if matches!(binding.control, Control::Hold(_)) {
                let key = names.label(bindings, binding, Device::Keyboard);
                let control = names.control(binding).to_lowercase();
                let values = [("key", key), ("control", control)];
                parts.push(fill_blanks_from(&self.button, &values));
            }
        }
        Some(parts.join(" • "))
    }
}

/// Gives a screen its {join} and {pad_join}, which name the key and the pad's button that join.
pub(crate) fn name_join_buttons(screen: &mut Screen, keymaps: &Keymaps, names: &ControlNames) {
    let bindings = keymaps.of(KeySet::default());
    for (blank, device) in [("join", Device::Keyboard), ("pad_join", Device::Pad)] {
        match keymaps.join(device) {
            Some(id) => screen.set(blank, names.key(bindings, id, device)),
            None => screen.set(blank, &names.unbound),
        }
    }
}
