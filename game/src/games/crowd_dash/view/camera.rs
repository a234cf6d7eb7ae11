//! The camera chases the runner: it widens with speed, tilts against a swerve, and shakes.

use std::f32::consts::TAU;

use fyrox::scene::camera::{Camera, Projection};

use crate::kit::prelude::*;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "cfa89ad6-e05b-43a6-b123-8cb6e99bf560")]
#[visit(optional)]
pub struct ChaseCamera {
    /// Height above the street, in units.
    #[reflect(min_value = 0.5, max_value = 100.0, step = 0.1)]
    pub height: Tunable<f32>,
    /// Distance behind the runner, in units.
    #[reflect(min_value = 0.5, max_value = 100.0, step = 0.1)]
    pub back: Tunable<f32>,
    /// It looks at the street this far ahead of the runner, in units.
    #[reflect(min_value = 0.0, max_value = 200.0, step = 0.5)]
    pub look_ahead: Tunable<f32>,
    /// The share of the runner's sideways position that it takes, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub follow: Tunable<f32>,
    /// How long it takes to catch up with a swerve, in seconds.
    #[reflect(min_value = 0.01, max_value = 5.0, step = 0.01)]
    pub lag: Tunable<f32>,
    /// The view from top to bottom at the starting speed, in degrees.
    #[reflect(min_value = 20.0, max_value = 140.0, step = 1.0)]
    pub start_view: Tunable<f32>,
    /// The view at top speed, in degrees.
    #[reflect(min_value = 20.0, max_value = 140.0, step = 1.0)]
    pub top_view: Tunable<f32>,
    /// How far it tilts against a full swerve, in radians.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub tilt: Tunable<f32>,
    /// How long the tilt takes to build up and to die away, in seconds.
    #[reflect(min_value = 0.01, max_value = 5.0, step = 0.01)]
    pub tilt_lag: Tunable<f32>,
    /// The shake at a speed milestone, a near miss or a collision.
    pub shake: Shake,
    #[visit(skip)]
    #[reflect(hidden)]
    x: f32,
    #[visit(skip)]
    #[reflect(hidden)]
    swerve: f32,
    /// The latest shake's strength, where 1 is the usual, and its age in seconds.
    #[visit(skip)]
    #[reflect(hidden)]
    shaking: (f32, f32),
}

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Shake {
    /// How far it throws the camera at first, in units.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.01)]
    pub size: Tunable<f32>,
    /// How long it lasts, in seconds.
    #[reflect(min_value = 0.01, max_value = 3.0, step = 0.05)]
    pub seconds: Tunable<f32>,
    /// How often it halves in that time.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.5)]
    pub halvings: Tunable<f32>,
    /// Swings a second.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 1.0)]
    pub rate: Tunable<f32>,
    /// How many times as hard it is on a collision.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub on_death: Tunable<f32>,
    /// How many times as hard it is on a near miss.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub on_near_miss: Tunable<f32>,
}

/// What the camera follows.
pub struct Subject {
    pub x: f32,
    pub swerve: f32,
    /// From 0 at the starting speed to 1 at the top.
    pub haste: f32,
}

impl ChaseCamera {
    /// A weak shake does not cut a stronger one short.
    pub fn start_shake(&mut self, strength: f32) {
        if strength >= self.shake_left() {
            self.shaking = (strength, 0.0);
        }
    }

    fn shake_left(&self) -> f32 {
        let life = self.shaking.1 / *self.shake.seconds;
        if life < 1.0 {
            self.shaking.0 * (-life * *self.shake.halvings).exp2()
        } else {
            0.0
        }
    }

    /// `shake` is the player's option, from 0 to 1. It softens both the shake and the tilt.
    pub fn chase(graph: &mut Graph, node: Handle<Node>, subject: &Subject, dt: f32, shake: f32) {
        let Some(camera) = graph.script_mut::<Self>(node) else {
            return;
        };
        camera.x = geometry::eased(camera.x, subject.x * *camera.follow, *camera.lag, dt);
        camera.swerve = geometry::eased(camera.swerve, subject.swerve, *camera.tilt_lag, dt);
        let (rise, slide) = (camera.shaking.1 * *camera.shake.rate * TAU).sin_cos();
        let thrown = Vec3::new(slide, rise, 0.0) * camera.shake_left() * *camera.shake.size * shake;
        camera.shaking.1 = (camera.shaking.1 + dt).min(*camera.shake.seconds);

        let position = Vec3::new(camera.x, *camera.height, *camera.back) + thrown;
        let gaze = Vec3::new(0.0, -*camera.height, -*camera.back - *camera.look_ahead);
        let tilt =
            UnitQuaternion::from_axis_angle(&Vec3::z_axis(), -camera.swerve * *camera.tilt * shake);
        let view = lerp(*camera.start_view, *camera.top_view, subject.haste).to_radians();
        let node = &mut graph[node];
        let rotation = UnitQuaternion::face_towards(&gaze, &Vec3::y()) * tilt;
        node.local_transform_mut()
            .set_position(position)
            .set_rotation(rotation);
        if let Some(Projection::Perspective(lens)) =
            node.cast_mut::<Camera>().map(Camera::projection_mut)
        {
            lens.fov = view;
        }
    }
}

impl ScriptTrait for ChaseCamera {}
