//! A replay holds all of its level's logic, and so outlives any change to it.

use arcade::{
    DataFiles, Replay,
    rules::{logic::*, *},
};
use fyrox::resource::model::Model;

use super::sketch::*;
use crate::support;

const TRAP: &str = "data/rat_rumble/trap.rgs";

fn save_prefab(
    files: &mut DataFiles,
    path: &str,
    build: impl FnOnce(&mut Sketch, Handle<Node>),
) -> ModelResource {
    let mut scene = Scene::new();
    let root = scene.graph.get_root();
    build(&mut Sketch(&mut scene.graph), root);
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor).unwrap();
    support::add_file::<Model>(files, path, visitor.save_ascii_to_string().as_bytes())
}

/// An arena with a door that slides, a trap that is spawned, and a wall that is spawned with no script.
fn busy_arena() -> DataFiles {
    let mut files = support::files();
    let trap = save_prefab(&mut files, TRAP, |sketch, root| {
        let teeth = sketch.zone("Teeth", [0.5, 0.0]);
        let anyone = When::EntersZone {
            who: Anyone::PlayerOrEnemy,
            zone: teeth,
        };
        sketch.on(
            root,
            anyone,
            vec![
                hurt(Whom::WhoeverSetItOff, 5),
                Deed::SwitchOff { node: NONE },
            ],
        );
    });
    let rock = save_prefab(&mut files, "data/rat_rumble/rock.rgs", |sketch, _| {
        sketch.wall("Rock", [0.0, 0.0], [0.5, 0.5]);
    });
    support::edit_scene(&mut files, ARENA, |graph| {
        let mut level = Sketch(graph);
        let floor = level.collider("Floor zone", [0.0, 0.0], [5.0, 5.0], true);
        let door = level.wall("Door", [3.0, 0.0], [0.3, 2.0]);
        let far = level.node("Far", [-3.0, 1.0]);
        level.on(
            door,
            every(4.0),
            vec![Deed::Move {
                node: NONE,
                to: far,
                seconds: 2.0,
            }],
        );
        level.when(
            every(1.0),
            vec![spawn(&trap, floor, 1), spawn(&rock, floor, 1)],
        );
        level.count("kills", When::AnyEnemyDies { kind: None });
    });
    files
}

#[test]
fn a_replay_verifies_on_its_own_level_on_a_changed_one_and_with_none() {
    let files = busy_arena();
    let own = support::load(files.clone()).unwrap();
    let (bytes, state) = support::record(&own, &support::setup(RUMBLE, 3, 5, &[]), 900);
    assert!(state.counters["kills"] > 0);

    let mut changed = files;
    support::edit_scene(&mut changed, TRAP, |graph| {
        let teeth = graph.find_by_name_from_root("Teeth").unwrap().0;
        let mut sketch = Sketch(graph);
        sketch.put(teeth, [3.0, 3.0]);
        sketch.on(teeth, When::Starts, vec![win()]);
    });
    support::edit_scene(&mut changed, ARENA, |graph| {
        let named = |name| graph.find_by_name_from_root(name).unwrap().0;
        let door = named("Door");
        let far = named("Far");
        graph.link_nodes(far, door);
        // This link was unset, and meant the door.
        graph.change(door, |trigger: &mut Trigger| {
            trigger.actions[0].what = Deed::Move {
                node: far,
                to: far,
                seconds: 2.0,
            };
        });
        Sketch(graph).put(door, [6.0, 0.0]);
    });
    let changed = support::load(changed).unwrap();

    for library in [&own, &changed, support::library()] {
        let (mut run, playback) = Replay::decode(&bytes).unwrap().open(library).unwrap();
        playback.finish(&mut run).unwrap();
        assert_eq!(run.state().checksum, state.checksum);
    }
}

#[test]
fn each_placed_copy_of_a_prefab_keeps_its_own_look_in_a_replay() {
    let mut files = support::files();
    save_prefab(&mut files, TRAP, |sketch, root| {
        sketch.on(root, after(1.0), vec![Deed::SwitchOff { node: NONE }]);
    });
    let with_trap = support::load(files.clone()).unwrap();
    let trap: ModelResource = with_trap.get(TRAP).unwrap();
    support::edit_scene(&mut files, ARENA, |graph| {
        let mut scene = Scene::new();
        std::mem::swap(&mut scene.graph, graph);
        for (name, x) in [("Left trap", -3.0), ("Right trap", 3.0)] {
            let copy = place(&trap, &mut scene, [x, 0.0]);
            scene.graph[copy].set_name(name);
        }
        std::mem::swap(&mut scene.graph, graph);
    });
    let library = support::load(files).unwrap();
    let (bytes, _) = support::record(&library, &support::setup(RUMBLE, 3, 1, &[]), 30);

    let (run, _) = Replay::decode(&bytes).unwrap().open(&library).unwrap();
    let nodes = run.scene.graph.linear_iter();
    let traps = nodes.filter(|node| node.has_script::<Trigger>());
    let names: Vec<_> = traps.map(|node| node.name()).collect();
    assert_eq!(names, ["Left trap", "Right trap"]);
}

#[test]
fn a_replay_from_before_a_level_had_logic_plays_without_it() {
    let files = saved_arena(|level| {
        level.when(When::Starts, vec![win()]);
    });
    let library = support::load(files).unwrap();
    let replay = Replay::decode(&support::sample("rat-rumble-v1.replay")).unwrap();
    let (mut run, playback) = replay.open(&library).unwrap();
    playback.finish(&mut run).unwrap();
    assert!(run.logic().is_none());
}
