//! Brings enemies in from outside the view, and brings back those left far behind.

use std::f32::consts::PI;

use super::{Enemy, Horde};
use crate::games::survivors::rules::{bestiary::Kind, field::Field, waves::Waves};
use crate::sim::prelude::*;

/// The band has room for the whole horde this many times over.
const ROOMINESS: f32 = 2.2;
const THINNEST_BAND: f32 = 3.0;
/// Places tried for one enemy, each further out than the last.
const TRIES: u32 = 5;
/// Bounds the work of one tick when the hero outruns a whole crowd at once.
const MOST_RECALLS: usize = 64;

pub struct Spawner<'a> {
    pub horde: &'a mut Horde,
    pub hero: Vec2,
    pub field: &'a Field,
    pub view: Vec2,
}

impl Spawner<'_> {
    /// Recalls stragglers, adds new enemies and sorts them all.
    pub fn spawn(&mut self, waves: &Waves) {
        self.fit_band();
        self.recall();
        let alive = self.horde.state.crowd.enemies.len();
        let missing = self.horde.state.strength.enemies - alive as f32;
        self.horde.state.spawns_owed +=
            (missing / *waves.refill).max(*waves.trickle) * TICK_SECONDS;
        while self.horde.state.spawns_owed >= 1.0 {
            self.horde.state.spawns_owed -= self.spawn_pack().max(1) as f32;
        }
        self.horde.sort(self.hero, self.view);
    }

    /// Thousands do not fit round the screen's edge, so the band deepens with the horde.
    fn fit_band(&mut self) {
        let shares = self.horde.roster().map(|kind| {
            (
                kind.weight * kind.pack as f32,
                2.0 * kind.radius + *self.horde.gap,
            )
        });
        let (count, area) = shares.fold((0.0, 0.0), |(count, area), (share, width)| {
            (count + share, area + share * width * width)
        });
        let enemies = self
            .horde
            .state
            .strength
            .enemies
            .max(self.horde.state.crowd.enemies.len() as f32);
        let radius = (ROOMINESS * enemies * area / f32::max(count, 1e-6) / PI).sqrt();
        self.horde.state.band = libm::ceilf(radius - self.view.mean() / 2.0).max(THINNEST_BAND);
    }

    fn recall(&mut self) {
        let (hero, bounds, mut from) = (self.hero, self.horde.bounds(self.view), 0);
        let is_lost = |enemy: &Enemy| {
            ((enemy.at.x - hero.x).abs() > bounds.x) | ((enemy.at.y - hero.y).abs() > bounds.y)
        };
        for _ in 0..MOST_RECALLS {
            let Some(found) = self.horde.state.crowd.enemies[from..]
                .iter()
                .position(is_lost)
            else {
                return;
            };
            let enemy = self.horde.state.crowd.enemies[from + found];
            let radius = self.horde.state.crowd.kind(&enemy).radius;
            if let Some((at, _)) = self.free_place(radius, self.hero - enemy.at) {
                self.horde.state.crowd.enemies[from + found] = Enemy {
                    at: self.field.cleared(at, radius),
                    step: Vec2::zeros(),
                    ..enemy
                };
            }
            from += found + 1;
        }
    }

    /// Returns how many the pack is worth, whether or not there was room for them.
    fn spawn_pack(&mut self) -> u32 {
        let (state, room) = (&mut self.horde.state, *self.horde.max_enemies as usize);
        let weights = state
            .roster
            .iter()
            .map(|index| (*index, state.crowd.kinds[usize::from(*index)].weight));
        let Some(kind) = state.random.weighted(weights) else {
            return 0;
        };
        let Kind {
            radius, pack, hp, ..
        } = state.crowd.kinds[usize::from(kind)];
        let count = room
            .saturating_sub(state.crowd.enemies.len())
            .min(pack as usize);
        let Some((place, outward)) = self.free_place(radius, Vec2::zeros()) else {
            return pack;
        };
        let (hp, pitch) = (
            ((hp * self.horde.state.strength.health + 0.5) as u32).max(1),
            2.0 * radius + *self.horde.gap,
        );
        let (abreast, aside) = ((pack as usize).isqrt(), geometry::left_of(outward));
        for member in 0..count {
            let (rank, file) = ((member / abreast) as f32, (member % abreast) as f32);
            let wanted = place + (outward * rank + aside * (file + rank % 2.0 / 2.0)) * pitch;
            let at = self.field.cleared(wanted, radius);
            // An obstacle must not push it into view.
            if (at - wanted).dot(&outward) >= 0.0 {
                self.horde.add(kind, at, hp);
            }
        }
        pack
    }

    /// An empty place outside the view, not on the side away from `ahead`, and the way out from there.
    fn free_place(&mut self, radius: f32, ahead: Vec2) -> Option<(Vec2, Vec2)> {
        (0..TRIES).find_map(|attempt| {
            let random = &mut self.horde.state.random;
            let depth = self.horde.state.band * (attempt as f32 - random.unit()).max(0.0)
                / (TRIES - 1) as f32;
            let half = (self.view / 2.0).add_scalar(*self.horde.spawn_margin + radius + depth);
            let along = random.between(-half.x, half.x + 2.0 * half.y);
            let (offset, outward) = if along < half.x {
                (Vec2::new(along, half.y), Vec2::y())
            } else {
                (Vec2::new(half.x, along - half.x - half.y), Vec2::x())
            };
            let is_flipped = if ahead == Vec2::zeros() {
                random.chance(0.5)
            } else {
                offset.dot(&ahead) < 0.0
            };
            let side = if is_flipped { -1.0 } else { 1.0 };
            let at = self.hero + offset * side;
            self.horde
                .state
                .crowd
                .within(at, radius)
                .next()
                .is_none()
                .then_some((at, outward * side))
        })
    }
}
