//! Keeps a camera from jerking when a rollback moves what it follows.

use super::prelude::*;

/// How long the camera takes to make up for a correction, in seconds.
const LAG: f32 = 0.12;

/// For a camera that follows a point exactly. One that trails behind its point has no need of this.
#[derive(Clone, Debug, Default)]
pub struct Steadying {
    /// Where the point was in the last frame.
    last: Option<Vec2>,
    /// In units a second.
    velocity: Vec2,
    /// The way from the point to where the camera looks.
    slack: Vec2,
}

impl Steadying {
    /// Gives where to look in this frame. That is the `point` itself, except just after a correction, and
    /// never more than `most_slack` from it.
    pub fn follow(&mut self, point: Vec2, most_slack: f32, context: &ViewContext) -> Vec2 {
        let dt = context.dt;
        let last = self.last.replace(point).unwrap_or(point);
        if context.is_corrected {
            let expected = last + self.velocity * dt;
            self.slack = (self.slack + expected - point).cap_magnitude(most_slack);
        } else if dt > 0.0 {
            self.velocity = (point - last) / dt;
        }
        self.slack = self.slack.map(|part| geometry::eased(part, 0.0, LAG, dt));
        point + self.slack
    }

    /// Call it when every position has moved by this much.
    pub fn shift(&mut self, by: Vec2) {
        if let Some(last) = &mut self.last {
            *last += by;
        }
    }
}
