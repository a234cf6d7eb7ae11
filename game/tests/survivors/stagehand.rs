//! Puts obstacles, zones and triggers on the meadow, as a designer would in the editor.

pub use arcade::rules::logic::{Action, Anyone, Deed, Trigger, When, Whom};
use fyrox::scene::{
    base::BaseBuilder,
    collider::{ColliderBuilder, ColliderShape},
    pivot::PivotBuilder,
};

use super::meadow::*;

/// An unset link, which means the node that the trigger is on.
pub const ITSELF: Handle<Node> = Handle::NONE;
pub const HERO_ENTERS: When = When::EntersZone {
    who: Anyone::Player,
    zone: ITSELF,
};

/// The quiet meadow, with whatever `build` adds to its scene.
pub fn staged(sets: &[&str], build: impl FnOnce(&mut Graph)) -> Meadow {
    try_staged(sets, build).unwrap()
}

pub fn try_staged(sets: &[&str], build: impl FnOnce(&mut Graph)) -> Result<Meadow> {
    let setup = support::setup(GAME, 1, 1, &[QUIET, sets].concat());
    let run = Run::with_changes(support::library(), &setup, |scene| build(&mut scene.graph))?;
    Ok(Meadow { run })
}

pub fn marker(graph: &mut Graph, x: f32, y: f32) -> Handle<Node> {
    let base = BaseBuilder::new().with_name("Marker");
    let node = graph.add_node(PivotBuilder::new(base).build_node());
    move_to(graph, node, x, y);
    node
}

pub fn move_to(graph: &mut Graph, node: Handle<Node>, x: f32, y: f32) {
    graph.place(node, to_world(Vec2::new(x, y), 0.0), 0.0);
}

/// A box with this middle, and this width and height on the screen.
pub fn wall(graph: &mut Graph, middle: [f32; 2], size: [f32; 2]) -> Handle<Node> {
    collider(graph, "Wall", middle, size, false)
}

pub fn zone(graph: &mut Graph, middle: [f32; 2], size: [f32; 2]) -> Handle<Node> {
    collider(graph, "Puddle", middle, size, true)
}

fn collider(
    graph: &mut Graph,
    name: &str,
    [x, y]: [f32; 2],
    [width, height]: [f32; 2],
    is_sensor: bool,
) -> Handle<Node> {
    let collider = ColliderBuilder::new(BaseBuilder::new().with_name(name))
        .with_shape(ColliderShape::cuboid(width / 2.0, 0.5, height / 2.0))
        .with_sensor(is_sensor);
    let node = graph.add_node(collider.build_node());
    move_to(graph, node, x, y);
    node
}

pub fn attach(graph: &mut Graph, node: Handle<Node>, when: When, deeds: &[Deed]) {
    let actions: Vec<_> = deeds.iter().cloned().map(Action::from).collect();
    graph[node].add_script(Trigger {
        when: when.into(),
        actions: actions.into(),
        ..Trigger::default()
    });
}

/// Adds a trigger on a node of its own, at the scene's origin.
pub fn trigger(graph: &mut Graph, when: When, deeds: &[Deed]) {
    let node = marker(graph, 0.0, 0.0);
    attach(graph, node, when, deeds);
}

pub fn win() -> Deed {
    Deed::Win {
        words: "Won".into(),
    }
}

pub fn hurt(whom: Whom, hp: u32) -> Deed {
    Deed::Hurt { whom, hp }
}

/// A zone that takes this much from the hero twice a second.
pub fn puddle(graph: &mut Graph, middle: [f32; 2], size: [f32; 2], hp: u32) {
    let node = zone(graph, middle, size);
    let stays = When::StaysInZone {
        who: Anyone::Player,
        zone: ITSELF,
        every: 0.5,
    };
    attach(graph, node, stays, &[hurt(Whom::WhoeverSetItOff, hp)]);
}

/// Walks up to the hero, and does no harm.
pub fn walker() -> Kind {
    Kind {
        speed: 4.0,
        ..dummy()
    }
}

impl Meadow {
    pub fn here(&self) -> Vec2 {
        self.player().state.at
    }

    /// Fails if the middle of the hero or of any enemy is in an obstacle, or outside the walls.
    #[track_caller]
    pub fn assert_nobody_is_stuck(&self) {
        let world = world(&self.run);
        let barriers = &world.content.landscape.state.stage.barriers;
        let enemies = world.horde.state.crowd.alive().map(|enemy| enemy.at);
        for at in enemies.chain([self.here()]) {
            let tick = self.run.ticks();
            let is_in_obstacle = barriers.shapes.iter().any(|shape| shape.contains(at));
            assert!(!is_in_obstacle, "{at:?} is in an obstacle at tick {tick}");
            let is_outside = barriers
                .walls
                .is_some_and(|half| (at.abs() - half).max() > 0.0);
            assert!(!is_outside, "{at:?} is outside the walls at tick {tick}");
        }
    }
}
