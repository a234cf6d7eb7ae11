//! The whole game, read-only, for those who watch it: the view, the bots and the state report.
//! `World::of` finds the Rules script in a scene, and follows its links to the others.

use arcade::rules::*;

use super::{
    content::{hero::Hero, passive::Passive, weapon::Weapon},
    events::Attacker,
    growth::{
        offers::{Offer, Offers},
        wording::{self, Face},
    },
    horde::{giant::Giant, script::Horde},
    player::Player,
    script::{Content, SurvivorsRules},
    weapons::armed::Armed,
};

#[derive(Clone, Copy)]
pub struct World<'a> {
    pub rules: &'a SurvivorsRules,
    pub player: &'a Player,
    pub horde: &'a Horde,
    pub content: Content<'a>,
    /// The level's triggers, counters and zones, if it has any.
    pub logic: Option<&'a logic::Logic>,
}

impl<'a> World<'a> {
    /// The game in this scene. It is `None` if the scene has no Rules script, or one of that script's
    /// links is broken.
    pub fn of(graph: &'a Graph) -> Option<Self> {
        Self::with(graph.only()?, graph)
    }

    pub fn with(rules: &'a SurvivorsRules, graph: &'a Graph) -> Option<Self> {
        Some(Self {
            rules,
            player: rules.player.get(graph)?,
            horde: rules.horde.get(graph)?,
            content: rules.linked_content(graph)?,
            logic: logic::Logic::of(graph),
        })
    }

    pub fn offers(self) -> Offers<'a> {
        self.rules
            .state
            .offers(self.content.upgrades, &self.rules.compendium, self.player)
    }

    pub fn face(self, offer: Offer) -> Face<'a> {
        wording::face(self.offers(), offer)
    }

    /// The cards on offer, as the player reads them.
    pub fn hand(self) -> impl Iterator<Item = Face<'a>> {
        self.rules
            .state
            .levels
            .hand
            .iter()
            .map(move |offer| self.face(*offer))
    }

    pub fn is_choosing(self) -> bool {
        !self.rules.state.levels.hand.is_empty()
    }

    /// The weapon at this place in the compendium, whether or not the player holds it.
    pub fn weapon(self, place: usize) -> &'a Weapon {
        &self.rules.compendium.weapons[place].script
    }

    /// What the run remembers of that weapon.
    pub fn armed(self, place: usize) -> &'a Armed {
        &self.rules.state.build.arms[place]
    }

    /// The player's weapons, in the order that they were taken.
    pub fn weapons(self) -> impl Iterator<Item = (&'a Weapon, &'a Armed)> {
        let held = &self.rules.state.build.weapons;
        held.iter()
            .map(move |&place| (self.weapon(place), self.armed(place)))
    }

    /// The player's passives, each with its rank.
    pub fn passives(self) -> impl Iterator<Item = (&'a Passive, u32)> {
        let held = &self.rules.state.build.passives;
        held.iter()
            .map(|&(place, rank)| (&self.rules.compendium.passives[place].script, rank))
    }

    pub fn hero(self) -> Option<&'a Hero> {
        let place = self.rules.state.build.hero?;
        Some(&self.rules.compendium.heroes[place].script)
    }

    /// The hero's name. It is empty in a scene that lists no heroes.
    pub fn hero_name(self) -> &'a str {
        self.hero().map_or("", |hero| &hero.card.name)
    }

    /// The boss that came last, of those that are still about.
    pub fn boss(self) -> Option<&'a Giant> {
        self.horde
            .state
            .crowd
            .giants
            .iter()
            .rfind(|giant| giant.boss.is_some())
    }

    /// The name of the kind of enemy, or of the hazard, that last hurt the player.
    pub fn last_attacker(self) -> Option<&'a str> {
        match self.rules.state.log.last_attacker? {
            Attacker::Enemy(kind) => Some(&self.horde.state.crowd.kinds[usize::from(kind)].name),
            Attacker::Hazard(node) => self.logic?.name_of(node),
        }
    }
}
