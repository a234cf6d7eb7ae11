//! Who is seated as a run starts, starts again, or goes on.

use arcade::{Phase, Replay, Skill};

use super::*;

/// Lets a continued run count in.
fn resume(rig: &mut Rig) {
    let tick = rig.state().tick;
    rig.click(Action::Resume, "", 0);
    rig.until(300, |rig| rig.state().tick > tick);
}

#[test]
fn the_seats_of_a_launch_go_to_the_first_presses_and_wasd_comes_before_the_arrows() {
    let mut rig = Rig::by_url("?game=starter&players=3", &Memory::default());
    assert_eq!(rig.seat_numbers(), [1, 2, 3]);
    rig.assert_shows("Player 1: press a button");
    assert!(rig.driven_by_pad(1).is_empty());

    assert_eq!(rig.driven_by_key(ArrowUp), [2]);
    assert_eq!(rig.driven_by_key(KeyW), [1]);
    rig.press_on(1, "A");
    assert_eq!(rig.driven_by_pad(1), [3]);
    rig.assert_hides("press a button");
}

#[test]
fn the_state_of_a_page_lists_every_player_with_their_seat() {
    let rig = Rig::by_url("?game=starter&players=2", &Memory::default());
    let state = serde_json::to_value(rig.arcade.report()).unwrap();
    assert_eq!(state["players"][1]["seat"], 2);
    assert_eq!(state["players"][0]["pos"], state["player"]["pos"]);
}

#[test]
fn an_address_with_too_many_players_is_refused_by_name() {
    let mut rig = starter();
    rig.arcade.open_url("?game=starter&players=5");
    rig.frames(1);
    rig.assert_shows("players=5, and a run has from 1 to 4");
}

#[test]
fn versus_with_no_game_named_is_rat_rumble_against_a_bot() {
    let rig = Rig::by_url("?versus", &Memory::default());
    assert_eq!(rig.state().game, "rat-rumble");
    assert_eq!(rig.occupant(1), Some(Occupant::Alone));
    assert_eq!(rig.occupant(2), Some(Occupant::Bot(Skill::Regular)));
}

#[test]
fn a_launchs_bot_plays_every_seat_and_nobody_joins_it() {
    let mut rig = launched("starter", |launch| {
        launch.players = Some(3);
        launch.bot = Some(Skill::Expert);
    });
    let before = rig.state().players;
    rig.frames(60);
    rig.press_on(1, "RB");

    let after = rig.state().players;
    assert_eq!(after.len(), 3);
    assert!(before.iter().zip(&after).all(|(old, new)| old != new));
    rig.assert_hides("press a button");
}

#[test]
fn a_restart_keeps_everyone_in_order_and_the_launcher_sends_them_away() {
    let mut rig = with_pads(starter(), 2);
    rig.on_players_page(Action::SeatBot, 3);
    rig.on_players_page(Action::LeaveSeat, 1);
    rig.tap(Escape);
    rig.click(Action::Restart, "", 0);
    assert_eq!(rig.run().setup.players, 3);
    assert_eq!(rig.driven_by_pad(2), [2]);
    assert_eq!(rig.occupant(3), Some(Occupant::Bot(Skill::Regular)));

    rig.tap(Escape);
    rig.click(Action::Exit, "", 0);
    rig.tap(Enter);
    assert_eq!(rig.seat_numbers(), [1]);
}

#[test]
fn a_continued_run_has_its_bots_and_waits_for_a_press_in_each_other_seat() {
    let storage = Memory::default();
    let mut rig = with_pads(Rig::ranked("starter", &storage), 1);
    rig.on_players_page(Action::SeatBot, 2);
    rig.play(5);
    rig.tap(Escape);

    let mut rig = Rig::ranked("starter", &storage);
    assert_eq!(rig.state().phase, Phase::Paused);
    assert_eq!(rig.occupant(3), Some(Occupant::Bot(Skill::Regular)));
    rig.press_on(8, "A");
    rig.press_on(4, "A");
    resume(&mut rig);
    assert_eq!(rig.driven_by_pad(8), [1]);
    assert_eq!(rig.driven_by_pad(4), [2]);
}

#[test]
fn the_replay_of_comings_and_goings_verifies_and_any_seat_of_it_can_be_taken_over() {
    let mut rig = with_pads(starter(), 2);
    rig.driven_by_pad(1);
    rig.on_players_page(Action::LeaveSeat, 1);
    rig.play(5);
    rig.tap(Escape);

    let replay = || Replay::decode(&rig.newest_replay()).unwrap();
    let (mut run, playback) = replay().open(support::library()).unwrap();
    playback.finish(&mut run).unwrap();
    assert_eq!(run.state().checksum, rig.state().checksum);

    let launch = Launch {
        replay: Some(replay()),
        take_over: Some(run.ticks()),
        take_over_seat: Some(seat(3)),
        ..Launch::default()
    };
    let mut rig = Rig::open(support::files(), Memory::default(), launch);
    resume(&mut rig);
    assert_eq!(rig.occupant(1), Some(Occupant::Bot(Skill::Regular)));
    assert_eq!(rig.driven_by_key(KeyW), [3]);
}

#[test]
fn someone_who_races_a_team_gets_bots_for_partners() {
    let url = "?game=starter&seed=1&players=2&beat=10";
    let rig = Rig::by_url(url, &Memory::default());
    assert_eq!(rig.occupant(1), Some(Occupant::Alone));
    assert_eq!(rig.occupant(2), Some(Occupant::Bot(Skill::Regular)));
}
