//! How an obstacle or a pickup moves. Its place has a closed form, counted from the moment that the
//! runner meets it, so the planner can put it off the way, or on it, at that moment.

use crate::sim::prelude::*;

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
    /// Its place `seconds` after it is at `meeting`. `side` is 1 if it is then going right, and −1 if left.
    pub fn place(&self, meeting: Vec2, side: f32, seconds: f32, limit: f32) -> Vec2 {
        let span = if *self.span > 0.0 {
            *self.span
        } else {
            f32::INFINITY
        };
        let (left, right) = (
            (meeting.x - span).max(-limit),
            (meeting.x + span).min(limit),
        );
        let y = meeting.y - *self.oncoming * seconds;
        if *self.across == 0.0 || right <= left {
            return Vec2::new(meeting.x, y);
        }
        let (width, gone) = (
            right - left,
            meeting.x - left + side * *self.across * seconds,
        );
        Vec2::new(right - (gone.rem_euclid(2.0 * width) - width).abs(), y)
    }
}
