//! Geometry on the ground, where x is the screen's right and y is up the screen.

use crate::prelude::*;

/// The direction at `angle` radians anticlockwise from the x axis.
pub fn heading(angle: f32) -> Vec2 {
    let (sine, cosine) = libm::sincosf(angle);
    Vec2::new(cosine, sine)
}

/// The direction of a sunflower's seed: however many are taken, they are evenly spread.
pub fn spread_heading(index: usize) -> Vec2 {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    heading(index as f32 * GOLDEN_ANGLE)
}

/// A quarter turn anticlockwise.
#[inline]
pub fn left_of(vector: Vec2) -> Vec2 {
    Vec2::new(-vector.y, vector.x)
}

pub fn rotated(vector: Vec2, angle: f32) -> Vec2 {
    let turn = heading(angle);
    Vec2::new(
        turn.x * vector.x - turn.y * vector.y,
        turn.y * vector.x + turn.x * vector.y,
    )
}

/// `None` for a vector too short to have a direction.
pub fn unit(vector: Vec2) -> Option<Vec2> {
    vector.try_normalize(1e-5)
}

pub fn nearest(points: impl IntoIterator<Item = Vec2>, to: Vec2) -> Option<Vec2> {
    points
        .into_iter()
        .min_by(|a, b| (a - to).norm_squared().total_cmp(&(b - to).norm_squared()))
}

pub fn approach(from: Vec2, to: Vec2, step: f32) -> Vec2 {
    from + (to - from).cap_magnitude(step)
}

/// Turns a unit vector towards another by at most `step` radians.
pub fn turned(facing: Vec2, toward: Vec2, step: f32) -> Vec2 {
    if facing.dot(&toward) >= libm::cosf(step.min(std::f32::consts::PI)) {
        return toward;
    }
    rotated(facing, step.copysign(facing.perp(&toward))).normalize()
}

/// Whether `offset` lies in a cone of this full width about `facing`. The apex does.
pub fn in_cone(facing: Vec2, offset: Vec2, degrees: f32) -> bool {
    unit(offset).is_none_or(|toward| {
        degrees >= 360.0 || facing.dot(&toward) >= libm::cosf(degrees.to_radians() / 2.0)
    })
}

pub fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Trails a target by about `lag` seconds, alike at any frame rate.
pub fn eased(value: f32, target: f32, lag: f32, dt: f32) -> f32 {
    lerp(target, value, libm::expf(-dt / lag.max(1e-6)))
}

/// The scene's point above a point on the ground. Up the screen is the scene's −z.
pub fn to_world(point: Vec2, height: f32) -> Vec3 {
    Vec3::new(point.x, height, -point.y)
}

/// The turn about the vertical that points a model, built looking along +z, along `facing`.
pub fn yaw(facing: Vec2) -> f32 {
    libm::atan2f(facing.x, -facing.y)
}

/// The share of a motion after which a box meets one that was `offset` away. `reach` is the sum of their half sizes.
pub fn first_touch(offset: Vec2, motion: Vec2, reach: Vec2) -> Option<f32> {
    let (mut enters, mut leaves) = (0.0_f32, 1.0_f32);
    for axis in 0..2 {
        let (near, far) = (offset[axis] - reach[axis], offset[axis] + reach[axis]);
        if motion[axis] != 0.0 {
            let (one, other) = (near / motion[axis], far / motion[axis]);
            (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
        } else if near >= 0.0 || far <= 0.0 {
            return None;
        }
    }
    (enters < leaves).then_some(enters)
}

/// How close a motion comes to a point that was `offset` away.
pub fn closest_pass(offset: Vec2, motion: Vec2) -> f32 {
    let share = offset.dot(&motion) / motion.norm_squared().max(f32::MIN_POSITIVE);
    (offset - motion * share.clamp(0.0, 1.0)).norm()
}
