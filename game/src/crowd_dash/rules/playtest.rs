//! Lets a designer play unhurt, and carries a run over their save.
//!
//! The runners keep their places, their speed and their points. The street ahead is laid out anew, and begins
//! with a clear stretch as at the start.

use arcade::rules::*;
use serde_json::Value;

use super::{DashRules, clock::RunClock, planner::Planner, team::RunnerState};

/// No run lasts longer than this many seconds.
const LONGEST_RUN: f64 = 1e7;

/// Replays store the fields under these names.
#[derive(Serialize, Deserialize)]
struct Carried {
    /// The run's clock.
    seconds: f64,
    distance: f64,
    /// The runner in the first seat that is taken.
    #[serde(flatten)]
    first: CarriedRunner,
    /// Those in the others.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    partners: Vec<CarriedRunner>,
    #[serde(default)]
    heart_delay: f64,
    hearts_taken: u32,
    heart_points: u64,
    near_misses: u32,
    awards: u64,
    penalties: u64,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct CarriedRunner {
    x: f32,
    boons: Vec<u32>,
    fell_at: Option<f64>,
    own_hearts: u32,
}

impl CarriedRunner {
    fn apply(self, runner: &mut RunnerState, kerb: f32) {
        runner.x = self.x.min(kerb).max(-kerb);
        runner.fell_at = self.fell_at;
        runner.hearts = self.own_hearts;
        for (ticks_left, carried) in runner.boons.iter_mut().zip(self.boons) {
            *ticks_left = carried;
        }
    }
}

impl Playtest for DashRules {
    fn set_unhurt(&mut self, _graph: &mut Graph, is_unhurt: bool) {
        self.course.is_harmless = is_unhurt;
    }

    fn carry_from(&self, _graph: &Graph, old_graph: &Graph) -> Option<Value> {
        let old: &Self = old_graph.only()?;
        let sprint = &old.state;
        let mut runners = sprint.team.seated().map(|(_, runner)| CarriedRunner {
            x: runner.x,
            boons: runner.boons.into(),
            // A save that comes just after the last crash has everyone run on.
            fell_at: runner.fell_at.filter(|_| sprint.is_running()),
            own_hearts: runner.hearts,
        });
        let carried = Carried {
            seconds: sprint.seconds(),
            distance: sprint.distance,
            first: runners.next()?,
            partners: runners.collect(),
            heart_delay: sprint.planner.heart_delay,
            hearts_taken: sprint.hearts_taken,
            heart_points: sprint.heart_points,
            near_misses: sprint.near_misses,
            awards: sprint.awards,
            penalties: sprint.penalties,
        };
        serde_json::to_value(carried).ok()
    }

    fn take_up(&mut self, graph: &mut Graph, carried: &Value) -> Result<()> {
        let carried = Carried::deserialize(carried)?;
        ensure!(
            (0.0..LONGEST_RUN).contains(&carried.seconds),
            "its clock is out of range"
        );

        let sprint = &mut self.state;
        let runners = std::iter::once(carried.first).chain(carried.partners);
        for (seat, runner) in Seats::of(graph).taken().iter().zip(runners) {
            runner.apply(&mut sprint.team[seat], self.course.runner_limit);
        }
        sprint.fall_if_nobody_runs(&self.course);

        sprint.clock = RunClock::starting_at(carried.seconds);
        sprint.distance = carried.distance;
        sprint.hearts_taken = carried.hearts_taken;
        sprint.heart_points = carried.heart_points;
        sprint.near_misses = carried.near_misses;
        sprint.awards = carried.awards;
        sprint.penalties = carried.penalties;

        sprint.people.take_back(|_| true);
        sprint.hearts.take_back(|_| true);
        sprint.planner = Planner::new(&self.course, carried.distance as u64, carried.seconds);
        sprint.planner.heart_delay = carried.heart_delay.max(0.0);
        sprint.fill_street(&self.course);
        Ok(())
    }
}
