//! One run, tick by tick. The origin is rebased to the runner on every tick, so no coordinate grows.

use super::{
    Event,
    contact::{closest_pass, first_touch},
    crowd::Crowd,
    heart::Heart,
    person::Person,
    planner::{Course, Planner},
    pool::Pool,
    rules::DashRules,
    runner::Runner,
};
use crate::{
    prelude::*,
    run::{Start, TICK_SECONDS, ticks},
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Stage {
    #[default]
    Running,
    /// With the ticks left until the game is over.
    Falling(u32),
    Over,
}

#[derive(Clone, Debug, Default)]
pub struct Race {
    pub stage: Stage,
    pub course: Course,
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
    started_at: f64,
    ticks_run: u64,
    planner: Planner,
}

impl Race {
    /// The run's clock, which stops at the collision.
    pub fn seconds(&self) -> f64 {
        self.started_at + self.ticks_run as f64 / f64::from(ticks(1.0))
    }

    pub fn speed(&self) -> f32 {
        self.course.pace.speed(self.seconds())
    }

    pub fn is_running(&self) -> bool {
        self.stage == Stage::Running
    }

    /// From −1, a full swerve to the left, to 1.
    pub fn swerve(&self) -> f32 {
        self.motion.x / TICK_SECONDS / self.course.swerve_speed
    }

    fn fill_street(&mut self) {
        self.planner.fill(&self.course, self.seconds(), &mut self.people, &mut self.hearts);
    }

    /// Who the runner meets first, and after what share of the motion.
    fn first_hit(&self, from: Vec2) -> Option<(f32, Handle<Node>)> {
        let hits = self.people.out.iter().filter_map(|person| {
            Some((first_touch(person.position - from, self.motion, self.course.reach)?, person.node))
        });
        hits.min_by(|one, other| one.0.total_cmp(&other.0))
    }

    fn take_hearts(&mut self, graph: &Graph, from: Vec2) {
        self.hearts.take_back(|placed| {
            let gap = closest_pass(placed.position - from, self.motion);
            let Some(heart) = graph.script::<Heart>(placed.node).filter(|heart| gap <= *heart.pickup_radius)
            else {
                return false;
            };
            self.hearts_taken += 1;
            self.heart_points += u64::from(*heart.score);
            self.events.push(Event::HeartTaken {
                at: placed.position - Vec2::y() * self.motion.y,
                points: *heart.score,
            });
            true
        });
    }

    /// A miss counts once the person is wholly behind, so one who is then hit never counts.
    fn note_near_misses(&mut self, x: f32, within: f32) {
        let reach = self.course.reach;
        for person in &self.people.out {
            let is_left_behind = (0.0..self.motion.y).contains(&(person.position.y + reach.y));
            if is_left_behind && (person.position.x - x).abs() - reach.x <= within {
                self.near_misses += 1;
                self.events.push(Event::NearMiss);
            }
        }
    }
}

impl DashRules {
    pub(super) fn start_race(&mut self, graph: &Graph, start: &Start) -> Option<()> {
        let (runner, person) =
            (graph.script::<Runner>(*self.runner)?, self.live.people.sample::<Person>(graph)?);
        let sizes = Vec2::new(*runner.width + *person.width, *runner.depth + *person.depth);
        self.live.course = Course {
            pace: self.pace(),
            crowd: graph.script::<Crowd>(*self.crowd)?.clone(),
            runner_limit: (*self.street_width - *runner.width) / 2.0,
            person_limit: (*self.street_width - *person.width) / 2.0,
            person_width: *person.width,
            reach: sizes * *self.hitbox_share / 2.0,
            swerve_speed: *runner.swerve_speed,
            heart_interval: *self.heart.interval,
            ahead: *self.ahead,
        };
        self.live.started_at = self.wave_start(start.wave);
        self.live.planner = Planner::new(&self.live.course, start.seed, self.live.started_at);
        self.live.fill_street();
        Some(())
    }

    pub(super) fn step_race(&mut self, graph: &mut Graph, steering: f32) {
        self.live.events.clear();
        self.live.motion = Vec2::zeros();
        match self.live.stage {
            Stage::Running => self.run_on(graph, steering),
            Stage::Falling(left) if left > 1 => self.live.stage = Stage::Falling(left - 1),
            Stage::Falling(_) | Stage::Over => self.live.stage = Stage::Over,
        }
    }

    fn run_on(&mut self, graph: &mut Graph, steering: f32) {
        let (milestones, before) = (self.milestones(), self.live.seconds());
        let (live, Some(runner)) = (&mut self.live, graph.script_mut::<Runner>(*self.runner)) else { return };
        live.ticks_run += 1;
        let (from, mut step) = (Vec2::new(runner.x, 0.0), live.course.pace.between(before, live.seconds()));
        live.motion = Vec2::new(runner.sidestep(steering, live.course.runner_limit), step as f32);
        if let Some((share, person)) = live.first_hit(from) {
            live.motion *= share;
            step *= f64::from(share);
            live.stage = Stage::Falling(ticks(*self.death_seconds));
            live.events.push(Event::Crashed { person });
        }
        runner.x += live.motion.x;
        live.distance += step;
        if live.is_running() {
            live.note_near_misses(runner.x, *self.near_miss);
        }
        live.take_hearts(graph, from);
        live.people.rebase(live.motion.y, *self.behind);
        live.hearts.rebase(live.motion.y, *self.behind);
        live.fill_street();
        if self.milestones() > milestones && self.live.is_running() {
            self.live.events.push(Event::Milestone);
        }
    }

    fn milestones(&self) -> u32 {
        ((self.live.speed() - *self.start_speed) / *self.milestone_speed) as u32
    }
}
