//! Brings enemies in from outside the view, and brings back those that are left far behind.
//!
//! They appear in a band round the view. Thousands do not fit along the screen's edge, so the band gets
//! deeper as the horde grows. Each new pack tries the edge first, and then places further and further out.
//! On a stage, a place must also have a way to a hero. Where the band has few such, any far one will do.

use std::f32::consts::PI;

use arcade::rules::*;

use super::{
    enemy::{Enemy, whole_hp},
    script::Horde,
};
use crate::survivors::rules::{
    content::waves::Waves, frame::Frame, landscape::Landscape, prey::Prey, stage::Stage,
};

/// The band has room for the whole horde this many times over.
const ROOMINESS: f32 = 2.2;
/// The band is at least this deep, in units.
const THINNEST_BAND: f32 = 3.0;
/// This many places are tried for one pack, each further out than the last.
const TRIES: u32 = 5;
/// On a stage much of the band may be out of reach, so the tries are made this many times over.
const ROUNDS_ON_A_STAGE: u32 = 3;
/// At most this many are brought back in one tick, even if the heroes outrun a whole crowd at once.
const MOST_RECALLS: usize = 64;

pub struct Spawner<'a> {
    pub horde: &'a mut Horde,
    pub prey: Prey,
    pub landscape: &'a Landscape,
    pub frame: Frame,
}

/// An empty place for enemies to appear at.
struct FreePlace {
    at: Vec2,
    /// The direction that leads away from the view.
    outward: Vec2,
}

impl Spawner<'_> {
    /// Brings back stragglers, adds the enemies that are due, and sorts them all.
    pub fn spawn(&mut self, waves: &Waves) {
        self.fit_band();
        self.recall_stragglers();

        let state = &mut self.horde.state;
        let missing = state.strength.enemies - state.crowd.enemies.len() as f32;
        let per_second = (missing / *waves.refill).max(*waves.trickle);
        state.spawns_owed += per_second * TICK_SECONDS;
        while self.horde.state.spawns_owed >= 1.0 {
            let paid = self.spawn_pack().max(1);
            self.horde.state.spawns_owed -= paid as f32;
        }
        self.horde.sort(self.frame);
    }

    /// Makes the band deep enough for the horde, from the mean area that an enemy of this wave takes.
    fn fit_band(&mut self) {
        let mut shares = 0.0_f32;
        let mut area = 0.0;
        for kind in self.horde.roster() {
            let share = kind.weight * kind.pack as f32;
            let width = 2.0 * kind.radius + *self.horde.gap;
            shares += share;
            area += share * width * width;
        }
        let state = &mut self.horde.state;
        let enemies = state.strength.enemies.max(state.crowd.enemies.len() as f32);
        let radius = (ROOMINESS * enemies * area / shares.max(1e-6) / PI).sqrt();
        state.band = libm::ceilf(radius - self.frame.size.mean() / 2.0).max(THINNEST_BAND);
    }

    fn recall_stragglers(&mut self) {
        let centre = self.frame.centre;
        let bounds = self.horde.bounds(self.frame.size);
        // This runs for every enemy on every tick, and `|` spares it a branch.
        let is_lost = |enemy: &Enemy| {
            ((enemy.at.x - centre.x).abs() > bounds.x) | ((enemy.at.y - centre.y).abs() > bounds.y)
        };

        let mut searched = 0;
        for _ in 0..MOST_RECALLS {
            let rest = &self.horde.state.crowd.enemies[searched..];
            let Some(found) = rest.iter().position(is_lost) else {
                return;
            };
            let index = searched + found;
            searched = index + 1;

            let enemy = self.horde.state.crowd.enemies[index];
            let radius = self.horde.state.crowd.kind(&enemy).radius;
            if let Some(place) = self.free_place(radius, Some(centre - enemy.at)) {
                let enemy = &mut self.horde.state.crowd.enemies[index];
                enemy.at = self.landscape.nearest_clear_place(place.at, radius);
                enemy.step = Vec2::zeros();
            }
        }
    }

    /// Adds a pack of a random kind. It returns the pack's size, even if there was no room for it.
    fn spawn_pack(&mut self) -> u32 {
        let state = &mut self.horde.state;
        let kinds = &state.crowd.kinds;
        let weights = state
            .roster
            .iter()
            .map(|place| (*place, kinds[usize::from(*place)].weight));
        let Some(chosen) = state.random.weighted(weights) else {
            return 0;
        };
        let kind = &kinds[usize::from(chosen)];
        let radius = kind.radius;
        let pack = kind.pack;
        let hp = whole_hp(kind.hp * state.strength.health);
        let room = (*self.horde.max_enemies as usize).saturating_sub(state.crowd.enemies.len());

        let Some(place) = self.free_place(radius, None) else {
            return pack;
        };

        // The pack stands in a square of rows, with every other row half a place to the side.
        let spacing = 2.0 * radius + *self.horde.gap;
        let abreast = (pack as usize).isqrt();
        let aside = geometry::left_of(place.outward);
        for member in 0..room.min(pack as usize) {
            let row = (member / abreast) as f32;
            let column = (member % abreast) as f32 + row % 2.0 / 2.0;
            let wanted = place.at + (place.outward * row + aside * column) * spacing;
            let at = self.landscape.nearest_clear_place(wanted, radius);
            // One that an obstacle would push towards the view is left out.
            let is_pushed_in = (at - wanted).dot(&place.outward) < 0.0;
            if !is_pushed_in && self.landscape.state.stage.admits(at, radius) {
                self.horde.add(chosen, at, hp);
            }
        }
        pack
    }

    /// An empty place to appear at. With `ahead`, it is on that side of the view if it can be.
    fn free_place(&mut self, radius: f32, ahead: Option<Vec2>) -> Option<FreePlace> {
        let in_band = self.free_place_in_band(radius, ahead);
        if in_band.is_some() || self.landscape.state.stage.chart().is_none() {
            return in_band;
        }
        for _ in 1..ROUNDS_ON_A_STAGE {
            if let Some(place) = self.free_place_in_band(radius, None) {
                return Some(place);
            }
        }

        let at = far_place(self.horde, &self.landscape.state.stage, &self.prey, radius)?;
        let is_empty = self.horde.state.crowd.within(at, radius).next().is_none();
        let outward = geometry::unit(at - self.prey.nearest(at)).unwrap_or(Vec2::x());
        is_empty.then_some(FreePlace { at, outward })
    }

    /// An empty place in the band. With `ahead`, it is on that side of the view, and else on any side.
    fn free_place_in_band(&mut self, radius: f32, ahead: Option<Vec2>) -> Option<FreePlace> {
        for attempt in 0..TRIES {
            let random = &mut self.horde.state.random;
            let depth = self.horde.state.band * (attempt as f32 - random.unit()).max(0.0)
                / (TRIES - 1) as f32;
            let half =
                (self.frame.size / 2.0).add_scalar(*self.horde.spawn_margin + radius + depth);

            // Pick a point along the top edge or the right edge, and then perhaps take the opposite one.
            let along = random.between(-half.x, half.x + 2.0 * half.y);
            let mut offset = Vec2::new(along, half.y);
            let mut outward = Vec2::y();
            if along >= half.x {
                offset = Vec2::new(half.x, along - half.x - half.y);
                outward = Vec2::x();
            }
            let takes_opposite = match ahead {
                Some(ahead) => offset.dot(&ahead) < 0.0,
                None => random.chance(0.5),
            };
            if takes_opposite {
                offset = -offset;
                outward = -outward;
            }

            let at = self.frame.centre + offset;
            let is_admitted = self.landscape.state.stage.admits(at, radius);
            if is_admitted && self.horde.state.crowd.within(at, radius).next().is_none() {
                return Some(FreePlace { at, outward });
            }
        }
        None
    }
}

/// The furthest from any hero of a few random places on a stage that have room for a body, and a way to
/// a hero. It is `None` if they are all too near.
pub(super) fn far_place(
    horde: &mut Horde,
    stage: &Stage,
    prey: &Prey,
    radius: f32,
) -> Option<Vec2> {
    let chart = stage.chart()?;
    let mut furthest = None;
    let mut distance_to_beat = *horde.nearest_spawn + radius;
    for _ in 0..ROUNDS_ON_A_STAGE * TRIES {
        let at = chart.far_place(&mut horde.state.random)?;
        let distance = (at - prey.nearest(at)).norm();
        if distance > distance_to_beat && stage.admits(at, radius) {
            furthest = Some(at);
            distance_to_beat = distance;
        }
    }
    furthest
}
