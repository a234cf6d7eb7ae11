//! How loud one of the engine's Sound nodes is, and from which side, for the scene's listener.

use fyrox::{
    core::math::Matrix4Ext,
    scene::{
        camera::Camera,
        sound::{DistanceModel, Sound, Status, listener::Listener},
    },
};

use super::Usage;
use crate::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placing {
    pub gain: f32,
    /// From −1, left, to 1, right.
    pub pan: f32,
    /// As a multiple of the file's own.
    pub pitch: f32,
}

pub fn usage(sound: &Sound) -> Usage {
    Usage {
        is_music: sound.audio_bus().trim().eq_ignore_ascii_case("music"),
        is_looped: sound.is_looping(),
    }
}

/// The place of the scene's Listener, or else of its camera.
pub fn ears(graph: &Graph) -> Matrix4<f32> {
    let find = |is_it: fn(&Node) -> bool| {
        graph
            .pair_iter()
            .find(|(_, node)| is_it(node) && node.is_enabled())
    };
    let node = find(|node| node.cast::<Listener>().is_some())
        .or_else(|| find(|node| node.cast::<Camera>().is_some()));
    graph.world_transform(node.map_or(Handle::NONE, |(handle, _)| handle))
}

/// `None` while it is silent.
pub fn of(graph: &Graph, node: Handle<Node>, ears: &Matrix4<f32>) -> Option<Placing> {
    let sound = graph.try_get_node(node).ok()?.cast::<Sound>()?;
    if sound.status() != Status::Playing || !sound.is_globally_enabled() {
        return None;
    }
    let (offset, radius) = (
        graph.world_transform(node).position() - ears.position(),
        sound.radius().max(1e-3),
    );
    let beyond = (offset.norm().min(sound.max_distance()) - radius).max(0.0);
    let fading = match graph.sound_context.state().distance_model() {
        DistanceModel::None => 1.0,
        DistanceModel::InverseDistance => radius / (radius + sound.rolloff_factor() * beyond),
        DistanceModel::LinearDistance => 1.0 - beyond / (sound.max_distance() - radius).max(1e-3),
        DistanceModel::ExponentDistance => (1.0 + beyond / radius).powf(-sound.rolloff_factor()),
    };
    // A node's own x points to its left.
    let side = -offset
        .try_normalize(1e-6)
        .unwrap_or_default()
        .dot(&ears.side().normalize());
    let blend = sound.spatial_blend().clamp(0.0, 1.0);
    let placing = Placing {
        gain: (sound.gain() * (1.0 + (fading - 1.0) * blend)).clamp(0.0, 16.0),
        pan: (sound.panning() + side * blend).clamp(-1.0, 1.0),
        pitch: (sound.pitch() as f32).clamp(0.01, 16.0),
    };
    (placing.gain + placing.pan + placing.pitch)
        .is_finite()
        .then_some(placing)
}
