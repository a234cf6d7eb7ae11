//! The way round obstacles: a grid that knows how far each of its cells is from a goal.
//! Its answers depend on the question alone, so a snapshot need not hold it.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::Obstacles;
use crate::sim::prelude::*;

/// In units. A larger arena has larger cells.
const FINEST_CELL: f32 = 0.3;
const MOST_CELLS_ACROSS: usize = 128;
/// A body heads for the furthest cell that it has a straight way to, among this many along its route.
const CELLS_AHEAD: usize = 6;
const UNREACHED: u32 = u32::MAX;

/// For bodies of one radius.
#[derive(Clone, Debug, Default)]
pub struct Routes {
    pub radius: f32,
    side: usize,
    cell: f32,
    is_open: Vec<bool>,
    /// The cell that the costs are to.
    goal: Option<usize>,
    costs: Vec<u32>,
}

impl Routes {
    pub fn new(obstacles: &Obstacles, radius: f32) -> Self {
        let side =
            ((2.0 * obstacles.arena_radius / FINEST_CELL) as usize + 1).min(MOST_CELLS_ACROSS);
        let mut routes = Self {
            radius,
            side,
            cell: 2.0 * obstacles.arena_radius / side as f32,
            ..Self::default()
        };
        // With less room than this, two open cells could lie on either side of a thin wall.
        let room = radius.max(0.75 * routes.cell);
        let is_open =
            |at: Vec2| at.norm() <= obstacles.arena_radius - radius && obstacles.is_clear(at, room);
        routes.is_open = (0..side * side)
            .map(|cell| is_open(routes.middle(cell)))
            .collect();
        routes
    }

    /// Those for this radius, which are made at the first call.
    pub fn among<'a>(all: &'a mut Vec<Self>, obstacles: &Obstacles, radius: f32) -> &'a mut Self {
        let index = all
            .iter()
            .position(|routes| routes.radius == radius)
            .unwrap_or(all.len());
        all.extend((index == all.len()).then(|| Self::new(obstacles, radius)));
        &mut all[index]
    }

    /// The point to head for, on the way to a goal.
    pub fn waypoint(&mut self, obstacles: &Obstacles, from: Vec2, goal: Vec2) -> Vec2 {
        if !obstacles.blocks(from, goal, self.radius) {
            return goal;
        }
        self.aim_at(obstacles, goal);
        let Some(first) = self.cell_by(obstacles, from) else {
            return goal;
        };
        let onward = |cell: &usize| {
            let next = self
                .neighbours(*cell)
                .map(|(next, _)| next)
                .min_by_key(|next| self.costs[*next])?;
            (self.costs[next] < self.costs[*cell]).then_some(next)
        };
        let route = std::iter::successors(Some(first), onward)
            .take(CELLS_AHEAD)
            .map(|cell| self.middle(cell));
        let in_sight = route
            .skip(1)
            .filter(|point| !obstacles.blocks(from, *point, self.radius));
        in_sight.last().unwrap_or(self.middle(first))
    }

    /// The middle of every cell from which there is a way to a goal.
    pub fn reaching(&mut self, obstacles: &Obstacles, goal: Vec2) -> Vec<Vec2> {
        self.aim_at(obstacles, goal);
        let cells = (0..self.costs.len()).filter(|cell| self.costs[*cell] != UNREACHED);
        cells.map(|cell| self.middle(cell)).collect()
    }

    fn middle(&self, cell: usize) -> Vec2 {
        Vec2::new((cell % self.side) as f32, (cell / self.side) as f32)
            .add_scalar(0.5 - self.side as f32 / 2.0)
            * self.cell
    }

    /// The nearest open cell on the same side of every wall.
    fn cell_by(&self, obstacles: &Obstacles, at: Vec2) -> Option<usize> {
        let reach = (self.radius / self.cell) as usize + 2;
        let span = |part: f32| {
            let index = (part / self.cell + self.side as f32 / 2.0) as usize;
            index.saturating_sub(reach)..index.saturating_add(reach + 1).min(self.side)
        };
        let near =
            span(at.y).flat_map(|row| span(at.x).map(move |column| row * self.side + column));
        let mut open: Vec<_> = near.filter(|cell| self.is_open[*cell]).collect();
        open.sort_by_key(|cell| (self.middle(*cell) - at).norm_squared().to_bits());
        open.into_iter()
            .find(|cell| !obstacles.blocks(at, self.middle(*cell), 0.0))
    }

    /// Each with the cost of the step, in fifths of a cell.
    fn neighbours(&self, cell: usize) -> impl Iterator<Item = (usize, u32)> {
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
        STEPS.into_iter().filter_map(move |(across, along)| {
            let moved = |index: usize, by| {
                index
                    .checked_add_signed(by)
                    .filter(|index| *index < self.side)
            };
            let next =
                moved(cell / self.side, along)? * self.side + moved(cell % self.side, across)?;
            self.is_open[next].then_some((next, if across == 0 || along == 0 { 5 } else { 7 }))
        })
    }

    fn aim_at(&mut self, obstacles: &Obstacles, goal: Vec2) {
        let goal = self.cell_by(obstacles, goal);
        if std::mem::replace(&mut self.goal, goal) == goal && !self.costs.is_empty() {
            return;
        }
        let mut costs = vec![UNREACHED; self.is_open.len()];
        let mut waiting = BinaryHeap::from_iter(goal.map(|cell| Reverse((0, cell))));
        goal.inspect(|cell| costs[*cell] = 0);
        while let Some(Reverse((cost, cell))) = waiting.pop() {
            for (next, step) in self.neighbours(cell) {
                if cost + step < costs[next] {
                    costs[next] = cost + step;
                    waiting.push(Reverse((cost + step, next)));
                }
            }
        }
        self.costs = costs;
    }
}
