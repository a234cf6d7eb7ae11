//! The game's scripts, found once and held together.

use super::{
    SurvivorsRules,
    bestiary::Bestiary,
    cards::{Card, Upgrades},
    field::Field,
    hero::Hero,
    horde::Horde,
    waves::Waves,
};
use crate::sim::prelude::*;

/// The scripts that a tick only reads.
#[derive(Clone, Copy)]
pub struct Content<'a> {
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
    pub content: Content<'a>,
}

impl<'a> World<'a> {
    pub fn of(graph: &'a Graph) -> Option<Self> {
        Self::with(graph.only()?, graph)
    }

    pub fn with(rules: &'a SurvivorsRules, graph: &'a Graph) -> Option<Self> {
        let (hero, horde) = (rules.player.get(graph)?, rules.horde.get(graph)?);
        Some(Self { rules, hero, horde, content: Content::of(rules, graph)? })
    }

    /// The cards on offer, each with the number of times that it has been taken.
    pub fn offer(self) -> impl Iterator<Item = (&'a Card, u32)> {
        let (levels, cards) = (&self.rules.state.levels, &self.content.upgrades.cards);
        levels.offer.iter().filter_map(|index| Some((cards.get(*index)?, levels.taken[*index])))
    }
}

impl<'a> Content<'a> {
    pub fn of(rules: &SurvivorsRules, graph: &'a Graph) -> Option<Self> {
        let (upgrades, bestiary) = (rules.upgrades.get(graph)?, rules.bestiary.get(graph)?);
        Some(Self { upgrades, bestiary, waves: rules.waves.get(graph)?, field: rules.field.get(graph)? })
    }
}
