//! The game's scripts, found once and held together.

use super::{
    bestiary::Bestiary,
    cards::{Card, Upgrades},
    field::Field,
    hero::Hero,
    horde::Horde,
    rules::SurvivorsRules,
    waves::Waves,
};
use crate::prelude::*;

/// The scripts that a tick only reads.
#[derive(Clone, Copy)]
pub struct Scenery<'a> {
    pub upgrades: &'a Upgrades,
    pub bestiary: &'a Bestiary,
    pub waves: &'a Waves,
    pub field: &'a Field,
}

/// The whole game, for those who watch it.
#[derive(Clone, Copy)]
pub struct World<'a> {
    pub rules: &'a SurvivorsRules,
    pub hero: &'a Hero,
    pub horde: &'a Horde,
    pub scenery: Scenery<'a>,
}

impl<'a> World<'a> {
    pub fn of(graph: &'a Graph) -> Option<Self> {
        graph.only::<SurvivorsRules>()?.world(graph)
    }

    /// The cards on offer, each with the number of times that it has been taken.
    pub fn offer(self) -> impl Iterator<Item = (&'a Card, u32)> {
        let (growth, cards) = (&self.rules.live.growth, &self.scenery.upgrades.cards);
        growth.offer.iter().filter_map(|index| Some((cards.get(*index)?, growth.taken[*index])))
    }
}

impl SurvivorsRules {
    pub(super) fn scenery<'a>(&self, graph: &'a Graph) -> Option<Scenery<'a>> {
        Some(Scenery {
            upgrades: graph.script(*self.upgrades)?,
            bestiary: graph.script(*self.bestiary)?,
            waves: graph.script(*self.waves)?,
            field: graph.script(*self.field)?,
        })
    }

    pub(super) fn world<'a>(&'a self, graph: &'a Graph) -> Option<World<'a>> {
        let (hero, horde) = (graph.script(*self.player)?, graph.script(*self.horde)?);
        Some(World { rules: self, hero, horde, scenery: self.scenery(graph)? })
    }
}
