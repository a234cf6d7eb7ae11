//! Draws one model in many places, for things that have no node of their own.
//! A view adds it in play, so the editor does not list it.

use crate::prelude::*;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "11a223c5-e101-40dc-a8d8-3ec65d70de29")]
pub struct Stamp {
    /// The node is drawn once for each, moved by it.
    #[visit(skip)]
    #[reflect(hidden)]
    pub places: Vec<Matrix4<f32>>,
}

impl Stamp {
    /// Switches the node on or off, and gives it a Stamp if it has none.
    pub fn put(graph: &mut Graph, node: Handle<Node>, places: Vec<Matrix4<f32>>) {
        graph.enable(node, !places.is_empty());
        match graph[node].try_get_script_mut::<Self>() {
            Some(stamp) => stamp.places = places,
            None => graph[node].add_script(Self { places }),
        }
    }
}

impl ScriptTrait for Stamp {}
