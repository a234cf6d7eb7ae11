//! One of the player's shots: how it moves and whom it hits, for each kind of carrier.
//!
//! An Arc strikes once and is gone. A Projectile flies, and an Orbit circles the player; both hit what they
//! run into. An Aura, a Beam and a Patch linger, and hit all that they cover at each interval.

use arcade::rules::*;

use super::volley::Volley;
use crate::survivors::rules::{
    content::{
        weapon::Stat,
        weapon_parts::{CarrierKind, Path},
    },
    events::Event,
};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Missile {
    pub at: Vec2,
    /// The last tick's move.
    pub step: Vec2,
    pub heading: Vec2,
    /// The ticks that it has played, including the present one.
    pub age: u32,
    /// How many more enemies a Projectile can hit.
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

    pub(super) fn is_sound(&self) -> bool {
        soundness::vectors(&[self.at, self.step], soundness::FURTHEST)
            && soundness::directions(&[self.heading])
            && soundness::counts(&[self.age])
    }

    /// Plays one tick, and says whether the shot goes on.
    pub(super) fn advance(&mut self, volley: &mut Volley) -> bool {
        self.age += 1;
        let carrier = &volley.weapon.carrier;
        let life = ticks(volley.stats[Stat::Seconds]);
        match *carrier.kind {
            CarrierKind::Arc => {
                self.slash(volley);
                false
            }
            CarrierKind::Projectile => {
                let is_aloft = self.fly(volley, life);
                self.collide(volley);
                is_aloft && self.hits_left > 0
            }
            CarrierKind::Orbit => {
                self.circle(volley);
                self.cut(volley);
                self.age < life
            }
            CarrierKind::Aura | CarrierKind::Beam | CarrierKind::Patch => {
                self.linger(volley);
                self.age <= ticks(*carrier.delay) + life.saturating_sub(1)
            }
        }
    }

    fn slash(&self, volley: &mut Volley) {
        volley.log.note(Event::Slashed {
            seat: volley.seat,
            weapon: volley.place,
            at: self.at,
            heading: self.heading,
        });
        let width = volley.stats[Stat::Width];
        let least_cosine = libm::cosf(width.to_radians() / 2.0);
        volley.hit(self.at, volley.stats[Stat::Reach], |enemy, _| {
            let offset = enemy.at - self.at;
            width >= 360.0 || self.heading.dot(&offset) >= least_cosine * offset.norm()
        });
    }

    /// Moves a Projectile along its path, and says whether it is still in the air.
    fn fly(&mut self, volley: &Volley, life: u32) -> bool {
        let mut stride = volley.stats[Stat::Speed] * TICK_SECONDS;
        let mut is_aloft = self.age < life;
        match *volley.weapon.carrier.path {
            Path::Straight => {}
            Path::Homing => {
                if let Some(distance) = self.turn_to_target(volley) {
                    stride = stride.min(distance);
                }
            }
            Path::Returning => {
                // This falls from 1 to −1 over its life, so it slows to a stop half-way and then speeds up.
                let outward = 1.0 - 2.0 * self.age as f32 / life.max(1) as f32;
                stride *= outward.abs().sqrt();
                if outward < 0.0 {
                    if let Some(holder) = volley.holder {
                        let way_home = holder - self.at;
                        self.heading = geometry::unit(way_home).unwrap_or(self.heading);
                        let is_caught = way_home.norm() <= stride + volley.stats[Stat::Size];
                        is_aloft = !is_caught && self.age < 2 * life;
                    } else {
                        stride = -stride;
                    }
                }
            }
        }
        self.step = self.heading * stride;
        self.at += self.step;
        is_aloft
    }

    /// Turns towards the nearest enemy in range, if there is one, and gives the distance to it.
    fn turn_to_target(&mut self, volley: &Volley) -> Option<f32> {
        let range = volley.stats[Stat::Range];
        let target = match volley.level_target_near(self.at, range) {
            Some(at) => at,
            None => {
                volley
                    .horde
                    .state
                    .crowd
                    .nearest(self.at, range, |_| true)?
                    .at
            }
        };
        let offset = target - self.at;
        let toward = geometry::unit(offset).unwrap_or(self.heading);
        // It turns harder the older it is, so it cannot circle its target for long.
        let turn = volley.weapon.carrier.homing.to_radians()
            * self.age as f32
            * TICK_SECONDS
            * TICK_SECONDS;
        self.heading = geometry::turned(self.heading, toward, turn);
        Some(offset.norm())
    }

    /// A Projectile that pierces cuts its way through. Any other bursts on the first enemy that it touches.
    fn collide(&mut self, volley: &mut Volley) {
        let size = volley.stats[Stat::Size];
        if volley.stats[Stat::Pierce] >= 1.0 {
            self.cut(volley);
        } else if volley.touches_anything(self.at, size) {
            self.hits_left = 0;
            volley.burst(self.at, volley.stats[Stat::Blast].max(size));
        }
    }

    /// Moves an Orbit round its centre. Its `heading` points from that centre to it.
    fn circle(&mut self, volley: &Volley) {
        let radius = volley.stats[Stat::Reach].max(volley.stats[Stat::Size]);
        let is_new = self.age == 1;
        let centre = match volley.holder {
            Some(holder) => holder,
            None if is_new => self.at,
            None => self.at - self.heading * radius,
        };
        let turn = volley.stats[Stat::Speed] * TICK_SECONDS / radius;
        self.heading = geometry::rotated(self.heading, turn).normalize();

        let to = centre + self.heading * radius;
        self.step = if is_new { Vec2::zeros() } else { to - self.at };
        self.at = to;
        self.hits_left = u32::MAX;
    }

    /// Hits the enemies that it touches now and did not a tick ago. So it needs no list of whom it has hit.
    fn cut(&mut self, volley: &mut Volley) {
        let before = self.at - self.step;
        let size = volley.stats[Stat::Size];
        volley.hit(self.at, size, |enemy, radius| {
            let touched_before =
                self.age > 1 && (enemy.at - enemy.step - before).norm() <= size + radius;
            if touched_before || self.hits_left == 0 {
                return false;
            }
            self.hits_left -= 1;
            true
        });
    }

    fn linger(&mut self, volley: &mut Volley) {
        let carrier = &volley.weapon.carrier;
        let kind = *carrier.kind;
        let reach = volley.stats[Stat::Reach];

        // An Aura and a Beam go with the player, and a Beam also sweeps round.
        if let Some(holder) = volley.holder
            && kind != CarrierKind::Patch
        {
            self.step = holder - self.at;
            self.at = holder;
        }
        if kind == CarrierKind::Beam {
            let turn = volley.stats[Stat::Speed] * TICK_SECONDS / reach.max(1.0);
            self.heading = geometry::rotated(self.heading, turn).normalize();
        }

        let Some(active_for) = (self.age - 1).checked_sub(ticks(*carrier.delay)) else {
            return;
        };
        if active_for == 0 && kind == CarrierKind::Patch {
            volley.log.note(Event::Landed {
                seat: volley.seat,
                weapon: volley.place,
                at: self.at,
            });
        }
        if !active_for.is_multiple_of(ticks(*carrier.interval).max(1)) {
            return;
        }

        if kind == CarrierKind::Beam {
            let middle = self.at + self.heading * reach / 2.0;
            let half_width = volley.stats[Stat::Size];
            volley.hit(middle, reach / 2.0, |enemy, radius| {
                self.heading.perp(&(enemy.at - middle)).abs() <= half_width + radius
            });
        } else {
            volley.hit(self.at, reach, |_, _| true);
        }
    }
}
