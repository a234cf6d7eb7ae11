//! Brings enemies in from outside the view, and brings back those left far behind.

use std::f32::consts::PI;

use super::{Enemy, Horde};
use crate::{
    prelude::*,
    run::{TICK_SECONDS, plane},
    survivors::{bestiary::Kind, field::Field, waves::Waves},
};

/// The band has room for the whole horde this many times over.
const ROOMINESS: f32 = 2.2;
const THINNEST_BAND: f32 = 3.0;
/// Places tried for one enemy, each further out than the last.
const TRIES: u32 = 5;
/// Bounds the work of one tick when the hero outruns a whole crowd at once.
const MOST_RECALLS: usize = 64;

impl Horde {
    /// Makes these the kinds that appear.
    pub fn enlist(&mut self, roster: Vec<Kind>) {
        let crowd = &mut self.live.crowd;
        if crowd.kinds.len() + roster.len() > usize::from(u16::MAX) {
            return;
        }
        let before = std::mem::take(&mut self.live.roster);
        for kind in roster {
            let known = before.iter().copied().find(|index| crowd.kinds[usize::from(*index)] == kind);
            self.live.roster.push(known.unwrap_or(crowd.kinds.len() as u16));
            crowd.widest = crowd.widest.max(kind.radius);
            crowd.kinds.extend(known.is_none().then_some(kind));
        }
    }

    pub fn roster(&self) -> impl Iterator<Item = &Kind> + Clone {
        self.live.roster.iter().map(|index| &self.live.crowd.kinds[usize::from(*index)])
    }

    /// Half the size of the box about the hero that the horde keeps within.
    pub fn bounds(&self, view: Vec2) -> Vec2 {
        (view / 2.0).add_scalar(*self.spawn_margin + self.live.crowd.widest + self.live.band + *self.leash)
    }

    /// Recalls stragglers, adds new enemies and sorts them all.
    pub fn muster(&mut self, hero: Vec2, field: &Field, waves: &Waves, view: Vec2) {
        self.fit_band(view);
        self.recall(hero, field, view);
        let alive = self.live.crowd.enemies.len();
        let missing = self.live.strength.enemies - alive as f32;
        self.live.spawns_owed += (missing / *waves.refill).max(*waves.trickle) * TICK_SECONDS;
        while self.live.spawns_owed >= 1.0 {
            self.live.spawns_owed -= self.spawn_pack(hero, field, view).max(1) as f32;
        }
        self.sort(hero, view);
    }

    pub fn sort(&mut self, hero: Vec2, view: Vec2) {
        let bounds = self.bounds(view);
        self.live.crowd.sort(hero, bounds, *self.gap);
    }

    /// Thousands do not fit round the screen's edge, so the band deepens with the horde.
    fn fit_band(&mut self, view: Vec2) {
        let shares =
            self.roster().map(|kind| (kind.weight * kind.pack as f32, 2.0 * kind.radius + *self.gap));
        let (count, area) = shares
            .fold((0.0, 0.0), |(count, area), (share, width)| (count + share, area + share * width * width));
        let enemies = self.live.strength.enemies.max(self.live.crowd.enemies.len() as f32);
        let radius = (ROOMINESS * enemies * area / f32::max(count, 1e-6) / PI).sqrt();
        self.live.band = libm::ceilf(radius - view.mean() / 2.0).max(THINNEST_BAND);
    }

    fn recall(&mut self, hero: Vec2, field: &Field, view: Vec2) {
        let (bounds, mut from) = (self.bounds(view), 0);
        let is_lost = |enemy: &Enemy| {
            ((enemy.at.x - hero.x).abs() > bounds.x) | ((enemy.at.y - hero.y).abs() > bounds.y)
        };
        for _ in 0..MOST_RECALLS {
            let Some(found) = self.live.crowd.enemies[from..].iter().position(is_lost) else { return };
            let enemy = self.live.crowd.enemies[from + found];
            let radius = self.live.crowd.kind(&enemy).radius;
            if let Some((at, _)) = self.free_place(hero, view, radius, hero - enemy.at) {
                self.live.crowd.enemies[from + found] =
                    Enemy { at: field.cleared(at, radius), step: Vec2::zeros(), ..enemy };
            }
            from += found + 1;
        }
    }

    /// Returns how many the pack is worth, whether or not there was room for them.
    fn spawn_pack(&mut self, hero: Vec2, field: &Field, view: Vec2) -> u32 {
        let (live, room) = (&mut self.live, *self.max_enemies as usize);
        let weights = live.roster.iter().map(|index| (*index, live.crowd.kinds[usize::from(*index)].weight));
        let Some(kind) = live.random.weighted(weights) else { return 0 };
        let Kind { radius, pack, hp, .. } = live.crowd.kinds[usize::from(kind)];
        let count = room.saturating_sub(live.crowd.enemies.len()).min(pack as usize);
        let Some((place, outward)) = self.free_place(hero, view, radius, Vec2::zeros()) else { return pack };
        let (hp, pitch) = (((hp * self.live.strength.health + 0.5) as u32).max(1), 2.0 * radius + *self.gap);
        let (abreast, aside) = ((pack as usize).isqrt(), plane::left_of(outward));
        for member in 0..count {
            let (rank, file) = ((member / abreast) as f32, (member % abreast) as f32);
            let wanted = place + (outward * rank + aside * (file + rank % 2.0 / 2.0)) * pitch;
            let at = field.cleared(wanted, radius);
            // An obstacle must not push it into view.
            if (at - wanted).dot(&outward) >= 0.0 {
                self.add(kind, at, hp);
            }
        }
        pack
    }

    /// The new enemy is found by searches from the next sort on.
    pub fn add(&mut self, kind: u16, at: Vec2, hp: u32) -> u32 {
        let id = self.live.last_id.wrapping_add(1);
        self.live.last_id = id;
        self.live.crowd.enemies.push(Enemy { at, id, hp, kind, ..Enemy::default() });
        id
    }

    /// An empty place outside the view, not on the side away from `ahead`, and the way out from there.
    fn free_place(&mut self, hero: Vec2, view: Vec2, radius: f32, ahead: Vec2) -> Option<(Vec2, Vec2)> {
        (0..TRIES).find_map(|attempt| {
            let random = &mut self.live.random;
            let depth = self.live.band * (attempt as f32 - random.unit()).max(0.0) / (TRIES - 1) as f32;
            let half = (view / 2.0).add_scalar(*self.spawn_margin + radius + depth);
            let along = random.between(-half.x, half.x + 2.0 * half.y);
            let (offset, outward) = if along < half.x {
                (Vec2::new(along, half.y), Vec2::y())
            } else {
                (Vec2::new(half.x, along - half.x - half.y), Vec2::x())
            };
            let is_flipped =
                if ahead == Vec2::zeros() { random.chance(0.5) } else { offset.dot(&ahead) < 0.0 };
            let side = if is_flipped { -1.0 } else { 1.0 };
            let at = hero + offset * side;
            self.live.crowd.within(at, radius).next().is_none().then_some((at, outward * side))
        })
    }
}
