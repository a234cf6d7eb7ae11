//! The keys and pad buttons that do the work of a button on screen, such as Pause or a card's number.
//!
//! `controls_of` looks a key up in the game's bindings. `button_for` then says which button such a control
//! presses, which depends on the phase: the same key may take a card now and change the skin later.

use super::{session::Session, targets::Targets};
use crate::{
    input::{Bindings, Control, Controller, Device, Key, KeySet},
    sim::Phase,
    ui::{Action, Press},
};

/// What a key does in the open game. Esc always pauses. With no game open, a key that mutes any of the
/// launcher's games mutes the arcade.
pub fn controls_of(key: &Key, controller: Controller, targets: &Targets) -> Vec<Control> {
    if key.is(&["Esc"], &[]) {
        return vec![Control::Pause];
    }
    if let Some(session) = &targets.session {
        return session
            .keymaps
            .of(targets.key_set(controller))
            .controls(key);
    }

    for card in targets.menus.cards.iter() {
        let controls = targets.services.bindings(card.game).controls(key);
        if controls.contains(&Control::Mute) {
            return vec![Control::Mute];
        }
    }
    Vec::new()
}

/// Whether a control is this device's to use just now. Cards are the chooser's, and the skin is the first person's.
pub fn is_allowed(control: Control, controller: Controller, targets: &Targets) -> bool {
    let is_choosing = targets.front().phase == Some(Phase::Choosing);
    match control {
        Control::Pick(_) | Control::Choose(_) if is_choosing => targets.is_turn_of(controller),
        Control::Pick(_) | Control::NextSkin(_) => targets.is_first(controller),
        _ => true,
    }
}

/// The press of a button that a control stands for just now, if any. A choice that comes too soon after
/// its card appeared gives none, and makes the card wait afresh, which is why `targets` is mutable.
pub fn button_for(control: Control, device: Device, targets: &mut Targets) -> Option<Press> {
    if control == Control::Mute {
        return Some(Press {
            argument: "mute".into(),
            ..Action::Toggle.into()
        });
    }
    if targets.menus.top().is_some() {
        return None;
    }

    let session = targets.session.as_deref_mut()?;
    let in_row = |action, row| Press {
        action,
        row,
        ..Press::default()
    };
    let press = match (control, session.phase()) {
        (Control::Pause, Phase::Paused | Phase::Menu) => Action::Resume.into(),
        (Control::Pause, Phase::Over) => return None,
        (Control::Pause, _) => Action::Pause.into(),
        _ if session.is_replay() => return None,

        // Restart works at any time. Retry works only at a title, pause or game-over card.
        (Control::Restart, _) => Action::Restart.into(),
        (Control::Retry, Phase::Menu) => Action::Resume.into(),
        (Control::Retry, Phase::Paused) if shows_retry(session, device) => Action::Restart.into(),
        (Control::Retry, Phase::Over) if !session.refuses_choice() => Action::Restart.into(),

        (Control::Pick(card), Phase::Choosing) if !session.refuses_choice() => {
            in_row(Action::Choose, card.into())
        }
        (Control::Choose(choice), Phase::Choosing) if !session.refuses_choice() => Press {
            argument: choice.name.into(),
            ..Action::OtherChoice.into()
        },

        (Control::Pick(skin), _) => in_row(Action::Skin, skin.into()),
        (Control::NextSkin(step), _) if !session.skins.is_empty() => {
            let count = session.skins.len();
            let worn = session.skin(&targets.services.saves.profile.skin);
            in_row(
                Action::Skin,
                (worn + count).wrapping_add_signed(step.into()) % count,
            )
        }
        _ => return None,
    };
    Some(press)
}

/// Whether a text on the pause card or in the HUD shows the Retry key, through its blank. A key that is
/// shown nowhere must not end a run, as the player may well mean something else by it.
fn shows_retry(session: &Session, device: Device) -> bool {
    let mut bindings = session.keymaps.of(KeySet::default()).named();
    let Some(retry) = bindings.find(|binding| binding.control == Control::Retry) else {
        return false;
    };
    let blank = Bindings::blank(retry, device);
    session.screens.pause.shows_blank(&blank) || session.screens.hud.shows_blank(&blank)
}
