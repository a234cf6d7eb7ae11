//! The stage: all that a designer has put on the field, as far as it stands in anyone's way.
//!
//! `barriers` has the walls and the obstacles, and keeps bodies out of them. A `chart` of the ground round
//! the heroes is drawn a few times a second, and tells enemies the way round and where they may appear.
//! The shipped field has an empty stage, which costs nothing.

pub mod barriers;
pub mod chart;

use std::sync::Arc;

use arcade::rules::*;

use self::{
    barriers::Barriers,
    chart::{Chart, ChartPlan},
};
use super::prey::Prey;

/// The most obstacles that a level may have, apart from those of its logic.
pub const MOST_OBSTACLES: usize = 1000;
/// The chart is drawn anew after this many ticks.
const CHART_TICKS: u32 = 12;
/// No tree or rock stands this near to what a designer has placed, in units.
const TREE_MARGIN: f32 = 2.0;

/// What a level's nodes add to the endless field. Replays store the fields under these names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Placed {
    /// Where the hero starts.
    pub start: Vec2,
    /// The obstacles that never change.
    pub obstacles: Vec<Footprint>,
    /// Whether anything is drawn on the field that is to stay where it is.
    pub has_scenery: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Stage {
    pub start: Vec2,
    /// Whether anything has a place of its own. The landscape's origin then never moves.
    pub is_anchored: bool,
    /// Its shapes are the fixed obstacles, and then those of the level's logic.
    pub barriers: Barriers,
    fixed_count: usize,
    /// The walls, and all that was placed as the run began.
    treeless: Barriers,
    /// What the chart shows. The chart follows from this alone, so a snapshot need not hold it.
    plan: Option<ChartPlan>,
    ticks_to_chart: u32,
    /// It never changes once it is drawn, so a rollback shares it.
    #[serde(skip)]
    chart: Option<Arc<Chart>>,
}

impl Stage {
    /// `walls` is half of their width and height.
    pub fn new(placed: Placed, walls: Option<Vec2>, logic: Option<&logic::Logic>) -> Self {
        let is_anchored = placed != Placed::default() || walls.is_some() || logic.is_some();
        let fixed_count = placed.obstacles.len();
        let mut barriers = Barriers {
            walls,
            shapes: placed.obstacles,
        };
        barriers.shapes.extend(obstacles_of(logic));

        let mut treeless = barriers.clone();
        if let Some(logic) = logic {
            let pickups = logic.poses(1.0).filter(|pose| pose.pickup.is_some());
            for at in pickups.filter_map(|pose| logic.position_of(pose.node)) {
                treeless.shapes.push(Footprint::circle(at, 0.0));
            }
        }
        Self {
            start: placed.start,
            is_anchored,
            barriers,
            fixed_count,
            treeless,
            ..Self::default()
        }
    }

    /// Opens a tick. `movables` are the logic's obstacles, and the chart is to cover the box of half-size
    /// `half` about `centre`.
    pub fn begin_tick(&mut self, movables: &[Footprint], heroes: Prey, centre: Vec2, half: Vec2) {
        self.barriers.shapes.truncate(self.fixed_count);
        self.barriers.shapes.extend(movables);
        if self.barriers.is_empty() {
            self.plan = None;
            self.chart = None;
            return;
        }

        self.ticks_to_chart = self.ticks_to_chart.saturating_sub(1);
        if self.ticks_to_chart == 0 || self.plan.is_none() {
            self.ticks_to_chart = CHART_TICKS;
            self.chart = None;
            self.plan = Some(ChartPlan {
                barriers: self.barriers.clone(),
                heroes,
                centre,
                half,
                radius: 0.0,
            });
        }
        if self.chart.is_none() {
            self.chart = self.plan.as_ref().map(Chart::new).map(Arc::new);
        }
    }

    /// Whether it is safe to play on. One from a snapshot may be anything.
    pub fn is_sound(&self) -> bool {
        soundness::vectors(&[self.start], soundness::FURTHEST)
            && self.barriers.is_sound()
            && self.treeless.is_sound()
            && self.plan.as_ref().is_none_or(ChartPlan::is_sound)
    }

    /// The ways to the heroes. There is none while nothing stands on the stage.
    #[inline]
    pub fn chart(&self) -> Option<&Chart> {
        self.chart.as_deref()
    }

    /// Whether a body of this radius fits at a place, and could walk from there to a hero.
    #[inline]
    pub fn admits(&self, at: Vec2, radius: f32) -> bool {
        self.chart()
            .is_none_or(|chart| chart.reaches(at) && self.barriers.is_clear(at, radius))
    }

    /// Whether a tree or a rock of this radius may stand at a place.
    #[inline]
    pub fn has_room_for_tree(&self, at: Vec2, radius: f32) -> bool {
        self.treeless.is_clear(at, radius + TREE_MARGIN)
    }
}

/// The obstacles that a level's logic has standing now.
pub fn obstacles_of(logic: Option<&logic::Logic>) -> Vec<Footprint> {
    let obstacles = logic.into_iter().flat_map(logic::Logic::obstacles);
    obstacles.map(|obstacle| obstacle.shape).collect()
}
