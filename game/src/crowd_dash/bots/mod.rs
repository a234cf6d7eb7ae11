//! The bots. Each knows where its runner is, sees the street a moment late, and has an unsure hand.
//!
//! Once a bot sees that a row is behind it, it picks a line through the next. It weighs up evenly
//! spaced lines across the street, row by row from the furthest that it thinks about to the nearest,
//! and steers for the line from which all of those rows can be passed most safely.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

use std::ops::Range;

use arcade::rules::*;

use super::rules::{DashRules, course::Course, pool::Placed};

/// How far up the street a player can tell the gaps in a row, in units.
const VIEW: f32 = 50.0;
/// People closer together than this along the street look like one row, in units.
const ROW_DEPTH: f32 = 2.0;
/// A bot weighs up this many lines across the street.
const LINES: usize = 61;
/// It minds passing a person more closely than this, in units.
const COMFORT: f32 = 0.9;
/// It expects to take a heart that is this near to its line, in units.
const HEART_REACH: f32 = 0.7;
/// These three are weighed against moving sideways, which costs 1 for each unit.
const COST_OF_A_HIT: f32 = 1000.0;
const COST_OF_A_BRUSH: f32 = 40.0;
const WORTH_OF_A_HEART: f32 = 6.0;

/// What sets one bot apart from another.
struct Competence {
    /// How late it sees, in ticks.
    reaction_ticks: usize,
    /// How many rows it thinks about.
    rows_ahead: usize,
    /// The most by which it misses the line that it means to take, in units.
    wobble: f32,
}

const NOVICE: Competence = Competence {
    reaction_ticks: 21,
    rows_ahead: 1,
    wobble: 0.8,
};
const REGULAR: Competence = Competence {
    reaction_ticks: 16,
    rows_ahead: 2,
    wobble: 0.65,
};
const EXPERT: Competence = Competence {
    reaction_ticks: 11,
    rows_ahead: 4,
    wobble: 0.5,
};

pub fn new(skill: Skill, seed: u64) -> Box<dyn Bot> {
    let competence = match skill {
        Skill::Idle => return Box::new(Idle),
        Skill::Novice => NOVICE,
        Skill::Regular => REGULAR,
        Skill::Expert => EXPERT,
    };
    Box::new(Dodger {
        eyes: ReactionDelay::new(competence.reaction_ticks),
        competence,
        random: Random::new(seed, Random::BOT_STREAM),
        last_id_in_row: None,
        target: 0.0,
    })
}

/// What is ahead of the runner in one tick.
struct Sight {
    people: Vec<Placed>,
    hearts: Vec<Placed>,
}

struct Dodger {
    competence: Competence,
    eyes: ReactionDelay<Sight>,
    random: Random,
    /// The highest id in the row that it is steering through.
    last_id_in_row: Option<u32>,
    /// The point across the street that it steers for.
    target: f32,
}

impl Bot for Dodger {
    fn command(&mut self, graph: &Graph) -> Command {
        let Some(rules) = graph.only::<DashRules>() else {
            return Command::default();
        };
        let Some(runner) = rules.runner.get(graph) else {
            return Command::default();
        };

        let sight = Sight {
            people: in_view(&rules.state.people.out, &rules.course),
            hearts: in_view(&rules.state.hearts.out, &rules.course),
        };
        if let Some(seen) = self.eyes.pass(sight) {
            self.pick_target(rules, runner.x, seen);
        }

        let full_swerve = *runner.swerve_speed * TICK_SECONDS;
        Command::default().walking(Vec2::x() * (self.target - runner.x) / full_swerve)
    }
}

impl Dodger {
    /// Picks a line through the next row, unless the row that it is steering through is still ahead.
    fn pick_target(&mut self, rules: &DashRules, x: f32, mut seen: Sight) {
        if let Some(last_id) = self.last_id_in_row
            && seen.people.iter().any(|person| person.id <= last_id)
        {
            return;
        }

        seen.people
            .sort_by(|one, other| one.position.y.total_cmp(&other.position.y));
        let rows: Vec<&[Placed]> = seen
            .people
            .chunk_by(|near, far| far.position.y - near.position.y < ROW_DEPTH)
            .take(self.competence.rows_ahead)
            .collect();
        let Some(next_row) = rows.first() else {
            return;
        };
        self.last_id_in_row = next_row.iter().map(|person| person.id).max();

        // The mean of three draws makes small slips common and large ones rare.
        let wobble = self.competence.wobble;
        let slips: f32 = (0..3).map(|_| self.random.between(-wobble, wobble)).sum();
        self.target = self.best_line(rules, x, &rows, &seen.hearts) + slips / 3.0;
    }

    /// The line through the first of `rows` from which all of them can be passed most safely.
    fn best_line(&self, rules: &DashRules, x: f32, rows: &[&[Placed]], hearts: &[Placed]) -> f32 {
        let course = &rules.course;
        let reaction = self.competence.reaction_ticks as f32 * TICK_SECONDS;
        let lines: [f32; LINES] = std::array::from_fn(|line| {
            course.runner_limit * (2.0 * line as f32 / (LINES - 1) as f32 - 1.0)
        });

        // For each line, the cost of all the rows beyond the one that is being weighed.
        let mut costs = [0.0; LINES];
        for (index, row) in rows.iter().enumerate().rev() {
            let mut approach = 0.0..row[0].position.y;
            if index > 0 {
                approach.start = rows[index - 1][0].position.y + ROW_DEPTH / 2.0;
            }
            let steering_seconds = (approach.end - approach.start) / rules.speed() - reaction;
            let range = steering_seconds.max(0.0) * course.swerve_speed;

            for (cost, line) in costs.iter_mut().zip(lines) {
                *cost += cost_of_passing(row, line, course);
                if has_heart(hearts, line, &approach) {
                    *cost -= WORTH_OF_A_HEART;
                }
            }

            if index == 0 {
                return cheapest_move(x, range, &lines, &costs).line;
            }
            costs = lines.map(|from| cheapest_move(from, range, &lines, &costs).cost);
        }
        x
    }
}

/// The people or hearts that are near enough to see. Like a player, a bot judges where a moving one will
/// be when it gets there.
fn in_view(out: &[Placed], course: &Course) -> Vec<Placed> {
    let mut seen = Vec::with_capacity(out.len());
    for placed in out {
        if (-course.deepest_reach..VIEW).contains(&placed.meeting.y) {
            seen.push(Placed {
                position: placed.meeting,
                ..*placed
            });
        }
    }
    seen
}

/// How bad it is to go through a row on this line.
fn cost_of_passing(row: &[Placed], line: f32, course: &Course) -> f32 {
    let mut room = f32::INFINITY;
    for person in row {
        let reach = course.obstacles[person.kind].reach.x;
        room = room.min((person.position.x - line).abs() - reach);
    }
    if room <= 0.0 {
        return COST_OF_A_HIT;
    }
    let tightness = (1.0 - room / COMFORT).max(0.0);
    COST_OF_A_BRUSH * tightness * tightness
}

/// Whether a heart lies on this line, in this stretch of the street.
fn has_heart(hearts: &[Placed], line: f32, stretch: &Range<f32>) -> bool {
    hearts.iter().any(|heart| {
        stretch.contains(&heart.position.y) && (heart.position.x - line).abs() < HEART_REACH
    })
}

/// A move to a line, with the cost of making it and of all that follows.
#[derive(Default)]
struct Move {
    line: f32,
    cost: f32,
}

/// The best line to move to. One that is further than `range` cannot be reached in time.
fn cheapest_move(from: f32, range: f32, lines: &[f32; LINES], costs: &[f32; LINES]) -> Move {
    let moves = lines.iter().zip(costs).map(|(&line, cost_there)| {
        let distance = (line - from).abs();
        let shortfall = (distance - range).max(0.0);
        let cost = cost_there + distance + COST_OF_A_HIT * shortfall;
        Move { line, cost }
    });
    moves
        .min_by(|one, other| one.cost.total_cmp(&other.cost))
        .unwrap_or_default()
}
