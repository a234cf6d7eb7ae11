//! Brings a figure to life with swinging limbs, a bounce, a lean into a swerve, and a fall.
//!
//! The view keeps the script's `Pose` up to date, and on each frame the script moves the nodes to match.
//! It sets only their offsets and pre-rotations, which leaves position and rotation to clips.

use std::f32::consts::TAU;

use arcade::view::*;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "ba82a3b4-1a2e-4e06-823a-863635f0496c")]
#[visit(optional)]
pub struct Gait {
    /// The joints that swing. The game also moves this node, so edit the nodes inside it.
    pub limbs: Tunable<Vec<Limb>>,
    /// How fast the limbs swing while it stands still, in cycles a second. A cycle is two steps.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.05)]
    pub rate: Tunable<f32>,
    /// How many more cycles they make for each unit that it runs.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.01)]
    pub rate_per_unit: Tunable<f32>,
    /// Height of the bounce in each step, in units.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub bounce: Tunable<f32>,
    /// How far it rocks from side to side, in degrees.
    #[reflect(min_value = 0.0, max_value = 45.0, step = 0.5)]
    pub rock: Tunable<f32>,
    /// How far it leans into a full swerve, in degrees.
    #[reflect(min_value = 0.0, max_value = 90.0, step = 1.0)]
    pub lean: Tunable<f32>,
    /// How far it has toppled backwards, in degrees, by seconds since a collision.
    pub fall_angle: Tunable<Curve>,
    /// How far it is off the ground, in units, by seconds since a collision.
    pub fall_height: Tunable<Curve>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub pose: Pose,
}

impl Default for Gait {
    fn default() -> Self {
        Self {
            limbs: Tunable::default(),
            rate: 0.85.into(),
            rate_per_unit: 0.06.into(),
            bounce: 0.04.into(),
            rock: 2.5.into(),
            lean: 20.0.into(),
            fall_angle: curve(&[(0.0, 0.0), (0.08, 24.0), (0.45, 88.0)]).into(),
            fall_height: curve(&[(0.0, 0.0), (0.2, 0.35), (0.45, 0.22)]).into(),
            pose: Pose::default(),
        }
    }
}

#[derive(Visit, Reflect, Clone, Debug, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "b5a16cc7-f5f0-4bf3-8961-c1f521b9be3c")]
#[visit(optional)]
pub struct Limb {
    /// The node that turns, about its own origin.
    pub joint: Handle<Node>,
    /// The middle of its swing, in degrees. Positive takes a hanging limb backwards.
    #[reflect(min_value = -180.0, max_value = 180.0, step = 1.0)]
    pub bend: f32,
    /// How far it swings each way, in degrees.
    #[reflect(min_value = 0.0, max_value = 180.0, step = 1.0)]
    pub swing: f32,
    /// How far into the cycle it starts, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub phase: f32,
}

impl Default for Limb {
    fn default() -> Self {
        Self {
            joint: Handle::NONE,
            bend: 0.0,
            swing: 24.0,
            phase: 0.0,
        }
    }
}

/// What the view tells the figure.
#[derive(Clone, Debug, Default)]
pub struct Pose {
    /// In units a second.
    pub speed: f32,
    /// From −1, a full swerve to its left, to 1.
    pub swerve: f32,
    /// How far through a cycle it is, from 0 to 1.
    pub phase: f32,
    /// The seconds since it was knocked down, if it has been.
    pub since_fall: Option<f32>,
}

impl ScriptTrait for Gait {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &mut context.scene.graph;
        graph.place(context.handle, Vec3::zeros(), 0.0);
        for limb in self.limbs.iter() {
            graph
                .try_get_node_mut(limb.joint)?
                .local_transform_mut()
                .set_rotation(UnitQuaternion::identity());
        }
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &mut context.scene.graph;
        self.advance(context.dt);

        for limb in self.limbs.iter() {
            let angle = (limb.bend + limb.swing * self.swing(limb.phase)).to_radians();
            graph
                .try_get_node_mut(limb.joint)?
                .local_transform_mut()
                .set_pre_rotation(UnitQuaternion::from_axis_angle(&Vec3::x_axis(), angle));
        }

        let mut height = self.swing(0.0).abs() * *self.bounce;
        let mut pitch = 0.0;
        if let Some(seconds) = self.pose.since_fall {
            height = self.fall_height.value_at(seconds);
            pitch = -self.fall_angle.value_at(seconds).to_radians();
        }
        let roll = (self.pose.swerve * *self.lean + self.swing(0.0) * *self.rock).to_radians();
        graph
            .try_get_node_mut(context.handle)?
            .local_transform_mut()
            .set_rotation_offset(Vec3::y() * height)
            .set_pre_rotation(UnitQuaternion::from_euler_angles(pitch, 0.0, roll));
        Ok(())
    }
}

impl Gait {
    /// Moves the cycle on by one frame. The limbs of a figure that is falling stay as they were.
    fn advance(&mut self, dt: f32) {
        let pose = &mut self.pose;
        if let Some(seconds) = &mut pose.since_fall {
            *seconds += dt;
        } else {
            let rate = *self.rate + pose.speed * *self.rate_per_unit;
            pose.phase = (pose.phase + rate * dt).fract();
        }
    }

    /// How far a part has swung, from −1 to 1, if it is `offset` of a cycle ahead of the body.
    fn swing(&self, offset: f32) -> f32 {
        ((self.pose.phase + offset) * TAU).sin()
    }
}
