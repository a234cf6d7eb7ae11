//! When each weapon fires, and at what.

use std::f32::consts::TAU;

use super::{
    Stat, Stats, Weapon,
    parts::{Aim, CarrierKind},
    shots::Missile,
};
use crate::games::survivors::rules::{
    cards::Effect,
    catalog::Catalog,
    events::{Event, EventLog},
    hero::Hero,
    horde::{Blow, Horde, PULSE_SECONDS},
};
use crate::sim::prelude::*;

/// For each weapon.
const MOST_IN_FLIGHT: usize = 64;

/// One of the catalog's weapons in a run, whether or not the hero has it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Armed {
    /// 0 unless the hero has it.
    pub rank: u32,
    pub has_evolved: bool,
    pub bonuses: Stats,
    /// As of the last tick that it was in use.
    pub stats: Stats,
    /// Ticks until it may fire.
    pub wait: u32,
    pub missiles: Vec<Missile>,
    /// The HP that it has taken, with its follow-ups and what it evolved from.
    pub damage: u64,
    /// The part of an extra shot that it has earned.
    spare_shots: f32,
    /// For a follow-up: each place and heading that it is to fire from.
    cues: Vec<(Vec2, Vec2)>,
}

/// One weapon at work for one tick.
pub struct Volley<'a> {
    pub weapon: &'a Weapon,
    /// Its place in the catalog.
    pub index: u8,
    pub stats: Stats,
    /// Where the hero is, unless this is a follow-up, which stays where it was fired.
    pub holder: Option<Vec2>,
    pub horde: &'a mut Horde,
    pub log: &'a mut EventLog,
}

/// Works every weapon by one tick, in the catalog's order, which has each follow-up after its leader.
pub fn tick(
    catalog: &Catalog,
    hero: &Hero,
    arms: &mut [Armed],
    random: &mut Random,
    horde: &mut Horde,
    log: &mut EventLog,
) {
    for (index, entry) in catalog.weapons.iter().enumerate() {
        let (weapon, owner) = (&entry.script, entry.leader.unwrap_or(index));
        if arms[owner].rank == 0 && arms[index].missiles.is_empty() {
            continue;
        }
        let mut stats = weapon.stats(&arms[index].bonuses, hero);
        if owner != index {
            let damage = |bonus| {
                catalog.weapons[owner]
                    .script
                    .stat(Stat::Damage, bonus)
                    .max(1.0)
            };
            let growth = damage(arms[owner].bonuses[Stat::Damage]) / damage(0.0);
            [Stat::Damage, Stat::Burn]
                .into_iter()
                .for_each(|stat| stats[stat] *= growth);
        }
        let ([.., armed], later) = arms.split_at_mut(index + 1) else {
            continue;
        };
        let (dealt, holder) = (log.dealt, (owner == index).then_some(hero.state.at));
        let mut volley = Volley {
            weapon,
            index: index as u8,
            stats,
            holder,
            horde,
            log,
        };
        armed.stats = stats;
        armed.fire_if_due(&mut volley, hero, random);
        let mut follow_up = later.first_mut().filter(|_| weapon.hit.then.is_some());
        follow_up
            .iter_mut()
            .for_each(|next| next.cues.reserve(MOST_IN_FLIGHT));
        armed.missiles.retain_mut(|missile| {
            let goes_on = missile.advance(&mut volley);
            follow_up
                .iter_mut()
                .filter(|_| !goes_on)
                .for_each(|next| next.cues.push((missile.at, missile.heading)));
            goes_on
        });
        arms[owner].damage += log.dealt - dealt;
    }
    horde.pulse(log, |burner, hp| {
        let burner = usize::from(burner);
        let owner = catalog.weapons[burner].leader.unwrap_or(burner);
        let damage = ((arms[burner].stats[Stat::Burn] * PULSE_SECONDS + 0.5) as u32).max(1);
        arms[owner].damage += u64::from(damage.min(hp));
        damage
    });
}

impl Armed {
    fn fire_if_due(&mut self, volley: &mut Volley, hero: &Hero, random: &mut Random) {
        self.missiles.reserve(MOST_IN_FLIGHT - self.missiles.len());
        self.wait = self.wait.saturating_sub(1);
        while let Some((from, facing)) = self.cues.pop() {
            self.fire(volley, from, facing, 0.0, random);
        }
        let is_due = self.rank > 0 && self.wait == 0 && hero.is(*volley.weapon.fire.when);
        if is_due
            && self.fire(
                volley,
                hero.state.at,
                hero.state.facing,
                hero.stat(Effect::ExtraShots),
                random,
            )
        {
            self.wait = ticks(volley.stats[Stat::Cooldown]);
        }
    }

    /// Says whether it found something to aim at.
    fn fire(
        &mut self,
        volley: &mut Volley,
        from: Vec2,
        facing: Vec2,
        extra_shots: f32,
        random: &mut Random,
    ) -> bool {
        let Some(mut target) = volley.target(from, facing, random) else {
            return false;
        };
        let Weapon { aim, carrier, .. } = volley.weapon;
        volley.log.note(Event::Fired {
            weapon: volley.index,
        });
        let is_countable = !matches!(*carrier.kind, CarrierKind::Arc | CarrierKind::Aura);
        self.spare_shots += if is_countable { extra_shots } else { 0.0 };
        let count = volley.stats[Stat::Count] as usize + self.spare_shots as usize;
        self.spare_shots = self.spare_shots.fract();
        let is_scattered = matches!(*aim.at, Aim::RandomEnemy | Aim::Anywhere);
        for shot in 0..count.min(MOST_IN_FLIGHT - self.missiles.len()) {
            if is_scattered && shot > 0 {
                target = volley.target(from, facing, random).unwrap_or(target);
            }
            let turn = match *aim.spread {
                _ if is_scattered => 0.0,
                360.0.. => TAU * shot as f32 / count as f32,
                spread => spread.to_radians() * (shot as f32 - (count - 1) as f32 / 2.0),
            };
            let (offset, heading) = (
                geometry::rotated(target.0 - from, turn),
                geometry::rotated(target.1, turn),
            );
            let at = if *carrier.kind == CarrierKind::Patch {
                from + offset
            } else {
                from
            };
            self.missiles.push(Missile::new(
                at,
                heading,
                volley.stats[Stat::Pierce] as u32 + 1,
            ));
        }
        true
    }
}

impl Volley<'_> {
    /// The place aimed at, and the way to it.
    fn target(&self, from: Vec2, facing: Vec2, random: &mut Random) -> Option<(Vec2, Vec2)> {
        let range = self.stats[Stat::Range];
        let mut anywhere = || from + random.direction() * range * random.unit().sqrt();
        let nearest = |to| {
            self.horde
                .nearest(to, range, |_| true)
                .map(|enemy| enemy.at)
        };
        let place = match *self.weapon.aim.at {
            Aim::Ahead => return Some((from, facing)),
            Aim::Behind => return Some((from, -facing)),
            Aim::NearestEnemy => nearest(from)?,
            Aim::RandomEnemy => {
                nearest(from).map(|closest| nearest(anywhere()).unwrap_or(closest))?
            }
            Aim::ToughestEnemy => {
                self.horde
                    .state
                    .crowd
                    .within(from, range)
                    .max_by_key(|enemy| enemy.hp)?
                    .at
            }
            Aim::Anywhere => anywhere(),
        };
        Some((place, geometry::unit(place - from).unwrap_or(facing)))
    }

    pub fn blow(&self) -> Blow {
        let (stats, hit) = (&self.stats, &self.weapon.hit);
        let pulses = |amount: f32, seconds: f32| {
            if amount > 0.0 {
                libm::ceilf(seconds / PULSE_SECONDS) as u8
            } else {
                0
            }
        };
        Blow {
            damage: stats[Stat::Damage],
            push: libm::roundf(stats[Stat::Push] * f32::from(Blow::USUAL_PUSH)) as i8,
            chill: stats[Stat::Slow] as u8,
            chill_pulses: pulses(stats[Stat::Slow], *hit.slow_seconds),
            burner: self.index,
            burn_pulses: pulses(stats[Stat::Burn], *hit.burn_seconds),
        }
    }
}
