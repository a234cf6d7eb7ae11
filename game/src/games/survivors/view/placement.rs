//! Places the camera, the hero, the bosses and the props for one frame.

use fyrox::scene::camera::{Camera, Projection};

use super::blended;
use crate::games::survivors::rules::{SCENERY_MARGIN, horde::Giant, world::World};
use crate::kit::prelude::*;

/// A node's place on the ground, its turn and its size. With no size it is switched off.
pub type Pose = (Handle<Node>, Vec2, f32, f32);

/// Half of what a window of this size shows, in units.
pub fn half_sight(window: Vec2, view: Vec2, least: f32) -> Vec2 {
    let window = window.sup(&Vec2::repeat(1.0));
    let covering = window.component_div(&view).max();
    window / covering.min(window.min() / least.min(view.min())) / 2.0
}

/// Keeps the height that the designer gave the node, which decides what covers what.
pub fn apply_pose(graph: &mut Graph, (node, at, turn, size): Pose) {
    graph.enable(node, size > 0.0);
    if let Ok(height) = graph
        .try_get_node(node)
        .map(|node| node.local_transform().position().y)
        && size > 0.0
    {
        graph.place(node, geometry::to_world(at, height), turn);
        graph[node]
            .local_transform_mut()
            .set_scale(Vec3::new(size, 1.0, size));
    }
}

/// `waning` gives the size of a drop with this many ticks left.
pub fn prop_poses(world: World, here: Vec2, blend: f32, waning: impl Fn(u32) -> f32) -> Vec<Pose> {
    let half = (*world.rules.view / 2.0).add_scalar(SCENERY_MARGIN);
    let mut wanted: [Vec<_>; 5] = Default::default();
    for obstacle in world.content.field.obstacles(here, half) {
        wanted[usize::from(!obstacle.is_tree)].push((obstacle.at, obstacle.turn, obstacle.radius));
    }
    for drop in &world.horde.state.drops {
        let pose = (
            blended(drop.at, drop.step, blend),
            0.0,
            waning(drop.ticks_left),
        );
        wanted[2 + drop.gift as usize].push(pose);
    }
    let pools = world
        .rules
        .props
        .iter()
        .zip(wanted)
        .flat_map(|(pool, wanted)| {
            pool.iter().zip(
                wanted
                    .into_iter()
                    .chain(std::iter::repeat(Default::default())),
            )
        });
    pools
        .map(|(node, (at, turn, size))| (*node, at, turn, size))
        .collect()
}

/// Each boss's node, whether or not it is about.
pub fn boss_poses(world: World, blend: f32) -> impl Iterator<Item = Pose> {
    world
        .rules
        .catalog
        .bosses
        .iter()
        .enumerate()
        .map(move |(index, entry)| {
            match world
                .horde
                .state
                .crowd
                .giants
                .iter()
                .find(|giant| giant.boss == Some(index))
            {
                Some(Giant { body, heading, .. }) => (
                    entry.node,
                    blended(body.at, body.step, blend),
                    geometry::yaw(*heading),
                    *entry.script.radius,
                ),
                None => (entry.node, Vec2::zeros(), 0.0, 0.0),
            }
        })
}

pub fn aim_camera(camera: &mut Camera, eye: Vec2, sight: Vec2) {
    let height = camera.local_transform().position().y;
    camera
        .local_transform_mut()
        .set_position(geometry::to_world(eye, height));
    if let Projection::Orthographic(projection) = camera.projection_mut() {
        projection.vertical_size = sight.y;
    }
}
