//! Has a run go on from what has been carried over a designer's save.
//!
//! The hero takes all of its cards again, and each enemy is made anew where it stood, with the same share
//! of its HP. So they all have the new data's numbers at once. Shots in the air and power-ups are lost.

use arcade::rules::*;
use serde_json::Value;

use super::Tick;
use crate::survivors::rules::{
    content::bestiary::Kind, growth::offers::Offer, horde::enemy::whole_hp,
};

/// A card of the deck that never runs out is taken again at most this often.
const MOST_TAKES: u32 = 1000;
/// Nothing gets farther than this from the start, in units.
const FARTHEST: f32 = 1e7;

/// Its places are those of the new run's lists, and its positions are the scene's. Replays store the
/// fields of these structs under their names.
#[derive(Serialize, Deserialize)]
pub struct Carried {
    pub ticks: u32,
    pub ticks_skipped: u32,
    pub first_wave: u32,
    pub hero: Body,
    pub facing: Vec2,
    pub growth: Growth,
    pub kills: u32,
    pub score: u32,
    pub damage_taken: u64,
    pub bosses_killed: u64,
    pub enemies: Vec<(Sort, Body)>,
    /// Each has a boss's place, or is an elite.
    pub giants: Vec<(Option<usize>, Body)>,
    pub chests: Vec<Vec2>,
}

/// Each weapon, passive and card of the deck comes with its rank.
#[derive(Serialize, Deserialize)]
pub struct Growth {
    pub level: u32,
    pub xp: u64,
    pub rerolls: u32,
    /// Whether the cards on offer are a chest's, if any are on offer.
    pub hand: Option<bool>,
    pub weapons: Vec<(usize, u32)>,
    pub passives: Vec<(usize, u32)>,
    pub cards: Vec<(usize, u32)>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Body {
    pub at: Vec2,
    /// The share of its HP that it has left.
    pub health: f32,
}

/// A small enemy's kind.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Sort {
    /// One of the wave's roster, which is counted round and round.
    Roster(usize),
    /// One of the compendium's kinds, which an action has spawned.
    Spawned(usize),
}

impl Carried {
    pub fn read(stored: &Value) -> Result<Self> {
        let carried = Self::deserialize(stored)?;
        let enemies = carried.enemies.iter().map(|(_, body)| body.at);
        let giants = carried.giants.iter().map(|(_, body)| body.at);
        let mut positions = enemies.chain(giants).chain([carried.hero.at]);
        ensure!(
            positions.all(|at| at.norm() < FARTHEST),
            "something in it is too far away"
        );
        ensure!(
            (1..=ENDLESS).contains(&carried.first_wave),
            "its wave is out of range"
        );
        Ok(carried)
    }
}

impl Tick<'_> {
    pub fn take_up(&mut self, carried: &Carried) {
        self.state.ticks = carried.ticks.into();
        self.state.last_fought = carried.ticks.into();
        self.state.ticks_skipped = carried.ticks_skipped.into();
        self.state.first_wave = carried.first_wave;
        let log = &mut self.state.log;
        log.kills = carried.kills.into();
        log.add_score(carried.score.wrapping_sub(carried.kills).cast_signed());
        log.damage_taken = carried.damage_taken;
        log.bosses = carried.bosses_killed;

        self.grow_again(&carried.growth);
        let player = &mut *self.player;
        player.state.at = self
            .content
            .landscape
            .nearest_clear_place(carried.hero.at, *player.radius);
        player.state.facing = geometry::unit(carried.facing).unwrap_or(Vec2::x());
        player.state.hp = share_of_hp(player.full_hp(), carried.hero.health).max(1);

        self.gather_horde(carried);
        if let Some(is_from_chest) = carried.growth.hand {
            self.deal(is_from_chest);
        }
        self.state.log.events.clear();
    }

    /// A card of the deck may give a weapon that has since evolved, so the deck comes first.
    fn grow_again(&mut self, growth: &Growth) {
        self.state.levels.level = growth.level.max(1);
        self.state.levels.rerolls = growth.rerolls;
        self.state.log.xp = growth.xp;

        for &(card, times) in &growth.cards {
            while self
                .state
                .taken
                .get(card)
                .is_some_and(|taken| *taken < times.min(MOST_TAKES))
            {
                self.take(Offer::Card(card));
            }
        }
        let compendium = self.compendium;
        let build = &mut self.state.build;
        for &(weapon, rank) in &growth.weapons {
            if compendium
                .listed_weapons()
                .any(|(listed, _)| listed == weapon)
            {
                build.raise_weapon_to(rank, weapon, compendium);
            }
        }
        for &(passive, rank) in &growth.passives {
            let top_rank = compendium
                .passives
                .get(passive)
                .map_or(0, |it| *it.script.ranks);
            while build.passive_rank(passive) < rank.min(top_rank) {
                build.raise_passive(passive, compendium, self.player);
            }
        }
    }

    fn gather_horde(&mut self, carried: &Carried) {
        let wave = self.keep_time();
        let strength = self.content.waves.strength(wave, *self.horde.max_enemies);
        self.horde.begin_tick(strength, 1.0);

        for &(sort, body) in carried
            .enemies
            .iter()
            .take(*self.horde.max_enemies as usize)
        {
            if let Some(place) = self.kind_for(sort) {
                let kind = &self.horde.state.crowd.kinds[usize::from(place)];
                let at = self
                    .content
                    .landscape
                    .nearest_clear_place(body.at, kind.radius);
                let hp = share_of_hp(whole_hp(kind.hp * strength.health), body.health);
                self.horde.add(place, at, hp);
            }
        }
        let elapsed =
            u64::from(carried.first_wave - 1) * self.content.waves.ticks() + self.state.ticks;
        for &(boss, body) in &carried.giants {
            self.giants()
                .bring_back(boss, elapsed, body.at, body.health);
        }
        for &chest in &carried.chests {
            self.horde.leave_chest(chest);
        }
        self.horde.sort(self.player.state.at, self.view);
    }

    /// A place among the crowd's kinds.
    fn kind_for(&mut self, sort: Sort) -> Option<u16> {
        let horde = &mut self.horde.state;
        match sort {
            Sort::Roster(turn) => Some(horde.roster[turn.checked_rem(horde.roster.len())?]),
            Sort::Spawned(place) => {
                let entry = self.compendium.kinds.get(place)?;
                horde
                    .crowd
                    .place_of_kind(Kind::of_prefab(&entry.script, entry.node))
            }
        }
    }
}
