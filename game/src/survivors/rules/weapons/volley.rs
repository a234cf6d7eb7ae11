//! One weapon at work for one tick: how it finds a target, and how its hits land.
//!
//! A hit deals the weapon's blow to the enemies that it covers. If the weapon has a blast, that goes off
//! at the first of them, and any chain lightning then jumps on from there.

use arcade::rules::*;

use super::targets::Target;
use crate::survivors::rules::{
    content::{
        weapon::{Stat, Stats, Weapon},
        weapon_parts::Aim,
    },
    events::{Event, EventLog},
    horde::{
        enemy::Enemy,
        script::Horde,
        wounds::{Blow, PULSE_SECONDS},
    },
};

/// All that one weapon needs in order to aim and hit. `firing.rs` makes one for each weapon in each tick.
pub struct Volley<'a> {
    pub weapon: &'a Weapon,
    /// The weapon's place in the compendium.
    pub place: u8,
    /// The seat of the hero who has it.
    pub seat: Seat,
    /// Its place among the horde's burners, if it burns.
    pub burner: u8,
    /// Its numbers in this tick, with its ranks and the player's boosts added.
    pub stats: Stats,
    /// Where the player is, for the shots that follow it or return to it. It is `None` for a follow-up,
    /// which is fired by another weapon's shot and not by the player.
    pub holder: Option<Vec2>,
    pub horde: &'a mut Horde,
    pub targets: &'a [Target],
    pub log: &'a mut EventLog,
}

/// A place and a direction: where a weapon is fired from, or what it is fired at.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ray {
    pub at: Vec2,
    pub heading: Vec2,
}

impl Volley<'_> {
    /// The place to aim at, and the way to it. It is `None` if the weapon needs an enemy and has none in range.
    pub fn target(&self, from: Ray, random: &mut Random) -> Option<Ray> {
        let crowd = &self.horde.state.crowd;
        let range = self.stats[Stat::Range];
        let mut anywhere = || from.at + random.direction() * range * random.unit().sqrt();
        let nearest_to = |point: Vec2| crowd.nearest(point, range, |_| true);
        let level_target = self.level_target_near(from.at, range);

        let at = match *self.weapon.aim.at {
            Aim::Ahead => return Some(from),
            Aim::Behind => {
                return Some(Ray {
                    at: from.at,
                    heading: -from.heading,
                });
            }
            Aim::Anywhere => anywhere(),
            _ if level_target.is_some() => level_target?,
            Aim::NearestEnemy => nearest_to(from.at)?.at,
            Aim::RandomEnemy => {
                let nearest = nearest_to(from.at)?;
                nearest_to(anywhere()).unwrap_or(nearest).at
            }
            Aim::ToughestEnemy => {
                crowd
                    .within(from.at, range)
                    .max_by_key(|enemy| enemy.hp)?
                    .at
            }
        };
        let heading = geometry::unit(at - from.at).unwrap_or(from.heading);
        Some(Ray { at, heading })
    }

    /// Where the nearest of the level's targets within range is, unless an enemy is nearer.
    #[inline]
    pub fn level_target_near(&self, from: Vec2, range: f32) -> Option<Vec2> {
        let gap_to = |target: &Target| target.shape.distance_to(from);
        let nearest = self
            .targets
            .iter()
            .min_by(|one, other| gap_to(one).total_cmp(&gap_to(other)))?;
        let gap = gap_to(nearest);
        let crowd = &self.horde.state.crowd;
        if gap > range || crowd.within(from, gap.max(0.0)).next().is_some() {
            return None;
        }
        let (body, _) = nearest.body_nearest_to(from);
        Some(body.at)
    }

    /// Whether a shot of this size touches an enemy, or one of the level's targets.
    pub fn touches_anything(&self, at: Vec2, size: f32) -> bool {
        self.horde.state.crowd.nearest(at, size, |_| true).is_some()
            || self
                .targets
                .iter()
                .any(|target| target.shape.distance_to(at) <= size)
    }

    /// Hits those of the level's targets within reach that `is_hit` picks.
    #[inline]
    fn hit_targets(
        &mut self,
        centre: Vec2,
        reach: f32,
        mut is_hit: impl FnMut(&Enemy, f32) -> bool,
    ) {
        for target in self.targets {
            let (body, radius) = target.body_nearest_to(centre);
            if target.shape.distance_to(centre) <= reach && is_hit(&body, radius) {
                self.log.struck.push((target.node, self.seat));
                self.log.mention(Event::Hit(body.at));
            }
        }
    }

    /// What one hit does to an enemy. The weapon's Slow is what the horde calls a chill.
    fn blow(&self) -> Blow {
        let pulses = |amount: f32, seconds: f32| {
            if amount > 0.0 {
                libm::ceilf(seconds / PULSE_SECONDS) as u8
            } else {
                0
            }
        };
        Blow {
            damage: self.stats[Stat::Damage],
            push: libm::roundf(self.stats[Stat::Push] * f32::from(Blow::USUAL_PUSH)) as i8,
            chill: self.stats[Stat::Slow] as u8,
            chill_pulses: pulses(self.stats[Stat::Slow], *self.weapon.hit.slow_seconds),
            burner: self.burner,
            burn_pulses: pulses(self.stats[Stat::Burn], *self.weapon.hit.burn_seconds),
        }
    }

    /// Hits those enemies within reach that `is_hit` picks, and then sets off any blast or lightning.
    /// `is_hit` is given each enemy with its radius.
    pub fn hit(&mut self, centre: Vec2, reach: f32, mut is_hit: impl FnMut(&Enemy, f32) -> bool) {
        self.hit_targets(centre, reach, &mut is_hit);
        let blow = self.blow();
        let mut first = None;
        self.horde
            .strike(self.seat, centre, reach, self.log, |enemy, kind, _| {
                if !is_hit(enemy, kind.radius) {
                    return None;
                }
                first.get_or_insert(enemy.at);
                Some(blow)
            });

        let Some(first) = first else {
            return;
        };
        if self.stats[Stat::Blast] > 0.0 {
            self.burst(first, self.stats[Stat::Blast]);
        } else {
            self.chain(first);
        }
    }

    /// Hits every enemy within this radius, and starts any lightning from its centre. A shot with no blast
    /// lands this way too, but is not announced as an explosion.
    pub fn burst(&mut self, at: Vec2, radius: f32) {
        if self.stats[Stat::Blast] > 0.0 {
            self.log.note(Event::Exploded {
                seat: self.seat,
                weapon: self.place,
                at,
            });
        }
        self.hit_targets(at, radius, |_, _| true);
        let blow = self.blow();
        self.horde
            .strike(self.seat, at, radius, self.log, |_, _, _| Some(blow));
        self.chain(at);
    }

    /// Lightning jumps from enemy to enemy. It passes over those that have been hit in this tick, which it
    /// knows by their knockback not having begun.
    fn chain(&mut self, mut from: Vec2) {
        let jumps = self.stats[Stat::Chain] as u32;
        if jumps == 0 {
            return;
        }
        let blow = self.blow();
        let whole_knockback = self.horde.reel_ticks();
        let range = *self.weapon.hit.chain_range;
        for _ in 0..jumps {
            let is_fresh = |enemy: &Enemy| enemy.reeling < whole_knockback;
            let Some(next) = self.horde.state.crowd.nearest(from, range, is_fresh) else {
                return;
            };
            self.log.note(Event::Arced {
                weapon: Some(self.place),
                from,
                to: next.at,
            });
            self.horde
                .strike(self.seat, next.at, 0.0, self.log, |enemy, _, _| {
                    if enemy.id == next.id {
                        Some(blow)
                    } else {
                        None
                    }
                });
            from = next.at;
        }
    }
}
