//! In a room, a seat with no command is only away.

use arcade::{Replay, Run, Setup, rules::*};
use game::{
    crowd_dash::rules::{DashRules, heart::Boon, team::RunnerState},
    rat_rumble::rules::{
        RumbleRules,
        player::{BITE, PlayerState, change_player, player_in},
        versus::Contest,
    },
    survivors::rules::{player::Player, world::World},
};

use super::{idle, in_a_room, play, start};
use crate::support::{self, seat};

/// Rat Rumble, with enemies that stay where they are, and that any bite reaches.
fn rumble(players: usize) -> Run {
    let sets = [
        "Waves.first_speed=0",
        "Player.bite_reach=100",
        "Player.bite_cone=360",
    ];
    let setup = support::setup("rat-rumble", 1, 1, &sets);
    start(&in_a_room(setup, players))
}

/// A round of versus that has just begun.
fn versus(players: &[u8]) -> Run {
    let setup = Setup {
        versus: true,
        ..Setup::new("rat-rumble")
    };
    let mut run = start(&in_a_room(setup, players.len()));
    next_round(&mut run, players);
    run
}

fn next_round(run: &mut Run, players: &[u8]) {
    run.tick(idle(players));
    while run.progress().phase == Phase::Between {
        run.tick(idle(players));
    }
}

fn rat(run: &Run, number: u8) -> PlayerState {
    player_in(&run.scene.graph, seat(number)).unwrap().state
}

fn set_hp(run: &mut Run, number: u8, hp: u32) {
    change_player(&mut run.scene.graph, seat(number), |it| it.state.hp = hp);
}

fn contest(run: &Run) -> Contest {
    let rules = run.scene.graph.only::<RumbleRules>().unwrap();
    rules.state.contest.unwrap()
}

#[test]
fn rats_that_are_away_together_each_come_back_with_their_own_hp() {
    let mut run = rumble(3);
    set_hp(&mut run, 2, 80);
    set_hp(&mut run, 3, 10);
    play(&mut run, idle(&[1]), 200);
    run.tick(idle(&[1, 2]));
    run.tick(idle(&[1, 2, 3]));
    assert_eq!([rat(&run, 2).hp, rat(&run, 3).hp], [80, 10]);
}

#[test]
fn a_rat_that_is_back_is_safe_for_a_moment_but_no_longer_than_it_was_away() {
    let mut run = rumble(2);
    play(&mut run, idle(&[1]), 3);
    run.tick(idle(&[1, 2]));
    assert!(rat(&run, 2).safe_for <= 3);

    play(&mut run, idle(&[1]), 300);
    run.tick(idle(&[1, 2]));
    assert_eq!(rat(&run, 2).safe_for, ticks(2.0) - 1);
}

#[test]
fn a_rat_that_leaves_while_down_is_back_still_down() {
    let mut run = rumble(2);
    set_hp(&mut run, 2, 0);
    run.tick(idle(&[1, 2]));
    play(&mut run, idle(&[1]), 100);
    run.tick(idle(&[1, 2]));
    assert!(rat(&run, 2).is_down);
}

/// The first rat is down, and the second, which has 30 HP, has just gone away.
fn rumble_with_a_stand_in(players: &[u8]) -> Run {
    let mut run = rumble(players.len());
    for number in players {
        set_hp(&mut run, *number, 0);
    }
    set_hp(&mut run, 2, 30);
    run.tick(idle(players));

    let others: Vec<_> = players.iter().copied().filter(|it| *it != 2).collect();
    run.tick(idle(&others));
    run
}

#[test]
fn a_fallen_rat_plays_on_while_the_last_one_standing_is_away() {
    let mut run = rumble_with_a_stand_in(&[1, 2]);
    let before = rat(&run, 1).body.position;
    let walking = Command::default().walking(Vec2::x());
    play(&mut run, walking.into(), 10);
    assert_eq!(run.rules().stand_in(), Some(seat(1)));
    assert_eq!(rat(&run, 1).hp, 30);
    assert!(rat(&run, 1).body.position.x > before.x);

    run.tick(idle(&[1, 2]));
    assert_eq!(run.rules().stand_in(), None);
    assert_eq!([rat(&run, 1).hp, rat(&run, 2).hp], [0, 30]);
    assert_eq!(run.progress().rounds_ended, 0);
}

#[test]
fn pausing_again_neither_heals_a_stand_in_nor_shields_it() {
    let mut run = rumble_with_a_stand_in(&[1, 2]);
    assert!(rat(&run, 1).safe_for > 0);
    set_hp(&mut run, 1, 5);
    play(&mut run, idle(&[1, 2]), 58);
    run.tick(idle(&[1]));

    assert_eq!(rat(&run, 1).hp, 5);
    assert_eq!(rat(&run, 1).safe_for, 0);
}

#[test]
fn a_stand_in_who_is_away_in_turn_passes_the_place_on() {
    let mut run = rumble_with_a_stand_in(&[1, 2, 3]);
    run.tick(idle(&[3]));
    assert_eq!(run.rules().stand_in(), Some(seat(3)));

    run.tick(idle(&[1, 3]));
    assert_eq!([rat(&run, 1).hp, rat(&run, 3).hp], [0, 30]);
}

#[test]
fn a_stand_in_who_reaches_the_next_wave_stays_up() {
    let mut run = rumble_with_a_stand_in(&[1, 2]);
    let biting = Command::default().holding(BITE, true);
    for _ in 0..ticks(60.0) {
        if run.progress().wave == 1 {
            run.tick(biting);
        }
    }
    assert_eq!(run.progress().wave, 2);

    run.tick(idle(&[1, 2]));
    assert!(!rat(&run, 1).is_down);
}

#[test]
fn a_rat_whose_only_rival_is_away_runs_about_while_the_ring_waits() {
    let mut run = versus(&[1, 2]);
    let before = rat(&run, 1).body.position;
    let round_ticks = contest(&run).round_ticks;
    let walking = Command::default().walking(Vec2::x());
    play(&mut run, walking.into(), 10);

    assert!(run.awaited().has(seat(2)));
    assert!(rat(&run, 1).body.position.x > before.x);
    assert_eq!(contest(&run).round_ticks, round_ticks);
}

#[test]
fn a_rival_who_is_away_for_half_a_minute_loses_no_round_and_no_hp() {
    let mut run = versus(&[1, 2]);
    set_hp(&mut run, 1, 0);
    next_round(&mut run, &[1, 2]);
    set_hp(&mut run, 2, 40);

    play(&mut run, idle(&[1]), ticks(30.0));
    run.tick(idle(&[1, 2]));
    assert_eq!(contest(&run).wins, [0, 1, 0, 0]);
    assert_eq!(rat(&run, 2).hp, 40);
}

#[test]
fn a_newcomer_does_not_end_a_round_that_is_held_open() {
    let mut run = versus(&[1, 2]);
    play(&mut run, idle(&[1]), 30);
    play(&mut run, idle(&[1, 3]), 30);
    assert_eq!(contest(&run).wins, [0; 4]);
    assert!(run.awaited().has(seat(2)));
}

#[test]
fn a_round_begins_although_the_only_rival_is_away_and_has_a_place_for_them() {
    let mut run = versus(&[1, 2]);
    set_hp(&mut run, 2, 0);
    run.tick(idle(&[1, 2]));
    play(&mut run, idle(&[1]), ticks(10.0));
    assert_eq!(run.progress().phase, Phase::Playing);

    run.tick(idle(&[1, 2]));
    assert_eq!(rat(&run, 2).hp, 100);
    assert_eq!(contest(&run).wins, [1, 0, 0, 0]);
}

#[test]
fn the_wait_for_a_rival_who_never_comes_back_has_an_end() {
    let mut run = versus(&[1, 2]);
    play(&mut run, idle(&[1]), Setup::USUAL_WAIT + 1);
    assert_eq!(contest(&run).wins, [1, 0, 0, 0]);
}

#[test]
fn two_rivals_play_on_without_a_third_who_comes_back_into_the_round() {
    let mut run = versus(&[1, 2, 3]);
    set_hp(&mut run, 1, 0);
    set_hp(&mut run, 2, 0);
    next_round(&mut run, &[1, 2, 3]);
    set_hp(&mut run, 3, 40);

    play(&mut run, idle(&[1, 2]), 200);
    assert!(contest(&run).round_ticks >= 200);
    run.tick(idle(&[1, 2, 3]));
    assert_eq!(contest(&run).wins, [0, 0, 1, 0]);
    assert_eq!(rat(&run, 3).hp, 40);
    assert!(rat(&run, 3).safe_for > 0);
}

#[test]
fn a_rival_who_has_missed_the_start_of_a_round_waits_for_the_next() {
    let mut run = versus(&[1, 2, 3]);
    run.tick(idle(&[1, 2]));
    set_hp(&mut run, 1, 0);
    next_round(&mut run, &[1, 2]);
    run.tick(idle(&[1, 2, 3]));
    assert!(rat(&run, 3).is_down);
}

/// Crowd Dash, where nobody can crash, with the last of its runners down.
fn dash(players: u8) -> Run {
    let setup = support::setup("crowd-dash", 1, 1, &["Rules.hitbox_share=0"]);
    let mut run = start(&in_a_room(setup, players.into()));
    for node in run.scene.graph.linear_iter_mut() {
        if let Some(rules) = node.try_get_script_mut::<DashRules>() {
            rules.state.team[seat(players)].fell_at = Some(0.0);
        }
    }
    run
}

fn runner(run: &Run, number: u8) -> RunnerState {
    run.scene.graph.only::<DashRules>().unwrap().state.team[seat(number)]
}

#[test]
fn a_runner_who_is_back_has_a_shield_and_not_the_fall_of_another_who_is_away() {
    let mut run = dash(3);
    play(&mut run, idle(&[1]), 100);
    run.tick(idle(&[1, 2]));
    assert!(runner(&run, 2).is_running());
    assert!(runner(&run, 2).has(Boon::Shield));
    assert!(runner(&run, 3).is_down());
}

#[test]
fn a_fallen_runner_runs_on_while_the_last_one_on_their_feet_is_away() {
    let mut run = dash(2);
    play(&mut run, idle(&[2]), 20);
    assert!(runner(&run, 2).is_running());
    assert!(run.scene.graph.only::<DashRules>().unwrap().state.distance > 1.0);

    run.tick(idle(&[1, 2]));
    assert!(runner(&run, 1).is_running());
    assert!(runner(&run, 2).is_down());
}

/// Survivors, once two have their heroes.
fn survivors() -> Run {
    let mut run = start(&in_a_room(Setup::new("survivors"), 2));
    let choosing = idle(&[1]).with(seat(2), Command::default().choosing(1));
    play(&mut run, choosing, 3);
    run
}

fn second_hero(run: &Run) -> World<'_> {
    let world = World::of(&run.scene.graph).unwrap();
    world.seen_from(seat(2)).unwrap()
}

fn change_second_hero(run: &mut Run, change: impl FnOnce(&mut Player)) {
    let node = run.seats().node(seat(2));
    run.scene.graph.change(node, change);
}

#[test]
fn a_hero_comes_back_with_its_hp_and_its_weapons_and_is_spared_for_a_moment() {
    let mut run = survivors();
    change_second_hero(&mut run, |hero| hero.state.hp = 7);
    let weapons = second_hero(&run).build.weapons.clone();

    play(&mut run, idle(&[1]), 100);
    run.tick(idle(&[1, 2]));
    assert_eq!(second_hero(&run).player.state.hp, 7);
    assert_eq!(second_hero(&run).build.weapons, weapons);
    assert!(second_hero(&run).player.state.spared_for > 0);
}

/// The second hero is down for this many ticks more, and the first has just gone away.
fn survivors_with_a_stand_in(down_for: u64) -> Run {
    let mut run = survivors();
    let back_at = second_hero(&run).rules.state.ticks + down_for;
    change_second_hero(&mut run, |hero| hero.fall(back_at));
    run.tick(idle(&[2]));
    run
}

#[test]
fn a_fallen_hero_fights_on_while_the_last_one_standing_is_away() {
    let mut run = survivors_with_a_stand_in(1000);
    play(&mut run, idle(&[2]), 30);
    assert!(second_hero(&run).player.is_standing());
    assert!(second_hero(&run).rules.state.ticks > 30);

    run.tick(idle(&[1, 2]));
    assert!(!second_hero(&run).player.is_standing());
    assert!(!run.is_over());
}

#[test]
fn a_stand_in_who_is_laid_down_keeps_no_cards_to_heal_with() {
    let mut run = survivors_with_a_stand_in(1000);
    change_second_hero(&mut run, |hero| hero.state.chests = 1);
    run.tick(idle(&[2]));
    assert_eq!(run.rules().chooser(), Some(seat(2)));

    play(&mut run, idle(&[1, 2]), 2);
    assert_eq!(run.rules().chooser(), Some(seat(1)));
}

#[test]
fn pausing_again_neither_heals_a_hero_who_stands_in_nor_spares_them() {
    let mut run = survivors_with_a_stand_in(1000);
    change_second_hero(&mut run, |hero| hero.state.hp = 7);
    play(&mut run, idle(&[1, 2]), 30);
    run.tick(idle(&[2]));

    let state = &second_hero(&run).player.state;
    assert!(state.hp <= 8, "{}", state.hp);
    assert_eq!(state.spared_for, 0);
}

#[test]
fn a_hero_who_has_stood_in_until_they_were_due_back_stays_up() {
    let mut run = survivors_with_a_stand_in(20);
    play(&mut run, idle(&[2]), 30);
    run.tick(idle(&[1, 2]));
    assert!(second_hero(&run).player.is_standing());
}

#[test]
fn whoever_comes_and_goes_just_one_of_those_present_is_standing() {
    for seed in 0..20 {
        let mut random = Random::new(seed, 0);
        let mut run = rumble_with_a_stand_in(&[1, 2, 3, 4]);
        for _ in 0..30 {
            let mut present: Vec<u8> = (1..=4).filter(|_| random.chance(0.5)).collect();
            present.push(1 + random.below(4) as u8);
            run.tick(idle(&present));

            present.sort_unstable();
            present.dedup();
            let standing = present.iter().filter(|it| !rat(&run, **it).is_down);
            assert_eq!(standing.count(), 1, "seed {seed}");
        }
        assert_eq!(run.progress().rounds_ended, 0);
    }
}

#[test]
fn a_chest_waits_for_its_finder_and_holds_up_nobody() {
    let mut run = survivors();
    change_second_hero(&mut run, |hero| hero.state.chests = 1);
    run.tick(idle(&[1, 2]));
    assert_eq!(run.rules().chooser(), Some(seat(2)));

    play(&mut run, idle(&[1]), 5);
    assert_eq!(run.progress().phase, Phase::Playing);
    run.tick(idle(&[1, 2]));
    assert_eq!(run.rules().chooser(), Some(seat(2)));
}

#[test]
fn the_replay_of_a_run_that_has_waited_verifies() {
    let setup = Setup {
        versus: true,
        ..Setup::new("rat-rumble")
    };
    let mut run = start(&in_a_room(setup, 2));
    let mut replay = Replay::of(&run);
    for tick in 0..600 {
        let seats: &[u8] = if (200..400).contains(&tick) {
            &[1]
        } else {
            &[1, 2]
        };
        run.tick(idle(seats));
        replay.record(idle(seats), &run);
    }

    let replay = Replay::decode(&replay.encode(&run, false).unwrap()).unwrap();
    let (mut again, playback) = replay.open(support::library()).unwrap();
    playback.finish(&mut again).unwrap();
    assert_eq!(again.whole_hash().unwrap(), run.whole_hash().unwrap());
}
