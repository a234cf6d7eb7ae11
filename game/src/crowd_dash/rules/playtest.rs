//! Lets a designer play unhurt, and carries a run over their save.
//!
//! The runner keeps its place, its speed and its points. The street ahead is laid out anew, and begins
//! with a clear stretch as at the start.

use arcade::rules::*;
use serde_json::Value;

use super::{DashRules, clock::RunClock, planner::Planner};

/// No run lasts longer than this many seconds.
const LONGEST_RUN: f64 = 1e7;

/// Replays store the fields under these names.
#[derive(Serialize, Deserialize)]
struct Carried {
    /// The run's clock.
    seconds: f64,
    distance: f64,
    x: f32,
    hearts_taken: u32,
    heart_points: u64,
    near_misses: u32,
    awards: u64,
    penalties: u64,
    boons: Vec<u32>,
}

impl Playtest for DashRules {
    fn set_unhurt(&mut self, _graph: &mut Graph, is_unhurt: bool) {
        self.course.is_harmless = is_unhurt;
    }

    fn carry_from(&self, _graph: &Graph, old_graph: &Graph) -> Option<Value> {
        let old: &Self = old_graph.only()?;
        let sprint = &old.state;
        let carried = Carried {
            seconds: sprint.seconds(),
            distance: sprint.distance,
            x: old.runner_x(old_graph),
            hearts_taken: sprint.hearts_taken,
            heart_points: sprint.heart_points,
            near_misses: sprint.near_misses,
            awards: sprint.awards,
            penalties: sprint.penalties,
            boons: sprint.boons.into(),
        };
        serde_json::to_value(carried).ok()
    }

    fn take_up(&mut self, graph: &mut Graph, carried: &Value) -> Result<()> {
        let carried = Carried::deserialize(carried)?;
        ensure!(
            (0.0..LONGEST_RUN).contains(&carried.seconds),
            "its clock is out of range"
        );
        let kerb = self.course.runner_limit;
        self.runner
            .change(graph, |runner| runner.x = carried.x.min(kerb).max(-kerb));

        let sprint = &mut self.state;
        sprint.clock = RunClock::starting_at(carried.seconds);
        sprint.distance = carried.distance;
        sprint.hearts_taken = carried.hearts_taken;
        sprint.heart_points = carried.heart_points;
        sprint.near_misses = carried.near_misses;
        sprint.awards = carried.awards;
        sprint.penalties = carried.penalties;
        for (ticks_left, carried) in sprint.boons.iter_mut().zip(carried.boons) {
            *ticks_left = carried;
        }

        sprint.people.take_back(|_| true);
        sprint.hearts.take_back(|_| true);
        sprint.planner = Planner::new(&self.course, carried.distance as u64, carried.seconds);
        sprint.fill_street(&self.course);
        Ok(())
    }
}
