//! The way round obstacles: a grid that knows how far each of its cells is from a goal.
//!
//! The grid is only a cache. The same start and goal always give the same way, whatever was asked before,
//! so a snapshot need not hold it. It is made anew when a door opens or shuts. An obstacle that is on the
//! move is left out until it comes to rest.

use std::{cmp::Reverse, collections::BinaryHeap};

use arcade::rules::*;

use super::{Obstacles, SLACK, grid::Grid};

/// A body heads for the furthest cell that it has a straight way to, among this many along its route.
const CELLS_AHEAD: usize = 6;
/// The cost of a straight step across a narrow cell. Costs are whole numbers, and this one makes a
/// diagonal step 7.
const COST_OF_A_CELL: f32 = 5.0;
const UNREACHED: u32 = u32::MAX;

/// Finds the way round the obstacles for bodies of one radius.
#[derive(Clone, Debug, Default)]
pub struct Routes {
    pub radius: f32,
    /// The obstacles of the level's logic that it was made for.
    resting: Vec<Footprint>,
    grid: Grid,
    /// For each cell, whether a body has room at its middle.
    is_open: Vec<bool>,
    /// The cell that the costs are to.
    goal: Option<usize>,
    costs: Vec<u32>,
}

impl Routes {
    pub fn new(obstacles: &Obstacles, radius: f32) -> Self {
        let mut routes = Self {
            radius,
            resting: obstacles.resting().to_vec(),
            grid: Grid::new(obstacles, radius),
            ..Self::default()
        };
        for cell in 0..routes.grid.cell_count() {
            let is_on_floor = obstacles.edge.holds(routes.grid.middle(cell), radius);
            routes.is_open.push(is_on_floor);
        }
        let room = routes.room_needed();
        for shape in obstacles.still() {
            for cell in routes.grid.cells_near(shape, room) {
                if shape.distance_to(routes.grid.middle(cell)) < room - SLACK {
                    routes.is_open[cell] = false;
                }
            }
        }
        routes
    }

    /// The routes in `all` that are for this radius. They are made and added if there are none yet.
    pub fn for_radius<'a>(
        all: &'a mut Vec<Self>,
        obstacles: &Obstacles,
        radius: f32,
    ) -> &'a mut Self {
        all.retain(|routes| routes.resting == obstacles.resting());
        let known = all.iter().position(|routes| routes.radius == radius);
        let index = known.unwrap_or(all.len());
        if known.is_none() {
            all.push(Self::new(obstacles, radius));
        }
        &mut all[index]
    }

    /// The point to head for, on the way to a goal.
    pub fn waypoint(&mut self, obstacles: &Obstacles, from: Vec2, goal: Vec2) -> Vec2 {
        if !obstacles.blocks(from, goal, self.radius) {
            return goal;
        }
        self.work_out_costs(obstacles, goal);
        let Some(mut cell) = self.open_cell_near(obstacles, from) else {
            return goal;
        };

        let mut waypoint = self.grid.middle(cell);
        for _ in 1..CELLS_AHEAD {
            let Some(next) = self.onward_from(cell) else {
                break;
            };
            cell = next;
            if !obstacles.blocks(from, self.grid.middle(cell), self.radius) {
                waypoint = self.grid.middle(cell);
            }
        }
        waypoint
    }

    /// The middle of every cell from which there is a way to a goal.
    pub fn reaching(&mut self, obstacles: &Obstacles, goal: Vec2) -> Vec<Vec2> {
        self.work_out_costs(obstacles, goal);
        let cells = (0..self.costs.len()).filter(|cell| self.costs[*cell] != UNREACHED);
        cells.map(|cell| self.grid.middle(cell)).collect()
    }

    /// Whether there is a way to a goal.
    pub fn reaches(&mut self, obstacles: &Obstacles, from: Vec2, goal: Vec2) -> bool {
        self.distance(obstacles, from, goal).is_some()
    }

    /// About how long the way to a goal is, in units, if there is one.
    pub fn distance(&mut self, obstacles: &Obstacles, from: Vec2, goal: Vec2) -> Option<f32> {
        self.work_out_costs(obstacles, goal);
        self.distance_to_goal(obstacles, from)
    }

    /// The same, for the goal that the costs were last worked out to.
    pub(super) fn distance_to_goal(&self, obstacles: &Obstacles, from: Vec2) -> Option<f32> {
        let cost = self.costs[self.open_cell_near(obstacles, from)?];
        if cost == UNREACHED {
            return None;
        }
        Some(cost as f32 / COST_OF_A_CELL * self.grid.fine_cell)
    }

    /// The narrowest gap that a route is sure to find, in units. Whether a narrower one is found depends
    /// on how the cells happen to lie.
    pub fn gap_that_is_always_found(&self) -> f32 {
        2.0 * self.room_needed() + 1.7 * self.grid.fine_cell
    }

    pub fn largest_cell(&self) -> f32 {
        self.grid.largest_cell
    }

    /// How much room a cell needs round its middle to count as open. With less, two open cells could lie
    /// on either side of a thin wall.
    fn room_needed(&self) -> f32 {
        self.radius.max(0.75 * self.grid.fine_cell)
    }

    /// The nearest open cell on the same side of every wall.
    fn open_cell_near(&self, obstacles: &Obstacles, at: Vec2) -> Option<usize> {
        let reach = (self.radius / self.grid.fine_cell) as usize + 2;
        let mut cells = self.grid.cells_around(at, reach);
        cells.retain(|cell| self.is_open[*cell]);
        cells.sort_by_key(|cell| (self.grid.middle(*cell) - at).norm_squared().to_bits());
        let is_in_sight = |cell: &usize| !obstacles.blocks(at, self.grid.middle(*cell), 0.0);
        cells.into_iter().find(is_in_sight)
    }

    fn open_neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        let neighbours = self.grid.neighbours(cell);
        neighbours.filter(|next| self.is_open[*next])
    }

    /// The neighbour that is nearest to the goal, unless none is nearer than the cell itself.
    fn onward_from(&self, cell: usize) -> Option<usize> {
        let neighbours = self.open_neighbours(cell);
        let best = neighbours.min_by_key(|next| self.costs[*next]);
        best.filter(|best| self.costs[*best] < self.costs[cell])
    }

    fn step_cost(&self, from: usize, to: usize) -> u32 {
        let length = (self.grid.middle(to) - self.grid.middle(from)).norm();
        let rounded = (COST_OF_A_CELL * length / self.grid.fine_cell + 0.5) as u32;
        rounded.max(1)
    }

    /// Works out every cell's cost to a goal, by Dijkstra's method.
    pub(super) fn work_out_costs(&mut self, obstacles: &Obstacles, goal: Vec2) {
        let goal = self.open_cell_near(obstacles, goal);
        if goal == self.goal && !self.costs.is_empty() {
            return;
        }

        let mut costs = vec![UNREACHED; self.is_open.len()];
        let mut waiting = BinaryHeap::new();
        if let Some(cell) = goal {
            costs[cell] = 0;
            waiting.push(Reverse((0, cell)));
        }
        while let Some(Reverse((cost, cell))) = waiting.pop() {
            for next in self.open_neighbours(cell) {
                if costs[next] <= cost {
                    continue;
                }
                let total = cost + self.step_cost(cell, next);
                if total < costs[next] {
                    costs[next] = total;
                    waiting.push(Reverse((total, next)));
                }
            }
        }
        self.goal = goal;
        self.costs = costs;
    }
}
