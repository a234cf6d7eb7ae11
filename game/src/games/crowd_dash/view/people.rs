//! Makes a pooled person a different passer-by each time it is put out.

use super::gait::{Gait, Pose};
use crate::games::crowd_dash::rules::{person::Person, runner::Runner, swatch::pick};
use crate::kit::prelude::*;

/// Gives a person the looks that go with an id. Does nothing to a node that is no person.
pub fn restyle(graph: &mut Graph, node: Handle<Node>, id: u32) {
    let Some(person) = graph.script::<Person>(node) else {
        return;
    };
    let (mut random, figure, head) = (SplitMix::new(id.into()), *person.figure, *person.head);
    let (clothes, skin) = (
        pick(&person.clothes, &mut random),
        pick(&person.skins, &mut random),
    );
    let turn = random.between(-*person.turn, *person.turn).to_radians();
    let height = 1.0 + random.between(-*person.height_spread, *person.height_spread);
    Tint::set_coat(graph, figure, clothes);
    Tint::set_coat(graph, head, skin);
    let phase = random.unit();
    graph.change(figure, |gait: &mut Gait| {
        gait.pose = Pose {
            phase,
            ..Pose::default()
        }
    });
    Animator::act(graph, figure, |acting| *acting = Acting::starting(phase));
    let turned = UnitQuaternion::from_axis_angle(&Vec3::y_axis(), turn);
    graph[node]
        .local_transform_mut()
        .set_rotation(turned)
        .set_scale(Vec3::new(1.0, height, 1.0));
}

fn check_figure(figure: Handle<Node>, validator: &mut Validator) {
    if !Animator::is_in(validator.graph, figure) {
        validator.link::<Gait>("figure", figure, "Gait or Animator");
    }
}

/// The rules cannot name a script of the view, so their links to the figures are checked here.
impl Validate for Person {
    fn validate(&self, validator: &mut Validator) {
        check_figure(*self.figure, validator);
    }
}

impl Validate for Runner {
    fn validate(&self, validator: &mut Validator) {
        check_figure(*self.figure, validator);
    }
}
