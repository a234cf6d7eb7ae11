//! Tells a rat's model what the rat is doing.
//!
//! A model may have a Rat model script, which moves its parts, or an Animator, which plays its clips,
//! or both. A cue goes to whichever it has.

use arcade::view::*;

use super::model::{Pose, RatModel};
use crate::rat_rumble::rules::enemy::Enemy;

#[derive(Clone, Copy)]
pub enum RatCue {
    /// It has just appeared. `offset`, from 0 to 1, keeps it out of step with the rest of its wave.
    Arrives { offset: f32 },
    /// It runs at `speed` units a second, and has reared back by `rearing`, from 0 to 1.
    Moves { speed: f32, rearing: f32 },
    /// It snaps its jaws.
    Bites,
    /// It is bitten. It flashes only if the player's options allow that.
    IsHurt { may_flash: bool },
    /// It dies.
    Falls,
    /// It is alive again, for a new round.
    GetsUp,
}

impl RatCue {
    pub const STANDS_STILL: Self = Self::Moves {
        speed: 0.0,
        rearing: 0.0,
    };

    pub fn send(self, graph: &mut Graph, model: Handle<Node>) {
        if let Some(rat_model) = graph.script_mut::<RatModel>(model) {
            self.change_pose(&mut rat_model.pose);
        }
        Animator::act(graph, model, |acting| self.change_acting(acting));
    }

    /// Sends it to the model of the enemy on this node.
    pub fn send_to_enemy(self, graph: &mut Graph, enemy: Handle<Node>) {
        if let Some(enemy) = graph.script::<Enemy>(enemy) {
            let model = *enemy.model;
            self.send(graph, model);
        }
    }

    fn change_pose(self, pose: &mut Pose) {
        match self {
            Self::Arrives { offset } => *pose = Pose::arriving(offset),
            Self::Moves { speed, rearing } => {
                pose.speed = speed;
                pose.rearing = rearing;
            }
            Self::Bites => pose.since_bite = Some(0.0),
            Self::IsHurt { may_flash } => {
                if may_flash {
                    pose.since_flash = Some(0.0);
                }
            }
            Self::Falls => {
                pose.since_fall = Some(0.0);
                pose.speed = 0.0;
                pose.rearing = 0.0;
            }
            Self::GetsUp => pose.since_fall = None,
        }
    }

    fn change_acting(self, acting: &mut Acting) {
        match self {
            Self::Arrives { offset } => *acting = Acting::starting(offset),
            Self::Moves { speed, .. } => acting.speed = speed,
            Self::Bites => acting.since_attack = Some(0.0),
            Self::IsHurt { may_flash } => {
                acting.since_hurt = Some(0.0);
                if may_flash {
                    acting.since_flash = Some(0.0);
                }
            }
            Self::Falls => {
                acting.since_death = Some(0.0);
                acting.speed = 0.0;
            }
            Self::GetsUp => acting.since_death = None,
        }
    }
}
