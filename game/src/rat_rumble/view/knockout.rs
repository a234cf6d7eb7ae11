//! How a beaten enemy leaves.
//!
//! To the rules it is gone at once. The view keeps its node a moment longer, throws it away from the
//! player and shrinks it, and then gives the node its own size back for the next wave.

use arcade::view::*;

use super::placing::move_in_scene;
use crate::rat_rumble::rules::floor::Edge;

#[derive(Visit, Reflect, Debug, Clone)]
#[visit(optional)]
pub struct Knockouts {
    /// How long a beaten enemy stays, in seconds. With 0 it vanishes at once.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub seconds: Tunable<f32>,
    /// How far it is thrown, in units, over that time from 0 to 1.
    pub throw: Tunable<Curve>,
    /// Its size, where 1 is the usual, over that time from 0 to 1.
    pub size: Tunable<Curve>,
    #[visit(skip)]
    #[reflect(hidden)]
    fallen: Vec<Fallen>,
}

impl Default for Knockouts {
    fn default() -> Self {
        Self {
            seconds: 0.9.into(),
            throw: curve(&[(0.0, 0.0), (0.15, 0.9), (0.4, 1.6), (0.6, 1.8)]).into(),
            size: curve(&[(0.0, 1.15), (0.2, 1.0), (0.75, 1.0), (1.0, 0.0)]).into(),
            fallen: Vec::new(),
        }
    }
}

/// An enemy that is on its way out.
#[derive(Debug, Clone)]
struct Fallen {
    node: Handle<Node>,
    /// Where it died.
    from: Vec2,
    direction: Vec2,
    /// The scale that its node had in life.
    usual_scale: Vec3,
    /// The seconds since it died.
    age: f32,
}

impl Knockouts {
    /// Starts to throw an enemy that was killed at `from` by a player at `biter`.
    pub fn add(&mut self, graph: &Graph, node: Handle<Node>, from: Vec2, biter: Vec2) {
        self.fallen.push(Fallen {
            node,
            from,
            direction: geometry::unit(from - biter).unwrap_or_default(),
            usual_scale: **graph[node].local_transform().scale(),
            age: 0.0,
        });
    }

    /// Whether this node still shows a beaten enemy.
    pub fn holds(&self, node: Handle<Node>) -> bool {
        self.fallen.iter().any(|fallen| fallen.node == node)
    }

    /// Lets go of a node at once, for a new enemy to use.
    pub fn release(&mut self, graph: &mut Graph, node: Handle<Node>) {
        for fallen in self.fallen.extract_if(.., |fallen| fallen.node == node) {
            let transform = graph[node].local_transform_mut();
            transform.set_scale(fallen.usual_scale);
        }
    }

    /// Lets go of every node, as a wave starts.
    pub fn clear(&mut self, graph: &mut Graph) {
        while let Some(fallen) = self.fallen.last() {
            self.release(graph, fallen.node);
        }
    }

    pub fn frame(&mut self, graph: &mut Graph, dt: f32, edge: Edge) {
        self.fallen.retain_mut(|fallen| {
            fallen.age += dt;
            let transform = graph[fallen.node].local_transform_mut();
            if fallen.age >= *self.seconds {
                transform.set_scale(fallen.usual_scale);
                return false;
            }

            let share = fallen.age / *self.seconds;
            let thrown = fallen.from + fallen.direction * self.throw.value_at(share);
            // A scale of 0 would leave the node with a transform that cannot be inverted.
            transform.set_scale(fallen.usual_scale * self.size.value_at(share).max(0.001));
            move_in_scene(graph, fallen.node, edge.nearest_within(thrown, 0.0));
            true
        });
    }
}
