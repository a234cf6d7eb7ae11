//! A second kind of enemy, made as a designer would.

use super::GAME;
use crate::{
    Command, Library, Run,
    games::rat_rumble::rules::{RumbleRules, enemy::Enemy},
    prelude::*,
    tests::support::{self, copy_scene, edit_scene, script, set_all},
};

fn with_brute() -> Library {
    let mut files = support::files();
    let brute = copy_scene(
        &mut files,
        "data/rat_rumble/enemy.rgs",
        "data/rat_rumble/brute.rgs",
        |graph| {
            set_all(
                graph,
                &[
                    "Enemy.times_hp=4",
                    "Enemy.times_speed=0.5",
                    "Enemy.body_radius=0.9",
                    "Enemy.gap=2.2",
                ],
            );
            let root = graph.get_root();
            graph[root].set_name("Brute");
            graph[root]
                .local_transform_mut()
                .set_scale(Vec3::repeat(2.0));
        },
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
    Library::load(files).unwrap()
}

fn enemies(run: &Run) -> Vec<&Enemy> {
    run.scene
        .graph
        .only::<RumbleRules>()
        .unwrap()
        .enemies(&run.scene.graph)
        .collect()
}

#[test]
fn a_big_slow_brute_comes_from_wave_5() {
    let library = with_brute();
    let start = |wave| {
        Run::new(
            &library,
            &support::setup(GAME, 3, wave, &["Player.max_hp=99999"]),
        )
        .unwrap()
    };
    for wave in [4, 301] {
        assert_eq!(
            start(wave).state().report,
            support::run(GAME, 3, wave, &["Player.max_hp=99999"])
                .state()
                .report
        );
    }
    assert_eq!(
        start(1).content(),
        [("enemies", vec!["Enemy".to_owned(), "Brute".into()])]
    );

    let mut run = start(200);
    let wave = run.scene.graph.only::<RumbleRules>().unwrap().state.wave;
    (0..40).for_each(|_| run.tick(Command::default()));
    let (brutes, rats): (Vec<_>, Vec<_>) = enemies(&run)
        .into_iter()
        .partition(|enemy| *enemy.gap > 2.0);
    assert!(brutes.len() > 3 && rats.len() > 3);
    assert!(brutes.iter().all(|brute| brute.state.hp == 4 * wave.hp
        && brute.state.body.velocity.norm() < 0.501 * wave.speed));
    assert!(
        rats.iter().all(|rat| rat.state.hp == wave.hp)
            && rats
                .iter()
                .any(|rat| rat.state.body.velocity.norm() > 0.9 * wave.speed)
    );
    let apart =
        |one: &Enemy, other: &Enemy| (one.state.body.position - other.state.body.position).norm();
    assert!(
        brutes
            .iter()
            .enumerate()
            .all(|(index, one)| brutes[..index].iter().all(|other| apart(one, other) > 1.9))
    );
    support::assert_replay_travels(
        &library,
        &support::setup(GAME, 3, 20, &["Brute.times_damage=3"]),
        1200,
    );
}
