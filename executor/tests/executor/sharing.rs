//! What desktop games share on one computer: the user's data folder, and the clipboard.

use std::{fs, process::Command};

use crate::{
    desktop::{Desktop, Game},
    support::{eventually, succeeds, workplace},
};

/// A run that is soon over, with nobody playing.
pub const SHORT_RUN: &str = "--game rat-rumble --seed 7 --wave 100 --set Player.max_hp=1";

/// Presses Share on the card that ends `SHORT_RUN`, and pastes the link into the same game.
pub fn share_and_paste(desktop: &Desktop, game: &Game) {
    game.until(|state| state["phase"] == "over");
    // A card that has just come up ignores presses for a moment.
    desktop.xdotool("sleep 4 key Down sleep 0.5 key Right sleep 0.5 key Return");
    game.until_logged("Copied");

    desktop.xdotool("key ctrl+v");
    let pasted = game.until(|state| state["phase"] != "over");
    assert_eq!(pasted["seed"], "7");
    assert_eq!(pasted["wave"], 100);
}

#[test]
fn a_shared_link_can_be_pasted_into_the_game() {
    let desktop = Desktop::of_size(640, 440);
    let folder = workplace();
    let game = desktop.play(
        folder.path(),
        &format!("{SHORT_RUN} --data data --save-dir saves"),
    );
    share_and_paste(&desktop, &game);
}

#[test]
fn an_export_saves_in_a_folder_of_its_own_and_offers_the_stock_arcades_saves() {
    let desktop = Desktop::of_size(640, 440);
    let folder = workplace();
    let user_data = folder.path().join("user");
    let stock_profile = user_data.join("rat-rumble-arcade/profile.json");
    let red_skin = r#"{"version": 1, "skin": "Red"}"#;
    fs::create_dir_all(stock_profile.with_file_name("")).unwrap();
    fs::write(&stock_profile, red_skin).unwrap();
    succeeds(folder.path(), "export --desktop out --data data");

    let mut exported = Command::new(folder.path().join("out/executor"));
    exported
        .args(["--game", "rat-rumble"])
        .env("DISPLAY", &desktop.display)
        .env_remove("WAYLAND_DISPLAY")
        .env("XDG_DATA_HOME", &user_data)
        .current_dir(folder.path());
    let game = Game::of(&mut exported, folder.path());
    desktop.window("Rat.Rumble.Arcade");
    assert_eq!(game.until(|_| true)["skin"], "Blue");
    game.until_logged("Press F2");

    desktop.xdotool("key F2 key 2");
    game.until_logged("the earlier saves");
    let id = fs::read_to_string(folder.path().join("data/project-id.txt")).unwrap();
    let own_folder = user_data.join(format!("rat-rumble-arcade-{}", id.lines().next().unwrap()));
    eventually(|| {
        fs::read_to_string(own_folder.join("profile.json"))
            .ok()
            .filter(|text| text.contains("Gray"))
    });
    game.quit(&desktop);
    assert_eq!(fs::read_to_string(&stock_profile).unwrap(), red_skin);
    assert_eq!(
        stock_profile.with_file_name("").read_dir().unwrap().count(),
        1
    );
}
