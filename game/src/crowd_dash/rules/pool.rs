//! A fixed set of prefab instances, which are put out on the street ahead and taken back behind.
//!
//! All of them are made as the run starts, so the scene never grows. People have one pool, and hearts
//! another.

use arcade::rules::*;

use super::motion::Motion;

/// A person or a heart that is on the street.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Placed {
    /// An instance gets a new id each time that it is put out.
    pub id: u32,
    pub node: Handle<Node>,
    /// Its place among the kinds. The usual kind is 0.
    pub kind: usize,
    /// Its `y` is how far ahead of the runner it is.
    pub position: Vec2,
    /// Its own motion in the last tick.
    pub step: Vec2,
    /// Where it will be when the runner meets it.
    pub meeting: Vec2,
    /// When that is, by the run's clock.
    pub met_at: f64,
    /// Whether the runner has run into it.
    pub is_down: bool,
}

impl Placed {
    /// Moves it to where its kind's motion has it at this time, within `limit` of the street's middle.
    #[inline]
    pub fn advance(&mut self, now: f64, motion: &Motion, limit: f32) {
        if self.is_down {
            self.step = Vec2::zeros();
            return;
        }
        // Every other one crosses the street the other way.
        let side = if self.id.is_multiple_of(2) { 1.0 } else { -1.0 };
        let position = motion.place(self.meeting, side, (now - self.met_at) as f32, limit);
        self.step = position - self.position;
        self.position = position;
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Pool {
    /// The instances that are on the street, in the order that they were put out.
    pub out: Vec<Placed>,
    /// The instances that wait, for each kind. Any one kind has enough to fill the pool.
    pub spare: Vec<Vec<Handle<Node>>>,
    /// How many may be out at once, of all kinds together.
    size: usize,
    last_id: u32,
}

impl Pool {
    /// Makes `size` instances of each prefab.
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

    /// Makes `count` instances of one more prefab, and room for them. The result is its place among the kinds.
    pub fn add_kind<T: 'static>(
        &mut self,
        resource: &ModelResource,
        count: u32,
        scene: &mut Scene,
    ) -> usize
    where
        Prefab<T>: Default,
    {
        let mut prefab = Prefab::<T>::default();
        prefab.0 = Some(resource.clone());
        self.spare.push(prefab.pool(count, scene));
        self.size += count as usize;
        self.spare.len() - 1
    }

    /// Whether it has this many kinds, and only instances that have the script `T`.
    pub fn is_sound<T: ScriptTrait>(&self, kinds: usize, graph: &Graph) -> bool {
        let is_in_reach = |placed: &Placed| {
            let vectors = [placed.position, placed.step, placed.meeting];
            soundness::vectors(&vectors, soundness::FURTHEST) && placed.met_at.is_finite()
        };
        let out = self.out.iter().map(|placed| &placed.node);
        let mut instances = self.spare.iter().flatten().chain(out);

        self.spare.len() == kinds
            && self.out.len() <= self.size
            && self
                .out
                .iter()
                .all(|placed| placed.kind < kinds && is_in_reach(placed))
            && instances.clone().count() <= graph.capacity() as usize
            && instances.all(|node| graph.script::<T>(*node).is_some())
    }

    /// How many more may be put out.
    pub fn room(&self) -> usize {
        self.size - self.out.len()
    }

    pub fn is_out(&self, node: Handle<Node>) -> bool {
        self.out.iter().any(|placed| placed.node == node)
    }

    /// Puts one on the street, for the runner to meet at this place and time. With no room, it does nothing.
    pub fn put_out(&mut self, kind: usize, meeting: Vec2, met_at: f64) {
        if self.room() == 0 {
            return;
        }
        let Some(node) = self.spare[kind].pop() else {
            return;
        };
        self.last_id = self.last_id.wrapping_add(1);
        self.out.push(Placed {
            id: self.last_id,
            node,
            kind,
            position: meeting,
            meeting,
            met_at,
            ..Placed::default()
        });
    }

    /// Takes those that are done off the street.
    pub fn take_back(&mut self, mut is_done: impl FnMut(&Placed) -> bool) {
        self.out.retain(|placed| {
            if !is_done(placed) {
                return true;
            }
            self.spare[placed.kind].push(placed.node);
            false
        });
    }

    /// Moves everything back by the runner's stride, and takes back what is then too far behind.
    pub fn slide_back(&mut self, stride: f32, behind: f32) {
        for placed in &mut self.out {
            placed.position.y -= stride;
            placed.meeting.y -= stride;
        }
        self.take_back(|placed| placed.position.y < -behind);
    }

    /// One instance of each kind, to read its script from. Ask before any is put out.
    pub fn samples<'a>(&self, graph: &'a Graph) -> Option<Vec<&'a Node>> {
        self.spare
            .iter()
            .map(|spare| graph.try_get_node(*spare.first()?).ok())
            .collect()
    }
}
