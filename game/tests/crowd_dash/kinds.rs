//! More kinds of obstacle and pickup, made as a designer would.

use std::sync::LazyLock;

use arcade::{Library, Run, internals::sim::TICK_SECONDS, rules::*};
use game::crowd_dash::rules::{DashRules, crowd::Crowd};
use proptest::prelude::*;

use super::{
    GAME,
    street::{NO_COLLISIONS, empty_run, hold, number, put_heart, put_person, runner_x, sprint},
};
use crate::support::{self, copy_scene, edit_scene, script, set_all};

/// The cyclist's place among the kinds of obstacle.
const CYCLIST: usize = 1;

static WITH_CYCLIST: LazyLock<Library> = LazyLock::new(|| {
    let mut files = support::files();
    let cyclist = copy_scene(
        &mut files,
        "data/crowd_dash/person.rgs",
        "data/crowd_dash/cyclist.rgs",
        |graph| {
            set_all(graph, &["Person.width=1.8", "Person.motion_across=5"]);
            let root = graph.get_root();
            graph[root].set_name("Cyclist");
        },
    );
    edit_scene(&mut files, "data/crowd_dash/street.rgs", |graph| {
        let mut kind = Weighted {
            weight: 0.5,
            ..Weighted::default()
        };
        kind.prefab.0 = Some(cyclist);
        script::<Crowd>(graph).kinds.push(kind);
    });
    support::load(files).unwrap()
});

fn rules(run: &Run) -> &DashRules {
    run.scene.graph.only().unwrap()
}

/// An empty street, on which the runner is about to take a pickup with this effect, for one second.
fn about_to_take(effect: &str) -> Run {
    let set_effect = format!("Heart.effect={effect}");
    let sets = [&set_effect, "Heart.effect_seconds=1", "Heart.score=10"];
    let mut run = empty_run(1, &sets);
    put_heart(&mut run.scene.graph, 0.0, 1.0);
    run
}

/// The points for that pickup and for one that follows it, this far to the side.
fn points_for_two(effect: &str, aside: f32) -> u64 {
    let mut run = about_to_take(effect);
    put_heart(&mut run.scene.graph, aside, 5.0);
    hold(&mut run, 0.0, 70);
    sprint(&run.scene.graph).heart_points
}

/// Plays a tick, steering for the next heart.
fn follow_the_hearts(run: &mut Run) {
    let rules = rules(run);
    let mut hearts = rules.state.hearts.out.iter();
    let tilt = match hearts.find(|heart| heart.position.y > 0.0) {
        Some(next) => {
            (next.position.x - runner_x(run)) / (rules.course.swerve_speed * TICK_SECONDS)
        }
        None => 0.0,
    };
    hold(run, tilt, 1);
}

#[test]
fn a_cyclist_crosses_the_street_from_kerb_to_kerb_while_people_stand_still() {
    let setup = support::setup(GAME, 1, 1, &[NO_COLLISIONS]);
    let mut run = Run::new(&WITH_CYCLIST, &setup).unwrap();
    assert_eq!(run.content()[0].1, ["Person", "Cyclist"]);

    let mut leftmost = 0.0_f32;
    let mut rightmost = 0.0_f32;
    for _ in 0..900 {
        hold(&mut run, 0.0, 1);
        for one in &sprint(&run.scene.graph).people.out {
            if one.kind == CYCLIST {
                leftmost = leftmost.min(one.position.x);
                rightmost = rightmost.max(one.position.x);
            } else {
                assert_eq!(one.step, Vec2::zeros());
            }
        }
    }

    let kerb = rules(&run).course.obstacles[CYCLIST].limit;
    assert!((kerb - 0.1..=kerb).contains(&rightmost), "{rightmost}");
    assert!((kerb - 0.1..=kerb).contains(&-leftmost), "{leftmost}");
}

#[test]
fn a_replay_with_cyclists_plays_on_data_that_has_none() {
    support::assert_replay_travels(&WITH_CYCLIST, &support::setup(GAME, 1, 1, &[]), 1500);
}

#[test]
fn a_stumble_costs_points_once_and_the_run_goes_on() {
    let sets = [
        "Person.effect=Stumble",
        "Person.penalty=5",
        "Rules.distance_score=1",
    ];
    let mut run = empty_run(1, &sets);
    put_person(&mut run.scene.graph, 0.0, 10.0);
    hold(&mut run, 0.0, 120);

    assert!(sprint(&run.scene.graph).is_running());
    assert_eq!(run.progress().score, number(&run, "distance") as u64 - 5);
}

#[test]
fn a_shield_saves_the_runner_only_while_it_lasts() {
    let mut run = about_to_take("Shield");
    put_person(&mut run.scene.graph, 0.0, 5.0);
    hold(&mut run, 0.0, 70);
    assert!(sprint(&run.scene.graph).is_running());

    put_person(&mut run.scene.graph, 0.0, 5.0);
    hold(&mut run, 0.0, 70);
    assert!(!sprint(&run.scene.graph).is_running());
}

#[test]
fn a_magnet_takes_a_pickup_from_across_the_street() {
    assert_eq!(points_for_two("None", 4.0), 10);
    assert_eq!(points_for_two("Magnet", 4.0), 10 + 10);
}

#[test]
fn double_doubles_the_points_of_the_pickups_that_follow() {
    assert_eq!(points_for_two("Double", 0.0), 10 + 20);
}

proptest! {
    #![proptest_config(support::seeded(16))]

    #[test]
    fn the_planned_way_stays_clear_of_whatever_moves(
        seed: u64,
        across in 0.0..30.0_f32,
        oncoming in 0.0..30.0_f32,
        wave in 1..8_u32,
    ) {
        // Hearts lie on the way. These are so close together that they mark it out.
        let sets = [
            "Rules.heart_interval=0.05",
            "Rules.heart_pool=200",
            "Heart.pickup_radius=0",
            &format!("Cyclist.motion_across={across}"),
            &format!("Cyclist.motion_oncoming={oncoming}"),
        ];
        let setup = support::setup(GAME, seed, wave, &sets);
        let mut run = Run::new(&WITH_CYCLIST, &setup).unwrap();
        for _ in 0..2400 {
            follow_the_hearts(&mut run);
        }
        prop_assert!(sprint(&run.scene.graph).is_running());
    }
}
