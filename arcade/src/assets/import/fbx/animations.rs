//! Reads an FBX file's animations. Each take, which the file calls a stack, becomes a clip.
//!
//! A stack has layers, and a layer has curve nodes. A curve node is connected to one property of
//! one object, and has a curve for each of that property's numbers that changes.

use super::{
    PartIndices, meshes,
    objects::{Connected, Object, Objects},
    placement::{self, RotationOrder},
};
use crate::{
    assets::import::model::{
        Import,
        clips::{self, Channel, Clip, Target, Value},
    },
    engine::*,
};

const TICKS_IN_A_SECOND: f64 = 46_186_158_000.0;
const LAYERS: &str = "only the first layer of a take plays; bake the animation as you export it";
const OTHER_PROPERTIES: &str =
    "only position, rotation, scale and blend shapes are animated; animate the rest in the editor";

pub fn read_all(objects: &Objects, parts: &PartIndices, import: &mut Import) -> Result<Vec<Clip>> {
    let mut all = Vec::new();
    for stack in objects.of_class("AnimationStack") {
        let mut layers = stack.children("AnimationLayer");
        let Some(layer) = layers.next() else {
            continue;
        };
        if layers.any(|other| other.children("AnimationCurveNode").next().is_some()) {
            import.warnings.add(LAYERS, stack.name());
        }
        let clip = read_clip(stack, layer, parts, import)?;
        if !clip.channels.is_empty() {
            all.push(clip);
        }
    }
    Ok(all)
}

fn read_clip(
    stack: Object,
    layer: Object,
    parts: &PartIndices,
    import: &mut Import,
) -> Result<Clip> {
    let ticks = |name| stack.record.property(name).and_then(|own| own.number(4));
    let start = ticks("LocalStart").unwrap_or(0.0);
    let stop = ticks("LocalStop").filter(|stop| *stop > start);
    let mut clip = Clip {
        name: stack.name().into(),
        seconds: 0.0,
        channels: Vec::new(),
    };

    for node in layer.children("AnimationCurveNode") {
        for driven in node
            .connected_parents()
            .filter(|driven| !driven.property.is_empty())
        {
            let motion = Motion::read(node, driven, start, import)?;
            let targets = targets(driven, parts);
            if targets.is_empty() && motion.curves.iter().any(Curve::changes) {
                import.warnings.add(OTHER_PROPERTIES, driven.property);
            }
            for (part, target) in targets {
                let times = motion.times();
                import.limits.keys.spend(times.len())?;
                clip.seconds = clip.seconds.max(*times.last().unwrap_or(&0.0));
                let value_at = |time| motion.value_at(time, target);
                let keys = clips::bake(target, &times, &value_at, &mut import.limits.keys)?;
                clip.channels.push(Channel { part, target, keys });
            }
        }
    }
    // A take ends at its last key, or sooner if it is a stretch of a longer animation.
    if let Some(stop) = stop {
        clip.seconds = clip.seconds.min(seconds(stop - start));
    }
    Ok(clip)
}

fn seconds(ticks: f64) -> f32 {
    (ticks / TICKS_IN_A_SECOND) as f32
}

/// The parts that an animated property belongs to, and what it changes on each.
fn targets(Connected { object, property }: Connected, parts: &PartIndices) -> Vec<(usize, Target)> {
    let target = match property {
        "Lcl Translation" => Target::Position,
        "Lcl Rotation" => Target::Rotation,
        "Lcl Scaling" => Target::Scale,
        "DeformPercent" => return blend_shape_targets(object, parts),
        _ => return Vec::new(),
    };
    match parts.get(&object.id) {
        Some(part) => vec![(*part, target)],
        None => Vec::new(),
    }
}

fn blend_shape_targets(channel: Object, parts: &PartIndices) -> Vec<(usize, Target)> {
    let mut targets = Vec::new();
    let deformer = channel.parents("Deformer").next();
    let Some(mesh) = deformer.and_then(|deformer| deformer.parents("Geometry").next()) else {
        return targets;
    };
    let channels = meshes::blend_channels(mesh);
    let Some(index) = channels.iter().position(|other| other.id == channel.id) else {
        return targets;
    };
    for model in mesh.parents("Model") {
        if let Some(part) = parts.get(&model.id) {
            targets.push((*part, Target::BlendShape(index)));
        }
    }
    targets
}

/// How one property changes in one take.
struct Motion {
    /// For x, y and z. A single number is x.
    curves: [Curve; 3],
    /// The value of each number that has no keys.
    rest: Vec3,
    order: RotationOrder,
}

impl Motion {
    fn read(node: Object, target: Connected, start: f64, import: &mut Import) -> Result<Self> {
        let usual = if target.property == "Lcl Scaling" {
            1.0
        } else {
            0.0
        };
        let mut rest = target
            .object
            .vector(target.property)
            .unwrap_or(Vec3::repeat(usual));
        for (axis, name) in [(0, "d|X"), (1, "d|Y"), (2, "d|Z"), (0, "d|DeformPercent")] {
            rest[axis] = node.number(name).unwrap_or(rest[axis]);
        }

        let mut curves: [Curve; 3] = Default::default();
        for Connected { object, property } in node.connected_children() {
            let axis = match property {
                "d|Y" => 1,
                "d|Z" => 2,
                _ => 0,
            };
            curves[axis] = Curve::read(object, start, import)?;
        }
        Ok(Self {
            curves,
            rest,
            order: placement::rotation_order(target.object),
        })
    }

    /// The times of all its keys, in order. There is always one.
    fn times(&self) -> Vec<f32> {
        let keys = self.curves.iter().flat_map(|curve| &curve.keys);
        let mut times: Vec<f32> = keys.map(|key| key.time).collect();
        times.sort_by(f32::total_cmp);
        times.dedup();
        if times.is_empty() {
            times.push(0.0);
        }
        times
    }

    fn value_at(&self, time: f32, target: Target) -> Value {
        let numbers =
            Vec3::from_fn(|axis, _| self.curves[axis].value_at(time).unwrap_or(self.rest[axis]));
        match target {
            Target::Rotation => placement::rotation(numbers, self.order).coords,
            _ => numbers.push(0.0),
        }
    }
}

/// How a curve goes from one key to the next.
#[derive(Clone, Copy)]
enum Span {
    Held,
    Straight,
    /// The slopes are per second, as it leaves this key and as it reaches the next.
    Cubic {
        slope_out: f32,
        slope_in: f32,
    },
}

struct Key {
    time: f32,
    value: f32,
    span: Span,
}

#[derive(Default)]
struct Curve {
    keys: Vec<Key>,
}

impl Curve {
    fn read(curve: Object, start: f64, import: &mut Import) -> Result<Self> {
        let times = curve.record.list_of("KeyTime");
        let values = curve.record.list_of("KeyValueFloat");
        import.limits.numbers.spend(times.len())?;
        ensure!(times.is_sorted(), "an animation's keys are out of order");

        // Keys come in runs that share their flags and four numbers.
        let run_lengths = curve.record.list_of("KeyAttrRefCount");
        let flags = curve.record.list_of("KeyAttrFlags");
        let numbers = curve.record.list_of("KeyAttrDataFloat").chunks_exact(4);
        let mut spans = Vec::new();
        for ((length, flags), numbers) in run_lengths.iter().zip(flags).zip(numbers) {
            let end = spans.len().saturating_add(*length as usize);
            spans.resize(end.min(times.len()), span(*flags as u32, numbers));
        }
        spans.resize(times.len(), Span::Straight);

        let mut keys = Vec::new();
        for ((time, value), span) in times.iter().zip(values).zip(spans) {
            keys.push(Key {
                time: seconds(time - start),
                value: *value as f32,
                span,
            });
        }
        Ok(Self { keys })
    }

    fn changes(&self) -> bool {
        self.keys
            .windows(2)
            .any(|pair| pair[0].value != pair[1].value)
    }

    fn value_at(&self, time: f32) -> Option<f32> {
        let next = self.keys.partition_point(|key| key.time <= time);
        let from = self.keys.get(next.saturating_sub(1))?;
        let Some(to) = self.keys.get(next).filter(|_| next > 0) else {
            return Some(from.value);
        };
        let seconds = to.time - from.time;
        let share = (time - from.time) / seconds;
        Some(match from.span {
            Span::Held => from.value,
            Span::Straight => from.value + (to.value - from.value) * share,
            Span::Cubic {
                slope_out,
                slope_in,
            } => clips::hermite(
                from.value,
                slope_out * seconds,
                to.value,
                slope_in * seconds,
                share,
            ),
        })
    }
}

fn span(flags: u32, numbers: &[f64]) -> Span {
    const HELD: u32 = 2;
    const CUBIC: u32 = 8;
    if flags & HELD != 0 {
        Span::Held
    } else if flags & CUBIC != 0 {
        Span::Cubic {
            slope_out: slope(numbers[0]),
            slope_in: slope(numbers[1]),
        }
    } else {
        Span::Straight
    }
}

/// The text form writes a slope's bits as a whole number, which is then far larger than any slope.
fn slope(number: f64) -> f32 {
    if number.abs() > 1e8 {
        f32::from_bits(number as i64 as u32)
    } else {
        number as f32
    }
}
