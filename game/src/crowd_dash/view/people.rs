//! Makes a pooled person a different passer-by each time that it is put out.
//!
//! The looks follow from the person's id alone, so a replay shows the same people after any seek.

use arcade::view::*;

use super::figure::Figure;
use crate::crowd_dash::rules::{person::Person, swatch::pick};

/// Gives a person the looks that go with an id. It does nothing to a node that is no person.
pub fn restyle(graph: &mut Graph, node: Handle<Node>, id: u32) {
    let Some(person) = graph.script::<Person>(node) else {
        return;
    };
    let figure = *person.figure;
    let head = *person.head;

    let mut random = SplitMix::new(id.into());
    let clothes = pick(&person.clothes, &mut random);
    let skin = pick(&person.skins, &mut random);
    let turn = random.between(-*person.turn, *person.turn).to_radians();
    let height = 1.0 + random.between(-*person.height_spread, *person.height_spread);
    let phase = random.unit();

    Tint::set_coat(graph, figure, clothes);
    Tint::set_coat(graph, head, skin);
    Figure(figure).start(graph, phase);
    graph[node]
        .local_transform_mut()
        .set_rotation(UnitQuaternion::from_axis_angle(&Vec3::y_axis(), turn))
        .set_scale(Vec3::new(1.0, height, 1.0));
}
