//! Walls, placed obstacles, and an end.

use game::survivors::rules::stage::MOST_OBSTACLES;

use super::{meadow::*, stagehand::*};

/// A horde that presses on a hero who cannot die, with elites and a boss among it.
const BUSY: &[&str] = &[
    "Waves.enemies=1:150",
    "Waves.refill=0.5",
    "Waves.elite_seconds=2",
    "Waves.boss_seconds=3",
    "Horde.knockback=0.55",
    "Sword.hit_damage=3",
    "Player.max_hp=1000000",
    "Field.walls=30,20",
];

/// Thin, thick and touching obstacles, and a crusher that sweeps to and fro across them all.
fn clutter(graph: &mut Graph) {
    wall(graph, [3.0, 0.0], [0.1, 9.0]);
    wall(graph, [-4.0, 3.0], [4.0, 4.0]);
    wall(graph, [-4.0, -1.0], [0.5, 4.0]);
    wall(graph, [12.0, -6.0], [6.0, 1.0]);

    let crusher = wall(graph, [-13.0, 0.0], [2.0, 12.0]);
    let far_end = marker(graph, 14.0, 0.0);
    for (first_after, to) in [(1.0, far_end), (4.0, crusher)] {
        let every = When::Every {
            seconds: 6.0,
            first_after,
        };
        let sweep = Deed::Move {
            node: crusher,
            to,
            seconds: 3.0,
        };
        trigger(graph, every, &[sweep]);
    }
}

fn circling(tick: u64) -> Command {
    let way = geometry::heading(tick as f32 * 0.02);
    Command::default()
        .walking(way)
        .holding(DASH, tick.is_multiple_of(50))
}

#[test]
fn walls_stop_the_hero_and_let_it_slide_along() {
    let mut meadow = Meadow::new(&["Field.walls=20,10"]);
    meadow.play(240, walk(1.0, 1.0));
    assert_near(meadow.here().x, 9.6);
    assert_near(meadow.here().y, 4.6);
}

#[test]
fn a_corridor_is_endless_along_the_axis_that_has_no_walls() {
    let mut meadow = Meadow::new(&["Field.walls=0,10", "Player.speed=25"]);
    meadow.play(600, walk(1.0, 0.3));
    assert!(meadow.here().x > 200.0);
    assert_near(meadow.here().y, 4.6);
}

#[test]
fn the_hero_starts_where_its_node_stands() {
    let meadow = staged(&[], |graph| {
        let player = graph.only::<SurvivorsRules>().unwrap().player.node();
        move_to(graph, player, 5.0, -3.0);
    });
    assert_eq!(meadow.here(), Vec2::new(5.0, -3.0));
}

#[test]
fn no_dash_crosses_the_thinnest_obstacle() {
    let mut meadow = staged(&[], |graph| {
        wall(graph, [2.0, 0.0], [0.01, 20.0]);
    });
    meadow.play(120, walk(1.0, 0.0).holding(DASH, true));
    assert_near(meadow.here().x, 1.6);
}

#[test]
fn an_obstacle_far_from_the_start_is_where_it_was_placed() {
    let mut meadow = staged(&["Player.speed=25"], |graph| {
        wall(graph, [301.0, 0.0], [2.0, 20.0]);
    });
    meadow.play(800, walk(1.0, 0.0));
    assert_near(meadow.here().x, 299.6);
}

#[test]
fn an_enemy_finds_its_way_out_of_a_pocket_that_faces_away_from_the_hero() {
    let mut meadow = staged(&[], |graph| {
        wall(graph, [3.0, 0.0], [1.0, 9.0]);
        wall(graph, [6.0, 4.0], [6.0, 1.0]);
        wall(graph, [6.0, -4.0], [6.0, 1.0]);
    });
    let enemy = meadow.place(Vec2::new(5.0, 0.0), walker());
    meadow.wait(480);
    assert!(meadow.enemy(enemy).at.norm() < 1.0);
}

#[test]
fn a_stage_that_is_smaller_than_the_view_fills_with_enemies_that_appear_away_from_the_hero() {
    let sets = [
        "Field.walls=20,14",
        "Waves.enemies=1:40",
        "Waves.refill=0.5",
    ];
    let mut meadow = Meadow::new(&sets);
    let mut seen = std::collections::BTreeSet::new();
    for _ in 0..180 {
        meadow.wait(1);
        for enemy in world(&meadow.run).horde.state.crowd.alive() {
            let is_new = seen.insert(enemy.id);
            assert!(!is_new || enemy.at.norm() > 4.0, "{:?}", enemy.at);
        }
    }
    assert!(seen.len() >= 35, "{}", seen.len());
}

#[test]
fn no_enemy_appears_in_a_room_that_is_shut() {
    let sets = [
        "Field.walls=60,20",
        "Waves.enemies=1:100",
        "Waves.refill=0.5",
    ];
    let mut meadow = staged(&sets, |graph| {
        wall(graph, [6.0, 0.0], [1.0, 20.0]);
    });
    meadow.wait(120);
    let crowd = &world(&meadow.run).horde.state.crowd;
    assert!(crowd.alive().count() > 80);
    assert!(crowd.alive().all(|enemy| enemy.at.x < 6.0));
}

#[test]
fn nobody_is_ever_inside_an_obstacle_even_under_a_crusher() {
    let mut meadow = staged(BUSY, clutter);
    for tick in 0..900 {
        meadow.run.tick(circling(tick).choosing(1));
        meadow.assert_nobody_is_stuck();
    }
    assert!(world(&meadow.run).boss().is_some());
}

#[test]
fn a_door_that_shuts_on_the_hero_and_an_enemy_moves_them_out() {
    let mut meadow = staged(&[], |graph| {
        let door = wall(graph, [0.0, 0.0], [8.0, 6.0]);
        graph[door].set_enabled(false);
        let shut = Deed::SwitchOn { node: door };
        trigger(graph, When::After { seconds: 0.5 }, &[shut]);
    });
    let enemy = meadow.place(Vec2::new(3.0, 0.0), dummy());
    meadow.wait(20);
    assert_eq!(meadow.here(), Vec2::zeros());

    meadow.wait(20);
    assert_near(meadow.here().norm(), 3.4);
    assert_near(meadow.enemy(enemy).at.x, 4.3);
}

#[test]
fn a_restored_stage_plays_on_alike_whenever_its_chart_was_drawn() {
    let mut meadow = staged(BUSY, clutter);
    let mut other = staged(BUSY, clutter);
    for stretch in [67, 101, 125] {
        other.run.restore(&meadow.run.snapshot().unwrap()).unwrap();
        for tick in 0..stretch {
            meadow.run.tick(circling(tick).choosing(1));
            other.run.tick(circling(tick).choosing(1));
        }
        assert_eq!(other.run.state().report, meadow.run.state().report);
    }
}

#[test]
fn a_replay_keeps_its_obstacles_when_the_level_has_none() {
    let mut files = support::files();
    support::edit_scene(&mut files, "data/survivors/field.rgs", clutter);
    let library = support::load(files).unwrap();
    support::assert_replay_travels(&library, &support::setup(GAME, 3, 1, BUSY), 400);
}

#[test]
fn outlasting_win_after_wins_the_run() {
    let mut meadow = Meadow::new(&["Waves.win_after=2"]);
    assert!(meadow.run.rules().can_be_won(&meadow.run.scene.graph));
    meadow.wait(119);
    assert_eq!(meadow.run.outcome(), None);
    meadow.wait(1);
    assert_eq!(meadow.run.outcome(), Some(Outcome::Won));
}

#[test]
fn the_shipped_field_has_no_stage_and_no_end() {
    let run = support::run(GAME, 1, 1, &[]);
    assert!(!world(&run).content.landscape.state.stage.is_anchored);
    assert!(!run.rules().can_be_won(&run.scene.graph));
}

#[test]
fn a_stage_that_cannot_work_is_refused_by_name() {
    let narrow = try_staged(&[], |graph| support::set_all(graph, &["Field.walls=3,30"]));
    support::assert_refused(narrow, "walls must be at least 8 units apart");

    let outside = try_staged(&[], |graph| {
        support::set_all(graph, &["Field.walls=20,20"]);
        let player = graph.only::<SurvivorsRules>().unwrap().player.node();
        move_to(graph, player, 15.0, 0.0);
    });
    support::assert_refused(outside, "it is outside the Walls");

    let crowded = try_staged(&[], |graph| {
        for index in 0..=MOST_OBSTACLES {
            wall(graph, [index as f32, 5.0], [0.5, 0.5]);
        }
    });
    support::assert_refused(crowded, "1001 obstacles, and the limit is 1000");
}
