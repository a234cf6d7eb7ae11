//! Where an FBX Model stands. The engine's transform has the same pivots and offsets as FBX's.

use fyrox::scene::transform::{Transform, TransformBuilder};

use super::objects::Object;
use crate::engine::*;

/// The axes that a rotation turns about, first to last.
pub type RotationOrder = [usize; 3];

/// By the value of the property RotationOrder.
const ROTATION_ORDERS: [RotationOrder; 6] = [
    [0, 1, 2],
    [0, 2, 1],
    [1, 2, 0],
    [1, 0, 2],
    [2, 0, 1],
    [2, 1, 0],
];
/// Every rotation but a Model's own has this order.
const USUAL_ORDER: RotationOrder = ROTATION_ORDERS[0];

pub fn rotation_order(model: Object) -> RotationOrder {
    let index = model.number("RotationOrder").unwrap_or(0.0) as usize;
    *ROTATION_ORDERS.get(index).unwrap_or(&USUAL_ORDER)
}

pub fn rotation(degrees: Vec3, order: RotationOrder) -> UnitQuaternion<f32> {
    let mut rotation = UnitQuaternion::identity();
    for axis in order {
        let angle = degrees[axis].to_radians();
        rotation = UnitQuaternion::from_axis_angle(&Vec3::ith_axis(axis), angle) * rotation;
    }
    rotation
}

pub fn transform(model: Object) -> Transform {
    let vector = |name| model.vector(name).unwrap_or_default();
    TransformBuilder::new()
        .with_local_position(vector("Lcl Translation"))
        .with_local_rotation(rotation(vector("Lcl Rotation"), rotation_order(model)))
        .with_local_scale(model.vector("Lcl Scaling").unwrap_or(Vec3::repeat(1.0)))
        .with_pre_rotation(rotation(vector("PreRotation"), USUAL_ORDER))
        .with_post_rotation(rotation(vector("PostRotation"), USUAL_ORDER))
        .with_rotation_offset(vector("RotationOffset"))
        .with_rotation_pivot(vector("RotationPivot"))
        .with_scaling_offset(vector("ScalingOffset"))
        .with_scaling_pivot(vector("ScalingPivot"))
        .build()
}

/// A further transform for the Model's own mesh, which its children do not take.
pub fn geometric_transform(model: Object) -> Matrix4<f32> {
    let position = model.vector("GeometricTranslation").unwrap_or_default();
    let degrees = model.vector("GeometricRotation").unwrap_or_default();
    let scale = model
        .vector("GeometricScaling")
        .unwrap_or(Vec3::repeat(1.0));
    Matrix4::new_translation(&position)
        * rotation(degrees, USUAL_ORDER).to_homogeneous()
        * Matrix4::new_nonuniform_scaling(&scale)
}
