//! Recolours one instance of a model without touching the materials that all instances share.

use crate::prelude::*;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "60fcf270-70f1-4148-9761-c455f98a349d")]
#[visit(optional)]
pub struct Tint {
    /// Multiplies the colour of the meshes below that are tagged `coat`. The game may change it.
    pub coat: Tunable<Color>,
    /// Covers every mesh below, as strongly as its alpha.
    #[visit(skip)]
    #[reflect(hidden)]
    pub flash: Option<Color>,
}

impl Tint {
    pub fn set_coat(graph: &mut Graph, node: Handle<Node>, coat: Color) {
        graph.change(node, |tint: &mut Self| *tint.coat = coat);
    }
}

impl ScriptTrait for Tint {}
