//! The enemies, kept in the order of the grid's cells so that neighbours are near in memory too.

use super::{bodies::Bodies, giants::Giant, grid::Grid};
use crate::games::survivors::rules::bestiary::Kind;
use crate::sim::prelude::*;

/// A row's height, against the widest personal space. Most enemies then search three rows.
const ROW_HEIGHT: f32 = 1.6;
const LOWEST_ROW: f32 = 0.6;

/// Forty-four bytes, all of which the sort moves on each tick. Times are on the horde's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Enemy {
    pub at: Vec2,
    /// The last tick's move.
    pub step: Vec2,
    pub id: u32,
    /// At 0 it is dead, and the next sort drops it.
    pub hp: u32,
    pub next_bite: u32,
    /// When it may next shoot or charge.
    pub next_act: u32,
    pub kind: u16,
    /// A charge's direction, from −127 to 127.
    pub aim: [i8; 2],
    /// Ticks left of being knocked back, and how hard, as in a `Blow`.
    pub reeling: u8,
    pub push: i8,
    pub chill: u8,
    pub chill_pulses: u8,
    pub burner: u8,
    pub burn_pulses: u8,
    pub last_dash: u8,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Crowd {
    pub enemies: Vec<Enemy>,
    pub giants: Vec<Giant>,
    /// Every kind that has appeared.
    pub kinds: Vec<Kind>,
    /// The largest radius but for the giants'.
    pub widest: f32,
    pub(super) grid: Grid,
    pub(super) bodies: Bodies,
    /// Room for the sort, and for steering, to work in.
    #[serde(skip)]
    pub(super) scratch: Vec<u32>,
    #[serde(skip)]
    spare: Vec<Enemy>,
}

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

    /// Drops the dead and sorts the rest by cell. Searches are exact until an enemy moves.
    pub fn sort(&mut self, centre: Vec2, half: Vec2, gap: f32) {
        const DEAD: u32 = u32::MAX;
        let Self {
            enemies,
            kinds,
            widest,
            grid,
            bodies,
            scratch: cells,
            spare,
            ..
        } = self;
        let widest_space = *widest + gap / 2.0;
        grid.reset(centre, half, (ROW_HEIGHT * widest_space).max(LOWEST_ROW));
        // Each loop does one thing, and so runs without waiting for its own last step.
        cells.clear();
        let cell_of = grid.locator();
        cells.extend(enemies.iter().map(|enemy| {
            if enemy.hp > 0 {
                cell_of(enemy.at)
            } else {
                DEAD
            }
        }));
        let living = || cells.iter().copied().filter(|cell| *cell != DEAD);
        spare.resize(grid.count(living()), Enemy::default());
        cells
            .iter_mut()
            .filter(|cell| **cell != DEAD)
            .for_each(|cell| *cell = grid.place(*cell));
        for (enemy, &place) in enemies.iter().zip(&*cells) {
            if let Some(slot) = spare.get_mut(place as usize) {
                *slot = *enemy;
            }
        }
        std::mem::swap(enemies, spare);
        let body = |enemy: &Enemy| (enemy.at, kinds[usize::from(enemy.kind)].radius + gap / 2.0);
        bodies.refill(enemies.iter().map(body), widest_space);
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

    /// The living whose bodies come within `reach` of `centre`.
    #[inline]
    pub fn within(&self, centre: Vec2, reach: f32) -> impl Iterator<Item = &Enemy> {
        let giants = self.giants.iter().map(|giant| &giant.body);
        self.small_within(centre, reach)
            .chain(giants.filter(move |body| body.touches(self.kind(body), centre, reach)))
    }

    #[inline]
    pub fn small_within(&self, centre: Vec2, reach: f32) -> impl Iterator<Item = &Enemy> {
        let near = self
            .grid
            .runs(centre, reach + self.widest)
            .flat_map(|run| &self.enemies[run]);
        near.filter(move |enemy| enemy.touches(self.kind(enemy), centre, reach))
    }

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

    pub fn bytes(&self) -> usize {
        (self.enemies.capacity() + self.spare.capacity()) * size_of::<Enemy>()
            + self.kinds.capacity() * size_of::<Kind>()
            + self.scratch.capacity() * size_of::<u32>()
            + self.grid.bytes()
            + self.bodies.bytes()
    }
}

impl Enemy {
    #[inline(always)]
    fn touches(&self, kind: &Kind, centre: Vec2, reach: f32) -> bool {
        let (x, y, apart) = (
            self.at.x - centre.x,
            self.at.y - centre.y,
            reach + kind.radius,
        );
        x * x + y * y <= apart * apart && self.hp > 0
    }

    /// The share of its speed that a chill leaves it.
    #[inline(always)]
    pub fn vigour(&self) -> f32 {
        1.0 - f32::from(self.chill) * 0.01
    }

    pub fn aim(&self) -> Vec2 {
        Vec2::from(self.aim.map(f32::from)) / f32::from(i8::MAX)
    }
}
