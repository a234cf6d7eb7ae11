//! A tower, which takes a new height, colour and sign each time its block comes round.

use super::{
    sign::Sign,
    swatch::{Swatch, pick},
    windows::Windows,
};
use crate::{prelude::*, render::Tint, run::Lot};

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "11d79b7f-5b18-4baf-9a23-ffb77f7d4ca9")]
#[visit(optional)]
pub struct Building {
    /// The height of the lowest, in units.
    #[reflect(min_value = 1.0, max_value = 100.0, step = 1.0)]
    pub lowest: Tunable<f32>,
    /// The height of the tallest, in units.
    #[reflect(min_value = 1.0, max_value = 100.0, step = 1.0)]
    pub tallest: Tunable<f32>,
    /// Neon colours. Each building takes one for its Tint, and so for its trim and its sign.
    pub neon: Tunable<Vec<Swatch>>,
    /// The node with the Windows script. The game sets its height.
    pub tower: Tunable<Handle<Node>>,
    /// The node with the Sign script.
    pub sign: Tunable<Handle<Node>>,
}

impl Building {
    /// Does nothing to a node that is no building.
    pub fn restyle(graph: &mut Graph, node: Handle<Node>, number: u64) {
        let Some(building) = graph.script::<Self>(node) else { return };
        let (mut lot, tower, sign) = (Lot::new(number), *building.tower, *building.sign);
        let (color, height) =
            (pick(&building.neon, &mut lot), lot.between(*building.lowest, *building.tallest));
        Tint::dye(graph, node, color);
        graph.change(sign, |sign: &mut Sign| sign.number = lot.number());
        if let Some(windows) = graph.script_mut::<Windows>(tower) {
            windows.number = lot.number();
            let transform = graph[tower].local_transform_mut();
            transform.set_scale(Vec3::new(transform.scale().x, height, transform.scale().z));
        }
    }
}

impl ScriptTrait for Building {}

impl Checked for Building {
    fn check(&self, complaints: &mut Complaints) {
        complaints.link::<Windows>("tower", *self.tower);
        complaints.link::<Sign>("sign", *self.sign);
    }
}
