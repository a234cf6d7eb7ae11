//! What the bots do in a designer's level. Each level here is an empty square with one problem in it.

use arcade::{
    Run, Skill,
    rules::{logic::*, *},
};
use game::rat_rumble::rules::{
    attacks::{Attack, AttackKind},
    enemy::Enemy,
};

use super::GAME;
use crate::{logic::sketch::*, support};

const PLAYERS: [Skill; 3] = [Skill::Novice, Skill::Regular, Skill::Expert];
/// The floor runs from -10 to 10 each way, and the player starts in its middle.
const SQUARE: &[&str] = &[
    "Waves.count=0",
    "Rules.rounds_to_win=1",
    "Rules.cheese_chance=0",
    "Rules.floor=Rectangle",
    "Rules.floor.width=20",
    "Rules.floor.depth=20",
];

fn square(build: impl FnOnce(&mut Sketch)) -> Run {
    try_level(GAME, SQUARE, |scene| build(&mut Sketch(&mut scene.graph))).unwrap()
}

/// A square with one placed enemy, which sees the whole floor.
fn square_with_enemy(change: impl FnOnce(&mut Enemy), build: fn(&mut Sketch, Handle<Node>)) -> Run {
    let level = try_level(GAME, SQUARE, |scene| {
        let node = place(&enemy_prefab(), scene, [0.0, 7.0]);
        let enemy = scene.graph.script_mut::<Enemy>(node).unwrap();
        *enemy.sight = 30.0;
        change(enemy);
        build(&mut Sketch(&mut scene.graph), node);
    });
    level.unwrap()
}

/// A copy of the level, after a bot has had this many seconds of it.
fn played(level: &Run, skill: Skill, seconds: f32) -> Run {
    let mut run = level.duplicate();
    support::play(&mut run, skill, |run| {
        run.ticks() == u64::from(ticks(seconds))
    });
    run
}

#[track_caller]
fn assert_wins(level: &Run, skill: Skill, seconds: f32) -> Run {
    let run = played(level, skill, seconds);
    let at = position(&run);
    assert_eq!(run.outcome(), Some(Outcome::Won), "{skill:?} is at {at:?}");
    run
}

fn harm(run: &Run) -> u64 {
    run.progress().damage_taken
}

fn exit(level: &mut Sketch, at: [f32; 2]) {
    let zone = level.zone("Exit", at);
    level.on(zone, enters(zone), vec![win()]);
}

fn stays(zone: Handle<Node>) -> When {
    When::StaysInZone {
        who: Anyone::Player,
        zone,
        every: 0.5,
    }
}

fn puddle(level: &mut Sketch, at: [f32; 2], half: [f32; 2]) -> Handle<Node> {
    let zone = level.collider("Puddle", at, half, true);
    level.on(zone, stays(zone), vec![hurt(Whom::WhoeverSetItOff, 10)]);
    zone
}

/// A wall across the floor, above the player, with a door in it and the exit behind it.
fn door_to_the_exit(level: &mut Sketch) -> Handle<Node> {
    exit(level, [-7.0, 8.0]);
    level.wall("Wall", [-3.0, 4.0], [8.0, 0.3]);
    level.wall("Wall", [9.0, 4.0], [2.0, 0.3]);
    level.wall("Door", [6.0, 4.0], [1.0, 0.3])
}

/// Has a node slide to a place and back for ever, taking this many seconds each way.
fn shuttle(level: &mut Sketch, node: Handle<Node>, far_end: [f32; 2], seconds: f32) {
    let far_end = level.node("Far end", far_end);
    for (to, first_after) in [(far_end, 0.0), (node, seconds)] {
        let when = When::Every {
            seconds: 2.0 * seconds,
            first_after,
        };
        level.when(when, vec![Deed::Move { node, to, seconds }]);
    }
}

#[test]
fn a_bot_finds_its_way_out_of_a_pen_that_opens_away_from_the_exit() {
    let level = square(|level| {
        exit(level, [0.0, 7.0]);
        level.wall("Wall", [0.0, 3.0], [5.0, 0.2]);
        level.wall("Wall", [-5.0, -1.0], [0.2, 4.0]);
        level.wall("Wall", [5.0, -1.0], [0.2, 4.0]);
    });
    for skill in PLAYERS {
        assert_wins(&level, skill, 10.0);
    }
}

#[test]
fn a_bot_goes_round_a_puddle_that_hurts() {
    let level = square(|level| {
        exit(level, [0.0, 8.0]);
        puddle(level, [0.0, 4.0], [5.0, 1.5]);
    });
    for skill in [Skill::Regular, Skill::Expert] {
        assert_eq!(harm(&assert_wins(&level, skill, 8.0)), 0, "{skill:?}");
    }
}

#[test]
fn a_bot_wades_through_a_puddle_that_has_no_way_round() {
    let level = square(|level| {
        exit(level, [0.0, 8.0]);
        puddle(level, [0.0, 4.0], [11.0, 1.5]);
    });
    for skill in PLAYERS {
        assert_wins(&level, skill, 4.0);
    }
}

#[test]
fn the_expert_steps_out_of_the_way_of_a_moving_hazard() {
    let level = square(|level| {
        let saw = puddle(level, [-8.0, 0.0], [1.0, 2.0]);
        shuttle(level, saw, [8.0, 0.0], 2.0);
        let post = level.zone("Post", [0.0, 0.0]);
        let held = level.counter("held", 0);
        level.on(post, stays(post), vec![add(held, 1)]);
        level.when(reaches(held, 20), vec![win()]);
    });
    assert!(harm(&played(&level, Skill::Idle, 10.0)) > 0);
    assert_eq!(harm(&assert_wins(&level, Skill::Expert, 25.0)), 0);
}

#[test]
fn the_expert_waits_for_a_timed_trap_to_go_off() {
    let level = square(|level| {
        exit(level, [0.0, 8.0]);
        let node = puddle(level, [0.0, 4.0], [11.0, 1.5]);
        level.0[node].set_enabled(false);
        let beat = When::Every {
            seconds: 2.0,
            first_after: 0.3,
        };
        level.when(beat, vec![Deed::Toggle { node }]);
    });
    assert_eq!(harm(&assert_wins(&level, Skill::Expert, 8.0)), 0);
}

#[test]
fn a_bot_fetches_the_key_that_opens_a_door() {
    let level = square(|level| {
        let door = door_to_the_exit(level);
        let keys = level.counter("keys", 0);
        level.pickup("Key", [-9.0, -9.0], vec![add(keys, 1)]);
        let step = level.zone("Doorstep", [6.0, 2.5]);
        let lock = level.on(step, enters(step), vec![Deed::SwitchOff { node: door }]);
        lock.only_if.push(Condition::Counter {
            counter: keys,
            is: Comparison::AtLeast,
            number: 1,
        });
    });
    for skill in PLAYERS {
        assert_wins(&level, skill, 12.0);
    }
}

#[test]
fn a_bot_bites_a_switch_once_and_goes_through_its_door() {
    let level = square(|level| {
        let node = door_to_the_exit(level);
        let switch = level.wall("Switch", [-6.0, -3.0], [0.4, 0.4]);
        let is_bitten = When::IsHit { node: switch };
        level.on(switch, is_bitten, vec![Deed::Toggle { node }]);
    });
    for skill in PLAYERS {
        assert_wins(&level, skill, 10.0);
    }
}

#[test]
fn a_bot_opens_a_cage_to_get_at_what_is_in_it() {
    let level = square(|level| {
        level.pickup("Prize", [0.0, 5.0], vec![win()]);
        let node = level.wall("Cage", [0.0, 5.0], [1.5, 1.5]);
        let plate = level.zone("Plate", [4.0, 0.0]);
        level.on(plate, enters(plate), vec![Deed::SwitchOff { node }]);
    });
    for skill in PLAYERS {
        assert_wins(&level, skill, 3.0);
    }
}

#[test]
fn a_bot_with_nothing_to_do_does_not_try_a_trap() {
    let level = square(|level| {
        let trap = puddle(level, [3.0, 0.0], [1.0, 1.0]);
        level.count("snaps", enters(trap));
    });
    assert_eq!(counter(&played(&level, Skill::Expert, 20.0), "snaps"), 0);
}

#[test]
fn a_bot_tries_a_teleporter_when_no_way_leads_to_the_exit() {
    let level = square(|level| {
        door_to_the_exit(level);
        let landing = level.node("Landing", [0.0, 8.0]);
        let pad = level.zone("Pad", [5.0, -5.0]);
        level.on(pad, enters(pad), vec![teleport(landing)]);
    });
    for skill in PLAYERS {
        assert_wins(&level, skill, 12.0);
    }
}

fn reaches(counter: Handle<Node>, number: i32) -> When {
    When::CounterReaches { counter, number }
}

#[test]
fn a_bot_keeps_within_a_moving_zone_that_it_has_to_hold() {
    let level = square(|level| {
        let hill = level.zone("Hill", [-6.0, 5.0]);
        shuttle(level, hill, [6.0, -5.0], 6.0);
        let held = level.counter("held", 0);
        level.on(hill, stays(hill), vec![add(held, 1)]).cooldown = 0.5.into();
        level.when(reaches(held, 20), vec![win()]);
    });
    for skill in [Skill::Regular, Skill::Expert] {
        assert_wins(&level, skill, 12.0);
    }
}

#[test]
fn a_bot_goes_for_healing_only_once_it_is_hurt() {
    let level = square(|level| {
        let heal = Deed::Heal {
            whom: Whom::WhoeverSetItOff,
            hp: 50,
        };
        level.pickup("Apple", [4.0, 0.0], vec![heal]);
        level.when(after(2.0), vec![hurt(Whom::AllPlayers, 50)]);
    });
    for skill in PLAYERS {
        assert_eq!(hp(&played(&level, skill, 5.0)), 100, "{skill:?}");
    }
}

fn win_on_its_death(level: &mut Sketch, enemy: Handle<Node>) {
    level.when(When::ThisEnemyDies { enemy }, vec![win()]);
}

#[test]
fn a_bot_seeks_out_a_sleeping_enemy_whose_death_wins() {
    let level = square_with_enemy(
        |enemy| *enemy.sight = 0.0,
        |level, enemy| {
            level.wall("Wall", [0.0, 4.0], [6.0, 0.3]);
            win_on_its_death(level, enemy);
        },
    );
    for skill in PLAYERS {
        assert_wins(&level, skill, 10.0);
    }
}

#[test]
fn the_expert_dodges_the_attacks_that_hit_the_novice() {
    let stamp = AttackKind::Bite {
        range: 3.0,
        cone: 360.0,
    };
    for kind in [stamp, "Charge".parse().unwrap(), "Shot".parse().unwrap()] {
        let attack = Attack {
            kind: kind.clone(),
            warning: 0.9,
            ..Attack::default()
        };
        let make_boss = |enemy: &mut Enemy| {
            *enemy.hp = 400;
            *enemy.times.stun = 0.0;
            *enemy.attacks = vec![attack];
        };
        let level = square_with_enemy(make_boss, win_on_its_death);
        let by_novice = harm(&played(&level, Skill::Novice, 40.0));
        let by_expert = harm(&assert_wins(&level, Skill::Expert, 40.0));
        assert!(by_novice > 0, "{kind:?}");
        assert_eq!(by_expert, 0, "{kind:?}");
    }
}
