//! Names and invitations, typed on every device.

use arcade::internals::input::{Input, Key};
use fyrox::keyboard::KeyCode::*;

use super::*;

/// Each letter comes from the key that would otherwise move the focus down.
fn type_text(rig: &mut Rig, text: &str) {
    for letter in text.chars() {
        let mut key = Key::keyboard(KeyS);
        key.text = Some(letter.into());
        rig.send([Input::Down(key.clone()), Input::Up(key)]);
    }
}

fn editing(field: Action, storage: &Memory) -> Rig {
    let mut rig = Rig::launcher(storage);
    rig.click(Action::Open, "online", 0);
    rig.click(field, "", 0);
    rig.click(Action::Erase, "all", 0);
    rig
}

fn name(rig: &Rig) -> String {
    rig.arcade.services.saves.profile.name.clone()
}

#[test]
fn a_new_player_is_given_a_name_and_keeps_it() {
    let storage = Memory::default();
    let mut rig = Rig::launcher(&storage);
    rig.click(Action::Open, "online", 0);
    assert!(!name(&rig).is_empty());
    rig.assert_shows(&name(&rig));
    assert_eq!(name(&Rig::launcher(&storage)), name(&rig));
}

#[test]
fn a_keyboard_types_a_name_and_enter_keeps_it() {
    let storage = Memory::default();
    let mut rig = editing(Action::EditName, &storage);
    type_text(&mut rig, "Zoë McKx");
    rig.tap(Backspace);
    rig.tap(Enter);
    assert_eq!(rig.page(), Some(Page::Online));
    assert_eq!(name(&Rig::launcher(&storage)), "Zoë McK");
}

#[test]
fn escape_keeps_the_old_name() {
    let mut rig = editing(Action::EditName, &Memory::default());
    let old = name(&rig);
    type_text(&mut rig, "New");
    rig.tap(Escape);
    assert_eq!(rig.page(), Some(Page::Online));
    assert_eq!(name(&rig), old);
}

#[test]
fn a_finger_and_a_pad_type_with_the_buttons_on_screen() {
    let mut rig = editing(Action::EditName, &Memory::default());
    rig.frames(60);
    rig.touch_at(rig.place_of(Action::TypeKey, "", 1));
    for button in ["Left", "A", "A", "X"] {
        rig.tap_pad(button);
    }
    rig.touch_at(rig.place_of(Action::AcceptText, "", 0));
    assert_eq!(name(&rig), "Ba");
}

#[test]
fn an_invitation_can_be_typed_in_small_letters_with_the_buttons_on_screen() {
    let mut rig = editing(Action::EditInvitation, &Memory::default());
    let keys = rig.arcade.services.launcher.lobby.invitation_keys.clone();
    for letter in INVITATION.to_lowercase().chars() {
        rig.click(Action::TypeKey, "", keys.find(letter).unwrap());
    }
    rig.click(Action::AcceptText, "", 0);
    rig.assert_shows("192.168.1.20, port 7777");
    assert_eq!(rig.focus(), Action::JoinRoom);
}

#[test]
fn paste_asks_the_host_for_the_clipboard() {
    let mut rig = player("Ben");
    rig.click(Action::Open, "online", 0);
    rig.click(Action::Paste, "", 0);
    assert_eq!(rig.arcade.services.requests.pop(), Some(Request::Paste));
}

#[test]
fn a_name_is_only_text() {
    let friends = Friends::in_lobby(&["{level}", "a\u{202e}b\nc\u{7}", "ネズミ rat"]);
    let texts = friends[HOST].texts();
    for shown in ["{level}", "abc", "… rat"] {
        assert!(
            texts.iter().any(|text| text == shown),
            "no {shown} in {texts:?}"
        );
    }
}
