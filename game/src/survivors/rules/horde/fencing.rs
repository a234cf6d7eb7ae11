//! Keeps the horde within a stage's walls, and out of its obstacles.
//!
//! Obstacles are few, so each looks for the enemies near it. First each turns their steps aside. That may
//! turn one into another obstacle, so then each stops those that would still end up in it.

use arcade::rules::*;

use super::crowd::Crowd;
use crate::survivors::rules::{
    landscape::LONGEST_STEP,
    stage::barriers::{Barriers, half_size, overlaps, step_past},
};

/// Changes the steps that the enemies are about to take. One that an obstacle has come down on is moved out.
pub fn fence_in(crowd: &mut Crowd, barriers: &Barriers) {
    let reach_of = |shape: &Footprint| half_size(shape).add_scalar(LONGEST_STEP);
    for shape in &barriers.shapes {
        crowd.each_small_near(shape.centre, reach_of(shape), |enemy, kind| {
            enemy.step = step_past(shape, enemy.at, enemy.step, kind.radius);
        });
    }

    for enemy in &mut crowd.enemies {
        let radius = crowd.kinds[usize::from(enemy.kind)].radius;
        // A longer step could reach an obstacle that has not looked at it.
        let to = enemy.at + enemy.step.cap_magnitude(LONGEST_STEP);
        enemy.step = barriers.within_walls(to, radius) - enemy.at;
    }

    for shape in &barriers.shapes {
        crowd.each_small_near(shape.centre, reach_of(shape), |enemy, kind| {
            if overlaps(shape, enemy.at + enemy.step, kind.radius) {
                enemy.at = barriers.clear_place_near(enemy.at, kind.radius);
                enemy.step = Vec2::zeros();
            }
        });
    }
}
