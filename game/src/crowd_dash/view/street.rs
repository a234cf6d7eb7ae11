//! The endless street, which is a few blocks that slide past the runner and come round again.
//!
//! Imagine the blocks of an endless street numbered from the start. On each frame the Street works out
//! which numbers are in view, and has one of its Block nodes stand for each. A node that takes on a new
//! number restyles its buildings from that number.

use arcade::view::*;

use super::building::Building;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9a15dbd0-33ac-4d07-bfab-6c8900d00f45")]
#[visit(optional)]
pub struct Street {
    /// The length of the block prefab, in units. The blocks below this node are laid end to end.
    #[reflect(min_value = 1.0, max_value = 500.0, step = 1.0)]
    pub block_length: Tunable<f32>,
    /// A block goes to the far end once all of it is this far behind the runner, in units.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 1.0)]
    pub behind: Tunable<f32>,
    /// The road's surface, one unit wide. It stays under the runner, so that its light is steady.
    pub asphalt: Tunable<Handle<Node>>,
    /// All that is below this node stands at its own place up the street, and the runner passes it.
    /// Triggers, zones and pickups do so wherever they are. Any other node stays beside the runner.
    #[reflect(tag = "optional")]
    pub landmarks: Tunable<Handle<Node>>,
}

impl Default for Street {
    fn default() -> Self {
        Self {
            block_length: 28.0.into(),
            behind: 10.0.into(),
            asphalt: Tunable::default(),
            landmarks: Tunable::default(),
        }
    }
}

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "153b6ea4-3d19-49f2-b60d-e7a5457a218c")]
#[visit(optional)]
pub struct Block {
    /// The lane marks, one unit wide. The game stretches them from kerb to kerb.
    pub marks: Tunable<Handle<Node>>,
    /// All that stands on the left. The game puts this node's origin on the kerb.
    pub left: Tunable<Handle<Node>>,
    /// All that stands on the right.
    pub right: Tunable<Handle<Node>>,
    /// Which block of the endless street it stands for.
    #[visit(skip)]
    #[reflect(hidden)]
    number: Option<u64>,
}

impl Street {
    /// Lays the blocks out for a runner who has come `distance` up a street of this `width`.
    pub fn lay(graph: &mut Graph, node: Handle<Node>, distance: f64, width: f32) {
        let Some(street) = graph.script::<Self>(node).cloned() else {
            return;
        };
        stretch(graph, *street.asphalt, width);

        let mut blocks = graph[node].children().to_vec();
        blocks.retain(|block| graph.script::<Block>(*block).is_some());
        let count = blocks.len() as i64;

        let length = f64::from(*street.block_length);
        let nearest = ((distance - f64::from(*street.behind)) / length).floor() as i64;
        for number in nearest..nearest + count {
            let block = blocks[number.rem_euclid(count) as usize];
            let ahead = (number as f64 + 0.5) * length - distance;
            graph.place(block, Vec3::z() * -ahead as f32, 0.0);
            Block::restyle(graph, block, number.cast_unsigned(), width);
        }
    }
}

impl Block {
    /// Has a node stand for the block of this number, unless it already does.
    fn restyle(graph: &mut Graph, node: Handle<Node>, number: u64, width: f32) {
        let Some(block) = graph.script_mut::<Self>(node) else {
            return;
        };
        if block.number == Some(number) {
            return;
        }
        block.number = Some(number);

        let block = block.clone();
        stretch(graph, *block.marks, width);
        move_across(graph, *block.left, -width / 2.0);
        move_across(graph, *block.right, width / 2.0);

        let mut random = SplitMix::new(number);
        let parts: Vec<_> = graph.traverse_handle_iter(node).collect();
        for part in parts {
            Building::restyle(graph, part, random.number());
        }
    }
}

fn move_across(graph: &mut Graph, node: Handle<Node>, x: f32) {
    if let Ok(node) = graph.try_get_node_mut(node) {
        node.local_transform_mut().set_position(Vec3::x() * x);
    }
}

/// Scales a node that is one unit wide to the street's width.
fn stretch(graph: &mut Graph, node: Handle<Node>, width: f32) {
    if let Ok(node) = graph.try_get_node_mut(node) {
        node.local_transform_mut()
            .set_scale(Vec3::new(width, 1.0, 1.0));
    }
}

impl ScriptTrait for Street {}

impl ScriptTrait for Block {}
