//! A tower, which takes a new height, colour and sign each time that its block comes round.
//!
//! The block gives it a number, from which all of those follow.

use arcade::view::*;

use super::{sign::Sign, windows::Windows};
use crate::crowd_dash::rules::swatch::{Swatch, pick, swatches};

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "11d79b7f-5b18-4baf-9a23-ffb77f7d4ca9")]
#[visit(optional)]
pub struct Building {
    /// The least height that it may take, in units.
    #[reflect(min_value = 1.0, max_value = 100.0, step = 1.0)]
    pub lowest: Tunable<f32>,
    /// The greatest height that it may take, in units.
    #[reflect(min_value = 1.0, max_value = 100.0, step = 1.0)]
    pub tallest: Tunable<f32>,
    /// Neon colours. Each building takes one for its Tint, and so for its trim and its sign.
    pub neon: Tunable<Vec<Swatch>>,
    /// The node with the Windows script. The game sets its height.
    pub tower: Link<Windows>,
    /// The node with the Sign script.
    pub sign: Link<Sign>,
}

impl Default for Building {
    fn default() -> Self {
        Self {
            lowest: 15.0.into(),
            tallest: 38.0.into(),
            neon: swatches(&[
                Color::opaque(0xff, 0x2d, 0x96),
                Color::opaque(0x22, 0xe0, 0xff),
                Color::opaque(0x9a, 0x5c, 0xff),
                Color::opaque(0xff, 0x8a, 0x2b),
            ])
            .into(),
            tower: Link::default(),
            sign: Link::default(),
        }
    }
}

impl Building {
    /// Gives a building the looks that go with a number. It does nothing to a node that is no building.
    pub fn restyle(graph: &mut Graph, node: Handle<Node>, number: u64) {
        let Some(building) = graph.script::<Self>(node) else {
            return;
        };
        let tower = building.tower.node();
        let sign = building.sign.node();

        let mut random = SplitMix::new(number);
        let color = pick(&building.neon, &mut random);
        let height = random.between(*building.lowest, *building.tallest);

        Tint::set_coat(graph, node, color);
        if let Some(sign) = graph.script_mut::<Sign>(sign) {
            sign.number = random.number();
        }
        if let Some(windows) = graph.script_mut::<Windows>(tower) {
            windows.number = random.number();
            let transform = graph[tower].local_transform_mut();
            let mut scale = **transform.scale();
            scale.y = height;
            transform.set_scale(scale);
        }
    }
}

impl ScriptTrait for Building {}
