//! The four particle effects. They live in the runner's frame, so they keep up at any speed.

use crate::{prelude::*, render::Sparks};

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Effects {
    /// The Sparks for a heart that is taken.
    pub heart: Tunable<Handle<Node>>,
    /// The Sparks for a collision.
    pub death: Tunable<Handle<Node>>,
    /// The Sparks at the runner's feet. Their count is for each second at the starting speed.
    pub trail: Tunable<Handle<Node>>,
    /// The Sparks that drift round the runner. Their count is how many there are at all times.
    pub motes: Tunable<Handle<Node>>,
    /// The part of a trail particle left over from the last frame.
    #[visit(skip)]
    #[reflect(hidden)]
    trail_owed: f32,
}

impl Effects {
    /// `effort` is the runner's speed as a multiple of the starting speed.
    pub fn frame(&mut self, graph: &mut Graph, runner: Vec3, effort: f32, dt: f32) {
        if let Some(trail) = graph.script_mut::<Sparks>(*self.trail) {
            self.trail_owed += *trail.count as f32 * effort * dt;
            trail.emit(self.trail_owed as u32, runner, None);
            self.trail_owed = self.trail_owed.fract();
        }
        if let Some(motes) = graph.script_mut::<Sparks>(*self.motes) {
            let is_first = motes.alive.is_empty();
            motes.emit(motes.count.saturating_sub(motes.alive.len() as u32), runner, None);
            // The first are of every age, or they would all fade and return together.
            for (index, mote) in motes.alive.iter_mut().enumerate().filter(|_| is_first) {
                mote.age = *motes.lifetime * index as f32 / *motes.count as f32;
            }
        }
    }

    pub fn check(&self, complaints: &mut Complaints) {
        for (field, sparks) in [
            ("sparks_heart", &self.heart),
            ("sparks_death", &self.death),
            ("sparks_trail", &self.trail),
            ("sparks_motes", &self.motes),
        ] {
            complaints.link::<Sparks>(field, **sparks);
        }
    }
}
