//! A fixed set of prefab instances, put out on the street ahead and taken back behind.

use crate::sim::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placed {
    pub id: u32,
    pub node: Handle<Node>,
    /// `y` is how far ahead of the runner it is.
    pub position: Vec2,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Pool {
    pub out: Vec<Placed>,
    pub spare: Vec<Handle<Node>>,
    last_id: u32,
}

impl Pool {
    pub fn new(spare: Vec<Handle<Node>>) -> Self {
        Self { spare, ..Self::default() }
    }

    /// Does nothing if all are out.
    pub fn put_out(&mut self, position: Vec2) {
        if let Some(node) = self.spare.pop() {
            self.last_id = self.last_id.wrapping_add(1);
            self.out.push(Placed { id: self.last_id, node, position });
        }
    }

    pub fn take_back(&mut self, mut is_done: impl FnMut(&Placed) -> bool) {
        self.spare.extend(self.out.extract_if(.., |placed| is_done(placed)).map(|placed| placed.node));
    }

    /// Moves the origin `step` up the street, and takes back what is then too far behind it.
    pub fn rebase(&mut self, step: f32, behind: f32) {
        self.out.iter_mut().for_each(|placed| placed.position.y -= step);
        self.take_back(|placed| placed.position.y < -behind);
    }

    /// The script of one instance. They all have the same fields.
    pub fn sample<'a, T: ScriptTrait>(&self, graph: &'a Graph) -> Option<&'a T> {
        graph.script(self.spare.first().copied().or(self.out.first().map(|placed| placed.node))?)
    }
}
