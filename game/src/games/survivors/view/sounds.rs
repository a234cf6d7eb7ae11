//! The sound of each event.

use super::weapon_look::WeaponLook;
use crate::games::survivors::rules::{events::Event, weapons::parts::CarrierKind, world::World};
use crate::kit::prelude::*;

#[derive(Visit, Reflect, Default, Clone, Debug)]
#[visit(optional)]
pub struct Sounds {
    /// The tune.
    pub music: Link<Sound>,
    /// A wave starts.
    wave: Link<Sound>,
    /// An Arc with no sound of its own swings.
    slash: Link<Sound>,
    /// A Projectile with no sound of its own is fired.
    orb: Link<Sound>,
    /// A blast with no sound of its own goes off.
    blast: Link<Sound>,
    /// Lightning jumps.
    zap: Link<Sound>,
    /// An enemy is hit.
    hit: Link<Sound>,
    /// An enemy dies.
    kill: Link<Sound>,
    /// An enemy fires.
    shot: Link<Sound>,
    /// The hero dashes.
    dash: Link<Sound>,
    /// Time slows.
    slow: Link<Sound>,
    /// The shield goes up.
    shield: Link<Sound>,
    /// The shield takes a hit.
    block: Link<Sound>,
    /// The hero is hurt.
    hurt: Link<Sound>,
    /// A heal is picked up.
    heal: Link<Sound>,
    /// A damage power-up is picked up.
    power: Link<Sound>,
    /// Cards are offered.
    level: Link<Sound>,
    /// A card is taken.
    pick: Link<Sound>,
    /// The hero dies.
    lose: Link<Sound>,
    /// A boss comes.
    #[reflect(tag = "optional")]
    boss: Link<Sound>,
    /// A boss's warning begins.
    #[reflect(tag = "optional")]
    warning: Link<Sound>,
    /// A boss slams the ground, or a giant falls.
    #[reflect(tag = "optional")]
    slam: Link<Sound>,
    /// A chest opens.
    #[reflect(tag = "optional")]
    chest: Link<Sound>,
    /// A weapon evolves, or something is unlocked.
    #[reflect(tag = "optional")]
    evolve: Link<Sound>,
}

impl Sounds {
    pub fn of<'a>(
        &'a self,
        event: Event,
        world: World,
        graph: &'a Graph,
    ) -> Option<&'a Link<Sound>> {
        let entry = |weapon: u8| &world.rules.catalog.weapons[usize::from(weapon)];
        let own = |weapon, pick: fn(&WeaponLook) -> &Link<Sound>| {
            graph
                .script(entry(weapon).node)
                .map(pick)
                .filter(|link| link.is_some())
        };
        Some(match event {
            Event::Shifted(_) | Event::Slashed { .. } => return None,
            Event::WaveStarted => &self.wave,
            Event::Fired { weapon } => {
                own(weapon, |look| &look.sound).or(match *entry(weapon).script.carrier.kind {
                    CarrierKind::Arc => Some(&self.slash),
                    CarrierKind::Projectile => Some(&self.orb),
                    _ => None,
                })?
            }
            Event::Landed { weapon, .. } => own(weapon, |look| &look.impact_sound)?,
            Event::Exploded { weapon, .. } => {
                own(weapon, |look| &look.impact_sound).unwrap_or(&self.blast)
            }
            Event::Arced { .. } => &self.zap,
            Event::Hit(_) => &self.hit,
            Event::Killed(..) => &self.kill,
            Event::ShotFired => &self.shot,
            Event::Dashed => &self.dash,
            Event::Slowed => &self.slow,
            Event::Shielded => &self.shield,
            Event::Absorbed => &self.block,
            Event::Hurt => &self.hurt,
            Event::Healed => &self.heal,
            Event::Empowered => &self.power,
            Event::CardsOffered => &self.level,
            Event::CardTaken | Event::Rerolled => &self.pick,
            Event::BossCame => &self.boss,
            Event::BossWarned => &self.warning,
            Event::Slammed { .. } | Event::GiantFell { .. } => &self.slam,
            Event::ChestOpened => &self.chest,
            Event::Evolved | Event::Found => &self.evolve,
            Event::Died => &self.lose,
        })
    }
}
