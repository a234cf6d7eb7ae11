//! One run, tick by tick.
//!
//! The runner's y is always 0, and everyone else's is how far ahead of it they are. Each tick moves them
//! all back by the distance run, so no coordinate grows, however long the run lasts. Contact is tested
//! along the whole of a tick's motion, so nothing can be skipped at speed.

use arcade::rules::*;
use strum::EnumCount;

use super::{
    Event, clock::RunClock, course::Course, heart::Boon, person::Collision, planner::Planner,
    pool::Pool, runner::Runner,
};

/// The part of a run that the sprint is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum SprintPhase {
    #[default]
    Running,
    /// The runner has crashed, and the game is over after this many ticks.
    Falling(u32),
    Over,
    /// One of the level's actions has ended the run, with the runner on its feet.
    Ended(Outcome),
}

/// The state of the rules script.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sprint {
    pub phase: SprintPhase,
    pub people: Pool,
    pub hearts: Pool,
    /// How far the runner has come, in units.
    pub distance: f64,
    /// The runner's motion in the last tick.
    pub motion: Vec2,
    pub hearts_taken: u32,
    pub heart_points: u64,
    pub near_misses: u32,
    /// Points that the level's actions have given.
    pub awards: u64,
    /// Points lost by stumbling, and to the level's actions.
    pub penalties: u64,
    /// The ticks that each boon has left.
    pub boons: [u32; Boon::COUNT],
    /// The kind of obstacle that the runner last ran into.
    pub last_hit: Option<usize>,
    /// The node whose action has ended the run by hurting the runner.
    pub hurt_by: Option<Handle<Node>>,
    /// How fast the runner moved in the last tick, where 1 is the usual.
    pub tempo: f32,
    /// Whether a boon or an effect shielded it in the last tick.
    pub is_shielded: bool,
    /// What happened in the last tick.
    pub events: Vec<Event>,
    pub clock: RunClock,
    pub planner: Planner,
}

impl Sprint {
    /// The run's clock, which stops at the collision.
    pub fn seconds(&self) -> f64 {
        self.clock.seconds()
    }

    pub fn is_running(&self) -> bool {
        self.phase == SprintPhase::Running
    }

    pub fn has_crashed(&self) -> bool {
        matches!(self.phase, SprintPhase::Falling(_) | SprintPhase::Over)
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, SprintPhase::Over | SprintPhase::Ended(_))
    }

    /// The runner has no HP to spare, so any hurt is a crash.
    pub fn hurt(&mut self, source: Handle<Node>, course: &Course) {
        if self.is_running() && !self.has(Boon::Shield) && !course.is_harmless {
            self.hurt_by = Some(source);
            self.crash(Handle::NONE, course);
        }
    }

    /// Ends the run as one of the level's actions says.
    pub fn end(&mut self, outcome: Outcome) {
        self.phase = if self.has_crashed() {
            SprintPhase::Over
        } else {
            SprintPhase::Ended(outcome)
        };
    }

    /// Whether a pickup's effect still lasts.
    pub fn has(&self, boon: Boon) -> bool {
        self.boons[boon as usize] > 0
    }

    /// Puts out the people and hearts that have come into range.
    pub fn fill_street(&mut self, course: &Course) {
        self.planner
            .fill(course, self.seconds(), &mut self.people, &mut self.hearts);
    }

    pub fn tick(&mut self, course: &Course, runner: &mut Runner) {
        match self.phase {
            SprintPhase::Running => self.run_on(course, runner),
            SprintPhase::Falling(left) if left > 1 => self.phase = SprintPhase::Falling(left - 1),
            SprintPhase::Falling(_) | SprintPhase::Over => self.phase = SprintPhase::Over,
            SprintPhase::Ended(_) => {}
        }
    }

    fn run_on(&mut self, course: &Course, runner: &mut Runner) {
        let before = self.seconds();
        self.clock.tick(self.tempo);
        let now = self.seconds();

        for ticks_left in &mut self.boons {
            *ticks_left = ticks_left.saturating_sub(1);
        }
        self.is_shielded |= self.has(Boon::Shield) || course.is_harmless;

        // People and hearts make their own moves first.
        for person in &mut self.people.out {
            let kind = &course.obstacles[person.kind];
            person.advance(now, &kind.person.motion, kind.limit);
        }
        for heart in &mut self.hearts.out {
            let kind = &course.pickups[heart.kind];
            heart.advance(now, &kind.motion, course.runner_limit);
        }

        // The runner then goes as far as it can.
        let from = Vec2::new(runner.x, 0.0);
        let mut stride = course.pace.between(before, now);
        self.motion = Vec2::new(runner.sidestep, stride as f32);
        if let Some(share) = self.collide(course, from) {
            self.motion *= share;
            stride *= f64::from(share);
        }
        runner.x += self.motion.x;
        self.distance += stride;

        if self.is_running() {
            self.note_near_misses(course, runner.x);
        }
        self.take_hearts(course, from);

        // Last, the street slides back under it.
        self.people.slide_back(self.motion.y, course.behind);
        self.hearts.slide_back(self.motion.y, course.behind);
        self.fill_street(course);

        if self.is_running() && course.milestones(now) > course.milestones(before) {
            self.events.push(Event::Milestone);
        }
    }

    /// Runs into the obstacles in the way, nearest first. If one ends the run, the result is the share
    /// of the tick's motion that led up to it.
    fn collide(&mut self, course: &Course, from: Vec2) -> Option<f32> {
        while let Some((index, share)) = self.first_hit(course, from) {
            let placed = &mut self.people.out[index];
            placed.is_down = true;
            self.last_hit = Some(placed.kind);

            let person = placed.node;
            let kind = &course.obstacles[placed.kind].person;
            if *kind.effect == Collision::Crash && !self.is_shielded {
                self.crash(person, course);
                return Some(share);
            }
            let penalty = if self.is_shielded { 0 } else { *kind.penalty };
            self.penalties += u64::from(penalty);
            self.events.push(Event::Bumped { person, penalty });
        }
        None
    }

    fn crash(&mut self, person: Handle<Node>, course: &Course) {
        self.phase = SprintPhase::Falling(course.death_ticks);
        self.events.push(Event::Crashed { person });
    }

    /// The first standing obstacle that the runner touches in this tick: its place among those that
    /// are out, and the share of the motion that leads up to it.
    fn first_hit(&self, course: &Course, from: Vec2) -> Option<(usize, f32)> {
        let mut first: Option<(usize, f32)> = None;
        for (index, person) in self.people.out.iter().enumerate() {
            if person.is_down {
                continue;
            }
            // Both may be moving, so the test follows the runner as the person would see it.
            let offset = person.position - person.step - from;
            let motion = self.motion - person.step;
            let reach = course.obstacles[person.kind].reach;

            // Nearly everyone is too far ahead to be met in this tick, which is much quicker to see.
            if motion.y > 0.0 && offset.y - reach.y >= motion.y {
                continue;
            }
            if let Some(share) = geometry::first_touch(offset, motion, reach)
                && first.is_none_or(|(_, earliest)| share.total_cmp(&earliest).is_lt())
            {
                first = Some((index, share));
            }
        }
        first
    }

    /// A miss counts once the person is wholly behind, so one who is then hit never counts.
    fn note_near_misses(&mut self, course: &Course, runner_x: f32) {
        for person in &self.people.out {
            let reach = course.obstacles[person.kind].reach;
            let far_edge = person.position.y + reach.y;
            let is_just_passed = (person.step.y..self.motion.y).contains(&far_edge);
            if !is_just_passed || person.is_down {
                continue;
            }
            let gap = (person.position.x - runner_x).abs() - reach.x;
            if gap <= course.near_miss {
                self.near_misses += 1;
                self.events.push(Event::NearMiss);
            }
        }
    }

    fn take_hearts(&mut self, course: &Course, from: Vec2) {
        // A boon that is won in this tick does not yet apply to the tick's other hearts.
        let is_magnetic = self.has(Boon::Magnet);
        let multiplier = if self.has(Boon::Double) { 2 } else { 1 };

        self.hearts.take_back(|placed| {
            let heart = &course.pickups[placed.kind];
            let mut offset = placed.position - placed.step - from;
            if is_magnetic {
                offset.x = 0.0;
            }
            if !heart.is_taken(offset, self.motion - placed.step) {
                return false;
            }

            let points = *heart.score * multiplier;
            self.hearts_taken += 1;
            self.heart_points += u64::from(points);
            self.boons[*heart.effect as usize] = ticks(*heart.effect_seconds);

            // The street has yet to slide back in this tick.
            let at = placed.position - Vec2::y() * self.motion.y;
            self.events.push(Event::HeartTaken { at, points });
            true
        });
    }
}
