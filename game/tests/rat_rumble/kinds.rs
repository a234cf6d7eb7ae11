//! A second kind of enemy, made as a designer would: a big, slow brute for waves 5 to 300.

use std::sync::LazyLock;

use arcade::{Command, Library, Run, rules::*};
use game::rat_rumble::rules::{
    RumbleRules,
    enemy::{Enemy, EnemyState},
    waves::Wave,
};

use super::GAME;
use crate::support::{self, copy_scene, edit_scene, script, set_all};

const IMMORTAL: [&str; 1] = ["Player.max_hp=99999"];

static WITH_BRUTE: LazyLock<Library> = LazyLock::new(|| {
    let mut files = support::files();
    let brute = copy_scene(
        &mut files,
        "data/rat_rumble/enemy.rgs",
        "data/rat_rumble/brute.rgs",
        make_brute,
    );
    edit_scene(&mut files, "data/rat_rumble/arena.rgs", |graph| {
        let mut kind = Weighted {
            from_wave: 5,
            to_wave: 300,
            ..Weighted::default()
        };
        kind.prefab.0 = Some(brute);
        script::<RumbleRules>(graph).spawn.kinds.push(kind);
    });
    support::load(files).unwrap()
});

fn make_brute(graph: &mut Graph) {
    let sets = [
        "Enemy.times_hp=4",
        "Enemy.times_speed=0.5",
        "Enemy.body_radius=0.9",
        "Enemy.gap=2.2",
    ];
    set_all(graph, &sets);
    let root = graph.get_root();
    let root = &mut graph[root];
    root.set_name("Brute");
    root.local_transform_mut().set_scale(Vec3::repeat(2.0));
}

fn start(wave: u32) -> Run {
    Run::new(&WITH_BRUTE, &support::setup(GAME, 3, wave, &IMMORTAL)).unwrap()
}

/// Wave 200, once its enemies have had time to get up to speed.
struct MixedWave {
    wave: Wave,
    brutes: Vec<EnemyState>,
    rats: Vec<EnemyState>,
}

fn mixed_wave() -> MixedWave {
    let mut run = start(200);
    for _ in 0..40 {
        run.tick(Command::default());
    }

    let graph = &run.scene.graph;
    let rules = graph.only::<RumbleRules>().unwrap();
    let named = |name: &str| -> Vec<EnemyState> {
        let nodes = rules.state.enemies.iter().map(|node| &graph[*node]);
        nodes
            .filter(|node| node.name() == name)
            .map(|node| node.try_get_script::<Enemy>().unwrap().state)
            .collect()
    };
    let mixed = MixedWave {
        wave: rules.state.wave,
        brutes: named("Brute"),
        rats: named("Enemy"),
    };
    assert!(mixed.brutes.len() > 3);
    assert!(mixed.rats.len() > 3);
    mixed
}

#[test]
fn waves_outside_its_stretch_are_as_they_were() {
    for wave in [4, 301] {
        let without_brute = support::run(GAME, 3, wave, &IMMORTAL);
        assert_eq!(start(wave).state().report, without_brute.state().report);
    }
}

#[test]
fn it_is_listed_among_the_games_enemies() {
    let names = vec!["Enemy".to_owned(), "Brute".to_owned()];
    assert_eq!(start(1).content(), [("enemies", names)]);
}

#[test]
fn it_has_its_own_hp_and_speed_and_the_rats_keep_theirs() {
    let MixedWave { wave, brutes, rats } = mixed_wave();
    for brute in &brutes {
        assert_eq!(brute.hp, 4 * wave.hp);
        assert!(brute.body.velocity.norm() < 0.501 * wave.speed);
    }
    for rat in &rats {
        assert_eq!(rat.hp, wave.hp);
    }
    let is_at_full_speed = |rat: &EnemyState| rat.body.velocity.norm() > 0.9 * wave.speed;
    assert!(rats.iter().any(is_at_full_speed));
}

#[test]
fn brutes_keep_their_own_gap() {
    let brutes = mixed_wave().brutes;
    for (index, one) in brutes.iter().enumerate() {
        for other in &brutes[..index] {
            assert!((one.body.position - other.body.position).norm() > 1.9);
        }
    }
}

#[test]
fn a_replay_with_brutes_plays_on_data_that_has_none() {
    let setup = support::setup(GAME, 3, 20, &["Brute.times_damage=3"]);
    support::assert_replay_travels(&WITH_BRUTE, &setup, 1200);
}
