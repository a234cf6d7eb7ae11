//! The Players page, and all that the screen says to those who come and go.

use arcade::{DataFiles, Phase, Skill};

use super::*;
use crate::support::layout::{assert_none, faults_at_every_size};

#[test]
fn a_player_leaves_in_mid_run_and_the_others_keep_their_seats() {
    let mut rig = with_pads(starter(), 2);
    rig.on_players_page(Action::LeaveSeat, 1);
    assert_eq!(rig.seat_numbers(), [1, 3]);
    assert!(rig.driven_by_pad(1).is_empty());
    assert_eq!(rig.driven_by_pad(2), [3]);

    rig.press_on(1, "RB");
    assert_eq!(rig.driven_by_pad(1), [2]);
}

#[test]
fn the_last_person_cannot_leave_and_has_every_device_again() {
    let mut rig = with_pads(starter(), 1);
    rig.on_players_page(Action::LeaveSeat, 0);
    assert_eq!(rig.seat_numbers(), [2]);
    assert_eq!(rig.driven_by_key(KeyW), [2]);

    rig.open_players_page();
    assert_eq!(rig.button(Action::LeaveSeat, "", 1), None);
}

#[test]
fn a_bot_joins_from_the_pause_card_and_plays_and_every_device_is_still_the_persons() {
    let mut rig = starter();
    rig.on_players_page(Action::SeatBot, 1);
    assert_eq!(rig.driven_by_pad(1), [1]);
    rig.until(600, |rig| rig.state().score > 0);

    rig.on_players_page(Action::SeatBot, 1);
    assert_eq!(rig.occupant(2), Some(Occupant::Bot(Skill::Expert)));
}

#[test]
fn a_person_takes_a_bots_seat_only_when_none_is_empty() {
    let mut rig = starter();
    for row in [1, 2] {
        rig.on_players_page(Action::SeatBot, row);
    }
    let mut rig = with_pads(rig, 2);
    assert_eq!(rig.driven_by_pad(1), [4]);
    assert_eq!(rig.driven_by_pad(2), [3]);
}

#[test]
fn versus_starts_from_the_pause_card_against_a_bot_whose_seat_a_friend_takes() {
    let mut rig = Rig::launcher(&Memory::default());
    rig.tap(Enter);
    assert_eq!(rig.state().game, "rat-rumble");
    assert_eq!(rig.state().phase, Phase::Playing);

    rig.open_players_page();
    rig.click(Action::Versus, "", 0);
    assert!(rig.run().setup.versus);
    assert_eq!(rig.occupant(2), Some(Occupant::Bot(Skill::Regular)));

    rig.press_on(1, "RB");
    rig.tap(KeyR);
    assert!(rig.run().setup.versus);
    assert_eq!(rig.seat_numbers(), [1, 2]);
    assert_eq!(rig.driven_by_pad(1), [2]);

    rig.open_players_page();
    rig.click(Action::Versus, "", 0);
    assert!(!rig.run().setup.versus);
    assert_eq!(rig.driven_by_pad(1), [2]);
}

#[test]
fn a_game_with_no_versus_offers_none() {
    let mut rig = starter();
    rig.open_players_page();
    assert_eq!(rig.button(Action::Versus, "", 0), None);
}

#[test]
fn on_an_older_pause_card_the_join_button_opens_the_page() {
    let released = DataFiles::from_zip(&support::sample("data-v2.zip")).unwrap();
    let mut rig = Rig::playing_with(released, "rat-rumble", 1, &[]);
    rig.tap(Escape);
    rig.assert_shows("Players: J or pad RB");
    rig.tap(KeyJ);
    rig.assert_shows("PLAYERS");
    rig.tap(KeyJ);
    rig.assert_shows("Right of the keyboard");
}

#[test]
fn the_page_names_no_key_to_join_by_once_both_halves_are_taken() {
    let mut rig = Rig::playing("rat-rumble", 1, &[]);
    rig.open_players_page();
    rig.assert_shows("press J on the keyboard");
    rig.tap(KeyJ);
    rig.assert_hides("press J");
    rig.assert_shows("To join, press RB on a pad.");
}

#[test]
fn the_page_and_every_prompt_can_be_read_at_every_size() {
    let mut rig = Rig::playing("rat-rumble", 1, &["Waves.first_speed=0"]);
    rig.tap(KeyJ);
    let mut faults = faults_at_every_size(&mut rig, "two at the keyboard");

    rig.press_on(1, "RB");
    rig.send([Input::PadUnplugged(1)]);
    faults.extend(faults_at_every_size(&mut rig, "unplugged"));

    rig.click(Action::Open, "seats", 0);
    rig.click(Action::SeatBot, "", 3);
    faults.extend(faults_at_every_size(&mut rig, "players"));

    rig.click(Action::SeatControls, "", 1);
    faults.extend(faults_at_every_size(&mut rig, "a half's controls"));

    for game in support::games() {
        let mut rig = launched(game, |launch| launch.players = Some(2));
        faults.extend(faults_at_every_size(&mut rig, &format!("{game} awaits")));
    }
    assert_none(faults);
}

#[test]
fn starting_versus_leaves_the_ordinary_run_to_be_continued() {
    let storage = Memory::default();
    let mut rig = Rig::ranked("rat-rumble", &storage);
    rig.play(30);
    rig.open_players_page();
    let left_at = rig.state().tick;
    rig.click(Action::Versus, "", 0);
    rig.play(30);
    rig.tap(Escape);

    let reopened = Rig::ranked("rat-rumble", &storage);
    assert!(!reopened.run().setup.versus);
    assert_eq!(reopened.state().tick, left_at);
}

#[test]
fn ending_versus_sends_away_the_bot_that_was_the_rival() {
    let mut rig = Rig::by_url("?versus", &Memory::default());
    rig.open_players_page();
    rig.click(Action::Versus, "", 0);
    assert_eq!(rig.seat_numbers(), [1]);
}

#[test]
fn joining_on_the_pause_card_says_who_has_which_keys() {
    let mut rig = starter();
    rig.tap(Escape);
    rig.tap(KeyJ);
    rig.assert_shows("Player 2: Arrows move");
}
