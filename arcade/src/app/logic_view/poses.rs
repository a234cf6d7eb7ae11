//! Switches and moves the nodes that a level's logic has charge of.
//!
//! A node's position and rotation are left to its clips and cosmetic scripts. The logic's motion goes
//! into two other parts of its transform, the rotation offset and the pre-rotation, which the engine
//! applies on top of those. So a door can slide away while its handle turns.

use std::collections::{BTreeMap, BTreeSet};

use fyrox::{core::math::Matrix4Ext, scene::camera::Camera};

use super::{cycle_angle, upwards};
use crate::{
    kit::prelude::*,
    sim::logic::{Logic, Pickup, Pose},
};

/// How often a pickup bobs, in cycles a second.
const BOB_RATE: f32 = 0.6;

pub struct Poser {
    /// The logic's nodes in the order of `Logic::poses`, and then the game's scenery.
    nodes: Vec<PosedNode>,
}

struct PosedNode {
    node: Handle<Node>,
    /// The nearest of the others above it in the scene, which already carries it some of the way.
    carrier: Option<usize>,
    /// Whether any of the logic's nodes is above it. In a replay of a changed level, none may be.
    is_below_part: bool,
    /// Whether the game places and switches it, as it does a player.
    is_the_games: bool,
    /// Whether it goes along with the level's offset. One that holds the camera or the player cannot.
    takes_offset: bool,
    /// What its file has in the two parts of its transform that are used here.
    own_offset: Vec3,
    own_turn: UnitQuaternion<f32>,
    /// What it was last given.
    is_shown: Option<bool>,
    motion: Motion,
}

/// How a node is to differ from what the nodes above it make of it, in the scene's space.
#[derive(Clone, Copy, Default, PartialEq)]
struct Motion {
    shift: Vec3,
    /// About the upright axis, in radians.
    spin: f32,
}

impl Poser {
    pub fn new(graph: &Graph, view: &dyn View) -> Self {
        let poses: Vec<_> = poses_of(graph, 1.0).collect();
        let mut handles: Vec<_> = poses.iter().map(|pose| pose.node).collect();
        for node in view.scenery(graph) {
            if graph.is_valid_handle(node) && !handles.contains(&node) {
                handles.push(node);
            }
        }
        if handles.is_empty() {
            return Self { nodes: Vec::new() };
        }
        let places: BTreeMap<_, _> = handles.iter().copied().zip(0..).collect();
        let holders = holders_of_viewpoint(graph, view);

        let mut nodes = Vec::new();
        for (index, &node) in handles.iter().enumerate() {
            let mut above = upwards(graph, node)
                .skip(1)
                .filter_map(|above| places.get(&above).copied())
                .peekable();
            let is_the_games = poses
                .get(index)
                .is_some_and(|pose| pose.is_actor || pose.is_the_games);
            let transform = graph[node].local_transform();
            nodes.push(PosedNode {
                node,
                carrier: above.peek().copied(),
                is_below_part: above.any(|place| place < poses.len()),
                is_the_games,
                takes_offset: is_the_games || !holders.contains(&node),
                own_offset: **transform.rotation_offset(),
                own_turn: **transform.pre_rotation(),
                is_shown: None,
                motion: Motion::default(),
            });
        }
        Self { nodes }
    }

    /// Switches only the nodes whose state has changed, so that a clip can still blink one.
    pub fn switch(&mut self, graph: &mut Graph) {
        let mut changes = Vec::new();
        for (posed, pose) in self.nodes.iter_mut().zip(poses_of(graph, 1.0)) {
            let is_shown = if posed.is_below_part {
                pose.is_on
            } else {
                pose.is_live
            };
            if !posed.is_the_games && posed.is_shown != Some(is_shown) {
                posed.is_shown = Some(is_shown);
                changes.push((posed.node, is_shown));
            }
        }
        for (node, is_shown) in changes {
            graph.enable(node, is_shown);
        }
    }

    /// `offset` is where the level's origin is drawn, and `seconds` is the run's time.
    pub fn place(&mut self, graph: &mut Graph, offset: Vec3, blend: f32, seconds: f64) {
        let mut shifts = vec![Vec3::zeros(); self.nodes.len()];
        let mut motions = vec![Motion::default(); self.nodes.len()];
        for (index, pose) in poses_of(graph, blend).enumerate() {
            shifts[index] = pose.shift;
            if let Some(pickup) = pose.pickup.filter(|_| pose.is_live) {
                // Each pickup is a little ahead of the last, so that a row of them ripples.
                motions[index] = hovering(pickup, seconds + index as f64 / 7.0);
            }
        }
        for (shift, posed) in shifts.iter_mut().zip(&self.nodes) {
            if posed.takes_offset {
                *shift += offset;
            }
        }

        for (index, posed) in self.nodes.iter_mut().enumerate() {
            if posed.is_the_games {
                continue;
            }
            let carried = posed.carrier.map_or(Vec3::zeros(), |it| shifts[it]);
            let mut motion = motions[index];
            motion.shift += shifts[index] - carried;
            posed.apply(motion, graph);
        }
    }
}

impl PosedNode {
    fn apply(&mut self, motion: Motion, graph: &mut Graph) {
        // A node that has been moved is placed in every frame, since a clip may be turning its parent.
        let is_at_rest = motion == Motion::default() && self.motion == motion;
        if is_at_rest || !graph.is_valid_handle(self.node) {
            return;
        }
        self.motion = motion;

        let parents_axes = graph.world_transform(graph[self.node].parent()).basis();
        let Some(to_parents) = parents_axes.try_inverse() else {
            return;
        };
        let upright = (to_parents * Vec3::y()).normalize();
        let spin = UnitQuaternion::from_scaled_axis(upright * motion.spin);
        graph[self.node]
            .local_transform_mut()
            .set_rotation_offset(self.own_offset + to_parents * motion.shift)
            .set_pre_rotation(spin * self.own_turn);
    }
}

fn poses_of(graph: &Graph, blend: f32) -> impl Iterator<Item = Pose<'_>> {
    let logic = Logic::of(graph).into_iter();
    logic.flat_map(move |logic| logic.poses(blend))
}

fn hovering(pickup: &Pickup, seconds: f64) -> Motion {
    let height = (1.0 - cycle_angle(seconds, BOB_RATE).cos()) / 2.0;
    Motion {
        shift: Vec3::y() * height * *pickup.bob_height,
        spin: cycle_angle(seconds, *pickup.spin_rate),
    }
}

/// The cameras and the player's figure, with all the nodes above them.
fn holders_of_viewpoint(graph: &Graph, view: &dyn View) -> BTreeSet<Handle<Node>> {
    let mut holders: BTreeSet<_> = upwards(graph, view.figure(graph)).collect();
    for (handle, node) in graph.pair_iter() {
        if node.cast::<Camera>().is_some() {
            holders.extend(upwards(graph, handle));
        }
    }
    holders
}
