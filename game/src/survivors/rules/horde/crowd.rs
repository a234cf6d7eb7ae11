//! The crowd: all the enemies, and searches among them.
//!
//! Once in each tick, `sort` drops the dead and puts the rest in the order of the grid's cells, so that
//! neighbours on the ground are neighbours in memory too. Giants are in a list of their own, which every
//! search goes through in full.

use arcade::rules::*;

use super::{bodies::Bodies, enemy::Enemy, giant::Giant, grid::Grid};
use crate::survivors::rules::content::bestiary::Kind;

/// A row's height, as a multiple of the widest personal space. Most enemies then search three rows.
const ROW_HEIGHT: f32 = 1.6;
/// No row is lower than this, in units.
const LOWEST_ROW: f32 = 0.6;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Crowd {
    pub enemies: Vec<Enemy>,
    pub giants: Vec<Giant>,
    /// Every kind that has appeared.
    pub kinds: Vec<Kind>,
    /// The largest radius of any kind that is not a giant.
    pub widest: f32,
    pub(super) grid: Grid,
    pub(super) bodies: Bodies,
    /// Room for the sort, and for steering, to work in.
    #[serde(skip)]
    pub(super) scratch: Vec<u32>,
    #[serde(skip)]
    spare: Vec<Enemy>,
}

clone_in_place!(Crowd { enemies, giants, kinds, widest, grid, bodies; scratch, spare });

impl Crowd {
    /// Makes room for this many, so that no later tick has to.
    pub fn reserve(&mut self, count: usize) {
        self.enemies
            .reserve_exact(count.saturating_sub(self.enemies.len()));
        self.spare
            .reserve_exact(count.saturating_sub(self.spare.len()));
        self.scratch
            .reserve_exact(count.saturating_sub(self.scratch.len()));
        self.bodies.reserve(count);
    }

    /// Drops the dead and sorts the rest by cell. Searches are then exact until an enemy moves.
    pub fn sort(&mut self, centre: Vec2, half: Vec2, gap: f32) {
        const DEAD: u32 = u32::MAX;
        let widest_space = self.widest + gap / 2.0;
        let row_height = (ROW_HEIGHT * widest_space).max(LOWEST_ROW);
        self.grid.reset(centre, half, row_height);

        // Each loop below does one thing, so that the processor need not wait for its own last step.
        let cell_of = self.grid.locator();
        let cells = &mut self.scratch;
        cells.clear();
        cells.extend(self.enemies.iter().map(|enemy| {
            if enemy.hp > 0 {
                cell_of(enemy.at)
            } else {
                DEAD
            }
        }));

        let living = self
            .grid
            .count(cells.iter().copied().filter(|cell| *cell != DEAD));
        self.spare.resize(living, Enemy::default());

        // From here on, the list holds each enemy's new place instead of its cell.
        let places = cells;
        for place in places.iter_mut() {
            if *place != DEAD {
                *place = self.grid.place(*place);
            }
        }
        let sorted = &mut self.spare[..];
        for (enemy, &place) in self.enemies.iter().zip(places.iter()) {
            if let Some(slot) = sorted.get_mut(place as usize) {
                *slot = *enemy;
            }
        }
        std::mem::swap(&mut self.enemies, &mut self.spare);

        let kinds = &self.kinds[..];
        let body = |enemy: &Enemy| (enemy.at, kinds[usize::from(enemy.kind)].radius + gap / 2.0);
        self.bodies
            .refill(self.enemies.iter().map(body), widest_space);
    }

    pub fn alive(&self) -> impl Iterator<Item = &Enemy> {
        self.enemies
            .iter()
            .chain(self.giants.iter().map(|giant| &giant.body))
            .filter(|enemy| enemy.hp > 0)
    }

    #[inline]
    pub fn kind(&self, enemy: &Enemy) -> &Kind {
        &self.kinds[usize::from(enemy.kind)]
    }

    /// A small kind's place among the kinds, which it joins if it is new. It is `None` if they are full.
    pub fn place_of_kind(&mut self, kind: Kind) -> Option<u16> {
        if let Some(place) = self.kinds.iter().position(|known| *known == kind) {
            return Some(place as u16);
        }
        let place = u16::try_from(self.kinds.len()).ok()?;
        self.widest = self.widest.max(kind.radius);
        self.kinds.push(kind);
        Some(place)
    }

    /// The living whose bodies come within `reach` of `centre`.
    #[inline]
    pub fn within(&self, centre: Vec2, reach: f32) -> impl Iterator<Item = &Enemy> {
        let giants = self.giants.iter().map(|giant| &giant.body);
        self.small_within(centre, reach)
            .chain(giants.filter(move |body| body.touches(self.kind(body), centre, reach)))
    }

    /// The same as `within`, but without the giants.
    #[inline]
    pub fn small_within(&self, centre: Vec2, reach: f32) -> impl Iterator<Item = &Enemy> {
        let near = self
            .grid
            .runs(centre, reach + self.widest)
            .flat_map(|run| &self.enemies[run]);
        near.filter(move |enemy| enemy.touches(self.kind(enemy), centre, reach))
    }

    /// Each enemy that touches the box of half-size `half` about `centre`, and perhaps a few more, a row of
    /// the grid at a time. Giants are left out, and the dead are not.
    #[inline]
    pub fn rows_near(&self, centre: Vec2, half: Vec2) -> impl Iterator<Item = &[Enemy]> {
        let runs = self.grid.runs_in_box(centre, half.add_scalar(self.widest));
        runs.map(|run| &self.enemies[run])
    }

    /// Lets `visit` change each enemy that `within` would give.
    #[inline]
    pub fn each_within(
        &mut self,
        centre: Vec2,
        reach: f32,
        mut visit: impl FnMut(&mut Enemy, &Kind),
    ) {
        self.each_small_within(centre, reach, &mut visit);
        for Giant { body, .. } in &mut self.giants {
            let kind = &self.kinds[usize::from(body.kind)];
            if body.touches(kind, centre, reach) {
                visit(body, kind);
            }
        }
    }

    /// The same as `each_within`, but without the giants.
    #[inline]
    pub fn each_small_within(
        &mut self,
        centre: Vec2,
        reach: f32,
        mut visit: impl FnMut(&mut Enemy, &Kind),
    ) {
        for run in self.grid.runs(centre, reach + self.widest) {
            for enemy in &mut self.enemies[run] {
                let kind = &self.kinds[usize::from(enemy.kind)];
                if enemy.touches(kind, centre, reach) {
                    visit(enemy, kind);
                }
            }
        }
    }

    /// Lets `visit` change each enemy that touches the box of half-size `half` about `centre`, and perhaps
    /// a few more. Giants are left out.
    #[inline]
    pub fn each_small_near(
        &mut self,
        centre: Vec2,
        half: Vec2,
        mut visit: impl FnMut(&mut Enemy, &Kind),
    ) {
        for run in self.grid.runs_in_box(centre, half.add_scalar(self.widest)) {
            for enemy in &mut self.enemies[run] {
                visit(enemy, &self.kinds[usize::from(enemy.kind)]);
            }
        }
    }

    /// The wanted enemy nearest to `centre`, of those whose bodies come within `range`.
    pub fn nearest(
        &self,
        centre: Vec2,
        range: f32,
        is_wanted: impl Fn(&Enemy) -> bool,
    ) -> Option<Enemy> {
        let gap_to = |enemy: &Enemy| (enemy.at - centre).norm() - self.kind(enemy).radius;
        // In a crowd the answer is close by, so the search starts small and widens.
        let mut reach = range.min(1.0);
        loop {
            let found = self
                .within(centre, reach)
                .filter(|enemy| is_wanted(enemy))
                .map(|enemy| (enemy, gap_to(enemy)))
                .min_by(|(_, one), (_, other)| one.total_cmp(other));
            if let Some((enemy, _)) = found {
                return Some(*enemy);
            }
            if reach >= range {
                return None;
            }
            reach = (reach * 2.0).min(range);
        }
    }

    pub fn bytes(&self) -> usize {
        (self.enemies.capacity() + self.spare.capacity()) * size_of::<Enemy>()
            + self.kinds.capacity() * size_of::<Kind>()
            + self.scratch.capacity() * size_of::<u32>()
            + self.grid.bytes()
            + self.bodies.bytes()
    }
}
