//! The game's scripts, found once and held together.

use super::{
    SurvivorsRules,
    bestiary::Bestiary,
    cards::Upgrades,
    field::Field,
    hero::Hero,
    horde::{Giant, Horde},
    offers::{Face, Offer, Offers},
    perks::{Character, Passive},
    waves::Waves,
    weapons::{Armed, Weapon},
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
        Some(Self {
            rules,
            hero,
            horde,
            content: Content::of(rules, graph)?,
        })
    }

    pub fn offers(self) -> Offers<'a> {
        self.rules
            .state
            .offers(self.content.upgrades, &self.rules.catalog, self.hero)
    }

    /// The cards on offer.
    pub fn hand(self) -> impl Iterator<Item = (Offer, Face<'a>)> {
        let levels = &self.rules.state.levels;
        levels
            .offer
            .iter()
            .filter_map(move |offer| Some((*offer, self.offers().face(*offer, &levels.taken)?)))
    }

    pub fn is_choosing(self) -> bool {
        !self.rules.state.levels.offer.is_empty()
    }

    /// The hero's weapons, in the order that they were taken.
    pub fn weapons(self) -> impl Iterator<Item = (&'a Weapon, &'a Armed)> {
        let (build, catalog) = (&self.rules.state.build, &self.rules.catalog);
        build
            .weapons
            .iter()
            .map(|index| (&catalog.weapons[*index].script, &build.arms[*index]))
    }

    /// The hero's passives, each with its rank.
    pub fn passives(self) -> impl Iterator<Item = (&'a Passive, u32)> {
        let passives = &self.rules.catalog.passives;
        self.rules
            .state
            .build
            .passives
            .iter()
            .map(|(index, rank)| (&passives[*index].script, *rank))
    }

    pub fn character(self) -> Option<&'a Character> {
        Some(&self.rules.catalog.heroes[self.rules.state.build.hero?].script)
    }

    /// The latest boss that is about.
    pub fn boss(self) -> Option<&'a Giant> {
        self.horde
            .state
            .crowd
            .giants
            .iter()
            .rfind(|giant| giant.boss.is_some())
    }

    pub fn last_attacker(self) -> Option<&'a str> {
        Some(&self.horde.state.crowd.kinds[usize::from(self.rules.state.log.last_attacker?)].name)
    }
}

impl<'a> Content<'a> {
    pub fn of(rules: &SurvivorsRules, graph: &'a Graph) -> Option<Self> {
        let (upgrades, bestiary) = (rules.upgrades.get(graph)?, rules.bestiary.get(graph)?);
        Some(Self {
            upgrades,
            bestiary,
            waves: rules.waves.get(graph)?,
            field: rules.field.get(graph)?,
        })
    }
}
