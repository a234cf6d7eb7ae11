//! The sound of each event.

use crate::games::survivors::rules::events::Event;
use crate::kit::prelude::*;

#[derive(Visit, Reflect, Default, Clone, Debug)]
#[visit(optional)]
pub struct Sounds {
    /// The tune.
    pub music: Link<Sound>,
    /// A wave starts.
    wave: Link<Sound>,
    /// The sword swings.
    slash: Link<Sound>,
    /// An orb is cast.
    orb: Link<Sound>,
    /// An orb explodes.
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
}

impl Sounds {
    pub fn of(&self, event: Event) -> Option<&Link<Sound>> {
        Some(match event {
            Event::Shifted(_) => return None,
            Event::WaveStarted => &self.wave,
            Event::Slashed => &self.slash,
            Event::OrbCast => &self.orb,
            Event::Exploded(_) => &self.blast,
            Event::Arced(..) => &self.zap,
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
            Event::CardTaken => &self.pick,
            Event::Died => &self.lose,
        })
    }
}
