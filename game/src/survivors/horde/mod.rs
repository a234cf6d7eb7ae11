//! The horde: every enemy, shot and drop, in dense arrays. A node for each would be far too slow.

mod attacks;
mod bodies;
mod crowd;
mod drops;
mod grid;
mod spawning;
mod steering;

pub use self::{
    attacks::{Bites, Charges, Shot, Shots, Stance},
    crowd::{Crowd, Enemy},
    drops::{Drop, Drops},
    steering::Jostle,
};
use super::{
    bestiary::Kind,
    events::{Event, Log},
    waves::Strength,
};
use crate::{
    prelude::*,
    run::{Random, ticks},
};

const HORDE_STREAM: u64 = 2;
/// The horde's clock counts this many to a tick, and fewer while time is slow.
const CLOCK_RATE: u32 = 32;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "20e39445-8c76-48cd-9632-7e1e7a7d586c")]
#[visit(optional)]
pub struct Horde {
    /// The most enemies alive at once. Growth past it goes into their health.
    #[reflect(min_value = 0.0, max_value = 200000.0)]
    pub max_enemies: Tunable<u32>,
    /// The gap that enemies try to keep between their bodies, in units.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub gap: Tunable<f32>,
    /// How far outside the view they appear, in units. Where that is crowded, they appear further out.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.1)]
    pub spawn_margin: Tunable<f32>,
    /// One that falls this far behind the furthest place they appear comes back at an edge, in units.
    #[reflect(min_value = 1.0, max_value = 40.0, step = 0.5)]
    pub leash: Tunable<f32>,
    /// How far a hit knocks an enemy away from the hero, in units.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub knockback: Tunable<f32>,
    /// How long that takes, in seconds. The enemy flashes meanwhile.
    #[reflect(min_value = 0.02, max_value = 2.0, step = 0.01)]
    pub reel_seconds: Tunable<f32>,
    /// How enemies make room for each other, the hero and obstacles.
    pub jostle: Jostle,
    /// The attack that every enemy has.
    pub bite: Bites,
    /// The rush of a shape whose behaviour is Charge.
    pub charge: Charges,
    /// The fire of a shape whose behaviour is Shoot.
    pub shot: Shots,
    /// Power-ups from kills.
    pub drop: Drops,
    #[visit(skip)]
    #[reflect(hidden)]
    pub live: Live,
}

#[derive(Clone, Debug, Default)]
pub struct Live {
    pub crowd: Crowd,
    pub shots: Vec<Shot>,
    pub drops: Vec<Drop>,
    /// The kinds that now appear, as indices into the crowd's.
    pub roster: Vec<u16>,
    pub strength: Strength,
    /// The share of its usual speed at which the horde moves.
    pub pace: f32,
    pub clock: u32,
    /// Counts ticks, for enemies to take turns at steering.
    beat: u32,
    /// The depth of the band outside the view in which enemies appear.
    band: f32,
    spawns_owed: f32,
    next_charge: u32,
    next_shot: u32,
    drop_wait: u32,
    last_id: u32,
    random: Random,
}

/// A time on the horde's clock.
fn span(seconds: f32) -> u32 {
    ticks(seconds) * CLOCK_RATE
}

impl Horde {
    pub fn start(&mut self, seed: u64) {
        self.live = Live { pace: 1.0, random: Random::new(seed, HORDE_STREAM), ..Live::default() };
    }

    pub fn begin_tick(&mut self, strength: Strength, pace: f32) {
        let live = &mut self.live;
        (live.strength, live.pace) = (strength, pace);
        live.clock = live.clock.saturating_add((pace * CLOCK_RATE as f32) as u32);
        live.crowd.reserve(*self.max_enemies as usize);
        live.shots.reserve_exact((*self.shot.limit as usize).saturating_sub(live.shots.len()));
        live.drops.reserve_exact((*self.drop.limit as usize).saturating_sub(live.drops.len()));
    }

    pub fn reel_ticks(&self) -> u8 {
        ticks(*self.reel_seconds).clamp(1, u8::MAX.into()) as u8
    }

    /// Offers each enemy within `reach` of `centre` to `damage`, and deals what that gives.
    #[inline]
    pub fn strike(
        &mut self,
        centre: Vec2,
        reach: f32,
        log: &mut Log,
        mut damage: impl FnMut(&mut Enemy, &Kind, &mut Log) -> Option<f32>,
    ) {
        let reel_ticks = self.reel_ticks();
        let Live { crowd, drops, drop_wait, last_id, random, .. } = &mut self.live;
        crowd.each_within(centre, reach, |enemy, kind| {
            let Some(damage) = damage(enemy, kind, log).filter(|damage| *damage > 0.0) else { return };
            enemy.hp = enemy.hp.saturating_sub((damage + 0.5) as u32);
            enemy.reeling = reel_ticks;
            if enemy.hp > 0 {
                return log.mention(Event::Hit(enemy.at));
            }
            log.kills += 1;
            log.xp += u64::from(kind.xp);
            log.mention(Event::Killed(enemy.at, kind.color));
            if *drop_wait == 0 && drops.len() < *self.drop.limit as usize && random.chance(*self.drop.chance)
            {
                (*drop_wait, *last_id) = (ticks(*self.drop.gap), last_id.wrapping_add(1));
                drops.push(self.drop.roll(*last_id, enemy.at, random));
            }
        });
    }

    /// The wanted enemy nearest to `centre`, of those whose bodies come within `range`.
    pub fn nearest(&self, centre: Vec2, range: f32, is_wanted: impl Fn(&Enemy) -> bool) -> Option<Enemy> {
        let (crowd, mut reach) = (&self.live.crowd, range.min(1.0));
        let gap = |enemy: &Enemy| (enemy.at - centre).norm() - crowd.kind(enemy).radius;
        // In a crowd the answer is close by, so the search starts small.
        loop {
            let near = crowd.within(centre, reach).filter(|enemy| is_wanted(enemy));
            let found = near.map(|enemy| (enemy, gap(enemy))).min_by(|a, b| a.1.total_cmp(&b.1));
            if found.is_some() || reach >= range {
                return found.map(|(enemy, _)| *enemy);
            }
            reach = (reach * 2.0).min(range);
        }
    }

    pub fn shift(&mut self, by: Vec2) {
        self.live.crowd.enemies.iter_mut().for_each(|enemy| enemy.at += by);
        self.live.shots.iter_mut().for_each(|shot| shot.at += by);
        self.live.drops.iter_mut().for_each(|drop| drop.at += by);
    }

    /// The memory that the horde holds.
    pub fn bytes(&self) -> usize {
        let Live { crowd, shots, drops, .. } = &self.live;
        size_of::<Self>()
            + crowd.bytes()
            + shots.capacity() * size_of::<Shot>()
            + drops.capacity() * size_of::<Drop>()
    }
}

impl ScriptTrait for Horde {}
