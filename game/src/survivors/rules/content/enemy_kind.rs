//! A kind of enemy that a designer makes whole, as a prefab. The Bestiary lists it for the waves to
//! bring, or a trigger spawns it.

use arcade::rules::*;

use super::enemy_parts::Behaviour;

/// One kind of enemy. Put it on a prefab's root. An Enemy picture beside it gives it its look.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "8b3e51d7-46c2-4f0a-9d85-c17a2e6b94f3")]
#[visit(optional)]
pub struct EnemyKind {
    /// Its name in the wave's banner, and on the end card.
    pub name: Tunable<String>,
    /// The colour of its name and its sparks, and of its body if it has no picture.
    pub color: Tunable<Color>,
    /// What it does besides walking up and biting. The Horde script has the numbers.
    pub behaviour: Tunable<Behaviour>,
    /// How many a wave brings together.
    #[reflect(min_value = 1.0, max_value = 50.0)]
    pub pack: Tunable<u32>,
    /// Its body's radius, in units.
    #[reflect(min_value = 0.1, max_value = 1.0, step = 0.01)]
    pub radius: Tunable<f32>,
    /// Its HP, before the wave multiplies that.
    #[reflect(min_value = 1.0, max_value = 1000000.0, step = 1.0)]
    pub hp: Tunable<f32>,
    /// Its speed, in units a second.
    #[reflect(min_value = 0.0, max_value = 25.0, step = 0.1)]
    pub speed: Tunable<f32>,
    /// The damage of its bite or its shot, before the wave multiplies that, in HP.
    #[reflect(min_value = 0.0, max_value = 1000000.0, step = 1.0)]
    pub damage: Tunable<f32>,
    /// Multiplies how far a hit knocks it back.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub knockback: Tunable<f32>,
    /// How fast it weaves from side to side, as a share of its speed.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.1)]
    pub weave: Tunable<f32>,
    /// Experience for a kill.
    #[reflect(max_value = 1000000.0)]
    pub xp: Tunable<u32>,
}

impl Default for EnemyKind {
    fn default() -> Self {
        Self {
            name: String::from("Strangers").into(),
            color: Color::opaque(240, 130, 110).into(),
            behaviour: Behaviour::Chase.into(),
            pack: 1.into(),
            radius: 0.3.into(),
            hp: 20.0.into(),
            speed: 2.2.into(),
            damage: 8.0.into(),
            knockback: 1.0.into(),
            weave: 0.0.into(),
            xp: 1.into(),
        }
    }
}

impl ScriptTrait for EnemyKind {}
