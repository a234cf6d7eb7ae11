//! Tells the figure of a runner or of a person what it is doing.
//!
//! A figure may have a Gait script, which swings its limbs, or an Animator, which plays its clips, or
//! both. Each method here tells whichever it has.

use arcade::view::*;

use super::gait::{Gait, Pose};
use crate::crowd_dash::rules::{person::Person, runner::Runner};

/// The node that a Runner's or a Person's Figure field leads to.
#[derive(Clone, Copy)]
pub struct Figure(pub Handle<Node>);

impl Figure {
    /// The figure of the person on this node. If there is none, telling it anything does nothing.
    pub fn of_person(graph: &Graph, node: Handle<Node>) -> Self {
        let person = graph.script::<Person>(node);
        Self(person.map_or(Handle::NONE, |person| *person.figure))
    }

    /// The figure of a seat's runner.
    pub fn of_runner(graph: &Graph, seat: Seat) -> Self {
        let runner = graph.script::<Runner>(Seats::of(graph).node(seat));
        Self(runner.map_or(Handle::NONE, |runner| *runner.figure))
    }

    /// Stands it up afresh. `phase`, from 0 to 1, keeps it out of step with the others.
    pub fn start(self, graph: &mut Graph, phase: f32) {
        if let Some(gait) = graph.script_mut::<Gait>(self.0) {
            gait.pose = Pose {
                phase,
                ..Pose::default()
            };
        }
        Animator::act(graph, self.0, |acting| *acting = Acting::starting(phase));
    }

    /// The speed is in units a second.
    pub fn set_speed(self, graph: &mut Graph, speed: f32) {
        if let Some(gait) = graph.script_mut::<Gait>(self.0) {
            gait.pose.speed = speed;
        }
        Animator::act(graph, self.0, |acting| acting.speed = speed);
    }

    /// Eases it into a swerve, from −1 to 1, over about `lag` seconds.
    pub fn lean(self, graph: &mut Graph, swerve: f32, lag: f32, dt: f32) {
        if let Some(gait) = graph.script_mut::<Gait>(self.0) {
            gait.pose.swerve = geometry::eased(gait.pose.swerve, swerve, lag, dt);
        }
    }

    pub fn fall(self, graph: &mut Graph) {
        if let Some(gait) = graph.script_mut::<Gait>(self.0) {
            gait.pose.since_fall = Some(0.0);
        }
        Animator::act(graph, self.0, |acting| acting.since_death = Some(0.0));
    }

    fn check(self, validator: &mut Validator) {
        // A figure decides nothing, so a replay plays even if it has had to do without one.
        if !validator.is_replay && !Animator::is_in(validator.graph, self.0) {
            validator.link::<Gait>("figure", self.0, "Gait or Animator");
        }
    }
}

/// The rules cannot name a script of the view, so their links to the figures are checked here.
impl Validate for Person {
    fn validate(&self, validator: &mut Validator) {
        Figure(*self.figure).check(validator);
    }
}

impl Validate for Runner {
    fn validate(&self, validator: &mut Validator) {
        Figure(*self.figure).check(validator);
    }
}
