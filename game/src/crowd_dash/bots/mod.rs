//! The bots. Each knows where its runner is, sees the street a moment late, and has an unsure hand.
//!
//! Once a bot sees that a row is behind it, it picks a line through the next. It weighs up evenly
//! spaced lines across the street, row by row from the furthest that it thinks about to the nearest,
//! and steers for the line from which all of those rows can be passed most safely.
//!
//! In a level with logic, a boost or a hazard is a `Mark`, and counts as a row of its own if no people
//! stand beside it. With friends, a bot keeps out of their tracks where it can, and makes for a heart
//! while one of them is down.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod marks;

use std::ops::Range;

use arcade::rules::*;

use self::marks::{Mark, Scout};
use super::rules::{DashRules, course::Course, pool::Placed, team::Team};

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
/// It is in a friend's tracks on a line that is this near to them, in units.
const ELBOW_ROOM: f32 = 0.9;
/// These are weighed against moving sideways, which costs 1 for each unit.
const COST_OF_A_HIT: f32 = 1000.0;
const COST_OF_A_BRUSH: f32 = 40.0;
const COST_OF_CROWDING: f32 = 3.0;
const WORTH_OF_A_HEART: f32 = 6.0;
const WORTH_OF_A_REVIVE: f32 = 25.0;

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
        seat: Seat::FIRST,
        eyes: ReactionDelay::new(competence.reaction_ticks),
        competence,
        random: Random::new(seed, Random::BOT_STREAM),
        scout: Scout::default(),
        last_in_row: None,
        marks_in_row: Vec::new(),
        target: None,
    })
}

/// What is ahead of the runner in one tick.
struct Sight {
    people: Vec<Placed>,
    hearts: Vec<Placed>,
    marks: Vec<Mark>,
}

/// What the runner comes to at about one moment.
#[derive(Default)]
struct Row {
    /// How far ahead the first and the last of it begin.
    near: f32,
    far: f32,
    people: Vec<Placed>,
    marks: Vec<Handle<Node>>,
}

struct Dodger {
    seat: Seat,
    competence: Competence,
    eyes: ReactionDelay<Sight>,
    random: Random,
    scout: Scout,
    /// The person with the highest id in the row that it is steering through.
    last_in_row: Option<Placed>,
    /// The marks that begin in that row.
    marks_in_row: Vec<Handle<Node>>,
    /// The point across the street that it steers for. Until it has picked one, it runs straight on.
    target: Option<f32>,
}

impl Bot for Dodger {
    fn take_seat(&mut self, seat: Seat) {
        self.seat = seat;
    }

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
            marks: self.scout.marks(graph, rules, *runner.width),
        };
        let seen = self.eyes.pass(sight);
        let own = &rules.state.team[self.seat];
        if own.is_down() {
            self.target = None;
            return Command::default();
        }
        if let Some(seen) = seen {
            self.pick_target(rules, own.x, seen);
        }

        if rules.state.tempo == 0.0 {
            return Command::default();
        }
        let full_swerve = *runner.swerve_speed * rules.state.tempo * TICK_SECONDS;
        let way = self.target.map_or(0.0, |target| target - own.x);
        Command::default().walking(Vec2::x() * way / full_swerve)
    }
}

impl Dodger {
    /// Picks a line through the next row, unless the row that it is steering through is still ahead.
    fn pick_target(&mut self, rules: &DashRules, x: f32, seen: Sight) {
        if self.target.is_some() && self.is_row_ahead(&seen) {
            return;
        }

        let rows = nearest_rows(&seen, self.competence.rows_ahead);
        let Some(next_row) = rows.first() else {
            return;
        };
        self.last_in_row = next_row.people.iter().copied().max_by_key(|it| it.id);
        self.marks_in_row.clone_from(&next_row.marks);

        // The mean of three draws makes small slips common and large ones rare.
        let wobble = self.competence.wobble;
        let slips: f32 = (0..3).map(|_| self.random.between(-wobble, wobble)).sum();
        self.target = Some(self.best_line(rules, x, &rows, &seen) + slips / 3.0);
    }

    /// Whether any of the row that it is steering through is still to come.
    fn is_row_ahead(&self, seen: &Sight) -> bool {
        // Someone whom an action has spawned may have a low id, and yet be far ahead.
        let is_in_row = |person: &Placed| {
            self.last_in_row
                .is_some_and(|last| person.id <= last.id && person.met_at <= last.met_at)
        };
        let is_awaited = |mark: &Mark| mark.is_ahead() && self.marks_in_row.contains(&mark.node);
        seen.people.iter().any(is_in_row) || seen.marks.iter().any(is_awaited)
    }

    /// The line through the first of `rows` from which all of them can be passed most safely.
    fn best_line(&self, rules: &DashRules, x: f32, rows: &[Row], seen: &Sight) -> f32 {
        let course = &rules.course;
        let reaction = self.competence.reaction_ticks as f32 * TICK_SECONDS;
        let lines: [f32; LINES] = std::array::from_fn(|line| {
            course.runner_limit * (2.0 * line as f32 / (LINES - 1) as f32 - 1.0)
        });

        let team = &rules.state.team;
        let hearts_worth = if team.is_anyone_down() {
            WORTH_OF_A_REVIVE
        } else {
            WORTH_OF_A_HEART
        };

        // For each line, the cost of all the rows beyond the one that is being weighed.
        let mut costs = [0.0; LINES];
        for (index, row) in rows.iter().enumerate().rev() {
            let mut approach = 0.0..row.near;
            if index > 0 {
                approach.start = rows[index - 1].near + ROW_DEPTH / 2.0;
            }
            // These are seconds of the run's clock, which a boost speeds up along with the swerve.
            let approach_seconds = (approach.end - approach.start) / rules.usual_speed();
            let steering_seconds = approach_seconds - reaction * rules.state.tempo;
            let range = steering_seconds.max(0.0) * course.swerve_speed;

            for (cost, line) in costs.iter_mut().zip(lines) {
                *cost += cost_of_passing(&row.people, line, course);
                for mark in &seen.marks {
                    if mark.reaches_into(row.near, row.far) {
                        *cost += mark.cost_of_passing(line);
                    }
                }
                if has_heart(&seen.hearts, line, &approach) {
                    *cost -= hearts_worth;
                }
            }

            if index == 0 {
                self.add_crowding(team, &lines, &mut costs);
                return cheapest_move(x, range, &lines, &costs).line;
            }
            costs = lines.map(|from| cheapest_move(from, range, &lines, &costs).cost);
        }
        x
    }

    /// Of two friends on one line, the one in the later seat gives way.
    fn add_crowding(&self, team: &Team, lines: &[f32; LINES], costs: &mut [f32; LINES]) {
        for (_, friend) in team.running().filter(|(seat, _)| *seat < self.seat) {
            for (cost, line) in costs.iter_mut().zip(lines) {
                if (line - friend.x).abs() < ELBOW_ROOM {
                    *cost += COST_OF_CROWDING;
                }
            }
        }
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

/// The rows in sight, as far as the one that is number `crowded_rows` of those with people in them.
fn nearest_rows(seen: &Sight, crowded_rows: usize) -> Vec<Row> {
    let mut things = Vec::new();
    for person in &seen.people {
        things.push((person.position.y, Some(*person), None));
    }
    for mark in seen.marks.iter().filter(|mark| mark.is_ahead()) {
        things.push((mark.near, None, Some(mark.node)));
    }
    things.sort_by(|(one, ..), (other, ..)| one.total_cmp(other));

    let mut rows: Vec<Row> = Vec::new();
    for together in things.chunk_by(|(near, ..), (far, ..)| far - near < ROW_DEPTH) {
        let mut row = Row {
            near: together[0].0,
            ..Row::default()
        };
        for (ahead, person, mark) in together {
            row.far = *ahead;
            row.people.extend(person);
            row.marks.extend(mark);
        }
        rows.push(row);
        if rows.iter().filter(|row| !row.people.is_empty()).count() == crowded_rows {
            break;
        }
    }
    rows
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
