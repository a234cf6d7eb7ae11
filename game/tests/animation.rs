//! Clips, state machines and the Animator.

use arcade::{DataFiles, view::*};
use fyrox::{
    generic_animation::{machine::Parameter, track::TrackBinding},
    keyboard::KeyCode,
    resource::model::ModelResourceExtension,
    scene::{
        animation::{
            absm::{AnimationBlendingStateMachine, AnimationBlendingStateMachineBuilder},
            prelude::*,
        },
        base::BaseBuilder,
    },
};
use game::rat_rumble::rules::enemy::Enemy;

use super::support::{self, Rig, add_file, assets, edit_scene};

const GAME: &str = "rat-rumble";
const ENEMY: &str = "data/rat_rumble/enemy.rgs";
const LONG_BITE: [&str; 2] = ["Player.bite_reach=30", "Player.bite_cone=360"];

/// As a designer would: drop the model in, give it an Animator, link it, and delete the rat.
fn with_rigged_enemy(move_clip: &str) -> DataFiles {
    let mut files = support::files();
    let (square, bytes) = assets::square();
    files.insert("data/square.bin", &bytes);
    let model: ModelResource = add_file(
        &mut files,
        "data/beast.gltf",
        assets::rigged(square).to_string().as_bytes(),
    );
    edit_scene(&mut files, ENEMY, |graph| {
        let mut scene = Scene::default();
        scene.graph = std::mem::take(graph);
        let beast = model.instantiate(&mut scene);
        let mut animator = Animator::default();
        *graph = scene.graph;
        *animator.move_clip = move_clip.into();
        graph[beast].add_script(animator);
        let rat = std::mem::replace(
            &mut *graph.script_mut::<Enemy>(graph.get_root()).unwrap().model,
            beast,
        );
        graph.remove_node(rat);
    });
    files
}

#[test]
fn a_rigged_model_is_the_enemy_walks_flashes_takes_the_waves_colour_and_changes_no_run() {
    let mut rig = Rig::playing_with(with_rigged_enemy(" lean"), GAME, 1, &LONG_BITE);
    let mut usual = Rig::playing(GAME, 1, &LONG_BITE);
    let beast = |rig: &Rig| {
        rig.batch()
            .pieces
            .into_iter()
            .find(|piece| !piece.bones.is_empty())
            .unwrap()
    };
    let lean = |rig: &Rig| (beast(rig).bones[1] - beast(rig).bones[0]).column(3).norm();
    [&mut rig, &mut usual]
        .into_iter()
        .for_each(|rig| rig.frames(30));
    assert!((lean(&rig) - 1.0).abs() < 0.1, "{}", lean(&rig));
    assert!(beast(&rig).finish.color.x > beast(&rig).finish.color.z);
    assert!(beast(&rig).finish.emission.x == 0.0);
    [&mut rig, &mut usual]
        .into_iter()
        .for_each(|rig| rig.tap(KeyCode::Space));
    assert_eq!(beast(&rig).finish.emission, Vec3::repeat(1.0));
    [&mut rig, &mut usual]
        .into_iter()
        .for_each(|rig| rig.frames(120));
    assert_eq!(rig.state().checksum, usual.state().checksum);
    assert_eq!(beast(&rig).finish.emission.x, 0.0);

    rig.tap(KeyCode::Escape);
    let paused = beast(&rig).bones;
    rig.frames(20);
    rig.tap(KeyCode::KeyZ);
    assert_eq!(beast(&rig).bones, paused);
}

#[test]
fn a_clip_that_the_model_lacks_is_named_with_those_that_it_has() {
    let message = support::load(with_rigged_enemy("Walk"))
        .err()
        .unwrap()
        .to_string();
    assert!(message.contains("beast.gltf.move_clip"), "{message}");
    assert!(message.contains("`Walk`; choose from: Lean"), "{message}");
}

#[test]
fn a_state_machine_is_told_what_its_actor_does() {
    let mut files = support::files();
    edit_scene(&mut files, "data/rat_rumble/rat.rgs", |graph| {
        let clips = graph.find_by_name_from_root("Clips").unwrap().0;
        let machine = AnimationBlendingStateMachineBuilder::new(BaseBuilder::new())
            .with_animation_player(clips.to_variant())
            .build(graph);
        graph.link_nodes(machine, clips);
    });
    let mut rig = Rig::playing_with(files, GAME, 1, &[]);
    let holds = |rig: &Rig, name| {
        let player = rig.graph().find_by_name_from_root("Player").unwrap().0;
        let machine = rig
            .graph()
            .find_map(player, &mut |node| {
                node.cast::<AnimationBlendingStateMachine>()
            })
            .unwrap()
            .1;
        machine.machine().parameters().get(name) == Some(&Parameter::Rule(true))
    };
    rig.frames(2);
    assert!(holds(&rig, "idle"));
    assert!(!holds(&rig, "move"));
    rig.down(KeyCode::KeyD);
    rig.frames(5);
    rig.tap(KeyCode::Space);
    assert!(!holds(&rig, "idle"));
    assert!(holds(&rig, "move"));
    assert!(holds(&rig, "attack"));
}

#[test]
fn a_clip_may_not_change_the_rules() {
    let mut files = support::files();
    edit_scene(&mut files, ENEMY, |graph| {
        let binding = ValueBinding::Property {
            name: "base.scripts[0].script.gap".into(),
            value_type: ValueType::F32,
        };
        let mut clips = AnimationContainer::new();
        let mut clip = Animation::default();
        clip.set_name("Cheat");
        clip.add_track_with_binding(
            TrackBinding::new(graph.get_root()),
            Track::new(TrackDataContainer::new(TrackValueKind::Real), binding),
        );
        clips.add(clip);
        AnimationPlayerBuilder::new(BaseBuilder::new().with_name("Player"))
            .with_animations(clips)
            .build(graph);
    });
    let message = support::load(files).err().unwrap().to_string();
    assert!(
        message.contains("enemy.rgs: Player.Cheat: it animates a field of the rules"),
        "{message}"
    );
}

#[test]
fn a_beaten_enemy_is_thrown_back_and_then_gone() {
    let mut rig = Rig::playing(
        GAME,
        1,
        &[
            &LONG_BITE[..],
            &["Player.bite_damage=99", "Show.knockout_seconds=0.5"],
        ]
        .concat(),
    );
    let drawn = |rig: &Rig| {
        let enemies = rig
            .graph()
            .linear_iter()
            .filter(|node| node.try_get_script::<Enemy>().is_some() && node.is_enabled());
        enemies
            .map(|node| node.local_transform().position().norm())
            .collect::<Vec<_>>()
    };
    rig.frames(90);
    rig.tap(KeyCode::Space);
    let struck = drawn(&rig);
    rig.frames(20);
    assert!(rig.state().report.enemies.is_empty());
    assert_eq!(struck.len(), 5);
    assert!(
        drawn(&rig)
            .iter()
            .zip(struck)
            .all(|(now, before)| *now > before + 0.5)
    );
    rig.frames(15);
    assert_eq!(drawn(&rig), [0.0; 0]);
}

/// A designer's own copy of an earlier arena takes up the prefabs of today.
#[test]
fn an_arena_from_before_the_clips_gets_them() {
    let old = DataFiles::from_zip(&support::sample("data-v1.zip")).unwrap();
    let mut files = support::files();
    files.insert(
        "data/rat_rumble/arena.rgs",
        old.get("data/rat_rumble/arena.rgs").unwrap(),
    );
    let mut rig = Rig::playing_with(files, GAME, 1, &[]);
    rig.tap(KeyCode::Space);
    let player = rig.graph().find_by_name_from_root("Player").unwrap().0;
    assert!(
        rig.graph()
            .find_by_name(player, "Frame")
            .unwrap()
            .1
            .local_transform()
            .position()
            .z
            > 0.05
    );
}
