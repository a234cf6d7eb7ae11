//! Animates a rat's model from what the rules say that the rat is doing.
//!
//! The view keeps the script's `Pose` up to date. On each frame the script turns that into an arrival, a
//! rear-back and a flash, and for a model with no clips also a scurry, a swinging tail, a lunge and a
//! fall. It sets only nodes' offsets and pre-rotations, which leaves position and rotation to clips.

use std::f32::consts::{PI, TAU};

use arcade::view::*;

use crate::rat_rumble::rules::{attacks, enemy::Enemy, player::Player};

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e670e68d-4afc-45cc-bf28-50368fa66d1e")]
#[visit(optional)]
pub struct RatModel {
    /// The node that holds all but the shadow. The game and the clips move it, so edit the nodes inside.
    pub frame: Tunable<Handle<Node>>,
    /// The node at the root of the tail, which the game swings.
    pub tail: Tunable<Handle<Node>>,
    /// How many hops it makes for each unit that it runs.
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
    /// How fast the tail swings while the rat stands still, in swings a second.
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

impl Default for RatModel {
    fn default() -> Self {
        Self {
            frame: Tunable::default(),
            tail: Tunable::default(),
            scurry_rate: 1.5.into(),
            scurry_height: 0.06.into(),
            scurry_wriggle: 7.0.into(),
            tail_sway: 24.0.into(),
            tail_rate: 0.9.into(),
            lunge: curve(&[(0.0, 0.1), (0.04, 0.32), (0.18, 0.0)]).into(),
            rear_angle: 42.0.into(),
            arrival: curve(&[(0.0, 0.2), (0.14, 1.15), (0.24, 1.0)]).into(),
            flash_color: Color::opaque(0xff, 0xff, 0xff).into(),
            flash: curve(&[(0.0, 1.0), (0.07, 1.0), (0.16, 0.0)]).into(),
            fall_seconds: 0.3.into(),
            fall_height: 0.28.into(),
            pose: Pose::default(),
        }
    }
}

/// What the view tells the model. Times are seconds since the thing happened.
#[derive(Clone, Debug, Default)]
pub struct Pose {
    /// In units a second.
    pub speed: f32,
    /// How far it has reared back, from 0 to 1.
    pub rearing: f32,
    /// `None` for a rat that was already there when the run came on screen.
    pub since_arrival: Option<f32>,
    pub since_bite: Option<f32>,
    pub since_flash: Option<f32>,
    pub since_fall: Option<f32>,
    /// How far through a pair of hops it is, from 0 to 1.
    stride: f32,
    /// How far through a swing the tail is, from 0 to 1.
    sway: f32,
}

impl Pose {
    /// The pose of a rat that has just appeared. `offset`, from 0 to 1, keeps a crowd out of step.
    pub fn arriving(offset: f32) -> Self {
        Self {
            since_arrival: Some(0.0),
            stride: offset,
            sway: offset,
            ..Self::default()
        }
    }
}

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
        let graph = &mut context.scene.graph;
        self.advance(context.dt);

        let has_die_clip = Animator::has_die_clip(graph, context.handle);
        self.pose_body(graph.try_get_node_mut(*self.frame)?, has_die_clip);
        self.pose_tail(graph.try_get_node_mut(*self.tail)?);

        if let Some(tint) = graph.script_mut::<Tint>(context.handle) {
            let strength = self.pose.since_flash.map(|age| self.flash.value_at(age));
            tint.flash = strength.map(|strength| faded(*self.flash_color, strength));
        }
        Ok(())
    }
}

impl RatModel {
    /// Moves the pose's cycles and timers on by one frame.
    fn advance(&mut self, dt: f32) {
        let pose = &mut self.pose;
        let hops = pose.speed * *self.scurry_rate * dt;
        pose.stride = (pose.stride + hops / 2.0).fract();
        pose.sway = (pose.sway + *self.tail_rate * dt + hops / 2.0).fract();

        let timers = [
            &mut pose.since_arrival,
            &mut pose.since_bite,
            &mut pose.since_flash,
            &mut pose.since_fall,
        ];
        for seconds in timers.into_iter().flatten() {
            *seconds += dt;
        }
    }

    fn pose_body(&self, frame: &mut Node, has_die_clip: bool) {
        let pose = &self.pose;
        // This swings between -1 and 1 as the rat runs, and dies away as it stops.
        let step = (pose.stride * TAU).sin() * pose.speed.min(1.0);
        let fallen = match pose.since_fall {
            Some(seconds) if !has_die_clip => (seconds / *self.fall_seconds).min(1.0),
            _ => 0.0,
        };

        let pitch = -(pose.rearing.sqrt() * *self.rear_angle).to_radians();
        let wriggle = (step * *self.scurry_wriggle).to_radians();
        let roll = fallen * PI;

        // A body that tips or rolls about its feet is lifted, or it would go through the floor.
        let lift = (2.0 * fallen - pitch.sin()) * *self.fall_height;
        let hop = step.abs() * *self.scurry_height;
        let lunge = pose.since_bite.map_or(0.0, |age| self.lunge.value_at(age));
        let age = pose.since_arrival.unwrap_or(f32::MAX);
        let size = self.arrival.value_at(age).max(0.001);

        frame
            .local_transform_mut()
            .set_rotation_offset(Vec3::new(0.0, hop + lift, lunge))
            .set_pre_rotation(UnitQuaternion::from_euler_angles(pitch, wriggle, roll))
            .set_scale(Vec3::repeat(size));
    }

    fn pose_tail(&self, tail: &mut Node) {
        let sway = ((self.pose.sway * TAU).sin() * *self.tail_sway).to_radians();
        tail.local_transform_mut()
            .set_pre_rotation(UnitQuaternion::from_euler_angles(0.0, sway, 0.0));
    }
}

fn check_model(model: Handle<Node>, validator: &mut Validator) {
    // A replay plays whether or not today's data can show it.
    if !validator.is_replay && !Animator::is_in(validator.graph, model) {
        validator.link::<RatModel>("model", model, "Rat model or Animator");
    }
}

/// The rules cannot name a script of the view, so their links to the model are checked here.
impl Validate for Player {
    fn validate(&self, validator: &mut Validator) {
        check_model(*self.model, validator);
    }
}

impl Validate for Enemy {
    fn validate(&self, validator: &mut Validator) {
        attacks::validate(&self.attacks, validator);
        check_model(*self.model, validator);
    }
}
