//! The example level, a time trial.

use arcade::{Launch, Replay, Run, Setup, Skill, rules::*};

use super::{
    GAME,
    street::{assert_near, node, sprint},
};
use crate::support::{self, Memory, Rig};

const LEVEL: &str = "time-trial";

fn setup(seed: u64) -> Setup {
    Setup {
        level: Some(LEVEL.into()),
        seed,
        ..Setup::new(GAME)
    }
}

fn played_by(skill: Skill, seed: u64) -> Run {
    let mut run = Run::new(support::library(), &setup(seed)).unwrap();
    support::play(&mut run, skill, |_| false);
    run
}

#[test]
fn the_expert_finishes_in_time_and_the_idle_bot_does_not() {
    for seed in 1..=2 {
        let expert = played_by(Skill::Expert, seed);
        assert_eq!(expert.outcome(), Some(Outcome::Won));
        let idle = played_by(Skill::Idle, seed);
        assert_eq!(idle.outcome(), Some(Outcome::Lost));
    }
}

#[test]
fn its_replay_verifies_on_data_that_lacks_it_and_its_prefabs() {
    let mut files = support::files();
    let is_own = |path: &&str| path.starts_with("data/crowd_dash/examples/");
    let own_paths: Vec<_> = files.paths().filter(is_own).map(String::from).collect();
    for path in own_paths {
        files.remove(&path);
    }
    let stock = support::load_playable(files).unwrap();

    let (bytes, played) = support::record(support::library(), &setup(1), ticks(70.0).into());
    let (mut run, playback) = Replay::decode(&bytes).unwrap().open(&stock).unwrap();
    playback.finish(&mut run).unwrap();
    assert_eq!(run.state().checksum, played.checksum);
}

#[test]
fn its_pickups_and_landmarks_come_towards_the_runner_and_its_sky_does_not() {
    let launch = Launch {
        game: Some(GAME.into()),
        level: Some(LEVEL.into()),
        seed: Some(1),
        wave: Some(1),
        ..Launch::default()
    };
    let mut rig = Rig::open(support::files(), Memory::default(), launch);
    let ahead = |rig: &Rig, name| {
        let graph = rig.graph();
        -graph.world_transform(node(graph, name)).m34
    };
    let names = ["Boost", "Course", "Sky"];
    let [boost, course, sky] = names.map(|name| ahead(&rig, name));

    rig.frames(60);
    let distance = sprint(rig.graph()).distance as f32;
    assert!(distance > 10.0);
    assert_near(ahead(&rig, "Boost"), boost - distance, 0.5);
    assert_near(ahead(&rig, "Course"), course - distance, 0.5);
    assert_eq!(ahead(&rig, "Sky"), sky);
}
