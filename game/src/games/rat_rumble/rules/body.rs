//! Where a rat is, and how rats keep apart, inside the arena and out of obstacles.

use super::obstacles::Obstacles;
use crate::sim::prelude::*;

/// Two passes settle a crowd well enough that it never looks stacked.
const SETTLING_PASSES: usize = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Body {
    pub position: Vec2,
    pub velocity: Vec2,
    pub facing: Vec2,
    /// Position and facing a tick ago, for drawing between ticks.
    #[serde(default)]
    before: (Vec2, Vec2),
}

impl Body {
    pub fn new(position: Vec2, facing: Vec2) -> Self {
        Self {
            position,
            velocity: Vec2::zeros(),
            facing,
            before: (position, facing),
        }
    }

    pub fn begin_tick(&mut self) {
        self.before = (self.position, self.facing);
    }

    /// The position and facing part of the way through the last tick.
    pub fn blended(&self, blend: f32) -> (Vec2, Vec2) {
        let facing = geometry::unit(self.before.1.lerp(&self.facing, blend)).unwrap_or(self.facing);
        (self.before.0.lerp(&self.position, blend), facing)
    }

    /// Cuts the tick's motion so far short where it meets an obstacle, and slides along that.
    #[inline]
    pub fn avoid(&mut self, obstacles: &Obstacles, radius: f32) {
        if obstacles.shapes.is_empty() {
            return;
        }
        let wanted = self.position;
        self.position = obstacles.slide(self.before.0, wanted, radius);
        if let Some(blocked) = geometry::unit(wanted - self.position) {
            self.velocity -= blocked * self.velocity.dot(&blocked).max(0.0);
        }
    }

    /// Keeps the centre within `limit` of the arena's, sliding along the wall.
    pub fn confine(&mut self, limit: f32) {
        if self.position.norm_squared() > limit * limit
            && let Some(outward) = geometry::unit(self.position)
        {
            self.position = outward * limit.max(0.0);
            self.velocity -= outward * self.velocity.dot(&outward).max(0.0);
        }
    }
}

/// The room that one enemy keeps, centre to centre.
pub struct Spacing {
    pub position: Vec2,
    pub gap: f32,
    pub player_gap: f32,
}

/// Pushes enemies apart, and away from the player unless that is `None`.
pub fn separate(enemies: &mut [Spacing], mut player: Option<&mut Vec2>) {
    for _ in 0..SETTLING_PASSES {
        for index in 0..enemies.len() {
            let (earlier, [one, ..]) = enemies.split_at_mut(index) else {
                continue;
            };
            // A copy stays in registers through the loop.
            let Spacing {
                mut position,
                gap,
                player_gap,
            } = *one;
            for (other_index, other) in earlier.iter_mut().enumerate() {
                part(
                    &mut position,
                    &mut other.position,
                    (gap + other.gap) / 2.0,
                    index + other_index,
                );
            }
            if let Some(player) = &mut player {
                part(&mut position, player, player_gap, index);
            }
            one.position = position;
        }
    }
}

/// `tie_break` picks the direction for two on exactly the same spot.
fn part(one: &mut Vec2, other: &mut Vec2, gap: f32, tie_break: usize) {
    let offset = *one - *other;
    if offset.norm_squared() < gap * gap {
        let away = geometry::unit(offset).unwrap_or_else(|| geometry::spread_heading(tie_break));
        let push = away * (gap - offset.norm()) / 2.0;
        *one += push;
        *other -= push;
    }
}
