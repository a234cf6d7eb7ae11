//! What a runner touches in the course of one tick.
//!
//! People and hearts may be moving too, so each test follows the runner as the other would see it.

use arcade::rules::*;

use super::{
    course::Course,
    heart::Boon,
    pool::{Placed, Pool},
    team::Team,
};

/// The quick tests allow this much for rounding, in units, and leave the rest to the exact ones.
const MARGIN: f32 = 0.01;

/// One runner's motion in one tick.
pub struct Step {
    pub seat: Seat,
    pub from: Vec2,
    pub motion: Vec2,
}

impl Step {
    /// Those of the `nearby` people whom it runs into, the nearest first. Each is given as its place among
    /// those who are out, with the share of the motion that leads up to it.
    #[inline]
    pub fn hits(&self, people: &Pool, nearby: &[usize], course: &Course) -> Vec<(usize, f32)> {
        let mut hits = Vec::new();
        for &index in nearby {
            let person = &people.out[index];
            let reach = course.obstacles[person.kind].reach;
            let motion = self.motion - person.step;
            if let Some(share) = geometry::first_touch(self.offset_of(person), motion, reach) {
                hits.push((index, share));
            }
        }
        hits.sort_by(|(_, one), (_, other)| one.total_cmp(other));
        hits
    }

    /// The way from the runner to something, as the tick began.
    fn offset_of(&self, placed: &Placed) -> Vec2 {
        placed.position - placed.step - self.from
    }
}

/// Whether something comes within `reach` of the runners' line, along the street, during their stride.
#[inline]
fn is_near(placed: &Placed, reach: f32, stride: f32) -> bool {
    let before = placed.position.y - placed.step.y;
    let after = placed.position.y - stride;
    before.min(after) <= reach + MARGIN && before.max(after) >= -reach - MARGIN
}

/// The standing people whom any runner could meet in this stride, as places among those who are out.
/// Nearly everyone is too far ahead or behind, and need not be tried for each runner.
pub fn people_near(people: &Pool, course: &Course, stride: f32) -> Vec<usize> {
    let mut near = Vec::new();
    for (index, person) in people.out.iter().enumerate() {
        if is_near(person, course.deepest_reach, stride) && !person.is_down {
            near.push(index);
        }
    }
    near
}

/// The seat whose runner takes this heart, if any does. Of several who could, it is the nearest.
pub fn taker(placed: &Placed, steps: &[Step], team: &Team, course: &Course) -> Option<Seat> {
    let heart = &course.pickups[placed.kind];
    let can_take = |step: &&Step| {
        if !is_near(placed, *heart.pickup_radius, step.motion.y) {
            return false;
        }
        let mut offset = step.offset_of(placed);
        if team[step.seat].has(Boon::Magnet) {
            offset.x = 0.0;
        }
        heart.is_taken(offset, step.motion - placed.step)
    };
    let gap = |step: &Step| step.offset_of(placed).x.abs();

    let takers = steps.iter().filter(can_take);
    let nearest = takers.min_by(|one, other| gap(one).total_cmp(&gap(other)))?;
    Some(nearest.seat)
}
