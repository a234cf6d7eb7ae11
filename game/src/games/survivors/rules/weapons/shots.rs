//! The hero's shots: how each carrier moves, and whom it hits.

use super::{
    Stat, Volley,
    parts::{CarrierKind, Path},
};
use crate::games::survivors::rules::{events::Event, horde::Enemy};
use crate::sim::prelude::*;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Missile {
    pub at: Vec2,
    /// The last tick's move.
    pub step: Vec2,
    pub heading: Vec2,
    /// In ticks.
    pub age: u32,
    hits_left: u32,
}

impl Missile {
    pub fn new(at: Vec2, heading: Vec2, hits: u32) -> Self {
        Self {
            at,
            step: Vec2::zeros(),
            heading,
            age: 0,
            hits_left: hits,
        }
    }

    /// Plays one tick, and says whether the shot goes on.
    pub(super) fn advance(&mut self, volley: &mut Volley) -> bool {
        self.age += 1;
        let (carrier, life) = (&volley.weapon.carrier, ticks(volley.stats[Stat::Seconds]));
        match *carrier.kind {
            CarrierKind::Arc => {
                self.slash(volley);
                false
            }
            CarrierKind::Projectile => self.fly(volley, life) && self.hits_left > 0,
            CarrierKind::Orbit => {
                self.circle(volley);
                self.age < life
            }
            CarrierKind::Aura | CarrierKind::Beam | CarrierKind::Patch => {
                self.linger(volley);
                self.age <= ticks(*carrier.delay) + life.saturating_sub(1)
            }
        }
    }

    fn slash(&self, volley: &mut Volley) {
        let (Self { at, heading, .. }, width) = (*self, volley.stats[Stat::Width]);
        volley.log.note(Event::Slashed {
            weapon: volley.index,
            at,
            heading,
        });
        let least_cosine = libm::cosf(width.to_radians() / 2.0);
        hit(volley, at, volley.stats[Stat::Reach], |enemy, _| {
            let offset = enemy.at - at;
            width >= 360.0 || heading.dot(&offset) >= least_cosine * offset.norm()
        });
    }

    fn fly(&mut self, volley: &mut Volley, life: u32) -> bool {
        let (carrier, size) = (&volley.weapon.carrier, volley.stats[Stat::Size]);
        let (mut stride, mut goes_on) = (volley.stats[Stat::Speed] * TICK_SECONDS, self.age < life);
        match *carrier.path {
            Path::Straight => {}
            Path::Homing => {
                if let Some(target) =
                    volley
                        .horde
                        .nearest(self.at, volley.stats[Stat::Range], |_| true)
                {
                    // It turns ever harder, so it cannot circle its target for long.
                    let turn =
                        carrier.homing.to_radians() * self.age as f32 * TICK_SECONDS * TICK_SECONDS;
                    let offset = target.at - self.at;
                    self.heading = geometry::turned(
                        self.heading,
                        geometry::unit(offset).unwrap_or(self.heading),
                        turn,
                    );
                    stride = stride.min(offset.norm());
                }
            }
            Path::Returning => {
                let outward = 1.0 - 2.0 * self.age as f32 / life.max(1) as f32;
                stride *= outward.abs().sqrt();
                if let Some(home) = volley
                    .holder
                    .map(|holder| holder - self.at)
                    .filter(|_| outward < 0.0)
                {
                    self.heading = geometry::unit(home).unwrap_or(self.heading);
                    goes_on = home.norm() > stride + size && self.age < 2 * life;
                } else if outward < 0.0 {
                    stride = -stride;
                }
            }
        }
        self.step = self.heading * stride;
        self.at += self.step;
        if volley.stats[Stat::Pierce] >= 1.0 {
            self.cut(volley);
        } else if volley.horde.nearest(self.at, size, |_| true).is_some() {
            self.hits_left = 0;
            burst(volley, self.at, volley.stats[Stat::Blast].max(size));
        }
        goes_on
    }

    fn circle(&mut self, volley: &mut Volley) {
        let radius = volley.stats[Stat::Reach].max(volley.stats[Stat::Size]);
        let own_centre = if self.age == 1 {
            self.at
        } else {
            self.at - self.heading * radius
        };
        self.heading = geometry::rotated(
            self.heading,
            volley.stats[Stat::Speed] * TICK_SECONDS / radius,
        )
        .normalize();
        let to = volley.holder.unwrap_or(own_centre) + self.heading * radius;
        (self.step, self.at, self.hits_left) = (
            if self.age == 1 {
                Vec2::zeros()
            } else {
                to - self.at
            },
            to,
            u32::MAX,
        );
        self.cut(volley);
    }

    /// Hits those that it did not yet touch a tick ago, so it needs no list of whom it has hit.
    fn cut(&mut self, volley: &mut Volley) {
        let (before, size) = (self.at - self.step, volley.stats[Stat::Size]);
        hit(volley, self.at, size, |enemy, radius| {
            let is_new = self.age == 1 || (enemy.at - enemy.step - before).norm() > size + radius;
            let is_hit = is_new && self.hits_left > 0;
            self.hits_left -= u32::from(is_hit);
            is_hit
        });
    }

    fn linger(&mut self, volley: &mut Volley) {
        let (carrier, reach) = (&volley.weapon.carrier, volley.stats[Stat::Reach]);
        if let Some(holder) = volley
            .holder
            .filter(|_| *carrier.kind != CarrierKind::Patch)
        {
            (self.step, self.at) = (holder - self.at, holder);
        }
        let is_beam = *carrier.kind == CarrierKind::Beam;
        if is_beam {
            let turn = volley.stats[Stat::Speed] * TICK_SECONDS / reach.max(1.0);
            self.heading = geometry::rotated(self.heading, turn).normalize();
        }
        let Some(active_for) = (self.age - 1).checked_sub(ticks(*carrier.delay)) else {
            return;
        };
        if active_for == 0 && *carrier.kind == CarrierKind::Patch {
            volley.log.note(Event::Landed {
                weapon: volley.index,
                at: self.at,
            });
        }
        if !active_for.is_multiple_of(ticks(*carrier.interval).max(1)) {
            return;
        } else if !is_beam {
            return hit(volley, self.at, reach, |_, _| true);
        }
        let (middle, half_width) = (
            self.at + self.heading * reach / 2.0,
            volley.stats[Stat::Size],
        );
        hit(volley, middle, reach / 2.0, |enemy, radius| {
            self.heading.perp(&(enemy.at - middle)).abs() <= half_width + radius
        });
    }
}

/// Hits the enemies within reach that `is_hit` picks, given each with its radius. Any blast and chain
/// start at the first.
fn hit(volley: &mut Volley, centre: Vec2, reach: f32, mut is_hit: impl FnMut(&Enemy, f32) -> bool) {
    let (blow, mut first) = (volley.blow(), None);
    volley
        .horde
        .strike(centre, reach, volley.log, |enemy, kind, _| {
            is_hit(enemy, kind.radius).then(|| {
                first.get_or_insert(enemy.at);
                blow
            })
        });
    match (first, volley.stats[Stat::Blast]) {
        (Some(at), 0.0) => chain(volley, at),
        (Some(at), blast) => burst(volley, at, blast),
        (None, _) => {}
    }
}

fn burst(volley: &mut Volley, at: Vec2, radius: f32) {
    if volley.stats[Stat::Blast] > 0.0 {
        volley.log.note(Event::Exploded {
            weapon: volley.index,
            at,
        });
    }
    let blow = volley.blow();
    volley
        .horde
        .strike(at, radius, volley.log, |_, _, _| Some(blow));
    chain(volley, at);
}

fn chain(volley: &mut Volley, mut from: Vec2) {
    let (blow, just_hit, range) = (
        volley.blow(),
        volley.horde.reel_ticks(),
        *volley.weapon.hit.chain_range,
    );
    for _ in 0..volley.stats[Stat::Chain] as u32 {
        let Some(next) = volley
            .horde
            .nearest(from, range, |enemy| enemy.reeling < just_hit)
        else {
            return;
        };
        volley.log.note(Event::Arced {
            weapon: Some(volley.index),
            from,
            to: next.at,
        });
        volley
            .horde
            .strike(next.at, 0.0, volley.log, |enemy, _, _| {
                (enemy.id == next.id).then_some(blow)
            });
        from = next.at;
    }
}
