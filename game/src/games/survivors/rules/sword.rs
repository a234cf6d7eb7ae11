//! Sword Slash: an arc in front of the hero.

use super::{
    cards::Effect,
    events::{Event, EventLog},
    hero::Hero,
    horde::Horde,
};
use crate::sim::prelude::*;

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

impl Sword {
    pub fn slash(&self, hero: &Hero, horde: &mut Horde, log: &mut EventLog) {
        log.announce(Event::Slashed);
        let (at, facing, damage) = (hero.state.at, hero.state.facing, *self.damage * hero.might());
        let arc = hero.stat(Effect::SwordArc);
        let least_cosine = libm::cosf(arc.to_radians() / 2.0);
        horde.strike(at, hero.stat(Effect::SwordReach), log, |enemy, _, _| {
            let offset = enemy.at - at;
            (arc >= 360.0 || facing.dot(&offset) >= least_cosine * offset.norm()).then_some(damage)
        });
    }
}
