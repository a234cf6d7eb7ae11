//! Builds a level in a copy of the shipped arena, as a designer would. It starts with no waves.

use arcade::{
    Command, Replay, Run,
    internals::assets::prefab_of,
    rules::{
        logic::{Action, Deed, Trigger, When},
        *,
    },
};
use fyrox::{
    resource::model::{Model, ModelResourceExtension},
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        pivot::PivotBuilder,
    },
};
use game::rat_rumble::rules::{RumbleRules, enemy::Enemy, waves::Waves};

use super::{GAME, arena::Arena, spec};
use crate::support;

const ENEMY: &str = "data/rat_rumble/enemy.rgs";

pub struct Workshop<'a> {
    pub scene: &'a mut Scene,
}

/// Starts a level, and gives what `build` gave, such as the nodes that the test will watch.
pub fn try_level<T>(sets: &[&str], build: impl FnOnce(&mut Workshop) -> T) -> Result<(Arena, T)> {
    let usual = ["Waves.count=0", "Rules.cheese_chance=0"];
    let mut sets = spec::pinned(&[&usual, sets].concat());
    // A level with no waves need have no enemy to set.
    sets.retain(|set| !set.starts_with("Enemy."));
    let setup = support::setup(GAME, 1, 1, &sets);

    let mut built = None;
    let run = Run::with_changes(support::library(), &setup, |scene| {
        built = Some(build(&mut Workshop { scene }));
    })?;
    Ok((Arena { run }, built.unwrap()))
}

#[track_caller]
pub fn level<T>(sets: &[&str], build: impl FnOnce(&mut Workshop) -> T) -> (Arena, T) {
    try_level(sets, build).unwrap()
}

pub fn at(x: f32, y: f32) -> Vec2 {
    Vec2::new(x, y)
}

pub fn after(seconds: f32) -> When {
    When::After { seconds }
}

pub fn actions(deeds: impl IntoIterator<Item = Deed>) -> Vec<Action> {
    deeds.into_iter().map(Action::from).collect()
}

/// A copy of the usual enemy's prefab.
pub fn enemy_prefab(name: &str, change: impl FnOnce(&mut Enemy)) -> ModelResource {
    let mut scene = support::library().scene(ENEMY).unwrap();
    let root = scene.graph.get_root();
    scene.graph[root].set_name(name);
    scene.graph.change(root, change);
    prefab_of(scene)
}

impl Workshop<'_> {
    pub fn rules(&mut self) -> &mut RumbleRules {
        support::script(&mut self.scene.graph)
    }

    pub fn waves(&mut self) -> &mut Waves {
        support::script(&mut self.scene.graph)
    }

    pub fn put(&mut self, node: Handle<Node>, place: Vec2) -> Handle<Node> {
        self.scene.graph.place(node, to_world(place, 0.0), 0.0);
        node
    }

    pub fn put_player(&mut self, place: Vec2) {
        let player = self.rules().player.node();
        self.put(player, place);
    }

    pub fn marker(&mut self, place: Vec2) -> Handle<Node> {
        let node = PivotBuilder::new(BaseBuilder::new()).build(&mut self.scene.graph);
        self.put(node.to_base(), place)
    }

    /// An obstacle with this whole width and depth.
    pub fn block(&mut self, place: Vec2, size: Vec2) -> Handle<Node> {
        let shape = ColliderShape::cuboid(size.x / 2.0, 1.0, size.y / 2.0);
        let block = ColliderBuilder::new(BaseBuilder::new().with_name("Block")).with_shape(shape);
        let node = block.build(&mut self.scene.graph);
        self.put(node.to_base(), place)
    }

    pub fn instance(&mut self, path: &str, place: Vec2) -> Handle<Node> {
        let prefab = support::library().get::<Model>(path).unwrap();
        let node = prefab.instantiate(self.scene);
        self.put(node, place)
    }

    pub fn enemy(&mut self, place: Vec2, change: impl FnOnce(&mut Enemy)) -> Handle<Node> {
        let node = self.instance(ENEMY, place);
        self.scene.graph.change(node, change);
        node
    }

    pub fn trigger(&mut self, when: When, deeds: impl IntoIterator<Item = Deed>) {
        let node = self.marker(Vec2::zeros());
        self.scene.graph[node].add_script(Trigger {
            when: when.into(),
            actions: actions(deeds).into(),
            ..Trigger::default()
        });
    }
}

/// Plays the commands, and fails unless their replay verifies on the shipped data, which lacks the level.
#[track_caller]
pub fn assert_replay_outlives(run: &mut Run, commands: impl IntoIterator<Item = Command>) {
    let mut replay = Replay::of(run);
    for command in commands {
        run.tick(command);
        replay.record(command, run);
    }
    let replay = Replay::decode(&replay.encode(run, false).unwrap()).unwrap();
    let (mut again, playback) = replay.open(support::library()).unwrap();
    playback.finish(&mut again).unwrap();
    assert_eq!(again.state().report, run.state().report);
}
