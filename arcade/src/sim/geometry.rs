//! Geometry on the ground, where x is the screen's right and y is up the screen.
//!
//! Rules work in these two dimensions, and views turn the results into the scene's three with
//! [`to_world`]. Angles are in radians unless a name says otherwise. All trigonometry here comes from
//! `libm`, which gives the same bits on every platform, so rules may use any of it.

use crate::prelude::*;

/// The direction at `angle` radians anticlockwise from the x axis.
pub fn heading(angle: f32) -> Vec2 {
    let (sine, cosine) = libm::sincosf(angle);
    Vec2::new(cosine, sine)
}

/// The nth of a series of directions that are evenly spread, however many are taken. Each is the
/// golden angle on from the last, like the seeds of a sunflower.
pub fn spread_heading(index: usize) -> Vec2 {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    heading(index as f32 * GOLDEN_ANGLE)
}

/// The vector after a quarter turn anticlockwise.
#[inline]
pub fn left_of(vector: Vec2) -> Vec2 {
    Vec2::new(-vector.y, vector.x)
}

/// The vector after a turn of `angle` anticlockwise.
pub fn rotated(vector: Vec2, angle: f32) -> Vec2 {
    let turn = heading(angle);
    Vec2::new(
        turn.x * vector.x - turn.y * vector.y,
        turn.y * vector.x + turn.x * vector.y,
    )
}

/// The vector's direction, or `None` if it is too short to have one.
#[inline]
pub fn unit(vector: Vec2) -> Option<Vec2> {
    vector.try_normalize(1e-5)
}

/// The point that is nearest to another. Of several as near, it is the first.
pub fn nearest(points: impl IntoIterator<Item = Vec2>, to: Vec2) -> Option<Vec2> {
    points
        .into_iter()
        .min_by(|a, b| (a - to).norm_squared().total_cmp(&(b - to).norm_squared()))
}

/// Moves from one point towards another by at most `step`.
#[inline]
pub fn approach(from: Vec2, to: Vec2, step: f32) -> Vec2 {
    from + (to - from).cap_magnitude(step)
}

/// Turns a unit vector towards another by at most `step` radians.
#[inline]
pub fn turned(facing: Vec2, toward: Vec2, step: f32) -> Vec2 {
    if facing.dot(&toward) >= libm::cosf(step.min(std::f32::consts::PI)) {
        return toward;
    }
    let signed_step = step.copysign(facing.perp(&toward));
    rotated(facing, signed_step).normalize()
}

/// Whether `offset` lies in a cone of this full width about `facing`. The cone's own tip counts.
pub fn in_cone(facing: Vec2, offset: Vec2, degrees: f32) -> bool {
    let Some(toward) = unit(offset) else {
        return true;
    };
    degrees >= 360.0 || facing.dot(&toward) >= libm::cosf(degrees.to_radians() / 2.0)
}

/// The number that lies `share` of the way from one to another.
pub fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Moves a value on by `dt` seconds, so that it trails its target by about `lag` seconds at any frame rate.
pub fn eased(value: f32, target: f32, lag: f32, dt: f32) -> f32 {
    lerp(target, value, libm::expf(-dt / lag.max(1e-6)))
}

/// The scene's point above a point on the ground. Up the screen is the scene's −z.
pub fn to_world(point: Vec2, height: f32) -> Vec3 {
    Vec3::new(point.x, height, -point.y)
}

/// The point on the ground below one of the scene's.
#[inline]
pub fn on_ground(point: Vec3) -> Vec2 {
    Vec2::new(point.x, -point.z)
}

/// The turn about the vertical that points a model, built looking along +z, along `facing`.
pub fn yaw(facing: Vec2) -> f32 {
    libm::atan2f(facing.x, -facing.y)
}

/// How much of its motion a box makes before it touches another, from 0 to 1, or `None` if it never
/// does. The other box starts `offset` away, and `reach` is the sum of their half sizes.
#[inline]
pub fn first_touch(offset: Vec2, motion: Vec2, reach: Vec2) -> Option<f32> {
    // On each axis the boxes overlap for one stretch of the motion. They touch where both hold.
    let mut enters = 0.0_f32;
    let mut leaves = 1.0_f32;
    for axis in 0..2 {
        let near = offset[axis] - reach[axis];
        let far = offset[axis] + reach[axis];
        if motion[axis] != 0.0 {
            let at_near = near / motion[axis];
            let at_far = far / motion[axis];
            enters = enters.max(at_near.min(at_far));
            leaves = leaves.min(at_near.max(at_far));
        } else if near >= 0.0 || far <= 0.0 {
            return None;
        }
    }
    if enters < leaves { Some(enters) } else { None }
}

/// How close a motion comes to a point that was `offset` away.
pub fn closest_pass(offset: Vec2, motion: Vec2) -> f32 {
    let share = offset.dot(&motion) / motion.norm_squared().max(f32::MIN_POSITIVE);
    (offset - motion * share.clamp(0.0, 1.0)).norm()
}
