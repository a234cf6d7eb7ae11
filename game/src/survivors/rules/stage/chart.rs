//! A chart of the ways to the heroes, which serves any number of enemies for the price of one search.
//!
//! The ground round the heroes is cut into square cells, and those near a barrier are closed. One flood from
//! the heroes' cells counts each other cell's steps from there. Light is spread from the same cells, to tell
//! which have the nearest hero in plain sight. A body in one of those walks straight, and any other goes downhill.

use arcade::rules::*;

use super::barriers::{Barriers, WIDEST_RING, grown, half_size};
use crate::survivors::rules::prey::Prey;

/// The side of a cell, in units. On ground so wide that it would take too many cells, it is longer.
const FINEST_CELL: f32 = 0.5;
const MOST_CELLS: f32 = 30_000.0;
const MOST_CELLS_ACROSS: f32 = 1000.0;
/// Cells are closed within this share of their side from a barrier, so no two open ones have one between.
const LEAST_CLEARANCE: f32 = 0.55;
/// A cell is in plain sight if this share of the light reaches it.
const PLAIN_SIGHT: f32 = 0.75;
/// These take the place of a cell's steps.
const CLOSED: u32 = u32::MAX;
const CUT_OFF: u32 = u32::MAX - 1;

/// All that a chart is drawn from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ChartPlan {
    pub barriers: Barriers,
    pub heroes: Prey,
    /// The middle of the box that it covers, and half of its size.
    pub centre: Vec2,
    pub half: Vec2,
    /// The radius of the body that its ways must be wide enough for.
    pub radius: f32,
}

impl ChartPlan {
    pub(super) fn is_sound(&self) -> bool {
        self.barriers.is_sound()
            && soundness::vectors(&[self.centre], soundness::FURTHEST)
            && soundness::vectors(self.heroes.places(), soundness::FURTHEST)
            && soundness::sizes(&[self.half.x, self.half.y, self.radius], WIDEST_RING)
    }
}

/// Its lists go a row at a time. The cells along its edge are closed, so an open one has four neighbours.
#[derive(Clone, Debug)]
pub struct Chart {
    /// The middle of the first cell.
    corner: Vec2,
    side: f32,
    columns: usize,
    rows: usize,
    steps: Vec<u32>,
    light: Vec<f32>,
    /// The cells that the flood has reached, the nearest first.
    reached: Vec<usize>,
    /// Where those stood whose cells the flood started from.
    heroes: Prey,
}

/// A hero, and the cell that it stands in.
struct Source {
    hero: Vec2,
    column: usize,
    row: usize,
}

/// A way from the hero to somewhere.
#[derive(Clone, Copy, Debug)]
pub struct Route {
    /// How long it is, in units.
    pub length: f32,
    /// Where to walk first. It is `None` if the end is in plain sight.
    pub turning: Option<Vec2>,
}

/// Drawing it.
impl Chart {
    pub fn new(plan: &ChartPlan) -> Self {
        let low = plan
            .barriers
            .within_walls(plan.centre - plan.half, plan.radius);
        let high = plan
            .barriers
            .within_walls(plan.centre + plan.half, plan.radius);
        let mut chart = Self::open_between(low, high);

        let clearance = plan.radius.max(LEAST_CLEARANCE * chart.side);
        for shape in &plan.barriers.shapes {
            for cell in chart.cells_in(&grown(shape, clearance)) {
                chart.steps[cell] = CLOSED;
            }
        }
        let mut sources = Vec::new();
        for &hero in plan.heroes.places() {
            sources.extend(chart.start_at(hero));
        }
        chart.heroes = Prey::new(sources.iter().map(|source| source.hero));
        chart.flood();
        chart.shine(&sources);
        chart
    }

    /// Has the flood and the light start from a hero's cell, unless there is no open one.
    fn start_at(&mut self, hero: Vec2) -> Option<Source> {
        let cell = self.open_cell_near(hero)?;
        if self.steps[cell] == CUT_OFF {
            self.steps[cell] = 0;
            self.light[cell] = 1.0;
            self.reached.push(cell);
        }
        Some(Source {
            hero,
            column: cell % self.columns,
            row: cell / self.columns,
        })
    }

    fn open_between(low: Vec2, high: Vec2) -> Self {
        let size = high - low;
        let side = FINEST_CELL
            .max((size.abs().product() / MOST_CELLS).sqrt())
            .max(size.max() / MOST_CELLS_ACROSS);
        // The cells keep their places on the ground as the hero moves.
        let first = (low / side).map(libm::ceilf);
        let last = (high / side).map(libm::floorf);
        let columns = (last.x - first.x + 3.0).max(3.0) as usize;
        let rows = (last.y - first.y + 3.0).max(3.0) as usize;

        let mut steps = vec![CLOSED; columns * rows];
        for row in steps.chunks_mut(columns).take(rows - 1).skip(1) {
            row[1..columns - 1].fill(CUT_OFF);
        }
        Self {
            corner: first.add_scalar(-1.0) * side,
            side,
            columns,
            rows,
            light: vec![0.0; steps.len()],
            reached: Vec::with_capacity(steps.len()),
            steps,
            heroes: Prey::new([]),
        }
    }

    /// Goes on from the cells that have been reached.
    fn flood(&mut self) {
        let mut searched = 0;
        while let Some(&cell) = self.reached.get(searched) {
            for neighbour in self.neighbours(cell) {
                if self.steps[neighbour] == CUT_OFF {
                    self.steps[neighbour] = self.steps[cell] + 1;
                    self.reached.push(neighbour);
                }
            }
            searched += 1;
        }
    }

    /// Each cell takes its light from the two neighbours that lie towards the nearest source, and more from
    /// the one that is more nearly in line.
    fn shine(&mut self, sources: &[Source]) {
        for &cell in self.reached.iter().filter(|cell| self.steps[**cell] > 0) {
            let [left, right, below, above] = self.neighbours(cell);
            let column = cell % self.columns;
            let row = cell / self.columns;
            let hero = self.heroes.nearest(self.middle(cell));
            let Some(source) = sources.iter().find(|source| source.hero == hero) else {
                continue;
            };
            let beside = if column > source.column { left } else { right };
            let beyond = if row > source.row { below } else { above };
            let across = column.abs_diff(source.column) as f32;
            let along = row.abs_diff(source.row) as f32;
            self.light[cell] =
                (self.light[beside] * across + self.light[beyond] * along) / (across + along);
        }
    }
}

/// Reading it.
impl Chart {
    /// Whether there is a way from a place to a hero.
    #[inline]
    pub fn reaches(&self, at: Vec2) -> bool {
        self.open_cell_near(at)
            .is_some_and(|cell| self.steps[cell] < CUT_OFF)
    }

    /// The way to walk from a place to get round what hides the hero. It is `None` if nothing does, or
    /// there is no way round.
    #[inline]
    pub fn detour(&self, at: Vec2) -> Option<Vec2> {
        let cell = self.open_cell_near(at)?;
        let steps = self.steps[cell];
        if steps == CUT_OFF || self.has_plain_sight(at, cell) {
            return None;
        }
        let downhill = |back: usize, forth: usize| {
            if self.steps[back] < steps {
                -1.0
            } else {
                f32::from(self.steps[forth] < steps)
            }
        };
        let [left, right, below, above] = self.neighbours(cell);
        geometry::unit(Vec2::new(downhill(left, right), downhill(below, above)))
    }

    /// Whether the hero who is nearest to a place in this cell is in plain sight. The cell's light tells
    /// only of the one who is nearest to its middle.
    #[inline]
    fn has_plain_sight(&self, at: Vec2, cell: usize) -> bool {
        let heroes = &self.heroes;
        let is_same_hero = || heroes.nearest(at) == heroes.nearest(self.middle(cell));
        self.light[cell] >= PLAIN_SIGHT && (heroes.places().len() == 1 || is_same_hero())
    }

    /// The shortest way from the hero into a shape, if there is any.
    pub fn route_into(&self, shape: &Footprint) -> Option<Route> {
        let cells = self.cells_in(shape).into_iter();
        let end = cells.min_by_key(|cell| self.steps[*cell])?;
        if self.steps[end] >= CUT_OFF {
            return None;
        }

        let mut turning = end;
        while self.light[turning] < PLAIN_SIGHT {
            let neighbours = self.neighbours(turning).into_iter();
            turning = neighbours.min_by_key(|cell| self.steps[*cell])?;
        }
        Some(Route {
            length: self.steps[end] as f32 * self.side,
            turning: (turning != end).then(|| self.middle(turning)),
        })
    }

    /// A random place in the further half of the ground that has a way to a hero.
    pub fn far_place(&self, random: &mut Random) -> Option<Vec2> {
        let further = &self.reached[self.reached.len() / 2..];
        let cell = further.get(random.below(further.len()))?;
        Some(self.middle(*cell))
    }

    /// The cells to the left, to the right, below and above.
    #[inline]
    fn neighbours(&self, cell: usize) -> [usize; 4] {
        [cell - 1, cell + 1, cell - self.columns, cell + self.columns]
    }

    #[inline]
    fn middle(&self, cell: usize) -> Vec2 {
        let column = cell % self.columns;
        let row = cell / self.columns;
        self.corner + Vec2::new(column as f32, row as f32) * self.side
    }

    /// The nearest open one of the four cells round a place. A body beside a barrier may be in a closed one.
    #[inline]
    fn open_cell_near(&self, at: Vec2) -> Option<usize> {
        let place = (at - self.corner) / self.side;
        let is_charted = (0.0..(self.columns - 1) as f32).contains(&place.x)
            && (0.0..(self.rows - 1) as f32).contains(&place.y);
        if !is_charted {
            return None;
        }
        let own = (place.y + 0.5) as usize * self.columns + (place.x + 0.5) as usize;
        if self.steps[own] != CLOSED {
            return Some(own);
        }

        let first = place.y as usize * self.columns + place.x as usize;
        let above = first + self.columns;
        let distance = |cell: &usize| (self.middle(*cell) - at).norm_squared();
        [first, first + 1, above, above + 1]
            .into_iter()
            .filter(|cell| self.steps[*cell] != CLOSED)
            .min_by(|one, other| distance(one).total_cmp(&distance(other)))
    }

    /// The cells whose middles are in a shape.
    fn cells_in(&self, shape: &Footprint) -> Vec<usize> {
        let half = half_size(shape);
        let low = (shape.centre - half - self.corner) / self.side;
        let high = (shape.centre + half - self.corner) / self.side;

        let mut cells = Vec::new();
        for row in low.y as usize..self.rows.min((high.y + 1.0) as usize) {
            for column in low.x as usize..self.columns.min((high.x + 1.0) as usize) {
                let middle = self.corner + Vec2::new(column as f32, row as f32) * self.side;
                if shape.contains(middle) {
                    cells.push(row * self.columns + column);
                }
            }
        }
        cells
    }
}
