//! How an obstacle or a pickup moves.
//!
//! Its place is not stepped, but worked out from the time before or after the runner meets it. So the
//! planner can choose where it will be at that moment, and keep it off the way through, or on it.

use arcade::rules::*;

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Motion {
    /// Its speed across the street, in units a second. It turns round at each end of its span.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.5)]
    pub across: Tunable<f32>,
    /// How far it goes to each side, in units. With 0 it goes from kerb to kerb.
    #[reflect(min_value = 0.0, max_value = 40.0, step = 0.5)]
    pub span: Tunable<f32>,
    /// Its speed down the street, towards the runner, in units a second.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.5)]
    pub oncoming: Tunable<f32>,
}

impl Motion {
    /// Its place `seconds` after it is at `meeting`. `side` is 1 if it is then going right, and −1 if
    /// left. It stays within `limit` of the street's middle.
    pub fn place(&self, meeting: Vec2, side: f32, seconds: f32, limit: f32) -> Vec2 {
        let y = meeting.y - *self.oncoming * seconds;
        if *self.across == 0.0 {
            return Vec2::new(meeting.x, y);
        }

        let mut left = -limit;
        let mut right = limit;
        if *self.span > 0.0 {
            left = left.max(meeting.x - *self.span);
            right = right.min(meeting.x + *self.span);
        }
        if right <= left {
            return Vec2::new(meeting.x, y);
        }

        // It goes to and fro, so its path repeats after twice the width.
        let width = right - left;
        let travelled = meeting.x - left + side * *self.across * seconds;
        let from_right = (travelled.rem_euclid(2.0 * width) - width).abs();
        Vec2::new(right - from_right, y)
    }
}
