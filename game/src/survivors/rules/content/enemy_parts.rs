//! The parts that the Bestiary makes kinds of enemy from: a shape, a trait and a dye.

use arcade::rules::*;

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
    Serialize,
    Deserialize,
)]
#[type_uuid(id = "05c2d7cf-5e77-4959-991f-3e8c9fee96f6")]
pub enum Behaviour {
    #[default]
    Chase,
    Charge,
    Shoot,
}

#[derive(Visit, Reflect, Clone, Debug, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "277b8e83-c1c1-4103-8544-6b6baf71f5a2")]
#[visit(optional)]
pub struct Shape {
    /// Its name in the wave's banner.
    pub name: String,
    /// What it does besides walking up and biting. The Horde script has the numbers.
    pub behaviour: Behaviour,
    /// The first wave that it appears in.
    #[reflect(min_value = 1.0, max_value = 100000.0)]
    pub from_wave: u32,
    /// How often it is the next to appear, against the other shapes' weights.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
    pub weight: f32,
    /// How many appear together.
    #[reflect(min_value = 1.0, max_value = 50.0)]
    pub pack: u32,
    /// Its body's radius at the smallest size, in units.
    #[reflect(min_value = 0.1, max_value = 1.0, step = 0.01)]
    pub radius: f32,
    /// Multiplies the base HP.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub hp: f32,
    /// Multiplies the base speed.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub speed: f32,
    /// Multiplies the base damage.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub damage: f32,
    /// Multiplies how far a hit knocks it back.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub knockback: f32,
    /// Experience for a kill.
    #[reflect(max_value = 1000000.0)]
    pub xp: u32,
    /// The fewest corners that its outline has.
    #[reflect(min_value = 3.0, max_value = 12.0)]
    pub corners: u32,
    /// A kind may have up to this many more.
    #[reflect(max_value = 6.0)]
    pub extra_corners: u32,
    /// How deeply the outline is cut in between corners, from 0 to 1. Deep cuts make a star.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub spikes: f32,
    /// How far its front corner juts out, as a share of the radius. At 0 its front is a flat side.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
    pub nose: f32,
    /// How many eyes it has.
    #[reflect(max_value = 3.0)]
    pub eyes: u32,
}

/// A newly added shape is a plain chaser.
impl Default for Shape {
    fn default() -> Self {
        Self {
            name: "Chasers".into(),
            behaviour: Behaviour::Chase,
            from_wave: 1,
            weight: 1.0,
            pack: 1,
            radius: 0.3,
            hp: 1.0,
            speed: 1.0,
            damage: 1.0,
            knockback: 1.0,
            xp: 1,
            corners: 6,
            extra_corners: 0,
            spikes: 0.0,
            nose: 0.0,
            eyes: 2,
        }
    }
}

#[derive(Visit, Reflect, Clone, Debug, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "214129cd-13ef-44ff-b15c-d222238d6b2a")]
#[visit(optional)]
pub struct Trait {
    /// The word before the shape's name in the wave's banner.
    pub name: String,
    /// The points that it takes from a kind's budget.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
    pub cost: f32,
    /// Multiplies HP.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.05)]
    pub hp: f32,
    /// Multiplies speed.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub speed: f32,
    /// Multiplies damage.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.05)]
    pub damage: f32,
    /// Multiplies how far a hit knocks it back.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub knockback: f32,
    /// How fast it weaves from side to side, as a share of its speed.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.1)]
    pub weave: f32,
    /// The colour of its eyes, which gives the trait away.
    pub eyes: Color,
}

/// A newly added trait changes nothing.
impl Default for Trait {
    fn default() -> Self {
        Self {
            name: "Common".into(),
            cost: 0.0,
            hp: 1.0,
            speed: 1.0,
            damage: 1.0,
            knockback: 1.0,
            weave: 0.0,
            eyes: Color::BLACK,
        }
    }
}

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "34a8a06d-f13a-4ddd-b54f-1005faa139c9")]
#[visit(optional)]
pub struct Dye {
    /// A colour for bodies. Keep it apart from the hero's and the power-ups'.
    pub color: Color,
}
