//! Waves, rounds and the match.

use arcade::{Phase, Skill, rules::*};
use game::rat_rumble::rules::player::BITE;

use super::arena::{Arena, assert_near, place_cheese, polar, walking};
use crate::support;

/// With these, one bite kills every enemy in the arena.
const DEADLY_BITE: [&str; 3] = [
    "Player.bite_damage=650",
    "Player.bite_reach=30",
    "Player.bite_cone=360",
];

/// `rounds` are those that the player has won, and those that it has lost.
#[track_caller]
fn assert_standing(arena: &Arena, phase: Phase, wave: u32, rounds: [u8; 2]) {
    assert_eq!(arena.run.progress().phase, phase);
    assert_eq!(arena.run.progress().wave, wave);
    assert_eq!(arena.rules().state.tally.rounds, rounds);
}

#[test]
fn the_wave_table_grows_between_its_ends() {
    for (number, enemies, hp, speed, damage, bite_interval) in [
        (1, 5, 30, 3.0, 4, 1.4),
        (200, 15, 225, 4.354, 14, 1.0),
        (399, 22, 420, 5.2, 24, 0.6),
        (400, 26, 650, 5.8, 34, 0.45),
    ] {
        let arena = Arena::at(number, 1, &[]);
        let spawned = arena.run.state().report.enemies;
        assert_eq!(spawned.len(), enemies);
        assert_eq!(spawned[0].hp, Some(hp));

        let wave = arena.rules().state.wave;
        assert_eq!(wave.damage, damage);
        assert_near(wave.speed, speed);
        assert_near(wave.bite_interval, bite_interval);
    }
}

#[test]
fn the_next_wave_comes_90_ticks_later_with_hp_and_cheese_as_they_were() {
    let mut arena = Arena::at(1, 1, &[]);
    assert_eq!(arena.banner(), "WAVE 1");
    arena.clear();
    arena.player().hp = 40;
    place_cheese(arena.graph(), polar(5.0, 0.0));

    arena.wait(90);
    assert_standing(&arena, Phase::Playing, 1, [0, 0]);

    arena.wait(1);
    assert_eq!(arena.banner(), "WAVE 2");
    assert_eq!(arena.player().hp, 40);
    assert_eq!(arena.run.state().report.pickups.len(), 1);

    arena.wait(120);
    assert_eq!(arena.banner(), "");
}

#[test]
fn clearing_wave_400_wins_the_round_and_72_ticks_later_wave_1_starts_afresh() {
    let mut arena = Arena::at(400, 1, &DEADLY_BITE);
    assert_eq!(arena.banner(), "WAVE 400 — FINAL");
    arena.player().hp = 1;

    arena.press(BITE);
    assert_standing(&arena, Phase::Between, 400, [1, 0]);
    assert_eq!(arena.banner(), "ROUND WIN");

    arena.wait(71);
    assert_eq!(arena.run.progress().phase, Phase::Between);

    arena.wait(1);
    assert_standing(&arena, Phase::Playing, 1, [1, 0]);
    assert_eq!(arena.player().hp, 100);
    assert_eq!(arena.run.progress().score, 260);
    assert_eq!(arena.run.state().report.pickups, []);
}

#[test]
fn two_rounds_won_take_the_match() {
    let mut arena = Arena::at(400, 1, &DEADLY_BITE);
    while !arena.run.is_over() {
        arena.press(BITE);
    }
    assert_standing(&arena, Phase::Over, 400, [2, 0]);
    assert_eq!(arena.banner(), "PLAYER WINS MATCH — Press R");
}

#[test]
fn two_rounds_lost_lose_the_match_and_the_dead_rat_stops() {
    let mut arena = Arena::at(7, 1, &[]);
    support::play(&mut arena.run, Skill::Idle, |run| {
        run.progress().phase == Phase::Between
    });
    assert_standing(&arena, Phase::Between, 7, [0, 1]);
    assert_eq!(arena.banner(), "ROUND LOST");

    let fell_at = arena.position();
    arena.hold(walking(1.0, 0.0), 30);
    assert_eq!(arena.position(), fell_at);

    support::play(&mut arena.run, Skill::Idle, |run| run.is_over());
    assert_standing(&arena, Phase::Over, 1, [0, 2]);
    assert_eq!(arena.banner(), "ENEMIES WIN MATCH — Press R");
    assert_eq!(arena.rules().state.tally.best_wave, 7);
}

#[test]
fn dying_with_the_last_enemy_loses_the_round_once() {
    let sets = ["Player.bite_damage=650", "Enemy.bite_rear_back=0"];
    let mut arena = Arena::at(400, 1, &sets);
    arena.clear();
    arena.place_enemy(Vec2::new(0.0, 1.0));
    arena.player().hp = 1;

    arena.press(BITE);
    arena.wait(60);
    assert_standing(&arena, Phase::Between, 400, [0, 1]);
    assert_eq!(arena.run.progress().score, 10);
}
