//! A boss, as a designer makes it: a prefab with a body and a list of attacks.
//! `Waves` says when each one comes, and `horde/giants.rs` plays it.

use arcade::rules::*;

use super::listing::Listing;

/// One boss. The nodes below it are its model, with a radius of 1 and looking along +z.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "caf4311a-9978-434b-9b2f-aa99062f7ff9")]
#[visit(optional)]
pub struct Boss {
    /// Its name, and its place in the collection, where it is found by being beaten.
    pub card: Listing,
    /// Its HP the first time that it comes.
    #[reflect(min_value = 1.0, max_value = 1000000000.0, step = 100.0)]
    pub hp: Tunable<f32>,
    /// Its body's radius, in units.
    #[reflect(min_value = 0.2, max_value = 4.0, step = 0.1)]
    pub radius: Tunable<f32>,
    /// Its walking speed, in units a second.
    #[reflect(min_value = 0.0, max_value = 25.0, step = 0.1)]
    pub speed: Tunable<f32>,
    /// The damage of its bite or its charge, before the wave multiplies that, in HP.
    #[reflect(min_value = 0.0, max_value = 1000000.0, step = 1.0)]
    pub damage: Tunable<f32>,
    /// Experience for beating it.
    #[reflect(min_value = 0.0, max_value = 1000000.0)]
    pub xp: Tunable<u32>,
    /// It makes these in turn, whenever it is in view, and passes over one that could not reach.
    pub attacks: Tunable<Vec<Attack>>,
}

impl Default for Boss {
    fn default() -> Self {
        Self {
            card: Listing::default(),
            hp: 1000.0.into(),
            radius: 1.2.into(),
            speed: 2.0.into(),
            damage: 20.0.into(),
            xp: 50.into(),
            attacks: Tunable::default(),
        }
    }
}

impl ScriptTrait for Boss {}

impl Validate for Boss {
    fn validate(&self, validator: &mut Validator) {
        self.card.validate(validator);
    }
}

#[derive(Visit, Reflect, Clone, Debug, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "c1b13803-910e-442e-9ac9-6d86d03d237a")]
#[visit(optional)]
pub struct Attack {
    /// A Ring or Fan fires shots, a Charge rushes along a line, a Slam strikes where the hero stood, a Quake
    /// strikes round the boss, and a Summon calls enemies.
    pub kind: AttackKind,
    /// How long it stands and shows what is coming, in seconds.
    #[reflect(min_value = 0.1, max_value = 10.0, step = 0.05)]
    pub warning: f32,
    /// How many times it does this in a row, each with its warning.
    #[reflect(min_value = 1.0, max_value = 20.0)]
    pub repeats: u32,
    /// How long it walks before its next attack, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub rest: f32,
    /// The shots of a Ring or Fan, or the enemies of a Summon.
    #[reflect(min_value = 1.0, max_value = 100.0)]
    pub count: u32,
    /// The full width of a Fan, in degrees.
    #[reflect(min_value = 0.0, max_value = 360.0, step = 5.0)]
    pub spread: f32,
    /// The speed of its shots or its Charge, in units a second.
    #[reflect(min_value = 0.5, max_value = 25.0, step = 0.5)]
    pub speed: f32,
    /// The radius of a shot, a Slam or a Quake, in units.
    #[reflect(min_value = 0.05, max_value = 10.0, step = 0.05)]
    pub size: f32,
    /// How far a Charge goes, in units.
    #[reflect(min_value = 0.0, max_value = 40.0, step = 0.5)]
    pub distance: f32,
    /// The damage of a shot, a Slam or a Quake, before the wave multiplies that, in HP.
    #[reflect(min_value = 0.0, max_value = 1000000.0, step = 1.0)]
    pub damage: f32,
}

/// A newly added attack is a ring that is easy to step through.
impl Default for Attack {
    fn default() -> Self {
        Self {
            kind: AttackKind::Ring,
            warning: 0.8,
            repeats: 1,
            rest: 2.5,
            count: 12,
            spread: 50.0,
            speed: 4.5,
            size: 0.22,
            distance: 10.0,
            damage: 12.0,
        }
    }
}

impl Attack {
    /// The greatest distance from which this attack can reach the player, in units.
    pub fn range(&self) -> f32 {
        match self.kind {
            AttackKind::Charge => self.distance,
            AttackKind::Quake => self.size,
            _ => f32::INFINITY,
        }
    }
}

/// Scenes store the position in this list, so new ones go at the end.
#[derive(
    Visit,
    Reflect,
    Default,
    Debug,
    Clone,
    Copy,
    PartialEq,
    AsRefStr,
    EnumString,
    VariantNames,
    TypeUuidProvider,
)]
#[type_uuid(id = "97039a29-48d4-4a74-9585-cf5e7b3cef5a")]
pub enum AttackKind {
    #[default]
    Ring,
    Fan,
    Charge,
    Slam,
    Quake,
    Summon,
}
