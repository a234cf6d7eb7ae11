//! The rat's motion that follows the rules: its arrival, rear-back and flash. For a model with no
//! clips it can also make a scurry, tail, lunge and fall.

use std::f32::consts::{PI, TAU};

use crate::games::rat_rumble::rules::{enemy::EnemyRat, player::PlayerRat};
use crate::kit::prelude::*;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e670e68d-4afc-45cc-bf28-50368fa66d1e")]
#[visit(optional)]
pub struct RatModel {
    /// The node that holds all but the shadow. The game and the clips move it, so edit the nodes inside.
    pub frame: Tunable<Handle<Node>>,
    /// The node at the root of the tail, which the game swings.
    pub tail: Tunable<Handle<Node>>,
    /// Hops for each unit run.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.1)]
    pub scurry_rate: Tunable<f32>,
    /// Height of a hop, in units.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub scurry_height: Tunable<f32>,
    /// How far the body wriggles to each side, in degrees.
    #[reflect(min_value = 0.0, max_value = 90.0, step = 1.0)]
    pub scurry_wriggle: Tunable<f32>,
    /// How far the tail swings to each side, in degrees.
    #[reflect(min_value = 0.0, max_value = 90.0, step = 1.0)]
    pub tail_sway: Tunable<f32>,
    /// Swings a second while standing still.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.1)]
    pub tail_rate: Tunable<f32>,
    /// How far forward a bite throws the body, in units, by seconds since the bite.
    pub lunge: Tunable<Curve>,
    /// How far an enemy tips back before its bite, in degrees.
    #[reflect(min_value = 0.0, max_value = 90.0, step = 1.0)]
    pub rear_angle: Tunable<f32>,
    /// Size, where 1 is the usual, by seconds since it appeared.
    pub arrival: Tunable<Curve>,
    /// The colour of the flash when it is bitten.
    pub flash_color: Tunable<Color>,
    /// Strength of the flash, from 0 to 1, by seconds since the bite.
    pub flash: Tunable<Curve>,
    /// How long a beaten rat takes to roll over, in seconds, unless it has a die clip.
    #[reflect(min_value = 0.01, max_value = 10.0, step = 0.05)]
    pub fall_seconds: Tunable<f32>,
    /// Height of the body's axis, which it rolls about, in units.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.01)]
    pub fall_height: Tunable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub pose: Pose,
}

/// What the view tells the model. Times are seconds since the thing happened.
#[derive(Clone, Debug, Default)]
pub struct Pose {
    pub speed: f32,
    pub rearing: f32,
    pub age: f32,
    pub since_bite: Option<f32>,
    pub since_flash: Option<f32>,
    pub since_fall: Option<f32>,
    stride: f32,
    sway: f32,
}

impl Pose {
    /// `offset` keeps a crowd out of step.
    pub fn arriving(offset: f32) -> Self {
        Self {
            stride: offset,
            sway: offset,
            ..Self::default()
        }
    }
}

/// It sets a node's offset and pre-rotation, which leaves the position and rotation to clips.
impl ScriptTrait for RatModel {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &mut context.scene.graph;
        graph.place(*self.frame, Vec3::zeros(), 0.0);
        graph
            .try_get_node_mut(*self.tail)?
            .local_transform_mut()
            .set_rotation(UnitQuaternion::identity());
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let (pose, dt, graph) = (&mut self.pose, context.dt, &mut context.scene.graph);
        let hops = pose.speed * *self.scurry_rate * dt;
        pose.stride = (pose.stride + hops / 2.0).fract();
        pose.sway = (pose.sway + *self.tail_rate * dt + hops / 2.0).fract();
        pose.age += dt;
        for since in [
            &mut pose.since_bite,
            &mut pose.since_flash,
            &mut pose.since_fall,
        ]
        .into_iter()
        .flatten()
        {
            *since += dt;
        }

        let step = (pose.stride * TAU).sin() * pose.speed.min(1.0);
        let lunge = pose
            .since_bite
            .map_or(0.0, |since| self.lunge.value_at(since));
        let fall = pose
            .since_fall
            .filter(|_| !Animator::has_die_clip(graph, context.handle))
            .map_or(0.0, |since| (since / *self.fall_seconds).min(1.0));
        let pitch = -(pose.rearing.sqrt() * *self.rear_angle).to_radians();
        let height =
            step.abs() * *self.scurry_height + (2.0 * fall - pitch.sin()) * *self.fall_height;
        let size = self.arrival.value_at(pose.age);
        graph
            .try_get_node_mut(*self.frame)?
            .local_transform_mut()
            .set_rotation_offset(Vec3::new(0.0, height, lunge))
            .set_pre_rotation(UnitQuaternion::from_euler_angles(
                pitch,
                (step * *self.scurry_wriggle).to_radians(),
                fall * PI,
            ))
            .set_scale(Vec3::repeat(size.max(0.001)));
        let sway = ((pose.sway * TAU).sin() * *self.tail_sway).to_radians();
        graph
            .try_get_node_mut(*self.tail)?
            .local_transform_mut()
            .set_pre_rotation(UnitQuaternion::from_euler_angles(0.0, sway, 0.0));
        graph.change(context.handle, |tint: &mut Tint| {
            tint.flash = pose
                .since_flash
                .map(|since| faded(*self.flash_color, self.flash.value_at(since)))
        });
        Ok(())
    }
}

fn check_model(model: Handle<Node>, validator: &mut Validator) {
    if !Animator::is_in(validator.graph, model) {
        validator.link::<RatModel>("model", model, "Rat model or Animator");
    }
}

/// The rules cannot name a script of the view, so their links to the model are checked here.
impl Validate for PlayerRat {
    fn validate(&self, validator: &mut Validator) {
        check_model(*self.model, validator);
    }
}

impl Validate for EnemyRat {
    fn validate(&self, validator: &mut Validator) {
        check_model(*self.model, validator);
    }
}
