//! Lays out the street ahead. It first picks a way through that a slow player can follow, then puts
//! the hearts on that way and the people off it, starting where the street has been clear longest.

use super::{
    course::{Course, Obstacle},
    pool::Pool,
};
use crate::sim::prelude::*;

/// The street is watched for free rides in this many strips.
const STRIPS: usize = 48;
/// Between two rows there is at least this long to steer, or the way could never bend.
const SHORTEST_STEER: f32 = 2.0 * TICK_SECONDS;
/// A person who finds no free spot in this many tries is left out.
const TRIES: usize = 16;

/// The way through, from one row to the next. Times are by the run's clock.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Leg {
    from: f32,
    to: f32,
    steers_at: f64,
    steers_for: f32,
    row_at: f64,
}

impl Leg {
    fn at(&self, seconds: f64) -> f32 {
        let share = (seconds - self.steers_at) as f32 / self.steers_for.max(SHORTEST_STEER);
        lerp(self.from, self.to, share.clamp(0.0, 1.0))
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Planner {
    random: Random,
    /// It ends at the first row that is not yet on the street.
    leg: Leg,
    /// The way winds towards this point across the street, and then picks another.
    goal: f32,
    heart_at: f64,
    /// For each strip, the rows since a person last closed the whole of it.
    open_for: Vec<u32>,
}

impl Planner {
    pub fn new(course: &Course, seed: u64, now: f64) -> Self {
        let mut random = Random::new(seed, 0);
        let open_for = (0..STRIPS).map(|_| random.below(STRIPS) as u32).collect();
        let heart_at = now + f64::from(*course.hearts.interval);
        let mut planner = Self {
            random,
            leg: Leg::default(),
            goal: 0.0,
            heart_at,
            open_for,
        };
        planner.leg.row_at = now;
        planner.next_leg(
            course,
            *course.crowd.clear_seconds + row_seconds(course, now) / 2.0,
        );
        planner
    }

    /// Puts out everything that has come within `ahead` of the runner.
    pub fn fill(&mut self, course: &Course, now: f64, people: &mut Pool, hearts: &mut Pool) {
        loop {
            let next = self.heart_at.min(self.leg.row_at);
            let away = course.pace.between(now, next) as f32;
            if away > course.ahead {
                return;
            }
            if self.heart_at < self.leg.row_at {
                let kind = self.random.kind(
                    *course.hearts.weight,
                    &course.hearts.kinds,
                    course.wave(next),
                );
                hearts.put_out(kind, Vec2::new(self.leg.at(next), away), next);
                self.heart_at += f64::from(*course.hearts.interval);
            } else {
                self.put_row(course, away, people);
                self.next_leg(course, course.crowd.interval(next));
            }
        }
    }

    fn next_leg(&mut self, course: &Course, interval: f32) {
        let (
            Leg {
                to: from,
                row_at: last_row,
                ..
            },
            fair,
        ) = (self.leg, &course.crowd.fair);
        let in_rows = row_seconds(course, last_row);
        // A command takes effect only at the next tick.
        let waits = *fair.reaction + TICK_SECONDS;
        let steers_for = (interval - in_rows - waits).max(SHORTEST_STEER);
        let furthest = steers_for * course.swerve_speed * *fair.swerve_share;
        if (self.goal - from).abs() < 0.01 {
            self.goal = self.far_from(from, (course.runner_limit - *fair.leeway).max(0.0));
        }
        self.leg = Leg {
            from,
            to: from + (self.goal - from).clamp(-furthest, furthest),
            steers_at: last_row + f64::from(in_rows / 2.0 + waits),
            steers_for,
            row_at: last_row + f64::from(in_rows + waits + steers_for),
        };
    }

    /// A point within `limit` of the middle, at least a quarter of that span away from `x`.
    fn far_from(&mut self, x: f32, limit: f32) -> f32 {
        let point = x + limit * self.random.between(0.5, 1.5);
        if point > limit {
            point - 2.0 * limit
        } else {
            point
        }
    }

    fn put_row(&mut self, course: &Course, away: f32, people: &mut Pool) {
        let [fewest, most] = course.crowd.row_sizes(self.leg.row_at);
        let wanted =
            (self.random.between(fewest, most + 1.0) as usize).min(libm::ceilf(most) as usize);
        self.open_for
            .iter_mut()
            .for_each(|rows| *rows = rows.saturating_add(1));
        let mut row = Vec::new();
        for _ in 0..wanted.min(people.room()) {
            let index = self.random.kind(
                *course.crowd.weight,
                &course.crowd.kinds,
                course.wave(self.leg.row_at),
            );
            let kind = &course.obstacles[index];
            let spot = if row.is_empty() {
                self.longest_open(course, kind)
            } else {
                None
            };
            let Some(x) = spot.or_else(|| self.any_spot(course, kind, &row)) else {
                continue;
            };
            row.push((x, *kind.person.width));
            let stagger = *course.crowd.stagger * self.random.between(-0.5, 0.5);
            people.put_out(index, Vec2::new(x, away + stagger), self.leg.row_at);
            let covers = kind.reach.x - course.runner_limit / STRIPS as f32;
            for strip in
                (0..STRIPS).filter(|strip| (strip_middle(course, *strip) - x).abs() < covers)
            {
                self.open_for[strip] = 0;
            }
        }
    }

    fn longest_open(&mut self, course: &Course, kind: &Obstacle) -> Option<f32> {
        let nudge = kind.reach.x * self.random.between(-0.5, 0.5);
        let spot = |strip| (strip_middle(course, strip) + nudge).clamp(-kind.limit, kind.limit);
        let closable = (0..STRIPS).filter(|strip| self.is_free(course, kind, &[], spot(*strip)));
        closable.max_by_key(|strip| self.open_for[*strip]).map(spot)
    }

    /// `row` has the place and width of each that is in it so far.
    fn any_spot(&mut self, course: &Course, kind: &Obstacle, row: &[(f32, f32)]) -> Option<f32> {
        (0..TRIES).find_map(|_| {
            let friend = row.get(self.random.below(row.len()));
            let x = match friend.filter(|_| self.random.chance(*course.crowd.company)) {
                Some((x, width)) => {
                    x + (1.05 * (width + *kind.person.width) / 2.0)
                        .copysign(self.random.unit() - 0.5)
                }
                None => self.random.between(-kind.limit, kind.limit),
            };
            self.is_free(course, kind, row, x).then_some(x)
        })
    }

    /// One that moves across keeps off the way for as long as the runner is in the row.
    fn is_free(&self, course: &Course, kind: &Obstacle, row: &[(f32, f32)], x: f32) -> bool {
        let sweep = *kind.person.motion.across
            * (row_seconds(course, self.leg.row_at) / 2.0 + TICK_SECONDS);
        x.abs() <= kind.limit
            && (x - self.leg.to).abs() >= kind.reach.x + *course.crowd.fair.leeway + sweep
            && row
                .iter()
                .all(|(other, width)| (x - other).abs() >= (width + *kind.person.width) / 2.0)
    }
}

/// How long the runner is among the people of one row.
fn row_seconds(course: &Course, seconds: f64) -> f32 {
    (2.0 * course.deepest_reach + *course.crowd.stagger) / course.pace.speed(seconds)
}

fn strip_middle(course: &Course, strip: usize) -> f32 {
    course.runner_limit * ((2 * strip + 1) as f32 / STRIPS as f32 - 1.0)
}
