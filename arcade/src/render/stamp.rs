//! Draws one model in many places, for things that have no node of their own.
//!
//! A view adds it in play, so the editor does not list it.

use crate::prelude::*;

/// Has its node, and all below it, drawn many times over. A view uses it through [`Stamp::put`].
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "11a223c5-e101-40dc-a8d8-3ec65d70de29")]
pub struct Stamp {
    /// The node is drawn once for each of these transforms, and moved by it.
    #[visit(skip)]
    #[reflect(hidden)]
    pub places: Vec<Matrix4<f32>>,
}

impl Stamp {
    /// Has the node drawn in these places from now on. With no places, it is switched off.
    pub fn put(graph: &mut Graph, node: Handle<Node>, places: Vec<Matrix4<f32>>) {
        graph.enable(node, !places.is_empty());
        match graph[node].try_get_script_mut::<Self>() {
            Some(stamp) => stamp.places = places,
            None => graph[node].add_script(Self { places }),
        }
    }
}

impl ScriptTrait for Stamp {}
