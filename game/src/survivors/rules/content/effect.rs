//! The effects that a card or a perk can have. Most of them name one of the player's stats.

use arcade::rules::*;
use strum_macros::FromRepr;

/// What a card or a perk adds its amount to. Scenes store these numbers, so they never change, and the
/// unused ones stay unused.
#[derive(
    Reflect,
    Default,
    Debug,
    Clone,
    Copy,
    PartialEq,
    AsRefStr,
    EnumString,
    FromRepr,
    VariantNames,
    TypeUuidProvider,
)]
#[type_uuid(id = "8ecc3d4b-5df0-46dc-b8dd-71bfb6dee6f5")]
pub enum Effect {
    #[default]
    Heal = 0,
    DamagePercent = 1,
    SpeedPercent = 2,
    MaxHp = 3,
    Dash = 12,
    DashCooldown = 13,
    DashDamage = 14,
    Slow = 15,
    SlowSeconds = 16,
    SlowDamagePercent = 17,
    Shield = 18,
    ShieldSeconds = 19,
    ShieldReflectPercent = 20,
    Weapon = 21,
    WeaponStat = 22,
    HastePercent = 23,
    AreaPercent = 24,
    DurationPercent = 25,
    ExtraShots = 26,
    ArmorPercent = 27,
    Regeneration = 28,
    ExperiencePercent = 29,
    HealPercent = 30,
}

impl Effect {
    /// The length of an array that has a place for each effect's number.
    pub const PLACES: usize = Self::HealPercent as usize + 1;

    /// The ability that this effect belongs to, named by the effect that unlocks it.
    pub fn ability(self) -> Option<Self> {
        match self {
            Self::Dash | Self::DashCooldown | Self::DashDamage => Some(Self::Dash),
            Self::Slow | Self::SlowSeconds | Self::SlowDamagePercent => Some(Self::Slow),
            Self::Shield | Self::ShieldSeconds | Self::ShieldReflectPercent => Some(Self::Shield),
            _ => None,
        }
    }

    pub fn unlocks_an_ability(self) -> bool {
        self.ability() == Some(self)
    }

    /// Whether it applies to the one weapon that its card names.
    pub fn is_for_one_weapon(self) -> bool {
        matches!(self, Self::Weapon | Self::WeaponStat)
    }

    /// Whether it changes how weapons fire, and so may help one weapon and not another.
    pub fn changes_firing(self) -> bool {
        matches!(
            self,
            Self::HastePercent | Self::AreaPercent | Self::DurationPercent | Self::ExtraShots
        )
    }
}

// The derived `Visit` would store a variant's position in the list, and not its number.
impl Visit for Effect {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut region = visitor.enter_region(name)?;
        let mut number = *self as u32;
        number.visit("Id", &mut region)?;
        let Some(effect) = Self::from_repr(number as usize) else {
            return Err(VisitError::User(format!("there is no effect {number}")));
        };
        *self = effect;
        Ok(())
    }
}
