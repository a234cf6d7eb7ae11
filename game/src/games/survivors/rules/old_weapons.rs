//! The sword's and the orb's numbers, as scenes and replays had them before weapons were prefabs.
//! They have no behaviour: `migration` makes weapons of them as a run starts.

use crate::sim::prelude::*;

/// Lets the designer of an older scene go on editing them.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "286d9ff6-9c91-4509-b3c4-676eb38236ae")]
#[visit(optional)]
pub struct OldWeapons {
    /// Sword Slash. Delete this script once the Upgrades node lists a sword and an orb of its own.
    pub sword: Sword,
    /// Magic Orb.
    pub orb: Orb,
}

impl ScriptTrait for OldWeapons {}

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Sword {
    /// Damage to each enemy in the arc, in HP.
    #[reflect(min_value = 0.0, max_value = 1000000000.0, step = 1.0)]
    pub damage: Tunable<f32>,
    /// Time between slashes, in seconds.
    #[reflect(min_value = 0.02, max_value = 600.0, step = 0.05)]
    pub cooldown: Tunable<f32>,
    /// How far it reaches, to the edge of an enemy's body, in units.
    #[reflect(min_value = 0.0, max_value = 200.0, step = 0.1)]
    pub reach: Tunable<f32>,
    /// Full width of the arc, in degrees. An enemy's centre must lie inside it.
    #[reflect(min_value = 0.0, max_value = 360.0, step = 5.0)]
    pub arc: Tunable<f32>,
}

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Orb {
    /// Whether the hero starts with it.
    pub owned: Tunable<bool>,
    /// Damage to each enemy in the blast, and at each jump of lightning, in HP.
    #[reflect(min_value = 0.0, max_value = 1000000000.0, step = 1.0)]
    pub damage: Tunable<f32>,
    /// Time between casts, in seconds.
    #[reflect(min_value = 0.02, max_value = 600.0, step = 0.05)]
    pub cooldown: Tunable<f32>,
    /// It is cast at, and homes on, the nearest enemy within this distance, in units.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.5)]
    pub range: Tunable<f32>,
    /// Orbs in one cast. They fan out.
    #[reflect(min_value = 1.0, max_value = 20.0)]
    pub count: Tunable<u32>,
    /// Speed in flight, in units a second.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub speed: Tunable<f32>,
    /// Its own radius, in units.
    #[reflect(min_value = 0.01, max_value = 2.0, step = 0.05)]
    pub radius: Tunable<f32>,
    /// How much faster it turns for each second in flight, in degrees a second.
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 100.0)]
    pub homing: Tunable<f32>,
    /// It fizzles out after this long, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub seconds: Tunable<f32>,
    /// The blast's radius, in units.
    #[reflect(min_value = 0.0, max_value = 50.0, step = 0.1)]
    pub blast: Tunable<f32>,
    /// Jumps of chain lightning after the blast.
    #[reflect(max_value = 20.0)]
    pub jumps: Tunable<u32>,
    /// The longest jump, in units.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.5)]
    pub jump_range: Tunable<f32>,
}
