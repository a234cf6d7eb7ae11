//! One thing that a bot has set out to do, and the way there.

use arcade::rules::{
    logic::{Goal, Task},
    *,
};

use super::{chart::Chart, ground::Ground};

/// It looks for a straight way among this many cells of its route, and plans this many turns ahead.
const CELLS_AHEAD: usize = 24;
const TURNS_AHEAD: usize = 2;
/// A straight way will do if it costs no more than this above the route, in units.
const SHORT_CUT_SLACK: f32 = 0.5;
/// It goes this far into a zone to touch it, in units.
const TOUCH_DEPTH: f32 = 0.4;
/// It bites a target from this share of its reach, and keeps within this share of a zone that it holds.
const BITING_SHARE: f32 = 0.75;
const HOLDING_SHARE: f32 = 0.6;

pub struct Errand {
    /// The goal, as it was when the route was found.
    pub goal: Goal,
    chart: Chart,
    /// What is left of the route: points, each with the cost from the route's start.
    route: Vec<(Vec2, f32)>,
}

/// Where to head in the next moments.
#[derive(Clone, Debug)]
pub struct Course {
    /// The points to run to, one after another. There is at least one.
    pub turns: Vec<Vec2>,
    /// Whether the last of them is the goal.
    pub is_complete: bool,
    /// About how far the goal is, in units.
    pub length: f32,
    /// How near to the goal is near enough, in units.
    pub slack: f32,
    pub goal: Goal,
}

impl Course {
    /// Straight to a point that is to be touched.
    pub fn straight_to(point: Vec2, from: Vec2) -> Self {
        Self {
            turns: vec![point],
            is_complete: true,
            length: (point - from).norm(),
            slack: 0.0,
            goal: spot(point),
        }
    }

    /// Whether nothing stands between the player and the goal.
    pub fn is_straight(&self) -> bool {
        self.is_complete && self.turns.len() == 1
    }
}

/// The goal of going to a place where there is no node.
pub fn spot(at: Vec2) -> Goal {
    Goal {
        node: Handle::NONE,
        shape: Footprint::circle(at, 0.0),
        velocity: Vec2::zeros(),
        task: Task::Touch,
    }
}

/// The point of a shape that is nearest to another, and then `depth` further in.
pub fn nearest_point(shape: &Footprint, to: Vec2, depth: f32) -> Vec2 {
    let (distance, way_out) = shape.clearance(to);
    to - way_out * (distance + depth).max(0.0)
}

/// The radius of the largest circle that fits in a shape.
fn inner_radius(shape: &Footprint) -> f32 {
    shape.half.min() + shape.rounding
}

/// The cells from which a goal's task can be done, by a player whose bite has this reach.
pub fn cells_for(goal: &Goal, chart: &Chart, ground: &Ground, reach: f32) -> Vec<usize> {
    let cell = chart.cell_width();
    if matches!(goal.task, Task::Touch | Task::Stay) {
        return chart.cells_near(&goal.shape, cell.max(ground.body_radius));
    }
    let margin = (reach * BITING_SHARE).max(ground.body_radius + cell);
    let near = ground.around(
        goal.shape.centre,
        goal.shape.half.norm() + goal.shape.rounding + margin,
    );
    let mut cells = chart.cells_near(&goal.shape, margin);
    cells.retain(|cell| near.can_bite(chart.middle(*cell), &goal.shape));
    cells
}

impl Errand {
    /// `end` is a cell that the chart has found a way to.
    pub fn new(goal: Goal, chart: Chart, end: usize) -> Self {
        let route = chart.way_to(end);
        Self { goal, chart, route }
    }

    /// Whether the next stretch of the route goes through a shape, for want of a better way.
    pub fn crosses(&self, shape: &Footprint) -> bool {
        let mut ahead = self.route.iter().take(CELLS_AHEAD);
        ahead.any(|(point, _)| shape.distance_to(*point) < self.chart.cell_width() / 2.0)
    }

    /// How to go on from `here`. `goal` is the errand's own, as it stands now.
    pub fn course(&mut self, here: Vec2, goal: Goal) -> Course {
        self.forget_passed(here);
        let end = self.route[self.route.len() - 1].0 + (goal.shape.centre - self.goal.shape.centre);
        let mut course = Course {
            turns: Vec::new(),
            is_complete: false,
            length: self.length_from(here),
            slack: 0.0,
            goal,
        };

        let mut from = here;
        let mut passed = 0;
        while course.turns.len() < TURNS_AHEAD {
            let is_last = passed + 1 == self.route.len();
            if is_last || self.is_short_cut(from, end, passed, self.route.len() - 1) {
                self.finish(&mut course, end);
                break;
            }
            passed = self.furthest_in_line(from, passed);
            from = self.route[passed].0;
            course.turns.push(from);
        }
        if course.is_straight() {
            course.length = (course.turns[0] - here).norm();
        }
        course
    }

    /// Ends a course at the very point for its task. `end` is only the nearest cell that will do.
    fn finish(&self, course: &mut Course, end: Vec2) {
        let shape = &course.goal.shape;
        let depth = inner_radius(shape);
        let mut point = end;
        match course.goal.task {
            Task::Touch => point = nearest_point(shape, end, depth.min(TOUCH_DEPTH)),
            Task::Stay => {
                point = nearest_point(shape, end, depth);
                let is_free = self.chart.cost_of_line(end, point) < (point - end).norm() + 1.0;
                if is_free {
                    course.slack = depth * HOLDING_SHARE;
                } else {
                    point = nearest_point(shape, end, depth.min(TOUCH_DEPTH));
                }
            }
            Task::Hit | Task::Kill => {}
        }
        course.turns.push(point);
        course.is_complete = true;
    }

    fn forget_passed(&mut self, here: Vec2) {
        let mut nearest = 0;
        let mut least = f32::INFINITY;
        for (index, (point, _)) in self.route.iter().enumerate().take(CELLS_AHEAD) {
            let distance = (point - here).norm();
            if distance < least && self.chart.cost_of_line(here, *point).is_finite() {
                least = distance;
                nearest = index;
            }
        }
        self.route.drain(..nearest);
    }

    fn length_from(&self, here: Vec2) -> f32 {
        let steps = self.route.windows(2).map(|it| (it[1].0 - it[0].0).norm());
        (self.route[0].0 - here).norm() + steps.sum::<f32>()
    }

    /// The furthest of the next points of the route to which the straight way is as good as the route.
    fn furthest_in_line(&self, from: Vec2, passed: usize) -> usize {
        let mut ahead = (passed + 1..self.route.len().min(passed + CELLS_AHEAD)).rev();
        let found = ahead.find(|&to| self.is_short_cut(from, self.route[to].0, passed, to));
        found.unwrap_or(passed + 1)
    }

    /// Whether a straight way is as good as the route from its point `first` to its point `last`.
    fn is_short_cut(&self, from: Vec2, to: Vec2, first: usize, last: usize) -> bool {
        let (first_point, first_cost) = self.route[first];
        let (last_point, last_cost) = self.route[last];
        let joins = (first_point - from).norm() + (last_point - to).norm();
        self.chart.cost_of_line(from, to) <= last_cost - first_cost + joins + SHORT_CUT_SLACK
    }
}
