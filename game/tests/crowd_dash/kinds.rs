//! More kinds of obstacle and pickup, made as a designer would.

use std::sync::LazyLock;

use proptest::prelude::*;

use super::{
    GAME,
    street::{empty_run, hold, number, put_heart, put_person, race},
};
use crate::{
    Library, Run,
    games::crowd_dash::rules::{DashRules, crowd::Crowd},
    prelude::*,
    sim::TICK_SECONDS,
    tests::support::{self, copy_scene, edit_scene, script, set_all},
};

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
    Library::load(files).unwrap()
});

#[test]
fn a_cyclist_crosses_the_street_from_kerb_to_kerb() {
    let mut run = Run::new(
        &WITH_CYCLIST,
        &support::setup(GAME, 1, 1, &["Rules.hitbox_share=0"]),
    )
    .unwrap();
    assert_eq!(run.content()[0].1, ["Person", "Cyclist"]);
    let (mut left, mut right, limit) = (
        0.0_f32,
        0.0_f32,
        run.scene
            .graph
            .only::<DashRules>()
            .unwrap()
            .course
            .obstacles[1]
            .limit,
    );
    for _ in 0..900 {
        hold(&mut run, 0.0, 1);
        for one in &race(&run.scene.graph).people.out {
            assert!(one.kind == 1 || one.step == Vec2::zeros());
            (left, right) = if one.kind == 1 {
                (left.min(one.position.x), right.max(one.position.x))
            } else {
                (left, right)
            };
        }
    }
    assert!(
        (limit - 0.1..=limit).contains(&right) && (limit - 0.1..=limit).contains(&-left),
        "{left} {right}"
    );
    support::assert_replay_travels(&WITH_CYCLIST, &support::setup(GAME, 1, 1, &[]), 1500);
}

#[test]
fn a_stumble_costs_points_once_and_the_run_goes_on() {
    let mut run = empty_run(
        1,
        &[
            "Person.effect=Stumble",
            "Person.penalty=5",
            "Rules.distance_score=1",
        ],
    );
    put_person(&mut run.scene.graph, 0.0, 10.0);
    hold(&mut run, 0.0, 120);
    assert!(race(&run.scene.graph).is_running());
    assert_eq!(run.progress().score, number(&run, "distance") as u64 - 5);
}

#[test]
fn a_shield_a_magnet_and_double_points_each_last_their_time() {
    let taken = |effect: &str| {
        let mut run = empty_run(
            1,
            &[
                &format!("Heart.effect={effect}"),
                "Heart.effect_seconds=1",
                "Heart.score=10",
            ],
        );
        put_heart(&mut run.scene.graph, 0.0, 1.0);
        run
    };
    let mut run = taken("Shield");
    for is_running in [true, false] {
        put_person(&mut run.scene.graph, 0.0, 5.0);
        hold(&mut run, 0.0, 70);
        assert_eq!(race(&run.scene.graph).is_running(), is_running);
    }
    for (effect, x, points) in [("Magnet", 4.0, 20), ("None", 4.0, 10), ("Double", 0.0, 30)] {
        let mut run = taken(effect);
        put_heart(&mut run.scene.graph, x, 5.0);
        hold(&mut run, 0.0, 70);
        assert_eq!(race(&run.scene.graph).heart_points, points, "{effect}");
    }
}

proptest! {
    #![proptest_config(support::seeded(16))]

    #[test]
    fn the_planned_way_stays_clear_of_whatever_moves(seed: u64, across in 0.0..30.0_f32, oncoming in 0.0..30.0_f32, wave in 1..8_u32) {
        let motion = [format!("Cyclist.motion_across={across}"), format!("Cyclist.motion_oncoming={oncoming}")];
        let sets = [&motion[0], &motion[1], "Rules.heart_interval=0.05", "Rules.heart_pool=200", "Heart.pickup_radius=0"];
        let mut run = Run::new(&WITH_CYCLIST, &support::setup(GAME, seed, wave, &sets)).unwrap();
        // The hearts lie on the way, and so close together that they mark it out.
        for _ in 0..2400 {
            let rules = run.scene.graph.only::<DashRules>().unwrap();
            let ahead = rules.state.hearts.out.iter().find(|heart| heart.position.y > 0.0).map(|heart| heart.position.x);
            let x = run.state().report.player.pos[0];
            let tilt = (ahead.unwrap_or(x) - x) / (rules.course.swerve_speed * TICK_SECONDS);
            hold(&mut run, tilt, 1);
        }
        prop_assert!(race(&run.scene.graph).is_running());
    }
}
