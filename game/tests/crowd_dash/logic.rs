//! Triggers, zones and pickups on the street.

use arcade::{
    Run, Skill,
    rules::{logic::*, *},
};
use fyrox::{
    resource::model::Model,
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        pivot::PivotBuilder,
    },
};
use game::crowd_dash::rules::{DashRules, bump::Bump, heart::Heart};

use super::{
    GAME,
    spec::pinned,
    street::{EMPTY, NO_COLLISIONS, assert_near, hold, number, put_person, runner_x, sprint},
};
use crate::support::{self, edit_scene, set_all};

const WHOM: Whom = Whom::WhoeverSetItOff;
const STEADY: [&str; 2] = ["Rules.start_speed=20", "Rules.speed_gain=0"];

fn run_with(sets: &[&str], change: impl FnOnce(&mut Graph)) -> Run {
    let setup = support::setup(GAME, 1, 1, &pinned(&[&STEADY, sets].concat()));
    Run::with_changes(support::library(), &setup, |scene| change(&mut scene.graph)).unwrap()
}

fn put(graph: &mut Graph, x: f32, ahead: f32, script: impl ScriptTrait) {
    let base = BaseBuilder::new().with_name("Thing").with_script(script);
    let node = PivotBuilder::new(base).build(graph).to_base();
    graph.place(node, to_world(Vec2::new(x, ahead), 0.0), 0.0);
}

fn trigger(when: When, deed: Deed) -> Trigger {
    Trigger {
        when: when.into(),
        actions: vec![deed.into()].into(),
        ..Trigger::default()
    }
}

fn pickup(deed: Deed) -> Pickup {
    Pickup {
        actions: vec![deed.into()].into(),
        ..Pickup::default()
    }
}

fn put_zone(graph: &mut Graph, x: f32, ahead: f32, half_length: f32, deed: Deed) {
    let when = When::EntersZone {
        who: Anyone::Player,
        zone: Handle::NONE,
    };
    let zone = ColliderBuilder::new(BaseBuilder::new().with_script(trigger(when, deed)))
        .with_shape(ColliderShape::cuboid(1.5, 0.5, half_length))
        .with_sensor(true)
        .build(graph);
    graph.place(zone.to_base(), to_world(Vec2::new(x, ahead), 0.0), 0.0);
}

fn change_speed(times: f32, seconds: f32) -> Deed {
    Deed::ChangeSpeed {
        whom: WHOM,
        times,
        seconds,
        label: String::new(),
        color: Color::WHITE,
    }
}

fn named(deed: &str) -> Deed {
    deed.parse().unwrap()
}

/// An empty street, on which this is done as the run starts.
fn starting_with(deed: Deed) -> Run {
    run_with(&EMPTY, |graph| {
        put(graph, 0.0, 100.0, trigger(When::Starts, deed));
    })
}

fn distance_after(run: &mut Run, seconds: f32) -> f32 {
    hold(run, 0.0, ticks(seconds));
    number(run, "distance")
}

#[test]
fn a_win_at_a_distance_ends_the_run_there_with_the_runner_unhurt() {
    let finish = trigger(When::AtDistance { units: 50.0 }, named("Win"));
    let mut run = run_with(&EMPTY, |graph| put(graph, 0.0, 0.0, finish));
    assert_near(distance_after(&mut run, 4.0), 50.0, 0.5);
    assert_eq!(run.outcome(), Some(Outcome::Won));
    assert_eq!(run.progress().damage_taken, 0);
}

#[test]
fn a_boost_a_stun_and_a_push_gain_or_lose_their_share_of_the_street() {
    let push = |distance| Deed::Push {
        whom: WHOM,
        distance,
        from: Handle::NONE,
        seconds: 0.0,
    };
    for (deed, gain) in [
        (change_speed(1.5, 2.0), 20.0),
        (named("Stun"), -20.0),
        (push(5.0), -5.0),
        (push(-5.0), 5.0),
    ] {
        let distance = distance_after(&mut starting_with(deed), 3.0);
        assert_near(distance, 60.0 + gain, 0.1);
    }
}

#[test]
fn a_boost_speeds_up_the_swerve_as_much_as_the_run() {
    let slant_at = |times| {
        let mut run = starting_with(change_speed(times, 10.0));
        hold(&mut run, 1.0, 10);
        runner_x(&run) / number(&run, "distance")
    };
    assert_near(slant_at(2.0), slant_at(1.0), 0.001);
}

#[test]
fn a_seed_has_the_same_crowd_with_a_boost_as_without() {
    let twentieth = |times| {
        let boost = trigger(When::Starts, change_speed(times, 60.0));
        let mut run = run_with(&[NO_COLLISIONS], |graph| put(graph, 0.0, 0.0, boost));
        loop {
            hold(&mut run, 0.0, 1);
            let sprint = sprint(&run.scene.graph);
            if let Some(person) = sprint.people.out.iter().find(|person| person.id == 20) {
                return person.position + Vec2::y() * sprint.distance as f32;
            }
        }
    };
    assert_near((twentieth(1.7) - twentieth(1.0)).norm(), 0.0, 0.01);
}

#[test]
fn no_pickup_or_zone_is_stepped_over_at_speed() {
    let sets = [
        &EMPTY[..],
        &["Rules.start_speed=500", "Rules.distance_score=0"],
    ]
    .concat();
    let mut run = run_with(&sets, |graph| {
        put(graph, 0.0, 104.0, pickup(Deed::AddScore { points: 1 }));
        put_zone(graph, 0.0, 204.0, 0.2, Deed::AddScore { points: 10 });
        put(graph, 3.0, 304.0, pickup(Deed::AddScore { points: 100 }));
    });
    hold(&mut run, 0.0, 60);
    assert_eq!(run.progress().score, 11);
}

#[test]
fn a_hurt_is_a_crash_that_names_its_node() {
    let mut run = starting_with(named("Hurt"));
    hold(&mut run, 0.0, 60);
    assert_eq!(run.outcome(), Some(Outcome::Lost));
    assert_eq!(run.last_attacker().unwrap(), "Thing");
}

#[test]
fn a_shield_knocks_people_down() {
    let mut run = starting_with(named("Shield"));
    put_person(&mut run.scene.graph, 0.0, 5.0);
    assert_near(distance_after(&mut run, 1.0), 20.0, 0.1);
}

#[test]
fn an_action_spawns_people_and_hearts_that_play() {
    let with_spawned = |file: &str| {
        let spawn = Deed::Spawn {
            prefab: support::library().get::<Model>(file).ok(),
            at: Handle::NONE,
            count: 1,
            most_at_once: 1,
        };
        let mut run = starting_with(spawn);
        hold(&mut run, 0.0, ticks(6.0));
        run
    };
    let blocked = with_spawned("data/crowd_dash/person.rgs");
    assert_near(number(&blocked, "distance"), 100.0, 0.5);
    let rewarded = with_spawned("data/crowd_dash/heart.rgs");
    assert_eq!(number(&rewarded, "hearts"), 1.0);
}

#[test]
fn a_stumble_starts_the_obstacles_bump_actions() {
    let mut files = support::files();
    edit_scene(&mut files, "data/crowd_dash/person.rgs", |graph| {
        set_all(graph, &["Person.effect=Stumble"]);
        let root = graph.get_root();
        let actions = vec![change_speed(0.5, 1.0).into()].into();
        graph[root].add_script(Bump { actions });
    });
    let library = support::load_playable(files).unwrap();
    let setup = support::setup(GAME, 1, 1, &[STEADY, EMPTY].concat());
    let mut run = Run::new(&library, &setup).unwrap();

    put_person(&mut run.scene.graph, 0.0, 5.0);
    assert_near(distance_after(&mut run, 2.0), 30.0, 0.1);
}

#[test]
fn check_names_what_the_game_lacks() {
    let mut files = support::files();
    edit_scene(&mut files, "data/crowd_dash/street.rgs", |graph| {
        put(graph, 0.0, 0.0, trigger(When::Starts, named("Heal")));
        let cleared = When::WaveCleared { wave: 0 };
        put(graph, 0.0, 0.0, trigger(cleared, named("Win")));
    });
    let warnings = support::load(files).unwrap().warnings().join("\n");
    assert!(warnings.contains("has no HP"), "{warnings}");
    assert!(warnings.contains("has no waves to clear"), "{warnings}");
}

#[test]
fn check_says_that_a_placed_heart_cannot_be_taken() {
    let mut files = support::files();
    edit_scene(&mut files, "data/crowd_dash/street.rgs", |graph| {
        let mut heart = Heart::default();
        *heart.charm = graph.get_root();
        put(graph, 0.0, 10.0, heart);
    });
    let warnings = support::load(files).unwrap().warnings().join("\n");
    assert!(warnings.contains("Heart cannot be taken"), "{warnings}");
}

#[test]
fn a_bot_swerves_for_a_boost_and_round_a_hazard() {
    let mut run = run_with(&EMPTY, |graph| {
        put(graph, 3.0, 40.0, pickup(change_speed(1.5, 60.0)));
        put_zone(graph, 3.0, 90.0, 5.0, named("Hurt"));
        let finish = trigger(When::AtDistance { units: 120.0 }, named("Win"));
        put(graph, 0.0, 0.0, finish);
    });
    support::play(&mut run, Skill::Expert, |_| false);
    assert_eq!(run.outcome(), Some(Outcome::Won));
    assert_eq!(run.scene.graph.only::<DashRules>().unwrap().speed(), 30.0);
}
