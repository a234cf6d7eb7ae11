//! Where a rat is, and how rats keep apart, inside the arena and out of obstacles.
//!
//! No physics runs. A rat moves its own `Body`, and is then put back where it may be: `keep_on` keeps
//! it on the floor, `avoid` out of obstacles, and `separate` away from other rats.

use arcade::rules::*;

use super::{floor::Edge, obstacles::Obstacles};

/// Two passes settle a crowd well enough that it never looks stacked.
const SETTLING_PASSES: usize = 2;

/// A rat's place and motion on the ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Body {
    pub position: Vec2,
    pub velocity: Vec2,
    pub facing: Vec2,
    /// The position and the facing as this tick began.
    #[serde(default)]
    before: (Vec2, Vec2),
}

impl Body {
    /// A body that stands still.
    pub fn new(position: Vec2, facing: Vec2) -> Self {
        Self {
            position,
            velocity: Vec2::zeros(),
            facing,
            before: (position, facing),
        }
    }

    /// Notes where it is, before anything moves it in this tick.
    pub fn begin_tick(&mut self) {
        self.before = (self.position, self.facing);
    }

    /// Where it was as this tick began.
    pub fn last_position(&self) -> Vec2 {
        self.before.0
    }

    /// Puts it somewhere else, with no motion in between for an obstacle to stop.
    pub fn jump_to(&mut self, position: Vec2) {
        self.position = position;
        self.before.0 = position;
    }

    /// Gets it out of any obstacle that has closed on it. Call this before it moves in a tick.
    #[inline]
    pub fn make_way(&mut self, obstacles: &Obstacles, radius: f32) {
        if obstacles.can_change {
            self.jump_to(obstacles.freed(self.position, radius));
        }
    }

    /// The position and facing part of the way through the last tick.
    pub fn blended(&self, blend: f32) -> (Vec2, Vec2) {
        let (old_position, old_facing) = self.before;
        let position = old_position.lerp(&self.position, blend);
        let facing = geometry::unit(old_facing.lerp(&self.facing, blend)).unwrap_or(self.facing);
        (position, facing)
    }

    /// Stops the body where its motion in this tick meets an obstacle, and slides it along that.
    #[inline]
    pub fn avoid(&mut self, obstacles: &Obstacles, radius: f32) {
        if obstacles.shapes.is_empty() {
            return;
        }
        let (old_position, _) = self.before;
        let wanted = self.position;
        self.position = obstacles.slide(old_position, wanted, radius);
        if let Some(blocked) = geometry::unit(wanted - self.position) {
            self.velocity -= blocked * self.velocity.dot(&blocked).max(0.0);
        }
    }

    /// Keeps a body of this radius on the floor, and slides it along the edge.
    #[inline]
    pub fn keep_on(&mut self, edge: Edge, radius: f32) {
        if let Edge::Disc(floor_radius) = edge {
            return self.confine(floor_radius - radius);
        }
        let wanted = self.position;
        self.position = edge.nearest_within(wanted, radius);
        if let Some(outward) = geometry::unit(wanted - self.position) {
            self.velocity -= outward * self.velocity.dot(&outward).max(0.0);
        }
    }

    /// Keeps the body's centre within `limit` of the arena's centre, and slides it along the wall.
    pub fn confine(&mut self, limit: f32) {
        if self.position.norm_squared() > limit * limit
            && let Some(outward) = geometry::unit(self.position)
        {
            self.position = outward * limit.max(0.0);
            self.velocity -= outward * self.velocity.dot(&outward).max(0.0);
        }
    }
}

/// Where one enemy is, and how far it keeps from others, centre to centre.
#[derive(Clone, Copy)]
pub struct Spacing {
    pub position: Vec2,
    /// How far it keeps from other enemies.
    pub gap: f32,
    /// How far it keeps from the player.
    pub player_gap: f32,
}

/// Pushes enemies apart. They and the players at these positions push each other too.
pub fn separate(enemies: &mut [Spacing], players: &mut [&mut Vec2]) {
    for _ in 0..SETTLING_PASSES {
        for index in 0..enemies.len() {
            // The loop below is the game's hottest, and is faster on a copy.
            let mut one = enemies[index];
            for (other_index, other) in enemies[..index].iter_mut().enumerate() {
                let gap = (one.gap + other.gap) / 2.0;
                let tie_break = index + other_index;
                push_apart(&mut one.position, &mut other.position, gap, tie_break);
            }
            for player in players.iter_mut() {
                push_apart(&mut one.position, player, one.player_gap, index);
            }
            enemies[index].position = one.position;
        }
    }
}

/// Moves two points equally until they are `gap` apart. If they are on exactly the same spot,
/// `tie_break` picks the direction.
fn push_apart(one: &mut Vec2, other: &mut Vec2, gap: f32, tie_break: usize) {
    let offset = *one - *other;
    if offset.norm_squared() < gap * gap {
        let away = geometry::unit(offset).unwrap_or_else(|| geometry::spread_heading(tie_break));
        let push = away * (gap - offset.norm()) / 2.0;
        *one += push;
        *other -= push;
    }
}
