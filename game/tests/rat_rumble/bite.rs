//! The player's bite, and the score and the cheese that come of it.

use std::iter::repeat_n;

use arcade::{Command, rules::*};
use game::rat_rumble::rules::Event;
use game::rat_rumble::rules::player::BITE;

use super::arena::{Arena, assert_near, holding, place_cheese, polar};

/// The HP that an enemy of 30 has left, if it stands here as the player bites.
fn hp_after_a_bite(place: Vec2) -> u32 {
    let mut arena = Arena::empty(&[]);
    let enemy = arena.place_enemy(place);
    arena.press(BITE);
    arena.enemy(enemy).hp
}

/// Plays the commands, and gives the ticks on which the player snapped.
fn snaps(commands: impl IntoIterator<Item = Command>) -> Vec<u32> {
    Arena::empty(&[]).ticks_of(commands, |event| matches!(event, Event::Snapped { .. }))
}

#[test]
fn a_bite_hits_at_47_degrees_and_misses_at_49_on_either_side() {
    for (degrees, hp) in [
        (47.0, 14),
        (-47.0, 14),
        (49.0, 30),
        (-49.0, 30),
        (180.0, 30),
    ] {
        assert_eq!(hp_after_a_bite(polar(1.2, degrees)), hp, "{degrees}");
    }
}

#[test]
fn reach_runs_to_the_edge_of_the_enemys_body() {
    assert_eq!(hp_after_a_bite(polar(1.49, 0.0)), 14);
    assert_eq!(hp_after_a_bite(polar(1.51, 0.0)), 30);
}

#[test]
fn a_bite_hurts_and_pushes_every_enemy_in_the_cone() {
    let mut arena = Arena::empty(&[]);
    let enemies = [-40.0, 0.0, 40.0].map(|angle| arena.place_enemy(polar(1.3, angle)));
    arena.press(BITE);
    for enemy in enemies {
        assert_eq!(arena.enemy(enemy).hp, 14);
        assert_near(arena.enemy(enemy).body.position.norm(), 1.6);
    }
}

#[test]
fn a_held_bite_repeats_every_17_ticks_and_not_a_tick_early() {
    assert_eq!(snaps(repeat_n(holding(BITE), 51)), [0, 17, 34]);
}

#[test]
fn a_press_six_ticks_early_is_kept_and_one_seven_early_is_not() {
    let pressing_again_on = |tick: usize| {
        let mut commands = [Command::default(); 42];
        commands[0] = holding(BITE);
        commands[tick] = holding(BITE);
        commands
    };
    assert_eq!(snaps(pressing_again_on(17 - 6)), [0, 17]);
    assert_eq!(snaps(pressing_again_on(17 - 7)), [0]);
}

#[test]
fn a_bitten_enemy_is_stunned_for_eight_ticks() {
    let mut arena = Arena::empty(&["Waves.first_speed=3"]);
    let enemy = arena.place_enemy(polar(1.4, 0.0));
    arena.press(BITE);
    let stunned_at = arena.enemy(enemy).body.position;
    arena.wait(8);
    assert_eq!(arena.enemy(enemy).body.position, stunned_at);
    arena.wait(1);
    assert_ne!(arena.enemy(enemy).body.position, stunned_at);
}

#[test]
fn a_kill_scores_ten_and_no_fourth_cheese_drops() {
    let mut arena = Arena::empty(&[
        "Rules.cheese_chance=1",
        "Player.bite_damage=30",
        "Player.bite_cone=360",
    ]);
    for angle in [0.0, 72.0, 144.0, 216.0, 288.0] {
        arena.place_enemy(polar(1.4, angle));
    }
    arena.press(BITE);

    let state = arena.run.state();
    assert_eq!(state.score, 50);
    assert_eq!(state.report.enemies.len(), 0);
    assert_eq!(state.report.pickups.len(), 3);
}

#[test]
fn about_18_kills_in_a_hundred_drop_cheese() {
    let mut arena = Arena::empty(&[
        "Player.bite_damage=30",
        "Player.bite_cooldown=0",
        "Cheese.touch_distance=5",
    ]);
    let mut heals = 0;
    for _ in 0..4000 {
        arena.place_enemy(polar(1.3, 0.0));
        arena.press(BITE);
        if arena.announced(|event| matches!(event, Event::Healed { .. })) {
            heals += 1;
        }
    }
    assert!((640..800).contains(&heals), "{heals} of 4000");
}

#[test]
fn cheese_heals_25_on_touch_up_to_100() {
    for (hp, distance, healed) in [(50, 0.79, 75), (50, 0.81, 50), (90, 0.0, 100), (0, 0.0, 0)] {
        let mut arena = Arena::empty(&[]);
        arena.player().hp = hp;
        place_cheese(arena.graph(), polar(distance, 0.0));
        arena.wait(1);
        assert_eq!(arena.player().hp, healed);
    }
}
