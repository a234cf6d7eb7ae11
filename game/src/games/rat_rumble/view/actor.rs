//! Tells an actor's model what it is doing, whether it has a Rat model script, an Animator or both.

use super::model::{Pose, RatModel};
use crate::{games::rat_rumble::rules::enemy::EnemyRat, kit::prelude::*};

#[derive(Clone, Copy)]
pub enum Cue {
    /// With its place in the crowd, from 0 to 1.
    Arrives(f32),
    Moves {
        speed: f32,
        rearing: f32,
    },
    Bites,
    IsHurt {
        may_flash: bool,
    },
    Falls,
    GetsUp,
}

pub fn enemy_model(graph: &Graph, enemy: Handle<Node>) -> Handle<Node> {
    graph
        .script::<EnemyRat>(enemy)
        .map_or(Handle::NONE, |enemy| *enemy.model)
}

pub fn cue(graph: &mut Graph, model: Handle<Node>, cue: Cue) {
    const NOW: Option<f32> = Some(0.0);
    graph.change(model, |RatModel { pose, .. }| match cue {
        Cue::Arrives(place) => *pose = Pose::arriving(place),
        Cue::Moves { speed, rearing } => (pose.speed, pose.rearing) = (speed, rearing),
        Cue::Bites => pose.since_bite = NOW,
        Cue::IsHurt { may_flash } => {
            pose.since_flash = NOW.filter(|_| may_flash).or(pose.since_flash)
        }
        Cue::Falls => (pose.since_fall, pose.speed, pose.rearing) = (NOW, 0.0, 0.0),
        Cue::GetsUp => pose.since_fall = None,
    });
    Animator::act(graph, model, |acting| match cue {
        Cue::Arrives(place) => *acting = Acting::starting(place),
        Cue::Moves { speed, .. } => acting.speed = speed,
        Cue::Bites => acting.since_attack = NOW,
        Cue::IsHurt { may_flash } => {
            (acting.since_hurt, acting.since_flash) =
                (NOW, NOW.filter(|_| may_flash).or(acting.since_flash))
        }
        Cue::Falls => (acting.since_death, acting.speed) = (NOW, 0.0),
        Cue::GetsUp => acting.since_death = None,
    });
}
