//! The cells that routes are worked out on.
//!
//! Small cells find narrow gaps, but a large arena would need too many of them. So there the columns and
//! rows are narrow where an obstacle stands, and wide over the open ground between.

use std::ops::Range;

use arcade::rules::*;

use super::Obstacles;
use crate::rat_rumble::rules::floor::Edge;

/// About how wide the cells beside an obstacle are, in units, unless that would make too many.
const FINEST_CELL: f32 = 0.3;
/// Each axis has at most this many narrow cells, and as many wide ones.
const MOST_CELLS_ACROSS: usize = 128;
/// Narrow cells reach this far beyond the place where an obstacle stops a body, in units.
const MARGIN: f32 = 1.0;

/// Cells are numbered a row at a time.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    /// The middle of each column, from left to right.
    columns: Vec<f32>,
    /// The middle of each row, from the bottom up.
    rows: Vec<f32>,
    /// No cell beside an obstacle is wider than this, in units.
    pub fine_cell: f32,
    /// No cell at all is wider than this.
    pub largest_cell: f32,
}

impl Grid {
    /// A grid on which bodies of this radius can find their way.
    pub fn new(obstacles: &Obstacles, radius: f32) -> Self {
        let even = Self::even(obstacles.edge);
        if obstacles.has_even_cells || even.fine_cell <= FINEST_CELL {
            return even;
        }

        let across = busy_stretches(obstacles, Vec2::x(), radius);
        let along = busy_stretches(obstacles, Vec2::y(), radius);
        let busy_length = total_length(&across).max(total_length(&along));
        let mut grid = Self {
            fine_cell: FINEST_CELL.max(busy_length / MOST_CELLS_ACROSS as f32),
            ..even
        };
        grid.columns = grid.divide(obstacles.edge.span(Vec2::x()), &across);
        grid.rows = grid.divide(obstacles.edge.span(Vec2::y()), &along);
        grid
    }

    fn even(edge: Edge) -> Self {
        let size = 2.0 * edge.half().max();
        let count = ((size / FINEST_CELL) as usize + 1).min(MOST_CELLS_ACROSS);
        let cell = size / count as f32;
        let middles_along = |axis: Vec2| -> Vec<f32> {
            if matches!(edge, Edge::Rectangle { .. }) {
                return middles_in(edge.span(axis), cell).collect();
            }
            let first = 0.5 - count as f32 / 2.0;
            let lines = (0..count).map(|line| (line as f32 + first) * cell);
            lines.collect()
        };
        Self {
            columns: middles_along(Vec2::x()),
            rows: middles_along(Vec2::y()),
            fine_cell: cell,
            largest_cell: cell,
        }
    }

    /// The middles of the columns or rows across the floor's `span`, narrow in the `busy` stretches.
    fn divide(&self, span: Range<f32>, busy: &[Range<f32>]) -> Vec<f32> {
        let mut middles = Vec::new();
        let mut reached = span.start;
        for stretch in busy {
            middles.extend(middles_in(reached..stretch.start, self.largest_cell));
            middles.extend(middles_in(stretch.clone(), self.fine_cell));
            reached = stretch.end;
        }
        middles.extend(middles_in(reached..span.end, self.largest_cell));
        middles
    }

    pub fn cell_count(&self) -> usize {
        self.columns.len() * self.rows.len()
    }

    pub fn middle(&self, cell: usize) -> Vec2 {
        let width = self.columns.len();
        Vec2::new(self.columns[cell % width], self.rows[cell / width])
    }

    /// The cell that a point is in, and those up to `reach` columns and rows from it.
    pub fn cells_around(&self, at: Vec2, reach: usize) -> Vec<usize> {
        let columns = lines_around(&self.columns, at.x, reach);
        let mut cells = Vec::new();
        for row in lines_around(&self.rows, at.y, reach) {
            for column in columns.clone() {
                cells.push(row * self.columns.len() + column);
            }
        }
        cells
    }

    /// The cells in the box round a shape, with at least this margin.
    pub fn cells_near(&self, shape: &Footprint, margin: f32) -> impl Iterator<Item = usize> {
        let lines_near = |middles: &[f32], axis: Vec2| {
            let middle = shape.centre.dot(&axis);
            let reach = shape.half_width_along(axis) + margin + self.fine_cell;
            let first = middles.partition_point(|line| *line < middle - reach);
            first..middles.partition_point(|line| *line <= middle + reach)
        };
        let columns = lines_near(&self.columns, Vec2::x());
        let width = self.columns.len();
        lines_near(&self.rows, Vec2::y())
            .flat_map(move |row| columns.clone().map(move |column| row * width + column))
    }

    /// The cells that share a side with this one, and then those that share a corner.
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        const STEPS: [(isize, isize); 8] = [
            (1, 0),
            (0, 1),
            (-1, 0),
            (0, -1),
            (1, 1),
            (-1, 1),
            (-1, -1),
            (1, -1),
        ];
        let width = self.columns.len();
        let height = self.rows.len();
        STEPS.into_iter().filter_map(move |(across, along)| {
            let column = (cell % width).checked_add_signed(across)?;
            let row = (cell / width).checked_add_signed(along)?;
            (column < width && row < height).then_some(row * width + column)
        })
    }
}

/// Where along an axis any obstacle stands, as stretches that are in order and apart.
fn busy_stretches(obstacles: &Obstacles, axis: Vec2, radius: f32) -> Vec<Range<f32>> {
    let span = obstacles.edge.span(axis);
    let on_floor = |place: f32| place.clamp(span.start, span.end);
    let stretch_of = |shape: &Footprint| {
        let middle = shape.centre.dot(&axis);
        let reach = shape.half_width_along(axis) + radius + MARGIN;
        on_floor(middle - reach)..on_floor(middle + reach)
    };
    let mut stretches: Vec<_> = obstacles.still().iter().map(stretch_of).collect();
    stretches.sort_by(|a, b| a.start.total_cmp(&b.start));

    let mut merged: Vec<Range<f32>> = Vec::new();
    for stretch in stretches {
        match merged.last_mut() {
            Some(last) if stretch.start <= last.end => last.end = last.end.max(stretch.end),
            _ => merged.push(stretch),
        }
    }
    merged
}

fn total_length(stretches: &[Range<f32>]) -> f32 {
    stretches.iter().map(|it| it.end - it.start).sum()
}

/// Divides a stretch evenly into cells no wider than `widest`.
fn middles_in(stretch: Range<f32>, widest: f32) -> impl Iterator<Item = f32> {
    let length = stretch.end - stretch.start;
    let count = (length / widest).ceil() as usize;
    (0..count).map(move |cell| stretch.start + (cell as f32 + 0.5) * length / count as f32)
}

fn lines_around(middles: &[f32], at: f32, reach: usize) -> Range<usize> {
    let mut nearest = middles.partition_point(|middle| *middle < at);
    let is_past_the_end = nearest == middles.len();
    if nearest > 0 && (is_past_the_end || at - middles[nearest - 1] < middles[nearest] - at) {
        nearest -= 1;
    }
    nearest.saturating_sub(reach)..(nearest + reach + 1).min(middles.len())
}
