//! One run, tick by tick. The origin is rebased to the runner on every tick, so no coordinate grows.

use strum::EnumCount;

use super::{
    Event, course::Course, heart::Boon, person::Collision, planner::Planner, pool::Pool,
    runner::Runner,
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
    /// Points lost by stumbling.
    pub penalties: u64,
    /// The ticks that each boon has left.
    pub boons: [u32; Boon::COUNT],
    /// The kind that the runner last ran into.
    pub last_hit: Option<usize>,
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

    pub fn tick(
        &mut self,
        course: &Course,
        graph: &mut Graph,
        runner: &Link<Runner>,
        steering: f32,
    ) {
        self.events.clear();
        self.motion = Vec2::zeros();
        match self.phase {
            RacePhase::Running => self.run_on(course, graph, runner, steering),
            RacePhase::Falling(left) if left > 1 => self.phase = RacePhase::Falling(left - 1),
            RacePhase::Falling(_) | RacePhase::Over => self.phase = RacePhase::Over,
        }
    }

    pub fn has(&self, boon: Boon) -> bool {
        self.boons[boon as usize] > 0
    }

    pub fn fill_street(&mut self, course: &Course) {
        self.planner
            .fill(course, self.seconds(), &mut self.people, &mut self.hearts);
    }

    fn run_on(&mut self, course: &Course, graph: &mut Graph, runner: &Link<Runner>, steering: f32) {
        let (before, Some(runner)) = (self.seconds(), runner.get_mut(graph)) else {
            return;
        };
        self.ticks_run += 1;
        self.boons = self.boons.map(|left| left.saturating_sub(1));
        let now = self.seconds();
        self.people.advance(now, |kind| {
            (
                &course.obstacles[kind].person.motion,
                course.obstacles[kind].limit,
            )
        });
        self.hearts.advance(now, |kind| {
            (&course.pickups[kind].motion, course.runner_limit)
        });
        let (from, mut step) = (Vec2::new(runner.x, 0.0), course.pace.between(before, now));
        self.motion = Vec2::new(runner.sidestep(steering, course.runner_limit), step as f32);
        if let Some(share) = self.collide(course, from) {
            self.motion *= share;
            step *= f64::from(share);
        }
        runner.x += self.motion.x;
        self.distance += step;
        if self.is_running() {
            self.note_near_misses(course, runner.x);
        }
        self.take_hearts(course, from);
        self.people.rebase(self.motion.y, course.behind);
        self.hearts.rebase(self.motion.y, course.behind);
        self.fill_street(course);
        if course.milestones(now) > course.milestones(before) && self.is_running() {
            self.events.push(Event::Milestone);
        }
    }

    /// Meets the obstacles in the way, nearest first. After a crash, gives the share of the motion that led to it.
    fn collide(&mut self, course: &Course, from: Vec2) -> Option<f32> {
        let (is_shielded, motion) = (self.has(Boon::Shield), self.motion);
        loop {
            let hits = self
                .people
                .out
                .iter_mut()
                .filter(|one| !one.is_down)
                .filter_map(|one| {
                    let (offset, reach) = (
                        one.position - one.step - from,
                        course.obstacles[one.kind].reach,
                    );
                    Some((
                        geometry::first_touch(offset, motion - one.step, reach)?,
                        one,
                    ))
                });
            let (share, placed) = hits.min_by(|one, other| one.0.total_cmp(&other.0))?;
            let (kind, person) = (&course.obstacles[placed.kind].person, placed.node);
            (placed.is_down, self.last_hit) = (true, Some(placed.kind));
            if *kind.effect == Collision::Crash && !is_shielded {
                self.phase = RacePhase::Falling(course.death_ticks);
                self.events.push(Event::Crashed { person });
                return Some(share);
            }
            let penalty = if is_shielded { 0 } else { *kind.penalty };
            self.penalties += u64::from(penalty);
            self.events.push(Event::Bumped { person, penalty });
        }
    }

    fn take_hearts(&mut self, course: &Course, from: Vec2) {
        let (is_magnetic, factor) = (
            self.has(Boon::Magnet),
            1 + u32::from(self.has(Boon::Double)),
        );
        self.hearts.take_back(|placed| {
            let (heart, mut offset) = (
                &course.pickups[placed.kind],
                placed.position - placed.step - from,
            );
            offset.x = if is_magnetic { 0.0 } else { offset.x };
            let Some(points) = heart
                .points_for(offset, self.motion - placed.step)
                .map(|it| it * factor)
            else {
                return false;
            };
            self.hearts_taken += 1;
            self.heart_points += u64::from(points);
            self.boons[*heart.effect as usize] = ticks(*heart.effect_seconds);
            self.events.push(Event::HeartTaken {
                at: placed.position - Vec2::y() * self.motion.y,
                points,
            });
            true
        });
    }

    /// A miss counts once the person is wholly behind, so one who is then hit never counts.
    fn note_near_misses(&mut self, course: &Course, x: f32) {
        for person in self.people.out.iter().filter(|person| !person.is_down) {
            let reach = course.obstacles[person.kind].reach;
            let is_left_behind =
                (person.step.y..self.motion.y).contains(&(person.position.y + reach.y));
            if is_left_behind && (person.position.x - x).abs() - reach.x <= course.near_miss {
                self.near_misses += 1;
                self.events.push(Event::NearMiss);
            }
        }
    }
}
