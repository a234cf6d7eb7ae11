//! Colliders placed in the arena, as a designer would.

use std::sync::LazyLock;

use arcade::{
    Command, DataFiles, Library, Run, Skill, internals::sim::geometry::to_world, rules::*,
};
use fyrox::scene::{
    base::BaseBuilder,
    collider::{ColliderBuilder, ColliderShape},
};
use game::rat_rumble::rules::player::{BITE, DASH};
use game::rat_rumble::rules::{Event, RumbleRules};
use proptest::prelude::*;

use super::{
    GAME,
    arena::{Arena, assert_near, holding, walking},
};
use crate::support::{self, assert_fault, edit_scene};

/// Each with its place on the ground, and its turn in degrees.
fn arena_with(colliders: &[(ColliderShape, [f32; 2], f32)]) -> DataFiles {
    let mut files = support::files();
    edit_scene(&mut files, "data/rat_rumble/arena.rgs", |graph| {
        for (index, (shape, at, degrees)) in colliders.iter().enumerate() {
            let base = BaseBuilder::new().with_name(format!("Pillar {index}"));
            let node = ColliderBuilder::new(base)
                .with_shape(shape.clone())
                .build(graph)
                .to_base();
            graph.place(node, to_world(Vec2::from(*at), 0.5), degrees.to_radians());
        }
    });
    files
}

fn wall(half_length: f32, at: [f32; 2], degrees: f32) -> (ColliderShape, [f32; 2], f32) {
    (ColliderShape::cuboid(half_length, 0.5, 0.05), at, degrees)
}

/// Four pillars, one of each shape, and a thin-walled pen that is open to the right.
static COURSE: LazyLock<Library> = LazyLock::new(|| {
    let files = arena_with(&[
        (ColliderShape::ball(1.0), [0.0, 4.0], 0.0),
        (ColliderShape::cylinder(1.0, 0.8), [0.0, -4.0], 0.0),
        (ColliderShape::capsule_x(1.5, 0.5), [-4.0, 0.0], 90.0),
        (ColliderShape::cuboid(1.0, 1.0, 1.0), [-5.0, 5.0], 45.0),
        wall(2.0, [3.0, 0.0], 90.0),
        wall(1.5, [4.5, 2.0], 0.0),
        wall(1.5, [4.5, -2.0], 0.0),
    ]);
    support::load(files).unwrap()
});

fn course(sets: &[&str]) -> Arena {
    let quiet = ["Rules.wave_gap=600", "Player.body_radius=0.35"];
    let mut arena = Arena {
        run: Run::new(
            &COURSE,
            &support::setup(GAME, 1, 1, &[&quiet, sets].concat()),
        )
        .unwrap(),
    };
    arena.clear();
    arena
}

#[test]
fn each_shape_stops_a_run_and_the_fastest_dash_at_its_edge() {
    assert_eq!(COURSE.warnings(), [""; 0]);
    for ([x, y], edge) in [
        ([0.0, 1.0], 3.0),
        ([0.0, -1.0], 3.2),
        ([-1.0, 0.0], 3.5),
        ([1.0, 0.0], 2.95),
    ] {
        for command in [walking(x, y), walking(x, y).holding(DASH, true)] {
            let mut arena = course(&["Player.dash_speed=1000"]);
            arena.hold(command, 50);
            assert_near(
                (arena.position() - Vec2::new(x, y) * (edge - 0.35)).norm(),
                0.0,
            );
        }
    }
}

#[test]
fn an_enemy_in_the_pen_finds_its_way_out_and_round_and_nobody_bites_through_the_wall() {
    let mut arena = course(&["Player.bite_reach=1.5"]);
    arena.move_player(Vec2::new(2.55, 0.0), Vec2::x());
    let enemy = arena.place_enemy(Vec2::zeros());
    arena.enemy(enemy).body.position = Vec2::new(3.45, 0.0);
    let hp = arena.enemy(enemy).hp;
    arena.hold(holding(BITE), 10);
    assert_eq!(arena.enemy(enemy).hp, hp);
    let hurts = arena.ticks_of([Command::default(); 600], |event| {
        matches!(event, Event::Hurt { .. })
    });
    assert!(hurts.first().is_some_and(|tick| *tick > 120), "{hurts:?}");
}

#[test]
fn the_bots_clear_waves_among_them_and_the_replay_carries_them() {
    for skill in [Skill::Novice, Skill::Regular, Skill::Expert] {
        let mut run = Run::new(&COURSE, &support::setup(GAME, 1, 1, &[])).unwrap();
        support::play(&mut run, skill, |run| run.ticks() == 5000);
        assert!(run.progress().wave > 4, "{skill}");
    }
    support::assert_replay_travels(&COURSE, &support::setup(GAME, 1, 30, &[]), 1200);
}

#[test]
fn colliders_that_cover_or_wall_in_the_start_are_faults_and_idle_ones_are_warnings() {
    assert_fault(
        arena_with(&[(ColliderShape::ball(1.0), [0.5, 0.0], 0.0)]),
        "arena.rgs: Pillar 0.shape: it covers the start",
    );
    let pen = [
        wall(2.0, [0.0, 1.9], 0.0),
        wall(2.0, [0.0, -2.0], 0.0),
        wall(2.0, [2.0, 0.0], 90.0),
        wall(2.0, [-2.0, 0.0], 90.0),
    ];
    assert_fault(
        arena_with(&pen),
        "arena.rgs: Pillar 0.shape: it and its neighbours wall in the start",
    );
    let library = support::load(arena_with(&[(
        ColliderShape::cone(1.0, 1.0),
        [3.0, 0.0],
        0.0,
    )]))
    .unwrap();
    assert!(library.warnings()[0].contains("Pillar 0: only a ball, cylinder, capsule or cuboid"));
}

proptest! {
    #![proptest_config(support::seeded(8))]

    #[test]
    fn no_rat_or_cheese_is_ever_inside_one(seed: u64, is_expert: bool) {
        let sets = [
            "Player.max_hp=99999",
            "Rules.cheese_chance=1",
            "Player.bite_push=3",
            "Rules.spawn_inner=0.2",
            "Rules.spawn_clearance=1",
        ];
        let skill = if is_expert { Skill::Expert } else { Skill::Novice };
        let mut run = Run::new(&COURSE, &support::setup(GAME, seed, 150, &sets)).unwrap();
        support::play(&mut run, skill, |run| {
            let report = run.state().report;
            let obstacles = &run.scene.graph.only::<RumbleRules>().unwrap().obstacles;
            for actor in report.enemies.iter().chain(&report.pickups).chain([&report.player]) {
                assert!(obstacles.is_clear(actor.pos.into(), 0.3), "{actor:?} at tick {}", run.ticks());
            }
            run.ticks() == 1500
        });
    }
}

/// Eight pillars round the start, with gaps of 1.8 between them, and one far off.
fn ring_arena() -> DataFiles {
    let mut pillars = vec![(ColliderShape::ball(1.0), [-14.0, 40.0], 0.0)];
    for step in 0..8 {
        let (sine, cosine) = (step as f32 * 45.0).to_radians().sin_cos();
        pillars.push((ColliderShape::ball(1.0), [5.0 * cosine, 5.0 * sine], 0.0));
    }
    arena_with(&pillars)
}

#[test]
fn enemies_find_the_gaps_in_a_ring_of_pillars_however_large_the_arena_is() {
    let library = support::load(ring_arena()).unwrap();
    for radius in [60.0, 100.0, 200.0] {
        let set = format!("Rules.arena_radius={radius}");
        let mut run = Run::new(&library, &support::setup(GAME, 1, 1, &[&set])).unwrap();
        run.tick(Command::default());
        let start = Vec2::from(run.state().report.enemies[0].pos);
        assert!(start.norm() > radius / 2.0, "{start} at {radius}");

        support::play(&mut run, Skill::Idle, |run| {
            run.progress().damage_taken > 0 || run.ticks() == 12_000
        });
        assert!(run.progress().damage_taken > 0, "at {radius}");
    }
}

#[test]
fn a_replay_is_not_held_against_todays_pillars_or_todays_faults() {
    let wide_rats = support::setup(GAME, 1, 1, &["Enemy.body_radius=1.5"]);
    let (bytes, state) = support::record(support::library(), &wide_rats, 300);
    let covered_start = arena_with(&[(ColliderShape::ball(1.0), [0.0, 0.0], 0.0)]);
    for files in [ring_arena(), covered_start] {
        let library = support::load_playable(files).unwrap();
        let replay = arcade::Replay::decode(&bytes).unwrap();
        let (mut run, playback) = replay.open(&library).unwrap();
        playback.finish(&mut run).unwrap();
        assert_eq!(run.state().checksum, state.checksum);
    }
}

#[test]
fn a_saved_run_is_not_held_against_todays_pillars_or_todays_faults() {
    let mut saved = support::Rig::ranked(GAME, &support::Memory::default());
    saved.play(90);
    saved.tap(fyrox::keyboard::KeyCode::Escape);

    let covered_start = arena_with(&[(ColliderShape::ball(1.0), [0.0, 0.0], 0.0)]);
    for files in [ring_arena(), covered_start] {
        let mut rig = support::Rig::open(files, saved.storage.copy(), arcade::Launch::default());
        rig.click(arcade::internals::ui::Action::Continue, "", 0);
        assert_eq!(rig.state().tick, 90, "{:?}", rig.texts());
        assert_eq!(rig.state().checksum, saved.state().checksum);
    }
}
