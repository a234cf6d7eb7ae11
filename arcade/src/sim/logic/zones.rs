//! Finds the zones that an actor may be in, without looking at them all.
//!
//! The ground that the fixed zones cover is cut into cells, and each cell lists the zones that touch it.
//! Zones that can move are few, and are listed apart.

use super::{Anyone, plan::Plan};
use crate::{prelude::*, sim::Footprint};

const MOST_CELLS_ACROSS: usize = 64;

/// One zone that one trigger watches.
#[derive(Clone, Copy, Debug)]
pub struct Watch {
    pub trigger: usize,
    /// The zone's part.
    pub zone: usize,
    pub who: Anyone,
    /// A box round the zone, where that starts. Most points are outside it, which is quick to see.
    pub bounds: Bounds,
}

#[derive(Clone, Debug, Default)]
pub struct ZoneMap {
    pub moving: Vec<Watch>,
    /// A row at a time, from `corner` on.
    cells: Vec<Vec<Watch>>,
    cells_across: usize,
    corner: Vec2,
    cells_per_unit: Vec2,
}

impl ZoneMap {
    pub fn of(plan: &Plan) -> Self {
        let mut map = Self::default();
        let mut fixed = Vec::new();
        for (trigger, planned) in plan.triggers.iter().enumerate() {
            let Some(who) = planned.script.when.visitors() else {
                continue;
            };
            let subjects = plan.with_twins(planned.subject, planned.part);
            for zone in subjects.into_iter().flat_map(|it| plan.zones_of(it)) {
                let Some(volume) = plan.parts[zone].zone else {
                    continue;
                };
                let watch = Watch {
                    trigger,
                    zone,
                    who,
                    bounds: bounds(&volume.footprint),
                };
                if plan.parts[zone].can_move {
                    map.moving.push(watch);
                } else {
                    fixed.push(watch);
                }
            }
        }
        map.fill_cells(&fixed);
        map
    }

    fn fill_cells(&mut self, fixed: &[Watch]) {
        let Some(whole) = fixed
            .iter()
            .map(|watch| watch.bounds)
            .reduce(Bounds::around)
        else {
            return;
        };
        self.cells_across = (2 * fixed.len().isqrt()).min(MOST_CELLS_ACROSS);
        self.corner = whole.low;
        self.cells_per_unit = (whole.high - whole.low).map(|size| self.cells_across as f32 / size);
        self.cells = vec![Vec::new(); self.cells_across * self.cells_across];

        let last = self.cells_across - 1;
        for watch in fixed {
            let low = self.in_cells(watch.bounds.low);
            let high = self.in_cells(watch.bounds.high);
            for row in low.y as usize..=last.min(high.y as usize) {
                for column in low.x as usize..=last.min(high.x as usize) {
                    self.cells[row * self.cells_across + column].push(*watch);
                }
            }
        }
    }

    /// The fixed zones that may hold this point.
    #[inline]
    pub fn fixed_near(&self, point: Vec2) -> &[Watch] {
        let place = self.in_cells(point);
        let lines = 0.0..self.cells_across as f32;
        if !lines.contains(&place.x) || !lines.contains(&place.y) {
            return &[];
        }
        &self.cells[place.y as usize * self.cells_across + place.x as usize]
    }

    pub fn watches_enemies(&self) -> bool {
        let mut watches = self.cells.iter().flatten().chain(&self.moving);
        watches.any(|watch| watch.who != Anyone::Player)
    }

    #[inline]
    fn in_cells(&self, point: Vec2) -> Vec2 {
        (point - self.corner).component_mul(&self.cells_per_unit)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    low: Vec2,
    high: Vec2,
}

impl Bounds {
    #[inline]
    pub fn contain(self, point: Vec2) -> bool {
        // One comparison is quicker than four whose outcomes cannot be foreseen.
        let below = self.low - point;
        let above = point - self.high;
        below.x.max(below.y).max(above.x.max(above.y)) <= 0.0
    }

    fn around(self, other: Self) -> Self {
        Self {
            low: self.low.inf(&other.low),
            high: self.high.sup(&other.high),
        }
    }
}

/// A box round a shape, with a little to spare for rounding.
fn bounds(shape: &Footprint) -> Bounds {
    let half = Vec2::new(
        shape.half_width_along(Vec2::x()),
        shape.half_width_along(Vec2::y()),
    );
    let half = half.add_scalar(0.05);
    Bounds {
        low: shape.centre - half,
        high: shape.centre + half,
    }
}
