//! One run, tick by tick.
//!
//! The runners' y is always 0, and everyone else's is how far ahead of them they are. Each tick moves them
//! all back by the distance run, so no coordinate grows, however long the run lasts. Contact is tested
//! along the whole of a tick's motion, so nothing can be skipped at speed.

use arcade::rules::*;

use super::{
    Event,
    clock::RunClock,
    contact::{self, Step},
    course::Course,
    heart::{Boon, Heart},
    person::{Collision, Person},
    planner::Planner,
    pool::{Placed, Pool},
    team::{RunnerState, Team},
};

/// No run gets further than this, in units.
const LONGEST_DISTANCE: f64 = 1e12;
/// Neither a tick's stride nor the tempo is ever larger than this.
const FASTEST: f32 = 100.0;

/// The part of a run that the sprint is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum SprintPhase {
    #[default]
    Running,
    /// Every runner is down, and the game is over after this many ticks.
    Falling(u32),
    Over,
    /// One of the level's actions has ended the run, with some runner on its feet.
    Ended(Outcome),
}

/// The state of the rules script.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sprint {
    pub phase: SprintPhase,
    pub team: Team,
    /// The fallen runner who is on their feet only while the last one running is away.
    pub stand_in: Option<Seat>,
    pub people: Pool,
    pub hearts: Pool,
    /// How far the runners have come, in units.
    pub distance: f64,
    /// How far they came in the last tick.
    pub stride: f32,
    pub hearts_taken: u32,
    pub heart_points: u64,
    pub near_misses: u32,
    pub crashes: u32,
    /// Points that the level's actions have given.
    pub awards: u64,
    /// Points lost by stumbling, and to the level's actions.
    pub penalties: u64,
    /// The kind of obstacle that a runner last ran into.
    pub last_hit: Option<usize>,
    /// The node whose action caused the last crash, if an action did.
    pub hurt_by: Option<Handle<Node>>,
    /// How fast the runners moved in the last tick, where 1 is the usual.
    pub tempo: f32,
    /// What happened in the last tick. No snapshot holds it.
    #[serde(skip)]
    pub events: Vec<Event>,
    pub clock: RunClock,
    pub planner: Planner,
}

impl Sprint {
    /// The run's clock, which stops when the last runner falls.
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

    /// Whether it is safe to play and to show. It may be a stranger's.
    pub fn is_sound(&self, course: &Course, graph: &Graph) -> bool {
        self.team.is_sound(Seats::of(graph).taken())
            && self
                .people
                .is_sound::<Person>(course.obstacles.len(), graph)
            && self.hearts.is_sound::<Heart>(course.pickups.len(), graph)
            && self.clock.is_sound()
            && self.planner.is_sound(self.seconds())
            && self.distance.abs() <= LONGEST_DISTANCE
            && soundness::numbers(&[self.stride, self.tempo], FASTEST)
            && soundness::counts(&[self.hearts_taken, self.near_misses, self.crashes])
            && soundness::totals(&[self.heart_points, self.awards, self.penalties])
    }

    /// A runner has no HP to spare, so any hurt is a crash.
    pub fn hurt(&mut self, seat: Seat, source: Handle<Node>, course: &Course) {
        let runner = &self.team[seat];
        let is_safe = runner.has(Boon::Shield) || course.is_harmless;
        if self.is_running() && runner.is_running() && !is_safe {
            self.team[seat].fell_at = Some(self.distance);
            self.hurt_by = Some(source);
            self.note_crash(seat, Handle::NONE);
            self.fall_if_nobody_runs(course);
        }
    }

    /// Begins the end of the run, once the last runner has crashed or left.
    pub fn fall_if_nobody_runs(&mut self, course: &Course) {
        if self.is_running() && self.team.running().next().is_none() {
            self.phase = SprintPhase::Falling(course.death_ticks);
        }
    }

    /// If a runner who is about to be away is the last on their feet, a fallen friend stands in for them.
    pub fn step_away(&mut self, leaver: Seat, safe_ticks: u32) {
        let is_last = self.team.running().map(|(seat, _)| seat).eq([leaver]);
        // The friend is picked before the leaver may be laid down, and so is someone else.
        let mut friend = None;
        if is_last && self.is_running() {
            friend = self.team.revive(leaver, safe_ticks);
        }
        if self.stand_in == Some(leaver) {
            self.lay_down_stand_in();
        }
        if let Some(seat) = friend {
            self.stand_in = Some(seat);
            self.events.push(Event::Revived { seat });
        }
    }

    pub fn lay_down_stand_in(&mut self) {
        if let Some(seat) = self.stand_in.take() {
            self.team[seat].fell_at.get_or_insert(self.distance);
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

    /// Puts out the people and hearts that have come into range.
    pub fn fill_street(&mut self, course: &Course) {
        self.planner
            .fill(course, self.seconds(), &mut self.people, &mut self.hearts);
    }

    pub fn tick(&mut self, course: &Course) {
        match self.phase {
            SprintPhase::Running => self.run_on(course),
            SprintPhase::Falling(left) if left > 1 => self.phase = SprintPhase::Falling(left - 1),
            SprintPhase::Falling(_) | SprintPhase::Over => self.phase = SprintPhase::Over,
            SprintPhase::Ended(_) => {}
        }
    }

    fn run_on(&mut self, course: &Course) {
        let before = self.seconds();
        self.clock.tick(self.tempo);
        let now = self.seconds();

        for (_, runner) in self.team.all_mut().filter(|(_, it)| it.is_running()) {
            for ticks_left in &mut runner.boons {
                *ticks_left = ticks_left.saturating_sub(1);
            }
            runner.is_shielded |= runner.has(Boon::Shield) || course.is_harmless;
        }

        // People and hearts make their own moves first.
        for person in &mut self.people.out {
            let kind = &course.obstacles[person.kind];
            person.advance(now, &kind.person.motion, kind.limit);
        }
        for heart in &mut self.hearts.out {
            let kind = &course.pickups[heart.kind];
            heart.advance(now, &kind.motion, course.runner_limit);
        }

        // The runners then go as far as they can.
        let steps = self.step_runners(course, course.pace.between(before, now));
        self.note_near_misses(course);
        self.take_hearts(course, &steps);
        self.fall_if_nobody_runs(course);

        // Last, the street slides back under them.
        self.people.slide_back(self.stride, course.behind);
        self.hearts.slide_back(self.stride, course.behind);
        self.fill_street(course);

        if self.is_running() && course.milestones(now) > course.milestones(before) {
            self.events.push(Event::Milestone);
        }
    }

    /// Moves each runner by its sidestep and this stride, unless it crashes on the way. The street goes as
    /// far as the furthest of them.
    fn step_runners(&mut self, course: &Course, stride: f64) -> Vec<Step> {
        let mut steps = Vec::with_capacity(Seat::COUNT);
        for (seat, runner) in self.team.running() {
            steps.push(Step {
                seat,
                from: Vec2::new(runner.x, 0.0),
                motion: Vec2::new(runner.wanted_sidestep, stride as f32),
            });
        }

        // They are side by side, so whoever one of them knocks down still stands in the way of the rest.
        let nearby = contact::people_near(&self.people, course, stride as f32);
        let mut furthest_share: f32 = 0.0;
        for step in &mut steps {
            let crash = self.collide(course, step, &nearby);
            let share = crash.unwrap_or(1.0);
            step.motion *= share;
            furthest_share = furthest_share.max(share);

            let runner = &mut self.team[step.seat];
            runner.sidestep = step.motion.x;
            runner.x += step.motion.x;
            if crash.is_some() {
                runner.fell_at = Some(self.distance + stride * f64::from(share));
            }
        }
        self.stride = stride as f32 * furthest_share;
        self.distance += stride * f64::from(furthest_share);
        steps
    }

    /// Runs into those of the `nearby` people who are in the way, nearest first. If one stops the runner,
    /// the result is the share of its motion that led up to that.
    fn collide(&mut self, course: &Course, step: &Step, nearby: &[usize]) -> Option<f32> {
        let seat = step.seat;
        let is_shielded = self.team[seat].is_shielded;
        for (index, share) in step.hits(&self.people, nearby, course) {
            let placed = &mut self.people.out[index];
            placed.is_down = true;
            self.last_hit = Some(placed.kind);

            let person = placed.node;
            let kind = &course.obstacles[placed.kind].person;
            if *kind.effect == Collision::Crash && !is_shielded {
                self.hurt_by = None;
                self.note_crash(seat, person);
                return Some(share);
            }
            let penalty = if is_shielded { 0 } else { *kind.penalty };
            self.penalties += u64::from(penalty);
            self.events.push(Event::Bumped {
                seat,
                person,
                penalty,
            });
        }
        None
    }

    fn note_crash(&mut self, seat: Seat, person: Handle<Node>) {
        self.stand_in.take_if(|stand_in| *stand_in == seat);
        self.crashes += 1;
        self.events.push(Event::Crashed { seat, person });
    }

    /// A miss counts once the person is wholly behind, so one who is then hit never counts.
    fn note_near_misses(&mut self, course: &Course) {
        for person in &self.people.out {
            let reach = course.obstacles[person.kind].reach;
            let far_edge = person.position.y + reach.y;
            let is_just_passed = (person.step.y..self.stride).contains(&far_edge);
            if !is_just_passed || person.is_down {
                continue;
            }
            let gap_to = |runner: &RunnerState| (person.position.x - runner.x).abs() - reach.x;
            let mut runners = self.team.running();
            if runners.any(|(_, runner)| gap_to(runner) <= course.near_miss) {
                self.near_misses += 1;
                self.events.push(Event::NearMiss);
            }
        }
    }

    fn take_hearts(&mut self, course: &Course, steps: &[Step]) {
        // A boon that is won in this tick does not yet apply to the tick's other hearts.
        let mut takings = Vec::new();
        self.hearts.take_back(|placed| {
            let Some(seat) = contact::taker(placed, steps, &self.team, course) else {
                return false;
            };
            let multiplier = if self.team[seat].has(Boon::Double) {
                2
            } else {
                1
            };
            let points = *course.pickups[placed.kind].score * multiplier;
            takings.push((seat, *placed, points));
            true
        });
        for (seat, placed, points) in takings {
            self.give_heart(course, seat, &placed, points);
        }
    }

    fn give_heart(&mut self, course: &Course, seat: Seat, placed: &Placed, points: u32) {
        self.hearts_taken += 1;
        self.heart_points += u64::from(points);

        let heart = &course.pickups[placed.kind];
        let runner = &mut self.team[seat];
        runner.hearts += 1;
        runner.boons[*heart.effect as usize] = ticks(*heart.effect_seconds);

        // The street has yet to slide back in this tick.
        let at = placed.position - Vec2::y() * self.stride;
        self.events.push(Event::HeartTaken { seat, at, points });

        if !runner.is_running() {
            return;
        }
        // A heart lets a stand-in stay up, in place of bringing someone back.
        let stand_in = self.stand_in.take();
        let safe_ticks = ticks(*course.together.safe_seconds);
        if let Some(seat) = stand_in.or_else(|| self.team.revive(seat, safe_ticks)) {
            // Without this, good players would bring each other back for ever.
            let growth = course.crowd.growth(self.seconds());
            self.planner.heart_delay += f64::from(*course.together.heart_delay * growth);
            self.events.push(Event::Revived { seat });
        }
    }
}
