//! The four particle effects. Two are bursts, which events set off, and two run all the time.
//!
//! The runners stay at the origin, so the particles keep up with them at any speed.

use arcade::view::*;

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Effects {
    /// The Sparks for a heart that is taken.
    pub heart: Link<Sparks>,
    /// The Sparks for a collision.
    pub death: Link<Sparks>,
    /// The Sparks at the runner's feet. Their count is for each second at the starting speed.
    pub trail: Link<Sparks>,
    /// The Sparks that drift round the runner. Their count is how many there are at all times.
    pub motes: Link<Sparks>,
    /// The part of a trail particle left over from the last frame.
    #[visit(skip)]
    #[reflect(hidden)]
    trail_owed: f32,
    /// Several runners share the trail, and take turns at it.
    #[visit(skip)]
    #[reflect(hidden)]
    trail_turn: usize,
}

impl Effects {
    /// Feeds the trail and the motes. `effort` is the runners' speed as a multiple of the starting speed.
    pub fn frame(&mut self, graph: &mut Graph, runners: &[Vec3], effort: f32, dt: f32) {
        if let Some(trail) = self.trail.get_mut(graph) {
            self.trail_owed += *trail.count as f32 * effort * dt;
            let count = self.trail_owed as u32;
            if count > 0 {
                self.trail_turn = (self.trail_turn + 1) % runners.len().max(1);
            }
            let feet = runners.get(self.trail_turn).copied().unwrap_or_default();
            trail.emit(count, feet, None);
            self.trail_owed = self.trail_owed.fract();
        }
        if let Some(motes) = self.motes.get_mut(graph) {
            top_up(motes, Framing::middle(runners));
        }
    }
}

/// Replaces the motes that have faded.
fn top_up(motes: &mut Sparks, runner: Vec3) {
    let are_first = motes.alive.is_empty();
    let missing = motes.count.saturating_sub(motes.alive.len() as u32);
    motes.emit(missing, runner, None);

    // The first are given every age, or they would all fade and return together.
    if are_first {
        for (index, mote) in motes.alive.iter_mut().enumerate() {
            mote.age = *motes.lifetime * index as f32 / *motes.count as f32;
        }
    }
}
