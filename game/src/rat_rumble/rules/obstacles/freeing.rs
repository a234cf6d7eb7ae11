//! Finds room for a body that an obstacle has closed on, or that is put somewhere by an action.
//!
//! It takes the nearest free place that lies through no wall. Only a body that is shut in with no room
//! at all is put on the other side of one. Between walls, the ground round the outside is never taken.

use std::f32::consts::TAU;

use arcade::rules::*;

use super::{Obstacles, Routes, SHORTEST_STEP, SLACK, grid::Grid};
use crate::rat_rumble::rules::floor::Edge;

/// Free places are first looked for on this many rings round a body, this far apart in units.
const RINGS: u8 = 20;
const RING_GAP: f32 = 0.15;
const PLACES_ON_A_RING: u8 = 24;
/// The outside is found by going round the walls, on a strip of this width, in units.
const STRIP: f32 = 4.0;

/// The ground that can be walked to from beyond a level's walls.
#[derive(Clone, Debug)]
pub struct Outside {
    /// The walls and doors as the run starts, on a floor that reaches beyond them.
    walls: Obstacles,
    routes: Routes,
}

impl Outside {
    /// It is `None` if the walls do not enclose the start, for a body of this radius.
    pub fn of(obstacles: &Obstacles, start: Vec2, radius: f32) -> Option<Self> {
        let centre = obstacles.edge.centre();
        let half = obstacles.edge.half().add_scalar(STRIP);
        let edge = Edge::Rectangle { centre, half };
        let walls = Obstacles::fixed(obstacles.shapes.clone(), edge);

        let mut routes = Routes::new(&walls, radius);
        routes.work_out_costs(&walls, centre + half.add_scalar(-STRIP / 2.0));
        let outside = Self { walls, routes };
        if outside.contains(start) {
            return None;
        }
        Some(outside)
    }

    fn contains(&self, point: Vec2) -> bool {
        self.routes.distance_to_goal(&self.walls, point).is_some()
    }
}

impl Obstacles {
    /// Where a body is once it is out of any obstacle that has closed on it.
    #[inline]
    pub fn freed(&self, at: Vec2, radius: f32) -> Vec2 {
        if self.is_clear(at, radius.max(SHORTEST_STEP)) {
            at
        } else {
            self.free_place(at, radius)
        }
    }

    /// The nearest place on the floor where a body of this radius has room. If obstacles cover the whole
    /// floor, it is only the nearest on the floor.
    pub fn free_place(&self, wanted: Vec2, radius: f32) -> Vec2 {
        let radius = radius.max(SHORTEST_STEP);
        let wanted = self.edge.nearest_within(wanted, radius);
        let is_free = |place: &Vec2| {
            self.edge.holds(*place, radius - SLACK)
                && self.is_clear(*place, radius)
                && !self.outside.as_ref().is_some_and(|it| it.contains(*place))
        };
        if is_free(&wanted) {
            return wanted;
        }

        // It may leave through whatever has its middle, and through nothing else.
        let is_on_this_side = |place: &Vec2| {
            let mut walls = self.shapes.iter().filter(|shape| !shape.contains(wanted));
            !walls.any(|wall| wall.blocks(wanted, *place, 0.0))
        };
        let is_best = |place: &Vec2| is_free(place) && is_on_this_side(place);
        let mut nearby = std::iter::once(self.settled(wanted, radius)).chain(rings_round(wanted));
        if let Some(place) = nearby.find(is_best) {
            return place;
        }

        let grid = Grid::new(self, radius);
        let middles = (0..grid.cell_count()).map(|cell| grid.middle(cell));
        let free: Vec<_> = middles.filter(is_free).collect();
        let on_this_side = free.iter().copied().filter(is_on_this_side);
        let best = geometry::nearest(on_this_side, wanted);
        best.or_else(|| geometry::nearest(free, wanted))
            .unwrap_or(wanted)
    }
}

/// Places round a point, the nearest first.
fn rings_round(centre: Vec2) -> impl Iterator<Item = Vec2> {
    (1..=RINGS).flat_map(move |ring| {
        (0..PLACES_ON_A_RING).map(move |place| {
            let angle = f32::from(place) / f32::from(PLACES_ON_A_RING) * TAU;
            centre + heading(angle) * f32::from(ring) * RING_GAP
        })
    })
}
