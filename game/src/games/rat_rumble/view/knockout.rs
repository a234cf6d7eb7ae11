//! A beaten enemy is gone from the rules at once. Here it is thrown back, and lies a moment.

use crate::kit::prelude::*;

#[derive(Visit, Reflect, Default, Debug, Clone)]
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

#[derive(Debug, Clone)]
struct Fallen {
    node: Handle<Node>,
    from: Vec2,
    way: Vec2,
    scale: Vec3,
    age: f32,
}

impl Knockouts {
    pub fn add(&mut self, graph: &Graph, node: Handle<Node>, from: Vec2, biter: Vec2) {
        let (way, scale) = (
            geometry::unit(from - biter).unwrap_or_default(),
            **graph[node].local_transform().scale(),
        );
        self.fallen.push(Fallen {
            node,
            from,
            way,
            scale,
            age: 0.0,
        });
    }

    pub fn holds(&self, node: Handle<Node>) -> bool {
        self.fallen.iter().any(|fallen| fallen.node == node)
    }

    /// The next wave needs their nodes.
    pub fn clear(&mut self, graph: &mut Graph) {
        self.frame(graph, f32::INFINITY, 0.0);
    }

    pub fn frame(&mut self, graph: &mut Graph, dt: f32, arena_radius: f32) {
        self.fallen.retain_mut(
            |Fallen {
                 node,
                 from,
                 way,
                 scale,
                 age,
             }| {
                *age += dt;
                let (share, transform) = (*age / *self.seconds, graph[*node].local_transform_mut());
                if share < 1.0 {
                    transform.set_position(to_world(
                        (*from + *way * self.throw.value_at(share)).cap_magnitude(arena_radius),
                        0.0,
                    ));
                }
                transform.set_scale(
                    *scale
                        * if share < 1.0 {
                            self.size.value_at(share).max(0.001)
                        } else {
                            1.0
                        },
                );
                share < 1.0
            },
        );
    }
}
