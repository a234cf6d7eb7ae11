//! Brings in the elites and bosses, and plays them.
//!
//! An elite only walks towards the nearest hero. A boss also goes through its list of attacks: it walks, then
//! stands while its warning shows, then strikes or charges, and then walks again while it rests.

use arcade::rules::*;

use super::{
    enemy::{CLOCK_RATE, Enemy, Shot, on_clock, whole_hp},
    giant::{Act, Giant, MOST_GIANTS},
    script::Horde,
    spawning::far_place,
};
use crate::survivors::rules::{
    content::{
        bestiary::{Bestiary, Kind},
        boss::{Attack, AttackKind},
        compendium::Compendium,
        enemy_parts::Behaviour,
        waves::Waves,
    },
    events::{Event, EventLog},
    frame::Frame,
    landscape::Landscape,
    party::Party,
    prey::Prey,
};

/// A boss fires no more while this many shots are in the air.
pub(super) const MOST_SHOTS: usize = 1000;
/// The corners of the plain body that is drawn for a boss with no model.
const BOSS_CORNERS: u32 = 8;
/// On a stage, this many places round the view are tried for one that has a way to a hero.
const EDGE_TRIES: usize = 12;

/// All that the giants need for one tick.
pub struct Giants<'a> {
    pub horde: &'a mut Horde,
    pub party: &'a mut Party,
    pub prey: Prey,
    pub waves: &'a Waves,
    pub bestiary: &'a Bestiary,
    pub landscape: &'a Landscape,
    pub compendium: &'a Compendium,
    pub log: &'a mut EventLog,
    pub frame: Frame,
    /// Multiplies the HP of a giant that comes.
    pub toughness: f32,
}

impl Giants<'_> {
    /// Brings in those that are due this many ticks after the start of wave 1.
    pub fn bring_in(&mut self, elapsed: u64) {
        if let Some(arrival) = arrival_at(elapsed, *self.waves.boss.seconds) {
            self.bring_in_boss(arrival);
        }
        if arrival_at(elapsed, *self.waves.elite.seconds).is_some() {
            self.bring_in_elite();
        }
    }

    /// `arrival` counts the bosses that were due before this one.
    fn bring_in_boss(&mut self, arrival: u64) {
        let count = self.compendium.listed_bosses().len() as u64;
        if count == 0 {
            return;
        }
        let place = (arrival % count) as usize;
        if !self.is_about(place) {
            self.add(self.kind_of_boss(place, arrival / count), Some(place), None);
        }
    }

    /// Brings in a boss for one of the level's actions, unless all that are kept for those are about.
    pub fn spawn_boss(&mut self, prefab: &ModelResource, at: Vec2) {
        let compendium = self.compendium;
        let spare = compendium
            .spare_bosses(prefab)
            .find(|place| !self.is_about(*place));
        if let Some(place) = spare {
            self.add(self.kind_of_boss(place, 0), Some(place), Some(at));
        }
    }

    /// Makes a boss or an elite that was about before a designer's save, this many ticks after the start of
    /// wave 1. `health` is the share of its HP that it has left.
    pub fn bring_back(&mut self, boss: Option<usize>, elapsed: u64, at: Vec2, health: f32) {
        let count = self.horde.state.crowd.giants.len();
        match boss {
            None => self.bring_in_elite(),
            Some(place) if place < self.compendium.bosses.len() && !self.is_about(place) => {
                let round = self.round_of(place, elapsed);
                self.add(self.kind_of_boss(place, round), boss, Some(at));
            }
            Some(_) => {}
        }

        let crowd = &mut self.horde.state.crowd;
        if let Some(giant) = crowd.giants.get_mut(count) {
            let radius = crowd.kinds[usize::from(giant.body.kind)].radius;
            giant.body.at = self.landscape.nearest_clear_place(at, radius);
            giant.body.hp = share_of_hp(giant.full_hp, health).max(1);
        }
    }

    /// How often the list of bosses had started again when the boss at this place last came.
    fn round_of(&self, place: usize, elapsed: u64) -> u64 {
        let count = self.compendium.listed_bosses().len();
        let period = u64::from(ticks(*self.waves.boss.seconds));
        if place >= count || period == 0 {
            return 0;
        }
        let arrivals = elapsed / period;
        arrivals.saturating_sub(1 + place as u64) / count as u64
    }

    fn is_about(&self, boss: usize) -> bool {
        let giants = &self.horde.state.crowd.giants;
        giants.iter().any(|giant| giant.boss == Some(boss))
    }

    /// `round` counts the times that the list of bosses has started again.
    fn kind_of_boss(&self, place: usize, round: u64) -> Kind {
        let boss = &self.compendium.bosses[place].script;
        Kind {
            name: boss.card.name.to_string(),
            node: self.compendium.bosses[place].node,
            color: *boss.card.color,
            radius: *boss.radius,
            hp: *boss.hp * libm::powf(1.0 + *self.waves.boss.round_gain, round as f32),
            speed: *boss.speed,
            damage: *boss.damage,
            xp: *boss.xp,
            corners: BOSS_CORNERS,
            ..Kind::default()
        }
    }

    fn bring_in_elite(&mut self) {
        let choice = self.horde.state.random.below(self.horde.state.roster.len());
        let Some(common) = self.horde.roster().nth(choice).cloned() else {
            return;
        };
        if self.horde.state.crowd.giants.len() >= MOST_GIANTS {
            return;
        }

        let elite = &self.waves.elite;
        let name = fill_blanks(&elite.name, |blank| match blank {
            "kind" => Some(&common.name),
            _ => None,
        });
        let kind = Kind {
            name,
            hp: *elite.hp * *self.bestiary.base_hp * self.horde.state.strength.health,
            radius: *elite.radius,
            speed: *elite.speed,
            damage: *elite.damage,
            xp: *elite.xp,
            behaviour: Behaviour::Chase,
            ..common
        };
        self.add(kind, None, None);
    }

    /// Puts a giant of this new kind at a place, or with none, just outside the view on a random side.
    fn add(&mut self, kind: Kind, boss: Option<usize>, at: Option<Vec2>) {
        let kind_place = self.horde.state.crowd.kinds.len();
        if kind_place >= usize::from(u16::MAX) {
            return;
        }
        let way = self.horde.state.random.direction();
        let at = match at {
            Some(at) => self.landscape.nearest_clear_place(at, kind.radius),
            None => self.entrance(way, kind.radius),
        };
        let body = Enemy {
            at,
            id: self.horde.new_id(),
            hp: whole_hp(kind.hp * self.toughness),
            kind: kind_place as u16,
            ..Enemy::default()
        };
        self.horde.state.crowd.kinds.push(kind);
        self.horde.state.crowd.giants.push(Giant {
            body,
            full_hp: body.hp,
            boss,
            heading: -way,
            ..Giant::default()
        });
        if boss.is_some() {
            self.log.announce(Event::BossCame);
        }
    }

    /// A place just outside the view that has a way to a hero. It lies this way from the middle if it can.
    fn entrance(&mut self, way: Vec2, radius: f32) -> Vec2 {
        let stage = &self.landscape.state.stage;
        let wanted = self.edge_of_view(way, radius);
        let is_fit =
            |at: &Vec2| self.frame.distance_outside(*at) > 0.0 && stage.admits(*at, radius);
        if stage.chart().is_none() || is_fit(&wanted) {
            return wanted;
        }
        let others = (0..EDGE_TRIES).map(geometry::spread_heading);
        let found = others
            .map(|way| self.edge_of_view(way, radius))
            .find(is_fit);
        found
            .or_else(|| far_place(self.horde, stage, &self.prey, radius))
            .unwrap_or(wanted)
    }

    /// The place just outside the view that lies this way from its middle.
    fn edge_of_view(&self, way: Vec2, radius: f32) -> Vec2 {
        let half = (self.frame.size / 2.0).add_scalar(radius + 1.0);
        let offset = way / way.abs().component_div(&half).max();
        self.landscape
            .nearest_clear_place(self.frame.centre + offset, radius)
    }

    pub fn tick(&mut self) {
        for place in 0..self.horde.state.crowd.giants.len() {
            let mut giant = self.horde.state.crowd.giants[place];
            let attack = giant.attack(self.compendium);
            if self.horde.state.affected.on(giant.body.id).is_stunned {
                // Whatever it was doing waits for it.
                let tick = (self.horde.state.pace * CLOCK_RATE as f32) as u32;
                giant.until = giant
                    .until
                    .max(self.horde.state.clock)
                    .saturating_add(tick.max(1));
            }
            self.walk(&mut giant, attack);
            self.horde.state.crowd.giants[place] = giant;

            if let Some(attack) = attack
                && giant.until <= self.horde.state.clock
            {
                self.begin_next_act(place, attack);
            }
        }
    }

    fn walk(&mut self, giant: &mut Giant, attack: Option<&Attack>) {
        let Kind { radius, speed, .. } = *self.horde.state.crowd.kind(&giant.body);
        let stage = &self.landscape.state.stage;
        giant.body.at = stage.barriers.clear_place_near(giant.body.at, radius);

        let haste = self.horde.state.affected.speed_of(giant.body.id);
        let seconds = self.horde.state.pace * TICK_SECONDS * haste;
        let offset = self.prey.nearest(giant.body.at) - giant.body.at;
        let toward = geometry::unit(offset).unwrap_or(Vec2::x());
        let is_left_behind =
            self.frame.distance_outside(giant.body.at) > *self.horde.leash + radius;

        let body = &mut giant.body;
        body.reeling = body.reeling.saturating_sub(1);
        let to = match (giant.act, attack) {
            (Act::Charging, Some(attack)) => {
                self.landscape
                    .slide(body.at, giant.heading * attack.speed * seconds, radius)
            }
            (Act::Warning, _) => body.at,
            _ if is_left_behind => {
                // It jumps to the far edge of the view. That is not a step, or it would be drawn flying there.
                body.at = self.entrance(toward, radius);
                body.at
            }
            _ => {
                let detour = stage.chart().and_then(|chart| chart.detour(body.at));
                let heading = detour.unwrap_or(toward);
                giant.heading = heading;
                let room = (offset.norm() - radius - self.party.hero_radius()).max(0.0);
                let stride = (speed * body.speed_share() * seconds).min(room);
                // If an obstacle turns it aside, it takes its whole stride in that new direction.
                let moved = self.landscape.slide(body.at, heading * stride, radius) - body.at;
                let way_round = geometry::unit(moved).unwrap_or(geometry::left_of(heading));
                self.landscape.slide(body.at, way_round * stride, radius)
            }
        };
        body.step = to - body.at;
        body.at = to;
    }

    /// Moves a boss on from walking to its warning, from its warning to its attack, or back to walking.
    fn begin_next_act(&mut self, place: usize, attack: &Attack) {
        let before = self.horde.state.crowd.giants[place];
        let is_in_view = self.frame.distance_outside(before.body.at) <= 0.0;
        let target = self.prey.nearest(before.body.at);
        let offset = target - before.body.at;
        let clock = self.horde.state.clock;
        let after = |seconds: f32| clock.saturating_add(on_clock(seconds));

        let giant = &mut self.horde.state.crowd.giants[place];
        match giant.act {
            Act::Walking if !is_in_view => {}
            Act::Walking if offset.norm() > attack.range() => {
                giant.attacks_made += 1;
                giant.repeat = 0;
            }
            Act::Walking => {
                giant.target = target;
                giant.heading = geometry::unit(offset).unwrap_or(Vec2::x());
                giant.act = Act::Warning;
                giant.until = after(attack.warning);
                self.log.announce(Event::BossWarned);
            }
            Act::Warning if attack.kind == AttackKind::Charge => {
                giant.act = Act::Charging;
                giant.until = after(attack.distance / attack.speed);
            }
            Act::Warning | Act::Charging => {
                giant.act = Act::Walking;
                giant.until = clock;
                giant.repeat += 1;
                if giant.repeat >= attack.repeats {
                    giant.attacks_made += 1;
                    giant.repeat = 0;
                    giant.until = after(attack.rest);
                }
                self.strike(&before, attack);
            }
        }
    }

    fn strike(&mut self, giant: &Giant, attack: &Attack) {
        let modifiers = self.horde.state.affected.on(giant.body.id);
        let damage = attack.damage * self.horde.state.strength.damage * modifiers.damage;
        match attack.kind {
            // A charge hurts through the boss's bite, as it passes.
            AttackKind::Charge => {}
            AttackKind::Ring | AttackKind::Fan => self.fire(giant, attack, damage),
            AttackKind::Slam | AttackKind::Quake => self.slam(giant, attack, damage),
            AttackKind::Summon => self.summon(giant, attack),
        }
    }

    fn fire(&mut self, giant: &Giant, attack: &Attack, damage: f32) {
        let radius = self.horde.state.crowd.kind(&giant.body).radius;
        let room = MOST_SHOTS.saturating_sub(self.horde.state.shots.len());
        for heading in giant.shot_headings(attack).take(room) {
            self.horde.state.shots.push(Shot {
                at: giant.body.at + heading * radius,
                heading,
                speed: attack.speed,
                radius: attack.size,
                damage,
                shooter_id: giant.body.id,
                shooter_kind: giant.body.kind,
                ..Shot::default()
            });
        }
        self.log.announce(Event::ShotFired);
    }

    fn slam(&mut self, giant: &Giant, attack: &Attack, damage: f32) {
        let at = giant.epicentre(attack);
        self.log.announce(Event::Slammed {
            at,
            radius: attack.size,
        });
        for player in self.party.standing_mut() {
            let here = player.state.at;
            if (here - at).norm() <= attack.size
                && let Some(reflected) = player.suffer(damage, giant.body.kind, self.log)
                && player.state.house_rules.reflects_slams
            {
                let seat = player.state.seat;
                let distance = (giant.body.at - here).norm();
                self.horde
                    .reflect(seat, giant.body.id, reflected, here, distance, self.log);
            }
        }
    }

    /// Rings the boss with enemies of one of the wave's kinds.
    fn summon(&mut self, giant: &Giant, attack: &Attack) {
        let state = &mut self.horde.state;
        let choice = state.random.below(state.roster.len());
        let Some(&called) = state.roster.get(choice) else {
            return;
        };
        let kind = &state.crowd.kinds[usize::from(called)];
        let radius = kind.radius;
        let hp = whole_hp(kind.hp * state.strength.health);
        let distance = state.crowd.kind(&giant.body).radius + 2.0 * radius;
        let room = (*self.horde.max_enemies as usize).saturating_sub(state.crowd.enemies.len());

        for heading in giant.shot_headings(attack).take(room) {
            let at = self
                .landscape
                .nearest_clear_place(giant.body.at + heading * distance, radius);
            if self.landscape.state.stage.admits(at, radius) {
                self.horde.add(called, at, hp);
            }
        }
        self.horde.sort(self.frame);
    }
}

/// For something that comes every so many `seconds`, how many came before the one that is due at this
/// tick. It is `None` if none is due.
fn arrival_at(elapsed: u64, seconds: f32) -> Option<u64> {
    let period = u64::from(ticks(seconds));
    if elapsed == 0 || period == 0 || !elapsed.is_multiple_of(period) {
        return None;
    }
    Some(elapsed / period - 1)
}
