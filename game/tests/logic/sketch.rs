//! Adds logic to a shipped scene in a few words, as a designer would with the mouse.

use arcade::{
    DataFiles, Run,
    internals::assets::prefab_with_id,
    rules::{logic::*, *},
};
use fyrox::{
    resource::model::ModelResourceExtension,
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        pivot::PivotBuilder,
    },
};

use crate::support;

pub const NONE: Handle<Node> = Handle::NONE;
pub const RUMBLE: &str = "rat-rumble";
pub const ARENA: &str = "data/rat_rumble/arena.rgs";

/// Rat Rumble's first wave, with one enemy that stands still, so that only the logic acts.
pub const CALM: &[&str] = &[
    "Enemy.times_speed=0",
    "Enemy.times_damage=0",
    "Rules.cheese_chance=0",
];

pub struct Sketch<'a>(pub &'a mut Graph);

impl Sketch<'_> {
    pub fn node(&mut self, name: &str, at: [f32; 2]) -> Handle<Node> {
        let node = PivotBuilder::new(BaseBuilder::new().with_name(name));
        let node = node.build(self.0).to_base();
        self.put(node, at)
    }

    /// A square zone, two units wide.
    pub fn zone(&mut self, name: &str, at: [f32; 2]) -> Handle<Node> {
        self.collider(name, at, [1.0, 1.0], true)
    }

    pub fn wall(&mut self, name: &str, at: [f32; 2], half: [f32; 2]) -> Handle<Node> {
        self.collider(name, at, half, false)
    }

    pub fn collider(
        &mut self,
        name: &str,
        at: [f32; 2],
        half: [f32; 2],
        is_zone: bool,
    ) -> Handle<Node> {
        let node = ColliderBuilder::new(BaseBuilder::new().with_name(name))
            .with_shape(ColliderShape::cuboid(half[0], 0.5, half[1]))
            .with_sensor(is_zone)
            .build(self.0);
        self.put(node.to_base(), at)
    }

    pub fn put(&mut self, node: Handle<Node>, at: [f32; 2]) -> Handle<Node> {
        self.0[node]
            .local_transform_mut()
            .set_position(to_world(at.into(), 0.0));
        node
    }

    pub fn counter(&mut self, name: &str, start: i32) -> Handle<Node> {
        let node = self.node(name, [0.0, 0.0]);
        self.0[node].add_script(Counter {
            start: start.into(),
            ..Counter::default()
        });
        node
    }

    pub fn pickup(&mut self, name: &str, at: [f32; 2], deeds: Vec<Deed>) -> Handle<Node> {
        let node = self.node(name, at);
        self.0[node].add_script(Pickup {
            actions: actions(deeds).into(),
            ..Pickup::default()
        });
        node
    }

    /// Adds a trigger to a node, and gives it for further changes.
    pub fn on(&mut self, node: Handle<Node>, when: When, deeds: Vec<Deed>) -> &mut Trigger {
        self.0[node].add_script(Trigger {
            when: when.into(),
            actions: actions(deeds).into(),
            ..Trigger::default()
        });
        self.0[node].try_get_scripts_mut().last().unwrap()
    }

    /// Adds a trigger on a node of its own.
    pub fn when(&mut self, when: When, deeds: Vec<Deed>) -> &mut Trigger {
        let node = self.node("Rule", [0.0, 0.0]);
        self.on(node, when, deeds)
    }

    /// Adds a counter that counts how often something happens.
    pub fn count(&mut self, name: &str, when: When) -> &mut Trigger {
        let counter = self.counter(name, 0);
        self.on(counter, when, vec![add(counter, 1)])
    }
}

fn actions(deeds: Vec<Deed>) -> Vec<Action> {
    deeds.into_iter().map(Action::from).collect()
}

pub fn add(counter: Handle<Node>, amount: i32) -> Deed {
    Deed::AddToCounter { counter, amount }
}

pub fn after(seconds: f32) -> When {
    When::After { seconds }
}

pub fn every(seconds: f32) -> When {
    When::Every {
        seconds,
        first_after: 0.0,
    }
}

pub fn enters(zone: Handle<Node>) -> When {
    When::EntersZone {
        who: Anyone::Player,
        zone,
    }
}

pub fn hurt(whom: Whom, hp: u32) -> Deed {
    Deed::Hurt { whom, hp }
}

pub fn teleport(to: Handle<Node>) -> Deed {
    Deed::Teleport {
        whom: Whom::AllPlayers,
        to,
    }
}

pub fn spawn(prefab: &ModelResource, at: Handle<Node>, count: u32) -> Deed {
    Deed::Spawn {
        prefab: Some(prefab.clone()),
        at,
        count,
        most_at_once: 4,
    }
}

pub fn win() -> Deed {
    Deed::Win {
        words: "Won".into(),
    }
}

/// A prefab that is in no file. `build` is given its root.
pub fn prefab(name: &str, build: impl FnOnce(&mut Sketch, Handle<Node>)) -> ModelResource {
    let mut scene = Scene::new();
    let root = scene.graph.get_root();
    scene.graph[root].set_name(name);
    build(&mut Sketch(&mut scene.graph), root);
    prefab_with_id(scene, Uuid::new_v4())
}

pub fn enemy_prefab() -> ModelResource {
    support::library().get("data/rat_rumble/enemy.rgs").unwrap()
}

/// Drags a prefab into a level.
pub fn place(prefab: &ModelResource, scene: &mut Scene, at: [f32; 2]) -> Handle<Node> {
    let node = prefab.instantiate(scene);
    Sketch(&mut scene.graph).put(node, at)
}

pub fn try_level(game: &str, sets: &[&str], build: impl FnOnce(&mut Scene)) -> Result<Run> {
    Run::with_changes(support::library(), &support::setup(game, 1, 1, sets), build)
}

/// A run of the calm arena, with this logic.
pub fn arena(build: impl FnOnce(&mut Sketch)) -> Run {
    try_level(RUMBLE, CALM, |scene| build(&mut Sketch(&mut scene.graph))).unwrap()
}

/// The shipped data, with this logic saved in the arena's file.
pub fn saved_arena(build: impl FnOnce(&mut Sketch)) -> DataFiles {
    let mut files = support::files();
    support::edit_scene(&mut files, ARENA, |graph| build(&mut Sketch(graph)));
    files
}

pub fn wait(run: &mut Run, seconds: f32) {
    walk(run, [0.0, 0.0], seconds);
}

pub fn walk(run: &mut Run, way: [f32; 2], seconds: f32) {
    for _ in 0..ticks(seconds) {
        run.tick(Command::default().walking(way.into()));
    }
}

pub fn counter(run: &Run, name: &str) -> i32 {
    run.state().counters[name]
}

pub fn hp(run: &Run) -> u32 {
    run.state().report.player.hp.unwrap()
}

pub fn position(run: &Run) -> Vec2 {
    run.state().report.player.pos.into()
}
