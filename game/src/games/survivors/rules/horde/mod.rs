//! The horde: every enemy, shot and drop, in dense arrays. A node for each would be far too slow.

mod attacks;
mod bodies;
mod crowd;
mod drops;
mod giants;
mod grid;
mod spawning;
mod steering;
mod wounds;

use self::wounds::Spoils;
pub use self::{
    attacks::{Bites, Charges, Shot, Shots, Stance},
    crowd::{Crowd, Enemy},
    drops::{Drop, Drops, Gift, MOST_CHESTS},
    giants::{Act, Giant, Giants},
    steering::Jostle,
    wounds::{Blow, PULSE_SECONDS},
};
use super::{
    bestiary::Kind,
    events::{Event, EventLog},
    field::Field,
    hero::Hero,
    waves::{Strength, Waves},
};
use crate::sim::prelude::*;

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
    pub state: HordeState,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct HordeState {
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
        self.state = HordeState {
            pace: 1.0,
            random: Random::new(seed, HORDE_STREAM),
            ..HordeState::default()
        };
    }

    pub fn begin_tick(&mut self, strength: Strength, pace: f32) {
        let state = &mut self.state;
        (state.strength, state.pace) = (strength, pace);
        state.clock = state
            .clock
            .saturating_add((pace * CLOCK_RATE as f32) as u32);
        state.crowd.reserve(*self.max_enemies as usize);
        state
            .shots
            .reserve_exact((*self.shot.limit as usize).saturating_sub(state.shots.len()));
        state.drops.reserve_exact(
            (*self.drop.limit as usize + MOST_CHESTS).saturating_sub(state.drops.len()),
        );
    }

    /// Makes these the kinds that appear.
    pub fn set_roster(&mut self, roster: Vec<Kind>) {
        let crowd = &mut self.state.crowd;
        if crowd.kinds.len() + roster.len() > usize::from(u16::MAX) {
            return;
        }
        let before = std::mem::take(&mut self.state.roster);
        for kind in roster {
            let known = before
                .iter()
                .copied()
                .find(|index| crowd.kinds[usize::from(*index)] == kind);
            self.state
                .roster
                .push(known.unwrap_or(crowd.kinds.len() as u16));
            crowd.widest = crowd.widest.max(kind.radius);
            crowd.kinds.extend(known.is_none().then_some(kind));
        }
    }

    pub fn roster(&self) -> impl Iterator<Item = &Kind> + Clone {
        self.state
            .roster
            .iter()
            .map(|index| &self.state.crowd.kinds[usize::from(*index)])
    }

    /// Half the size of the box about the hero that the horde keeps within.
    pub fn bounds(&self, view: Vec2) -> Vec2 {
        (view / 2.0).add_scalar(
            *self.spawn_margin + self.state.crowd.widest + self.state.band + *self.leash,
        )
    }

    pub fn sort(&mut self, hero: Vec2, view: Vec2) {
        let bounds = self.bounds(view);
        self.state.crowd.sort(hero, bounds, *self.gap);
    }

    /// The new enemy is found by searches from the next sort on.
    pub fn add(&mut self, kind: u16, at: Vec2, hp: u32) -> u32 {
        let id = self.state.last_id.wrapping_add(1);
        self.state.last_id = id;
        self.state.crowd.enemies.push(Enemy {
            at,
            id,
            hp,
            kind,
            ..Enemy::default()
        });
        id
    }

    /// Moves every enemy by one tick, and brings in new ones.
    pub fn advance(&mut self, hero: &Hero, field: &Field, waves: &Waves, view: Vec2) {
        steering::steer(self, hero.state.at, *hero.radius, view / 2.0);
        steering::avoid_obstacles(self, hero.state.at, field, view);
        self.state
            .crowd
            .enemies
            .iter_mut()
            .for_each(|enemy| enemy.at += enemy.step);
        spawning::Spawner {
            horde: self,
            hero: hero.state.at,
            field,
            view,
        }
        .spawn(waves);
    }

    /// Hands the hero the drops that it has reached, and then attacks it.
    pub fn meet(&mut self, hero: &mut Hero, field: &Field, log: &mut EventLog) {
        self.state.drop_wait = self.state.drop_wait.saturating_sub(1);
        self.drop.tick(&mut self.state.drops, hero, log);
        attacks::Attack {
            horde: self,
            hero,
            log,
        }
        .tick(field);
    }

    pub fn reel_ticks(&self) -> u8 {
        ticks(*self.reel_seconds).clamp(1, u8::MAX.into()) as u8
    }

    fn crowd_and_spoils(&mut self) -> (&mut Crowd, Spoils<'_>) {
        let HordeState {
            crowd,
            drops,
            drop_wait,
            last_id,
            random,
            ..
        } = &mut self.state;
        (
            crowd,
            Spoils {
                rules: &self.drop,
                drops,
                drop_wait,
                last_id,
                random,
            },
        )
    }

    /// Offers each enemy within `reach` of `centre` to `blow`, and deals what that gives.
    #[inline]
    pub fn strike<B: Into<Blow>>(
        &mut self,
        centre: Vec2,
        reach: f32,
        log: &mut EventLog,
        mut blow: impl FnMut(&mut Enemy, &Kind, &mut EventLog) -> Option<B>,
    ) {
        let (reel_ticks, (crowd, mut spoils)) = (self.reel_ticks(), self.crowd_and_spoils());
        crowd.each_within(centre, reach, |enemy, kind| {
            let Some(blow) = blow(enemy, kind, log)
                .map(B::into)
                .filter(Blow::does_anything)
            else {
                return;
            };
            blow.afflict(enemy, reel_ticks);
            if spoils.wound(enemy, kind, (blow.damage + 0.5) as u32, log) {
                log.mention(Event::Hit(enemy.at));
            }
        });
    }

    /// Once in each pulse, chills wear off and burns hurt. `burn` gives the damage for a weapon, told the enemy's HP.
    pub fn pulse(&mut self, log: &mut EventLog, mut burn: impl FnMut(u8, u32) -> u32) {
        if !self.state.beat.is_multiple_of(ticks(PULSE_SECONDS)) {
            return;
        }
        let (
            Crowd {
                enemies,
                giants,
                kinds,
                ..
            },
            mut spoils,
        ) = self.crowd_and_spoils();
        let all = enemies
            .iter_mut()
            .chain(giants.iter_mut().map(|giant| &mut giant.body));
        for enemy in all.filter(|enemy| enemy.chill | enemy.burn_pulses != 0 && enemy.hp > 0) {
            enemy.chill *= u8::from(enemy.chill_pulses > 0);
            enemy.chill_pulses = enemy.chill_pulses.saturating_sub(1);
            if enemy.burn_pulses > 0 {
                enemy.burn_pulses -= 1;
                spoils.wound(
                    enemy,
                    &kinds[usize::from(enemy.kind)],
                    burn(enemy.burner, enemy.hp),
                    log,
                );
            }
        }
    }

    /// Takes away one giant that has died, and leaves its chest.
    pub fn bury_giant(&mut self, log: &mut EventLog) -> Option<Giant> {
        let HordeState {
            crowd,
            drops,
            last_id,
            ..
        } = &mut self.state;
        let giant = crowd
            .giants
            .remove(crowd.giants.iter().position(|giant| giant.body.hp == 0)?);
        log.announce(Event::GiantFell {
            at: giant.body.at,
            radius: crowd.kind(&giant.body).radius,
        });
        let mut surplus = (drops.iter().filter(|drop| drop.gift == Gift::Chest).count() + 1)
            .saturating_sub(MOST_CHESTS);
        drops.retain(|drop| drop.gift != Gift::Chest || std::mem::take(&mut surplus) == 0);
        *last_id = last_id.wrapping_add(1);
        drops.push(Drop {
            id: *last_id,
            at: giant.body.at,
            step: Vec2::zeros(),
            gift: Gift::Chest,
            ticks_left: u32::MAX,
        });
        Some(giant)
    }

    /// The wanted enemy nearest to `centre`, of those whose bodies come within `range`.
    pub fn nearest(
        &self,
        centre: Vec2,
        range: f32,
        is_wanted: impl Fn(&Enemy) -> bool,
    ) -> Option<Enemy> {
        let (crowd, mut reach) = (&self.state.crowd, range.min(1.0));
        let gap = |enemy: &Enemy| (enemy.at - centre).norm() - crowd.kind(enemy).radius;
        // In a crowd the answer is close by, so the search starts small.
        loop {
            let near = crowd.within(centre, reach).filter(|enemy| is_wanted(enemy));
            let found = near
                .map(|enemy| (enemy, gap(enemy)))
                .min_by(|a, b| a.1.total_cmp(&b.1));
            if found.is_some() || reach >= range {
                return found.map(|(enemy, _)| *enemy);
            }
            reach = (reach * 2.0).min(range);
        }
    }

    pub fn shift(&mut self, by: Vec2) {
        self.state
            .crowd
            .enemies
            .iter_mut()
            .for_each(|enemy| enemy.at += by);
        self.state.shots.iter_mut().for_each(|shot| shot.at += by);
        for giant in &mut self.state.crowd.giants {
            (giant.body.at, giant.target) = (giant.body.at + by, giant.target + by);
        }
        self.state.drops.iter_mut().for_each(|drop| drop.at += by);
    }

    /// The memory that the horde holds.
    pub fn bytes(&self) -> usize {
        let HordeState {
            crowd,
            shots,
            drops,
            ..
        } = &self.state;
        size_of::<Self>()
            + crowd.bytes()
            + shots.capacity() * size_of::<Shot>()
            + drops.capacity() * size_of::<Drop>()
    }
}

impl ScriptTrait for Horde {}
