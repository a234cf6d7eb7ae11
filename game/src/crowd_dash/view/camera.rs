//! The camera, which chases the runners from behind.
//!
//! It follows part of each swerve and tilts against it, widens its view with speed and boosts, and shakes when the
//! view tells it to. It follows the middle of several runners, and backs away if they would not all fit. The
//! view moves it right after the runners, so that they are never a frame apart.

use std::f32::consts::TAU;

use arcade::view::*;
use fyrox::scene::camera::{Camera, Projection};

/// No slowdown narrows the view beyond this, in degrees.
const NARROWEST_VIEW: f32 = 20.0;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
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
    /// How much wider the view is while an effect doubles the runner's speed, in degrees. A slowdown narrows it.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 1.0)]
    pub boost_view: Tunable<f32>,
    /// How far it tilts against a full swerve, in radians.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub tilt: Tunable<f32>,
    /// How long the tilt takes to build up and to die away, in seconds.
    #[reflect(min_value = 0.01, max_value = 5.0, step = 0.01)]
    pub tilt_lag: Tunable<f32>,
    /// The shake at a speed milestone, a near miss or a collision.
    pub shake: Shake,
    /// How it makes room for several runners.
    pub framing: Framing,
    /// Where across the street it is.
    #[visit(skip)]
    #[reflect(hidden)]
    x: f32,
    /// The swerve that it is tilted against, which trails the runner's.
    #[visit(skip)]
    #[reflect(hidden)]
    swerve: f32,
    /// The boost that its view is widened for, which trails the runner's.
    #[visit(skip)]
    #[reflect(hidden)]
    boost: f32,
    /// The latest shake's strength as it began, where 1 is the usual.
    #[visit(skip)]
    #[reflect(hidden)]
    shake_strength: f32,
    /// The seconds since that shake began.
    #[visit(skip)]
    #[reflect(hidden)]
    shake_age: f32,
}

impl Default for ChaseCamera {
    fn default() -> Self {
        Self {
            height: 5.0.into(),
            back: 7.2.into(),
            look_ahead: 11.0.into(),
            follow: 0.6.into(),
            lag: 0.12.into(),
            start_view: 70.0.into(),
            top_view: 85.0.into(),
            boost_view: 18.0.into(),
            tilt: 0.12.into(),
            tilt_lag: 0.22.into(),
            shake: Shake::default(),
            framing: Framing::default(),
            x: 0.0,
            swerve: 0.0,
            boost: 0.0,
            shake_strength: 0.0,
            shake_age: 0.0,
        }
    }
}

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Shake {
    /// How far it throws the camera at first, in units.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.01)]
    pub size: Tunable<f32>,
    /// How long it lasts, in seconds.
    #[reflect(min_value = 0.01, max_value = 3.0, step = 0.05)]
    pub seconds: Tunable<f32>,
    /// How many times its strength halves in that time.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.5)]
    pub halvings: Tunable<f32>,
    /// How fast it swings, in swings a second.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 1.0)]
    pub rate: Tunable<f32>,
    /// How many times as hard it is on a collision.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub on_death: Tunable<f32>,
    /// How many times as hard it is on a near miss.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub on_near_miss: Tunable<f32>,
}

impl Default for Shake {
    fn default() -> Self {
        Self {
            size: 0.25.into(),
            seconds: 0.35.into(),
            halvings: 4.0.into(),
            rate: 17.0.into(),
            on_death: 1.5.into(),
            on_near_miss: 0.15.into(),
        }
    }
}

/// What the camera follows.
pub struct Subject<'a> {
    /// Where the runners are drawn.
    pub runners: &'a [Vec3],
    /// From −1, a full swerve to the left, to 1.
    pub swerve: f32,
    /// From 0 at the starting speed to 1 at the top.
    pub haste: f32,
    /// From −1, when effects have stopped the runner, to 1, when they have doubled its speed.
    pub boost: f32,
}

impl ChaseCamera {
    /// Starts a shake, unless a stronger one is still going on.
    pub fn start_shake(&mut self, strength: f32) {
        if strength >= self.shake_left() {
            self.shake_strength = strength;
            self.shake_age = 0.0;
        }
    }

    /// The latest shake's strength by now.
    fn shake_left(&self) -> f32 {
        let life = self.shake_age / *self.shake.seconds;
        if life < 1.0 {
            self.shake_strength * (-life * *self.shake.halvings).exp2()
        } else {
            0.0
        }
    }

    /// How far the shake throws the camera now. It goes round in a shrinking circle.
    fn shake_offset(&self) -> Vec3 {
        let (rise, slide) = (self.shake_age * *self.shake.rate * TAU).sin_cos();
        Vec3::new(slide, rise, 0.0) * self.shake_left() * *self.shake.size
    }

    /// Moves the camera on this node on by one frame.
    pub fn chase(node: Handle<Node>, subject: &Subject, context: &mut ViewContext) {
        let graph = &mut *context.graph;
        let dt = context.dt;
        let Some(mut camera) = graph.script::<Self>(node).cloned() else {
            return;
        };
        let middle = Framing::middle(subject.runners).x;
        camera.x = geometry::eased(camera.x, middle * *camera.follow, *camera.lag, dt);
        camera.swerve = geometry::eased(camera.swerve, subject.swerve, *camera.tilt_lag, dt);
        camera.boost = geometry::eased(camera.boost, subject.boost, *camera.tilt_lag, dt);
        camera.widen_view(&mut graph[node], subject.haste);

        // The zoom is worked out for a camera that neither shakes nor tilts.
        let focus = Vec3::x() * camera.x;
        let offset = Vec3::new(0.0, *camera.height, *camera.back);
        let gaze = Vec3::new(0.0, -*camera.height, -*camera.back - *camera.look_ahead);
        let upright = UnitQuaternion::face_towards(&gaze, &Vec3::y());
        graph[node]
            .local_transform_mut()
            .set_position(focus + offset)
            .set_rotation(upright);
        let unzoomed = CameraView::of(graph, context.size).unwrap_or_default();
        let zoom = camera.framing.zoom(&unzoomed, focus, subject.runners, dt);

        // The player's option softens both the shake and the tilt.
        let shake = context.feedback.shake;
        let tilt = -camera.swerve * *camera.tilt * shake;
        graph[node]
            .local_transform_mut()
            .set_position(focus + offset * zoom + camera.shake_offset() * shake)
            .set_rotation(upright * UnitQuaternion::from_axis_angle(&Vec3::z_axis(), tilt));
        camera.shake_age = (camera.shake_age + dt).min(*camera.shake.seconds);
        graph.change(node, |script: &mut Self| *script = camera);
    }

    fn widen_view(&self, node: &mut Node, haste: f32) {
        let usual_view = lerp(*self.start_view, *self.top_view, haste);
        let view_degrees = (usual_view + self.boost * *self.boost_view).max(NARROWEST_VIEW);
        if let Some(engine_camera) = node.cast_mut::<Camera>()
            && let Projection::Perspective(lens) = engine_camera.projection_mut()
        {
            lens.fov = view_degrees.to_radians();
        }
    }
}

impl ScriptTrait for ChaseCamera {}
