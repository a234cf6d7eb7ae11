//! Floor plans, the start, and obstacles that the level's logic switches and moves.

use arcade::rules::{logic::Deed, *};
use game::rat_rumble::rules::floor::FloorPlan;

use super::{
    arena::{assert_near, walking},
    workshop::{Workshop, after, assert_replay_outlives, at, level, try_level},
};
use crate::support::assert_refused;

/// Walls round a room that is 10 across and 6 deep, with its middle at 30, 0.
fn far_room(shop: &mut Workshop) {
    *shop.rules().floor = FloorPlan::BetweenWalls;
    shop.put_player(at(30.0, 0.0));
    for side in [-1.0, 1.0] {
        shop.block(at(30.0, 3.5 * side), at(12.0, 1.0));
        shop.block(at(30.0 + 5.5 * side, 0.0), at(1.0, 8.0));
    }
}

#[test]
fn the_player_starts_where_its_node_stands() {
    let (mut arena, _) = level(&[], |shop| shop.put_player(at(3.0, -2.0)));
    assert_eq!(arena.position(), at(3.0, -2.0));
}

#[test]
fn a_rectangle_holds_the_player_and_its_waves() {
    let (mut arena, _) = level(&["Waves.count=5", "Rules.wave_gap=600"], |shop| {
        *shop.rules().floor = FloorPlan::Rectangle {
            width: 40.0,
            depth: 6.0,
        };
    });
    let enemies = arena.run.state().report.enemies;
    assert_eq!(enemies.len(), 5);
    assert!(enemies.iter().all(|enemy| enemy.pos[1].abs() < 3.0));

    arena.clear();
    arena.hold(walking(1.0, 1.0), 400);
    assert_near((arena.position() - at(19.65, 2.65)).norm(), 0.0);
}

#[test]
fn a_floor_between_walls_is_wherever_they_are_and_its_waves_come_inside() {
    let (mut arena, _) = level(&["Waves.count=5"], far_room);
    assert_eq!(arena.position(), at(30.0, 0.0));
    for enemy in arena.run.state().report.enemies {
        let offset = (Vec2::from(enemy.pos) - at(30.0, 0.0)).abs();
        assert!(offset.x < 5.0 && offset.y < 3.0, "{enemy:?}");
    }
    assert_replay_outlives(&mut arena.run, [walking(1.0, 0.3); 240]);
}

#[test]
fn a_floor_between_walls_needs_walls() {
    let outcome = try_level(&[], |shop| *shop.rules().floor = FloorPlan::BetweenWalls);
    assert_refused(outcome, "Rules.floor: there are no walls");
}

#[test]
fn a_door_stops_the_player_until_it_is_switched_off() {
    let (mut arena, _) = level(&[], |shop| {
        let door = shop.block(at(0.0, 2.0), at(4.0, 1.0));
        shop.trigger(after(1.0), [Deed::SwitchOff { node: door }]);
    });
    arena.hold(walking(0.0, 1.0), 55);
    assert_near(arena.position().y, 1.15);

    arena.hold(walking(0.0, 1.0), 40);
    assert!(arena.position().y > 3.0);
}

#[test]
fn an_enemy_finds_the_way_through_a_door_once_it_has_slid_open() {
    let (mut arena, _) = level(&[], |shop| {
        far_room(shop);
        shop.block(at(32.0, -1.0), at(0.5, 4.0));
        let door = shop.block(at(32.0, 2.0), at(0.5, 2.0));
        let slide = Deed::Move {
            node: door,
            to: shop.marker(at(32.0, -1.0)),
            seconds: 1.0,
        };
        let enemy = shop.enemy(at(34.0, -2.0), |_| {});
        shop.trigger(after(0.0), [Deed::Wake { enemy }]);
        shop.trigger(after(5.0), [slide]);
    });
    arena.wait(300);
    assert_eq!(arena.player().hp, 100);

    arena.wait(300);
    assert!(arena.player().hp < 100);
}

#[test]
fn an_obstacle_that_appears_on_rats_puts_them_beside_it_and_not_through_a_wall() {
    let (mut arena, enemy) = level(&[], |shop| {
        far_room(shop);
        shop.put_player(at(34.5, 0.0));
        let crate_node = shop.block(at(33.5, 0.0), at(3.0, 6.0));
        shop.scene.graph.enable(crate_node, false);
        shop.trigger(after(0.1), [Deed::SwitchOn { node: crate_node }]);
        shop.enemy(at(34.0, 2.0), |enemy| *enemy.sight = 0.0)
    });
    arena.wait(9);
    for place in [arena.position(), arena.enemy(enemy).body.position] {
        assert!((30.0..31.7).contains(&place.x), "{place}");
    }
}

#[test]
fn a_crusher_pushes_the_player_and_never_leaves_it_inside() {
    let (mut arena, _) = level(&[], |shop| {
        far_room(shop);
        let crusher = shop.block(at(27.0, 0.0), at(2.0, 3.0));
        let crush = Deed::Move {
            node: crusher,
            to: shop.marker(at(34.0, 0.0)),
            seconds: 2.0,
        };
        shop.trigger(after(0.0), [crush]);
    });
    let mut furthest = 0.0_f32;
    for _ in 0..150 {
        arena.wait(1);
        let place = arena.position();
        assert!(arena.rules().obstacles.is_clear(place, 0.33), "{place}");
        assert!(place.x < 35.0, "{place}");
        furthest = furthest.max(place.x);
    }
    assert!(furthest > 34.0);
}
