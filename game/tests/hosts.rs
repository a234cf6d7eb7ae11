//! What the hosts add to the arcade: a place for each project's saves, the clipboard, pasted links and unusual pads.

use std::fs;

use arcade::{
    DataFiles,
    internals::{
        host::{clipboard::copy_and_read_back, save_offer::SaveOffer},
        input::{Input, Key, pad::Pad},
    },
    migration::StockSaves,
};
use copypasta::ClipboardProvider;
use gilrs::Button;

use super::support::{self, Memory, Rig};

fn place(id: Option<&str>, game: Option<&str>) -> String {
    let mut files = support::files();
    if let Some(id) = id {
        files.set_project_id(id);
    }
    if let Some(game) = game {
        files.keep_only(game);
    }
    support::load_playable(files).unwrap().save_place().unwrap()
}

#[test]
fn the_place_of_the_saves_follows_the_project_and_a_game_that_ships_alone() {
    assert_eq!(place(None, None), "rat-rumble-arcade");
    assert_eq!(
        place(None, Some("crowd-dash")),
        "rat-rumble-arcade+crowd-dash"
    );
    assert_eq!(
        place(Some("\u{feff}A1\r\nA note.\r\n"), None),
        "rat-rumble-arcade-a1"
    );
    assert_eq!(
        place(Some("a1"), Some("crowd-dash")),
        "rat-rumble-arcade-a1+crowd-dash"
    );
}

#[test]
fn an_id_that_is_no_name_for_a_folder_is_refused() {
    for id in ["../elsewhere", "two words", &"a".repeat(41)] {
        let files = DataFiles::from_entries([("project-id.txt", id)]);
        let error = files.project_id().unwrap_err().to_string();
        assert!(error.contains("project-id.txt"), "{error}");
    }
}

const OFFER: &str = "earlier version";

/// Starts the arcade, and says whether it offered the old saves.
fn is_offered(old_saves: &StockSaves) -> bool {
    let mut rig = Rig::launcher(&Memory::default());
    old_saves.announce_once(&mut rig.arcade);
    rig.frames(1);
    rig.shows(OFFER)
}

#[test]
fn old_saves_are_offered_once_and_taking_them_leaves_them_as_they_were() {
    let old = tempfile::tempdir().unwrap();
    let own = tempfile::tempdir().unwrap();
    let profile =
        r#"{"version": 1, "bests": {"crowd-dash": {"score": 4321, "wave": 1, "seconds": 9}}}"#;
    fs::write(old.path().join("profile.json"), profile).unwrap();
    let old_saves = StockSaves::between(old.path(), own.path());
    assert!(is_offered(&old_saves));
    assert!(!is_offered(&old_saves));

    let mut rig = Rig::launcher(&Memory::default());
    rig.assert_hides("4321");
    old_saves.take(&mut rig.arcade);
    rig.frames(2);
    rig.assert_shows("4321");
    assert_eq!(old.path().read_dir().unwrap().count(), 1);
    assert_eq!(
        fs::read_to_string(old.path().join("profile.json")).unwrap(),
        profile
    );
}

#[test]
fn saves_that_another_game_makes_later_are_not_offered() {
    let old = tempfile::tempdir().unwrap();
    let own = tempfile::tempdir().unwrap();
    let old_saves = StockSaves::between(old.path(), own.path());
    assert!(!is_offered(&old_saves));
    fs::write(old.path().join("profile.json"), r#"{"version": 1}"#).unwrap();
    assert!(!is_offered(&old_saves));
}

#[test]
fn a_link_that_is_pasted_within_a_message_starts_its_run() {
    let mut rig = Rig::ranked("rat-rumble", &Memory::default());
    rig.frames(30);
    rig.arcade
        .open_url("Beat me: https://example.org/game?game=crowd-dash&seed=7&beat=55 if you can");
    rig.frames(1);
    assert_eq!(rig.state().game, "crowd-dash");
    assert_eq!(rig.run().setup.seed, 7);
    let session = rig.arcade.runs.session.as_ref().unwrap();
    assert_eq!(session.purpose.rival_score, Some(55));
}

#[test]
fn pasting_anything_else_says_so_and_the_run_goes_on() {
    for text in ["a shopping list", "?game=chess", "?game=crowd-dash&wave=0"] {
        let mut rig = Rig::ranked("rat-rumble", &Memory::default());
        rig.frames(30);
        rig.arcade.open_url(text);
        rig.frames(1);
        assert!(rig.shows("Cannot play what was pasted"), "{text}");
        assert_eq!(rig.state().game, "rat-rumble", "{text}");
        assert_eq!(rig.state().tick, 31, "{text}");
    }
}

#[test]
fn a_copy_is_announced_only_once_the_host_has_made_it() {
    let mut rig = Rig::launcher(&Memory::default());
    rig.arcade
        .services
        .copy("a link".into(), |texts| &texts.link_copied);
    rig.frames(1);
    rig.assert_hides("Link copied");
    rig.arcade.services.confirm_copy();
    rig.frames(1);
    rig.assert_shows("Link copied");
}

#[test]
fn a_copy_that_the_clipboard_drops_in_silence_is_an_error() {
    type Outcome<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;
    struct Deaf;
    impl ClipboardProvider for Deaf {
        fn get_contents(&mut self) -> Outcome<String> {
            Ok("what it held before".into())
        }
        fn set_contents(&mut self, _: String) -> Outcome<()> {
            Ok(())
        }
    }
    assert!(copy_and_read_back(&mut Deaf, "a link").is_err());
    assert!(copy_and_read_back(&mut Deaf, "what it held before").is_ok());
}

/// gilrs keeps the last of `dpdown:+a1,dpleft:-a0,dpright:+a0,dpup:-a1` for each axis, and reads it from 0 to 1.
#[test]
fn a_d_pad_of_two_half_axes_presses_all_four_directions() {
    for vertical in [Button::DPadUp, Button::DPadDown] {
        let mapped = [Button::South, Button::DPadRight, vertical];
        let mut pad = Pad::new(true).with_buttons(|button| mapped.contains(&button));
        for (button, code, depth, direction) in [
            (vertical, 1, 0.0, "Up"),
            (vertical, 1, 1.0, "Down"),
            (Button::DPadRight, 0, 0.0, "Left"),
            (Button::DPadRight, 0, 1.0, "Right"),
        ] {
            let key = Key::pad(direction);
            assert_eq!(pad.key(button, code), None);
            assert_eq!(
                pad.move_button(button, code, depth),
                [Input::Down(key.clone())]
            );
            assert_eq!(pad.move_button(button, code, 0.5), [Input::Up(key)]);
        }
        assert_eq!(pad.key(Button::South, 2), Some(Key::pad("A")));
    }
}

#[test]
fn a_d_pad_of_four_buttons_is_read_as_buttons() {
    let mut pad = Pad::new(true).with_buttons(|_| true);
    assert_eq!(pad.key(Button::DPadUp, 1), Some(Key::pad("Up")));
    assert_eq!(pad.move_button(Button::DPadUp, 1, 0.0), []);
}
