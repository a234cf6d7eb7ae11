//! Versus, in which the players' rats bite each other.

use arcade::{Run, rules::*};
use game::rat_rumble::rules::{
    RumbleRules,
    player::{BITE, DASH},
};

use super::{
    arena::{Arena, holding},
    party::{four_on_screen, play_and_verify, seat, setup, still},
};
use crate::support::{self, layout};

/// A round that has just begun.
fn bout(players: u8) -> Arena {
    let mut arena = Arena::seating(players.into(), true, &[]);
    await_round(&mut arena);
    arena
}

fn await_round(arena: &mut Arena) {
    let taken = arena.run.seats().taken().iter();
    let commands = taken.map(|seat| (seat, Command::default())).collect();
    while arena.run.progress().phase == Phase::Between {
        arena.play(commands, 1);
    }
}

/// Two rats face to face, within each other's reach.
fn face_off() -> Arena {
    let mut arena = bout(2);
    arena.put(1, -0.6);
    arena.put(2, 0.6);
    arena
}

fn winner(skills: &[Skill], seed: u64) -> Option<Seat> {
    let setup = setup(skills.len(), true, seed, &[]);
    let mut run = Run::new(support::library(), &setup).unwrap();
    let mut bots = Bots::default();
    for (seat, skill) in Seat::all().zip(skills) {
        bots.add(&run, seat, *skill);
    }
    while !run.is_over() {
        assert!(run.ticks() < ticks(600.0).into(), "the match does not end");
        run.tick(bots.commands(&run));
    }
    run.state().winner
}

#[test]
fn a_bite_hurts_a_rival_and_throws_it_back() {
    let mut arena = face_off();
    arena.play(still(&[2]).with(seat(1), holding(BITE)), 1);
    arena.play(still(&[1, 2]), 20);
    assert_eq!([arena.rat(1).hp, arena.rat(2).hp], [100, 84]);
    assert!(arena.rat(2).body.position.x > 1.5);
}

#[test]
fn a_dashing_rat_cannot_be_bitten() {
    let mut arena = face_off();
    let dodge = Commands::from(holding(BITE)).with(seat(2), holding(DASH));
    arena.play(dodge, 1);
    assert_eq!(arena.rat(2).hp, 100);
}

#[test]
fn bites_in_the_same_tick_both_land_and_can_draw_the_round() {
    let mut arena = face_off();
    arena.rat(1).hp = 1;
    arena.rat(2).hp = 1;
    arena.play(
        Commands::from(holding(BITE)).with(seat(2), holding(BITE)),
        1,
    );
    assert_eq!(arena.banner(), "ROUND DRAWN");
}

#[test]
fn the_last_rat_standing_takes_the_round_and_two_rounds_take_the_match() {
    let mut arena = bout(3);
    for banner in ["PLAYER 2 TAKES THE ROUND", "PLAYER 2 WINS MATCH"] {
        await_round(&mut arena);
        arena.rat(1).hp = 0;
        arena.play(still(&[1, 2, 3]), 1);
        assert_eq!(arena.banner(), "");

        arena.rat(3).hp = 0;
        arena.play(still(&[1, 2, 3]), 1);
        assert_eq!(arena.banner(), banner);
    }
    assert_eq!(arena.run.state().winner, Some(seat(2)));
}

#[test]
fn the_rats_start_equally_far_from_the_middle_and_from_their_neighbours() {
    let mut arena = bout(3);
    let places = [1, 2, 3].map(|number| arena.rat(number).body.position);
    assert!(places.iter().sum::<Vec2>().norm() < 0.01);
    for place in places {
        assert!((place.norm() - places[0].norm()).abs() < 0.01);
    }
}

#[test]
fn cheese_appears_and_no_enemy_does() {
    let mut arena = bout(2);
    arena.play(still(&[1, 2]), ticks(15.0));
    let report = arena.run.state().report;
    assert!(!report.pickups.is_empty());
    assert!(report.enemies.is_empty());
}

#[test]
fn the_ring_gives_the_round_to_the_shy_player_who_is_nearer_the_middle() {
    let mut arena = bout(2);
    arena.put(1, -9.0);
    arena.put(2, 1.0);
    while arena.run.progress().phase == Phase::Playing && arena.run.ticks() < 3600 {
        arena.play(still(&[1, 2]), 1);
    }
    assert_eq!(arena.banner(), "PLAYER 2 TAKES THE ROUND");
}

#[test]
fn a_match_between_players_who_touch_nothing_ends_in_a_draw() {
    assert_eq!(winner(&[Skill::Idle; 2], 1), None);
}

#[test]
fn a_player_who_joins_in_mid_round_waits_for_the_next() {
    let mut arena = bout(2);
    arena.play(still(&[1, 2, 3]), 1);
    assert!(arena.rat(3).is_down);

    arena.rat(1).hp = 0;
    arena.play(still(&[1, 2, 3]), 1);
    assert_eq!(arena.banner(), "PLAYER 2 TAKES THE ROUND");
    await_round(&mut arena);
    assert_eq!(arena.rat(3).hp, 100);
}

#[test]
fn a_round_waits_for_a_rival() {
    let mut arena = bout(2);
    arena.play(still(&[1]), 600);
    assert_eq!(arena.banner(), "WAITING FOR A RIVAL");

    arena.play(still(&[1, 4]), 120);
    assert_eq!(arena.run.progress().phase, Phase::Playing);
}

#[test]
fn each_seat_wins_some_matches_of_equal_bots() {
    let winners = (1..=24).filter_map(|seed| winner(&[Skill::Regular; 4], seed));
    assert_eq!(winners.collect::<SeatSet>().len(), 4);
}

#[test]
fn the_expert_beats_the_novice() {
    let skills = [Skill::Novice, Skill::Expert];
    let wins = (1..=10).filter(|seed| winner(&skills, *seed) == Some(seat(2)));
    assert!(wins.count() >= 9);
}

#[test]
fn each_example_level_has_a_match_to_its_end_whose_replay_verifies() {
    for level in ["cellar", "rat-king", "rooftop"] {
        let mut setup = setup(3, true, 1, &[]);
        setup.level = Some(format!("data/rat_rumble/examples/{level}.rgs"));
        let mut run = Run::new(support::library(), &setup).unwrap();
        play_and_verify(&mut run, Skill::Regular, |run| {
            let rules = run.scene.graph.only::<RumbleRules>().unwrap();
            assert!(rules.state.enemies.is_empty(), "{level}");
            run.ticks() == 20_000
        });
        assert!(run.state().winner.is_some(), "{level}");
    }
}

#[test]
fn the_hud_says_who_took_the_round_and_the_match_and_covers_no_text() {
    let mut rig = four_on_screen(true, &["Player.max_hp=16"]);
    rig.frames(2);
    rig.assert_shows("Won 0 of 2");
    rig.until(6000, |rig| rig.shows("TAKES THE ROUND"));
    layout::assert_none(layout::faults_at_every_size(&mut rig, "a round taken"));

    rig.until(20_000, |rig| rig.run().is_over());
    rig.frames(60);
    let winner = rig.state().winner.unwrap();
    rig.assert_shows(&format!("PLAYER {winner} WINS MATCH"));
    layout::assert_none(layout::faults_at_every_size(&mut rig, "a match taken"));
}
