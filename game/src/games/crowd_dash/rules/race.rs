//! One run, tick by tick. The origin is rebased to the runner on every tick, so no coordinate grows.

use super::{
    Event, contact::first_touch, course::Course, heart::Heart, planner::Planner, pool::Pool, runner::Runner,
};
use crate::sim::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum RacePhase {
    #[default]
    Running,
    /// With the ticks left until the game is over.
    Falling(u32),
    Over,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Race {
    pub phase: RacePhase,

    pub people: Pool,
    pub hearts: Pool,
    pub distance: f64,
    /// The runner's motion in the last tick.
    pub motion: Vec2,
    pub hearts_taken: u32,
    pub heart_points: u64,
    pub near_misses: u32,
    pub events: Vec<Event>,
    /// The run's clock starts later than 0 when the run starts at a later wave.
    pub started_at: f64,
    ticks_run: u64,
    pub planner: Planner,
}

impl Race {
    /// The run's clock, which stops at the collision.
    pub fn seconds(&self) -> f64 {
        self.started_at + self.ticks_run as f64 / f64::from(ticks(1.0))
    }

    pub fn is_running(&self) -> bool {
        self.phase == RacePhase::Running
    }

    pub fn tick(&mut self, course: &Course, graph: &mut Graph, runner: &Link<Runner>, steering: f32) {
        self.events.clear();
        self.motion = Vec2::zeros();
        match self.phase {
            RacePhase::Running => self.run_on(course, graph, runner, steering),
            RacePhase::Falling(left) if left > 1 => self.phase = RacePhase::Falling(left - 1),
            RacePhase::Falling(_) | RacePhase::Over => self.phase = RacePhase::Over,
        }
    }

    pub fn fill_street(&mut self, course: &Course) {
        self.planner.fill(course, self.seconds(), &mut self.people, &mut self.hearts);
    }

    fn run_on(&mut self, course: &Course, graph: &mut Graph, runner: &Link<Runner>, steering: f32) {
        let (before, Some(runner)) = (self.seconds(), runner.get_mut(graph)) else { return };
        self.ticks_run += 1;
        let (from, mut step) = (Vec2::new(runner.x, 0.0), course.pace.between(before, self.seconds()));
        self.motion = Vec2::new(runner.sidestep(steering, course.runner_limit), step as f32);
        if let Some((share, person)) = self.first_hit(from, course.reach) {
            self.motion *= share;
            step *= f64::from(share);
            self.phase = RacePhase::Falling(course.death_ticks);
            self.events.push(Event::Crashed { person });
        }
        runner.x += self.motion.x;
        self.distance += step;
        if self.is_running() {
            self.note_near_misses(runner.x, course.reach, course.near_miss);
        }
        self.take_hearts(graph, from);
        self.people.rebase(self.motion.y, course.behind);
        self.hearts.rebase(self.motion.y, course.behind);
        self.fill_street(course);
        if course.milestones(self.seconds()) > course.milestones(before) && self.is_running() {
            self.events.push(Event::Milestone);
        }
    }

    /// Who the runner meets first, and after what share of the motion.
    fn first_hit(&self, from: Vec2, reach: Vec2) -> Option<(f32, Handle<Node>)> {
        let hits = self.people.out.iter().filter_map(|person| {
            Some((first_touch(person.position - from, self.motion, reach)?, person.node))
        });
        hits.min_by(|one, other| one.0.total_cmp(&other.0))
    }

    fn take_hearts(&mut self, graph: &Graph, from: Vec2) {
        self.hearts.take_back(|placed| {
            let heart = graph.script::<Heart>(placed.node);
            let Some(points) = heart.and_then(|heart| heart.points_for(placed.position - from, self.motion))
            else {
                return false;
            };
            self.hearts_taken += 1;
            self.heart_points += u64::from(points);
            self.events.push(Event::HeartTaken { at: placed.position - Vec2::y() * self.motion.y, points });
            true
        });
    }

    /// A miss counts once the person is wholly behind, so one who is then hit never counts.
    fn note_near_misses(&mut self, x: f32, reach: Vec2, within: f32) {
        for person in &self.people.out {
            let is_left_behind = (0.0..self.motion.y).contains(&(person.position.y + reach.y));
            if is_left_behind && (person.position.x - x).abs() - reach.x <= within {
                self.near_misses += 1;
                self.events.push(Event::NearMiss);
            }
        }
    }
}
