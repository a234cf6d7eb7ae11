//! A bot's picture of the ground: square cells, each closed or with a toll, and the cheapest way to each.
//!
//! Ways are worked out from the player outwards, and only as far as they are asked for.

use std::{cmp::Reverse, collections::BinaryHeap};

use arcade::rules::*;

use super::ground::Ground;

/// The width of a cell, in units, unless the chart would then have too many across.
const FINEST_CELL: f32 = 0.3;
const MOST_CELLS_ACROSS: f32 = 240.0;
/// A chart reaches this far beyond all that is on it, in units.
const MARGIN: f32 = 6.0;
/// The toll of a cell that nobody can enter.
pub const CLOSED: f32 = f32::INFINITY;

pub struct Chart {
    /// The middle of the first cell. Cells are numbered a row at a time.
    corner: Vec2,
    cell: f32,
    columns: usize,
    rows: usize,
    /// For each cell, how many units of detour it is worth to walk one unit less in it.
    tolls: Vec<f32>,
    /// For each cell, the length and tolls of the cheapest way to it that is known so far.
    costs: Vec<f32>,
    /// For each cell, the one before it on that way.
    came_from: Vec<u32>,
    /// The cells whose cheapest way is certain, the cheapest first.
    reached: Vec<usize>,
    /// The bits of a positive cost sort as the cost does.
    frontier: BinaryHeap<Reverse<(u32, u32)>>,
}

/// Drawing it.
impl Chart {
    /// A chart of the obstacles, with room for these shapes too.
    pub fn new(ground: &Ground, shapes: &[Footprint]) -> Self {
        let (low, high) = ground.bounds(shapes, MARGIN);
        let cell = FINEST_CELL.max((high - low).max() / MOST_CELLS_ACROSS);
        // Cells lie alike from one chart to the next, so a gap that one has found, the next finds too.
        let corner = low.map(|it| (it / cell).floor() * cell);
        let columns = ((high.x - corner.x) / cell) as usize + 2;
        let rows = ((high.y - corner.y) / cell) as usize + 2;
        let mut chart = Self {
            corner,
            cell,
            columns,
            rows,
            tolls: vec![0.0; columns * rows],
            costs: vec![f32::INFINITY; columns * rows],
            came_from: vec![0; columns * rows],
            reached: Vec::new(),
            frontier: BinaryHeap::new(),
        };

        // With less room than this, two open cells could lie on either side of a thin wall.
        let room = ground.body_radius.max(0.75 * cell);
        for shape in ground.standing_shapes() {
            chart.add_toll(shape, room, CLOSED);
        }
        chart
    }

    /// Adds a toll to the cells that are in a shape, or within `margin` of it.
    pub fn add_toll(&mut self, shape: &Footprint, margin: f32, toll: f32) {
        for cell in self.cells_near(shape, margin) {
            self.tolls[cell] += toll;
        }
    }

    /// Says where all ways start. No toll may be added after this.
    pub fn start_at(&mut self, ground: &Ground, start: Vec2) {
        for cell in self.cells_near(&Footprint::circle(start, 0.0), 2.5 * self.cell) {
            let middle = self.middle(cell);
            if ground.is_on_floor(middle) && ground.is_in_sight(start, middle) {
                let cost = (middle - start).norm() * (1.0 + self.tolls[cell]);
                self.offer(cell, cell, cost);
            }
        }
    }
}

/// Finding ways.
impl Chart {
    /// Of these sets of cells, the one that is cheapest to get to, with the cell where the way ends.
    pub fn nearest(
        &mut self,
        ground: &Ground,
        sets: &[Vec<usize>],
        dearest: f32,
    ) -> Option<(usize, usize)> {
        let mut is_wanted = vec![false; self.tolls.len()];
        for &cell in sets.iter().flatten() {
            is_wanted[cell] = true;
        }
        let mut index = 0;
        while let Some(cell) = self.nth_nearest(ground, index)
            && self.costs[cell] <= dearest
        {
            if is_wanted[cell] {
                return Some((sets.iter().position(|set| set.contains(&cell))?, cell));
            }
            index += 1;
        }
        None
    }

    /// The cells with no toll that can be got to for no more than `dearest`, the cheapest first.
    pub fn free_cells(&mut self, ground: &Ground, dearest: f32) -> Vec<usize> {
        let mut cells = Vec::new();
        let mut index = 0;
        while let Some(cell) = self.nth_nearest(ground, index)
            && self.costs[cell] <= dearest
        {
            if self.tolls[cell] == 0.0 {
                cells.push(cell);
            }
            index += 1;
        }
        cells
    }

    /// Whether there is open ground beside a shape that no way leads to, as there is behind a door.
    pub fn has_unreached_side(&mut self, ground: &Ground, shape: &Footprint) -> bool {
        self.nth_nearest(ground, usize::MAX);
        let beside = self.cells_near(shape, ground.body_radius + 2.0 * self.cell);
        beside.into_iter().any(|cell| {
            self.tolls[cell] != CLOSED
                && self.costs[cell] == f32::INFINITY
                && ground.is_on_floor(self.middle(cell))
        })
    }

    /// The way to a cell that has been reached: the middle of each cell on it, with the cost so far.
    pub fn way_to(&self, mut cell: usize) -> Vec<(Vec2, f32)> {
        let mut way = vec![(self.middle(cell), self.costs[cell])];
        while self.came_from[cell] as usize != cell {
            cell = self.came_from[cell] as usize;
            way.push((self.middle(cell), self.costs[cell]));
        }
        way.reverse();
        way
    }

    /// The length and tolls of a straight walk. The cell that it starts in is left out, since a body
    /// that leans on a wall may stand in a closed one.
    pub fn cost_of_line(&self, from: Vec2, to: Vec2) -> f32 {
        let length = (to - from).norm();
        let steps = (length / self.cell * 1.5) as usize + 1;
        let mut cost = length;
        for step in 2..=steps {
            let point = from.lerp(&to, step as f32 / steps as f32);
            let toll = self.cell_at(point).map_or(CLOSED, |cell| self.tolls[cell]);
            cost += toll * length / steps as f32;
        }
        cost
    }

    fn nth_nearest(&mut self, ground: &Ground, index: usize) -> Option<usize> {
        while self.reached.len() <= index {
            let Reverse((bits, cell)) = self.frontier.pop()?;
            let cell = cell as usize;
            if bits == self.costs[cell].to_bits() && ground.is_on_floor(self.middle(cell)) {
                self.reached.push(cell);
                self.spread_from(cell);
            }
        }
        Some(self.reached[index])
    }

    fn spread_from(&mut self, cell: usize) {
        let column = cell % self.columns;
        let row = cell / self.columns;
        for next_row in row.saturating_sub(1)..self.rows.min(row + 2) {
            for next_column in column.saturating_sub(1)..self.columns.min(column + 2) {
                let next = next_row * self.columns + next_column;
                let mut step = self.cell * (1.0 + self.tolls[next]);
                if next_row != row && next_column != column {
                    step *= std::f32::consts::SQRT_2;
                }
                self.offer(next, cell, self.costs[cell] + step);
            }
        }
    }

    #[inline]
    fn offer(&mut self, cell: usize, from: usize, cost: f32) {
        if cost < self.costs[cell] {
            self.costs[cell] = cost;
            self.came_from[cell] = from as u32;
            self.frontier.push(Reverse((cost.to_bits(), cell as u32)));
        }
    }
}

/// Its cells.
impl Chart {
    /// The width of a cell, in units.
    pub fn cell_width(&self) -> f32 {
        self.cell
    }

    #[inline]
    pub fn middle(&self, cell: usize) -> Vec2 {
        let column = cell % self.columns;
        let row = cell / self.columns;
        self.corner + Vec2::new(column as f32, row as f32) * self.cell
    }

    /// The cells whose middles are in a shape, or within `margin` of it.
    pub fn cells_near(&self, shape: &Footprint, margin: f32) -> Vec<usize> {
        let mut grown = *shape;
        grown.rounding += margin;
        let middle = shape.centre - self.corner;
        let lines = |axis: Vec2, count: usize| {
            let reach = grown.half_width_along(axis);
            let first = ((middle.dot(&axis) - reach) / self.cell).ceil();
            let end = (middle.dot(&axis) + reach) / self.cell + 1.0;
            first as usize..count.min(end as usize)
        };

        let mut cells = Vec::new();
        for row in lines(Vec2::y(), self.rows) {
            for column in lines(Vec2::x(), self.columns) {
                let point = self.corner + Vec2::new(column as f32, row as f32) * self.cell;
                if grown.contains(point) {
                    cells.push(row * self.columns + column);
                }
            }
        }
        cells
    }

    fn cell_at(&self, point: Vec2) -> Option<usize> {
        let place = ((point - self.corner) / self.cell).add_scalar(0.5);
        let column = place.x as usize;
        let row = place.y as usize;
        let is_inside = place.min() >= 0.0 && column < self.columns && row < self.rows;
        is_inside.then(|| row * self.columns + column)
    }
}
