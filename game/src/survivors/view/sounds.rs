//! The sound of each event. These are links to the scene's Sound nodes, and a group of fields of the View
//! script. A weapon's own look can take the place of some of them.

use arcade::view::*;

use super::weapon_look::WeaponLook;
use crate::survivors::rules::{content::weapon_parts::CarrierKind, events::Event, world::World};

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
    /// A heal is picked up, or a fallen hero is back.
    heal: Link<Sound>,
    /// A damage power-up is picked up, or a player joins.
    power: Link<Sound>,
    /// Cards are offered.
    level: Link<Sound>,
    /// A card is taken.
    pick: Link<Sound>,
    /// The last hero falls.
    lose: Link<Sound>,
    /// A boss comes.
    #[reflect(tag = "optional")]
    boss: Link<Sound>,
    /// A boss's warning begins.
    #[reflect(tag = "optional")]
    warning: Link<Sound>,
    /// A boss slams the ground, or a giant or one of several heroes falls.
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
    /// The sound that an event plays, if it has one.
    pub fn of<'a>(
        &'a self,
        event: Event,
        world: World,
        graph: &'a Graph,
    ) -> Option<&'a Link<Sound>> {
        let look = |weapon: u8| {
            graph.script::<WeaponLook>(world.rules.compendium.weapons[usize::from(weapon)].node)
        };
        let own_firing = |weapon: u8| {
            look(weapon)
                .map(|look| &look.sound)
                .filter(|link| link.is_some())
        };
        let own_impact = |weapon: u8| {
            look(weapon)
                .map(|look| &look.impact_sound)
                .filter(|link| link.is_some())
        };

        let sound = match event {
            Event::Slashed { .. } => return None,
            Event::WaveStarted => &self.wave,
            Event::Fired { weapon, .. } => {
                let usual = self.of_firing(*world.weapon(weapon.into()).carrier.kind);
                own_firing(weapon).or(usual)?
            }
            Event::Landed { weapon, .. } => own_impact(weapon)?,
            Event::Exploded { weapon, .. } => own_impact(weapon).unwrap_or(&self.blast),
            Event::Arced { .. } => &self.zap,
            Event::Hit(_) => &self.hit,
            Event::Killed(..) => &self.kill,
            Event::ShotFired => &self.shot,
            Event::Dashed(_) => &self.dash,
            Event::Slowed(_) => &self.slow,
            Event::Shielded(_) => &self.shield,
            Event::Absorbed(_) => &self.block,
            Event::Hurt(_) => &self.hurt,
            Event::Healed(_) | Event::Revived(_) => &self.heal,
            Event::Empowered(_) | Event::Joined(_) => &self.power,
            Event::CardsOffered => &self.level,
            Event::CardTaken(_) | Event::Rerolled => &self.pick,
            Event::BossCame => &self.boss,
            Event::BossWarned => &self.warning,
            Event::Slammed { .. } | Event::GiantFell { .. } | Event::Fell(_) => &self.slam,
            Event::ChestOpened => &self.chest,
            Event::Evolved(_) | Event::Found => &self.evolve,
            Event::Died => &self.lose,
        };
        Some(sound)
    }

    /// What a weapon that has no sound of its own plays as it fires.
    fn of_firing(&self, carrier: CarrierKind) -> Option<&Link<Sound>> {
        match carrier {
            CarrierKind::Arc => Some(&self.slash),
            CarrierKind::Projectile => Some(&self.orb),
            _ => None,
        }
    }
}
