//! Whether a tick's motion touches something. Each test is swept, so speed cannot skip a contact.
//! `offset` is where the thing is from the runner as the tick begins; `motion` is the runner's.

use crate::sim::prelude::*;

/// The share of the motion after which two boxes meet. `reach` is the sum of their half sizes.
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

/// How close the runner comes to a point.
pub fn closest_pass(offset: Vec2, motion: Vec2) -> f32 {
    let share = offset.dot(&motion) / motion.norm_squared().max(f32::MIN_POSITIVE);
    (offset - motion * share.clamp(0.0, 1.0)).norm()
}
