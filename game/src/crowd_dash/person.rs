//! One of the crowd: a box to the rules, and a different passer-by each time it is put out.

use super::{
    gait::{Gait, Pose},
    swatch::{Swatch, pick},
};
use crate::{prelude::*, render::Tint, run::Lot};

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e0a07f77-d361-4a7c-b1ed-e65b4f844f44")]
#[visit(optional)]
pub struct Person {
    /// The body's size across the street, in units.
    #[reflect(min_value = 0.01, max_value = 3.0, step = 0.05)]
    pub width: Tunable<f32>,
    /// The body's size along the street, in units.
    #[reflect(min_value = 0.01, max_value = 3.0, step = 0.05)]
    pub depth: Tunable<f32>,
    /// Clothing colours. Each person wears one; bright ones show best in the dark.
    pub clothes: Tunable<Vec<Swatch>>,
    /// Skin colours. Each person has one.
    pub skins: Tunable<Vec<Swatch>>,
    /// How far one may be turned from facing the runner, in degrees.
    #[reflect(min_value = 0.0, max_value = 180.0, step = 1.0)]
    pub turn: Tunable<f32>,
    /// How much taller or shorter than the model one may be, as a share of its height.
    #[reflect(min_value = 0.0, max_value = 0.5, step = 0.01)]
    pub height_spread: Tunable<f32>,
    /// The node with the Gait script, and the Tint that takes the clothing colour.
    pub figure: Tunable<Handle<Node>>,
    /// The node with the Tint that takes the skin colour.
    pub head: Tunable<Handle<Node>>,
    #[visit(skip)]
    #[reflect(hidden)]
    dressed_as: Option<u32>,
}

impl Person {
    /// Gives a pooled person the looks that go with an id, unless it has them already.
    pub fn dress(graph: &mut Graph, node: Handle<Node>, id: u32) {
        let Some(person) = graph.script_mut::<Self>(node).filter(|person| person.dressed_as != Some(id))
        else {
            return;
        };
        person.dressed_as = Some(id);
        let (mut lot, figure, head) = (Lot::new(id.into()), *person.figure, *person.head);
        let (clothes, skin) = (pick(&person.clothes, &mut lot), pick(&person.skins, &mut lot));
        let turn = lot.between(-*person.turn, *person.turn).to_radians();
        let height = 1.0 + lot.between(-*person.height_spread, *person.height_spread);
        Tint::dye(graph, figure, clothes);
        Tint::dye(graph, head, skin);
        graph.change(figure, |gait: &mut Gait| gait.pose = Pose { phase: lot.unit(), ..Pose::default() });
        if let Ok(node) = graph.try_get_node_mut(node) {
            let turned = UnitQuaternion::from_axis_angle(&Vec3::y_axis(), turn);
            node.local_transform_mut().set_rotation(turned).set_scale(Vec3::new(1.0, height, 1.0));
        }
    }
}

impl ScriptTrait for Person {}

impl Checked for Person {
    fn check(&self, complaints: &mut Complaints) {
        complaints.link::<Gait>("figure", *self.figure);
        complaints.link::<Tint>("figure", *self.figure);
        complaints.link::<Tint>("head", *self.head);
    }
}
