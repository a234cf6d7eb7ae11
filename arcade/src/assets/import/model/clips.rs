//! A model's animation clips.
//!
//! The engine joins keys one number at a time, and its cubic curves are neither glTF's nor FBX's.
//! So an importer gives [`bake`] a function that says what its format means at any moment, and gets
//! back keys that follow that function closely when they are joined by straight lines.

use fyrox::{
    core::{
        algebra::Vector4,
        math::curve::{CurveKey, CurveKeyKind},
    },
    fxhash::FxHashSet,
    generic_animation::track::TrackBinding,
    scene::{animation::prelude::*, mesh::Mesh},
};

use super::limits::Allowance;
use crate::engine::*;

/// How far baked keys may stray, as a share of the whole range that the channel moves through.
const TOLERANCE: f32 = 2.5e-4;
/// How often the time between two of the file's keys may be halved.
const MOST_HALVINGS: u32 = 8;
/// Where between two keys a straight line is tested. They are uneven, so that whole turns cannot
/// hide between them.
const PROBES: [f32; 3] = [0.21, 0.5, 0.79];

/// A position or scale is its first three numbers, and a blend shape's weight the first alone.
pub type Value = Vector4<f32>;

/// What a channel changes on its node.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Target {
    Position,
    /// A quaternion.
    Rotation,
    Scale,
    /// The weight of the blend shape with this index, from 0 to 100.
    BlendShape(usize),
}

#[derive(Clone, Copy)]
pub struct Key {
    time: f32,
    value: Value,
}

pub struct Channel {
    /// An index into the blueprint's parts.
    pub part: usize,
    pub target: Target,
    pub keys: Vec<Key>,
}

pub struct Clip {
    pub name: String,
    pub seconds: f32,
    pub channels: Vec<Channel>,
}

/// `times` are those of the file's own keys, in order, and the caller has spent for them.
pub fn bake(
    target: Target,
    times: &[f32],
    value_at: &dyn Fn(f32) -> Value,
    allowance: &mut Allowance,
) -> Result<Vec<Key>> {
    let mut baker = Baker {
        is_rotation: target == Target::Rotation,
        value_at,
        tolerance: 0.0,
        keys: Vec::with_capacity(times.len()),
        allowance,
    };
    let own_keys: Vec<Key> = times.iter().map(|time| baker.key_at(*time)).collect();
    baker.tolerance = baker.tolerance_for(&own_keys);

    for key in own_keys {
        match baker.keys.last() {
            None => baker.keys.push(key),
            Some(last) if key.time > last.time => baker.reach(*last, key)?,
            Some(_) => {}
        }
    }
    Ok(baker.keys)
}

struct Baker<'a> {
    is_rotation: bool,
    value_at: &'a dyn Fn(f32) -> Value,
    tolerance: f32,
    keys: Vec<Key>,
    allowance: &'a mut Allowance,
}

impl Baker<'_> {
    fn key_at(&self, time: f32) -> Key {
        let mut value = (self.value_at)(time);
        if !value.iter().all(|number| number.is_finite()) {
            value = Value::zeros();
        }
        if self.is_rotation {
            value = value.try_normalize(0.0).unwrap_or(Value::w());
        }
        Key { time, value }
    }

    fn tolerance_for(&self, keys: &[Key]) -> f32 {
        let Some(first) = keys.first() else {
            return 0.0;
        };
        let mut range = 0.0_f32;
        for pair in keys.windows(2) {
            // A curve can swing out and back between two equal keys.
            let middle = self.key_at(pair[0].time.midpoint(pair[1].time));
            range = range.max(self.distance(first.value, middle.value));
            range = range.max(self.distance(first.value, pair[1].value));
        }
        let rounding = 1e-5 * first.value.amax();
        range * TOLERANCE + rounding
    }

    /// A quaternion and its negative are the same rotation. This is the one nearer to `other`, so
    /// that a straight line between them turns the short way.
    fn nearest(&self, value: Value, other: Value) -> Value {
        if self.is_rotation && value.dot(&other) < 0.0 {
            -value
        } else {
            value
        }
    }

    fn distance(&self, value: Value, other: Value) -> f32 {
        (self.nearest(value, other) - other).amax()
    }

    /// Adds the keys that lead from the last one to the file's next.
    fn reach(&mut self, last: Key, next: Key) -> Result<()> {
        let just_before = self.key_at(next.time.next_down());
        let is_jump = self.distance(just_before.value, next.value) > self.tolerance;
        if is_jump && just_before.time > last.time {
            self.allowance.spend(1)?;
            self.follow(last, just_before, MOST_HALVINGS)?;
            self.push(next);
            return Ok(());
        }
        self.follow(last, next, MOST_HALVINGS)
    }

    /// Adds `to`, and before it as many keys as the curve needs.
    fn follow(&mut self, from: Key, to: Key, halvings_left: u32) -> Result<()> {
        if halvings_left == 0 || self.is_straight(from, to) {
            self.push(to);
            return Ok(());
        }
        self.allowance.spend(1)?;
        let middle = self.key_at(from.time.midpoint(to.time));
        self.follow(from, middle, halvings_left - 1)?;
        self.follow(middle, to, halvings_left - 1)
    }

    fn is_straight(&self, from: Key, to: Key) -> bool {
        let end = self.nearest(to.value, from.value);
        PROBES.iter().all(|share| {
            let time = from.time + (to.time - from.time) * share;
            // The time was rounded, and late in a long clip that would pass for a bend.
            let share = (time - from.time) / (to.time - from.time);
            let mut on_line = from.value.lerp(&end, share);
            if self.is_rotation {
                on_line.normalize_mut();
            }
            self.distance(self.key_at(time).value, on_line) <= self.tolerance
        })
    }

    fn push(&mut self, mut key: Key) {
        if let Some(last) = self.keys.last() {
            if key.time <= last.time {
                return;
            }
            key.value = self.nearest(key.value, last.value);
        }
        self.keys.push(key);
    }
}

/// The value of a cubic curve, `share` of the way through a span. The slopes are per span.
pub fn hermite(from: f32, from_slope: f32, to: f32, to_slope: f32, share: f32) -> f32 {
    let rest = 1.0 - share;
    let eased = share * share * (3.0 - 2.0 * share);
    from + (to - from) * eased + share * rest * (from_slope * rest - to_slope * share)
}

/// The engine's animations. `nodes` has the node of each part, and only the first clip plays.
pub fn into_animations(
    clips: Vec<Clip>,
    nodes: &[Handle<Node>],
    graph: &Graph,
) -> AnimationContainer {
    // Exporters key everything. What no clip moves is left alone, for a designer to set.
    let mut moved = FxHashSet::default();
    for channel in clips.iter().flat_map(|clip| &clip.channels) {
        if is_moved(channel, &graph[nodes[channel.part]]) {
            moved.insert((channel.part, channel.target));
        }
    }

    let mut animations = AnimationContainer::new();
    for (index, clip) in clips.into_iter().enumerate() {
        let mut animation = Animation::default();
        animation.set_name(clip.name);
        animation.set_time_slice(0.0..clip.seconds.max(0.0));
        animation.set_enabled(index == 0);
        for channel in clip.channels {
            if !channel.keys.is_empty() && moved.contains(&(channel.part, channel.target)) {
                let binding = TrackBinding::new(nodes[channel.part]);
                animation.add_track_with_binding(binding, track(&channel));
            }
        }
        animations.add(animation);
    }
    animations
}

/// Whether the channel ever takes the node away from its own pose.
fn is_moved(channel: &Channel, node: &Node) -> bool {
    let transform = node.local_transform();
    let own = match channel.target {
        Target::Position => transform.position().push(0.0),
        Target::Rotation => transform.rotation().coords,
        Target::Scale => transform.scale().push(0.0),
        Target::BlendShape(index) => {
            let shapes = node.cast::<Mesh>().map(Mesh::blend_shapes);
            let Some(shape) = shapes.and_then(|shapes| shapes.get(index)) else {
                return false;
            };
            Value::x() * shape.weight
        }
    };
    let rounding = 1e-6 * own.amax().max(1.0);
    channel
        .keys
        .iter()
        .any(|key| (key.value - own).amax() > rounding)
}

fn track(channel: &Channel) -> Track {
    let (kind, binding) = match channel.target {
        Target::Position => (TrackValueKind::Vector3, ValueBinding::Position),
        Target::Rotation => (TrackValueKind::UnitQuaternion, ValueBinding::Rotation),
        Target::Scale => (TrackValueKind::Vector3, ValueBinding::Scale),
        Target::BlendShape(index) => {
            let binding = ValueBinding::Property {
                name: format!("blend_shapes[{index}].weight").into(),
                value_type: ValueType::F32,
            };
            (TrackValueKind::Real, binding)
        }
    };
    let mut curves = TrackDataContainer::new(kind);
    for (axis, curve) in curves.curves_mut().iter_mut().enumerate() {
        fill(curve, &channel.keys, axis);
    }
    Track::new(curves, binding)
}

/// Leaves out each key that is the same as both its neighbours.
fn fill(curve: &mut Curve, keys: &[Key], axis: usize) {
    for (index, key) in keys.iter().enumerate() {
        let value = key.value[axis];
        let is_same = |other: Option<&Key>| other.is_some_and(|other| other.value[axis] == value);
        if is_same(keys[..index].last()) && is_same(keys.get(index + 1)) {
            continue;
        }
        curve.keys.push(CurveKey {
            // A random id for each of a million keys would be slow.
            id: Uuid::from_u128(curve.id.as_u128().wrapping_add(1 + index as u128)),
            location: key.time,
            value,
            kind: CurveKeyKind::Linear,
        });
    }
}
