//! Several players in the real window, under Xvfb.

use serde_json::Value;

use crate::{
    desktop::{Desktop, Game},
    support::{state, workplace},
};

fn across(state: &Value, player: usize) -> f64 {
    state["players"][player]["pos"][0].as_f64().unwrap()
}

fn player_count(state: &Value) -> usize {
    state["players"].as_array().map_or(0, Vec::len)
}

/// Presses `keys` until the card on offer is taken, since one that has just come up ignores them.
fn take_card(keys: &str, desktop: &Desktop, game: &Game) {
    let offered = game.until(|state| state["phase"] == "choosing");
    game.until(|state| {
        let is_taken = state["tick"] != offered["tick"];
        if !is_taken {
            desktop.xdotool(&format!("sleep 1.5 key {keys} sleep 0.5"));
        }
        is_taken
    });
}

#[test]
fn two_share_the_keyboard_from_mid_run_and_each_steers_and_chooses_for_themselves() {
    let desktop = Desktop::start();
    let folder = workplace();
    let flags = "--game survivors --unhurt --data data --save-dir saves --record run.replay \
        --set Rules.xp_base=1000";
    let game = desktop.play(folder.path(), flags);
    desktop.xdotool("keydown Right");
    game.until(|state| across(state, 0) > 0.5);
    desktop.xdotool("keyup Right key j");

    // The newcomer is offered heroes, which the left half cannot take.
    let offered = game.until(|state| state["phase"] == "choosing");
    assert_eq!(player_count(&offered), 2);
    desktop.xdotool("sleep 1.5 key space 1 sleep 0.5");
    assert_eq!(game.until(|_| true)["tick"], offered["tick"]);
    take_card("Return", &desktop, &game);

    desktop.xdotool("keydown a keydown Right");
    game.until(|state| {
        let first_went = across(state, 0) - across(&offered, 0);
        let second_went = across(state, 1) - across(&offered, 1);
        first_went < -1.0 && second_went > 1.0
    });
    desktop.xdotool("keyup a keyup Right key Escape");
    let paused = game.until(|state| state["phase"] == "paused");
    game.quit(&desktop);

    let replayed = state(folder.path(), "replay run.replay --verify --data data");
    assert_eq!(replayed["checksum"], paused["checksum"]);
    assert_eq!(player_count(&replayed), 2);
}

#[test]
fn the_window_takes_players_versus_and_a_bot_for_every_seat() {
    let desktop = Desktop::start();
    let folder = workplace();
    let flags = "--versus --players 3 --bot expert --data data --save-dir saves";
    let game = desktop.play(folder.path(), flags);
    let first = game.until(|state| player_count(state) == 3);
    assert_eq!(first["game"], "rat-rumble");
    game.until(|state| (0..3).all(|player| across(state, player) != across(&first, player)));
}
