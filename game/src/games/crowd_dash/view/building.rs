//! A tower, which takes a new height, colour and sign each time its block comes round.

use super::{sign::Sign, windows::Windows};
use crate::games::crowd_dash::rules::swatch::{Swatch, pick};
use crate::kit::prelude::*;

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
    pub tower: Link<Windows>,
    /// The node with the Sign script.
    pub sign: Link<Sign>,
}

impl Building {
    /// Does nothing to a node that is no building.
    pub fn restyle(graph: &mut Graph, node: Handle<Node>, number: u64) {
        let Some(building) = graph.script::<Self>(node) else {
            return;
        };
        let (mut random, tower, sign) = (
            SplitMix::new(number),
            building.tower.node(),
            building.sign.node(),
        );
        let (color, height) = (
            pick(&building.neon, &mut random),
            random.between(*building.lowest, *building.tallest),
        );
        Tint::set_coat(graph, node, color);
        graph.change(sign, |sign: &mut Sign| sign.number = random.number());
        if let Some(windows) = graph.script_mut::<Windows>(tower) {
            windows.number = random.number();
            let transform = graph[tower].local_transform_mut();
            transform.set_scale(Vec3::new(transform.scale().x, height, transform.scale().z));
        }
    }
}

impl ScriptTrait for Building {}
