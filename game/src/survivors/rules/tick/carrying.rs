//! Has a run go on from what has been carried over a designer's save.
//!
//! Each hero takes all of its cards again, and each enemy is made anew where it stood, with the same share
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
    /// That of the first player.
    #[serde(flatten)]
    pub first: Member,
    /// The other players, in the order of their seats.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub partners: Vec<Member>,
    pub kills: u32,
    pub score: u32,
    pub damage_taken: u64,
    pub bosses_killed: u64,
    pub enemies: Vec<(Sort, Body)>,
    /// Each has a boss's place, or is an elite.
    pub giants: Vec<(Option<usize>, Body)>,
    pub chests: Vec<Vec2>,
}

/// One player.
#[derive(Serialize, Deserialize)]
pub struct Member {
    pub hero: Body,
    pub facing: Vec2,
    pub growth: Growth,
    /// The hero that a partner plays. One who has none chooses anew. The first player's is in the set-up.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub character: Option<usize>,
    /// Its own level. With none, it is the party's.
    #[serde(default)]
    pub own_level: Option<u32>,
    /// The ticks for which it is still down, if it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub down_for: Option<u32>,
    /// Whether it had the last level's cards.
    #[serde(default)]
    pub had_last_turn: bool,
}

/// Each weapon, passive and card of the deck comes with its rank. All players have the same level and xp.
#[derive(Serialize, Deserialize)]
pub struct Growth {
    pub level: u32,
    pub xp: u64,
    pub rerolls: u32,
    /// Whether the cards on offer are a chest's, if any are on offer to this player.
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
        let heroes = carried.members().map(|member| member.hero.at);
        let is_all_near = enemies
            .chain(giants)
            .chain(heroes)
            .all(|at| at.norm() < FARTHEST);
        ensure!(is_all_near, "something in it is too far away");
        ensure!(
            (1..=ENDLESS).contains(&carried.first_wave),
            "its wave is out of range"
        );
        Ok(carried)
    }

    fn members(&self) -> impl Iterator<Item = &Member> {
        std::iter::once(&self.first).chain(&self.partners)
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
        log.xp = carried.first.growth.xp;
        self.state.levels.level = carried.first.growth.level.max(1);

        let members: Vec<_> = self.seats.taken().iter().zip(carried.members()).collect();
        for &(seat, member) in &members {
            self.bring_back(seat, member);
        }
        // Someone must stand, even if all who did are missing from this run.
        if self.party.standing().next().is_none() {
            self.revive(self.seats.first());
        }

        self.gather_horde(carried);
        for &(seat, member) in &members {
            if let Some(is_from_chest) = member.growth.hand
                && self.state.builds[seat.index()].is_equipped
            {
                self.deal(seat, is_from_chest);
            }
        }
        self.state.log.events.clear();
    }

    fn bring_back(&mut self, seat: Seat, member: &Member) {
        let heroes = self.compendium.heroes.len();
        let character = member.character.filter(|place| *place < heroes);
        if !self.state.builds[seat.index()].is_equipped && (character.is_some() || heroes == 0) {
            self.equip(seat, character);
        }
        self.grow_again(seat, &member.growth);
        let level = member.own_level.unwrap_or(member.growth.level);
        self.state.builds[seat.index()].level = level.max(1);
        if member.had_last_turn {
            self.state.levels.last_turn = Some(seat);
        }

        let Some(player) = self.party.get_mut(seat) else {
            return;
        };
        let landscape = self.content.landscape;
        player.state.at = landscape.nearest_clear_place(member.hero.at, *player.radius);
        player.state.facing = geometry::unit(member.facing).unwrap_or(Vec2::x());
        player.state.hp = share_of_hp(player.full_hp(), member.hero.health).max(1);
        if let Some(ticks) = member.down_for {
            player.fall(self.state.ticks + u64::from(ticks));
        }
    }

    /// A card of the deck may give a weapon that has since evolved, so the deck comes first.
    fn grow_again(&mut self, seat: Seat, growth: &Growth) {
        for &(card, times) in &growth.cards {
            let taken = self.state.builds[seat.index()].taken.get(card).copied();
            for _ in taken.unwrap_or(MOST_TAKES)..times.min(MOST_TAKES) {
                self.take(seat, Offer::Card(card));
            }
        }

        let compendium = self.compendium;
        let Some(player) = self.party.get_mut(seat) else {
            return;
        };
        let build = &mut self.state.builds[seat.index()];
        build.rerolls = growth.rerolls;
        for &(weapon, rank) in &growth.weapons {
            if compendium
                .listed_weapons()
                .any(|(listed, _)| listed == weapon)
            {
                build.raise_weapon_to(rank, weapon, compendium);
            }
        }
        for &(passive, rank) in &growth.passives {
            if let Some(entry) = compendium.passives.get(passive) {
                build.raise_passive_to(rank.min(*entry.script.ranks), passive, compendium, player);
            }
        }
    }

    fn gather_horde(&mut self, carried: &Carried) {
        let wave = self.keep_time();
        let strength = self.strength(wave);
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
        self.horde.sort(self.frame());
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
