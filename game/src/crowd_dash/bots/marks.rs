//! The level's own zones and pickups, as a bot sees them: things to run through, and things to avoid.

use arcade::rules::{logic::*, *};

use super::{COST_OF_A_HIT, VIEW};
use crate::crowd_dash::rules::DashRules;

/// These are weighed against moving sideways, which costs 1 for each unit.
const WORTH_OF_A_GOAL: f32 = 120.0;
const WORTH_OF_A_TREAT: f32 = 40.0;
const COST_OF_A_SETBACK: f32 = 60.0;
/// A bot aims this far inside what it wants, and this far outside what it fears, in units.
const MARGIN: f32 = 0.4;

/// A zone or a pickup that is in sight.
#[derive(Clone, Copy)]
pub struct Mark {
    pub node: Handle<Node>,
    /// How far ahead of the runner it begins and ends.
    pub near: f32,
    far: f32,
    /// Where across the street its middle is.
    x: f32,
    /// The runner touches it on a line that is closer than this to its middle.
    reach: f32,
    /// The cost of touching it, which is below 0 for a good thing.
    cost: f32,
}

impl Mark {
    /// Whether the runner has yet to come to it.
    pub fn is_ahead(&self) -> bool {
        self.near > 0.0
    }

    /// Whether any of it lies in this stretch of the street.
    pub fn reaches_into(&self, near: f32, far: f32) -> bool {
        self.near <= far && near <= self.far
    }

    /// What it adds to the cost of this line.
    pub fn cost_of_passing(&self, line: f32) -> f32 {
        let reach = if self.cost < 0.0 {
            (self.reach - MARGIN).max(self.reach / 2.0)
        } else {
            self.reach + MARGIN
        };
        if (line - self.x).abs() < reach {
            self.cost
        } else {
            0.0
        }
    }
}

/// Finds the marks.
#[derive(Default)]
pub struct Scout {
    /// It is made when the level is first seen.
    guide: Option<Guide>,
}

impl Scout {
    /// The marks that are in sight. A level with no logic has none.
    pub fn marks(&mut self, graph: &Graph, rules: &DashRules, runner_width: f32) -> Vec<Mark> {
        let Some(logic) = Logic::of(graph) else {
            return Vec::new();
        };
        let guide = self.guide.get_or_insert_with(|| Guide::of(logic));

        let mut marks: Vec<Mark> = Vec::new();
        // A node keeps the first cost that it is given.
        let mut add = |node: Handle<Node>, shape: Footprint, cost: f32| {
            let middle = shape.centre.y - rules.state.distance as f32;
            let half_length = shape.half_width_along(Vec2::y());
            let is_pickup = graph.script::<Pickup>(node).is_some();
            let own_reach = if is_pickup { runner_width / 2.0 } else { 0.0 };
            let mark = Mark {
                node,
                near: middle - half_length,
                far: middle + half_length,
                x: shape.centre.x,
                reach: shape.half_width_along(Vec2::x()) + own_reach,
                cost,
            };
            if mark.reaches_into(0.0, VIEW) && marks.iter().all(|other| other.node != node) {
                marks.push(mark);
            }
        };

        for hazard in guide.hazards(logic) {
            let cost = match hazard.harm {
                0 => COST_OF_A_SETBACK,
                _ => COST_OF_A_HIT,
            };
            add(hazard.node, hazard.shape, cost);
        }
        for goal in guide.aims(logic) {
            add(goal.node, goal.shape, -WORTH_OF_A_GOAL);
        }
        for treat in guide.treats(logic) {
            add(treat.node, treat.shape, -WORTH_OF_A_TREAT);
        }
        for lead in guide.leads(logic) {
            add(lead.node, lead.shape, -WORTH_OF_A_TREAT);
        }
        marks
    }
}
