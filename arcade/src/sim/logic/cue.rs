//! The level's own events: the sounds, clips and sparks that its actions ask of the view.

use super::{Deed, Logic, state::ActionId};
use crate::{
    prelude::*,
    sim::{GameEvent, Seat, geometry},
};

/// One action that is for the view to show.
#[derive(Clone, Copy, Debug)]
pub struct Cue {
    action: ActionId,
    /// The player who has set it off, if one has.
    by: Option<Seat>,
    is_clip: bool,
    /// The scene's point where it happens.
    pub at: Vec3,
}

impl GameEvent for Cue {
    fn seat(&self) -> Option<Seat> {
        self.by
    }

    fn subject(&self) -> u32 {
        ((self.action.list << 16) | self.action.row) as u32
    }

    /// A clip may leave a door open for good.
    fn waits_to_be_confirmed(&self) -> bool {
        self.is_clip
    }
}

impl Cue {
    /// Those of the last tick.
    pub(crate) fn all(logic: &Logic) -> Vec<Self> {
        let Logic { plan, state, .. } = logic;
        let mut cues = Vec::new();
        for errand in &state.cues {
            let deed = plan.deed(errand.action);
            let mut point = geometry::to_world(errand.cause.at, 0.0);
            if let Deed::PlaySparks { at, .. } = deed
                && let Some(part) = plan.part(*at)
            {
                point = state.position(plan, part);
            }
            cues.push(Self {
                action: errand.action,
                by: errand.cause.by.and_then(Seat::of),
                is_clip: matches!(deed, Deed::PlayClip { .. }),
                at: point,
            });
        }
        cues
    }

    /// What it asks for.
    pub fn deed(self, logic: &Logic) -> &Deed {
        logic.plan.deed(self.action)
    }
}
