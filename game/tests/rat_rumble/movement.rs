//! How the player runs, turns and dashes.

use arcade::rules::*;
use game::rat_rumble::rules::player::{BITE, DASH};

use super::arena::{Arena, assert_near, holding, polar, walking};

#[test]
fn diagonals_are_no_faster() {
    for (x, y) in [(1.0, 0.0), (1.0, 1.0), (-9.0, 4.0)] {
        let mut arena = Arena::empty(&[]);
        arena.hold(walking(x, y), 30);
        assert_near(arena.player().body.velocity.norm(), 6.5);
    }
}

#[test]
fn the_rat_reaches_full_speed_in_seven_ticks_and_stops_in_six() {
    let mut arena = Arena::empty(&[]);
    for (command, ticks, speed) in [
        (walking(1.0, 0.0), 6, 6.0),
        (walking(1.0, 0.0), 1, 6.5),
        (walking(0.0, 0.0), 5, 0.667),
        (walking(0.0, 0.0), 1, 0.0),
    ] {
        arena.hold(command, ticks);
        assert_near(arena.player().body.velocity.x, speed);
    }
}

#[test]
fn the_rat_faces_its_aim_or_else_its_way_and_keeps_that_when_still() {
    let mut arena = Arena::empty(&[]);
    arena.hold(walking(1.0, 0.0).aiming(-Vec2::y()), 3);
    assert_eq!(arena.player().body.facing, -Vec2::y());
    arena.hold(walking(-1.0, 0.0), 1);
    arena.wait(30);
    assert_eq!(arena.player().body.facing, -Vec2::x());
}

#[test]
fn a_dash_runs_seven_ticks_along_the_facing_and_again_54_ticks_from_its_start() {
    let mut arena = Arena::empty(&[]);
    for tick in 0..70 {
        let before = arena.position();
        arena.press(DASH);
        let is_fast = (arena.position() - before).y > 0.33;
        assert_eq!(is_fast, matches!(tick, 0..7 | 54..61), "tick {tick}");
    }
    assert_near(arena.position().x, 0.0);
}

#[test]
fn a_dash_passes_through_a_rat_and_gives_no_safety() {
    let mut arena = Arena::empty(&["Enemy.bite_rear_back=0", "Enemy.bite_push=0"]);
    let enemy = arena.place_enemy(polar(1.2, 0.0));
    arena.hold(holding(DASH), 7);
    assert_near(arena.position().y, 7.0 * 20.0 / 60.0);
    assert_near(arena.enemy(enemy).body.position.y, 1.2);
    assert_eq!(arena.player().hp, 96);
}

#[test]
fn a_dash_or_a_push_at_the_wall_stays_inside() {
    let mut arena = Arena::empty(&[
        "Enemy.bite_rear_back=0",
        "Enemy.bite_push=5",
        "Player.bite_push=5",
    ]);
    arena.move_player(Vec2::new(0.0, 11.0), Vec2::y());
    arena.hold(holding(DASH), 10);
    assert_near(arena.position().y, 11.65);

    let enemy = arena.place_enemy(Vec2::new(0.0, 10.7));
    arena.enemy(enemy).body.facing = Vec2::y();
    arena.wait(1);
    assert_eq!(arena.player().hp, 96);
    assert_near(arena.position().y, 11.65);

    arena.move_player(Vec2::new(0.0, 9.5), Vec2::y());
    arena.press(BITE);
    assert_near(arena.enemy(enemy).body.position.y, 11.65);
}
