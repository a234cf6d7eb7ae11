//! A fixed set of prefab instances, put out on the street ahead and taken back behind.

use super::motion::Motion;
use crate::sim::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Placed {
    pub id: u32,
    pub node: Handle<Node>,
    /// 0 is the usual kind.
    pub kind: usize,
    /// `y` is how far ahead of the runner it is.
    pub position: Vec2,
    /// Its own motion in the last tick.
    pub step: Vec2,
    /// Where it is when the runner meets it, and when that is by the run's clock.
    pub meeting: Vec2,
    pub met_at: f64,
    /// Whether the runner has run into it, and gone on.
    pub is_down: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Pool {
    pub out: Vec<Placed>,
    /// For each kind. Each has as many as may be out in all.
    pub spare: Vec<Vec<Handle<Node>>>,
    size: usize,
    last_id: u32,
}

impl Pool {
    pub fn new<'a, T: 'static>(
        prefabs: impl Iterator<Item = &'a Prefab<T>>,
        size: u32,
        scene: &mut Scene,
    ) -> Self {
        Self {
            spare: prefabs.map(|prefab| prefab.pool(size, scene)).collect(),
            size: size as usize,
            ..Self::default()
        }
    }

    pub fn room(&self) -> usize {
        self.size - self.out.len()
    }

    /// Does nothing if all are out.
    pub fn put_out(&mut self, kind: usize, meeting: Vec2, met_at: f64) {
        if let Some(node) = (self.room() > 0).then(|| self.spare[kind].pop()).flatten() {
            self.last_id = self.last_id.wrapping_add(1);
            let id = self.last_id;
            self.out.push(Placed {
                id,
                node,
                kind,
                position: meeting,
                meeting,
                met_at,
                ..Placed::default()
            });
        }
    }

    pub fn take_back(&mut self, mut is_done: impl FnMut(&Placed) -> bool) {
        self.out
            .extract_if(.., |placed| is_done(placed))
            .for_each(|placed| self.spare[placed.kind].push(placed.node));
    }

    /// Brings each to its place at this time. `motion` gives a kind's, and how far from the middle it may go.
    pub fn advance<'a>(&mut self, now: f64, motion: impl Fn(usize) -> (&'a Motion, f32)) {
        for placed in &mut self.out {
            let ((motion, limit), side) = (
                motion(placed.kind),
                if placed.id % 2 == 0 { 1.0 } else { -1.0 },
            );
            let wanted = motion.place(placed.meeting, side, (now - placed.met_at) as f32, limit);
            let to = if placed.is_down {
                placed.position
            } else {
                wanted
            };
            (placed.step, placed.position) = (to - placed.position, to);
        }
    }

    /// Moves the origin `step` up the street, and takes back what is then too far behind it.
    pub fn rebase(&mut self, step: f32, behind: f32) {
        for placed in &mut self.out {
            (placed.position.y, placed.meeting.y) =
                (placed.position.y - step, placed.meeting.y - step);
        }
        self.take_back(|placed| placed.position.y < -behind);
    }

    /// One instance of each kind, before any is put out.
    pub fn samples<'a>(&self, graph: &'a Graph) -> Option<Vec<&'a Node>> {
        self.spare
            .iter()
            .map(|spare| graph.try_get_node(*spare.first()?).ok())
            .collect()
    }
}
