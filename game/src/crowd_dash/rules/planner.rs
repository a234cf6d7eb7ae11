//! Lays out the street ahead, so that it is always fair and never a free ride.
//!
//! 1. It picks a *way*: a line that winds up the street no faster than a slow player can follow. The
//!    way is planned one *leg* at a time, from one row of people to the next.
//! 2. Hearts go on the way.
//! 3. Each row's people go off the way. The first of them closes the strip of street that has been
//!    open longest, and the rest stand at random, some of them shoulder to shoulder.
//!
//! Everything is placed by the time at which the runner will reach it. Stored replays depend on the
//! order in which numbers are drawn here.

use arcade::rules::*;

use super::{
    course::{Course, Obstacle, WIDEST_STREET},
    pool::Pool,
};

/// The street is watched for free rides in this many strips.
const STRIPS: usize = 48;
/// Between two rows there are at least this many seconds to steer, or the way could never bend.
const SHORTEST_STEER: f32 = 2.0 * TICK_SECONDS;
/// A person who finds no free spot in this many tries is left out.
const TRIES: usize = 16;
/// Two who stand shoulder to shoulder are this many times as far apart as touching.
const SHOULDER_ROOM: f32 = 1.05;

/// The way through, from one row to the next. Times are in seconds, by the run's clock.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Leg {
    /// Where across the street it passes the last row.
    from: f32,
    /// Where across the street it passes the next.
    to: f32,
    /// When the slow player starts to steer.
    steers_at: f64,
    /// How long the slow player has to steer.
    steers_for: f32,
    /// When the runner reaches the next row.
    row_at: f64,
}

impl Leg {
    /// Where across the street the way is at this time.
    fn x_at(&self, seconds: f64) -> f32 {
        let share = (seconds - self.steers_at) as f32 / self.steers_for.max(SHORTEST_STEER);
        lerp(self.from, self.to, share.clamp(0.0, 1.0))
    }
}

/// Someone who already stands in the row that is being filled.
#[derive(Clone, Copy)]
struct Neighbour {
    x: f32,
    width: f32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Planner {
    random: Random,
    /// The leg that ends at the first row that is not yet on the street.
    leg: Leg,
    /// The way winds towards this point across the street, and then picks another.
    goal: f32,
    /// When the runner will reach the first heart that is not yet on the street.
    heart_at: f64,
    /// The seconds that revives have added to the time from one heart to the next.
    pub heart_delay: f64,
    /// For each strip, the rows since a person last closed the whole of it.
    open_for: Vec<u32>,
}

impl Planner {
    pub fn new(course: &Course, seed: u64, now: f64) -> Self {
        let mut random = Random::new(seed, 0);
        // Random ages keep the first rows from closing the same strips in every run.
        let open_for = (0..STRIPS).map(|_| random.below(STRIPS) as u32).collect();
        let mut planner = Self {
            random,
            leg: Leg {
                row_at: now,
                ..Leg::default()
            },
            goal: 0.0,
            heart_at: now + f64::from(*course.hearts.interval),
            heart_delay: 0.0,
            open_for,
        };
        let until_first_row = *course.crowd.clear_seconds + row_seconds(course, now) / 2.0;
        planner.plan_next_leg(course, until_first_row);
        planner
    }

    /// Whether it can go on from this time. One that had fallen far behind would never catch up.
    pub fn is_sound(&self, now: f64) -> bool {
        let leg = &self.leg;
        let is_ahead = |time: f64| time.is_finite() && time >= now - 1.0;
        is_ahead(self.heart_at)
            && is_ahead(leg.row_at)
            && (0.0..soundness::FURTHEST.into()).contains(&self.heart_delay)
            && leg.steers_at.is_finite()
            && leg.steers_for.is_finite()
            && soundness::numbers(&[leg.from, leg.to, self.goal], WIDEST_STREET)
            && self.open_for.len() == STRIPS
    }

    /// Puts out everything that has come within the course's `ahead` of the runner.
    pub fn fill(&mut self, course: &Course, now: f64, people: &mut Pool, hearts: &mut Pool) {
        loop {
            let next = self.heart_at.min(self.leg.row_at);
            let away = course.pace.between(now, next) as f32;
            if away > course.ahead {
                return;
            }
            if self.heart_at < self.leg.row_at {
                self.put_heart(course, away, hearts);
            } else {
                self.put_row(course, away, people);
                self.plan_next_leg(course, course.crowd.interval(next));
            }
        }
    }

    /// Plans the way to a row that comes `interval` seconds after the last, or later if that would be unfair.
    fn plan_next_leg(&mut self, course: &Course, interval: f32) {
        let fair = &course.crowd.fair;
        let from = self.leg.to;
        let last_row = self.leg.row_at;

        // The slow player cannot steer while in a row, nor until they have reacted to leaving it. Their
        // command then takes effect only at the next tick.
        let in_rows = row_seconds(course, last_row);
        let waits = *fair.reaction + TICK_SECONDS;
        let steers_for = (interval - in_rows - waits).max(SHORTEST_STEER);
        let furthest = steers_for * course.swerve_speed * *fair.swerve_share;

        let has_reached_goal = (self.goal - from).abs() < 0.01;
        if has_reached_goal {
            let limit = (course.runner_limit - *fair.leeway).max(0.0);
            self.goal = self.far_from(from, limit);
        }

        self.leg = Leg {
            from,
            to: from + (self.goal - from).clamp(-furthest, furthest),
            steers_at: last_row + f64::from(in_rows / 2.0 + waits),
            steers_for,
            row_at: last_row + f64::from(in_rows + waits + steers_for),
        };
    }

    /// A random point within `limit` of the middle that is at least half of `limit` away from `x`.
    fn far_from(&mut self, x: f32, limit: f32) -> f32 {
        let point = x + limit * self.random.between(0.5, 1.5);
        if point > limit {
            point - 2.0 * limit
        } else {
            point
        }
    }

    fn put_heart(&mut self, course: &Course, away: f32, hearts: &mut Pool) {
        let wave = course.wave(self.heart_at);
        let kind = self
            .random
            .kind(*course.hearts.weight, &course.hearts.kinds, wave);
        let place = Vec2::new(self.leg.x_at(self.heart_at), away);
        hearts.put_out(kind, place, self.heart_at);
        self.heart_at += f64::from(*course.hearts.interval) + self.heart_delay;
    }

    fn put_row(&mut self, course: &Course, away: f32, people: &mut Pool) {
        let crowd = &course.crowd;
        let wave = course.wave(self.leg.row_at);

        let (fewest, most) = crowd.row_sizes(self.leg.row_at);
        let drawn = self.random.between(fewest, most + 1.0) as usize;
        let size = drawn.min(libm::ceilf(most) as usize).min(people.room());

        for rows in &mut self.open_for {
            *rows = rows.saturating_add(1);
        }

        let mut row = Vec::new();
        for _ in 0..size {
            let kind_index = self.random.kind(*crowd.weight, &crowd.kinds, wave);
            let kind = &course.obstacles[kind_index];
            let Some(x) = self.find_spot(course, kind, &row) else {
                continue;
            };
            let stagger = *crowd.stagger * self.random.between(-0.5, 0.5);
            people.put_out(kind_index, Vec2::new(x, away + stagger), self.leg.row_at);

            let width = *kind.person.width;
            row.push(Neighbour { x, width });
            self.close_strips(course, kind, x);
        }
    }

    /// Where across the street the row's next person can stand, if anywhere.
    fn find_spot(&mut self, course: &Course, kind: &Obstacle, row: &[Neighbour]) -> Option<f32> {
        if row.is_empty()
            && let Some(x) = self.longest_open_spot(course, kind)
        {
            return Some(x);
        }
        for _ in 0..TRIES {
            let x = self.random_spot(course, kind, row);
            if self.is_free(course, kind, row, x) {
                return Some(x);
            }
        }
        None
    }

    /// A spot that closes the strip that has been open longest, of those that are off the way.
    fn longest_open_spot(&mut self, course: &Course, kind: &Obstacle) -> Option<f32> {
        let nudge = kind.reach.x * self.random.between(-0.5, 0.5);
        let spot = |strip| (strip_middle(course, strip) + nudge).clamp(-kind.limit, kind.limit);
        (0..STRIPS)
            .filter(|strip| self.is_free(course, kind, &[], spot(*strip)))
            .max_by_key(|strip| self.open_for[*strip])
            .map(spot)
    }

    /// A spot beside someone in the row, or else anywhere across the street. It may not be free.
    fn random_spot(&mut self, course: &Course, kind: &Obstacle, row: &[Neighbour]) -> f32 {
        if let Some(friend) = row.get(self.random.below(row.len()))
            && self.random.chance(*course.crowd.company)
        {
            let apart = SHOULDER_ROOM * (friend.width + *kind.person.width) / 2.0;
            let side = self.random.unit() - 0.5;
            return friend.x + apart.copysign(side);
        }
        self.random.between(-kind.limit, kind.limit)
    }

    /// Whether a spot is on the street, off the way, and clear of the rest of the row.
    fn is_free(&self, course: &Course, kind: &Obstacle, row: &[Neighbour], x: f32) -> bool {
        // One that moves across must keep off the way for as long as the runner is in the row.
        let seconds_near = row_seconds(course, self.leg.row_at) / 2.0 + TICK_SECONDS;
        let sweep = *kind.person.motion.across * seconds_near;
        let clearance = kind.reach.x + *course.crowd.fair.leeway + sweep;
        let is_clear_of =
            |other: &Neighbour| (x - other.x).abs() >= (other.width + *kind.person.width) / 2.0;

        x.abs() <= kind.limit && (x - self.leg.to).abs() >= clearance && row.iter().all(is_clear_of)
    }

    /// Notes the strips in which the runner could not pass someone who stands at `x`.
    fn close_strips(&mut self, course: &Course, kind: &Obstacle, x: f32) {
        let half_strip = course.runner_limit / STRIPS as f32;
        for strip in 0..STRIPS {
            if (strip_middle(course, strip) - x).abs() < kind.reach.x - half_strip {
                self.open_for[strip] = 0;
            }
        }
    }
}

/// How long the runner is among the people of one row, at this time on the run's clock.
fn row_seconds(course: &Course, seconds: f64) -> f32 {
    (2.0 * course.deepest_reach + *course.crowd.stagger) / course.pace.speed(seconds)
}

/// Where across the street the middle of a strip is.
fn strip_middle(course: &Course, strip: usize) -> f32 {
    course.runner_limit * ((2 * strip + 1) as f32 / STRIPS as f32 - 1.0)
}
