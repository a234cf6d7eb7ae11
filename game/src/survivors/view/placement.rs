//! Places the camera, the bosses and the props for one frame.
//!
//! Poses are first worked out from the rules, which borrows the scene, and then applied to its nodes.

use arcade::view::*;
use fyrox::scene::camera::{Camera, Projection};

use super::motion::blended;
use crate::survivors::rules::{SCENERY_MARGIN, horde::pickups::PickupKind, world::World};

#[derive(Clone, Copy, Default)]
pub struct Pose {
    pub at: Vec2,
    /// Its turn about the vertical, in radians.
    pub turn: f32,
    /// With a size of 0, which is the default, the node is switched off.
    pub size: f32,
}

impl Pose {
    pub fn unturned(at: Vec2, size: f32) -> Self {
        Self {
            at,
            turn: 0.0,
            size,
        }
    }

    /// The node keeps the height that the designer gave it, which decides what covers what.
    pub fn apply(self, graph: &mut Graph, node: Handle<Node>) {
        let is_shown = self.size > 0.0;
        graph.enable(node, is_shown);
        if !is_shown || !graph.is_valid_handle(node) {
            return;
        }
        let height = graph[node].local_transform().position().y;
        graph.place(node, to_world(self.at, height), self.turn);
        graph[node]
            .local_transform_mut()
            .set_scale(Vec3::new(self.size, 1.0, self.size));
    }
}

/// Half of what a window of this size shows, in units. The view is cropped to fill the window, until the
/// window's shorter side shows only `least` units.
pub fn half_sight(window: Vec2, view: Vec2, least: f32) -> Vec2 {
    let window = window.sup(&Vec2::repeat(1.0));
    let scale_that_fills = window.component_div(&view).max();
    let greatest_scale = window.min() / least.min(view.min());
    window / scale_that_fills.min(greatest_scale) / 2.0
}

/// A pose for each tree, rock and pickup of the pools, for the ground within `half` of `centre`. `waning`
/// gives the size of a pickup that has this many ticks left.
pub fn prop_poses(
    world: World,
    centre: Vec2,
    half: Vec2,
    blend: f32,
    waning: impl Fn(u32) -> f32,
) -> Vec<(Handle<Node>, Pose)> {
    let half = half.add_scalar(SCENERY_MARGIN);
    let obstacles: Vec<_> = world.content.landscape.obstacles(centre, half).collect();
    let obstacle_poses = |is_tree: bool| {
        let wanted = obstacles
            .iter()
            .filter(move |obstacle| obstacle.is_tree == is_tree);
        wanted.map(|obstacle| Pose {
            at: obstacle.at,
            turn: obstacle.turn,
            size: obstacle.radius,
        })
    };
    let pickup_poses = |gift: PickupKind| {
        let wanted = world
            .horde
            .state
            .pickups
            .iter()
            .filter(move |pickup| pickup.kind == gift);
        wanted.map(|pickup| {
            Pose::unturned(
                blended(pickup.at, pickup.step, blend),
                waning(pickup.ticks_left),
            )
        })
    };

    let props = &world.rules.props;
    let mut poses = Vec::new();
    hand_out(&props.trees, obstacle_poses(true), &mut poses);
    hand_out(&props.rocks, obstacle_poses(false), &mut poses);
    hand_out(&props.heals, pickup_poses(PickupKind::Heal), &mut poses);
    hand_out(&props.powers, pickup_poses(PickupKind::Power), &mut poses);
    hand_out(&props.chests, pickup_poses(PickupKind::Chest), &mut poses);
    poses
}

/// Gives a pool's nodes the wanted poses, and switches off those that are left over.
fn hand_out(
    pool: &[Handle<Node>],
    mut wanted: impl Iterator<Item = Pose>,
    poses: &mut Vec<(Handle<Node>, Pose)>,
) {
    for &node in pool {
        poses.push((node, wanted.next().unwrap_or_default()));
    }
}

/// A pose for each boss's node. One that is not about is switched off.
pub fn boss_poses(world: World, blend: f32) -> Vec<(Handle<Node>, Pose)> {
    let giants = &world.horde.state.crowd.giants;
    let mut poses = Vec::new();
    for (place, entry) in world.rules.compendium.bosses.iter().enumerate() {
        let pose = match giants.iter().find(|giant| giant.boss == Some(place)) {
            Some(giant) => Pose {
                at: blended(giant.body.at, giant.body.step, blend),
                turn: geometry::yaw(giant.heading),
                size: *entry.script.radius,
            },
            None => Pose::default(),
        };
        poses.push((entry.node, pose));
    }
    poses
}

/// Moves the camera over `eye`, and has it show `sight` to each side.
pub fn aim_camera(graph: &mut Graph, node: Handle<Node>, eye: Vec2, sight: Vec2) {
    let node = graph.try_get_node_mut(node).ok();
    let Some(camera) = node.and_then(|node| node.cast_mut::<Camera>()) else {
        return;
    };
    let height = camera.local_transform().position().y;
    camera
        .local_transform_mut()
        .set_position(geometry::to_world(eye, height));
    if let Projection::Orthographic(projection) = camera.projection_mut() {
        projection.vertical_size = sight.y;
    }
}
