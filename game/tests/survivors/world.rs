//! Obstacles, power-ups, and the field's lack of an edge.

use arcade::Skill;
use game::survivors::rules::landscape::{Landscape, Obstacle};
use proptest::prelude::*;

use super::meadow::*;

const WOODED: &[&str] = &["Field.obstacle_chance=1", "Field.tile=20"];
const DROPS: &[&str] = &[
    "Sword.hit_damage=1000",
    "Horde.drop_chance=1",
    "Horde.drop_heal=25",
    "Horde.drop_power_percent=50",
    "Horde.drop_power_seconds=10",
    "Horde.drop_pull_range=2",
];

fn obstacles(run: &Run) -> Vec<Obstacle> {
    world(run)
        .content
        .landscape
        .obstacles(Vec2::zeros(), Vec2::repeat(40.0))
        .collect()
}

/// The hero stands dead in line with an obstacle, three units to its left.
fn facing_obstacle(sets: &[&str]) -> (Meadow, Obstacle) {
    let mut meadow = Meadow::new(&[WOODED, sets].concat());
    let obstacle = obstacles(&meadow.run)[12];
    meadow.script::<Player>().state.at = obstacle.at - Vec2::x() * 3.0;
    (meadow, obstacle)
}

#[test]
fn the_seed_places_the_trees_and_rocks_and_leaves_the_start_clear() {
    let [one, again, other] =
        [1, 1, 2].map(|seed| obstacles(&support::run(GAME, seed, 1, &["Field.clearing=4"])));
    assert_eq!(one, again);
    assert!(one != other);
    assert!(one.iter().any(|obstacle| obstacle.is_tree));
    assert!(one.iter().any(|obstacle| !obstacle.is_tree));
    assert!(
        one.iter()
            .chain(&other)
            .all(|obstacle| obstacle.at.norm() - obstacle.radius >= 4.0)
    );
}

#[test]
fn an_obstacle_stops_the_fastest_walk_and_the_longest_dash() {
    for command in [walk(1.0, 0.0), hold(DASH)] {
        let (mut meadow, obstacle) = facing_obstacle(&[
            "Player.speed=100",
            "Player.dash_distance=30",
            "Player.dash_seconds=0.02",
        ]);
        meadow.play(10, command);
        assert_near(
            meadow.player().state.at.x,
            obstacle.at.x - obstacle.radius - 0.4,
        );
    }
}

#[test]
fn an_enemy_dead_behind_an_obstacle_goes_round_it() {
    let (mut meadow, obstacle) = facing_obstacle(&[]);
    meadow.place(
        obstacle.at + Vec2::x() * 3.0,
        Kind {
            speed: 2.0,
            damage: 8.0,
            ..dummy()
        },
    );
    assert!(
        meadow.until(Command::default(), |event| *event
            == Event::Hurt(Seat::FIRST))
            < 260
    );
}

#[test]
fn an_obstacle_stops_shots() {
    let (mut meadow, obstacle) = facing_obstacle(&["Horde.shot_range=8"]);
    meadow.place(
        obstacle.at + Vec2::x() * 3.0,
        Kind {
            behaviour: Behaviour::Shoot,
            damage: 8.0,
            ..dummy()
        },
    );
    meadow.until(Command::default(), |event| *event == Event::ShotFired);
    meadow.wait(200);
    assert_eq!(meadow.player().state.hp, 100);
}

#[test]
fn a_heal_restores_hp_up_to_the_maximum() {
    for (before, after) in [(50, 75), (90, 100)] {
        let mut meadow = Meadow::new(&[DROPS, &["Horde.drop_heal_share=1"]].concat());
        meadow.script::<Player>().state.hp = before;
        meadow.place(polar(1.5, 0.0), dummy());
        meadow.until(Command::default(), |event| {
            *event == Event::Healed(Seat::FIRST)
        });
        assert_eq!(meadow.player().state.hp, after);
    }
}

#[test]
fn the_damage_power_up_lasts_its_time() {
    let mut meadow = Meadow::new(&[DROPS, &["Horde.drop_heal_share=0"]].concat());
    meadow.place(polar(1.5, 0.0), dummy());
    meadow.until(Command::default(), |event| {
        *event == Event::Empowered(Seat::FIRST)
    });
    meadow.wait(599);
    assert_eq!(meadow.player().might(), 1.5);
    meadow.wait(1);
    assert_eq!(meadow.player().might(), 1.0);
}

#[test]
fn a_massacre_drops_no_more_than_the_gap_and_the_limit_allow() {
    for (gap, drops) in [("Horde.drop_gap=5", 1), ("Horde.drop_gap=0", 4)] {
        let mut meadow = Meadow::new(
            &[
                DROPS,
                &[gap, "Horde.drop_limit=4", "Sword.carrier_reach=30"],
            ]
            .concat(),
        );
        for x in 4..20 {
            meadow.place(polar(x as f32, 0.0), dummy());
        }
        meadow.wait(1);
        assert_eq!(meadow.run.state().report.pickups.len(), drops);
    }
}

#[test]
fn hours_from_the_start_each_step_is_as_even_as_the_first() {
    let mut meadow = Meadow::new(&[]);
    meadow.script::<Landscape>().state.origin.x = 200_000.0;
    for _ in 0..3000 {
        meadow.play(1, walk(1.0, 0.0));
        assert!((meadow.player().state.step.x - 0.1).abs() < 2e-5);
    }
    assert!(meadow.player().state.at.x < 130.0);
    assert!((meadow.run.state().report.player.pos[0] - 200_300.0).abs() < 0.1);
}

#[test]
fn moving_the_origin_moves_nothing_on_the_field() {
    let mut meadow = Meadow::new(WOODED);
    meadow.script::<Player>().state.at = Vec2::new(128.5, 0.0);
    meadow.place(Vec2::new(132.0, 0.0), dummy());
    let content = |run: &Run| {
        let World {
            player, content, ..
        } = world(run);
        content
            .landscape
            .obstacles(player.state.at, Vec2::repeat(15.0))
            .map(|near| near.radius)
            .collect::<Vec<_>>()
    };
    let before = (meadow.run.state().report, content(&meadow.run));
    let origin = |run: &Run| world(run).content.landscape.state.origin;
    let first_origin = origin(&meadow.run);
    meadow.run.tick(Command::default());
    assert_ne!(origin(&meadow.run), first_origin);
    assert_eq!((meadow.run.state().report, content(&meadow.run)), before);
}

#[test]
fn holding_one_direction_is_no_free_ride() {
    for (seed, command) in [
        (1, walk(1.0, 0.0)),
        (2, walk(0.0, -1.0)),
        (3, walk(-1.0, 1.0)),
    ] {
        let mut run = support::run(GAME, seed, 1, &[]);
        for _ in 0..12 * 3600 {
            run.tick(command.choosing(1));
        }
        assert!(run.is_over(), "seed {seed}");
    }
}

/// The rules' fields that are numbers with a range. One row stands for each list.
static NUMBER_FIELDS: std::sync::LazyLock<Vec<arcade::Field>> = std::sync::LazyLock::new(|| {
    let mut fields = support::run(GAME, 1, 1, &[]).fields();
    fields.retain(|field| support::is_rule(GAME, field) || field.name.starts_with("Field."));
    fields.retain(|field| field.value.parse::<f64>().is_ok() && field.max.is_some());
    fields.retain(|field| !field.name.contains('[') || field.name.contains("[1]"));
    fields
});

proptest! {
    #![proptest_config(support::seeded(60))]

    #[test]
    fn no_value_within_a_fields_range_breaks_survivors(picks in support::extreme_picks(12)) {
        let extremes = support::extreme_sets(&NUMBER_FIELDS, &picks);
        let mut sets = vec!["Rules.free_cards=80"];
        sets.extend(extremes.iter().map(String::as_str));
        sets.push("Waves.last_start=12");

        let mut run = support::run(GAME, 1, 12, &sets);
        support::play(&mut run, Skill::Expert, |run| run.ticks() >= 400);
        let report = run.state().report;
        for actor in report.enemies.iter().chain([&report.player]) {
            prop_assert!(actor.pos.into_iter().all(f32::is_finite));
        }
    }
}
