//! How the horde appears and moves, at every size.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::meadow::*;

/// A horde of this size round a hero who can neither hurt nor be hurt.
fn besieged(seed: u64, enemies: u32) -> Run {
    let sizes = [
        format!("Waves.enemies=1:{enemies}"),
        format!("Horde.max_enemies={enemies}"),
    ];
    let sets = [
        "Waves.damage=1:0",
        "Waves.refill=1",
        "Sword.hit_damage=0",
        "Rules.view=32,18",
        &sizes[0],
        &sizes[1],
    ];
    support::run(GAME, seed, 10, &sets)
}

#[test]
fn enemies_keep_apart_and_out_of_obstacles_at_every_size() {
    for size in [30, 1_000, 10_000] {
        let mut run = besieged(2, size);
        for _ in 0..1500 {
            run.tick(Command::default());
        }
        let World { horde, content, .. } = world(&run);
        let crowd = &world(&run).horde.state.crowd;
        assert_eq!(horde.state.crowd.alive().count(), size as usize);
        let mut touching = 0;
        let mut buried = 0;
        for enemy in crowd.alive() {
            let radius = crowd.kind(enemy).radius;
            let meets = |share: f32| {
                crowd
                    .within(enemy.at, radius * share)
                    .any(|other| other.id != enemy.id)
            };
            touching += u32::from(meets(0.7));
            buried += u32::from(meets(0.0));
            assert_near(
                (content.landscape.nearest_clear_place(enemy.at, radius) - enemy.at).norm(),
                0.0,
            );
        }
        assert!(
            touching <= 2 + size / 50,
            "{size}: {touching} touch, {buried} buried"
        );
        assert!(
            buried <= 1 + size / 1000,
            "{size}: {touching} touch, {buried} buried"
        );
    }
}

#[test]
fn enemies_on_the_same_spot_as_each_other_or_the_hero_part() {
    for spot in [Vec2::zeros(), Vec2::new(3.0, 3.0)] {
        let mut meadow = Meadow::new(&[]);
        let [one, other] = [(); 2].map(|()| meadow.place(spot, dummy()));
        meadow.wait(60);
        let one = meadow.enemy(one).at;
        let other = meadow.enemy(other).at;
        assert!((one - other).norm() > 0.55, "{one} {other}");
        assert!(one.norm() > 0.6, "{one} {other}");
        assert!(other.norm() > 0.6, "{one} {other}");
    }
}

#[test]
fn enemies_appear_just_outside_the_view_on_every_side_and_never_inside() {
    let mut run = besieged(3, 300);
    let mut known = BTreeSet::new();
    let mut sides = BTreeMap::new();
    for _ in 0..400 {
        run.tick(walk(0.3, 0.1));
        let World { player, horde, .. } = world(&run);
        for enemy in horde
            .state
            .crowd
            .alive()
            .filter(|enemy| known.insert(enemy.id))
        {
            let offset = enemy.at - player.state.at;
            let outside = offset.abs() - Vec2::new(16.0, 9.0);
            assert!(
                outside.max() > horde.state.crowd.kind(enemy).radius,
                "{offset}"
            );
            *sides
                .entry((outside.imax(), offset[outside.imax()] > 0.0))
                .or_insert(0) += u32::from(outside.max() < 3.0);
        }
    }
    assert_eq!(sides.len(), 4, "{sides:?}");
    assert!(sides.values().all(|near| *near > 20), "{sides:?}");
}

#[test]
fn an_enemy_left_far_behind_comes_back_ahead_out_of_view() {
    let mut meadow = Meadow::new(&["Rules.view=32,18"]);
    let enemy = meadow.place(polar(5.0, 180.0), dummy());
    for _ in 0..400 {
        meadow.play(1, walk(1.0, 0.0));
        let offset = meadow.enemy(enemy).at - meadow.player().state.at;
        if offset.x > -5.0 {
            return assert!(offset.x > 16.3 || offset.y.abs() > 9.3, "{offset}");
        }
    }
    panic!("it never came back");
}

proptest! {
    #![proptest_config(support::seeded(12))]

    #[test]
    fn the_grid_finds_exactly_what_a_full_scan_does(
        seed: u64,
        x in -60.0..60.0_f32,
        y in -40.0..40.0_f32,
        reach in 0.0..40.0_f32,
    ) {
        let mut run = besieged(seed, 600);
        for _ in 0..120 {
            run.tick(walk(1.0, -0.4));
        }
        let crowd = &world(&run).horde.state.crowd;
        let centre = Vec2::new(x, y);
        let scanned = crowd
            .alive()
            .filter(|enemy| (enemy.at - centre).norm() <= reach + crowd.kind(enemy).radius);
        prop_assert!(crowd.within(centre, reach).eq(scanned));
    }
}
