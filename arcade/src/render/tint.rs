//! Recolours one instance of a model without touching the materials that all instances share.

use crate::prelude::*;

/// Colours the meshes at and below its node.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "60fcf270-70f1-4148-9761-c455f98a349d")]
#[visit(optional)]
pub struct Tint {
    /// Multiplies the colour of the meshes below that are tagged `coat`, or of all if none is. The game may change it.
    pub coat: Tunable<Color>,
    /// A colour that covers every mesh below, as strongly as its alpha. A view sets it, to show a hit.
    #[visit(skip)]
    #[reflect(hidden)]
    pub flash: Option<Color>,
}

impl Tint {
    /// Gives the model on this node a colour.
    pub fn set_coat(graph: &mut Graph, node: Handle<Node>, coat: Color) {
        Self::change(graph, node, |tint| *tint.coat = coat);
    }

    /// Changes the node's Tint. A node that has none is given one first, so that any model can take a colour.
    pub fn change(graph: &mut Graph, node: Handle<Node>, change: impl FnOnce(&mut Self)) {
        if let Ok(node) = graph.try_get_node_mut(node)
            && node.try_get_script::<Self>().is_none()
        {
            node.add_script(Self {
                coat: Color::WHITE.into(),
                flash: None,
            });
        }
        graph.change(node, change);
    }
}

impl ScriptTrait for Tint {}
