//! Works out how the listener hears one of the engine's Sound nodes: how loud, and from which side.
//!
//! The mixer runs on another thread and never sees the scene, so this is done for it in each frame,
//! from the node's own settings and the scene's distance model.

use fyrox::{
    core::math::Matrix4Ext,
    scene::{
        camera::Camera,
        sound::{DistanceModel, Sound, Status, listener::Listener},
    },
};

use super::Usage;
use crate::prelude::*;

const HIGHEST_GAIN: f32 = 16.0;
const LOWEST_PITCH: f32 = 0.01;
const HIGHEST_PITCH: f32 = 16.0;
/// Distances that are divided by are at least this, in units.
const SHORTEST_DISTANCE: f32 = 1e-3;

/// How a sound is heard.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placing {
    /// A multiple of the file's own loudness.
    pub gain: f32,
    /// From −1, left, to 1, right.
    pub pan: f32,
    /// A multiple of the file's own pitch.
    pub pitch: f32,
}

impl Placing {
    /// How a sound with no place in the scene is heard: unchanged.
    pub const CENTRED: Self = Self {
        gain: 1.0,
        pan: 0.0,
        pitch: 1.0,
    };
}

/// A Sound node is music if its Audio Bus is named "Music".
pub fn usage(sound: &Sound) -> Usage {
    Usage {
        is_music: sound.audio_bus().trim().eq_ignore_ascii_case("music"),
        is_looped: sound.is_looping(),
    }
}

/// The transform of the scene's Listener, or else of its camera.
pub fn ears(graph: &Graph) -> Matrix4<f32> {
    let listener = first_enabled(graph, |node| node.cast::<Listener>().is_some());
    let camera = || first_enabled(graph, |node| node.cast::<Camera>().is_some());
    graph.world_transform(listener.or_else(camera).unwrap_or(Handle::NONE))
}

fn first_enabled(graph: &Graph, is_wanted: fn(&Node) -> bool) -> Option<Handle<Node>> {
    let (handle, _) = graph
        .pair_iter()
        .find(|(_, node)| is_wanted(node) && node.is_enabled())?;
    Some(handle)
}

/// How `ears` hear a Sound node. It is `None` while the node is silent.
pub fn of(graph: &Graph, node: Handle<Node>, ears: &Matrix4<f32>) -> Option<Placing> {
    let sound = graph.try_get_node(node).ok()?.cast::<Sound>()?;
    if sound.status() != Status::Playing || !sound.is_globally_enabled() {
        return None;
    }

    let offset = graph.world_transform(node).position() - ears.position();
    let model = graph.sound_context.state().distance_model();
    let fading = gain_at_distance(sound, model, offset.norm());

    // A node's own x points to its left.
    let direction = offset.try_normalize(1e-6).unwrap_or_default();
    let rightness = -direction.dot(&ears.side().normalize());

    // At a blend of 0 the node's place makes no difference, and at 1 it counts in full.
    let blend = sound.spatial_blend().clamp(0.0, 1.0);
    let placing = Placing {
        gain: (sound.gain() * (1.0 + (fading - 1.0) * blend)).clamp(0.0, HIGHEST_GAIN),
        pan: (sound.panning() + rightness * blend).clamp(-1.0, 1.0),
        pitch: (sound.pitch() as f32).clamp(LOWEST_PITCH, HIGHEST_PITCH),
    };

    let is_finite =
        placing.gain.is_finite() && placing.pan.is_finite() && placing.pitch.is_finite();
    is_finite.then_some(placing)
}

/// How loud a sound is at this distance. That is 1 within its radius, and falls from there to its
/// greatest distance.
fn gain_at_distance(sound: &Sound, model: DistanceModel, distance: f32) -> f32 {
    let radius = sound.radius().max(SHORTEST_DISTANCE);
    let beyond = (distance.min(sound.max_distance()) - radius).max(0.0);
    match model {
        DistanceModel::None => 1.0,
        DistanceModel::InverseDistance => radius / (radius + sound.rolloff_factor() * beyond),
        DistanceModel::LinearDistance => {
            1.0 - beyond / (sound.max_distance() - radius).max(SHORTEST_DISTANCE)
        }
        DistanceModel::ExponentDistance => (1.0 + beyond / radius).powf(-sound.rolloff_factor()),
    }
}
