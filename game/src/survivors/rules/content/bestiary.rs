//! The Bestiary script, which makes each run's kinds of enemy from its seed.
//!
//! Each shape has one kind in play at a time, and gets a new one every few waves. A new kind has a budget
//! of points, which grows with the wave. It buys a trait, then a size, and shares what is left between
//! health, speed and damage. A kind depends only on the seed and the wave.
//!
//! It also lists the kinds that a designer has made whole, as prefabs.

use arcade::rules::*;

use super::{
    enemy_kind::EnemyKind,
    enemy_parts::{Behaviour, Dye, Shape, Trait},
};

/// The corners of the body that is drawn for a prefab's kind that has no picture.
const PLAIN_CORNERS: u32 = 6;
const DYE_STREAM: u64 = 1 << 32;
/// Each kind draws from a stream of its own, so a run that starts late meets the same kinds.
const FIRST_KIND_STREAM: u64 = 1 << 48;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0c55caab-1c5d-45ee-8eff-41d4eab2c4ba")]
#[visit(optional)]
pub struct Bestiary {
    /// Kinds that come beside those of the shapes. Each is a prefab with the Enemy kind script on its root.
    pub kinds: Tunable<Vec<Weighted<EnemyKind>>>,
    /// An enemy's HP before its shape, trait, budget and wave multiply it.
    #[reflect(min_value = 1.0, max_value = 1000000.0, step = 1.0)]
    pub base_hp: Tunable<f32>,
    /// Its speed before those, in units a second.
    #[reflect(min_value = 0.0, max_value = 25.0, step = 0.1)]
    pub base_speed: Tunable<f32>,
    /// Its damage before those, in HP.
    #[reflect(min_value = 0.0, max_value = 1000000.0, step = 1.0)]
    pub base_damage: Tunable<f32>,
    /// A shape gets a new kind after this many waves. The shapes take turns.
    #[reflect(min_value = 1.0, max_value = 1000.0)]
    pub waves_per_kind: Tunable<u32>,
    /// The points that a kind spends on its trait, its size and its stats.
    pub budget: Budget,
    /// The bodies. Each has one kind in play at a time.
    pub shapes: Tunable<Vec<Shape>>,
    /// A kind gets one of those that it can afford.
    pub traits: Tunable<Vec<Trait>>,
    /// The colours. With twice as many as shapes, no two kinds that appear together share one.
    pub dyes: Tunable<Vec<Dye>>,
}

impl Default for Bestiary {
    fn default() -> Self {
        Self {
            kinds: Tunable::default(),
            base_hp: 20.0.into(),
            base_speed: 2.2.into(),
            base_damage: 8.0.into(),
            waves_per_kind: 4.into(),
            budget: Budget::default(),
            shapes: vec![Shape::default()].into(),
            traits: vec![Trait::default()].into(),
            dyes: vec![Dye::default()].into(),
        }
    }
}

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Budget {
    /// Points for a kind made in wave 1.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
    pub first: Tunable<f32>,
    /// Points added by each later wave.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
    pub per_wave: Tunable<f32>,
    /// Points for the largest size.
    #[reflect(min_value = 0.1, max_value = 1000.0, step = 0.5)]
    pub size_cost: Tunable<f32>,
    /// The share that the largest size adds to radius and HP.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub size_gain: Tunable<f32>,
    /// The share that a point adds to HP.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub hp_gain: Tunable<f32>,
    /// The share that a point adds to speed.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.005)]
    pub speed_gain: Tunable<f32>,
    /// The share that a point adds to damage.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub damage_gain: Tunable<f32>,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            first: 2.0.into(),
            per_wave: 0.6.into(),
            size_cost: 2.0.into(),
            size_gain: 0.2.into(),
            hp_gain: 0.04.into(),
            speed_gain: 0.012.into(),
            damage_gain: 0.03.into(),
        }
    }
}

/// One kind of enemy. Its numbers are those before the wave's strength multiplies them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Kind {
    pub name: String,
    /// Its place in the Bestiary's shapes.
    pub shape: usize,
    /// The root of its prefab's instance, if it has a prefab.
    pub node: Handle<Node>,
    pub first_wave: u32,
    pub behaviour: Behaviour,
    pub weight: f32,
    pub pack: u32,
    pub radius: f32,
    pub hp: f32,
    pub speed: f32,
    pub damage: f32,
    pub knockback: f32,
    pub weave: f32,
    pub xp: u32,
    pub corners: u32,
    #[serde(with = "PlainColor")]
    pub color: Color,
    #[serde(with = "PlainColor")]
    pub eyes: Color,
}

impl Kind {
    /// The kind of a prefab, which has no weight until a wave gives it one. `node` is the prefab's instance.
    pub fn of_prefab(script: &EnemyKind, node: Handle<Node>) -> Self {
        Self {
            name: script.name.to_string(),
            node,
            behaviour: *script.behaviour,
            pack: *script.pack,
            radius: *script.radius,
            hp: *script.hp,
            speed: *script.speed,
            damage: *script.damage,
            knockback: *script.knockback,
            weave: *script.weave,
            xp: *script.xp,
            corners: PLAIN_CORNERS,
            color: *script.color,
            eyes: Color::BLACK,
            ..Self::default()
        }
    }
}

impl Bestiary {
    /// The kinds that the shapes have in this wave.
    pub fn roster(&self, seed: u64, wave: u32) -> Vec<Kind> {
        let dyes = self.shuffled_dyes(seed);
        let life = (*self.waves_per_kind).max(1);

        let mut roster = Vec::new();
        for (index, shape) in self.shapes.iter().enumerate() {
            if shape.from_wave > wave {
                continue;
            }
            // Each shape's first kind starts part of the way through its life, so the shapes take turns.
            let head_start = (life - index as u32 % life) % life;
            let generation = wave.saturating_add(head_start).saturating_sub(1) / life;
            let first_wave = (generation * life + 1)
                .saturating_sub(head_start)
                .max(shape.from_wave);

            let serial = u64::from(generation) * self.shapes.len() as u64 + index as u64;
            let dye = (serial % dyes.len().max(1) as u64) as usize;
            let random = Random::new(seed, FIRST_KIND_STREAM + serial);
            roster.push(Kind {
                shape: index,
                color: dyes.get(dye).copied().unwrap_or_default(),
                ..self.breed(shape, first_wave, random)
            });
        }
        roster
    }

    fn shuffled_dyes(&self, seed: u64) -> Vec<Color> {
        let mut dyes: Vec<_> = self.dyes.iter().map(|dye| dye.color).collect();
        let mut random = Random::new(seed, DYE_STREAM);
        for last in 1..dyes.len() {
            dyes.swap(last, random.below(last + 1));
        }
        dyes
    }

    /// Buys a trait, then a size, and shares out the points that are left.
    fn breed(&self, shape: &Shape, first_wave: u32, mut random: Random) -> Kind {
        let budget = &self.budget;
        let mut points = *budget.first + *budget.per_wave * first_wave.saturating_sub(1) as f32;

        let affordable: Vec<_> = self
            .traits
            .iter()
            .filter(|quirk| quirk.cost <= points)
            .collect();
        let quirk = match affordable.get(random.below(affordable.len())) {
            Some(&quirk) => quirk.clone(),
            None => Trait::default(),
        };
        points -= quirk.cost;

        let for_size = (random.unit() * *budget.size_cost).min(points);
        let size = 1.0 + *budget.size_gain * for_size / *budget.size_cost;
        points -= for_size;

        // Two random cuts part the remaining points in three.
        let one_cut = random.unit() * points;
        let other_cut = random.unit() * points;
        let hp_gain = 1.0 + *budget.hp_gain * one_cut.min(other_cut);
        let speed_gain = 1.0 + *budget.speed_gain * (one_cut - other_cut).abs();
        let damage_gain = 1.0 + *budget.damage_gain * (points - one_cut.max(other_cut));

        Kind {
            name: format!("{} {}", quirk.name, shape.name),
            first_wave,
            behaviour: shape.behaviour,
            weight: shape.weight,
            pack: shape.pack,
            radius: shape.radius * size,
            hp: *self.base_hp * shape.hp * quirk.hp * size * hp_gain,
            speed: *self.base_speed * shape.speed * quirk.speed * speed_gain,
            damage: *self.base_damage * shape.damage * quirk.damage * damage_gain,
            knockback: shape.knockback * quirk.knockback,
            weave: quirk.weave,
            xp: shape.xp,
            corners: shape.corners + random.below(shape.extra_corners as usize + 1) as u32,
            eyes: quirk.eyes,
            ..Kind::default()
        }
    }
}

impl ScriptTrait for Bestiary {}

impl Validate for Bestiary {
    fn validate(&self, validator: &mut Validator) {
        let opens = self
            .shapes
            .iter()
            .any(|shape| shape.from_wave <= 1 && shape.weight > 0.0);
        let has_kind = self.kinds.iter().any(|kind| kind.weight_in(1) > 0.0);
        validator.require(
            opens || has_kind,
            "shapes",
            "no shape appears in wave 1, and no kind",
        );
        Weighted::validate(&self.kinds, "kinds", validator);
        validator.require(
            !self.dyes.is_empty() || self.shapes.is_empty(),
            "dyes",
            "enemies need at least one colour",
        );
    }
}
