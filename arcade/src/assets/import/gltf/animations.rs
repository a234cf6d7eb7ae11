//! Reads a glTF file's animations. Each becomes a clip, with keys baked from the three kinds of
//! interpolation that the specification defines.

use gltf::json::{
    self,
    accessor::Type,
    animation::{Interpolation, Property},
    validation::Checked::Valid,
};

use super::document::{Document, valid};
use crate::{
    assets::import::model::{
        Import,
        blueprint::{Blueprint, Content},
        clips::{self, Channel, Clip, Target, Value},
    },
    engine::*,
};

fn sampler_of<'a>(
    channel: &json::animation::Channel,
    animation: &'a json::Animation,
) -> Result<&'a json::animation::Sampler> {
    let sampler = animation.samplers.get(channel.sampler.value());
    sampler.context("an animation's sampler is missing")
}

/// Spends what the animations claim to need, before any of them is read.
pub fn spend_for_all(document: &Document, import: &mut Import) -> Result<()> {
    for animation in &document.root.animations {
        for channel in &animation.channels {
            let sampler = sampler_of(channel, animation)?;
            let times = document.count(sampler.input)?;
            // One channel holds the keys of all a mesh's blend shapes.
            let mut values = document.count(sampler.output)?;
            if sampler.interpolation == Valid(Interpolation::CubicSpline) {
                values /= 3;
            }
            import.limits.keys.spend(times.max(values))?;
        }
    }
    Ok(())
}

pub fn read_all(
    document: &Document,
    blueprint: &Blueprint,
    import: &mut Import,
) -> Result<Vec<Clip>> {
    let mut all = Vec::new();
    for (index, animation) in document.root.animations.iter().enumerate() {
        let mut clip = Clip {
            name: animation
                .name
                .clone()
                .unwrap_or(format!("Animation {index}")),
            seconds: 0.0,
            channels: Vec::new(),
        };
        for channel in &animation.channels {
            let part = channel.target.node.value();
            let node = blueprint.parts.get(part).context("a node is missing")?;
            let Valid(property) = channel.target.path else {
                continue;
            };
            let targets = targets(property, &node.content);
            if node.is_left_out || targets.is_empty() {
                continue;
            }

            let sampler = Sampler::read(sampler_of(channel, animation)?, &targets, document)?;
            clip.seconds = clip.seconds.max(*sampler.times.last().unwrap_or(&0.0));
            for target in targets {
                let value_at = |time| sampler.value_at(time, target);
                let keys = clips::bake(target, &sampler.times, &value_at, &mut import.limits.keys)?;
                clip.channels.push(Channel { part, target, keys });
            }
        }
        // A clip of another scene has no channels here.
        if !clip.channels.is_empty() {
            all.push(clip);
        }
    }
    Ok(all)
}

fn targets(property: Property, content: &Content) -> Vec<Target> {
    match (property, content) {
        (Property::Translation, _) => vec![Target::Position],
        (Property::Rotation, _) => vec![Target::Rotation],
        (Property::Scale, _) => vec![Target::Scale],
        (Property::MorphTargetWeights, Content::Mesh(mesh)) => (0..mesh.blend_shapes.len())
            .map(Target::BlendShape)
            .collect(),
        (Property::MorphTargetWeights, _) => Vec::new(),
    }
}

struct Sampler {
    interpolation: Interpolation,
    times: Vec<f32>,
    /// A row for each time. A cubic spline has three: the slope in, the value and the slope out.
    numbers: Vec<f32>,
    row_length: usize,
}

impl Sampler {
    fn read(
        sampler: &json::animation::Sampler,
        targets: &[Target],
        document: &Document,
    ) -> Result<Self> {
        let interpolation = valid(sampler.interpolation)?;
        let times = document.read(sampler.input, Type::Scalar, document.count(sampler.input)?)?;
        ensure!(times.is_sorted(), "an animation's keys are out of order");

        let kind = match targets[0] {
            Target::Position | Target::Scale => Type::Vec3,
            Target::Rotation => Type::Vec4,
            Target::BlendShape(_) => Type::Scalar,
        };
        let mut rows = times.len();
        if interpolation == Interpolation::CubicSpline {
            rows *= 3;
        }
        Ok(Self {
            interpolation,
            times,
            numbers: document.read(sampler.output, kind, rows.saturating_mul(targets.len()))?,
            row_length: kind.multiplicity() * targets.len(),
        })
    }

    fn row(&self, index: usize, target: Target) -> Value {
        let row = &self.numbers[index * self.row_length..];
        match target {
            Target::Position | Target::Scale => Value::new(row[0], row[1], row[2], 0.0),
            Target::Rotation => Value::new(row[0], row[1], row[2], row[3]),
            Target::BlendShape(shape) => Value::x() * 100.0 * row[shape],
        }
    }

    fn key_value(&self, key: usize, target: Target) -> Value {
        match self.interpolation {
            Interpolation::CubicSpline => self.row(3 * key + 1, target),
            _ => self.row(key, target),
        }
    }

    fn value_at(&self, time: f32, target: Target) -> Value {
        let next = self.times.partition_point(|key_time| *key_time <= time);
        let last = next.saturating_sub(1);
        let from = self.key_value(last, target);
        if next == 0 || next == self.times.len() {
            return from;
        }
        let to = self.key_value(next, target);
        let seconds = self.times[next] - self.times[last];
        let share = (time - self.times[last]) / seconds;

        match self.interpolation {
            Interpolation::Step => from,
            Interpolation::Linear if target == Target::Rotation => turn_between(from, to, share),
            Interpolation::Linear => from + (to - from) * share,
            Interpolation::CubicSpline => {
                let slope_out = self.row(3 * last + 2, target) * seconds;
                let slope_in = self.row(3 * next, target) * seconds;
                Value::from_fn(|axis, _| {
                    clips::hermite(from[axis], slope_out[axis], to[axis], slope_in[axis], share)
                })
            }
        }
    }
}

/// Turns from one quaternion to another at an even pace, the short way round. The result is not
/// of unit length.
fn turn_between(from: Value, mut to: Value, share: f32) -> Value {
    if from.dot(&to) < 0.0 {
        to = -to;
    }
    let angle = from.angle(&to);
    if angle < 0.01 {
        return from.lerp(&to, share);
    }
    from * ((1.0 - share) * angle).sin() + to * (share * angle).sin()
}
